// What tools put between things to align them.
#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <string_view>

#include "oracle/structure/view.h"

namespace assay::oracle {

inline bool MayBeJump(std::string_view bytes) {
  return bytes.starts_with('\xeb') || bytes.starts_with('\xe9') || bytes.starts_with("\x66\xe9");
}

// Where `jmp` leads, if that instruction is a direct jump over nothing but no-ops. Assemblers start
// long padding so.
std::optional<uint64_t> JumpOverPadding(const View& view, uint64_t address, int bits);

// The end of the no-ops at `address`, at most `limit`.
uint64_t SkipNoOps(const View& view, uint64_t address, uint64_t limit, int bits);

// The end of the padding at `address`, at most `limit`. In data (`bits` is 0) that is zeros; in
// code also no-ops, jumps over them and int3.
uint64_t SkipPadding(const View& view, uint64_t address, uint64_t limit, int bits);

// Whether one byte repeats from `address` to an aligned `end`: the source may choose what to fill
// with.
bool IsFill(const View& view, uint64_t address, uint64_t end);

// The least alignment that can bring about this much padding.
constexpr uint64_t AlignmentFor(uint64_t padding) {
  return padding >> 63 ? uint64_t{1} << 63 : std::bit_ceil(padding + 1);
}

constexpr uint64_t AlignUp(uint64_t address, uint64_t alignment) {
  return (address + alignment - 1) & -alignment;
}

constexpr uint64_t Distance(uint64_t first, uint64_t second) {
  return first - second < second - first ? first - second : second - first;
}

// Whether aligning can make two neighbours move by these amounts. Whatever is aligned in both
// images moves by a multiple of its alignment, and padding changes by less than that.
constexpr bool PaddingExplains(uint64_t shift_before, uint64_t shift_after) {
  return shift_after % AlignmentFor(Distance(shift_before, shift_after)) == 0;
}

bool IsText(std::string_view bytes);

}  // namespace assay::oracle
