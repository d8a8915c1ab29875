// The groups of arguments that several commands share.
#pragma once

#include <functional>

#include "harness/commands/command.h"
#include "harness/settings.h"

namespace assay {

// PATH... and --case.
void DeclareCases(Parser& parser, Settings& settings);

// --shard.
void DeclareShard(Parser& parser, Settings& settings);

// The toolchains, --mutant and --layers.
void DeclareJudging(Parser& parser, Settings& settings);

// --executor.
void DeclareExecutor(Parser& parser, Settings& settings);

// -j, the cache and --config.
void DeclareMachine(Parser& parser, Settings& settings);

// An option that names a file for the results. `form` is such as "as JSON".
void DeclareReport(Parser& parser, const std::string& name, std::string& path,
                   const std::string& form);

struct Outputs {
  std::string json;
  std::string junit;
  std::string html;
};

void DeclareOutputs(Parser& parser, Outputs& outputs);

// Writes what `render` gives, atomically, unless `path` is empty.
Result<void> WriteOutput(const std::string& path, const std::function<std::string()>& render);

}  // namespace assay
