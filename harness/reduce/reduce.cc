#include "harness/reduce/reduce.h"

#include "harness/gate/baseline.h"
#include "harness/pipeline/judge.h"
#include "harness/pipeline/refusal.h"
#include "harness/reduce/search.h"
#include "harness/system/wire.h"
#include "harness/system/workers.h"

namespace assay {
namespace {

using Texts = std::map<size_t, std::string>;

// What must stay the same.
struct Failure {
  std::string reference;  // How it ended, or why it would not build the program.
  std::string signature;  // Empty if the two agree, or if nothing is known.
  uint64_t work_limit = 0;

  void serialize(auto& archive) { archive(reference, signature, work_limit); }
};

Result<Program> WithTexts(const Program& original, const Texts& texts) {
  Program program = original;
  program.scratch = nullptr;
  program.job.sources.clear();
  for (const auto& [file, text] : texts) {
    const Source& old = original.job.sources[file];
    Result<Source> source = program.MakeSource(old.origin, old.path.filename(), text);
    if (!source) return Fail(source);
    source->compiled = true;
    program.job.sources.push_back(std::move(*source));
  }
  return program;
}

std::string ReferenceOutcome(const Program& program, const Trial& trial) {
  if (!trial.built.Succeeded()) {
    return JudgeFailedBuild(oracle::Verdict::kRefused, "", trial.built, program.job).cause;
  }
  return std::to_string(static_cast<int>(trial.observation.ending)) + trial.observation.signal;
}

// Most cuts break the reference, so the candidate is not even asked about those.
Result<Failure> Examine(Pipeline& pipeline, const Program& original, const Texts& texts,
                        const Failure* wanted) {
  const Result<Program> program = WithTexts(original, texts);
  if (!program) return Fail(program);
  const Result<Trial> trial = pipeline.TryReference(*program);
  if (!trial) return Fail(trial);
  Failure failure{.reference = ReferenceOutcome(*program, *trial),
                  .work_limit = oracle::CandidateLimits(trial->observation, program->limits).work};
  if (wanted != nullptr && failure.reference != wanted->reference) return failure;
  return Judge(pipeline, *program, *trial).transform([&](const oracle::Judgement& judgement) {
    if (reports::BlamesCandidate(judgement.verdict)) {
      failure.signature = Describe(SignatureOf(judgement));
    }
    return failure;
  });
}

Result<std::optional<size_t>> FirstFailing(Workers& workers, const std::vector<Draft>& drafts,
                                           const Failure& wanted, size_t& trials) {
  std::optional<size_t> first;
  for (size_t next = 0;;) {
    for (; !first && next < drafts.size() && workers.HasIdle(); ++next, ++trials) {
      if (auto sent = workers.Submit(next, Encode(FileTexts(drafts[next]))); !sent)
        return Fail(sent);
    }
    if (!workers.HasBusy()) return first;
    const Result<Workers::Reply> reply = workers.Await();
    if (!reply) return Fail(reply);
    if (!reply->answer) continue;
    const auto failure = Decode<Result<Failure>>(*reply->answer);
    if (!failure) return Fail(failure);
    if (failure->signature != wanted.signature) continue;
    first = std::min(first.value_or(reply->ticket), reply->ticket);
  }
}

}  // namespace

Result<Reduction> Reduce(Pipeline& pipeline, const corpus::Case& subject,
                         const std::string& variant, std::chrono::steady_clock::time_point deadline,
                         Console& console) {
  if (auto ready = pipeline.Anticipate({subject}); !ready) return Fail(ready);
  Result<Program> original = pipeline.GetPreparer().Prepare(subject, variant);
  if (!original) return Fail(original);
  // What the whole program should print says nothing about a part of it.
  original->expected = {.signal = original->expected.signal};
  const Draft whole = MakeDraft(original->job);
  const Result<Failure> wanted =
      CallInWorker([&] {
        return Encode(Examine(pipeline, *original, FileTexts(whole), nullptr));
      }).and_then(Decode<Result<Failure>>);
  if (!wanted) return Fail(wanted);
  if (wanted->signature.empty()) {
    return Fail(
        "nothing to reduce: the toolchains agree, and only the case's own expectation fails",
        subject.origin);
  }
  // A cut may leave an endless loop.
  original->limits.work = wanted->work_limit;

  Workers workers(pipeline.Jobs(), [&](const std::string& texts) {
    return Encode(Examine(pipeline, *original, Decode<Texts>(texts), &*wanted));
  });
  Progress progress(console, "reducing", 0);
  size_t trials = 0;
  const auto first_failing =
      [&](const std::vector<Draft>& drafts) -> Result<std::optional<size_t>> {
    if (std::chrono::steady_clock::now() >= deadline) return std::nullopt;
    progress.Advance(drafts.size());
    return FirstFailing(workers, drafts, *wanted, trials);
  };
  const Result<Draft> small =
      Shrink(whole, original->job, {static_cast<size_t>(pipeline.Jobs()), first_failing});
  if (!small) return Fail(small);
  return WithTexts(*original, FileTexts(*small)).transform([&](Program program) {
    return Reduction{std::move(program), whole.size(), small->size(), trials};
  });
}

}  // namespace assay
