#include <fmt/core.h>

#include <algorithm>

#include "harness/commands/options.h"
#include "harness/pipeline/check_cases.h"
#include "harness/pipeline/includes.h"
#include "harness/reduce/reduce.h"
#include "harness/reduce/save_case.h"
#include "reports/check_text.h"
#include "reports/printable.h"

namespace assay {
namespace {

bool BelongsTo(const corpus::Case& subject, const std::filesystem::path& path) {
  const auto is_path = [&](const std::filesystem::path& own) {
    std::error_code ignored;
    return std::filesystem::equivalent(own, path, ignored);
  };
  return is_path(subject.origin) || std::ranges::any_of(FilesOfCase(subject), is_path);
}

class ReduceCommand : public Command {
 public:
  void Declare(Parser& parser) override {
    parser.Add("CASE", "", settings_.paths, "The failing case");
    parser.Add("--case", "NAME", settings_.case_patterns, "A bundled case instead, by its name");
    parser.Add("-o,--output", "FILE", output_, "Where the small case goes", {.required = true});
    DeclareJudging(parser, settings_);
    DeclareExecutor(parser, settings_);
    DeclareMachine(parser, settings_);
  }

  Result<int> Run(Console& console) override {
    if (settings_.IsBundled() && settings_.case_patterns.empty())
      return Fail("reduce needs a CASE, or --case NAME");
    // Nothing that it builds would ever be asked for again.
    settings_.no_cache = true;
    const Result<std::unique_ptr<Pipeline>> pipeline = Pipeline::Open(settings_);
    if (!pipeline) return Fail(pipeline);
    const Result<Selection> selection = SelectCases(**pipeline, console);
    if (!selection) return Fail(selection);
    if (selection->cases.size() > 1) {
      return Fail(fmt::format("reduce takes one case, not {}", selection->cases.size()));
    }
    const corpus::Case& subject = selection->cases.front();
    if (BelongsTo(subject, output_))
      return Fail("the output would replace a file of the case", output_);

    const auto records = CheckCases(**pipeline, selection->cases, console);
    if (!records) return Fail(records);
    const reports::Record& record = records->front();
    if (!reports::BlamesCandidate(record.judgement.verdict)) {
      return Fail(fmt::format("nothing to reduce: the verdict is `{}`. {}",
                              reports::Name(record.judgement.verdict), record.judgement.reason),
                  subject.origin);
    }
    const Result<Reduction> reduction = Reduce(
        **pipeline, subject, record.variant, std::chrono::steady_clock::time_point::max(), console);
    if (!reduction) return Fail(reduction);
    if (auto saved = SaveCase(reduction->program, output_); !saved) return Fail(saved);
    console.out << fmt::format("{}: {} of {}, after {}\n{}: {}\n", reports::Printable(output_),
                               reduction->lines, reports::Counted(reduction->lines_before, "line"),
                               reports::Counted(reduction->trials, "trial"),
                               reports::Name(record.judgement.verdict),
                               reports::Printable(record.judgement.cause));
    return 0;
  }

 private:
  Settings settings_;
  std::string output_;
};

}  // namespace

std::unique_ptr<Command> MakeReduceCommand() { return std::make_unique<ReduceCommand>(); }

}  // namespace assay
