#include "oracle/pdp8/pdp8.h"

#include <fmt/core.h>

#include <algorithm>
#include <cinttypes>
#include <cstdio>

#include "oracle/pdp8/tape.h"

namespace assay::oracle {
namespace {

constexpr uint64_t kMostSteps = 2'000'000'000;  // simh counts them in an int.
constexpr uint64_t kSlowestStepsPerMillisecond = 2'000;

// The printer passes seven bits, and takes no time: else a character sent just before the halt
// would be lost.
constexpr char kCommands[] = R"(set cpu 32k
set tto 7b
deposit tto time 0
attach -r ptr reader
load tape
deposit pc {:o}
step {}
examine ac,l
show time
exit
)";

// simh exits with 0 whatever happens. A command that fails is echoed after its file's name.
constexpr std::string_view kEcho = "commands.ini> ";

Observation Unrunnable(std::string why) { return {.detail = std::move(why), .executor = "simh"}; }

// simh's words come last: "\nREASON, PC: ADDRESS (INSTRUCTION)\n", and then the registers.
Observation ReadReport(const std::string& text, const Limits& limits) {
  if (const size_t echo = text.find(kEcho); echo != std::string::npos) {
    const std::string rest = text.substr(text.find('\n', echo) + 1);
    return Unrunnable("simh says: " + rest.substr(0, rest.find('\n')));
  }
  const size_t place = text.rfind(", PC: ");
  const size_t start = text.rfind('\n', place);
  const size_t end = text.find('\n', place);
  Observation run{.executor = "simh"};
  unsigned accumulator = 0;
  unsigned link = 0;
  if (start == std::string::npos || end == std::string::npos ||
      std::sscanf(&text[end], " AC: %o L: %o Time: %" SCNu64, &accumulator, &link, &run.work) !=
          3) {
    return Unrunnable("simh does not say how the run ended");
  }
  run.standard_output = text.substr(0, std::min<uint64_t>(start, limits.output));
  run.detail = text.substr(start + 1, end - start - 1);
  if (start > limits.output) {
    run.ending = Ending::kOutputLimit;
  } else if (run.detail.starts_with("HALT instruction")) {
    run.ending = Ending::kExit;
    run.exit_code = accumulator;
    run.state["link"] = std::to_string(link);
  } else if (run.detail.starts_with("Step expired") || run.detail.starts_with("Infinite loop")) {
    run.ending = Ending::kBudget;
  }
  return run;
}

class SimhExecutor : public Executor {
 public:
  explicit SimhExecutor(ToolRunner runner) : runner_(std::move(runner)) {}

  Observation Run(const Image& image, const Inputs& inputs, const Limits& limits,
                  const Probes& /*probes*/) override {
    const uint64_t steps = std::clamp<uint64_t>(limits.work, 1, kMostSteps);
    ToolCall call{.words = {"pdp8", "-q", "commands.ini"},
                  .files = {{"commands.ini", fmt::format(kCommands, image.entry, steps)},
                            {"tape", image.file},
                            {"reader", inputs.standard_input}}};
    call.time_limit += std::chrono::milliseconds(steps / kSlowestStepsPerMillisecond);
    const std::expected<ToolResult, std::string> result = runner_(call);
    if (!result) return Unrunnable(result.error());
    if (result->timed_out || result->exit_code != 0) return Unrunnable("simh did not finish");
    return ReadReport(result->standard_output, limits);
  }

 private:
  ToolRunner runner_;
};

}  // namespace

Target Pdp8Target() {
  return {.name = "pdp8",
          .x86 = false,
          .recognises =
              [](std::string_view path, std::string_view file) {
                return file.starts_with('\200') && file.ends_with('\200') &&
                       !path.ends_with(".com");
              },
          .load = LoadTape,
          .make_executor = [](ExecutorChoice choice,
                              const ToolRunner& runner) -> std::unique_ptr<Executor> {
            if (choice != ExecutorChoice::kAuto) return nullptr;
            return std::make_unique<SimhExecutor>(runner);
          }};
}

}  // namespace assay::oracle
