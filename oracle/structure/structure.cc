#include "oracle/structure/structure.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "oracle/structure/code.h"
#include "oracle/structure/contents.h"
#include "oracle/structure/data.h"
#include "oracle/structure/doubts.h"
#include "oracle/structure/extras.h"
#include "oracle/structure/layout.h"
#include "oracle/structure/search.h"

namespace assay::oracle {
namespace {

// Each pass pairs all that the one before has found a lead to; few programs need more than one.
constexpr int kMostPasses = 64;

std::vector<Difference> WrongCode(const CodeWalker& walker, NumberJudge& judge) {
  std::vector<Difference> differences = walker.Differences();
  for (const Number& number : walker.Numbers()) {
    const NumberJudge::Finding finding = judge.InCode(number);
    if (finding == NumberJudge::Finding::kExplained) continue;
    const bool literal = finding == NumberJudge::Finding::kWrongLiteral;
    differences.push_back({literal ? Difference::Kind::kInstruction : Difference::Kind::kDerived,
                           number.site, number.bits, number.field});
  }
  return differences;
}

void AddFlaws(const Builds& builds, const std::vector<Flaw>& flaws,
              std::vector<Difference>& differences, std::set<std::string>& uncompared) {
  for (const auto& [atom, at, placed, late] : flaws) {
    if (late) {
      differences.push_back({Difference::Kind::kLayout, at, 0, "size",
                             "what follows this is not where its size and alignment put it"});
    } else if (CannotBeLocated(builds, *atom, at.reference)) {
      uncompared.insert("data that nothing refers to, and that its contents cannot locate");
    } else if (!placed || !builds.candidate.SegmentAt(at.candidate)) {
      differences.push_back(
          {Difference::Kind::kData, at, 0, "missing bytes",
           fmt::format("the candidate lacks this part of {}", atom->region->name)});
    } else {
      differences.push_back({Difference::Kind::kData, at, 0, "data"});
    }
  }
}

// Without symbols, code that follows data is looked for by that data's size, which may be the
// fault.
void DemoteCodeAfterWrongData(const Builds& builds, std::vector<Difference>& differences) {
  const auto data = std::ranges::find_if(differences, [&](const Difference& difference) {
    const Span* span = SpanAt(builds.outline, difference.at.reference);
    return difference.kind == Difference::Kind::kData && span && span->bits == 0 &&
           builds.RegionAt(span->start) && builds.RegionAt(span->start)->executable &&
           builds.IsLiteral(difference.at.reference, 1);
  });
  if (data == differences.end() || !builds.candidate.Loaded().symbols.empty()) return;
  for (Difference& difference : differences) {
    if (difference.kind == Difference::Kind::kInstruction &&
        difference.at.reference > data->at.reference) {
      difference.kind = Difference::Kind::kDerived;
    }
  }
}

// Code that is paired with the candidate's entry point in the absence of better leads differs by
// itself.
std::optional<Difference> WrongEntry(const Builds& builds, const Pairing& pairing) {
  const Image& reference = builds.reference.Loaded();
  const Pair entry = builds.Linked({reference.entry, builds.candidate.Loaded().entry});
  if (!pairing.At(entry.reference) && entry.Shift() == 0) return std::nullopt;
  if (pairing.Joins(builds, entry, reference.bits)) return std::nullopt;
  return Difference{Difference::Kind::kLayout, entry, reference.bits, "entry point",
                    "the candidate starts at another instruction"};
}

// Whether some distance within the code has changed.
bool ResizesCode(const Pairing& pairing) {
  std::optional<uint64_t> shift;
  return std::ranges::any_of(pairing.Pieces(), [&](const auto& entry) {
    const Piece& piece = entry.second;
    if (piece.bits == 0) return false;
    if (!shift) shift = piece.start.Shift();
    return piece.Resized() || piece.start.Shift() != shift;
  });
}

class Comparer {
 public:
  Comparer(const Builds& builds, bool scripted)
      : builds_(builds), scripted_(scripted), walker_(builds, result_.pairing) {}

  StructureComparison Compare() {
    for (int pass = 1; !Pass(pass); ++pass) result_.guessed = true;
    for (const Region& region : builds_.regions) {
      if (region.generated) {
        uncompared_.insert(region.name + ", which each toolchain makes its own way");
      }
    }
    result_.uncompared.assign(uncompared_.begin(), uncompared_.end());
    return std::move(result_);
  }

