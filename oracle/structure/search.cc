#include "oracle/structure/search.h"

#include <algorithm>
#include <map>

#include "oracle/structure/padding.h"

namespace assay::oracle {
namespace {

using Demand = CodeWalker::Demand;

// Bounds the work, which is the product of what is left over in each build.
constexpr size_t kMostTrials = 1 << 20;

class Search {
 public:
  Search(const Builds& builds, const Occupancy& occupancy, const std::vector<Flaw>& flaws,
         const Pairing& pairing, std::set<Pair>& found)
      : builds_(builds), pairing_(pairing), found_(found) {
    std::map<uint64_t, uint64_t> sound_until;
    for (const Flaw& flaw : flaws) sound_until[flaw.atom->start] = flaw.at.candidate;
    auto piece = occupancy.Pieces().begin();
    uint64_t start = 0;
    for (const Region& region : occupancy.Regions()) {
      start = std::max(start, region.start);
      for (; piece != occupancy.Pieces().end() && piece->start.candidate < region.end; ++piece) {
        const auto flawed = sound_until.find(piece->start.reference);
        // A flawed atom that nothing ties to its place may not be there at all.
        if (flawed != sound_until.end() && !IsAnchoredConstant(flaws, flawed->first)) continue;
        if (!region.generated) AddSpare(start, piece->start.candidate);
        const uint64_t end = flawed != sound_until.end()
                                 ? piece->start.candidate + SoundLength(*piece, flawed->second)
                                 : piece->end.candidate;
        start = std::max(start, end);
      }
      if (!region.generated) AddSpare(start, region.end);
    }
  }

  bool AsData(const Flaw& flaw) {
    if (flaw.atom->due || (flaw.atom->Sized() && flaw.atom->label->namesake) ||
        flaw.at.reference >= flaw.atom->end)
      return false;
    return (flaw.placed && !flaw.atom->Sized() && !SpanAt(builds_.outline, flaw.at.reference) &&
            Realign(flaw)) ||
           (!LooksLikeCode(*flaw.atom) && (Relocate(flaw) || FindConstants(flaw)));
  }

  bool AsCode(const Flaw& flaw, CodeWalker& walker) {
    const Atom& atom = *flaw.atom;
    for (const Lead& lead : OwnLeads(flaw)) {
      if (walker.Follow(lead, Demand::kClean)) return true;
    }
    const int bits = PaddingMode(builds_, pairing_, *atom.region, atom.start);
    const uint64_t start = SkipPadding(builds_.reference, atom.start, atom.end, bits);
    for (const auto& [first, end] : spare_) {
      if (atom.accessed || !Spend(1)) break;
      const Pair lead = {start, SkipPadding(builds_.candidate, first, end, bits)};
      if (lead.candidate < end && walker.Follow({lead, bits, true}, Demand::kClean)) return true;
    }
    // Code may follow data with no label between them.
    for (uint64_t back = 0;
         flaw.placed && builds_.outline.empty() && back < 8 && flaw.at.reference - back >= start;
         ++back) {
      if (walker.Follow({flaw.at - back, bits, false, true}, Demand::kClean)) return true;
    }
    return false;
  }

  // Pairs the atom as code although it does not match, if it looks like code.
  bool AsWrongCode(const Flaw& flaw, CodeWalker& walker, Demand demand) const {
    if (!flaw.placed || !LooksLikeCode(*flaw.atom)) return false;
    const std::vector<Lead> leads = OwnLeads(flaw);
    const auto reach = [&](const Lead& lead) { return walker.Reach(lead); };
    return walker.Follow(std::ranges::max(leads, {}, reach), demand);
  }

 private:
  static bool IsAnchoredConstant(const std::vector<Flaw>& flaws, uint64_t start) {
    const auto flaw =
        std::ranges::lower_bound(flaws, start, {}, [](const Flaw& f) { return f.atom->start; });
    return flaw->atom->region->MayHoldConstants() && (flaw->atom->hinted || flaw->atom->firm);
  }

  // Whether it reads as instructions up to a jump, a call or more code, which constants hardly do.
  bool LooksLikeCode(const Atom& atom) const {
    if (!builds_.outline.empty()) return builds_.KnownMode(atom.start).has_value();
    if (!atom.region->executable || atom.accessed) return false;
    const int bits = PaddingMode(builds_, pairing_, *atom.region, atom.start);
    const uint64_t start = SkipPadding(builds_.reference, atom.start, atom.end, bits);
    const std::string_view bytes = builds_.reference.StoredAt(start).substr(0, atom.end - start);
    const std::string_view first_string = bytes.substr(0, bytes.find('\0'));
    if (first_string.size() < bytes.size() && IsText(first_string)) return false;
    for (std::string_view rest = bytes; !rest.empty();) {
      const Decoded instruction(rest, bits);
      if (!instruction.Valid() || ReadsAsZeros(rest)) return false;
      if (EndingOf(instruction.Info())) return true;
      rest.remove_prefix(instruction.Length());
    }
    return pairing_.At(atom.end) != nullptr;
  }

