// What a run judges with: its toolchains, compiler, executors and cache.
#pragma once

#include <memory>

#include "harness/config.h"
#include "harness/pipeline/executors.h"
#include "harness/pipeline/preparer.h"
#include "harness/settings.h"
#include "oracle/judgement.h"

namespace assay {

// A toolchain's build of a program, and its run.
struct Trial {
  Built built;
  std::expected<oracle::Image, std::string> image = std::unexpected(std::string());
  oracle::Observation observation;
  std::vector<oracle::ExecutedBlock> coverage;  // The reference's only.
};

class Pipeline {
 public:
  static Result<std::unique_ptr<Pipeline>> Open(const Settings& settings);
  Pipeline(Settings settings, Config config);
  ~Pipeline();

  const Settings& GetSettings() const { return settings_; }
  const Config& GetConfig() const { return config_; }
  int Jobs() const;
  Toolchain& Reference() const { return *reference_; }
  Toolchain& Candidate() const { return *candidate_; }
  const Preparer& GetPreparer() const { return preparer_; }
  Executors& GetExecutors() { return executors_; }

  // Why a toolchain cannot be asked to build this case, if so.
  std::optional<std::string> Lacks(const corpus::Case& subject) const;

  // Every program that judging this case would run.
  Words Programs(const corpus::Case& subject) const;

  // Does once what these cases share. Call it before forking.
  Result<void> Anticipate(const std::vector<corpus::Case>& cases);

  // The reference's build and run, through the cache. It executes a guest, so it belongs in
  // workers.
  Result<Trial> TryReference(const Program& program);

 private:
  std::optional<Hash> ReferenceKey(const Program& program) const;

  Settings settings_;
  Config config_;
  Cache cache_;
  Preparer preparer_;
  Executors executors_;
  std::unique_ptr<Toolchain> reference_;
  std::unique_ptr<Toolchain> candidate_;
  std::map<std::string, std::string> reference_fingerprints_;  // By target, where it is cached.
};

}  // namespace assay
