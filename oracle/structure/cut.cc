// Cuts what is not paired as code into atoms.
#include <algorithm>
#include <set>

#include "oracle/structure/atom.h"
#include "oracle/structure/padding.h"

namespace assay::oracle {
namespace {

bool IsInObject(const Builds& builds, uint64_t address) {
  const Label* owner = builds.OwnerOf(address);
  return owner && owner->symbol->kind != Symbol::Kind::kFunction;
}

bool IsOnlyPadding(const Builds& builds, const Pairing& pairing, const Atom& atom,
                   std::span<const Hint> hints) {
  const int bits = PaddingMode(builds, pairing, *atom.region, atom.start);
  const Span* span = SpanAt(builds.outline, atom.start);
  if (IsInObject(builds, atom.start) || (span && span->bits == 0)) return false;
  const bool accessed = std::ranges::contains(hints, Hint::Weight::kAccess, &Hint::weight);
  if (bits != 0 && !accessed &&
      SkipNoOps(builds.reference, atom.start, atom.end, bits) == atom.end) {
    return true;
  }
  const bool named = atom.label && !JumpOverPadding(builds.reference, atom.start, bits);
  const Span* next = SpanFrom(builds.outline, atom.start);
  if (!span && next && next->after_padding && !(accessed && atom.label)) return true;
  if (named || !hints.empty()) return false;
  return SkipPadding(builds.reference, atom.start, atom.end, bits) == atom.end;
}

}  // namespace

std::span<const Hint> HintsIn(const std::vector<Hint>& hints, const Atom& atom) {
  const auto address = [](const Hint& hint) { return hint.at.reference; };
  return {std::ranges::lower_bound(hints, atom.start, {}, address),
          std::ranges::lower_bound(hints, atom.end, {}, address)};
}

std::vector<Atom> CutAtoms(const Builds& builds, const Pairing& pairing,
                           const std::vector<Piece>& slots, const std::vector<Hint>& hints) {
  std::vector<uint64_t> cuts;
  for (const Label& label : builds.labels) {
    if (IsInObject(builds, label.address) && builds.OwnerOf(label.address) != &label) continue;
    cuts.push_back(label.address);
    cuts.push_back(label.address + label.symbol->size);
  }
  for (const Hint& hint : hints) {
    if (!IsInObject(builds, hint.at.reference)) cuts.push_back(hint.at.reference);
  }
  std::set<uint64_t> slot_starts;
  for (const Piece& slot : slots) {
    if (slot.Size() == 0) continue;
    slot_starts.insert(slot.start.reference);
    cuts.insert(cuts.end(), {slot.start.reference, slot.end.reference});
  }
  for (const Span& span : builds.outline) cuts.insert(cuts.end(), {span.start, span.end});
  for (const Computation& number : builds.ComputationsIn(0, ~uint64_t{0})) {
    if (number.form >= Computation::Form::kUnsignedLeb) cuts.push_back(number.end);
  }
  std::ranges::sort(cuts);

  std::vector<Atom> atoms;
  for (const Region& region : builds.regions) {
    if (region.generated) continue;
    auto code = pairing.Pieces().lower_bound(region.start);
    for (uint64_t start = region.start, end = 0; start < region.end; start = end) {
      if (code != pairing.Pieces().end() && code->first <= start) {
        end = std::max(start, (code++)->second.end.reference);
        continue;
      }
      const auto cut = std::ranges::upper_bound(cuts, start);
      end = std::min({region.end, cut == cuts.end() ? region.end : *cut,
                      code == pairing.Pieces().end() ? region.end : code->first});
      const std::span<const Label> labels = builds.LabelsAt(start);
      const Atom atom{&region, labels.empty() ? nullptr : &labels[0], start, end};
      if (!slot_starts.contains(start) &&
          !IsOnlyPadding(builds, pairing, atom, HintsIn(hints, atom)))
        atoms.push_back(atom);
    }
  }
  return atoms;
}

}  // namespace assay::oracle
