#include "oracle/structure/data.h"

#include <algorithm>
#include <map>

#include "oracle/structure/padding.h"
#include "oracle/structure/prediction.h"

namespace assay::oracle {
namespace {

// Each round follows the pointers that the one before found.
constexpr int kMostRounds = 6;

// A move of less than this between neighbours has to be padding; a larger one is another order.
constexpr uint64_t kSmallMove = 64;

using Weight = Hint::Weight;

class Placer {
 public:
  Placer(const Builds& builds, const std::vector<Piece>& slots, const std::vector<Hint>& hints,
         Pairing& pairing)
      : builds_(builds), slots_(slots), hints_(hints), pairing_(pairing) {}

  std::vector<Atom> Place() {
    std::vector<Atom> atoms = CutAtoms(builds_, pairing_, slots_, hints_);
    for (Atom& atom : atoms) Survey(atom);
    for (const Atom& atom : atoms) {
      if (atom.firm && atom.region->writable) {
        firm_.emplace(atom.options[0], atom.options[0] + (atom.end - atom.start));
      }
    }
    uint64_t sure_end = 0;  // Of the last atom whose place is more than a guess.
    for (Atom& atom : atoms) {
      atom.due = DuePlace(atom, sure_end);
      if (!atom.due) {
        AddNeighbourlyOptions(atom);
      } else if (!atom.label || !atom.label->namesake) {
        atom.options.resize(FollowsWrongSize(atom, *atom.due) ? 1 : 0);
        atom.options.push_back(*atom.due);
      }
      if (Choose(atom)) sure_end = atom.end;
    }
    return atoms;
  }

  // What the pointers in the placed atoms say.
  const std::vector<Hint>& Found() const { return found_; }

 private:
  // Gathers what symbols and hints say of the atom.
  void Survey(Atom& atom) const {
    for (const Label& label : builds_.LabelsAt(atom.start)) {
      if (label.namesake && !IsOutsideSection(atom, label)) atom.options.push_back(*label.namesake);
    }
    atom.firm = !atom.options.empty();

    struct Votes {
      Weight weight = Weight::kEqual;
      bool at_start = false;
      int count = 0;
    };
    std::map<uint64_t, Votes> votes;
    for (const Hint& hint : HintsIn(hints_, atom)) {
      atom.hinted |= hint.at.reference == atom.start && hint.weight != Weight::kFound;
      atom.accessed |= hint.weight == Weight::kAccess;
      if (hint.weight == Weight::kEqual) continue;
      Votes& own = votes[atom.start + hint.at.Shift()];
      own = {std::min(own.weight, hint.weight), own.at_start || hint.at.reference == atom.start,
             own.count + 1};
    }
    std::vector<std::pair<uint64_t, Votes>> ranked(votes.begin(), votes.end());
    std::ranges::stable_sort(ranked, {}, [](const auto& entry) {
      return std::tuple(entry.second.weight, !entry.second.at_start, -entry.second.count);
    });
    for (const auto& [address, own] : ranked) {
      atom.options.push_back(address);
      atom.firm |= own.weight <= Weight::kLabel || (own.at_start && atom.label);
    }
  }

  // Such as __bss_start, which one linker puts after .data and another where .bss begins.
  bool IsOutsideSection(const Atom& atom, const Label& label) const {
    if (atom.start != atom.region->start || label.symbol->size > 0) return false;
    const std::vector<Section>& sections = builds_.candidate.Loaded().sections;
    const auto theirs = std::ranges::find(sections, atom.region->name, &Section::name);
    return theirs != sections.end() && label.namesake < theirs->address;
  }

  std::optional<uint64_t> DuePlace(const Atom& atom, uint64_t sure_end) const {
    const Span* span = SpanAt(builds_.outline, atom.start);
    const Piece* before = pairing_.Before(atom.start);
    if (!span || span->bits != 0 || span->mergeable || !before ||
        (before->bits == 0 && before->end.reference != sure_end))
      return std::nullopt;
    if (atom.start != span->start) {
      return before->end.reference == atom.start ? std::optional(before->end.candidate)
                                                 : std::nullopt;
    }
    if (!span->attached || before->end.reference != (span - 1)->end) return std::nullopt;
    return span->StartAfter(before->end.candidate);
  }

  // Zeros fit anywhere. If their pointers and the next one agree on a place where they are not due,
  // the fault more likely lies in the size of what comes before than in the pointers.
  bool FollowsWrongSize(const Atom& atom, uint64_t due) const {
    if (!atom.firm || atom.options.size() != 1 || atom.options[0] == due ||
        SkipPadding(builds_.reference, atom.start - 1, atom.end, 0) != atom.end) {
      return false;
    }
    const Hint* next = HintAfter(atom);
    return !next || atom.start + next->at.Shift() == atom.options[0];
  }

