#include "oracle/structure/addresses.h"

#include <elf.h>

#include <algorithm>

#include "oracle/structure/padding.h"

namespace assay::oracle {
namespace {

// How far from its object a pointer may point before the source has to vouch for it.
constexpr uint64_t kReach = 1 << 16;

constexpr uint64_t kLargestAlignment = 1 << 21;

// A program finds its own ELF header through __ehdr_start.
std::optional<uint64_t> OffsetInHeaders(const View& view, uint64_t address) {
  const Segment* segment = view.SegmentAt(address);
  if (!segment || !segment->bytes.starts_with(ELFMAG) ||
      address - segment->address >= sizeof(Elf64_Ehdr)) {
    return std::nullopt;
  }
  return address - segment->address;
}

}  // namespace

Addresses::Addresses(const Builds& builds, const Pairing& pairing)
    : builds_(builds), pairing_(pairing) {
  const Region* region = nullptr;
  Piece* extent = nullptr;
  for (const auto& [address, piece] : pairing.Pieces()) {
    anything_moved_ |= piece.start.Shift() != 0 || piece.Resized();
    if (piece.bits == 0) {
      data_by_shift_.insert({piece.start.Shift(), piece.start.reference});
      data_by_shift_.insert({piece.start.Shift(), piece.end.reference});
    }
    if (!region || address >= region->end) {
      region = builds.RegionAt(address);
      extent = &extents_.emplace(region, piece).first->second;
    }
    extent->start.candidate = std::min(extent->start.candidate, piece.start.candidate);
    extent->end = {piece.end.reference, std::max(extent->end.candidate, piece.end.candidate)};
  }
}

bool Addresses::SamePlace(Pair address) const {
  if (pairing_.Joins(builds_, address, 0)) return true;
  const Piece* before = pairing_.Before(address.reference);
  if (before && before->end == address) return true;
  // In padding, a label may go with what is before it or with what is after.
  if (builds_.RegionAt(address.reference) && !pairing_.At(address.reference)) {
    const Piece* after = pairing_.After(address.reference);
    if (before && before->end.Shift() == address.Shift()) return true;
    if (after && after->start.Shift() == address.Shift()) return true;
  }
  return AfterSection(address);
}

bool Addresses::BesideData(Pair address) const {
  const uint64_t lowest = address.reference - std::min(address.reference, kReach);
  const auto near = data_by_shift_.lower_bound({address.Shift(), lowest});
  return near != data_by_shift_.end() && near->reference == address.Shift() &&
         Distance(near->candidate, address.reference) <= kReach;
}

bool Addresses::SameConstant(Pair address) const {
  const Piece* piece = pairing_.At(address.reference);
  const Span* span = SpanAt(builds_.outline, address.reference);
  if (span && !span->mergeable) return false;
  if (!piece || !builds_.RegionAt(address.reference)->MayHoldConstants()) return false;
  // Within an object that has a size, an address that is a little off is no other copy.
  const bool sized = builds_.OwnerOf(address.reference) != nullptr;
  if (!piece->presumed &&
      Distance(address.Shift(), piece->start.Shift()) < piece->Size() / (sized ? 1 : 2)) {
    return false;
  }
  const std::string_view bytes = builds_.reference.StoredAt(address.reference);
  const size_t string_size = bytes.find('\0') + 1;
  const size_t filled =
      bytes.substr(0, piece->end.reference - address.reference).find_last_not_of('\0') + 1;
  const bool text = IsText(bytes.substr(0, string_size - 1));
  if (bytes.empty() || (piece->bits != 0 && !text)) return false;
  const size_t size = text && string_size > 2 ? string_size : std::max(filled, string_size);
  return builds_.Alike(address, size);
}

// Such as `_end`, or a script's `heap = ALIGN(4)`.
bool Addresses::AfterSection(Pair address) const {
  const Piece* before = pairing_.Before(address.reference);
  const Piece* here = pairing_.At(address.reference);
  if (here) {
    const Piece& extent = extents_.at(builds_.RegionAt(address.reference));
    if (address.reference != extent.start.reference) return false;
    if (address == extent.start) return true;
  }
  if (!before) return false;
  const Region* region = builds_.RegionAt(before->start.reference);
  const Pair end = extents_.at(region).end;
  if (address.reference < end.reference) return false;
  for (uint64_t alignment = 1; alignment <= kLargestAlignment; alignment *= 2) {
    const uint64_t ours = AlignUp(end.reference, alignment);
    if (ours > address.reference) break;
    if (address.reference - ours > (here ? 0 : kReach)) continue;
    if (address.Shift() == AlignUp(end.candidate, alignment) - ours) return true;
  }
  return address.reference == end.reference && end.reference == builds_.reference.End() &&
         address.candidate == builds_.candidate.End();
}

// Such symbols lie outside the sections or at their edges, and each linker has its own idea where.
std::span<const Label> Addresses::EdgeLabelsAt(uint64_t address) const {
  const Region* region = builds_.RegionAt(address);
  if (region && !region->generated && region->start != address) return {};
  return builds_.LabelsAt(address);
}

bool Addresses::SameLinkerSymbol(Pair address) const {
  const auto ours = OffsetInHeaders(builds_.reference, address.reference);
  if (ours && ours == OffsetInHeaders(builds_.candidate, address.candidate)) return true;
  return std::ranges::any_of(EdgeLabelsAt(address.reference), [&](const Label& label) {
    return label.symbol->size == 0 && label.namesake == address.candidate;
  });
}

bool Addresses::OnlyLinkerKnows(Pair address, bool from_linker) const {
  const Region* region = builds_.RegionAt(address.reference);
  bool unnamed = false;
  bool empty_table = false;  // Such as from __init_array_start to __init_array_end.
  const std::span<const Label> labels = EdgeLabelsAt(address.reference);
  for (const Label& label : labels) {
    const std::string& name = label.symbol->name;
    if (label.symbol->size > 0 || label.namesake) continue;
    unnamed = true;
    empty_table |= name.starts_with("__") && name.ends_with("_start") &&
                   std::ranges::any_of(labels, [&](const Label& other) {
                     return other.symbol->name == name.substr(0, name.size() - 5) + "end";
                   });
  }
  const bool outside = (region && region->generated) ||
                       (unnamed && (from_linker || !pairing_.At(address.reference)));
  return empty_table || (outside && builds_.candidate.Surrounds(address.candidate));
}

}  // namespace assay::oracle
