#include "oracle/structure/layout.h"

#include <fmt/core.h>

#include <algorithm>

#include "oracle/structure/contents.h"
#include "oracle/structure/padding.h"

namespace assay::oracle {
namespace {

class LayoutChecker {
 public:
  LayoutChecker(const Builds& builds, const Pairing& pairing, const Occupancy& occupancy)
      : builds_(builds), pairing_(pairing), occupancy_(occupancy) {}

  void CheckSection(const Region& region) {
    const auto first = pairing_.Pieces().lower_bound(region.start);
    const auto last = pairing_.Pieces().lower_bound(region.end);
    if (first == last) return;
    bool aligned = false;
    const char* lacking = nullptr;
    const Piece* before = nullptr;
    for (auto entry = first; entry != last && !lacking; ++entry) {
      const Piece& piece = entry->second;
      aligned |= piece.presumed || piece.start.Shift() % region.alignment == 0;
      if (!piece.presumed) lacking = LackingPermission(region, piece);
      if (lacking) {
        Report(piece.start, "permissions",
               fmt::format("{} is not {} in the candidate", region.name, lacking));
      }
      if (builds_.outline.empty() && before && before->bits != 0 && piece.bits != 0)
        CheckCodeAlignment(*before, piece);
      before = &piece;
    }
    // Assemblers also align sections and commons by habit, each in its own way.
    if (!aligned && !lacking && MayAskForAlignment(region)) {
      Report(first->second.start, "alignment",
             fmt::format("nothing in {} keeps its alignment of {}", region.name, region.alignment));
    }
  }

  void CheckSpan(const Span& span) {
    const Piece* piece = pairing_.At(span.start);
    if (!piece || piece->presumed || span.alignments.empty() ||
        span.alignments.back().most_skipped != 0)
      return;
    const Pair start = {span.start, span.start + piece->start.Shift()};
    const uint64_t boundary = span.alignments.back().boundary;
    if (start.reference % boundary != 0 || start.candidate % boundary == 0) return;
    Report(start, "alignment", fmt::format("this is not aligned to {} in the candidate", boundary));
  }

  void CheckAccess(const Number& number) {
    if (!number.misaligned) return;
    Report(number.value, "alignment",
           fmt::format("the instruction at {:#x} needs this aligned to 16", number.site.reference));
  }

  // Zeros match any zeros, so only their spacing shows a wrong size.
  void CheckVariables(const std::vector<Atom>& atoms) {
    std::vector<std::pair<const Piece*, const Atom*>> variables;
    for (const Atom& atom : atoms) {
      const bool zeros = atom.accessed && atom.end - atom.start > 1 &&
                         SkipPadding(builds_.reference, atom.start, atom.end, 0) == atom.end;
      if ((atom.firm || (atom.label && atom.hinted)) && atom.region->writable &&
          (atom.region->is_section || zeros)) {
        variables.emplace_back(pairing_.At(atom.start), &atom);
      }
    }
    // Of two at one address, the one that may be empty goes first.
    std::ranges::stable_sort(variables, {}, [](auto variable) {
      return std::tuple(variable.first->start.candidate, !variable.second->MayBeEmpty(),
                        variable.first->Size());
    });
    for (size_t i = 1; i < variables.size(); ++i) {
      const auto [piece, atom] = variables[i - 1];
      const Piece& next = *variables[i].first;
      if (next.start.candidate < piece->end.candidate) {
        CheckOverlap(*atom, *piece, piece->end.candidate - next.start.candidate);
      } else if (next.start.reference == atom->end && variables[i].second->region == atom->region &&
                 !atom->region->executable) {
        CheckGap(*piece, next);
      }
    }
  }

  std::vector<Difference> Take() { return std::move(differences_); }

 private:
  void Report(Pair at, const char* field, std::string remark) {
    differences_.push_back({Difference::Kind::kLayout, at, 0, field, std::move(remark)});
  }

  bool MayAskForAlignment(const Region& region) const {
    if (builds_.outline.empty()) return true;
    const std::vector<uint64_t>& aligned = builds_.source->aligned;
    const auto first = std::ranges::lower_bound(aligned, region.start);
    return first != aligned.end() && *first < region.end;
  }

  // A segment may allow more than its sections ask for; only that is needed.
  const char* LackingPermission(const Region& region, const Piece& piece) const {
    const Segment* ours = builds_.reference.SegmentAt(piece.start.reference);
    const Segment* theirs = builds_.candidate.SegmentAt(piece.start.candidate);
    if (!ours || !theirs) return nullptr;
    const bool runs = region.is_section ? region.executable
                                        : builds_.ExecutedAs(piece.start.reference).has_value();
    if (runs && ours->executable && !theirs->executable) return "executable";
    if (region.is_section && region.writable && ours->writable && !theirs->writable) {
      return "writable";
    }
    return ours->readable && !theirs->readable ? "readable" : nullptr;
  }

  // Padding before a label shows that it is meant to be aligned.
  void CheckCodeAlignment(const Piece& before, const Piece& piece) {
    const uint64_t padding = piece.start.reference - before.end.reference;
    const uint64_t theirs = piece.start.candidate - before.end.candidate;
    const uint64_t alignment = AlignmentFor(padding);
    if (theirs == padding || piece.start.reference % alignment != 0 ||
        piece.start.candidate % alignment == 0) {
      return;
    }
    // An alignment directive may set a most that it skips; compilers set none for functions.
    const bool within_reach = theirs == 0 && -piece.start.candidate % alignment <= padding;
    for (const Label& label : builds_.LabelsAt(piece.start.reference)) {
      if (!within_reach && label.symbol->kind != Symbol::Kind::kFunction) continue;
      Report(
          piece.start, "alignment",
          fmt::format("{} is not aligned to {} in the candidate", label.symbol->name, alignment));
      return;
    }
  }

  void CheckOverlap(const Atom& atom, const Piece& piece, uint64_t overlap) {
    if ((overlap < piece.Size() || atom.MayBeEmpty()) &&
        EndsInPadding(builds_, pairing_, atom, atom.end - overlap) &&
        MayDropPadding(pairing_, atom, overlap)) {
      return;
    }
    Report(piece.start, "size",
           fmt::format("the candidate leaves {} bytes too few before what follows", overlap));
  }

  void CheckGap(const Piece& piece, const Piece& next) {
    const uint64_t gap = next.start.candidate - piece.end.candidate;
    if (occupancy_.NextStart(piece.start.candidate) != next.start.candidate || gap >= 64 ||
        PaddingExplains(piece.start.Shift(), next.start.Shift()) ||
        next.start.candidate % AlignmentFor(gap) == 0) {
      return;
    }
    Report(piece.start, "size",
           fmt::format("the candidate leaves {} bytes too many before what follows", gap));
  }

  const Builds& builds_;
  const Pairing& pairing_;
  const Occupancy& occupancy_;
  std::vector<Difference> differences_;
};

}  // namespace

std::vector<Difference> CheckLayout(const Builds& builds, const Pairing& pairing,
                                    const Occupancy& occupancy, const std::vector<Atom>& atoms,
                                    const std::vector<Number>& numbers) {
  LayoutChecker checker(builds, pairing, occupancy);
  for (const Number& number : numbers) checker.CheckAccess(number);
  for (const Span& span : builds.outline) checker.CheckSpan(span);
  for (const Region& region : builds.regions) checker.CheckSection(region);
  checker.CheckVariables(atoms);
  return checker.Take();
}

}  // namespace assay::oracle
