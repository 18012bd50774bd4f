#include <jni.h>

struct Rule {
  virtual ~Rule() = default;
  virtual bool accepts(int code) const { return code > 1; }
};

static jfieldID peer(JNIEnv *env, jobject self) { return env->GetFieldID(env->GetObjectClass(self), "peer", "J"); }

extern "C" {
JNIEXPORT void JNICALL Java_Main_00024Matcher_setup(JNIEnv *env, jobject self) {
  env->SetLongField(self, peer(env, self), reinterpret_cast<jlong>(new Rule));
}

JNIEXPORT jboolean JNICALL Java_Main_00024Matcher_accepts(JNIEnv *env, jobject self, jint code) {
  return reinterpret_cast<Rule *>(env->GetLongField(self, peer(env, self)))->accepts(code);
}

JNIEXPORT void JNICALL Java_Main_00024Matcher_shutdown(JNIEnv *env, jobject self) {
  delete reinterpret_cast<Rule *>(env->GetLongField(self, peer(env, self)));
}
}
