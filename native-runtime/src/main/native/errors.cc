// The thread-local slot and the three ways to raise. The profile describes the calls that Java
// makes; what happens inside them is reported through inquest.h.
#include "ref_error.hpp"

namespace {

struct Slot {
  RefObject *error = nullptr;
  ~Slot() { ref::drop(error); }
};

thread_local Slot slot;

RefObject *own_factory(const char *kind, const char *message) {
  RefObject *error = ref_error_create(kind, message);
  INQUEST_ERROR_CREATED(error, sizeof(ref::ErrorObject), kind, message);
  return error;
}

RefErrorFactory factory = own_factory;

const RefErrorCell &cell_of(const RefObject *error) {
  return reinterpret_cast<const ref::ErrorObject *>(error)->cell;
}

void park(RefObject *error) {
  RefObject *previous = slot.error;
  slot.error = error;
  ref::drop(previous);
}

// The patch that follows from blaming uninitialised members. It hides the crash, loses real
// causes, and is missing from ref_error_raise_parts.
RefObject *patched(RefObject *object) {
#ifdef REF_ZERO_ON_RAISE
  ref::ErrorObject *error = reinterpret_cast<ref::ErrorObject *>(object);
  error->cell.cause_chain = nullptr;
  error->cell.extra_context = nullptr;
#endif
  return object;
}

}  // namespace

void ref_error_set_factory(RefErrorFactory other) { factory = other; }

RefObject *ref_error_create(const char *kind, const char *message) {
  return &ref::construct_error(kind, message)->header;
}

void ref_error_retain(RefObject *error) {
  __atomic_fetch_add(&error->references, 1, __ATOMIC_RELAXED);
}

void ref_error_release(RefObject *error) { ref::release(error); }

const char *ref_error_message(const RefObject *error) { return cell_of(error).message.data; }

RefObject *ref_error_cause([[maybe_unused]] const RefObject *error) {
#if REF_VERSION >= 8
  return cell_of(error).cause_chain;
#else
  return nullptr;
#endif
}

void ref_error_raise(RefObject *error) { park(patched(error)); }

void ref_error_raise_strings(const char *kind, const char *message) {
  RefObject *error = factory(kind, message);
  INQUEST_ERROR_RAISED(error);
  park(patched(error));
}

void ref_error_raise_parts(const char *kind, const char *const *parts, int32_t count) {
  char message[REF_BLOCK_SIZE] = "";
  for (int32_t i = 0; i < count; i++) {
    std::strncat(message, parts[i], sizeof message - std::strlen(message) - 1);
  }
  RefObject *error = factory(kind, message);
  INQUEST_ERROR_RAISED(error);
  park(error);
}

RefObject *ref_error_take(void) {
  RefObject *error = slot.error;
  slot.error = nullptr;
  return error;
}
