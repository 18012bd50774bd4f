// Start-up and memory.
#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>

#include "ref.h"

namespace {

constexpr int kPoolSize = 16;
thread_local void *pool[kPoolSize];
thread_local int pooled;

size_t page_size() { return static_cast<size_t>(sysconf(_SC_PAGESIZE)); }

size_t whole_pages(int32_t floats) {
  return (floats * sizeof(float) + page_size() - 1) / page_size() * page_size();
}

}  // namespace

int32_t ref_init(void) {
  // System.load keeps a library's symbols to itself. Hosts such as Python and JNA do not.
  Dl_info self;
  if (dladdr(reinterpret_cast<void *>(page_size), &self) != 0) {
    dlopen(self.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_GLOBAL);
  }
  return REF_VERSION;
}

void *ref_block_acquire(void) {
  void *block = pooled > 0 ? pool[--pooled] : std::calloc(1, REF_BLOCK_SIZE);
  if (block == nullptr) {
    std::abort();
  }
  return block;
}

void ref_block_recycle(void *block) {
  if (pooled < kPoolSize) {
    pool[pooled++] = block;
  } else {
    std::free(block);
  }
}

float *ref_buffer_create(int32_t count) {
  size_t size = whole_pages(count);
  void *start =
      mmap(nullptr, size + page_size(), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
  if (start == MAP_FAILED) {
    return nullptr;
  }
  char *end = static_cast<char *>(start) + size;
  mprotect(end, page_size(), PROT_NONE);
  return reinterpret_cast<float *>(end) - count;
}

void ref_buffer_destroy(float *buffer, int32_t count) {
  size_t size = whole_pages(count);
  munmap(reinterpret_cast<char *>(buffer + count) - size, size + page_size());
}

float ref_buffer_get(const float *buffer, int32_t index) { return buffer[index]; }

void ref_buffer_set(float *buffer, int32_t index, float value) { buffer[index] = value; }

RefKernel ref_kernel_find(const char *library, const char *name) {
  void *module = dlopen(library, RTLD_LAZY | RTLD_NOLOAD);
  return module == nullptr ? nullptr : reinterpret_cast<RefKernel>(dlsym(module, name));
}
