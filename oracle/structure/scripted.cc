// The stricter rules for two builds that share a linker script.
#include <fmt/core.h>

#include <algorithm>

#include "oracle/structure/layout.h"
#include "oracle/structure/padding.h"

namespace assay::oracle {
namespace {

// The lowest reference address from which things have a reason to move.
uint64_t FirstChangeOfSize(const Builds& builds, const Pairing& pairing,
                           const Occupancy& occupancy) {
  uint64_t first = ~uint64_t{0};
  const Piece* before = nullptr;
  for (const auto& [address, piece] : pairing.Pieces()) {
    const bool moves = before && before->end.Shift() != piece.start.Shift() &&
                       builds.RegionAt(before->start.reference) == builds.RegionAt(address);
    if (piece.Resized() || moves) {
      first = moves ? before->start.reference + 1 : address + 1;
      break;
    }
    before = &piece;
  }

  // Linkers differ in the sections that they add, merge and round up.
  const std::vector<Region>& theirs = occupancy.Regions();
  for (size_t i = 0; i < builds.regions.size() && builds.regions[i].start < first; ++i) {
    const Region& ours = builds.regions[i];
    const bool comparable = i < theirs.size() && ours.is_section == theirs[i].is_section;
    if (!comparable) {
      if (!ours.generated && ours.writable) continue;
      return ours.generated ? ours.start : ours.start + 1;
    }
    if (ours.name != theirs[i].name) return std::min(ours.start, theirs[i].start);
    if (ours.alignment != theirs[i].alignment && ours.start % theirs[i].alignment != 0) {
      return ours.start;
    }
    const bool fixed_size = ours.writable && !ours.executable && !ours.generated;
    if (!fixed_size && ours.end - ours.start != theirs[i].end - theirs[i].start) {
      return ours.start + 1;
    }
  }
  return first;
}

bool IsBootHeader(const Builds& builds, uint64_t address) {
  return builds.reference.NumberAt(address, 4) == 0x1badb002;
}

bool SomethingOpens(const Occupancy& occupancy, const Region& section) {
  return std::ranges::binary_search(occupancy.Pieces(), section.start, {},
                                    [](const Piece& piece) { return piece.start.candidate; });
}

uint64_t EndBefore(const std::vector<Region>& regions, uint64_t address) {
  const auto after = std::ranges::upper_bound(regions, address, {}, &Region::end);
  return after == regions.begin() ? 0 : std::prev(after)->end;
}

// Whether one rule, a fixed address or an alignment after the section before, gives both addresses.
bool FollowsSection(const Builds& builds, const Occupancy& occupancy, Pair address) {
  const Pair end = {EndBefore(builds.regions, address.reference),
                    EndBefore(occupancy.Regions(), address.candidate)};
  const Region* theirs = occupancy.RegionAt(address.candidate);
  if (theirs && theirs->is_section && theirs->start != address.candidate) return false;
  if (address.Shift() == 0 || end.reference == 0 || end.candidate == 0) return true;
  constexpr uint64_t kPage = 4096;
  if ((address.Shift() - end.Shift()) % kPage == 0) return true;
  for (uint64_t alignment = 1; alignment <= uint64_t{1} << 30; alignment *= 2) {
    const Pair aligned = {AlignUp(end.reference, alignment), AlignUp(end.candidate, alignment)};
    if (aligned.reference > address.reference) {
      // An assembler may ask more for its sections than the reference's does.
      if (aligned.candidate == address.candidate && alignment < kPage &&
          address.reference - end.reference < alignment) {
        return true;
      }
    } else if (aligned.Shift() == address.Shift()) {
      return true;
    }
  }
  return false;
}

// Whether the script aligns a symbol after something that has kept its own alignment, and the
// candidate does not.
bool LosesAlignment(const Builds& builds, const Pairing& pairing, const Label& label,
                    Pair address) {
  const Span* next = SpanFrom(builds.outline, address.reference);
  const Piece* before = pairing.Before(address.reference);
  if (!before || label.symbol->size > 0 || !label.symbol->global ||
      (next && next->start <= address.reference) || before->bits != 0 ||
      !builds.RegionAt(address.reference - 1) ||
      !builds.RegionAt(address.reference - 1)->writable) {
    return false;
  }
  const uint64_t alignment = AlignmentFor(Distance(address.Shift(), before->end.Shift()));
  return address.reference % alignment == 0 && address.candidate % alignment != 0 &&
         before->end.Shift() % alignment == 0 &&
         address.candidate < address.reference + before->end.Shift();
}

}  // namespace

std::vector<Difference> CheckScriptedLayout(const Builds& builds, const Pairing& pairing,
                                            const Occupancy& occupancy,
                                            const Addresses& addresses) {
  const uint64_t first_change = FirstChangeOfSize(builds, pairing, occupancy);
  std::vector<Difference> differences;
  const auto check = [&](const std::string& name, Pair address, bool keeps_place) {
    if (address.reference < first_change ? address.Shift() == 0 : keeps_place) return;
    differences.push_back(
        {Difference::Kind::kLayout, address, 0, "address",
         fmt::format("{} is at {:#x}, not {:#x}, and no wider code accounts for that", name,
                     address.candidate, address.reference)});
  };

  for (const Label& label : builds.labels) {
    if (!label.namesake) continue;
    const Pair address = builds.Linked({label.address, *label.namesake});
    const Region* region = builds.RegionAt(address.reference);
    const bool inside = region && region->start != address.reference;
    if (LosesAlignment(builds, pairing, label, address)) {
      check(label.symbol->name, address, false);
      continue;
    }
    if (inside && !pairing.At(address.reference)) continue;  // In padding, or generated.
    const bool merged = region && region->MayHoldConstants() && !label.symbol->global;
    check(label.symbol->name, address,
          merged || addresses.SamePlace(address) ||
              (!inside && FollowsSection(builds, occupancy, address)));
  }
  for (const Region& region : builds.regions) {
    const auto theirs = std::ranges::find(occupancy.Regions(), region.name, &Region::name);
    const bool named = theirs != occupancy.Regions().end();
    const Piece* first = pairing.At(region.start);
    if (!region.is_section || region.generated || (!named && (!first || !region.executable))) {
      continue;
    }
    const Pair start = named ? Pair{region.start, theirs->start} : first->start;
    check("section " + region.name, start, !named || FollowsSection(builds, occupancy, start));
    // What opens a section, such as a boot header, is found there without a symbol.
    if (named && first &&
        (region.executable || region.writable || IsBootHeader(builds, region.start))) {
      if (SomethingOpens(occupancy, *theirs)) continue;
      differences.push_back(
          {Difference::Kind::kLayout, first->start, 0, "address",
           fmt::format("{} does not open {} in the candidate",
                       IsBootHeader(builds, region.start) ? "the Multiboot header" : "this",
                       region.name)});
    }
  }
  return differences;
}

}  // namespace assay::oracle
