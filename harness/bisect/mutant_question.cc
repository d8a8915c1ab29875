#include "harness/bisect/mutant_question.h"

#include <algorithm>

#include "harness/mutation/nature.h"
#include "harness/mutation/run_mutants.h"
#include "harness/system/words.h"
#include "reports/printable.h"

namespace assay {
namespace {

namespace fs = std::filesystem;

std::string InCheckout(const std::string& given, const Checkout& checkout) {
  const fs::path path = ExpandWords({given}, {{"repo", {checkout.Path()}}}).front();
  const fs::path within =
      fs::weakly_canonical(fs::absolute(path)).lexically_relative(checkout.UsersRoot());
  const bool outside = within.empty() || *within.begin() == "..";
  return outside ? path : checkout.Path() / within;
}

}  // namespace

MutantQuestion::MutantQuestion(Settings settings, const Checkout& checkout, std::string mutant,
                               Console& console)
    : settings_(std::move(settings)), mutant_(std::move(mutant)), console_(console) {
  settings_.candidate = {.name = "smith"};
  for (std::string& path : settings_.paths) path = InCheckout(path, checkout);
  if (settings_.paths.empty()) settings_.paths = {checkout.Path()};
}

Result<Mark> MutantQuestion::Ask() {
  if (auto known = MutantNamed(mutant_); !known) return Fail(known);
  const Result<std::unique_ptr<Pipeline>> pipeline = Pipeline::Open(settings_);
  if (!pipeline) return Fail(pipeline);
  const Result<Selection> selection = SelectCases(**pipeline, console_);
  if (!selection) return Mark{.note = WithoutScratchFolders(Describe(selection.error()))};
  const auto report =
      RunMutants(**pipeline, *selection, {.only = {mutant_}, .leave_out_failing = true}, console_);
  if (!report) return Fail(report);

  const auto fate = std::ranges::find(report->mutants, mutant_, &mutants::Fate::id);
  if (fate == report->mutants.end() || fate->outcome == mutants::Outcome::kEquivalent) {
    return Fail(mutant_ + " is harmless, so no case can kill it");
  }
  const std::string note = reports::DescribeFate(*fate);
  if (!fate->Escaped()) return Mark{Mark::Kind::kGood, note};
  evidence_ = reports::Printable(mutant_ + ": " + note) + "\n";
  return Mark{fate->crashed ? Mark::Kind::kSkip : Mark::Kind::kBad, note};
}

}  // namespace assay
