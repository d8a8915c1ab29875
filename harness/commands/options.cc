#include "harness/commands/options.h"

#include <set>

#include "harness/pipeline/executors.h"
#include "harness/system/replace_file.h"

namespace assay {
namespace {

// Before the run, so that it is not in vain; and `--json tests/*.s` would replace the first case.
std::string ObjectionToReport(const std::string& value) {
  static const std::set<std::string> inputs = {".s", ".S", ".c", ".h", ".pal", ".ld", ".toml"};
  const std::filesystem::path path = value;
  std::error_code ignored;
  if (is_directory(path, ignored)) return value + " is a folder, and a report is a file";
  if (!exists(path, ignored) || !inputs.contains(path.extension())) return "";
  return value + " is no report, so it is not replaced";
}

}  // namespace

void DeclareCases(Parser& parser, Settings& settings) {
  parser.Add("PATH", "", settings.paths, "Cases, or folders of them; default: the bundled corpus");
  parser.Add("--case", "PATTERN", settings.case_patterns,
             "Only cases with such a name, or in such a folder");
}

void DeclareShard(Parser& parser, Settings& settings) {
  parser.Add("--shard", "K/N", settings.shard, "Do only part K of N, with K from 1");
}

void DeclareJudging(Parser& parser, Settings& settings) {
  parser.Add("--candidate", "NAME", settings.candidate.name,
             "The toolchain to judge; default: smith");
  parser.Add("--candidate-cmd", "TEMPLATE", settings.candidate.command,
             "The same as a command, with {sources}, {output} and {script}");
  parser.Add("--reference", "NAME", settings.reference.name,
             "The toolchain to trust; default: gnu");
  parser.Add("--reference-cmd", "TEMPLATE", settings.reference.command, "The same as a command");
  parser.Add("--mutant", "ID", settings.mutant, "Judge smith with this fault in it");
  parser.Add("--build-timeout", "SECONDS", settings.build_timeout,
             "The time limit of each build step; default: 60", {.range = {{0.001, 1e6}}});
  parser.Add("--layers", "LIST", settings.layers, "What to compare; default: both",
             {.choices = {"execution", "structure"}, .comma_separated = true});
}

void DeclareExecutor(Parser& parser, Settings& settings) {
  parser.Add("--executor", "NAME", settings.executor, "What runs the images; default: auto",
             {.choices = kExecutorNames});
}

void DeclareMachine(Parser& parser, Settings& settings) {
  parser.Add("-j,--jobs", "N", settings.jobs, "Worker processes; default: one for each core",
             {.range = {{1, 1000}}});
  parser.Add("--cache", "DIR", settings.cache, "The cache folder; default: ~/.cache/assay");
  parser.AddFlag("--no-cache", settings.no_cache, "Neither read nor write the cache");
  parser.Add("--config", "FILE", settings.config, "Default: assay.toml, if there is one");
}

void DeclareReport(Parser& parser, const std::string& name, std::string& path,
                   const std::string& form) {
  parser.Add(name, "FILE", path, "Write the results " + form, {.objection = ObjectionToReport});
}

void DeclareOutputs(Parser& parser, Outputs& outputs) {
  DeclareReport(parser, "--json", outputs.json, "as JSON");
  DeclareReport(parser, "--junit", outputs.junit, "as JUnit XML");
  DeclareReport(parser, "--html", outputs.html, "as one web page");
}

Result<void> WriteOutput(const std::string& path, const std::function<std::string()>& render) {
  return path.empty() ? Result<void>() : ReplaceFile(path, render());
}

}  // namespace assay
