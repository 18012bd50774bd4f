/* The C interface of the reference runtime. REF_VERSION picks the release that is compiled. */
#ifndef REF_H
#define REF_H

#include <stddef.h>
#include <stdint.h>

/* Release 0.1.x is the number x. */
#ifndef REF_VERSION
#define REF_VERSION 11
#endif

/* The oldest runtime that a client of this header agrees to run on. */
#define REF_OLDEST_RUNTIME (REF_VERSION >= 10 ? 10 : 0)

#define REF_MAX_NODES 2048
#define REF_MAX_TREES 512
#define REF_MAX_ARGUMENTS 128
#define REF_BLOCK_SIZE 512

#ifdef __cplusplus
extern "C" {
#endif

/* Offers the runtime's symbols to the clients that are loaded later. Returns its version. */
int32_t ref_init(void);

/* Errors. */

typedef struct RefObject {
  int64_t references;
  int64_t type;
  void (*deleter)(struct RefObject *self);
} RefObject;

typedef struct RefBytes {
  const char *data;
  size_t size;
} RefBytes;

/* What follows the RefObject in an error. Release 0.1.8 added the last two members. */
typedef struct RefErrorCell {
  RefBytes kind;
  RefBytes message;
  RefBytes backtrace;
  void (*update_backtrace)(RefObject *self, const RefBytes *backtrace);
#if REF_VERSION >= 8
  RefObject *cause_chain;
  RefObject *extra_context;
#endif
} RefErrorCell;

typedef RefObject *(*RefErrorFactory)(const char *kind, const char *message);

/* Objects live in pooled blocks of REF_BLOCK_SIZE bytes, which are not cleared between uses. */
void *ref_block_acquire(void);
void ref_block_recycle(void *block);

/* Lets a client build the errors that are raised from strings. */
void ref_error_set_factory(RefErrorFactory factory);

RefObject *ref_error_create(const char *kind, const char *message);
void ref_error_retain(RefObject *error);
void ref_error_release(RefObject *error);
const char *ref_error_message(const RefObject *error);

/* The error's cause, borrowed, or null. */
RefObject *ref_error_cause(const RefObject *error);

/* The three ways to raise. Each replaces the error in this thread's slot. */
void ref_error_raise(RefObject *error);
void ref_error_raise_strings(const char *kind, const char *message);
void ref_error_raise_parts(const char *kind, const char *const *parts, int32_t count);

/* Moves the slot's reference to the caller. Returns null if nothing was raised. */
RefObject *ref_error_take(void);

/* Trees. A call that fails returns -1 and raises an error. */

/* Takes an id for the tree, and one for each node. Returns the tree's. */
int32_t ref_tree_create(int32_t nodes);
int32_t ref_tree_first_node(int32_t tree);
void ref_tree_destroy(int32_t tree);

/* Gives sparse nodes their entries in the three tables. Dense nodes need none. */
void ref_nodes_activate(int32_t first, int32_t count);

/* Destroys every tree and rewinds the ids. */
void ref_trees_reset(void);

/* How many kernels were launched. Nothing in the runtime launches any, so this should be 0. */
int64_t ref_launch_count(void);

/* Waits for the device, through the backend's hook. */
void ref_synchronize(void);

/* Compiles the built-in types on a worker thread, and waits for it. */
void ref_compile_types(void);

/* A compiler pass over a loop, which asserts that the loop has a body. It touches no tree. */
int32_t ref_simplify_loop(int32_t statements);

/* Kernels. */

typedef void (*RefKernel)(void);

/* Device memory, which ends at a page that cannot be touched. */
float *ref_buffer_create(int32_t count);
void ref_buffer_destroy(float *buffer, int32_t count);
float ref_buffer_get(const float *buffer, int32_t index);
void ref_buffer_set(float *buffer, int32_t index, float value);

/* A kernel of a library that is already loaded, or null. */
RefKernel ref_kernel_find(const char *library, const char *name);

/* Runs a kernel of up to REF_MAX_ARGUMENTS buffers. */
void ref_kernel_run(RefKernel kernel, float *const *buffers, int32_t count);

/* Runs a kernel of the form (count, in, in, out). */
void ref_kernel_run_binary(RefKernel kernel, int32_t count, const float *a, const float *b,
                           float *out);

/* Runs a kernel of the form (count, scalar, in, out). */
void ref_kernel_run_scalar(RefKernel kernel, int32_t count, float scalar, const float *in,
                           float *out);

#ifdef __cplusplus
}
#endif

#endif
