#include "oracle/structure/numbers.h"

#include <algorithm>

#include "oracle/structure/fields.h"
#include "oracle/structure/padding.h"
#include "oracle/structure/prediction.h"

namespace assay::oracle {
namespace {

// Literals below this are common, so in an image that lies here the source has the last word.
constexpr uint64_t kSmallNumber = 1 << 16;

constexpr const char* kLinkerAddresses = "addresses that only the linker defines";
constexpr const char* kUnreadFormulas = "arithmetic on labels that assay cannot follow";

// As a compiler's string literal is, or its tail.
bool IsPlainString(const Builds& builds, uint64_t address) {
  return IsText(builds.reference.Read(address, 1)) && !builds.OwnerOf(address) &&
         builds.LabelsAt(address).empty();
}

}  // namespace

NumberJudge::Finding NumberJudge::InCode(const Number& number) {
  const Origin origin = OriginOf(builds_, number);
  const bool same = number.unchanged || number.value.Shift() == 0;
  if (origin.literal) return same ? Finding::kExplained : Finding::kWrongLiteral;
  if (origin.formula) {
    return Follows(*origin.formula, number) ? Finding::kExplained : Finding::kUnexplained;
  }

  if (same && !builds_.RegionAt(builds_.Linked(number.value).reference)) return Finding::kExplained;
  if (IsAddress(number)) {
    guessed_ |= number.value.Shift() != 0 && MayBeLiteral(number);
    return Finding::kExplained;
  }
  if ((same && StaysRight(number)) || IsThreadLocal(number) ||
      ExcuseLinkerAddress(builds_.Linked(number.value), false) ||
      (origin.relates_labels && addresses_.AnythingMoved() && Excuse(kUnreadFormulas))) {
    return Finding::kExplained;
  }
  return builds_.reference.Surrounds(number.value.reference) ? Finding::kUnexplained
                                                             : Finding::kWrongLiteral;
}

std::optional<uint64_t> NumberJudge::InData(const Piece& piece, Pair at) {
  const std::span<const Computation> here = builds_.ComputationsIn(at.reference, at.reference + 1);
  const Computation* computation = here.empty() ? nullptr : &here[0];
  if (computation && FieldOf(builds_, *computation, at.Shift())) return computation->end;
  if (builds_.IsLiteral(at.reference, 1)) return std::nullopt;

  const std::vector<Number> fields = FieldsAround(builds_, at);
  const auto end_of = [&](auto&& explains) -> std::optional<uint64_t> {
    const auto field = std::ranges::find_if(fields, explains);
    if (field == fields.end()) return std::nullopt;
    return field->site.reference + field->width / 8;
  };
  // A dozen framings give chance a dozen tries, so the looser rules need the source or alignment.
  const auto framed = [&](const Number& field) {
    return computation || builds_.reference.Loaded().bits == 16 ||
           field.site.reference % (field.width / 8) == 0 || field.site == piece.start;
  };
  const Region* region = builds_.RegionAt(at.reference);
  const auto sure = end_of([&](const Number& field) {
    const Pair address = builds_.Linked(field.value);
    if (field.value.reference >= kSmallNumber && pairing_.Holds(address)) return true;
    return !region->executable && framed(field) && IsDistance(piece, field, true);
  });
  if (sure) return sure;

  guessed_ = true;
  const auto likely = end_of([&](const Number& field) {
    return framed(field) &&
           (IsAddress(field) || IsDistance(piece, field, false) || IsThreadLocal(field) ||
            ExcuseLinkerAddress(builds_.Linked(field.value), false));
  });
  if (likely || !computation || !computation->RelatesLabels() || !addresses_.AnythingMoved()) {
    return likely;
  }
  Excuse(kUnreadFormulas);
  return computation->end;
}

std::optional<Pair> NumberJudge::WrongField(const Piece& piece) {
  for (const Computation& computation :
       builds_.ComputationsIn(piece.start.reference, piece.end.reference)) {
    if (computation.start < piece.start.reference) continue;
    const std::optional<DataField> field = FieldOf(builds_, computation, piece.start.Shift());
    if (field && !Follows(*field->formula, field->number)) return field->number.site;
  }
  return std::nullopt;
}

void NumberJudge::SuspectUnchanged(const Piece& piece) {
  if (guessed_ || builds_.source || !addresses_.AnythingMoved()) return;
  const View& reference = builds_.reference;
  const size_t size = reference.Loaded().bits == 16 ? 2 : 4;
  const std::string_view ours = reference.StoredAt(piece.start.reference).substr(0, piece.Size());
  const std::string_view theirs = builds_.candidate.StoredAt(piece.start.candidate);
  const auto lost = [&](Pair address) {
    return address.reference - reference.Start() < reference.End() - reference.Start() &&
           pairing_.At(address.reference) && !addresses_.SamePlace(address);
  };
  // The entries of a jump table count from its start, and each has another beside it.
  const auto into_code = [&](size_t at) {
    if (at >= ours.size()) return false;
    const Piece* target =
        pairing_.At(piece.start.reference + SignExtend(LittleEndian(ours.substr(at, 4)), 32));
    return target && target->bits != 0;
  };
  const bool may_be_table = !builds_.RegionAt(piece.start.reference)->writable && into_code(0);
  for (size_t at = 0; at + size <= std::min(ours.size(), theirs.size()) && !guessed_; ++at) {
    const uint64_t value = LittleEndian(ours.substr(at, size));
    const bool entry =
        may_be_table && at % 4 == 0 && into_code(at) && into_code(at == 0 ? 4 : at - 4);
    guessed_ = (lost({value, value}) || (entry && lost(piece.start + SignExtend(value, 32)))) &&
               ours.substr(at, size) == theirs.substr(at, size);
  }
}

bool NumberJudge::Follows(const Formula& formula, const Number& number) {
  const Predictor predictor(builds_, pairing_);
  if (predictor.Confirms(formula, number)) return true;
  const std::vector<ImpliedPlace> implied = predictor.Implications(formula, number);
  if (std::ranges::any_of(implied, [&](const auto& own) { return MayLie(*own.place, own.at); })) {
    return true;
  }

  const std::vector<size_t> places = formula.Places();
  if (places.size() > 1 && !predictor.Locates(formula)) return Excuse(kUnreadFormulas);

  // What the linker defines may be anywhere, unless a symbol of the candidate says where.
  const auto unknowable = [&](size_t index) {
    const Place& place = builds_.source->places[index];
    if (place.absolute) return addresses_.AnythingMoved();
    const std::span<const Label> labels = builds_.LabelsAt(place.address);
    const bool named =
        std::ranges::any_of(labels, [](const Label& l) { return l.namesake.has_value(); });
    return place.from_linker && !named && (implied.empty() || places.size() > 1);
  };
  return std::ranges::any_of(places, unknowable) && Excuse(kLinkerAddresses);
}

// For a label that the pairing does not pin down.
bool NumberJudge::MayLie(const Place& place, Pair at) {
  if (place.absolute) return false;
  if (place.mergeable > 0 && builds_.Alike(at, place.mergeable) && addresses_.SameConstant(at)) {
    return true;
  }
  const Span* span = SpanAt(builds_.source->spans, at.reference);
  const bool may = place.opens && span && span->bits != 0
                       ? pairing_.Joins(builds_, at, span->bits)
                       : at == pairing_.table || addresses_.SamePlace(at) ||
                             addresses_.SameLinkerSymbol(at) ||
                             (place.from_linker && ExcuseLinkerAddress(at, true));
  return may && settled_.emplace(&place, at.candidate).first->second == at.candidate;
}

// For a number that is the same in both builds, although what it seems to point at has moved. A
// branch or an access that surely is one has then lost its target.
bool NumberJudge::StaysRight(const Number& number) {
  guessed_ = true;
  if (number.use != Number::Use::kUnknown &&
      (!number.unchanged || (builds_.KnownMode(number.site.reference) &&
                             pairing_.Contradicts(builds_, builds_.Linked(number.value))))) {
    return false;
  }
  return Excuse("unchanged numbers that may be addresses of what moved");
}

// Zeros fit anywhere, so without symbols a wrong literal can pass for the place of a variable.
bool NumberJudge::MayBeLiteral(const Number& number) const {
  if (number.use == Number::Use::kBranch) return false;
  const uint64_t value = number.value.reference;
  return value < kSmallNumber ||
         (number.use == Number::Use::kUnknown && builds_.candidate.Loaded().symbols.empty() &&
          builds_.reference.SegmentAt(value) && builds_.reference.StoredAt(value).empty());
}

bool NumberJudge::IsAddress(const Number& number) {
  const Pair address = builds_.Linked(number.value);
  if (number.width == 8) return false;
  if (address == pairing_.table || pairing_.MovesWithNeighbour(address)) return true;
  bool likely = pairing_.Joins(builds_, address, number.bits);
  if (number.use == Number::Use::kBranch) {
    likely |= !pairing_.At(address.reference) && addresses_.SamePlace(address);
  } else if (!likely) {
    const bool copy = addresses_.SameConstant(address);
    if (addresses_.SameLinkerSymbol(address) ||
        (copy && IsPlainString(builds_, address.reference))) {
      return true;
    }
    likely = copy || addresses_.SamePlace(address) || addresses_.BesideData(address);
  }
  guessed_ |= likely;
  return likely;
}

// From the start of its table, from itself, or from the global offset table.
bool NumberJudge::IsDistance(const Piece& piece, const Number& field, bool to_code) const {
  const auto counts_from = [&](Pair base) {
    const Pair target = CountedFrom(base, field);
    const Region* region = builds_.RegionAt(target.reference);
    return region && (region->executable || !to_code) && pairing_.Joins(builds_, target, 0);
  };
  return field.width >= 32 && (counts_from(piece.start) || counts_from(field.site) ||
                               (pairing_.table && counts_from(*pairing_.table)));
}

bool NumberJudge::IsThreadLocal(const Number& number) {
  const ThreadLocals& ours = builds_.reference_thread_locals;
  const ThreadLocals& theirs = builds_.candidate_thread_locals;
  if (number.width < 32 || number.use == Number::Use::kBranch) return false;
  Pair offset = {SignExtend(number.value.reference, number.width),
                 SignExtend(number.value.candidate, number.width)};
  // 32-bit code may subtract the offset.
  if (builds_.reference.Loaded().bits == 32 && ours.Holds(-offset.reference)) {
    offset = {-offset.reference, -offset.candidate};
  }
  if (ours.SameVariable(offset.reference, theirs, offset.candidate)) {
    guessed_ = true;
    return true;
  }
  const bool nameless = ours.Holds(offset.reference) && theirs.Holds(offset.candidate) &&
                        !(ours.HasNames() && theirs.HasNames());
  guessed_ |= nameless;
  return (nameless || ours.IsUndefined(offset.reference) || theirs.IsUndefined(offset.candidate)) &&
         Excuse("offsets of thread-local variables that no symbol defines");
}

bool NumberJudge::ExcuseLinkerAddress(Pair address, bool from_linker) {
  if (!addresses_.OnlyLinkerKnows(address, from_linker)) return false;
  // The source may show that one of its own labels is meant.
  const Region* region = builds_.RegionAt(address.reference);
  guessed_ |= !region || !region->generated;
  return Excuse(kLinkerAddresses);
}

bool NumberJudge::Excuse(const char* what) {
  uncompared_.insert(what);
  return true;
}

}  // namespace assay::oracle
