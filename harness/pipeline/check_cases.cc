#include "harness/pipeline/check_cases.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "harness/pipeline/shard.h"
#include "harness/pipeline/variants.h"
#include "harness/system/words.h"

namespace assay {
namespace {

using oracle::Verdict;

int Severity(Verdict verdict) {
  constexpr std::array kRising = {Verdict::kAgree, Verdict::kInconclusive, Verdict::kRefused,
                                  Verdict::kDiffer};
  return std::ranges::find(kRising, verdict) - kRising.begin();
}

// Of equally bad variants the first speaks for the case. The others' causes are kept, so that a
// new failure in one cannot hide behind another's that a baseline excuses.
void AddVariant(reports::Record& record, const std::string& variant, oracle::Judgement other) {
  oracle::Judgement& worst = record.judgement;
  if (Severity(other.verdict) > Severity(worst.verdict)) {
    std::swap(worst, other);
    record.variant = variant;
  }
  if (other.verdict == Verdict::kAgree) return;
  std::set causes(worst.further_causes.begin(), worst.further_causes.end());
  causes.insert(other.further_causes.begin(), other.further_causes.end());
  causes.insert(other.cause);
  causes.erase(worst.cause);
  worst.further_causes.assign(causes.begin(), causes.end());
}

// How a command line names it.
Words CaseArguments(const Settings& settings, const corpus::Case& subject) {
  if (settings.IsBundled()) return {"--case", subject.name};
  const std::string origin = subject.origin;
  return {origin.starts_with('-') ? "./" + origin : origin};
}

}  // namespace

std::string RepeatCommand(const Settings& settings, const Words& case_arguments) {
  const Settings usual;
  Words flags;
  const auto add = [&](const char* flag, const std::string& value) {
    if (!value.empty()) flags.insert(flags.end(), {flag, value});
  };
  add("--candidate", settings.candidate.name);
  add("--candidate-cmd", settings.candidate.command);
  add("--reference", settings.reference.name);
  add("--reference-cmd", settings.reference.command);
  add("--mutant", settings.mutant);
  add("--config", settings.config);
  if (settings.executor != usual.executor) add("--executor", settings.executor);
  if (settings.layers != usual.layers)
    add("--layers", fmt::to_string(fmt::join(settings.layers, ",")));
  if (settings.build_timeout) add("--build-timeout", fmt::to_string(*settings.build_timeout));
  return JoinWords(Concatenate({{"assay", "check"}, case_arguments, flags}));
}

Result<std::vector<reports::Record>> CheckCases(Pipeline& pipeline,
                                                const std::vector<corpus::Case>& cases,
                                                Console& console, const reports::Shard& shard) {
  const Settings& settings = pipeline.GetSettings();
  std::vector<reports::Record> records;
  records.reserve(cases.size() / shard.count + 1);
  const corpus::Case* last = nullptr;
  const auto done = [&](const corpus::Case& subject, const std::string& variant,
                        VariantResult result) {
    if (std::exchange(last, &subject) == &subject) {
      AddVariant(records.back(), variant, std::move(result.judgement));
    } else {
      records.push_back({subject.name, subject.target, variant, std::move(result.judgement)});
    }
    reports::Record& record = records.back();
    if (record.Fails()) record.repeat = RepeatCommand(settings, CaseArguments(settings, subject));
  };
  return JudgeVariants(pipeline, {.cases = cases, .shard = shard, .done = done}, console)
      .transform([&] { return std::move(records); });
}

Result<reports::CheckReport> CheckSelection(Pipeline& pipeline, const Selection& selection,
                                            Console& console) {
  const Result<reports::Shard> shard = ChooseShard(pipeline, selection.cases);
  if (!shard) return Fail(shard);
  auto records = CheckCases(pipeline, selection.cases, console, *shard);
  if (!records) return Fail(records);
  reports::CheckReport report{.reference = pipeline.Reference().Name(),
                              .candidate = pipeline.Candidate().Name(),
                              .shard = *shard,
                              .records = std::move(*records),
                              .left_out = selection.left_out};
  std::erase_if(report.records, [&](const reports::Record& record) {
    if (!pipeline.GetSettings().IsBundled() || !IsBeyondThisProcessor(record.judgement))
      return false;
    report.left_out.push_back(record.name + ": " + record.judgement.reason);
    return true;
  });
  // A shard may well be empty; a whole run that judged nothing must not pass.
  if (report.records.empty() && shard->count == 1) {
    return Fail("no case can run; " + report.left_out.back());
  }
  std::ranges::sort(report.left_out);
  return report;
}

}  // namespace assay
