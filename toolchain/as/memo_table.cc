#include "toolchain/as/memo_table.h"

#include <algorithm>

namespace smith {
namespace {

constexpr size_t kFewestEntries = 16;
constexpr size_t kMostEntries = 16384;
constexpr size_t kSourceBytesPerEntry = 128;
constexpr size_t kSlotsPerEntry = 2;

}  // namespace

void MemoTable::Expect(size_t source_bytes) {
  const size_t wanted =
      std::clamp(std::bit_ceil(source_bytes / kSourceBytesPerEntry), kFewestEntries, kMostEntries);
  if (wanted > capacity_) Reset(wanted);
}

void MemoTable::Reset(size_t capacity) {
  capacity_ = capacity;
  slots_.assign(capacity * kSlotsPerEntry, {});
  shift_ = 32 - std::countr_zero(slots_.size());
  entries_.assign(1, {});  // For the empty slots to lead to.
  entries_.reserve(capacity);
}

MemoEntry& MemoTable::Add(const MemoKey& key) {
  if (entries_.size() == capacity_ && capacity_ < kMostEntries) [[unlikely]] {
    Reset(std::min(capacity_ * 4, kMostEntries));
  }
  MemoEntry& entry =
      entries_.size() < capacity_ ? entries_.emplace_back() : entries_[oldest_++ % kMostEntries];
  entry.key = key;
  const uint32_t hash = key.Hash();
  slots_[hash >> shift_] = {static_cast<uint16_t>(hash),
                            static_cast<uint16_t>(&entry - entries_.data())};
  return entry;
}

}  // namespace smith
