#include "harness/mutation/campaign.h"

#include <algorithm>

#include "harness/mutation/bench.h"
#include "harness/mutation/ledger.h"
#include "mutants/catalogue.h"

namespace assay {
namespace {

using mutants::Fate;
using mutants::Mutant;

std::vector<Entrant> WithControls(std::vector<Entrant> entrants) {
  mutants::Sampler sampler;
  for (const Mutant& control : mutants::Controls()) {
    entrants.push_back({control, NatureOf(control, sampler)});
  }
  return entrants;
}

class Campaign {
 public:
  Campaign(Pipeline& pipeline, const std::vector<Witness>& witnesses, std::vector<Entrant> scored)
      : pipeline_(pipeline),
        witnesses_(witnesses),
        first_control_(scored.size()),
        entrants_(WithControls(std::move(scored))),
        of_usage_(mutants::UsageCount()),
        ledger_(entrants_.size(), Turns()) {
    for (size_t index = 0; index < entrants_.size(); ++index) {
      const auto& [mutant, nature] = entrants_[index];
      if (nature.equivalent) continue;
      (mutant.form ? of_usage_[mutants::UsageOf(*mutant.form, mutant.bits)] : formless_)
          .push_back(index);
    }
  }

  Result<void> Run(Console& console) {
    const auto unkilled = [&](size_t turn) { return Due(turn); };
    const auto unseen = [&](size_t turn) {
      Sweep::Mutants mutants = ledger_.Unseen(turn);
      std::erase_if(mutants, [&](uint32_t mutant) { return mutant >= first_control_; });
      return mutants;
    };
    return Pass(console, "running mutants", unkilled, &Bench::Execute).and_then([&] {
      return Pass(console, "inspecting survivors", unseen, &Bench::Inspect);
    });
  }

  Fates GetFates(Console& console) const {
    const Progress progress(console, "describing survivors", 0);
    std::vector<std::pair<std::string, size_t>> ids;
    ids.reserve(entrants_.size());
    for (const Entrant& entrant : entrants_) ids.emplace_back(entrant.mutant.Id(), ids.size());
    std::sort(ids.begin(), ids.begin() + first_control_);
    Fates fates;
    fates.scored.reserve(first_control_);
    for (auto& [id, index] : ids) {
      (index < first_control_ ? fates.scored : fates.controls)
          .push_back(FateOf(index, std::move(id)));
    }
    return fates;
  }

 private:
  using Test = Bench::Finding (Bench::*)(const Mutant&);

  // Each witness has two turns: one for its fresh forms and, once all have had theirs, one for its
  // familiar forms. A fault in code that many programs share so meets the program that tests it
  // before it has survived them all.
  size_t Turns() const { return 2 * witnesses_.size(); }
  const Witness& WitnessOf(size_t turn) const { return witnesses_[turn % witnesses_.size()]; }

  Sweep::Mutants Due(size_t turn) const {
    const bool first = turn < witnesses_.size();
    const Witness& witness = WitnessOf(turn);
    Sweep::Mutants due = first ? formless_ : Sweep::Mutants();
    for (const mutants::Usage usage : first ? witness.fresh : witness.familiar) {
      std::ranges::copy(of_usage_[usage], std::back_inserter(due));
    }
    return ledger_.Unkilled(std::move(due), turn);
  }

  Result<void> Pass(Console& console, const std::string& activity,
                    const std::function<Sweep::Mutants(size_t)>& wanted, Test test) {
    Progress progress(console, activity, Turns());
    return RunSweep(
        {.programs = Turns(),
         .wanted = wanted,
         .work = [&](size_t turn,
                     const Sweep::Mutants& batch) { return Try(WitnessOf(turn), batch, test); },
         .seen = [&](size_t turn, const Sighting& it) { ledger_.Record(turn, it); },
         .advance = [&] { progress.Advance(); }},
        pipeline_.Jobs());
  }

  Result<std::vector<Sighting>> Try(const Witness& witness, const Sweep::Mutants& batch,
                                    Test test) const {
    const Result<Program> program =
        pipeline_.GetPreparer().Prepare(*witness.subject, witness.variant);
    if (!program) return Fail(program);
    std::vector<const Mutant*> mutants;
    mutants.reserve(batch.size());
    for (const uint32_t index : batch) mutants.push_back(&entrants_[index].mutant);
    Bench bench(pipeline_, *program, mutants);
    std::vector<Sighting> sightings;
    for (const uint32_t index : batch) {
      const Bench::Finding finding = (bench.*test)(entrants_[index].mutant);
      if (!finding) return Fail(finding);
      if (*finding) sightings.emplace_back(**finding).mutant = index;
    }
    return sightings;
  }

  Fate FateOf(size_t index, std::string id) const {
    const auto& [mutant, nature] = entrants_[index];
    const Ledger::Entry& entry = ledger_[index];
    Fate fate{.id = std::move(id),
              .family = std::string(mutant.Family()),
              .outcome = nature.equivalent ? mutants::Outcome::kEquivalent : entry.GetOutcome(),
              .evidence = entry.evidence,
              .program = entry.program == Ledger::kNoProgram ? "" : WitnessOf(entry.program).name,
              .silent = nature.silent,
              .crashed = entry.crashed};
    if (fate.Escaped()) {
      fate.good = ListingOf(nature.example.good, mutant.bits);
      fate.bad = ListingOf(nature.example.bad, mutant.bits);
    }
    return fate;
  }

  Pipeline& pipeline_;
  const std::vector<Witness>& witnesses_;
  size_t first_control_;
  std::vector<Entrant> entrants_;
  // Those that are not equivalent: each form's own, and the rest.
  std::vector<Sweep::Mutants> of_usage_;
  Sweep::Mutants formless_;
  Ledger ledger_;
};

}  // namespace

Result<Fates> RunCampaign(Pipeline& pipeline, const std::vector<Witness>& witnesses,
                          std::vector<Entrant> scored, Console& console) {
  Campaign campaign(pipeline, witnesses, std::move(scored));
  return campaign.Run(console).transform([&] { return campaign.GetFates(console); });
}

}  // namespace assay
