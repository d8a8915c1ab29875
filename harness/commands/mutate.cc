#include "harness/commands/options.h"
#include "harness/commands/publish.h"
#include "harness/mutation/nature.h"
#include "harness/mutation/run_mutants.h"

namespace assay {
namespace {

class MutateCommand : public Command {
 public:
  void Declare(Parser& parser) override {
    DeclareCases(parser, settings_);
    parser.Add("--only", "PATTERN", request_.only,
               "Only mutants whose ids hold this text or fit this glob");
    parser.AddFlag("--list", list_, "Print the mutants' ids, and run nothing");
    parser.Add("--show", "ID", show_, "Explain a mutant's good and bad bytes, and run nothing");
    parser.Add("--min-score", "PERCENT", request_.min_score, "Fail if the score is lower",
               {.range = {{0, 100}}});
    parser.AddFlag("--keep-going", request_.leave_out_failing,
                   "Leave out programs that fail with no mutant, rather than stop");
    DeclareExecutor(parser, settings_);
    DeclareOutputs(parser, outputs_);
    DeclareReport(parser, "--stryker", stryker_, "in the mutation-testing report schema");
    DeclareShard(parser, settings_);
    DeclareMachine(parser, settings_);
  }

  Result<int> Run(Console& console) override {
    if (!show_.empty()) return Show(console);
    if (list_) return List(console);
    settings_.candidate.name = "smith";  // Whatever assay.toml prefers: only smith has the seam.
    const Result<std::unique_ptr<Pipeline>> pipeline = Pipeline::Open(settings_);
    if (!pipeline) return Fail(pipeline);
    const Result<Selection> selection = SelectCases(**pipeline, console);
    if (!selection) return Fail(selection);
    const auto report = RunMutants(**pipeline, *selection, request_, console);
    if (!report) return Fail(report);
    return Publish(*report, outputs_, console).and_then([&](int code) {
      const Progress progress(console, "writing reports", 0);
      return WriteOutput(stryker_, [&] { return reports::MutationStryker(*report); })
          .transform([&] { return code; });
    });
  }

 private:
  Result<int> Show(Console& console) const {
    return MutantNamed(show_).transform([&](const mutants::Mutant& mutant) {
      console.out << ShowMutant(mutant);
      return 0;
    });
  }

  Result<int> List(Console& console) const {
    return SelectMutants(request_.only).transform([&](const std::vector<mutants::Mutant>& chosen) {
      for (const mutants::Mutant& mutant : chosen) console.out << mutant.Id() << '\n';
      return 0;
    });
  }

  Settings settings_;
  Outputs outputs_;
  MutationRequest request_;
  bool list_ = false;
  std::string show_;
  std::string stryker_;
};

}  // namespace

std::unique_ptr<Command> MakeMutateCommand() { return std::make_unique<MutateCommand>(); }

}  // namespace assay
