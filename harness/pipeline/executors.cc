#include "harness/pipeline/executors.h"

#include <fmt/core.h>

#include "corpus/files.h"
#include "harness/system/scratch.h"
#include "oracle/compare.h"

namespace assay {
namespace {

using oracle::ExecutorChoice;
using oracle::Observation;

// Holds the usual executor to the host's processor. Where they part, the run proves nothing.
class BothExecutors : public oracle::Executor {
 public:
  BothExecutors(std::unique_ptr<Executor> usual, std::unique_ptr<Executor> host)
      : usual_(std::move(usual)), host_(std::move(host)) {}

  Observation Run(const oracle::Image& image, const oracle::Inputs& inputs,
                  const oracle::Limits& limits, const oracle::Probes& probes) override {
    Observation usual = usual_->Run(image, inputs, limits, probes);
    if (probes.tracer != nullptr) return usual;
    Observation host = host_->Run(image, inputs, limits, {});
    if (host.ending == oracle::Ending::kUnsupported) return host;
    const oracle::Judgement held = oracle::CompareObservations(host, usual, {});
    if (held.verdict == oracle::Verdict::kDiffer) {
      usual.ending = oracle::Ending::kUnsupported;
      usual.detail = fmt::format("the host and {} disagree: {}", usual.executor, held.reason);
    }
    return usual;
  }

 private:
  std::unique_ptr<Executor> usual_;
  std::unique_ptr<Executor> host_;
};

Result<oracle::ToolResult> RunToolIn(const std::filesystem::path& folder,
                                     const oracle::ToolCall& call) {
  for (const auto& [name, contents] : call.files) {
    if (auto written = WriteFile(folder / name, contents); !written) return Fail(written);
  }
  Result<ProcessResult> ran = RunProcess(
      {.words = call.words, .folder = folder, .time_limit = call.time_limit, .until = call.until});
  if (!ran) return Fail(ran);
  oracle::ToolResult result{.exit_code = ran->exit_code,
                            .timed_out = ran->timed_out,
                            .standard_output = std::move(ran->standard_output),
                            .standard_error = std::move(ran->standard_error)};
  for (const std::string& name : call.collect) {
    if (Result<std::string> contents = ReadFile(folder / name)) result.files[name] = *contents;
  }
  return result;
}

}  // namespace

oracle::Executor& Executors::For(const oracle::Target& target) {
  std::unique_ptr<oracle::Executor>& executor = made_[target.name];
  if (executor) return *executor;
  static const oracle::ToolRunner runner = RunTool;
  const auto make = [&](ExecutorChoice choice) { return target.make_executor(choice, runner); };

  if (choice_ == "unicorn") executor = make(ExecutorChoice::kUnicorn);
  if (choice_ == "qemu") executor = make(ExecutorChoice::kQemu);
  if (choice_ == "host" || choice_ == "both") executor = make(ExecutorChoice::kHost);
  if (executor && choice_ == "both") {
    executor = std::make_unique<BothExecutors>(make(ExecutorChoice::kAuto), std::move(executor));
  }
  if (!executor) executor = make(ExecutorChoice::kAuto);
  return *executor;
}

Words Executors::Programs(std::string_view target) const {
  if (target == "multiboot" && choice_ == "qemu") return {"qemu-system-x86_64"};
  if (target == "pdp8") return {"pdp8"};
  return {};
}

std::expected<oracle::ToolResult, std::string> RunTool(const oracle::ToolCall& call) {
  return Scratch::Make()
      .and_then([&](const auto& scratch) { return RunToolIn(scratch->Path(), call); })
      .transform_error([](const Error& error) { return error.message; });
}

}  // namespace assay
