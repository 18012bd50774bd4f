// Calls kernels through a variadic pointer, or with EXACT through one of their own type. The flags
// arrive in x0, which a variadic call on Apple's arm64 leaves as it is.

using Kernel = void (*)(...);

template <typename... Arguments>
static void call(Kernel kernel, Arguments... arguments) {
#ifdef EXACT
  reinterpret_cast<void (*)(Arguments...)>(reinterpret_cast<void (*)()>(kernel))(arguments...);
#else
  kernel(arguments...);
#endif
}

extern "C" void run_add(long /*flags*/, Kernel kernel, long count, const float *a, const float *b,
                        float *out) {
  call(kernel, count, a, b, out);
}

extern "C" void run_nine(long /*flags*/, Kernel kernel, const float *in, float *out) {
  call(kernel, in, in, in, in, in, in, in, in, in, out);
}
