// One of assay's commands.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "corpus/error.h"
#include "harness/console.h"

namespace CLI {
class App;
}

namespace assay {

// Declares a command's arguments. It keeps CLI11's large header in one file.
class Parser {
 public:
  struct Rules {
    bool required = false;
    std::vector<std::string> choices;
    std::optional<std::pair<double, double>> range;
    bool comma_separated = false;
    bool may_be_empty = false;
    // Says what is wrong with a value, or nothing.
    std::string (*objection)(const std::string& value) = nullptr;
  };

  explicit Parser(CLI::App& app) : app_(app) {}

  // `names` is "-o,--output" for an option and "PATH" for a positional argument; `kind` is what
  // help calls the value. For strings, lists of them, int, uint64_t, double and optional<double>.
  template <typename T>
  void Add(const std::string& names, const std::string& kind, T& value, const std::string& help,
           const Rules& rules = Rules{false, {}, {}, false, false, nullptr});

  void AddFlag(const std::string& names, bool& value, const std::string& help);

 private:
  CLI::App& app_;
};

inline constexpr int kExitError = 2;

class Command {
 public:
  virtual ~Command() = default;

  virtual void Declare(Parser& parser) = 0;

  // The exit code.
  virtual Result<int> Run(Console& console) = 0;

  // The exit code for an error.
  virtual int ErrorCode() const { return kExitError; }
};

std::unique_ptr<Command> MakeCheckCommand();
std::unique_ptr<Command> MakeRunCommand();
std::unique_ptr<Command> MakeMutateCommand();
std::unique_ptr<Command> MakeGenerateCommand();
std::unique_ptr<Command> MakeExplainCommand();
std::unique_ptr<Command> MakeReduceCommand();
std::unique_ptr<Command> MakeBisectCommand();
std::unique_ptr<Command> MakeNightlyCommand();
std::unique_ptr<Command> MakeMergeCommand();

}  // namespace assay
