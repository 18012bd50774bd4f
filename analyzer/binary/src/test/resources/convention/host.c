/* Runs the kernel that its argument names, and prints the output. */
#include <stdio.h>
#include <string.h>

enum { COUNT = 8 };

void add_vectors(void);
void add_nine(void);
void run_add(long flags, void (*kernel)(void), long count, const float *a, const float *b,
             float *out);
void run_nine(long flags, void (*kernel)(void), const float *in, float *out);

int main(int argc, char **argv) {
  const float ones[COUNT] = {1, 1, 1, 1, 1, 1, 1, 1};
  const float twos[COUNT] = {2, 2, 2, 2, 2, 2, 2, 2};
  float out[COUNT] = {0};
  if (argc > 1 && strcmp(argv[1], "add") == 0) {
    run_add(0, add_vectors, COUNT, ones, twos, out);
  } else {
    run_nine(0, add_nine, ones, out);
  }
  for (int i = 0; i < COUNT; i++) {
    printf("%g ", out[i]);
  }
  return 0;
}
