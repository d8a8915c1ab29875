#include "harness/mutation/witnesses.h"

#include <fmt/core.h>

#include <bit>
#include <map>
#include <set>

#include "harness/pipeline/selection.h"
#include "harness/pipeline/variants.h"
#include "harness/system/wire.h"
#include "harness/toolchains/smith.h"
#include "reports/check_text.h"

namespace assay {
namespace {

using oracle::Verdict;

struct WitnessNotes {
  uint64_t cost = 0;
  mutants::Fingerprints forms;

  void serialize(auto& archive) { archive(cost, forms); }
};

// Building and translating a byte of source costs about as much as running a block.
uint64_t CostOf(const Program& program, const oracle::Observation& run) {
  uint64_t cost = run.executor == "unicorn" ? run.work : 0;  // Other measures vary from run to run.
  for (const Source& source : program.job.sources) cost += source.text.size();
  return cost;
}

std::string TakeNotes(const Program& program, const Trial& reference) {
  mutants::Census census;
  if (program.target->x86) RunSmith(program.job, SmithOptions(program.job), &census);
  return Encode(WitnessNotes{CostOf(program, reference.observation), census.GetFingerprints()});
}

// Programs of much the same cost are shuffled: neighbours by name tend to test the same forms, and
// two workers would try the same mutants on them at once.
std::pair<int, std::string> RankOf(const Witness& witness, uint64_t cost) {
  return {std::bit_width(cost), Hash().Add(witness.name).Hex()};
}

using Ranked =
    std::multimap<std::pair<int, std::string>, std::pair<Witness, mutants::Fingerprints>>;

std::vector<Witness> InTurn(const Ranked& ranked) {
  std::vector<Witness> witnesses;
  std::set<mutants::Fingerprints::value_type> met;
  for (const auto& [rank, entry] : ranked) {
    Witness& witness = witnesses.emplace_back(entry.first);
    for (const auto& form : entry.second) {
      (met.insert(form).second ? witness.fresh : witness.familiar).push_back(form.first);
    }
  }
  return witnesses;
}

}  // namespace

Result<Witnesses> ExamineWitnesses(Pipeline& pipeline, const std::vector<corpus::Case>& cases,
                                   Console& console) {
  Witnesses witnesses;
  Ranked agreeing;
  const auto done = [&](const corpus::Case& subject, const std::string& variant,
                        VariantResult result) {
    const Witness witness{&subject, variant, reports::WithVariant(subject.name, variant)};
    const oracle::Judgement& judgement = result.judgement;
    if (judgement.verdict == Verdict::kAgree) {
      auto notes = Decode<WitnessNotes>(std::move(result.notes));
      agreeing.emplace(RankOf(witness, notes.cost), std::pair(witness, std::move(notes.forms)));
    } else if (pipeline.GetSettings().IsBundled() && IsBeyondThisProcessor(judgement)) {
      witnesses.left_out.push_back(witness.name + ": " + judgement.reason);
    } else {
      (judgement.verdict == Verdict::kInconclusive ? witnesses.inconclusive : witnesses.failing)
          .push_back(fmt::format("{}: {}: {}", witness.name, reports::Name(judgement.verdict),
                                 judgement.reason));
    }
  };
  return JudgeVariants(pipeline, {.cases = cases, .take_notes = TakeNotes, .done = done}, console)
      .transform([&] {
        witnesses.agreeing = InTurn(agreeing);
        return std::move(witnesses);
      });
}

}  // namespace assay
