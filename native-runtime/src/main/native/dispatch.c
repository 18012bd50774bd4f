/*
 * Calls kernels. With REF_VARIADIC_DISPATCH every call goes through a variadic pointer, which
 * works only as far as a platform passes variadic and fixed arguments alike. Without it each call
 * is cast to the kernel's exact type. C requires one fixed parameter before the dots.
 */
#include "arities.h"
#include "inquest.h"
#include "ref.h"

#ifdef REF_VARIADIC_DISPATCH
#define KERNEL_TYPE(first, ...) (first, ...)
#else
#define KERNEL_TYPE(...) (__VA_ARGS__)
#endif

/* Lets a list of types be expanded before KERNEL_TYPE takes it apart. */
#define PARAMETERS(...) KERNEL_TYPE(__VA_ARGS__)

#define BUFFER_TYPE(i) float *
#define BUFFER(i) buffers[i]
#define DEFINE_RUN(n)                                             \
  static void run_##n(RefKernel kernel, float *const *buffers) { \
    typedef void(*Call) PARAMETERS(LIST_##n(BUFFER_TYPE));        \
    Call call = (Call)kernel;                                     \
    INQUEST_DISPATCH(call, n);                                    \
    call(LIST_##n(BUFFER));                                       \
  }
EACH_ARITY(DEFINE_RUN)

#define RUN_ENTRY(n) run_##n,

void ref_kernel_run(RefKernel kernel, float *const *buffers, int32_t count) {
  static void (*const runs[])(RefKernel, float *const *) = {EACH_ARITY(RUN_ENTRY)};
  if (count == 0) {
    kernel();
  } else {
    runs[count - 1](kernel, buffers);
  }
}

void ref_kernel_run_binary(RefKernel kernel, int32_t count, const float *a, const float *b,
                           float *out) {
  typedef void(*Call) PARAMETERS(int32_t, const float *, const float *, float *);
  Call call = (Call)kernel;
  INQUEST_DISPATCH(call, 4);
  call(count, a, b, out);
}

void ref_kernel_run_scalar(RefKernel kernel, int32_t count, float scalar, const float *in,
                           float *out) {
  typedef void(*Call) PARAMETERS(int32_t, float, const float *, float *);
  Call call = (Call)kernel;
  INQUEST_DISPATCH(call, 4);
  call(count, scalar, in, out);
}
