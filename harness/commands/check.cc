#include "harness/commands/options.h"
#include "harness/commands/publish.h"
#include "harness/gate/baseline_choice.h"
#include "harness/pipeline/check_cases.h"

namespace assay {
namespace {

class CheckCommand : public Command {
 public:
  void Declare(Parser& parser) override {
    DeclareCases(parser, settings_);
    DeclareJudging(parser, settings_);
    DeclareExecutor(parser, settings_);
    baseline_.Declare(parser);
    DeclareOutputs(parser, outputs_);
    DeclareShard(parser, settings_);
    DeclareMachine(parser, settings_);
  }

  Result<int> Run(Console& console) override {
    Result<Baseline> baseline = baseline_.Load(settings_);
    if (!baseline) return Fail(baseline);
    const Result<std::unique_ptr<Pipeline>> pipeline = Pipeline::Open(settings_);
    if (!pipeline) return Fail(pipeline);
    const Result<Selection> selection = SelectCases(**pipeline, console);
    if (!selection) return Fail(selection);
    Result<reports::CheckReport> report = CheckSelection(**pipeline, *selection, console);
    if (!report) return Fail(report);
    if (baseline_.update) {
      ExcuseFailures(*report, *baseline);
      if (auto saved = SaveBaseline(*baseline, baseline_.path); !saved) return Fail(saved);
    }
    ApplyBaseline(*baseline, *report);
    return Publish(*report, outputs_, console);
  }

 private:
  Settings settings_;
  BaselineChoice baseline_;
  Outputs outputs_;
};

}  // namespace

std::unique_ptr<Command> MakeCheckCommand() { return std::make_unique<CheckCommand>(); }

}  // namespace assay
