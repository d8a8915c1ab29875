#include "oracle/structure/transfer.h"

#include "oracle/structure/prediction.h"

namespace assay::oracle {
namespace {

void MoveSpan(const Pairing& pairing, const Predictor& predictor, Span& span) {
  std::optional<uint64_t> start = predictor.ByWhatFollows(span.start);
  std::optional<uint64_t> end = predictor.ByWhatPrecedes(span.end);
  // No-ops at its edges that the candidate has in another form are left out.
  if (const Piece* first = pairing.After(span.start);
      !start && first && first->start.reference < span.end) {
    start = first->start.candidate;
    span.alignments.clear();
    span.attached = false;
  }
  if (const Piece* last = pairing.Before(span.end);
      !end && last && last->end.reference > span.start) {
    end = last->end.candidate;
  }
  // Where one build merges strings and the other does not, they are no span.
  const bool holds = start && end && (span.bits != 0 || *end - *start == span.end - span.start);
  span.start = start.value_or(0);
  span.end = holds ? end.value_or(0) : span.start;
}

}  // namespace

SourceFacts FactsOfCandidate(const Builds& builds, const Pairing& pairing) {
  const Predictor predictor(builds, pairing);
  const auto counterpart = [&](uint64_t address, bool opens, bool closes) {
    std::optional<uint64_t> moved =
        closes && !opens ? std::nullopt : predictor.ByWhatFollows(address);
    if (!moved) moved = predictor.ByWhatPrecedes(address);
    const Piece* before = pairing.Before(address);
    return moved.value_or(before ? address + before->end.Shift() : address);
  };

  SourceFacts facts = *builds.source;
  for (Span& span : facts.spans) MoveSpan(pairing, predictor, span);
  for (Place& place : facts.places) {
    if (!place.absolute) place.address = counterpart(place.address, place.opens, place.closes);
  }
  for (Computation& computation : facts.computations) {
    const std::optional<uint64_t> start = predictor.ByWhatFollows(computation.start);
    computation.end = start ? counterpart(computation.end, false, true) : 0;
    computation.start = start.value_or(0);
  }
  for (uint64_t& address : facts.aligned) address = counterpart(address, false, true);
  facts.Sort();
  return facts;
}

}  // namespace assay::oracle
