#include "oracle/structure/prediction.h"

#include <algorithm>
#include <utility>

#include "oracle/explain/decode.h"

namespace assay::oracle {
namespace {

// Bounds on the work for one number.
constexpr size_t kMostCombinations = 256;
constexpr uint64_t kLongestRunOfNoOps = 4096;

bool GivesReference(const Builds& builds, const Formula& formula, const Number& number) {
  const auto value =
      formula.Evaluate([&](size_t place) { return builds.source->places[place].address; });
  return value && LowBits(*value, number.width) == number.value.reference;
}

struct Stored {
  uint64_t value = 0;
  uint64_t end = 0;
};

std::optional<Stored> ReadStored(const View& view, uint64_t address, const Computation& field) {
  const uint64_t size = field.end - field.start;
  if (field.form == Computation::Form::kLittleEndian) {
    const auto value = size <= 8 ? view.NumberAt(address, size) : std::nullopt;
    return value ? std::optional(Stored{*value, address + size}) : std::nullopt;
  }
  Stored stored{.end = address};
  for (int bits = 7; const char byte : view.Read(address, 9)) {
    stored.value |= static_cast<uint64_t>(byte & 0x7f) << (bits - 7);
    ++stored.end;
    if ((byte & 0x80) == 0) {
      if (field.form == Computation::Form::kSignedLeb)
        stored.value = SignExtend(stored.value, bits);
      return stored;
    }
    bits += 7;
  }
  return std::nullopt;
}

}  // namespace

Origin OriginOf(const Builds& builds, const Number& number) {
  if (!builds.source) return {};
  const uint64_t site = number.site.reference;
  if (builds.IsLiteral(site, number.length)) return {.literal = true};
  // A prefix may be a statement of its own, so an instruction may be several.
  const auto computations = builds.ComputationsIn(site, site + number.length);
  Origin origin;
  bool as_literal = false;
  for (const Computation& computation : computations) {
    for (const Formula& operand : computation.operands) {
      const bool gives = GivesReference(builds, operand, number);
      if (operand.Literal()) {
        as_literal |= gives;
      } else if (gives) {
        origin.formula = &operand;
      }
    }
    origin.relates_labels |= computation.RelatesLabels();
  }
  // Where both operands have this value, the one that is unchanged is the literal.
  if (as_literal && (!origin.formula || number.unchanged)) return {.literal = true};
  return origin;
}

std::optional<DataField> FieldOf(const Builds& builds, const Computation& computation,
                                 uint64_t shift) {
  if (computation.form == Computation::Form::kStatement) return std::nullopt;
  const Pair site = {computation.start, computation.start + shift};
  const std::optional<Stored> ours = ReadStored(builds.reference, site.reference, computation);
  const std::optional<Stored> theirs = ReadStored(builds.candidate, site.candidate, computation);
  if (!ours || !theirs) return std::nullopt;
  const bool fixed = computation.form == Computation::Form::kLittleEndian;
  const DataField field{
      {.site = site,
       .value = {ours->value, theirs->value},
       .width = static_cast<uint8_t>(fixed ? 8 * (ours->end - site.reference) : 64)},
      {ours->end, theirs->end},
      &computation.operands[0]};
  return GivesReference(builds, *field.formula, field.number) ? std::optional(field) : std::nullopt;
}

const Piece* Predictor::Usable(const Piece* piece) const {
  return piece && (!trial_ || piece->bits != 0) ? piece : nullptr;
}

// No-ops are in no piece. They keep a label's distance from one if the candidate has the same.
std::optional<uint64_t> Predictor::ByWhatFollows(uint64_t address) const {
  if (const Piece* here = Usable(pairing_.At(address))) return address + here->start.Shift();
  const Piece* after = pairing_.After(address);
  const Span* span = SpanAt(builds_.source->spans, address);
  if (!after || after->bits == 0 || !span || span->bits == 0 || after->start.reference >= span->end)
    return std::nullopt;
  const uint64_t gap = after->start.reference - address;
  const Pair at = after->start - gap;
  return gap <= kLongestRunOfNoOps && builds_.Alike(at, gap) ? std::optional(at.candidate)
                                                             : std::nullopt;
}

std::optional<uint64_t> Predictor::ByWhatPrecedes(uint64_t address) const {
  if (const Piece* last = Usable(pairing_.At(address - 1))) return address + last->end.Shift();
  const Piece* before = pairing_.Before(address);
  const Span* span = SpanAt(builds_.source->spans, address - 1);
  if (!before || before->bits == 0 || !span || span->bits == 0 ||
      before->end.reference <= span->start) {
    return std::nullopt;
  }
  const uint64_t gap = address - before->end.reference;
  return gap <= kLongestRunOfNoOps && builds_.Alike(before->end, gap)
             ? std::optional(before->end.candidate + gap)
             : std::nullopt;
}

Predictor::Whereabouts Predictor::Locate(size_t index) const {
  const Place& place = builds_.source->places[index];
  const uint64_t address = place.address;
  const uint64_t own_byte = place.opens ? address : address - 1;
  if (place.absolute) return {index, {address}};
  if (trial_ && (place.opens || place.closes) &&
      own_byte - trial_->start.reference < trial_->Size()) {
    return {index, {address + trial_->start.Shift()}, true};
  }

  const auto follows = place.closes && !place.opens ? std::nullopt : ByWhatFollows(address);
  const auto precedes = place.opens && !place.closes ? std::nullopt : ByWhatPrecedes(address);
  Whereabouts label{index};
  if (follows) label.options.push_back(*follows);
  if (precedes && precedes != follows) label.options.push_back(*precedes);
  const Span* span = SpanAt(builds_.source->spans, own_byte);
  const Piece* piece = pairing_.At(own_byte);
  label.sure = (place.opens || place.closes) && !label.options.empty() && span &&
               place.mergeable == 0 && !(piece && piece->presumed);

  // The candidate may put no-ops of its own between a label and its instruction.
  if (label.sure && !trial_ && place.opens && !place.closes && span->bits != 0) {
    const auto end = span->attached ? ByWhatPrecedes((span - 1)->end) : std::nullopt;
    const uint64_t aligned = end ? span->StartAfter(*end) : 0;
    label.sure = end.has_value();
    if (end && aligned != follows && pairing_.Joins(builds_, {address, aligned}, span->bits)) {
      label.options.push_back(aligned);
    }
  }
  if (place.opens || place.closes) return label;

  // In padding, or at the edge of a section.
  for (const Label& named : builds_.LabelsAt(address)) {
    if (named.namesake) label.options.push_back(*named.namesake);
  }
  if (const Piece* before = Usable(pairing_.Before(address)); before && !precedes) {
    label.options.push_back(address + before->end.Shift());
  }
  if (const Piece* after = Usable(pairing_.After(address));
      after && !follows && builds_.RegionAt(address)) {
    label.options.push_back(address + after->start.Shift());
  }
  return label;
}

std::vector<Predictor::Whereabouts> Predictor::LocateAll(const Formula& formula) const {
  std::vector<Whereabouts> labels;
  for (const size_t place : formula.Places()) labels.push_back(Locate(place));
  return labels;
}

// Tries each way to pick one option for every label.
bool Predictor::AnyValue(const Formula& formula, const std::vector<Whereabouts>& labels,
                         const std::function<bool(uint64_t)>& accepts) {
  size_t combinations = 1;
  for (const Whereabouts& label : labels) {
    combinations = std::min(combinations * label.options.size(), kMostCombinations);
  }
  for (size_t combination = 0; combination < combinations; ++combination) {
    const std::optional<uint64_t> value = formula.Evaluate([&](size_t place) {
      auto label = labels.begin();
      size_t rest = combination;
      for (; label->place != place; ++label) rest /= label->options.size();
      return label->options[rest % label->options.size()];
    });
    if (value && accepts(*value)) return true;
  }
  return false;
}

bool Predictor::Locates(const Formula& formula) const {
  return std::ranges::none_of(LocateAll(formula),
                              [](const Whereabouts& label) { return label.options.empty(); });
}

bool Predictor::Knows(const Formula& formula) const {
  return std::ranges::all_of(LocateAll(formula), &Whereabouts::sure);
}

bool Predictor::Confirms(const Formula& formula, const Number& number) const {
  return AnyValue(formula, LocateAll(formula), [&](uint64_t value) {
    return LowBits(value, number.width) == number.value.candidate;
  });
}

std::vector<ImpliedPlace> Predictor::Implications(const Formula& formula,
                                                  const Number& number) const {
  std::vector<ImpliedPlace> implied;
  std::vector<Whereabouts> labels = LocateAll(formula);
  for (Whereabouts& label : labels) {
    if (label.sure) continue;
    const Place& place = builds_.source->places[label.place];
    const std::vector<uint64_t> options = std::exchange(label.options, {place.address});
    std::vector<uint64_t> lacks;
    AnyValue(formula, labels, [&](uint64_t value) {
      lacks.push_back(SignExtend(number.value.candidate - value, number.width));
      return false;
    });
    for (const uint64_t lack : lacks) {
      // The label is either added or subtracted; an address wraps round where its number does.
      for (uint64_t address : {place.address + lack, place.address - lack}) {
        if (number.width > 8 && place.address == LowBits(place.address, number.width)) {
          address = LowBits(address, number.width);
        }
        label.options = {address};
        if (AnyValue(formula, labels, [&](uint64_t value) {
              return LowBits(value, number.width) == number.value.candidate;
            })) {
          implied.push_back({&place, {place.address, address}});
          break;
        }
      }
    }
    label.options = options;
  }
  return implied;
}

std::optional<ImpliedPlace> Predictor::SoleImplication(const Formula& formula,
                                                       const Number& number) const {
  if (number.width == 8 || std::ranges::count(LocateAll(formula), false, &Whereabouts::sure) != 1) {
    return std::nullopt;
  }
  const std::vector<ImpliedPlace> implied = Implications(formula, number);
  // A formula that masks or divides its label gives the same number for many places.
  const auto value_with = [&](uint64_t offset) {
    return formula.Evaluate([&](size_t index) {
      const Place& place = builds_.source->places[index];
      return place.address + (&place == implied[0].place ? offset : 0);
    });
  };
  if (implied.empty() || value_with(0) == value_with(1) || value_with(0) == value_with(-1)) {
    return std::nullopt;
  }
  return implied[0];
}

}  // namespace assay::oracle