  // Two different strings may begin alike.
  uint64_t SoundLength(const Piece& piece, uint64_t flaw) const {
    const std::string_view sound =
        builds_.candidate.StoredAt(piece.start.candidate).substr(0, flaw - piece.start.candidate);
    return sound.rfind('\0') + 1;
  }

  void AddSpare(uint64_t start, uint64_t end) {
    if (start < end && SkipPadding(builds_.candidate, start, end, 0) < end) spare_[start] = end;
  }

  bool Spend(size_t trials) {
    trials_left_ -= std::min(trials_left_, trials);
    return trials_left_ > 0;
  }

  bool Add(Pair at) { return found_.insert(at).second; }

  // The places where the atom was thought to be, past any padding.
  std::vector<Lead> OwnLeads(const Flaw& flaw) const {
    const Atom& atom = *flaw.atom;
    const int bits = PaddingMode(builds_, pairing_, *atom.region, atom.start);
    std::vector<Lead> leads;
    for (const uint64_t option :
         std::span(atom.options).first(std::min(3UL, atom.options.size()))) {
      const Pair start = {SkipPadding(builds_.reference, atom.start, atom.end, bits),
                          SkipPadding(builds_.candidate, option, builds_.candidate.End(), bits)};
      if (start.reference != atom.start) leads.push_back({start, bits, true});
      leads.push_back({{atom.start, option}, bits, true});
      if (start.reference == atom.start && start.candidate != option) {
        leads.push_back({start, bits, true});
      }
    }
    return leads;
  }

  // What follows padding needs no label.
  bool Realign(const Flaw& flaw) {
    const Atom& atom = *flaw.atom;
    const int bits = PaddingMode(builds_, pairing_, *atom.region, atom.start);
    const auto past_padding = [&](const View& view, uint64_t start, uint64_t at, uint64_t limit) {
      const std::optional<uint64_t> first = PaddingStart(view, start, at, limit, bits);
      if (first) return SkipPadding(view, *first, limit, bits);
      // The source's own choice of fill.
      const std::string_view run = view.StoredAt(at - 1).substr(0, limit - at + 1);
      const size_t length = run.empty() ? 0 : run.find_first_not_of(run[0]);
      return at > start && length > 1 && length < run.size() ? at - 1 + length : at;
    };
    const uint64_t shift = flaw.at.Shift();
    const Pair next = {past_padding(builds_.reference, atom.start, flaw.at.reference, atom.end),
                       past_padding(builds_.candidate, atom.start + shift, flaw.at.candidate,
                                    builds_.candidate.End())};
    if (next.reference >= atom.end || next == flaw.at ||
        CommonLength(builds_.reference, next.reference, builds_.candidate, next.candidate, 1) ==
            0) {
      return false;
    }
    return (PaddingExplains(shift, next.Shift()) || ReturnsToShift(pairing_, atom, next.Shift())) &&
           Add(next);
  }

  // A section that nothing points to may be anywhere.
  bool Relocate(const Flaw& flaw) {
    const Atom& atom = *flaw.atom;
    const Span* span = SpanAt(builds_.outline, atom.start);
    // A pointer to the first item of a section may be meant for the section, whatever opens it.
    const bool opens_section = atom.start == atom.region->start && !atom.accessed && !span;
    // An earlier find may have been wrong, before what the atom points at was paired.
    const bool named = atom.hinted || atom.accessed || (atom.label && atom.label->namesake);
    if ((named && !opens_section) || (span && span->mergeable)) return false;
    const uint64_t zeros = SkipPadding(builds_.reference, atom.start, atom.end, 0) - atom.start;
    for (const auto& [start, end] : spare_) {
      if (zeros == atom.end - atom.start || !Spend(1)) break;
      // A pointer may begin with a zero byte in one build only.
      const uint64_t first = SkipPadding(builds_.candidate, start, end, 0);
      for (const uint64_t option :
           {first - zeros, first & -(builds_.candidate.Loaded().bits / 8)}) {
        if (FitsUntil(builds_, pairing_, atom, option) < atom.end) continue;
        if (!Add({atom.start, option})) return false;
        Take(first, option + (atom.end - atom.start) - first);
        return true;
      }
    }
    return false;
  }

  // Linkers put mergeable strings and constants in any order.
  bool FindConstants(const Flaw& flaw) {
    const Atom& atom = *flaw.atom;
    const Span* span = SpanAt(builds_.outline, atom.start);
    if (span ? !span->mergeable : !atom.region->MayHoldConstants() || atom.Sized()) return false;
    // A string goes on past the atom where another is its tail.
    std::string_view bytes = builds_.reference.StoredAt(atom.start);
    const size_t size = atom.end - atom.start;
    const size_t string_end = bytes.find('\0', size - 1);
    const bool goes_on =
        string_end != bytes.npos && IsText(bytes.substr(size - 1, string_end - (size - 1)));
    bytes = bytes.substr(0, goes_on ? string_end + 1 : size);
    size_t offset = flaw.at.reference - atom.start;
    bool found = false;
    while ((offset = bytes.find_first_not_of('\0', offset)) != std::string_view::npos) {
      const std::optional<size_t> end = FindConstant(flaw, bytes, offset);
      if (!end) break;
      found = true;
      offset = *end;
    }
    return found;
  }

