#include "oracle/structure/atom.h"

#include <algorithm>

#include "oracle/explain/decode.h"
#include "oracle/structure/fields.h"
#include "oracle/structure/padding.h"
#include "oracle/structure/prediction.h"

namespace assay::oracle {
namespace {

// An address, or an entry of a jump table that counts from `table` or from the global offset table.
std::optional<Number> PointerAround(const Builds& builds, const Pairing& pairing, Pair table,
                                    Pair at) {
  const std::vector<Number> fields = FieldsAround(builds, at);
  for (const Number& field : fields) {
    if (field.width > 8 && builds.reference.Surrounds(field.value.reference) &&
        builds.candidate.Surrounds(field.value.candidate) &&
        !pairing.Contradicts(builds, builds.Linked(field.value))) {
      return field;
    }
  }
  for (const Pair base : {table, pairing.table.value_or(table)}) {
    for (Number field : fields) {
      field.value = CountedFrom(base, field);
      const Piece* target = pairing.At(field.value.reference);
      if (field.width == 32 && target && target->bits != 0 &&
          !pairing.Contradicts(builds, field.value)) {
        return field;
      }
    }
  }
  return std::nullopt;
}

// The start of the first number that cannot be what its formula gives, or the end of the piece.
uint64_t FieldsFitUntil(const Builds& builds, const Pairing& pairing, const Piece& piece,
                        std::vector<Hint>* pointers) {
  const Predictor predictor(builds, pairing, &piece);
  uint64_t limit = piece.end.reference;
  for (const Computation& computation : builds.ComputationsIn(piece.start.reference, limit)) {
    const std::optional<DataField> field = FieldOf(builds, computation, piece.start.Shift());
    if (!field || computation.start < piece.start.reference) continue;
    const auto hint = HintFrom(builds, pairing, piece, *field->formula, field->number);
    const bool fits = hint ? builds.candidate.Surrounds(hint->at.candidate) &&
                                 !pairing.Contradicts(builds, hint->at)
                           : !predictor.Knows(*field->formula) ||
                                 predictor.Confirms(*field->formula, field->number);
    if (!fits) limit = std::min(limit, computation.start);
    if (fits && hint && pointers) pointers->push_back(*hint);
  }
  return limit;
}

}  // namespace

std::optional<Hint> HintFrom(const Builds& builds, const Pairing& pairing, const Piece& trial,
                             const Formula& formula, const Number& number) {
  const auto implied = Predictor(builds, pairing, &trial).SoleImplication(formula, number);
  if (!implied || implied->place->absolute) return std::nullopt;
  if (implied->place->opens) return Hint{implied->at, Hint::Weight::kLabel};
  return implied->place->closes ? Hint{implied->at - 1, Hint::Weight::kLabel} : Hint{implied->at};
}

uint64_t FitsUntil(const Builds& builds, const Pairing& pairing, const Atom& atom, uint64_t option,
                   std::vector<Hint>* pointers) {
  const Pair start = {atom.start, option};
  const uint64_t limit =
      FieldsFitUntil(builds, pairing, {start, start + (atom.end - atom.start)}, pointers);
  Pair at = start;
  while (at.reference < limit) {
    at = at + CommonLength(builds.reference, at.reference, builds.candidate, at.candidate,
                           limit - at.reference);
    if (at.reference == limit) break;
    const auto computed = builds.ComputationsIn(at.reference, at.reference + 1);
    if (!computed.empty() && FieldOf(builds, computed[0], at.Shift())) {
      at = at + (computed[0].end - at.reference);
      continue;
    }
    const bool literal = builds.IsLiteral(at.reference, 1);
    const auto pointer = literal ? std::nullopt : PointerAround(builds, pairing, start, at);
    if (!pointer) {
      const bool padding = at != start && EndsInPadding(builds, pairing, atom, at.reference);
      return padding ? atom.end : at.reference;
    }
    if (pointers) pointers->push_back({builds.Linked(pointer->value)});
    at = pointer->site + pointer->width / 8;
  }
  return limit;
}

int PaddingMode(const Builds& builds, const Pairing& pairing, const Region& region,
                uint64_t address) {
  if (!region.executable) return 0;
  const Piece* before = pairing.Before(address);
  return before && before->bits != 0 ? before->bits : builds.LikelyMode(address);
}

std::optional<uint64_t> PaddingStart(const View& view, uint64_t start, uint64_t address,
                                     uint64_t limit, int bits) {
  const uint64_t reach = bits == 0 ? 0 : std::min(address - start, kLongestInstruction - 1);
  std::optional<uint64_t> best;
  uint64_t best_end = address;
  for (uint64_t from = address - reach; from != address + 1; ++from) {
    const uint64_t end = SkipPadding(view, from, limit, bits);
    if (end <= best_end) continue;
    best = from;
    best_end = end;
  }
  return best;
}

bool EndsInPadding(const Builds& builds, const Pairing& pairing, const Atom& atom,
                   uint64_t address) {
  if (atom.Sized() && atom.label->symbol->kind != Symbol::Kind::kFunction) return false;
  const Span* span = SpanAt(builds.outline, address);
  if (span && span->bits == 0) return false;
  const int bits = PaddingMode(builds, pairing, *atom.region, atom.start);
  const auto start = PaddingStart(builds.reference, atom.start, address, atom.end, bits);
  return (start && SkipPadding(builds.reference, *start, atom.end, bits) == atom.end) ||
         ((address > atom.start || atom.end - address > 1) &&
          IsFill(builds.reference, address, atom.end));
}

}  // namespace assay::oracle
