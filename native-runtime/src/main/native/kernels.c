/* Compiled kernels. Every one has fixed parameters, and none needs a C library. */
#include "arities.h"

void add_vectors(int count, const float *a, const float *b, float *out) {
  for (int i = 0; i < count; i++) {
    out[i] = a[i] + b[i];
  }
}

void scale(int count, float factor, const float *in, float *out) {
  for (int i = 0; i < count; i++) {
    out[i] = factor * in[i];
  }
}

/* Writes count / step samples, so a step that arrives as 0 never stops writing. */
void resample(int count, float step, const float *in, float *out) {
  for (float at = 0; at < (float)count; at += step) {
    *out++ = in[(int)at];
  }
}

/* Has two bugs of its own, whatever calls it: it skips the last pair, and needs a `b`. */
void dot_product(int count, const float *a, const float *b, float *out) {
  *out = 0;
  for (int i = 0; i < count - 1; i++) {
    *out += a[i] * b[i];
  }
}

/* touch_0 to touch_128: each adds its position, counted from 1, to every buffer that it is given. */
void touch_0(void) {}

#define PARAMETER(i) float *buffer_##i
#define TOUCH(i) *buffer_##i += i + 1
#define DEFINE_TOUCH(n) \
  void touch_##n(LIST_##n(PARAMETER)) { LIST_##n(TOUCH); }
EACH_ARITY(DEFINE_TOUCH)