  // Finds the string or constant that holds the byte at `offset`, and returns its end.
  std::optional<size_t> FindConstant(const Flaw& flaw, std::string_view bytes, size_t offset) {
    const Atom& atom = *flaw.atom;
    std::vector<std::pair<size_t, size_t>> units;  // Offset and size.
    size_t first = offset;
    while (first > 0 && IsText(bytes.substr(first - 1, 1))) --first;
    const size_t last = std::min(bytes.find('\0', offset), bytes.size() - 1);
    const bool text = last > offset && IsText(bytes.substr(offset, last - offset));
    if (first == 0 && text && (atom.hinted || atom.firm)) return std::nullopt;
    if (text) units.emplace_back(first, last + 1 - first);
    if (text && first < offset) units.emplace_back(offset, last + 1 - offset);
    for (const size_t size : {32, 16, 8, 4}) {
      // Aligned in memory, or packed before what follows.
      for (const size_t back : {(atom.start + offset) % size, (offset - bytes.size()) % size}) {
        if (back <= offset && offset - back + size <= bytes.size())
          units.emplace_back(offset - back, size);
      }
    }

    for (size_t i = 0; i < units.size(); ++i) {
      const auto [start, size] = units[i];
      if (start == 0 && (atom.hinted || atom.firm)) continue;
      const std::optional<uint64_t> place = FindSpare(bytes.substr(start, size));
      // Among its neighbours, a number in another place is a fault.
      const bool within =
          flaw.placed && place && *place - (atom.start + flaw.at.Shift()) < bytes.size();
      if (!place || (within && !(text && i == 0)) || !Add({atom.start + start, *place})) continue;
      Take(*place, size);
      return start + size;
    }
    return std::nullopt;
  }

  std::optional<uint64_t> FindSpare(std::string_view wanted) {
    for (const auto& [start, end] : spare_) {
      if (!Spend(1 + (end - start) / 256)) break;
      // Zeros at either end may be shared with a neighbour's padding.
      const size_t lead = wanted.find_first_not_of('\0');
      const size_t at = builds_.candidate.StoredAt(start - lead)
                            .substr(0, end - start + lead + wanted.size() - 1)
                            .find(wanted);
      if (at == std::string_view::npos || start + at >= end) continue;
      const bool mid_string = at > 0 && IsText(wanted.substr(0, 1)) &&
                              IsText(builds_.candidate.Read(start + at - 1, 1));
      if (!mid_string) return start - lead + at;
    }
    return std::nullopt;
  }

  void Take(uint64_t start, uint64_t size) {
    auto range = spare_.lower_bound(start + size);
    if (range == spare_.begin()) return;
    const auto [first, end] = *--range;
    spare_.erase(range);
    AddSpare(first, std::min(start, end));
    AddSpare(start + size, end);
  }

  const Builds& builds_;
  const Pairing& pairing_;
  std::set<Pair>& found_;
  std::map<uint64_t, uint64_t> spare_;  // What nothing accounts for in the candidate, start to end.
  size_t trials_left_ = kMostTrials;
};

bool MayBeCode(const Builds& builds, const Flaw& flaw) {
  if (!builds.outline.empty()) return builds.KnownMode(flaw.atom->start).has_value();
  const Label* owner = builds.OwnerOf(flaw.atom->start);
  return flaw.atom->region->executable && !(owner && owner->symbol->kind == Symbol::Kind::kObject);
}

}  // namespace

bool SearchFurther(const Builds& builds, const Occupancy& occupancy, const std::vector<Flaw>& flaws,
                   Pairing& pairing, CodeWalker& walker, std::set<Pair>& found) {
  Search search(builds, occupancy, flaws, pairing, found);
  pairing.RemoveData();
  bool progress = false;
  for (const Flaw& flaw : flaws) {
    const bool code = MayBeCode(builds, flaw);
    if (pairing.At(flaw.at.reference)) continue;
    progress |= (code && search.AsCode(flaw, walker)) || search.AsData(flaw);
  }
  if (!progress) progress = walker.ConfirmBrokenCode();
  for (const Demand demand : {Demand::kWhole, Demand::kAnything}) {
    if (progress) break;
    for (const Flaw& flaw : flaws) {
      if (MayBeCode(builds, flaw)) progress |= search.AsWrongCode(flaw, walker, demand);
    }
  }
  return progress;
}

}  // namespace assay::oracle
