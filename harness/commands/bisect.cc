#include <fmt/core.h>

#include "harness/bisect/failure_question.h"
#include "harness/bisect/mutant_question.h"
#include "harness/commands/options.h"
#include "reports/json_document.h"
#include "reports/printable.h"

namespace assay {
namespace {

// What `git bisect run` makes of a predicate's exit code.
constexpr int kStepCodes[] = {0, 1, 125};
constexpr int kStepAbort = 128;

constexpr int kExitOpenRange = 3;

std::string CulpritJson(const Culprit& culprit, const std::string& evidence) {
  reports::Json document = reports::NewDocument("bisect");
  document["first_bad"] = nullptr;
  if (culprit.suspects.size() == 1) document["first_bad"] = culprit.suspects.front();
  document["suspects"] = culprit.suspects;
  document["skipped"] = culprit.skipped;
  document["evidence"] = evidence;
  return reports::Dump(document);
}

std::string CulpritText(const Culprit& culprit, const Checkout& checkout) {
  std::string text = culprit.suspects.size() == 1
                         ? fmt::format("\nThe first bad commit is {}:\n", culprit.suspects.front())
                         : "\nSkipped commits leave it open; the first bad commit is one of:\n";
  for (const std::string& commit : culprit.suspects) {
    text += fmt::format("  {}\n", reports::Printable(checkout.Describe(commit)));
  }
  return text + "\n";
}

class BisectCommand : public Command {
 public:
  void Declare(Parser& parser) override {
    DeclareCases(parser, settings_);
    parser.Add("--repo", "DIR", repo_, "The repository; default: the current folder");
    parser.Add("--good", "REV", bisection_.good, "A commit without the failure");
    parser.Add("--bad", "REV", bisection_.bad, "A later commit with it");
    parser.Add("--build", "COMMAND", bisection_.build, "A shell command that builds each commit",
               {.may_be_empty = true});
    parser.Add("--signature", "TEXT", signature_, "Follow only a failure whose cause holds this");
    parser.Add("--mutant-survives", "ID", survivor_,
               "Find where the cases stopped killing this mutant");
    parser.AddFlag("--step", step_, "Judge the checkout as it is, for `git bisect run`");
    DeclareJudging(parser, settings_);
    DeclareExecutor(parser, settings_);
    DeclareReport(parser, "--json", json_, "as JSON");
    DeclareMachine(parser, settings_);
  }

  int ErrorCode() const override { return step_ ? kStepAbort : kExitError; }

  Result<int> Run(Console& console) override { return step_ ? Step(console) : Search(console); }

 private:
  Result<int> Step(Console& console) {
    if (!survivor_.empty()) return Fail("--mutant-survives does not go with --step");
    settings_.repo = std::filesystem::canonical(repo_);
    const Result<std::unique_ptr<Pipeline>> pipeline = Pipeline::Open(settings_);
    if (!pipeline) return Fail(pipeline);
    FailureQuestion question(**pipeline, signature_, console);
    const auto problem = RunBuild(bisection_.build, settings_.repo);
    if (!problem) return Fail(problem);
    const Result<Mark> mark = *problem ? Mark{.note = **problem} : question.AtBadEnd();
    if (!mark) return Fail(mark);
    console.out << question.Evidence() << reports::Printable(mark->note) << "\n";
    return kStepCodes[static_cast<size_t>(mark->kind)];
  }

  Result<int> Search(Console& console) {
    if (bisection_.good.empty() || bisection_.bad.empty()) {
      return Fail("bisect needs --good and --bad, or --step");
    }
    const Result<Checkout> checkout = Checkout::Make(repo_);
    if (!checkout) return Fail(checkout);
    settings_.repo = checkout->Path();
    if (!survivor_.empty()) {
      MutantQuestion question(settings_, *checkout, survivor_, console);
      return Answer(question, *checkout, console);
    }
    const Result<std::unique_ptr<Pipeline>> pipeline = Pipeline::Open(settings_);
    if (!pipeline) return Fail(pipeline);
    FailureQuestion question(**pipeline, signature_, console);
    return Answer(question, *checkout, console);
  }

  Result<int> Answer(Question& question, const Checkout& checkout, Console& console) const {
    const Result<Culprit> culprit = Bisect(checkout, bisection_, question, console);
    if (!culprit) return Fail(culprit);
    console.out << CulpritText(*culprit, checkout) << question.Evidence();
    return WriteOutput(json_, [&] { return CulpritJson(*culprit, question.Evidence()); })
        .transform([&] { return culprit->suspects.size() == 1 ? 0 : kExitOpenRange; });
  }

  Settings settings_;
  Bisection bisection_;
  std::string repo_ = ".";
  std::string signature_;
  std::string survivor_;
  std::string json_;
  bool step_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeBisectCommand() { return std::make_unique<BisectCommand>(); }

}  // namespace assay
