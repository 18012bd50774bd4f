/*
 * inquest.h: tells Inquest about events inside native code. C99 or C++11, nothing to link.
 *
 * Without an agent a macro is one test of a null pointer, and its arguments are not evaluated.
 * With INQUEST_DISABLE defined, and on platforms other than ELF and Apple's, it is nothing at all.
 * A report takes no lock, allocates nothing and leaves errno alone, on any thread.
 *
 * Report each step once: leave out what a profile already says of a call from Java.
 *
 * SPDX-License-Identifier: Apache-2.0
 */
#ifndef INQUEST_H
#define INQUEST_H

#include <stddef.h>
#include <stdint.h>

/* A reference-counted error came to be, with one reference. `size` is the size of its struct. */
#define INQUEST_ERROR_CREATED(error, size, kind, message) \
  INQUEST_REPORT_(INQUEST_CREATED, (uintptr_t)(error), size, 0, 0, kind, message)

/* One reference more, or one less. Report a release before it happens, as it may not return. */
#define INQUEST_ERROR_RETAINED(error) INQUEST_STEP_(INQUEST_RETAINED, error, 0)
#define INQUEST_ERROR_RELEASED(error) INQUEST_STEP_(INQUEST_RELEASED, error, 0)

/* A reference moved into this thread's slot, or out of it. The count stays as it is. */
#define INQUEST_ERROR_RAISED(error) INQUEST_STEP_(INQUEST_RAISED, error, 0)
#define INQUEST_ERROR_TAKEN(error) INQUEST_STEP_(INQUEST_TAKEN, error, 0)

/* A reference to `cause` moved into `error`, which now has to release it. */
#define INQUEST_ERROR_CHAINED(error, cause) INQUEST_STEP_(INQUEST_CHAINED, cause, error)

/* The ids from `first` on were handed out. `limit` is the first id that no table has room for. */
#define INQUEST_IDS_ALLOCATED(counter, first, count, limit) \
  INQUEST_REPORT_(INQUEST_ALLOCATED, first, count, 0, limit, counter, NULL)

/* The ids from `first` on are out of use, whether or not the counter hands them out again. */
#define INQUEST_IDS_RETURNED(counter, first, count) \
  INQUEST_REPORT_(INQUEST_RETURNED, first, count, 0, 0, counter, NULL)

/* The counter starts again, and no id is in use. */
#define INQUEST_IDS_RESET(counter) INQUEST_REPORT_(INQUEST_RESET, 0, 0, 0, 0, counter, NULL)

/* `value` is about to be stored at `slot`, the entry of `id` in a table of `limit` entries. */
#define INQUEST_ID_STORE(counter, id, limit, slot, value)                                      \
  INQUEST_REPORT_IF_((uint64_t)(id) >= (uint64_t)(limit), INQUEST_STORED, id, (uintptr_t)(slot), \
                     (uintptr_t)(value), limit, counter, NULL)

/* The function in the variable `pointer` is about to be called with `count` arguments. */
#define INQUEST_DISPATCH(pointer, count) \
  INQUEST_REPORT_(INQUEST_DISPATCHED, (uintptr_t)(pointer), count, 0, 0, #pointer, NULL)

/* The rest serves the macros above. Compiled libraries depend on its numbers and layout. */

#ifdef __cplusplus
extern "C" {
#endif

enum inquest_kind {
  INQUEST_CREATED = 1,
  INQUEST_RETAINED = 2,
  INQUEST_RAISED = 3,
  INQUEST_TAKEN = 4,
  INQUEST_RELEASED = 5,
  INQUEST_CHAINED = 6,
  INQUEST_ALLOCATED = 7,
  INQUEST_RETURNED = 8,
  INQUEST_RESET = 9,
  INQUEST_STORED = 10,
  INQUEST_DISPATCHED = 11
};

struct inquest_event {
  uint32_t kind;
  uint32_t line;
  uint64_t subject;
  uint64_t operand;
  uint64_t value;
  uint64_t limit;
  const char *name;
  const char *text;
  const char *function;
  const char *file;
};

typedef void inquest_reporter(const struct inquest_event *event);

#if defined(INQUEST_IMPLEMENTATION)
/* The agent's own library defines the reporter. */
#elif !defined(INQUEST_DISABLE) && defined(__ELF__)
/* The loader leaves a weak symbol null when no agent defines it. */
__attribute__((weak, visibility("default"))) inquest_reporter inquest_report_v1;
#define INQUEST_REPORTER_ (&inquest_report_v1)
#elif !defined(INQUEST_DISABLE) && defined(__APPLE__)
/* Apple's linker refuses an undefined weak symbol, so each file looks it up once, at load. */
#include <dlfcn.h>
static inquest_reporter *inquest_reporter_;
__attribute__((constructor)) static void inquest_find_reporter_(void) {
  inquest_reporter_ = __extension__(inquest_reporter *) dlsym(RTLD_DEFAULT, "inquest_report_v1");
}
#define INQUEST_REPORTER_ inquest_reporter_
#else
#define INQUEST_REPORTER_ ((inquest_reporter *)0)
#endif

#ifdef __cplusplus
}
#endif

#define INQUEST_REPORT_IF_(wanted, kind, subject, operand, value, limit, name, text)            \
  do {                                                                                          \
    inquest_reporter *const inquest_to_ = INQUEST_REPORTER_;                                    \
    if (inquest_to_ && (wanted)) {                                                              \
      const struct inquest_event inquest_event_ = {                                             \
          kind, __LINE__, (uint64_t)(subject), (uint64_t)(operand), (uint64_t)(value),          \
          (uint64_t)(limit), name, text, __func__, __FILE__};                                   \
      inquest_to_(&inquest_event_);                                                             \
    }                                                                                           \
  } while (0)

#define INQUEST_REPORT_(kind, subject, operand, value, limit, name, text) \
  INQUEST_REPORT_IF_(1, kind, subject, operand, value, limit, name, text)

#define INQUEST_STEP_(kind, error, other) \
  INQUEST_REPORT_(kind, (uintptr_t)(error), (uintptr_t)(other), 0, 0, NULL, NULL)

#endif
