// A library built on the runtime. It catches its C++ exceptions at its boundary and raises them.
#include <jni.h>

#include <stdexcept>

#include "ref_error.hpp"

namespace {

constexpr const char *kKind = "InternalError";

enum Way { kFromObject, kFromStrings, kFromParts, kWithCause };

// The log borrows a block from the same pool as errors do, and leaves its text there.
struct LogRecord {
  char message[80];
  char kind[32];
};

void log_failure(const char *message) {
  LogRecord *record = static_cast<LogRecord *>(ref_block_acquire());
  std::memset(record, 0, sizeof *record);
  std::snprintf(record->message, sizeof record->message, "%s", message);
  std::snprintf(record->kind, sizeof record->kind, "%s", kKind);
  std::fprintf(stderr, "client: %s: %s\n", record->kind, record->message);
  ref_block_recycle(record);
}

RefObject *make_error(const char *kind, const char *message) {
  ref::ErrorObject *error = ref::construct_error(kind, message);
  INQUEST_ERROR_CREATED(error, sizeof *error, kind, message);
  return &error->header;
}

void raise_object(const char *message, [[maybe_unused]] bool with_cause) {
  RefObject *error = make_error(kKind, message);
#if REF_VERSION >= 8
  if (with_cause) {
    RefObject *cause = make_error("ValueError", "the shape has a negative extent");
    INQUEST_ERROR_CHAINED(error, cause);
    reinterpret_cast<ref::ErrorObject *>(error)->cell.cause_chain = cause;
  }
#endif
  INQUEST_ERROR_RAISED(error);
  ref_error_raise(error);
}

void check_extent(int32_t extent) {
  if (extent < 0) {
    throw std::invalid_argument("cannot reshape the tensor");
  }
}

}  // namespace

extern "C" {

// Returns -1 if the runtime is older than this client's header allows.
int32_t client_init(void) {
  ref_error_set_factory(make_error);
  return ref_init() >= REF_OLDEST_RUNTIME ? 0 : -1;
}

// Returns -1, and raises an error in the given way, if the extent is negative.
int32_t client_reshape(int32_t extent, int32_t way) {
  try {
    check_extent(extent);
    return 0;
  } catch (const std::exception &failure) {
    log_failure(failure.what());
    const char *parts[] = {"reshape: ", failure.what()};
    if (way == kFromStrings) {
      ref_error_raise_strings(kKind, failure.what());
    } else if (way == kFromParts) {
      ref_error_raise_parts(kKind, parts, 2);
    } else {
      raise_object(failure.what(), way == kWithCause);
    }
    return -1;
  }
}

JNIEXPORT jint JNICALL Java_dev_inquest_reference_binding_JniClient_client_1init(JNIEnv *,
                                                                                 jobject) {
  return client_init();
}

JNIEXPORT jint JNICALL Java_dev_inquest_reference_binding_JniClient_client_1reshape(JNIEnv *,
                                                                                    jobject,
                                                                                    jint extent,
                                                                                    jint way) {
  return client_reshape(extent, way);
}
}
