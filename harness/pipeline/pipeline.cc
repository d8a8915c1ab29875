#include "harness/pipeline/pipeline.h"

#include <cpuid.h>
#include <sched.h>

#include "corpus/files.h"
#include "harness/pipeline/includes.h"
#include "harness/pipeline/oracle_wire.h"
#include "harness/system/words.h"
#include "harness/toolchains/choose.h"

namespace assay {
namespace {

// What the cache holds of a Trial.
struct StoredTrial {
  std::string image;
  std::optional<oracle::Observation> observation;
  std::vector<oracle::ExecutedBlock> coverage;

  void serialize(auto& archive) { archive(image, observation, coverage); }
};

Cache OpenCache(const Settings& settings, const Config& config) {
  const std::filesystem::path folder =
      settings.cache.empty() ? DefaultCacheFolder() : std::filesystem::path(settings.cache);
  if (settings.no_cache || folder.empty()) return {};
  return {folder, config.cache_megabytes << 20};
}

// An outside emulator may be another one next time, and the host's budget is one of time.
bool IsRepeatable(const oracle::Observation& observation) {
  using enum oracle::Ending;
  if (observation.executor == "unicorn") return observation.ending != kUnsupported;
  return observation.executor == "host" &&
         (observation.ending == kExit || observation.ending == kSignal);
}

// Machines may share a cache, and processors differ in what the manuals leave open.
std::string ProcessorModel() {
  unsigned model = 0;
  unsigned unused = 0;
  __get_cpuid(1, &model, &unused, &unused, &unused);
  return std::to_string(model);
}

}  // namespace

Result<std::unique_ptr<Pipeline>> Pipeline::Open(const Settings& settings) {
  Result<Config> config = LoadConfig(settings.config);
  if (!config) return Fail(config);
  auto reference = ChooseToolchain(Role::kReference, settings, *config);
  if (!reference) return Fail(reference);
  auto candidate = ChooseToolchain(Role::kCandidate, settings, *config);
  if (!candidate) return Fail(candidate);

  auto pipeline = std::make_unique<Pipeline>(settings, std::move(*config));
  pipeline->reference_ = std::move(*reference);
  pipeline->candidate_ = std::move(*candidate);
  return pipeline;
}

Pipeline::Pipeline(Settings settings, Config config)
    : settings_(std::move(settings)),
      config_(std::move(config)),
      cache_(OpenCache(settings_, config_)),
      preparer_(Compiler(config_, cache_, BuildTimeLimit(settings_, config_))),
      executors_(settings_.executor) {}

Pipeline::~Pipeline() { cache_.Trim(); }

int Pipeline::Jobs() const {
  if (settings_.jobs > 0) return settings_.jobs;
  // Not the machine's count: a batch system grants only some cores.
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

std::optional<std::string> Pipeline::Lacks(const corpus::Case& subject) const {
  std::optional<std::string> lack = reference_->Lacks(subject.target, subject.script.has_value());
  return lack ? lack : candidate_->Lacks(subject.target, subject.script.has_value());
}

Words Pipeline::Programs(const corpus::Case& subject) const {
  return Concatenate({preparer_.Programs(subject), reference_->Programs(subject.target),
                      candidate_->Programs(subject.target), executors_.Programs(subject.target)});
}

Result<void> Pipeline::Anticipate(const std::vector<corpus::Case>& cases) {
  std::set<std::string> targets;
  for (const corpus::Case& subject : cases) targets.insert(subject.target);
  std::map<std::string, std::string> fingerprints;
  for (const std::string& target : targets) {
    const std::optional<std::string> identity = reference_->Identity(target);
    if (!identity || !cache_.Enabled()) continue;
    Hash hash = Hash().Add(*identity).Add(ProcessorModel());
    for (const std::string& program : reference_->Programs(target)) {
      if (!fingerprints.contains(program)) {
        const Result<std::string> made = FingerprintProgram(FindProgram(program).value_or(program));
        if (!made) return Fail(made);
        fingerprints[program] = *made;
      }
      hash.Add(fingerprints[program]);
    }
    reference_fingerprints_[target] = hash.Hex();
  }
  return preparer_.Anticipate(cases, Jobs());
}

std::optional<Hash> Pipeline::ReferenceKey(const Program& program) const {
  const BuildJob& job = program.job;
  const auto fingerprint = reference_fingerprints_.find(job.target);
  if (fingerprint == reference_fingerprints_.end()) return std::nullopt;
  const auto included = IncludedFiles(job);
  if (!included) return std::nullopt;

  Hash key;
  key.Add(fingerprint->second).Add(job.target).Add(std::to_string(job.bits));
  key.Add(job.script ? "script " + job.script->text : "");
  for (const Source& source : job.sources)
    key.Add(source.origin.filename().native()).Add(source.text);
  for (const auto& file : *included) key.Add(file.native()).Add(ReadFile(file).value_or(""));
  const auto& [args, input, files, until] = program.inputs;
  key.Add(Encode(std::pair(args, files))).Add(input).Add(until);
  key.Add(settings_.executor).Add(std::to_string(program.limits.work));
  return key;
}

Result<Trial> Pipeline::TryReference(const Program& program) {
  const std::optional<Hash> key = ReferenceKey(program);
  std::optional<std::string> entry = key ? cache_.Get(*key) : std::nullopt;
  StoredTrial stored;
  if (entry) {
    stored = Decode<StoredTrial>(std::move(*entry));
  } else {
    Result<Built> built = reference_->Build(program.job);
    if (!built) return Fail(built);
    if (!built->Succeeded()) return Trial{.built = std::move(*built)};
    stored.image = std::move(built->image);
  }

  Trial trial{.image = program.target->load(stored.image)};
  if (stored.observation) {
    trial.observation = std::move(*stored.observation);
    trial.coverage = std::move(stored.coverage);
  } else if (trial.image && !program.must_be_rejected) {
    trial.observation =
        executors_.For(*program.target)
            .Run(*trial.image, program.inputs, program.limits, {.coverage = &trial.coverage});
  }
  if (key && !entry) {
    if (IsRepeatable(trial.observation)) {
      stored.observation = trial.observation;
      stored.coverage = trial.coverage;
    }
    cache_.Put(*key, Encode(stored));
  }
  return trial;
}

}  // namespace assay
