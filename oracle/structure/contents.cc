#include "oracle/structure/contents.h"

#include <algorithm>

#include "oracle/structure/padding.h"

namespace assay::oracle {
namespace {

// Enough to find the first that a program meets, and few enough to stay quick.
constexpr size_t kMostFlaws = 4096;

// A linker may round the size of a table of strings up, whatever follows it.
bool KeepsWholeString(const Builds& builds, const Atom& atom, uint64_t kept) {
  const std::string_view bytes = builds.reference.StoredAt(atom.start).substr(0, kept);
  const size_t length = bytes.find('\0');
  return atom.region->MayHoldConstants() && length != std::string_view::npos &&
         IsText(bytes.substr(0, length));
}

// Whether the rest of the atom, from `at`, is padding that the candidate has less or another kind
// of.
bool IsOtherPadding(const Builds& builds, const Pairing& pairing, const Occupancy& occupancy,
                    const Atom& atom, Pair at) {
  if (!EndsInPadding(builds, pairing, atom, at.reference)) return false;
  const uint64_t start = atom.start + at.Shift();
  const uint64_t next = occupancy.NextStart(start);
  const uint64_t rest = atom.end - at.reference;
  if (next <= at.candidate ||
      (at.reference == atom.start && atom.MayBeEmpty() && occupancy.IsShared(start))) {
    return KeepsWholeString(builds, atom, at.reference - atom.start) ||
           MayDropPadding(pairing, atom, rest);
  }
  const int bits = PaddingMode(builds, pairing, *atom.region, atom.start);
  if (bits == 0 || !PaddingStart(builds.reference, atom.start, at.reference, atom.end, bits)) {
    return false;
  }
  const auto theirs = PaddingStart(builds.candidate, start, at.candidate, next, bits);
  return theirs && SkipPadding(builds.candidate, *theirs, next, bits) == next &&
         (atom.end % AlignmentFor(rest) == 0 || MayDropPadding(pairing, atom, rest));
}

// Where the reference has made one string the tail of another, the candidate's longer one goes on.
std::optional<Pair> WrongTail(const Builds& builds, const Pairing& pairing,
                              const Occupancy& occupancy, const Atom& atom, const Piece& piece) {
  const Piece* next = pairing.At(atom.end);
  if (!atom.region->MayHoldConstants() || !atom.hinted || atom.label || !next || next->bits != 0 ||
      next->start == piece.end || !builds.LabelsAt(atom.end).empty() ||
      occupancy.NextStart(piece.start.candidate) <= piece.end.candidate) {
    return std::nullopt;
  }
  const std::string_view bytes = builds.reference.StoredAt(atom.start);
  const size_t length = bytes.find('\0');
  if (length == bytes.npos || length < piece.Size() || !IsText(bytes.substr(0, length)))
    return std::nullopt;
  const uint64_t alike = CommonLength(builds.reference, atom.start, builds.candidate,
                                      piece.start.candidate, length + 1);
  const bool padded =
      alike == piece.Size() && builds.candidate.NumberAt(piece.end.candidate, 1) == 0;
  return alike > length || padded ? std::nullopt : std::optional(piece.start + alike);
}

std::optional<Pair> FirstFlaw(const Builds& builds, const Pairing& pairing,
                              const Occupancy& occupancy, const Atom& atom, const Piece& piece,
                              NumberJudge& judge) {
  judge.SuspectUnchanged(piece);
  const std::optional<Pair> wrong_field = judge.WrongField(piece);
  const uint64_t limit = wrong_field ? wrong_field->reference : atom.end;
  Pair at = piece.start;
  while (at.reference < limit) {
    at = at + CommonLength(builds.reference, at.reference, builds.candidate, at.candidate,
                           limit - at.reference);
    if (at.reference == limit || IsOtherPadding(builds, pairing, occupancy, atom, at)) break;
    const std::optional<uint64_t> end = judge.InData(piece, at);
    if (!end) return at;
    at = at + (*end - at.reference);
  }
  return wrong_field ? wrong_field : WrongTail(builds, pairing, occupancy, atom, piece);
}

}  // namespace

std::vector<Flaw> FindFlaws(const Builds& builds, const Pairing& pairing,
                            const Occupancy& occupancy, const std::vector<Atom>& atoms,
                            NumberJudge& judge) {
  std::vector<Flaw> flaws;
  for (const Atom& atom : atoms) {
    const Piece* piece = pairing.At(atom.start);
    if (!piece) {
      flaws.push_back({&atom, {atom.start, 0}, false});
    } else if (const auto at = FirstFlaw(builds, pairing, occupancy, atom, *piece, judge)) {
      flaws.push_back({&atom, *at});
    } else if (atom.due && atom.due != piece->start.candidate) {
      flaws.push_back({&atom, pairing.Before(atom.start)->end - 1, true, true});
    }
    if (flaws.size() == kMostFlaws) break;
  }
  return flaws;
}

bool MayDropPadding(const Pairing& pairing, const Atom& atom, uint64_t count) {
  const uint64_t shift = pairing.At(atom.start)->start.Shift();
  const Piece* next = pairing.After(atom.end);
  // Where one linker pads between constants, another may fit others in.
  while (atom.region->writable && next && next->start.reference < atom.region->end &&
         next->start.Shift() == shift) {
    next = pairing.After(next->end.reference);
  }
  if (next && next->start.reference < atom.region->end) {
    return next->start.Shift() % AlignmentFor(count) == 0 ||
           ReturnsToShift(pairing, atom, next->start.Shift());
  }
  // A script may round the section's end up; GNU ld's own does so to the size of a pointer.
  const uint64_t alignment = AlignmentFor(count);
  const uint64_t end = atom.region->end;
  return (end % alignment == 0 && (count < 8 || (atom.end + shift - count) % alignment == 0)) ||
         ReturnsToShift(pairing, atom, shift - count);
}

bool ReturnsToShift(const Pairing& pairing, const Atom& atom, uint64_t shift) {
  if (!atom.region->executable) return false;
  const auto& pieces = pairing.Pieces();
  return std::any_of(pieces.lower_bound(atom.region->start), pieces.lower_bound(atom.start),
                     [&](const auto& entry) { return entry.second.start.Shift() == shift; });
}

}  // namespace assay::oracle
