#include "harness/pipeline/shard.h"

#include <fmt/core.h>

#include <cstdio>

#include "corpus/files.h"
#include "harness/pipeline/includes.h"
#include "harness/version.h"

namespace assay {

Result<reports::Shard> ChooseShard(const Pipeline& pipeline,
                                   const std::vector<corpus::Case>& cases) {
  const Settings& settings = pipeline.GetSettings();
  reports::Shard shard;
  if (settings.shard.empty()) return shard;
  char extra = 0;
  if (std::sscanf(settings.shard.c_str(), "%9d/%9d%c", &shard.index, &shard.count, &extra) != 2 ||
      shard.index < 1 || shard.index > shard.count) {
    return Fail(fmt::format("--shard takes K/N with K from 1 to N, not `{}`", settings.shard));
  }
  Hash hash;
  hash.Add(kVersion).Add(pipeline.Reference().Name()).Add(pipeline.Candidate().Name());
  hash.AddEach(settings.layers).Add(settings.executor);
  for (const corpus::Case& subject : cases) {
    hash.Add(subject.name);
    for (const auto& file : FilesOfCase(subject)) hash.Add(ReadFile(file).value_or(""));
  }
  shard.inputs = hash.Hex();
  return shard;
}

}  // namespace assay