  // The first that lies further on in its region, or null.
  const Hint* HintAfter(const Atom& atom) const {
    const auto later = std::ranges::lower_bound(hints_, Hint{{atom.end, 0}, Weight::kFound});
    return later != hints_.end() && later->at.reference <= atom.region->end ? &*later : nullptr;
  }

  // Adds the places that follow from where the atom's neighbours are.
  void AddNeighbourlyOptions(Atom& atom) const {
    std::vector<uint64_t>& options = atom.options;
    if (atom.Sized() && atom.label->namesake) {
      options.resize(1);
      return;
    }
    const Piece* before = pairing_.Before(atom.start);
    const bool adjoins = before && before->start.reference >= atom.region->start;
    if (adjoins) {
      const Span* span = SpanAt(builds_.outline, atom.start);
      const bool aligned = span && span->start == atom.start &&
                           span->StartAfter(before->end.reference) == atom.start;
      const uint64_t shift =
          aligned ? span->StartAfter(before->end.candidate) - atom.start : before->end.Shift();
      const bool stays = !atom.firm && !options.empty() && !MayMove(atom, shift);
      options.insert(stays ? options.begin() : options.end(), atom.start + shift);
      if (before->bits != 0) {
        options.push_back(SkipPadding(builds_.candidate, before->end.candidate,
                                      builds_.candidate.End(), before->bits));
      }
    }
    if (!HintsIn(hints_, atom).empty()) options.push_back(atom.start);
    if (!adjoins) {
      const Segment* ours = builds_.reference.SegmentAt(atom.start);
      for (const Segment& segment : builds_.candidate.Loaded().segments) {
        const bool alike = ours && ours->address == atom.region->start &&
                           segment.writable == ours->writable &&
                           segment.executable == ours->executable;
        if (alike && segment.file_offset != 0 && builds_.candidate.Loaded().sections.empty())
          options.push_back(segment.address + (atom.start - ours->address));
      }
      for (const Section& section : builds_.candidate.Loaded().sections) {
        if (section.name != atom.region->name) continue;
        options.push_back(section.address + (atom.start - atom.region->start));
      }
    }
    if (const Hint* later = HintAfter(atom)) options.push_back(atom.start + later->at.Shift());
    // Zeros would fit in any section.
    const bool zeros = SkipPadding(builds_.reference, atom.start, atom.end, 0) == atom.end;
    if (before && (adjoins || !zeros || !atom.region->is_section))
      AddRealignedOptions(atom, *before);
  }

  void AddRealignedOptions(Atom& atom, const Piece& before) const {
    const uint64_t shift = before.end.Shift();
    for (uint64_t alignment = 1; alignment <= 4096 && atom.start % alignment == 0; alignment *= 2) {
      // With more padding than the reference has, or with less.
      for (const uint64_t aligned : {AlignUp(shift, alignment), shift & -alignment}) {
        const uint64_t option = atom.start + aligned;
        if (option > before.start.candidate && !std::ranges::contains(atom.options, option)) {
          atom.options.push_back(option);
        }
      }
    }
  }

  // Whether to believe a pointer, and nothing better, that takes an atom from its neighbour.
  bool MayMove(const Atom& atom, uint64_t shift_before) const {
    const uint64_t shift = atom.options[0] - atom.start;
    if (ContinuesString(atom, shift_before)) return false;
    if (Distance(shift, shift_before) < kSmallMove) return PaddingExplains(shift_before, shift);
    const auto after = firm_.upper_bound(atom.options[0]);
    return after == firm_.begin() || std::prev(after)->second <= atom.options[0];
  }

  // A linker may have made another string the tail of this one.
  bool ContinuesString(const Atom& atom, uint64_t shift) const {
    const std::string_view bytes =
        builds_.reference.StoredAt(atom.start - 1).substr(0, atom.end - atom.start + 1);
    const size_t length = std::min(bytes.find('\0'), bytes.size() - 1);
    return !atom.label && !bytes.empty() && length > 0 && IsText(bytes.substr(0, length)) &&
           CommonLength(builds_.reference, atom.start, builds_.candidate, atom.start + shift,
                        length) == length;
  }

