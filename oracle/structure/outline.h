// What the source says the reference's bytes are. Images alone only let that be guessed.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "oracle/structure/padding.h"

namespace assay::oracle {

// An alignment directive.
struct Alignment {
  uint64_t boundary = 1;
  uint64_t most_skipped = 0;  // 0 for no limit.
};

// Instructions in one mode, or data, that follow each other with nothing between.
struct Span {
  uint64_t start = 0;
  uint64_t end = 0;
  int bits = 0;                       // 0 for data.
  std::vector<Alignment> alignments;  // Those directly before it.
  bool after_padding = false;         // Only padding lies between it and the span before.

  // Whether the linker may merge its contents with others, and so put each item anywhere.
  bool mergeable = false;

  // Whether it goes on from the span before, in one input section that nothing merges.
  bool attached = false;

  // Where it starts if what comes before ends at `address`.
  uint64_t StartAfter(uint64_t address) const {
    for (const auto& [boundary, most_skipped] : alignments) {
      const uint64_t aligned = AlignUp(address, boundary);
      if (most_skipped == 0 || aligned - address <= most_skipped) address = aligned;
    }
    return address;
  }
};

// By address and disjoint. Between spans lies padding, or what the linker put there.
using Outline = std::span<const Span>;

// The first span that ends after `address`, or null.
inline const Span* SpanFrom(Outline outline, uint64_t address) {
  const auto span = std::ranges::upper_bound(outline, address, {}, &Span::end);
  return span == outline.end() ? nullptr : &*span;
}

inline const Span* SpanAt(Outline outline, uint64_t address) {
  const Span* span = SpanFrom(outline, address);
  return span && span->start <= address ? span : nullptr;
}

}  // namespace assay::oracle
