/* The JNI binding. Each method has the name of the C function that it calls. */
#include <jni.h>

#include "ref.h"

#define METHOD(result, name, ...)                                                 \
  JNIEXPORT result JNICALL Java_dev_inquest_reference_binding_JniRuntime_##name( \
      __attribute__((unused)) JNIEnv *env, __attribute__((unused)) jobject self, ##__VA_ARGS__)

static void *pointer(jlong value) { return (void *)(intptr_t)value; }

static jlong handle(const void *address) { return (jlong)(intptr_t)address; }

static RefKernel kernel_at(jlong value) { return (RefKernel)(intptr_t)value; }

METHOD(jint, ref_1init) { return ref_init(); }

METHOD(jlong, ref_1error_1create, jstring kind, jstring message) {
  const char *kind_text = (*env)->GetStringUTFChars(env, kind, NULL);
  const char *message_text = (*env)->GetStringUTFChars(env, message, NULL);
  RefObject *error = ref_error_create(kind_text, message_text);
  (*env)->ReleaseStringUTFChars(env, message, message_text);
  (*env)->ReleaseStringUTFChars(env, kind, kind_text);
  return handle(error);
}

METHOD(void, ref_1error_1retain, jlong error) { ref_error_retain(pointer(error)); }

METHOD(void, ref_1error_1release, jlong error) { ref_error_release(pointer(error)); }

METHOD(jstring, ref_1error_1message, jlong error) {
  return (*env)->NewStringUTF(env, ref_error_message(pointer(error)));
}

METHOD(jlong, ref_1error_1cause, jlong error) { return handle(ref_error_cause(pointer(error))); }

METHOD(void, ref_1error_1raise, jlong error) { ref_error_raise(pointer(error)); }

METHOD(jlong, ref_1error_1take) { return handle(ref_error_take()); }

METHOD(jint, ref_1tree_1create, jint nodes) { return ref_tree_create(nodes); }

METHOD(jint, ref_1tree_1first_1node, jint tree) { return ref_tree_first_node(tree); }

METHOD(void, ref_1tree_1destroy, jint tree) { ref_tree_destroy(tree); }

METHOD(void, ref_1nodes_1activate, jint first, jint count) { ref_nodes_activate(first, count); }

METHOD(void, ref_1trees_1reset) { ref_trees_reset(); }

METHOD(jlong, ref_1launch_1count) { return ref_launch_count(); }

METHOD(void, ref_1synchronize) { ref_synchronize(); }

METHOD(void, ref_1compile_1types) { ref_compile_types(); }

METHOD(jint, ref_1simplify_1loop, jint statements) { return ref_simplify_loop(statements); }

METHOD(jlong, ref_1buffer_1create, jint count) { return handle(ref_buffer_create(count)); }

METHOD(void, ref_1buffer_1destroy, jlong buffer, jint count) {
  ref_buffer_destroy(pointer(buffer), count);
}

METHOD(jfloat, ref_1buffer_1get, jlong buffer, jint index) {
  return ref_buffer_get(pointer(buffer), index);
}

METHOD(void, ref_1buffer_1set, jlong buffer, jint index, jfloat value) {
  ref_buffer_set(pointer(buffer), index, value);
}

METHOD(jlong, ref_1kernel_1find, jstring library, jstring name) {
  const char *library_text = (*env)->GetStringUTFChars(env, library, NULL);
  const char *name_text = (*env)->GetStringUTFChars(env, name, NULL);
  RefKernel kernel = ref_kernel_find(library_text, name_text);
  (*env)->ReleaseStringUTFChars(env, name, name_text);
  (*env)->ReleaseStringUTFChars(env, library, library_text);
  return (jlong)(intptr_t)kernel;
}

METHOD(void, ref_1kernel_1run, jlong kernel, jlongArray buffers, jint count) {
  jlong values[REF_MAX_ARGUMENTS];
  float *addresses[REF_MAX_ARGUMENTS];
  if (count < 0 || count > REF_MAX_ARGUMENTS) {
    return;
  }
  (*env)->GetLongArrayRegion(env, buffers, 0, count, values);
  if ((*env)->ExceptionCheck(env)) {
    return;
  }
  for (jint i = 0; i < count; i++) {
    addresses[i] = pointer(values[i]);
  }
  ref_kernel_run(kernel_at(kernel), addresses, count);
}

METHOD(void, ref_1kernel_1run_1binary, jlong kernel, jint count, jlong a, jlong b, jlong out) {
  ref_kernel_run_binary(kernel_at(kernel), count, pointer(a), pointer(b), pointer(out));
}

METHOD(void, ref_1kernel_1run_1scalar, jlong kernel, jint count, jfloat scalar, jlong in,
       jlong out) {
  ref_kernel_run_scalar(kernel_at(kernel), count, scalar, pointer(in), pointer(out));
}
