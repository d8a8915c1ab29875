#include "harness/pipeline/judge.h"

#include "harness/diagnosis/diagnosis.h"
#include "harness/pipeline/refusal.h"
#include "harness/pipeline/shifted_layout.h"

namespace assay {
namespace {

using oracle::Judgement;
using oracle::Verdict;

Judgement JudgeRejection(const Built& reference, const Built& candidate) {
  if (candidate.Succeeded()) {
    return Because(Verdict::kDiffer, "the candidate accepts what must be rejected");
  }
  if (candidate.outcome == Built::Outcome::kBroke) {
    return Because(Verdict::kDiffer, "the candidate does not reject it cleanly", candidate.problem);
  }
  if (reference.Succeeded()) {
    return Because(Verdict::kInconclusive, "the reference accepts what must be rejected");
  }
  if (reference.outcome == Built::Outcome::kBroke) {
    return Because(Verdict::kInconclusive, "the reference does not reject it cleanly",
                   reference.problem);
  }
  return {.verdict = Verdict::kAgree, .reason = "both reject it"};
}

Result<Judgement> JudgeExecution(Pipeline& pipeline, const Program& program, const Trial& reference,
                                 const oracle::Image& candidate) {
  const oracle::Observation observed =
      pipeline.GetExecutors()
          .For(*program.target)
          .Run(candidate, program.inputs,
               oracle::CandidateLimits(reference.observation, program.limits), {});
  Judgement judgement =
      oracle::CompareObservations(reference.observation, observed, program.expected);
  if (judgement.verdict != Verdict::kDiffer) return judgement;
  const Result<bool> depends = DependsOnLayout(pipeline, program, reference.observation);
  if (!depends) return Fail(depends);
  if (!*depends) return judgement;
  return Because(Verdict::kInconclusive, "its output depends on layout",
                 "the reference disagrees with itself when the program moves");
}

Result<Judgement> JudgeImages(Pipeline& pipeline, const Program& program, const Trial& reference,
                              const oracle::Image& candidate) {
  const Settings& settings = pipeline.GetSettings();
  std::optional<Judgement> execution;
  if (settings.UsesLayer("execution")) {
    Result<Judgement> executed = JudgeExecution(pipeline, program, reference, candidate);
    if (!executed) return executed;
    execution = std::move(*executed);
  }
  Result<Judgement> judgement = Diagnose({.program = program,
                                          .reference = *reference.image,
                                          .candidate = candidate,
                                          .reference_coverage = reference.coverage,
                                          .reference_toolchain = pipeline.Reference(),
                                          .executor = pipeline.GetExecutors().For(*program.target),
                                          .execution = std::move(execution),
                                          .compare_structure = settings.UsesLayer("structure")});
  const auto& [exit_code, signal, output] = program.expected;
  if (judgement && !settings.UsesLayer("execution") && (exit_code || signal || output)) {
    judgement->uncompared.emplace_back("the case's expectation, which takes the execution layer");
  }
  return judgement;
}

}  // namespace

Result<Judgement> Judge(Pipeline& pipeline, const Program& program, const Trial& reference) {
  if (program.must_be_rejected) {
    return pipeline.Candidate().Build(program.job).transform([&](const Built& candidate) {
      return JudgeRejection(reference.built, candidate);
    });
  }
  if (!reference.built.Succeeded()) {
    return JudgeFailedBuild(Verdict::kInconclusive, "the reference", reference.built, program.job);
  }
  if (!reference.image) {
    return Because(Verdict::kInconclusive, "the reference's image does not load",
                   reference.image.error());
  }
  Result<Built> built = pipeline.Candidate().Build(program.job);
  if (!built) return Fail(built);
  if (!built->Succeeded()) {
    return JudgeFailedBuild(Verdict::kRefused, "the candidate", *built, program.job);
  }
  const auto candidate = program.target->load(std::move(built->image));
  if (!candidate) {
    return Because(Verdict::kDiffer, "the candidate's image does not load", candidate.error());
  }
  return JudgeImages(pipeline, program, reference, *candidate);
}

Result<bool> DependsOnLayout(Pipeline& pipeline, const Program& program,
                             const oracle::Observation& usual) {
  if (!program.target->x86) return false;
  for (const Shift shift : {Shift::kSections, Shift::kBranches}) {
    Result<Program> shifted = ShiftLayout(program, shift);
    if (!shifted) return Fail(shifted);
    shifted->limits = oracle::CandidateLimits(usual, program.limits);
    const Result<Trial> moved = pipeline.TryReference(*shifted);
    if (!moved) return Fail(moved);
    if (moved->image &&
        oracle::CompareObservations(usual, moved->observation, {}).verdict == Verdict::kDiffer) {
      return true;
    }
  }
  return false;
}

}  // namespace assay
