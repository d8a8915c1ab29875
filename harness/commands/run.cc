
#include <csignal>
#include <iostream>
#include <iterator>

#include "corpus/files.h"
#include "harness/commands/options.h"
#include "harness/pipeline/executors.h"
#include "harness/pipeline/oracle_wire.h"
#include "harness/system/workers.h"
#include "harness/toolchains/named.h"
#include "oracle/compare.h"
#include "oracle/missing_target.h"
#include "reports/printable.h"

namespace assay {
namespace {

constexpr int kExitInconclusive = 3;

// As a shell shows a death by signal. A fault that Linux has no signal for counts as SIGSEGV.
int CodeForSignal(const std::string& name) {
  for (int signal = 1; signal < NSIG; ++signal) {
    if (SignalName(signal) == name) return 128 + signal;
  }
  return 128 + SIGSEGV;
}

int ShowObservation(const oracle::Observation& observed, Console& console) {
  console.out << observed.standard_output << std::flush;
  console.err << observed.standard_error;
  if (observed.ending == oracle::Ending::kExit) return observed.exit_code;
  console.err << "assay: the guest " << reports::Printable(oracle::DescribeEnding(observed))
              << "\n";
  const bool crashed = observed.ending == oracle::Ending::kSignal;
  return crashed ? CodeForSignal(observed.signal) : kExitInconclusive;
}

// Runs are deterministic, so the guest first runs with no input, and again only if it asked for
// some. One that never reads thus never waits for an idle terminal or pipe.
oracle::Observation RunOnStandardInput(oracle::Executor& executor, const oracle::Image& image,
                                       oracle::Inputs inputs, const oracle::Limits& limits) {
  bool wanted_input = false;
  oracle::Observation observed = executor.Run(image, inputs, limits, {.read_input = &wanted_input});
  if (!wanted_input) return observed;
  inputs.standard_input.assign(std::istreambuf_iterator<char>(std::cin), {});
  return inputs.standard_input.empty() ? observed : executor.Run(image, inputs, limits, {});
}

class RunCommand : public Command {
 public:
  void Declare(Parser& parser) override {
    parser.Add("IMAGE", "", image_, "The program", {.required = true});
    parser.Add("ARG", "", inputs_.args, "Its arguments, after --", {.may_be_empty = true});
    parser.Add("--target", "NAME", target_, "Default: what the image looks like");
    parser.Add("--file", "FILE", files_, "A file that the guest may open; it gets a copy");
    parser.Add("--until", "TEXT", inputs_.until, "End a kernel at a line that holds this text");
    parser.Add("--budget", "WORK", limits_.work, "How many basic blocks the guest may execute");
    DeclareExecutor(parser, settings_);
  }

  Result<int> Run(Console& console) override {
    Result<std::string> file = ReadFile(image_);
    if (!file) return Fail(file);
    const oracle::Target* target =
        target_.empty() ? oracle::GuessTarget(image_, *file) : oracle::FindTarget(target_);
    if (target == nullptr) {
      return target_.empty()
                 ? Fail("not an image of any known target; name one with --target", image_)
                 : Fail(oracle::WhyNoTarget(target_));
    }
    const auto image = target->load(std::move(*file));
    if (!image) return Fail(image.error(), image_);
    for (const std::string& name : files_) {
      Result<std::string> contents = ReadFile(name);
      if (!contents) return Fail(contents);
      inputs_.files[name] = std::move(*contents);
    }
    return Execute(*target, *image).transform([&](const oracle::Observation& observed) {
      return ShowObservation(observed, console);
    });
  }

 private:
  Result<oracle::Observation> Execute(const oracle::Target& target, const oracle::Image& image) {
    Executors executors(settings_.executor);
    for (const std::string& program : executors.Programs(target.name)) {
      if (const auto missing = MissingProgram(program)) return Fail(*missing);
    }
    return CallInWorker([&] {
             return Encode(RunOnStandardInput(executors.For(target), image, inputs_, limits_));
           })
        .transform(Decode<oracle::Observation>);
  }

  std::string image_;
  std::string target_;
  Words files_;
  oracle::Inputs inputs_;
  oracle::Limits limits_;
  Settings settings_;
};

}  // namespace

std::unique_ptr<Command> MakeRunCommand() { return std::make_unique<RunCommand>(); }

}  // namespace assay
