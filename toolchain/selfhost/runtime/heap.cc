// Memory: blocks whose sizes are powers of two, with a list of the free ones of each size.
#include <malloc.h>
#include <sys/mman.h>

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <new>
#include <utility>

#include "toolchain/selfhost/runtime/kernel.h"

namespace {

constexpr size_t kChunkSize = 256 * 1024;
constexpr int kOrders = 48;

// Stands before the bytes that are handed out.
struct alignas(16) Block {
  int order;  // Its size, with this header, is 2^order.
  Block* next_free;
};

Block* free_blocks[kOrders];
char* unused = nullptr;
size_t unused_size = 0;

Block* NewBlock(int order) {
  const size_t size = size_t{1} << order;
  if (size > unused_size) {
    const size_t chunk_size = std::max(size, kChunkSize);
    void* const chunk =
        mmap(nullptr, chunk_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (chunk == MAP_FAILED) return nullptr;
    if (size == chunk_size) return new (chunk) Block{order};
    unused = static_cast<char*>(chunk);
    unused_size = chunk_size;
  }
  unused_size -= size;
  return new (std::exchange(unused, unused + size)) Block{order};
}

Block* BlockOf(void* bytes) { return static_cast<Block*>(bytes) - 1; }

}  // namespace

extern "C" {

void* mmap(void* addr, size_t len, int prot, int flags, int fd, off_t offset) noexcept {
  return reinterpret_cast<void*>(
      smith::runtime::Call(SYS_mmap, addr, len, prot, flags, fd, offset));
}

int munmap(void* addr, size_t len) noexcept { return smith::runtime::Call(SYS_munmap, addr, len); }

// Both are only advice.
int madvise(void*, size_t, int) noexcept { return 0; }
int mallopt(int, int) noexcept { return 0; }

void* malloc(size_t size) noexcept {
  if (size >> (kOrders - 2) != 0) return nullptr;
  const int order = std::bit_width(size + sizeof(Block) - 1);
  Block*& first = free_blocks[order];
  Block* const block = first != nullptr ? std::exchange(first, first->next_free) : NewBlock(order);
  return block != nullptr ? block + 1 : nullptr;
}

void free(void* ptr) noexcept {
  if (ptr == nullptr) return;
  Block* const block = BlockOf(ptr);
  block->next_free = std::exchange(free_blocks[block->order], block);
}

void* realloc(void* ptr, size_t size) noexcept {
  if (ptr == nullptr) return malloc(size);
  const size_t room = (size_t{1} << BlockOf(ptr)->order) - sizeof(Block);
  if (size <= room) return ptr;
  void* const moved = malloc(size);
  if (moved == nullptr) return nullptr;
  std::memcpy(moved, ptr, room);
  free(ptr);
  return moved;
}

}  // extern "C"

void* operator new(size_t size) {
  void* const bytes = malloc(size);
  if (bytes == nullptr) abort();
  return bytes;
}

void operator delete(void* bytes) noexcept { free(bytes); }
void operator delete(void* bytes, size_t) noexcept { free(bytes); }

// The block's real start is kept just before the aligned one.
void* operator new(size_t size, std::align_val_t alignment) {
  const size_t step = static_cast<size_t>(alignment);
  void* const start = operator new(size + step);
  void** const aligned =
      reinterpret_cast<void**>((reinterpret_cast<uintptr_t>(start) + step) & -step);
  aligned[-1] = start;
  return static_cast<void*>(aligned);
}

void operator delete(void* bytes, std::align_val_t) noexcept {
  free(static_cast<void**>(bytes)[-1]);
}
void operator delete(void* bytes, size_t, std::align_val_t alignment) noexcept {
  operator delete(bytes, alignment);
}
