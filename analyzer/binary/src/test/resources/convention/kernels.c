/* Kernels with fixed parameters. */

void add_vectors(long count, const float *a, const float *b, float *out) {
  for (long i = 0; i < count; i++) {
    out[i] = a[i] + b[i];
  }
}

void add_nine(const float *a, const float *b, const float *c, const float *d, const float *e,
              const float *f, const float *g, const float *h, const float *i, float *out) {
  *out = *a + *b + *c + *d + *e + *f + *g + *h + *i;
}
