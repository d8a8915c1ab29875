#include "oracle/structure/doubts.h"

#include <algorithm>

#include "oracle/structure/padding.h"

namespace assay::oracle {
namespace {

bool IsZeros(const Builds& builds, uint64_t start, uint64_t end) {
  return SkipPadding(builds.reference, start, end, 0) == end;
}

// Whether the least alignment that puts it after its neighbour in the reference does so in the
// candidate too, or it opens a segment in both.
bool LiesWhereExpected(const Builds& builds, const Pairing& pairing, Pair start) {
  const Segment* ours = builds.reference.SegmentAt(start.reference);
  const Segment* theirs = builds.candidate.SegmentAt(start.candidate);
  if (ours && theirs && start == Pair{ours->address, theirs->address}) return true;
  const Piece* before = pairing.Before(start.reference);
  if (!before || before->presumed) return false;
  const uint64_t alignment = AlignmentFor(start.reference - before->end.reference);
  if (const Span* span = SpanAt(builds.outline, start.reference)) {
    if (span->start == start.reference &&
        span->StartAfter(before->end.candidate) == start.candidate)
      return true;
  }
  return start ==
         Pair{AlignUp(before->end.reference, alignment), AlignUp(before->end.candidate, alignment)};
}

}  // namespace

// Data among code may be code. And what has left its neighbour on the word of a pointer may only
// look like what that pointer was meant for, unless it is a string.
bool IsInDoubt(const Builds& builds, const Pairing& pairing, const Atom& atom) {
  const Piece* piece = pairing.At(atom.start);
  if (!piece || atom.region->executable) return true;
  const Piece* before = pairing.Before(atom.start);
  if (!before || before->start.reference < atom.region->start ||
      before->end.Shift() == piece->start.Shift() || (atom.label && atom.label->namesake)) {
    return false;
  }
  return atom.region->writable || !IsText(builds.reference.Read(atom.start, 1));
}

bool CannotBeLocated(const Builds& builds, const Atom& atom, uint64_t flaw) {
  if (atom.firm || atom.hinted || atom.due) return false;
  if (IsZeros(builds, SpanAt(builds.outline, flaw) ? atom.start : flaw, atom.end)) return true;
  const std::span<const Computation> here = builds.ComputationsIn(flaw, flaw + 1);
  // A distance that involves data is known only once that data has been found.
  const auto in_data = [&](size_t index) {
    const Place& place = builds.source->places[index];
    return !builds.KnownMode(place.address - (place.opens ? 0 : 1));
  };
  return !here.empty() && here[0].RelatesLabels() &&
         std::ranges::any_of(here[0].operands[0].Places(), in_data);
}

bool RestsOnPointers(const Builds& builds, const Pairing& pairing, const Atom& atom) {
  const Piece* piece = pairing.At(atom.start);
  return piece && (atom.hinted || atom.firm) && !atom.due &&
         builds.candidate.Loaded().symbols.empty() && IsZeros(builds, atom.start, atom.end) &&
         !LiesWhereExpected(builds, pairing, piece->start);
}

bool MayBeMispaired(const Builds& builds, const Pairing& pairing,
                    std::span<const Difference> differences) {
  if (!builds.source || builds.source->complete || !builds.candidate.Loaded().symbols.empty())
    return false;
  std::vector<uint64_t> code;
  for (const auto& [address, piece] : pairing.Pieces()) {
    if (piece.bits != 0) code.push_back(piece.start.candidate);
  }
  return !std::ranges::is_sorted(code) &&
         std::ranges::none_of(differences, [&](const Difference& difference) {
           return SpanAt(builds.source->spans, difference.at.reference) != nullptr;
         });
}

}  // namespace assay::oracle
