#include "harness/commands/command_line.h"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <array>
#include <cstdlib>

#include "harness/commands/command.h"
#include "harness/version.h"
#include "reports/printable.h"

namespace assay {
namespace {

struct Entry {
  const char* name;
  const char* summary;
  std::unique_ptr<Command> (*make)();
};

constexpr std::array kCommands = {
    Entry{"check", "Build cases with two toolchains, and compare", MakeCheckCommand},
    Entry{"run", "Execute one image", MakeRunCommand},
    Entry{"mutate", "Put faults into smith, and see whether the cases notice", MakeMutateCommand},
    Entry{"generate", "Write programs that try every instruction form", MakeGenerateCommand},
    Entry{"explain", "Show machine code field by field", MakeExplainCommand},
    Entry{"reduce", "Shrink a failing case", MakeReduceCommand},
    Entry{"bisect", "Find the commit that broke a toolchain", MakeBisectCommand},
    Entry{"nightly", "Check, generate and mutate, and fail on what is new", MakeNightlyCommand},
    Entry{"merge", "Put the results of shards together", MakeMergeCommand},
};

// An unset shell variable must not mean the default: `--candidate "$MINE"` would pass, on smith.
std::string ObjectionToEmpty(const std::string& value) {
  return value.empty() ? "it is empty" : "";
}

// CLI11 would wrap it around.
std::string ObjectionToNegative(const std::string& value) {
  return value.starts_with('-') ? value + " is negative" : "";
}

// CLI11's own lets NaN pass.
auto ObjectionToOutside(std::pair<double, double> range) {
  return [range](const std::string& value) -> std::string {
    const double number = std::strtod(value.c_str(), nullptr);
    if (number >= range.first && number <= range.second) return "";
    return fmt::format("{} is not a number from {} to {}", value, range.first, range.second);
  };
}

Result<int> RunGuarded(Command& command, Console& console) {
  try {
    Result<int> code = command.Run(console);
    if (code && !console.out.flush()) return Fail("cannot write to standard output");
    return code;
  } catch (const std::exception& problem) {
    return Fail(problem.what());
  }
}

}  // namespace

template <typename T>
void Parser::Add(const std::string& names, const std::string& kind, T& value,
                 const std::string& help, const Rules& rules) {
  CLI::Option* option = app_.add_option(names, value, help)->type_name(kind);
  option->required(rules.required);
  // Otherwise a list would swallow the paths that follow it.
  if (names.starts_with('-')) option->allow_extra_args(false);
  if (rules.comma_separated) option->delimiter(',');
  if (!rules.may_be_empty) option->check(ObjectionToEmpty);
  if (!rules.choices.empty()) option->check(CLI::IsMember(rules.choices));
  if (rules.objection != nullptr) option->check(rules.objection);
  if (rules.range) option->check(ObjectionToOutside(*rules.range));
  if (std::is_unsigned_v<T>) option->check(ObjectionToNegative);
}

using Name = const std::string&;
template void Parser::Add(Name, Name, std::string&, Name, const Rules&);
template void Parser::Add(Name, Name, std::vector<std::string>&, Name, const Rules&);
template void Parser::Add(Name, Name, int&, Name, const Rules&);
template void Parser::Add(Name, Name, uint64_t&, Name, const Rules&);
template void Parser::Add(Name, Name, double&, Name, const Rules&);
template void Parser::Add(Name, Name, std::optional<double>&, Name, const Rules&);

void Parser::AddFlag(const std::string& names, bool& value, const std::string& help) {
  app_.add_flag(names, value, help);
}

int RunCommandLine(int argc, const char* const* argv, Console& console) {
  CLI::App app("Differential verification of assemblers and linkers", "assay");
  app.set_version_flag("--version", std::string("assay ") + kVersion);
  app.require_subcommand(0, 1);
  std::map<const CLI::App*, std::unique_ptr<Command>> commands;
  for (const Entry& entry : kCommands) {
    CLI::App* subcommand = app.add_subcommand(entry.name, entry.summary);
    Parser parser(*subcommand);
    (commands[subcommand] = entry.make())->Declare(parser);
  }
  const auto chosen = [&]() -> Command* {
    return app.get_subcommands().empty() ? nullptr : commands[app.get_subcommands().front()].get();
  };

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& problem) {
    if (app.exit(problem, console.out, console.err) == 0) return 0;
    return chosen() ? chosen()->ErrorCode() : kExitError;
  }
  if (chosen() == nullptr) {
    console.err << app.help();
    return kExitError;
  }
  const Result<int> code = RunGuarded(*chosen(), console);
  if (code) return *code;
  console.err << (code.error().file.empty() ? "assay: " : "")
              << reports::PrintableLines(Describe(code.error())) << "\n";
  return chosen()->ErrorCode();
}

}  // namespace assay
