// What the command line says about a run. What it leaves empty comes from assay.toml.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

namespace assay {

struct ToolchainChoice {
  std::string name;
  std::string command;
};

struct Settings {
  std::vector<std::string> paths;  // None means the bundled corpus.
  std::vector<std::string> case_patterns;
  std::string shard;  // "K/N".

  ToolchainChoice candidate;
  ToolchainChoice reference;
  std::string mutant;
  std::string repo;  // What {repo} stands for.
  std::optional<double> build_timeout;

  std::vector<std::string> layers = {"execution", "structure"};
  std::string executor = "auto";

  int jobs = 0;  // 0 means one for each core.
  std::string cache;
  bool no_cache = false;
  std::string config;

  bool IsBundled() const { return paths.empty(); }
  bool UsesLayer(const std::string& layer) const { return std::ranges::contains(layers, layer); }
};

}  // namespace assay