  // The first option that fits. Failing that, the likeliest, unless constants that nothing refers
  // to may follow one that fits elsewhere.
  uint64_t BestOption(const Atom& atom) const {
    uint64_t best = atom.options[0];
    if (atom.label && atom.MayBeEmpty() && EndsInPadding(builds_, pairing_, atom, atom.start)) {
      return best;
    }
    // Two different strings can fit each other by ending in what looks like fill.
    const uint64_t size = atom.end - atom.start;
    if (atom.region->MayHoldConstants() && IsText(builds_.reference.Read(atom.end - 1, 1))) {
      for (const uint64_t option : atom.options) {
        if (CommonLength(builds_.reference, atom.start, builds_.candidate, option, size) == size)
          return option;
      }
    }
    uint64_t best_end = 0;
    for (const uint64_t option : atom.options) {
      const uint64_t end = FitsUntil(builds_, pairing_, atom, option);
      if (end == atom.end) return option;
      const std::string_view fitting =
          builds_.reference.StoredAt(atom.start).substr(0, end - atom.start);
      const size_t first = fitting.find_first_not_of('\0');
      const bool telling = first != fitting.npos && (fitting.size() >= (atom.hinted ? 4 : 2) ||
                                                     fitting.find('\0', first) != fitting.npos);
      if (best_end == 0 || (end > best_end && telling && !atom.firm)) {
        best = option;
        best_end = end;
      }
    }
    return best;
  }

  // A number in LEB128 is as long as its value needs, and ends its atom.
  Pair EndOf(const Atom& atom, Pair start) const {
    const std::span<const Computation> last = builds_.ComputationsIn(atom.end - 1, atom.end);
    const auto field = last.empty() ? std::nullopt : FieldOf(builds_, last[0], start.Shift());
    return field && field->end.reference == atom.end ? field->end : start + (atom.end - atom.start);
  }

  // Whether its place is more than a guess.
  bool Choose(const Atom& atom) {
    if (atom.options.empty()) return false;
    const Pair start = {atom.start, atom.options.size() == 1 ? atom.options[0] : BestOption(atom)};
    const bool fits = FitsUntil(builds_, pairing_, atom, start.candidate, &found_) == atom.end;
    const bool anchored = atom.firm || atom.due;
    const uint64_t first = SkipPadding(builds_.reference, atom.start, atom.end, 0);
    pairing_.Add({start, EndOf(atom, start), 0, !anchored && first == atom.end});
    return anchored || (fits && first + 2 < atom.end);
  }

  const Builds& builds_;
  const std::vector<Piece>& slots_;
  const std::vector<Hint>& hints_;
  Pairing& pairing_;
  std::map<uint64_t, uint64_t> firm_;  // Where writable atoms are in the candidate, start to end.
  std::vector<Hint> found_;
};

void SortHints(std::vector<Hint>& hints) {
  std::ranges::sort(hints);
  hints.erase(std::unique(hints.begin(), hints.end()), hints.end());
}

}  // namespace

std::vector<Hint> HintsFrom(const Builds& builds, const Pairing& pairing,
                            const std::vector<Number>& numbers) {
  std::vector<Hint> hints;
  for (const Number& number : numbers) {
    if (number.use == Number::Use::kBranch && number.unchanged) continue;
    const Origin origin = OriginOf(builds, number);
    if (origin.literal) continue;
    std::optional<Hint> hint = Hint{builds.Linked(number.value)};
    if (origin.formula) {
      hint = HintFrom(builds, pairing, {}, *origin.formula, number);
    } else if (number.use == Number::Use::kUnknown && number.unchanged) {
      hint->weight = Weight::kEqual;
    }
    if (!hint) continue;
    if (number.use == Number::Use::kAccess) hint->weight = Weight::kAccess;
    hints.push_back(*hint);
  }
  return hints;
}

std::vector<Atom> PlaceData(const Builds& builds, const std::vector<Piece>& slots,
                            std::vector<Hint>& hints, Pairing& pairing) {
  std::erase_if(hints, [&](const Hint& hint) { return pairing.At(hint.at.reference) != nullptr; });
  SortHints(hints);
  const std::vector<Hint> given = hints;
  for (int round = 1;; ++round) {
    Placer placer(builds, slots, hints, pairing);
    std::vector<Atom> atoms = placer.Place();
    std::vector<Hint> next = given;
    for (const Hint& hint : placer.Found()) {
      const Piece* piece = pairing.At(hint.at.reference);
      if (!piece || piece->bits == 0) next.push_back(hint);
    }
    SortHints(next);
    if (next == hints || round == kMostRounds) return atoms;
    hints = std::move(next);
    pairing.RemoveData();
  }
}

}  // namespace assay::oracle
