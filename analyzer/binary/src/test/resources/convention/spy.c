/* A callee that prints every argument register and the stack, whatever it was called with. */
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#ifdef __aarch64__
#define INTEGERS(each) each(x0), each(x1), each(x2), each(x3), each(x4), each(x5), each(x6), each(x7)
#define VECTOR "v"
#else
#define INTEGERS(each) each(rdi), each(rsi), each(rdx), each(rcx), each(r8), each(r9)
#define VECTOR "xmm"
#endif
#define DECLARE(name) uint64_t name
#define SHOW(name) show(#name, name)

enum { STACK_WORDS = 600, NEAR = 1 << 16 };

void call_all(void (*callee)(void), int zero);

/* Prints a place and its word, and what the word points at if that is on the stack. */
static void show(const char *place, uint64_t word) {
  uint64_t behind = 0;
  uint64_t here = (uintptr_t)&behind;
  if (word > here && word - here < NEAR / 4) {
    memcpy(&behind, (const void *)(uintptr_t)word, sizeof behind);
  }
  printf("%s=%lx,%lx ", place, word, behind);
}

void spy(INTEGERS(DECLARE), double v0, double v1, double v2, double v3, double v4, double v5,
         double v6, double v7, ...) {
  double vectors[] = {v0, v1, v2, v3, v4, v5, v6, v7};
  char place[32];
  INTEGERS(SHOW);
  for (int i = 0; i < 8; i++) {
    uint64_t word;
    memcpy(&word, &vectors[i], sizeof word);
    snprintf(place, sizeof place, VECTOR "%d", i);
    show(place, word);
  }
  va_list stack;
  va_start(stack, v7);
  for (int i = 0; i < STACK_WORDS; i++) {
    snprintf(place, sizeof place, "stack+%d", 8 * i);
    show(place, va_arg(stack, uint64_t));
  }
  va_end(stack);
  puts("");
}

int main(void) {
  /* Room above the calls, so that the spy never reads past the top of the stack. */
  volatile char room[NEAR];
  room[0] = 0;
  call_all((void (*)(void))spy, 0);
  return room[0];
}
