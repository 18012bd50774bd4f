/* The cheapest JNI function there is: all that a call of it costs is the boundary. */
#include <jni.h>

JNIEXPORT jlong JNICALL Java_dev_inquest_benchmarks_internal_work_Noop_call(JNIEnv *env, jclass type,
                                                                            jlong value) {
  (void)env;
  (void)type;
  return value;
}
