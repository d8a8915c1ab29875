#include "harness/toolchains/recipe.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "corpus/files.h"
#include "harness/installation.h"
#include "harness/system/scratch.h"
#include "harness/system/words.h"

namespace assay {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 13> kPlaceholders = {
    "sources", "source", "objects", "object", "output",  "script", "script_option",
    "include", "target", "bits",    "arch",   "scratch", "repo"};

bool Uses(const Steps& steps, std::initializer_list<const char*> names) {
  return std::ranges::any_of(steps, [&](const Words& step) {
    const std::set<std::string> used = PlaceholdersIn(step);
    return std::ranges::any_of(names, [&](const char* name) { return used.contains(name); });
  });
}

Placeholders PlaceholdersFor(const BuildJob& job, const fs::path& scratch) {
  // {script} is always one word, so that `-T {script}` is always right.
  const fs::path script = job.script ? job.script->path : DataFolder() / "runtime/linux.ld";
  Placeholders values = {
      {"output", {scratch / "image"}},
      {"script", {script}},
      {"script_option", job.script ? Words{"-T", script} : Words{}},
      {"include", {job.sources.front().IncludeFolder()}},
      {"target", {job.target}},
      {"bits", {std::to_string(job.bits)}},
      {"arch", {job.bits == 64 ? "x86_64" : "i386"}},
      {"scratch", {scratch}},
  };
  std::set<std::string> taken;
  for (const Source& source : job.sources) {
    // Named after the source, for scripts that name `*boot.o`.
    std::string object = source.origin.filename().replace_extension(".o");
    if (!taken.insert(object).second)
      object = fmt::format("{}-{}", values["objects"].size(), object);
    values["objects"].push_back(scratch / object);
    values["sources"].push_back(source.path);
  }
  return values;
}

// A step that names {source} or {object} runs once for each source.
Steps Commands(const Steps& steps, const BuildJob& job, const Placeholders& values) {
  Steps commands;
  for (const Words& step : steps) {
    if (!Uses({step}, {"source", "object"})) {
      commands.push_back(ExpandWords(step, values));
      continue;
    }
    Placeholders own = values;
    for (size_t index = 0; index < job.sources.size(); ++index) {
      own["source"] = {values.at("sources")[index]};
      own["object"] = {values.at("objects")[index]};
      own["include"] = {job.sources[index].IncludeFolder()};
      commands.push_back(ExpandWords(step, own));
    }
  }
  return commands;
}

class RecipeToolchain : public Toolchain {
 public:
  RecipeToolchain(std::string name, Recipe recipe, std::chrono::milliseconds time_limit)
      : Toolchain(std::move(name)), recipe_(std::move(recipe)), time_limit_(time_limit) {}

  std::optional<std::string> Lacks(const std::string& target, bool has_script) const override {
    const Steps& steps = StepsFor(target);
    if (steps.empty()) return fmt::format("{} does not build for {}", Name(), target);
    if (has_script && !Uses(steps, {"script", "script_option"})) {
      return fmt::format("{} is given no linker script", Name());
    }
    return std::nullopt;
  }

  Words Programs(const std::string& target) const override {
    Words programs;
    for (const Words& step : StepsFor(target)) {
      if (!PlaceholdersIn({step.front()}).empty()) continue;
      programs.push_back(ProgramFrom(recipe_.folder, step.front()));
    }
    return programs;
  }

  std::optional<std::string> Identity(const std::string& target) const override {
    if (!recipe_.cacheable) return std::nullopt;
    std::string identity;
    for (const Words& step : StepsFor(target)) identity += JoinWords(step) + "\n";
    return identity;
  }

  Result<Built> Build(const BuildJob& job) override {
    const Result<std::shared_ptr<Scratch>> scratch = Scratch::Make();
    if (!scratch) return Fail(scratch);
    const fs::path& folder = (*scratch)->Path();
    const Placeholders values = PlaceholdersFor(job, folder);
    return RunSteps(
        Commands(StepsFor(job.target), job, values),
        {.folder = recipe_.folder.empty() ? folder : recipe_.folder, .time_limit = time_limit_},
        values.at("output").front());
  }

 private:
  const Steps& StepsFor(const std::string& target) const {
    static const Steps none;
    auto found = recipe_.steps.find(target);
    if (found == recipe_.steps.end()) found = recipe_.steps.find(kAnyTarget);
    return found == recipe_.steps.end() ? none : found->second;
  }

  Recipe recipe_;
  std::chrono::milliseconds time_limit_;
};

}  // namespace

Result<void> ValidateSteps(const Steps& steps) {
  for (const Words& step : steps) {
    for (const std::string& name : PlaceholdersIn(step)) {
      if (std::ranges::find(kPlaceholders, name) != kPlaceholders.end()) continue;
      return Fail(fmt::format("unknown placeholder {{{}}}; there are {{{}}}", name,
                              fmt::join(kPlaceholders, "}, {")));
    }
  }
  return {};
}

std::unique_ptr<Toolchain> MakeRecipeToolchain(std::string name, Recipe recipe,
                                               std::chrono::milliseconds time_limit) {
  return std::make_unique<RecipeToolchain>(std::move(name), std::move(recipe), time_limit);
}

Result<Built> RunSteps(const Steps& commands, ProcessCall call, const fs::path& output) {
  std::string messages;
  for (const Words& command : commands) {
    call.words = command;
    const Result<ProcessResult> result = RunProcess(call);
    if (!result) return Fail(result);
    messages = result->standard_error + result->standard_output;
    if (result->Succeeded()) continue;
    const bool said_no = result->exit_code > 0 && !result->timed_out;
    return Built{.outcome = said_no ? Built::Outcome::kRejected : Built::Outcome::kBroke,
                 .problem = fmt::format("{} {}", fs::path(command.front()).filename().string(),
                                        DescribeEnd(*result)),
                 .messages = std::move(messages)};
  }
  std::error_code ignored;
  if (!fs::is_regular_file(output, ignored)) {
    return Built{.outcome = Built::Outcome::kBroke,
                 .problem = "it exited with 0 but wrote no output file",
                 .messages = std::move(messages)};
  }
  return ReadFile(output).transform(
      [](std::string image) { return Built{.image = std::move(image)}; });
}

}  // namespace assay