 private:
  // Places the data. False if what is then left over has led to more that can be paired.
  bool Pass(int pass) {
    Pairing& pairing = result_.pairing;
    uncompared_.clear();
    std::vector<Hint> hints = HintsFrom(builds_, pairing, walker_.Numbers());
    for (const Pair at : found_) hints.push_back({at, Hint::Weight::kFound});
    const std::vector<Atom> atoms = PlaceData(builds_, walker_.Slots(), hints, pairing);
    const Occupancy occupancy(builds_, pairing, walker_.Slots(), hints);
    NumberJudge judge(builds_, pairing, uncompared_);
    const std::vector<Flaw> flaws = FindFlaws(builds_, pairing, occupancy, atoms, judge);

    if (searching_ && !flaws.empty() && walker_.Differences().empty()) {
      searching_ = SearchFurther(builds_, occupancy, flaws, pairing, walker_, found_);
      if (searching_ && pass == kMostPasses) result_.finished = searching_ = false;
      return false;
    }

    JudgeContents(flaws, judge);
    if (std::ranges::any_of(
            atoms, [&](const Atom& atom) { return RestsOnPointers(builds_, pairing, atom); })) {
      uncompared_.insert("the address of zeros that only pointers locate");
    }
    if (result_.differences.empty()) JudgeLayout(occupancy, atoms, judge.Places());
    result_.guessed |= judge.Guessed() || std::ranges::any_of(atoms, [&](const Atom& atom) {
                         return IsInDoubt(builds_, pairing, atom);
                       });
    return true;
  }

  void JudgeContents(const std::vector<Flaw>& flaws, NumberJudge& judge) {
    std::vector<Difference>& differences = result_.differences;
    differences = WrongCode(walker_, judge);
    AddFlaws(builds_, flaws, differences, uncompared_);
    DemoteCodeAfterWrongData(builds_, differences);
    std::ranges::stable_sort(differences, {}, [&](const Difference& difference) {
      // A wrong pointer in data may be a mere result of a wrong literal.
      const bool computed = difference.kind == Difference::Kind::kData &&
                            !builds_.IsLiteral(difference.at.reference, 1);
      return std::tuple(difference.kind, computed, difference.at.reference);
    });
    if (const auto entry = WrongEntry(builds_, result_.pairing)) {
      differences.insert(differences.begin(), *entry);
    }
  }

  void JudgeLayout(const Occupancy& occupancy, const std::vector<Atom>& atoms,
                   const Addresses& addresses) {
    const Pairing& pairing = result_.pairing;
    std::vector<Difference>& differences = result_.differences;
    differences = CheckLayout(builds_, pairing, occupancy, atoms, walker_.Numbers());
    const Extras extras = FindExtras(builds_, pairing, occupancy);
    differences.insert(differences.end(), extras.differences.begin(), extras.differences.end());
    result_.guessed |= extras.guessed;
    if (extras.unexplained) {
      uncompared_.insert("bytes in the candidate that may be its linker's own");
    }
    if (differences.empty() && scripted_) {
      differences = CheckScriptedLayout(builds_, pairing, occupancy, addresses);
    }
  }

  const Builds& builds_;
  const bool scripted_;
  StructureComparison result_;
  CodeWalker walker_;
  std::set<Pair> found_;
  std::set<std::string> uncompared_;
  bool searching_ = true;
};

}  // namespace

StructureComparison CompareBuilds(Builds& builds, const StructureOptions& options) {
  StructureComparison guess = Comparer(builds, options.scripted).Compare();
  if (!options.source) return guess;
  // A distance that ought to have changed, and has not, looks like any literal.
  const bool doubt = !guess.differences.empty() || guess.guessed ||
                     (ResizesCode(guess.pairing) && options.source->MeasuresCode());
  const SourceFacts* facts = doubt ? options.source->Facts() : nullptr;
  if (!facts) return guess;
  builds.Learn(*facts);
  return Comparer(builds, options.scripted).Compare();
}

bool BlamesContents(const StructureComparison& comparison) {
  if (comparison.differences.empty()) return false;
  const Difference& first = comparison.differences.front();
  return first.kind != Difference::Kind::kLayout || first.bits != 0;
}

Judgement Conclude(const Builds& builds, const StructureComparison& comparison) {
  Judgement judgement{.verdict = Verdict::kAgree};
  if (!comparison.differences.empty()) {
    const Difference& first = comparison.differences.front();
    judgement = (comparison.finished || first.kind == Difference::Kind::kInstruction) &&
                        !MayBeMispaired(builds, comparison.pairing, comparison.differences)
                    ? Describe(builds, first)
                    : Judgement{.reason = "the two images could not be paired to the end",
                                .cause = "unpaired"};
  }
  judgement.uncompared = comparison.uncompared;
  return judgement;
}

}  // namespace assay::oracle
