#include "mutants/catalogue.h"

#include <fnmatch.h>

#include <algorithm>

#include "mutants/faults/faults.h"

namespace assay::mutants {
namespace {

using IdFilter = std::function<bool(const std::string& id)>;

constexpr int kModes[] = {64, 32, 16};

constexpr FixupClass kFixupClasses[] = {
    {"abs8", {.width = 1}},
    {"abs16", {.width = 2}},
    {"abs32", {.width = 4, .range = smith::Range::kUnsigned}},
    {"abs32s", {.width = 4, .range = smith::Range::kSigned}},
    {"abs64", {.width = 8}},
    {"pc8", {.width = 1, .pc_relative = true, .range = smith::Range::kSigned}},
    {"pc16", {.width = 2, .pc_relative = true, .range = smith::Range::kSigned}},
    {"pc32", {.width = 4, .pc_relative = true, .range = smith::Range::kSigned}},
    {"pc64", {.width = 8, .pc_relative = true, .range = smith::Range::kSigned}},
};

bool AppliesToFixups(Changer<Resolved> change, const smith::FixupKind& kind) {
  const bool may_use_got =
      kind.width == 4 && (kind.pc_relative || kind.range != smith::Range::kSigned);
  return std::ranges::any_of(std::array<int64_t, 4>{200, -200, 0x8000'0000, 1LL << 40},
                             [&](int64_t value) {
                               const Resolved good = {{.kind = kind,
                                                       .symbol = static_cast<uint64_t>(value),
                                                       .addend = 4,
                                                       .into_merged = true,
                                                       .relax = may_use_got}};
                               Resolved bad = good;
                               change(bad);
                               return bad != good;
                             });
}

// Goes form by form, so that each form's samples are made once.
class Enumerator {
 public:
  Enumerator(std::vector<const Fault*> faults, IdFilter wanted, const Visitor& visit)
      : faults_(std::move(faults)), wanted_(std::move(wanted)), visit_(visit) {}

  void Run() {
    for (const Fault* fault : faults_) VisitWithoutForm(*fault);
    std::erase_if(faults_, [](const Fault* fault) { return !ChangesDrafts(*fault); });
    for (const int bits : kModes) VisitMode(bits);
  }

 private:
  static bool ChangesDrafts(const Fault& fault) {
    return std::holds_alternative<Changer<const Draft>>(fault.change);
  }

  void VisitWithoutForm(const Fault& fault) {
    if (const auto* change = std::get_if<Changer<Resolved>>(&fault.change)) {
      for (const FixupClass& fixups : kFixupClasses) {
        const Mutant mutant{.fault = &fault, .fixups = &fixups};
        if (IsWanted(mutant) && AppliesToFixups(*change, fixups.kind)) visit_(mutant, sampler_);
      }
    } else if (!ChangesDrafts(fault) && IsWanted({&fault})) {
      visit_({&fault}, sampler_);
    }
  }

  void VisitMode(int bits) {
    // Those of all forms wait for the first form that they change.
    std::vector<const Fault*> waiting = faults_;
    std::erase_if(waiting, [&](const Fault* fault) {
      return fault->reach == Reach::kEachForm || !IsWanted({fault, bits});
    });
    for (const x86::Form& form : x86::Forms()) {
      if (!form.ValidIn(ModeOf(bits))) continue;
      std::erase_if(waiting, [&](const Fault* fault) {
        return VisitIfItApplies({.fault = fault, .bits = bits, .sampled = &form});
      });
      for (const Fault* fault : faults_) {
        const Mutant mutant{.fault = fault, .bits = bits, .form = &form, .sampled = &form};
        if (fault->reach != Reach::kAllForms && IsWanted(mutant)) VisitIfItApplies(mutant);
      }
    }
  }

  bool IsWanted(const Mutant& mutant) const { return !wanted_ || wanted_(mutant.Id()); }

  bool VisitIfItApplies(const Mutant& mutant) {
    const bool applies = sampler_.Applies(mutant);
    if (applies) visit_(mutant, sampler_);
    return applies;
  }

  std::vector<const Fault*> faults_;
  IdFilter wanted_;
  const Visitor& visit_;
  Sampler sampler_;
};

Visitor AppendTo(std::vector<Mutant>& mutants) {
  return [&](const Mutant& mutant, Sampler&) { mutants.push_back(mutant); };
}

std::vector<const Fault*> FaultsOf(const std::vector<Place>& places) {
  std::vector<const Fault*> faults;
  for (const Place& place : places) {
    for (const Fault& fault : place.faults) faults.push_back(&fault);
  }
  return faults;
}

bool MatchesPattern(const std::string& id, const std::string& pattern) {
  if (pattern.find_first_of("*?[") == std::string::npos) {
    return id.contains(pattern);
  }
  return fnmatch(pattern.c_str(), id.c_str(), 0) == 0;
}

}  // namespace

std::vector<Place> Places() {
  return {{"REX", RexFaults()},
          {"Prefixes", PrefixFaults()},
          {"Opcode", OpcodeFaults()},
          {"ModRM and SIB", ModRmFaults()},
          {"Immediate, displacement", NumberFaults()},
          {"PC-relative", RelativeFaults()},
          {"VEX", VexFaults()},
          {"Expressions and data", SourceFaults()},
          {"Fixups", FixupFaults()},
          {"Layout", LayoutFaults()},
          {"PDP-8", Pdp8Faults()},
          {"Whitesmiths", WhitesmithsFaults()}};
}

void VisitCatalogue(std::span<const std::string> patterns, const Visitor& visit) {
  const IdFilter matches = [&](const std::string& id) {
    return std::ranges::any_of(patterns,
                               [&](auto& pattern) { return MatchesPattern(id, pattern); });
  };
  Enumerator(FaultsOf(Places()), patterns.empty() ? nullptr : matches, visit).Run();
}

std::vector<Mutant> Catalogue(std::span<const std::string> patterns) {
  std::vector<Mutant> mutants;
  VisitCatalogue(patterns, AppendTo(mutants));
  return mutants;
}

std::vector<Mutant> Controls() {
  std::vector<Mutant> controls;
  for (const Fault& fault : ControlFaults())
    Enumerator({&fault}, nullptr, AppendTo(controls)).Run();
  return controls;
}

std::optional<Mutant> FindMutant(const std::string& id) {
  std::vector<Place> places = Places();
  places.push_back({"", ControlFaults()});
  std::vector<const Fault*> faults = FaultsOf(places);
  std::erase_if(faults, [&](const Fault* it) { return it->name != id.substr(0, id.find('/')); });
  std::vector<Mutant> found;
  Enumerator(faults, [&](const std::string& other) { return other == id; }, AppendTo(found)).Run();
  return found.empty() ? std::nullopt : std::optional(found.front());
}

}  // namespace assay::mutants
