// This process's executors, made on first use and then reused.
#pragma once

#include <map>
#include <memory>

#include "harness/system/process.h"
#include "oracle/target.h"

namespace assay {

inline const Words kExecutorNames = {"auto", "unicorn", "host", "qemu", "both"};

// A target that lacks the chosen executor uses its usual one.
// Executors hold processes and engines, so only workers should ask for them.
class Executors {
 public:
  explicit Executors(std::string choice) : choice_(std::move(choice)) {}

  oracle::Executor& For(const oracle::Target& target);

  // The outside emulators that it would run.
  Words Programs(std::string_view target) const;

 private:
  std::string choice_;
  std::map<std::string_view, std::unique_ptr<oracle::Executor>> made_;
};

// Runs an outside emulator for the oracle.
std::expected<oracle::ToolResult, std::string> RunTool(const oracle::ToolCall& call);

}  // namespace assay
