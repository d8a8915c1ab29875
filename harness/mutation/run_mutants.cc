#include "harness/mutation/run_mutants.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/mutation/campaign.h"
#include "harness/pipeline/shard.h"
#include "harness/system/words.h"
#include "mutants/catalogue.h"

namespace assay {
namespace {

std::vector<reports::FaultNote> FaultNotes() {
  std::vector<reports::FaultNote> notes;
  for (const mutants::Place& place : mutants::Places()) {
    for (const mutants::Fault& fault : place.faults) {
      notes.push_back({std::string(fault.name), std::string(place.name),
                       std::string(fault.description), std::string(fault.advice)});
    }
  }
  return notes;
}

// Parts of a run match only if they share out the same mutants.
Result<reports::Shard> ChooseMutantShard(const Pipeline& pipeline, const Selection& selection,
                                         const std::vector<Entrant>& chosen) {
  return ChooseShard(pipeline, selection.cases).transform([&](reports::Shard shard) {
    if (shard.inputs.empty()) return shard;
    std::string ids;
    for (const Entrant& entrant : chosen) ids += entrant.mutant.Id() + '\n';
    shard.inputs = Hash().Add(shard.inputs).Add(ids).Hex();
    return shard;
  });
}

std::unexpected<Error> FailAsUnmatched(const std::vector<std::string>& patterns) {
  return Fail(fmt::format("no mutant matches `{}`; `assay mutate --list` gives their ids",
                          fmt::join(patterns, "` or `")));
}

std::vector<Entrant> DescribeMutants(const std::vector<std::string>& patterns, Console& console) {
  const Progress progress(console, "listing mutants", 0);
  std::vector<Entrant> entrants;
  mutants::VisitCatalogue(patterns, [&](const mutants::Mutant& mutant, mutants::Sampler& sampler) {
    entrants.push_back({mutant, NatureOf(mutant, sampler)});
  });
  return entrants;
}

}  // namespace

Result<std::vector<mutants::Mutant>> SelectMutants(const std::vector<std::string>& patterns) {
  std::vector<mutants::Mutant> chosen = mutants::Catalogue(patterns);
  if (chosen.empty()) return FailAsUnmatched(patterns);
  return chosen;
}

Result<reports::MutationReport> RunMutants(Pipeline& pipeline, const Selection& selection,
                                           const MutationRequest& request, Console& console) {
  std::vector<Entrant> chosen = DescribeMutants(request.only, console);
  if (chosen.empty()) return FailAsUnmatched(request.only);
  const Result<reports::Shard> shard = ChooseMutantShard(pipeline, selection, chosen);
  if (!shard) return Fail(shard);
  const Result<Witnesses> witnesses = ExamineWitnesses(pipeline, selection.cases, console);
  if (!witnesses) return Fail(witnesses);

  reports::MutationReport report{.shard = *shard,
                                 .min_score = request.min_score,
                                 .faults = FaultNotes(),
                                 .left_out = Concatenate({selection.left_out, witnesses->left_out}),
                                 .inconclusive = witnesses->inconclusive};
  std::ranges::copy(
      witnesses->failing,
      std::back_inserter(request.leave_out_failing ? report.left_out : report.failing));
  if (!report.failing.empty()) return report;

  for (const Witness& witness : witnesses->agreeing) report.programs.push_back(witness.name);
  std::erase_if(chosen, [&](const Entrant& it) { return !InShard(&it - chosen.data(), *shard); });
  return RunCampaign(pipeline, witnesses->agreeing, std::move(chosen), console)
      .transform([&](Fates fates) {
        report.mutants = std::move(fates.scored);
        report.controls = std::move(fates.controls);
        return std::move(report);
      });
}

}  // namespace assay
