#include "harness/pipeline/variants.h"

#include <map>

#include "harness/pipeline/judge.h"
#include "harness/pipeline/refusal.h"
#include "harness/pipeline/shard.h"
#include "harness/system/workers.h"

namespace assay {

namespace {

using oracle::Verdict;

struct Job {
  const corpus::Case* subject;
  std::string variant;
};

std::vector<Job> JobsOf(const Pipeline& pipeline, const VariantRun& run) {
  std::vector<Job> jobs;
  for (size_t position = 0; position < run.cases.size(); ++position) {
    if (!InShard(position, run.shard)) continue;
    for (std::string& variant : pipeline.GetPreparer().Variants(run.cases[position])) {
      jobs.push_back({&run.cases[position], std::move(variant)});
    }
  }
  return jobs;
}

Result<VariantResult> JudgeProgram(Pipeline& pipeline, const Program& program,
                                   const NoteTaker& take_notes) {
  if (const std::optional<Built>& failure = program.front_end_failure) {
    return VariantResult{JudgeFailedBuild(Verdict::kInconclusive, "the compiler", *failure, {})};
  }
  const Result<Trial> reference = pipeline.TryReference(program);
  if (!reference) return Fail(reference);
  return Judge(pipeline, program, *reference).transform([&](oracle::Judgement judgement) {
    return VariantResult{std::move(judgement), take_notes ? take_notes(program, *reference) : ""};
  });
}

}  // namespace

Result<VariantResult> JudgeVariant(Pipeline& pipeline, const corpus::Case& subject,
                                   const std::string& variant, const NoteTaker& take_notes) {
  if (const std::optional<std::string> lack = pipeline.Lacks(subject)) {
    return VariantResult{Because(Verdict::kInconclusive, *lack)};
  }
  Result<VariantResult> result =
      pipeline.GetPreparer().Prepare(subject, variant).and_then([&](const Program& program) {
        return JudgeProgram(pipeline, program, take_notes);
      });
  if (!result) return result;
  oracle::Judgement& judgement = result->judgement;
  judgement.detail = WithoutScratchFolders(judgement.detail);
  if (auto& divergence = judgement.divergence) {
    divergence->file = WithoutScratchFolders(divergence->file);
  }
  return result;
}

Result<void> JudgeVariants(Pipeline& pipeline, const VariantRun& run, Console& console) {
  const std::vector<Job> jobs = JobsOf(pipeline, run);
  Progress progress(console, "checking", jobs.size());
  if (auto ready = pipeline.Anticipate(run.cases); !ready) return ready;

  const auto work = [&](size_t index) {
    return Encode(
        JudgeVariant(pipeline, *jobs[index].subject, jobs[index].variant, run.take_notes));
  };
  std::map<size_t, VariantResult> early;
  size_t next = 0;
  const auto done = [&](Workers::Reply reply) -> Result<void> {
    progress.Advance();
    Result<VariantResult> result =
        reply.answer ? Decode<Result<VariantResult>>(std::move(*reply.answer))
                     : VariantResult{Because(Verdict::kInconclusive, reply.answer.error())};
    if (!result) return Fail(result);
    early.emplace(reply.ticket, std::move(*result));
    for (; early.contains(next); ++next) {
      run.done(*jobs[next].subject, jobs[next].variant, std::move(early.extract(next).mapped()));
    }
    return {};
  };
  return ForEachInWorkers(jobs.size(), pipeline.Jobs(), work, done);
}

}  // namespace assay
