// Where the memo keeps statements and their bytes. One table serves all the files of a build.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "toolchain/as/cursor.h"
#include "toolchain/as/simd.h"
#include "toolchain/module.h"

namespace smith {

// The start of a statement, padded with zeros.
class MemoKey {
 public:
  static constexpr size_t kSize = 32;

  // kSize bytes must be readable at `text`, here and below, and `length` must not pass that.
  MemoKey(const char* text, size_t length)
      : low_(Load16(text) & LeadingOnes(length, 0)),
        high_(Load16(text + 16) & LeadingOnes(length, 16)) {}
  MemoKey() = default;

  // The distance to the first character that could end a statement, up to kSize.
  static size_t Measure(const char* text) {
    const auto ends = [](const char* part) -> uint32_t {
      return _mm_movemask_epi8(EndsStatement(Load16(part)));
    };
    return std::countr_zero(ends(text) | ends(text + 16) << 16);
  }

  // Whether the statement has a dot after its start, as one that names a compiler's label does.
  static bool HasInnerDot(const char* text, size_t length) {
    const auto dots = [](const char* part) -> uint64_t {
      return _mm_movemask_epi8(Equal(Load16(part), '.'));
    };
    return ((dots(text) | dots(text + 16) << 16) & ((uint64_t{1} << length) - 2)) != 0;
  }

  // The distance past the first blank or control character, up to seventeen.
  static size_t MeasureFirstWord(const char* text) {
    return std::countr_zero<uint16_t>(_mm_movemask_epi8(Within(Load16(text), '\0', ' '))) + 1;
  }

  bool operator==(const MemoKey& other) const {
    return _mm_movemask_epi8(_mm_cmpeq_epi8(low_, other.low_) &
                             _mm_cmpeq_epi8(high_, other.high_)) == 0xffff;
  }

  uint32_t Hash() const {
    const __m128i both = _mm_add_epi8(low_, high_);
    return (both[0] + std::rotl<uint64_t>(both[1], 29)) * 0x9e3779b97f4a7c15 >> 32;
  }

 private:
  __m128i low_{};
  __m128i high_{};
};

struct alignas(64) MemoEntry {
  MemoKey key;
  std::array<uint8_t, 16> bytes{};
  uint64_t meaning = 0;  // Under which the text gave these bytes; see Memo.
  uint8_t length = 0;
  bool has_fixup = false;  // If so, the key stops before the symbol's name.
  uint8_t fixup_offset = 0;
  int8_t addend = 0;
  FixupKind kind;
};

// It may forget: a new entry replaces one that has its slot and, once the table is full, the
// oldest.
class MemoTable {
 public:
  // Makes room for about what a source of this size needs, so that a small one costs little.
  void Expect(size_t source_bytes);

  const MemoEntry* Find(const MemoKey& key) const {
    const uint32_t hash = key.Hash();
    const Slot slot = slots_[hash >> shift_];
    if (slot.check != static_cast<uint16_t>(hash)) return nullptr;
    return entries_[slot.entry].key == key ? &entries_[slot.entry] : nullptr;
  }

  // The caller fills in all but the key.
  MemoEntry& Add(const MemoKey& key);

  // A number that no earlier call gave.
  uint64_t NewEpoch() { return ++epochs_; }

 private:
  // Slots are small enough to stay in the processor's cache, so a miss does not wait for memory.
  struct Slot {
    uint16_t check = 0;
    uint16_t entry = 0;
  };

  void Reset(size_t capacity);

  std::vector<Slot> slots_;
  std::vector<MemoEntry> entries_;
  size_t capacity_ = 0;
  size_t oldest_ = 0;
  int shift_ = 0;  // Leaves a slot's index of a hash.
  uint64_t epochs_ = 0;
};

}  // namespace smith
