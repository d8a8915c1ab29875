#include "harness/gate/fresh.h"

#include <algorithm>
#include <random>
#include <span>

#include "corpus/generate/generate.h"
#include "harness/gate/baseline.h"
#include "harness/pipeline/check_cases.h"
#include "harness/pipeline/csmith.h"
#include "harness/pipeline/shard.h"
#include "harness/system/replace_file.h"

namespace assay {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;
using Paths = std::vector<fs::path>;

constexpr uint64_t kRoundsPerSeed = 100'000;
constexpr size_t kGeneratedPerBatch = 100;
constexpr size_t kBatchesPerCsmith = 4;

class FreshRun {
 public:
  FreshRun(Pipeline& pipeline, const FreshRequest& request, Console& console)
      : pipeline_(pipeline), request_(request), console_(console) {}

  Result<FreshResults> Run() && {
    if (!csmith_) results_.left_out.push_back(std::string("Csmith programs: ") + kInstallCsmith);
    for (uint64_t round = 0; InTime() && (round == 0 || request_.seconds); ++round) {
      const size_t before = dealt_;
      if (auto done = Round(request_.seed * kRoundsPerSeed + round); !done) return Fail(done);
      if (dealt_ == before) break;
    }
    return std::move(results_);
  }

 private:
  bool InTime() const {
    // However slow the machine, any time at all gets one batch.
    if (dealt_ == 0 && request_.seconds > 0) return true;
    return !request_.seconds ||
           Clock::now() - start_ < std::chrono::duration<double>(*request_.seconds);
  }

  bool IsMine() { return InShard(dealt_++, request_.shard); }

  Result<void> Round(uint64_t seed) {
    std::vector<corpus::GeneratedProgram> programs = corpus::Generate(seed);
    std::erase_if(programs, [&](const corpus::GeneratedProgram& it) {
      return !request_.targets.contains(it.name.substr(0, it.name.find('/')));
    });
    // So that short nights do not all stop at the same instructions.
    std::ranges::shuffle(programs, std::mt19937_64(seed));
    for (size_t first = 0; first < programs.size() && InTime(); first += kGeneratedPerBatch) {
      const std::span rest = std::span(programs).subspan(first);
      auto checked = WriteBatch(seed, first / kGeneratedPerBatch,
                                rest.first(std::min(kGeneratedPerBatch, rest.size())))
                         .and_then([&](const Paths& batch) { return CheckBatch(batch); });
      if (!checked) return checked;
    }
    return {};
  }

  // This shard's part of the programs, and now and then one of Csmith's.
  Result<Paths> WriteBatch(uint64_t seed, size_t number,
                           std::span<const corpus::GeneratedProgram> programs) {
    const fs::path folder = request_.folder / std::to_string(seed);
    Paths batch;
    for (const corpus::GeneratedProgram& program : programs) {
      if (!IsMine()) continue;
      const Result<void> written =
          ReplaceFile(batch.emplace_back(folder / program.name), program.text);
      if (!written) return Fail(written);
    }
    const bool due = number % kBatchesPerCsmith == 1 && request_.targets.contains("linux64");
    // It is dealt even where Csmith is missing, so that all shards deal alike.
    if (!due || !IsMine() || !csmith_) return batch;
    return csmith_->WriteCase(seed * kGeneratedPerBatch + number, "linux64", folder)
        .transform([&](const std::optional<fs::path>& source) {
          if (source) batch.push_back(*source);
          return batch;
        });
  }

  Result<void> CheckBatch(const Paths& batch) {
    std::vector<corpus::Case> cases;
    for (const fs::path& path : batch) {
      Result<corpus::Case> subject = corpus::LoadCase(path);
      if (!subject) return Fail(subject);
      subject->name = kFreshPrefix / path.lexically_relative(request_.folder);
      cases.push_back(std::move(*subject));
    }
    Result<std::vector<reports::Record>> records = CheckCases(pipeline_, cases, console_);
    if (!records) return Fail(records);
    for (size_t index = 0; index < cases.size(); ++index) Keep(cases[index], (*records)[index]);
    return {};
  }

  void Keep(const corpus::Case& subject, reports::Record& record) {
    const bool beyond = IsBeyondThisProcessor(record.judgement);
    if (record.Fails() && !beyond) {
      record.repeat = RepeatCommand(pipeline_.GetSettings(), {subject.origin});
      results_.failing.push_back(subject);
    } else {
      Remove(subject);
    }
    record.fresh = true;
    if (beyond) {
      results_.left_out.push_back(record.name + ": " + record.judgement.reason);
    } else {
      results_.records.push_back(std::move(record));
    }
  }

  // With the folders that this leaves empty.
  void Remove(const corpus::Case& subject) const {
    if (subject.expect.standard_output) fs::remove(*subject.expect.standard_output);
    std::error_code not_empty;
    for (fs::path path = subject.origin;
         path != request_.folder.parent_path() && fs::remove(path, not_empty);) {
      path = path.parent_path();
    }
  }

  Pipeline& pipeline_;
  const FreshRequest& request_;
  Console& console_;
  const Clock::time_point start_ = Clock::now();
  const std::optional<Csmith> csmith_ = Csmith::Find();
  size_t dealt_ = 0;
  FreshResults results_;
};

}  // namespace

Result<FreshResults> CheckFresh(Pipeline& pipeline, const FreshRequest& request, Console& console) {
  return FreshRun(pipeline, request, console).Run();
}

}  // namespace assay
