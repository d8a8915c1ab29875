#include "oracle/structure/extras.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <string>

#include "oracle/structure/padding.h"

namespace assay::oracle {
namespace {

// No table of a linker's is smaller, and no mergeable constant.
constexpr uint64_t kWord = 4;

// What the reference's linker may have merged, and the candidate's may keep several times.
class Constants {
 public:
  explicit Constants(const Builds& builds) {
    for (const Region& region : builds.regions) {
      if (!region.MayHoldConstants() || region.generated) continue;
      uint64_t start = region.start;
      for (const Span* span = SpanFrom(builds.outline, start); span && span->start < region.end;
           span = SpanFrom(builds.outline, span->end)) {
        if (span->mergeable) continue;
        Add(builds.reference, start, span->start);
        start = span->end;
      }
      Add(builds.reference, start, region.end);
    }
  }

  // The end of the copy that holds the byte at `address`, which is not zero.
  std::optional<uint64_t> CopyAt(const View& view, uint64_t address) const {
    const std::string_view rest = view.StoredAt(address);
    const std::string_view string = rest.substr(0, rest.find('\0'));
    const std::string backwards(string.rbegin(), string.rend());
    const auto like = strings_backwards_.lower_bound(backwards);
    if (like != strings_backwards_.end() && like->starts_with(backwards)) {
      return address + string.size();
    }
    const uint64_t word = address & -kWord;
    return words_.contains(view.Read(word, kWord)) ? std::optional(word + kWord) : std::nullopt;
  }

 private:
  void Add(const View& view, uint64_t start, uint64_t end) {
    const std::string_view bytes = view.StoredAt(start).substr(0, std::max(start, end) - start);
    for (size_t at = -start % kWord; at < bytes.size(); at += kWord) {
      words_.emplace(bytes.substr(at, kWord));
    }
    for (size_t at = 0, length = 0; at < bytes.size(); at += length + 1) {
      const std::string_view string = bytes.substr(at, bytes.find('\0', at) - at);
      strings_backwards_.emplace(string.rbegin(), string.rend());
      length = string.size();
    }
  }

  std::set<std::string> strings_backwards_;  // So that a string's tail is found too.
  std::set<std::string> words_;
};

class ExtraFinder {
 public:
  ExtraFinder(const Builds& builds, const Pairing& pairing) : builds_(builds), pairing_(pairing) {}

  // `before` and `after` are the pieces on either side within `theirs`; either may be null.
  void Examine(const Region& theirs, const Piece* before, uint64_t start, const Piece* after) {
    const uint64_t end = after ? after->start.candidate : theirs.end;
    if (start >= end) return;
    if (before && before->Size() == 0) before = nullptr;
    if (after && after->Size() == 0) after = nullptr;
    const Piece* neighbour = before ? before : after;
    const int bits = neighbour
                         ? PaddingMode(builds_, pairing_, theirs,
                                       before ? before->end.reference : after->start.reference)
                         : 0;
    uint64_t extra = SkipPadding(builds_.candidate, start, builds_.candidate.End(), bits);
    if (extra >= end) return;
    if (IsFill(builds_.candidate, extra, end) && MayFill(before, after, end - extra)) {
      extras_.guessed = true;
      return;
    }
    if (!IsSealed(theirs, before, after)) {
      if (ReferenceFills(before, after, bits)) return;
      extra = SkipCopies(extra, end, bits);
      if (extra >= end) return;
      if (!neighbour || (!theirs.is_section && MayBeTable(extra, end, bits))) {
        extras_.unexplained |= !theirs.is_section;
        return;
      }
    }
    extras_.differences.push_back(
        {Difference::Kind::kLayout,
         {before ? before->end.reference - 1 : after->start.reference, extra},
         0,
         "extra bytes",
         fmt::format("the candidate has {} bytes more {} this", end - extra,
                     before ? "after" : "before")});
  }

  Extras Take() { return std::move(extras_); }

 private:
  // Whether the gap follows code or a variable and lies within its section. Nothing belongs there.
  bool IsSealed(const Region& theirs, const Piece* before, const Piece* after) const {
    const Region* region = before ? builds_.RegionAt(before->start.reference) : nullptr;
    if (!region) return false;
    const bool enclosed = after ? builds_.RegionAt(after->start.reference) == region
                                : theirs.is_section && theirs.name == region->name;
    return enclosed && (region->is_section ? before->bits != 0 || region->writable
                                           : before->bits != 0 && after->bits != 0);
  }

  // A source may choose what to align with, and a script what to put between sections.
  bool MayFill(const Piece* before, const Piece* after, uint64_t size) const {
    if (builds_.outline.empty()) return true;
    if (before && std::ranges::binary_search(builds_.source->aligned, before->end.reference)) {
      return true;
    }
    const Span* next = after ? SpanAt(builds_.outline, after->start.reference) : nullptr;
    return size > 1 && !(next && next->attached);
  }

  // Whether the reference has bytes there too that only the source shows to be padding.
  bool ReferenceFills(const Piece* before, const Piece* after, int bits) const {
    const auto fills = [&](uint64_t start) {
      const Region* region = builds_.RegionAt(start);
      if (!region || region->generated) return false;
      const Piece* next = pairing_.After(start);
      const uint64_t end = next ? std::min(next->start.reference, region->end) : region->end;
      return SkipPadding(builds_.reference, start, end, bits) < end;
    };
    const Piece* earlier = after ? pairing_.Before(after->start.reference) : nullptr;
    return (before && fills(before->end.reference)) || (earlier && fills(earlier->end.reference));
  }

  // Whether the bytes are more than a few, or an address.
  bool MayBeTable(uint64_t start, uint64_t end, int bits) const {
    const View& view = builds_.candidate;
    const std::optional<uint64_t> word = view.NumberAt(start & -kWord, kWord);
    return (view.Loaded().bits > 16 && word && view.SegmentAt(*word)) ||
           (end - start >= kWord && SkipPadding(view, start + kWord - 1, end, bits) < end &&
            SkipPadding(view, start + 1, end, bits) < end);
  }

  uint64_t SkipCopies(uint64_t address, uint64_t end, int bits) {
    if (!constants_) constants_.emplace(builds_);
    while (address < end) {
      const std::optional<uint64_t> copy = constants_->CopyAt(builds_.candidate, address);
      if (!copy) break;
      extras_.guessed |= !IsText(builds_.candidate.Read(address, *copy - address));
      address = SkipPadding(builds_.candidate, *copy, end, 0);
    }
    return SkipPadding(builds_.candidate, address, end, bits);
  }

  const Builds& builds_;
  const Pairing& pairing_;
  std::optional<Constants> constants_;
  Extras extras_;
};

}  // namespace

Extras FindExtras(const Builds& builds, const Pairing& pairing, const Occupancy& occupancy) {
  ExtraFinder finder(builds, pairing);
  auto piece = occupancy.Pieces().begin();
  uint64_t covered = 0;
  for (const Region& region : occupancy.Regions()) {
    covered = std::max(covered, region.start);
    const Piece* before = nullptr;
    for (; piece != occupancy.Pieces().end() && piece->start.candidate < region.end; ++piece) {
      if (piece->start.candidate < region.start) continue;
      if (!region.generated) finder.Examine(region, before, covered, &*piece);
      if (piece->end.candidate >= covered) before = &*piece;
      covered = std::max(covered, piece->end.candidate);
    }
    if (!region.generated) finder.Examine(region, before, covered, nullptr);
  }
  return finder.Take();
}

}  // namespace assay::oracle
