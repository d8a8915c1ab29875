#include "oracle/structure/pairing.h"

#include <algorithm>

#include "oracle/structure/padding.h"

namespace assay::oracle {
namespace {

uint64_t NextInstruction(const View& view, uint64_t address, int bits, bool follow_jumps) {
  while (true) {
    address = SkipNoOps(view, address, view.End(), bits);
    const auto target = follow_jumps ? JumpOverPadding(view, address, bits) : std::nullopt;
    if (!target) return address;
    address = *target;
  }
}

}  // namespace

void Pairing::Add(const Piece& piece) {
  pieces_.emplace_hint(pieces_.end(), piece.start.reference, piece);
}

void Pairing::RemoveData() {
  std::erase_if(pieces_, [](const auto& entry) { return entry.second.bits == 0; });
  std::ranges::fill(recent_, nullptr);
}

const Piece* Pairing::At(uint64_t address) const {
  if (pieces_.empty() || address >= pieces_.rbegin()->second.end.reference) return nullptr;
  const Piece*& recent = recent_[address / 8 % recent_.size()];
  if (recent && address - recent->start.reference < recent->Size()) return recent;
  const auto after = pieces_.upper_bound(address);
  if (after == pieces_.begin()) return nullptr;
  recent = &std::prev(after)->second;
  return address < recent->end.reference ? recent : nullptr;
}

const Piece* Pairing::Before(uint64_t address) const {
  for (auto entry = pieces_.lower_bound(address); entry != pieces_.begin();) {
    --entry;
    if (entry->second.end.reference <= address) return &entry->second;
  }
  return nullptr;
}

const Piece* Pairing::After(uint64_t address) const {
  const auto entry = pieces_.lower_bound(address);
  return entry == pieces_.end() ? nullptr : &entry->second;
}

bool Pairing::Holds(Pair address) const {
  const Piece* piece = At(address.reference);
  if (!piece) return false;
  // Code that patches an operand may count from either end of the instruction.
  return address.Shift() == piece->start.Shift() ||
         (address.Shift() == piece->end.Shift() && address.reference != piece->start.reference);
}

bool Pairing::MovesWithNeighbour(Pair address) const {
  if (Holds(address)) return true;
  const Piece* before = Before(address.reference);
  if (before && before->end == address) return true;
  if (At(address.reference)) return false;
  const Piece* after = After(address.reference);
  if (before && address.reference - before->end.reference > kMargin) before = nullptr;
  if (after && after->start.reference - address.reference > kMargin) after = nullptr;
  return (before || after) && (!before || before->end.Shift() == address.Shift()) &&
         (!after || after->start.Shift() == address.Shift());
}

bool Pairing::Joins(const Builds& builds, Pair address, int bits) const {
  if (Holds(address)) return true;
  const Region* region = builds.RegionAt(address.reference);
  if (!region || !region->executable) return false;
  const Piece* next = After(address.reference);
  if (next && next->bits != 0) bits = next->bits;
  if (bits == 0) bits = builds.LikelyMode(address.reference);
  const Piece* here = At(address.reference);
  if (here && here->bits == 0) return false;

  for (const bool reference_jumps : {false, true}) {
    for (const bool candidate_jumps : {false, true}) {
      if (Holds({NextInstruction(builds.reference, address.reference, bits, reference_jumps),
                 NextInstruction(builds.candidate, address.candidate, bits, candidate_jumps)})) {
        return true;
      }
    }
  }
  return false;
}

bool Pairing::Contradicts(const Builds& builds, Pair address) const {
  const Piece* piece = At(address.reference);
  if (!piece || piece->bits == 0 || Joins(builds, address, piece->bits)) return false;
  const Piece* before = Before(address.reference);
  return !before || before->end != address;
}

}  // namespace assay::oracle
