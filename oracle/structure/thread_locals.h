// Code reaches a thread-local variable by its distance from the end of their block, and each linker
// orders that block its own way.
#pragma once

#include <cstdint>
#include <map>
#include <string_view>

#include "oracle/image.h"

namespace assay::oracle {

class ThreadLocals {
 public:
  explicit ThreadLocals(const Image& image);

  // Where a thread-local symbol's initial value lies, if it has one.
  uint64_t AddressOf(const Symbol& symbol) const { return start_ + symbol.address; }
  bool HasInitialValue(const Symbol& symbol) const { return symbol.address < stored_; }

  bool HasNames() const { return !by_name_.empty(); }

  // Whether `offset`, which counts from the thread pointer, leads into the block.
  bool Holds(uint64_t offset) const { return -offset - 1 < size_; }

  // Whether `offset` is what a linker makes of a weak variable that nothing defines: address 0.
  bool IsUndefined(uint64_t offset) const { return size_ > 0 && offset == -(start_ + size_); }

  // Whether `offset` here and `their_offset` there lead to the same byte of the same variable.
  bool SameVariable(uint64_t offset, const ThreadLocals& theirs, uint64_t their_offset) const;

 private:
  uint64_t start_ = 0;
  uint64_t stored_ = 0;
  uint64_t size_ = 0;  // Rounded up to the block's alignment.
  std::multimap<uint64_t, const Symbol*> by_offset_;
  std::multimap<std::string_view, uint64_t> by_name_;
};

}  // namespace assay::oracle
