// A kind of machine that programs are built for. Each lives in a sub-folder of its own.
#pragma once

#include <chrono>
#include <expected>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "oracle/executor.h"
#include "oracle/image.h"

namespace assay::oracle {

// A run of an outside emulator, in a fresh folder that holds only `files`.
struct ToolCall {
  std::vector<std::string> words;
  std::map<std::string, std::string> files;
  std::vector<std::string> collect;  // Files to read back afterwards.
  std::string until;                 // If set, output that holds this text ends the tool.
  std::chrono::milliseconds time_limit{10'000};
};

struct ToolResult {
  int exit_code = 0;  // Negative for a signal.
  bool timed_out = false;
  std::string standard_output;
  std::string standard_error;
  std::map<std::string, std::string> files;
};

// The harness owns processes, so it lends the oracle this.
using ToolRunner = std::function<std::expected<ToolResult, std::string>(const ToolCall&)>;

enum class ExecutorChoice : uint8_t {
  kAuto,  // The target's own; Unicorn hands over what it cannot be trusted with.
  kUnicorn,
  kHost,
  kQemu,
};

struct Target {
  std::string_view name;
  bool x86 = true;

  // Whether a file of this name and these bytes looks like one of this target's images.
  bool (*recognises)(std::string_view path, std::string_view file) = nullptr;

  // The error says what is wrong with the file, and where.
  std::expected<Image, std::string> (*load)(std::string file) = nullptr;

  // Null if the target has no such executor.
  std::unique_ptr<Executor> (*make_executor)(ExecutorChoice, const ToolRunner&) = nullptr;
};

std::span<const Target> Targets();

// Null if there is none of that name.
const Target* FindTarget(std::string_view name);

// The target that an image's name and bytes suggest, or null.
const Target* GuessTarget(std::string_view path, std::string_view file);

}  // namespace assay::oracle
