// The C++ side of errors. All of it is inline, so the runtime and each client carry their own copy.
#ifndef REF_ERROR_HPP
#define REF_ERROR_HPP

#include <cstdio>
#include <cstring>

#include "inquest.h"
#include "ref.h"

namespace ref {

// An error's strings follow it in the same block, the kind first.
struct ErrorObject {
  RefObject header;
  RefErrorCell cell;
};

inline void release(RefObject *object) {
  if (__atomic_fetch_sub(&object->references, 1, __ATOMIC_ACQ_REL) <= 1) {
    object->deleter(object);
  }
}

// Releases a reference that native code owns, which no profile can see.
inline void drop(RefObject *object) {
  if (object != nullptr) {
    INQUEST_ERROR_RELEASED(object);
    release(object);
  }
}

// A weak symbol: the loader binds every module to the first copy that it meets, the runtime's.
inline void destroy_error(RefObject *object) {
  ErrorObject *error = reinterpret_cast<ErrorObject *>(object);
#if REF_VERSION >= 8
  drop(error->cell.cause_chain);
  drop(error->cell.extra_context);
#endif
  error->header = RefObject{};
  ref_block_recycle(error);
}

static inline RefBytes store_text(char *at, size_t room, const char *text) {
  std::snprintf(at, room, "%s", text);
  return RefBytes{at, std::strlen(at)};
}

// Static, so each module keeps the constructor that it was compiled with.
static inline ErrorObject *construct_error(const char *kind, const char *message) {
  constexpr size_t kind_room = 64;
  ErrorObject *error = static_cast<ErrorObject *>(ref_block_acquire());
  char *text = reinterpret_cast<char *>(error + 1);
  error->header = RefObject{1, 1, destroy_error};
  error->cell.kind = store_text(text, kind_room, kind);
  error->cell.message =
      store_text(text + kind_room, REF_BLOCK_SIZE - sizeof(ErrorObject) - kind_room, message);
  error->cell.backtrace = RefBytes{"", 0};
  error->cell.update_backtrace = nullptr;
#if REF_VERSION >= 8 && !defined(REF_FORGET_NEW_MEMBERS)
  error->cell.cause_chain = nullptr;
  error->cell.extra_context = nullptr;
#endif
  return error;
}

}  // namespace ref

#endif
