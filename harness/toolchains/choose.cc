#include "harness/toolchains/choose.h"

#include <fmt/core.h>

#include "harness/system/words.h"
#include "harness/toolchains/named.h"
#include "harness/toolchains/smith.h"

namespace assay {
namespace {

constexpr std::string_view kThroughTextObjects = "smith+";

Result<Recipe> CommandRecipe(const std::string& command, bool bundled_corpus) {
  const Result<Words> words = SplitWords(command);
  if (!words) return Fail(words);
  if (auto valid = ValidateSteps({*words}); !valid) return Fail(valid);
  // Users know what their own cases need. Of the bundled ones, a command that is not told the
  // target gets only the usual one.
  const bool any_target = !bundled_corpus || PlaceholdersIn(*words).contains("target");
  return Recipe{.steps = {{any_target ? kAnyTarget : "linux64", {*words}}},
                .folder = std::filesystem::current_path()};
}

Result<Recipe> FindRecipe(const std::string& name, const Config& config) {
  if (config.toolchains.contains(name)) return config.toolchains.at(name);
  const bool text_objects = name.starts_with(kThroughTextObjects);
  const std::string known = text_objects ? "gnu+" + name.substr(kThroughTextObjects.size()) : name;
  if (std::optional<Recipe> recipe = NamedRecipe(known)) return *recipe;
  return Fail(fmt::format("no toolchain is named `{}`; there are those of assay.toml, {}", name,
                          KnownToolchainNames()));
}

void FillInRepo(Recipe& recipe, const std::string& repo) {
  const std::string checkout = repo.empty() ? recipe.folder.string() : repo;
  for (auto& [target, steps] : recipe.steps) {
    for (Words& step : steps) step = ExpandWords(step, {{"repo", {checkout}}});
  }
}

}  // namespace

Result<std::unique_ptr<Toolchain>> ChooseToolchain(Role role, const Settings& settings,
                                                   const Config& config) {
  const bool candidate = role == Role::kCandidate;
  const ToolchainChoice& choice = candidate ? settings.candidate : settings.reference;
  const std::string mutant = candidate ? settings.mutant : "";
  const std::string& usual = !mutant.empty() ? "smith"
                             : candidate     ? config.candidate
                                             : config.reference;
  const std::string& name = choice.name.empty() ? usual : choice.name;
  const bool command = !choice.command.empty();
  if (command && !choice.name.empty())
    return Fail("give a toolchain by name or by command, not both");
  const bool declared = command || config.toolchains.contains(name);
  if (name == "smith" && !declared) return MakeSmithToolchain(mutant);
  if (!mutant.empty()) return Fail("--mutant puts a fault into smith, so smith is the candidate");

  Result<Recipe> recipe =
      command ? CommandRecipe(choice.command, settings.IsBundled()) : FindRecipe(name, config);
  if (!recipe) return Fail(recipe);
  FillInRepo(*recipe, settings.repo);
  std::unique_ptr<Toolchain> toolchain =
      MakeRecipeToolchain(command ? fmt::format("`{}`", choice.command) : name, std::move(*recipe),
                          BuildTimeLimit(settings, config));
  if (declared || !name.starts_with(kThroughTextObjects)) return toolchain;
  return MakeTextObjectToolchain(name, std::move(toolchain));
}

std::chrono::milliseconds BuildTimeLimit(const Settings& settings, const Config& config) {
  const std::chrono::duration<double> limit(settings.build_timeout.value_or(config.build_timeout));
  return std::chrono::ceil<std::chrono::milliseconds>(limit);
}

}  // namespace assay
