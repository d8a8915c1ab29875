// What a CI system shows: the summary page, and marks in the source.
#include <fmt/format.h>

#include <sstream>

#include "reports/check_text.h"
#include "reports/nightly/report.h"
#include "reports/printable.h"

namespace assay::reports {
namespace {

// GitHub refuses a summary over 1 MB.
constexpr size_t kFindingsInSummary = 30;

// Nothing in an indented block is markup, whatever it holds.
std::string CodeBlock(const std::string& text) {
  std::string block;
  std::istringstream lines(PrintableLines(text));
  for (std::string line; std::getline(lines, line);) block += "    " + line + "\n";
  return block + "\n";
}

std::string LinesSection(std::string_view heading, const std::vector<std::string>& lines) {
  if (lines.empty()) return "";
  return fmt::format("### {}\n\n{}", heading, CodeBlock(fmt::to_string(fmt::join(lines, "\n"))));
}

std::string ReproducerMarkdown(const NightlyReport& report, const Record& record) {
  for (const Reproducer& it : report.reproducers) {
    if (it.name == record.name) return "Reduced:\n\n" + CodeBlock("# " + it.path + "\n" + it.text);
  }
  return "";
}

std::string PercentEncode(const std::string& text, std::string_view special) {
  std::string encoded;
  for (const char letter : PrintableLines(text)) {
    const bool plain = !special.contains(letter);
    encoded += plain ? std::string(1, letter) : fmt::format("%{:02X}", letter);
  }
  return encoded;
}

}  // namespace

std::string NightlyMarkdown(const NightlyReport& report) {
  const std::vector<std::string> failures = GateFailures(report);
  std::string page =
      fmt::format("## assay nightly: the gate {}\n\n", failures.empty() ? "holds" : "fails");
  page += CodeBlock(fmt::to_string(fmt::join(NightlySummary(report), "\n")));
  page += LinesSection("Why it fails", failures);
  size_t number = 0;
  for (const Finding& finding : Findings(report.check)) {
    const Record& first = *finding.records.front();
    if (first.excused || ++number > kFindingsInSummary) continue;
    page += fmt::format("### New finding {}, in {}\n\n{}{}", number,
                        Counted(finding.records.size(), "case"), CodeBlock(RecordText(first)),
                        ReproducerMarkdown(report, first));
  }
  if (number > kFindingsInSummary)
    page += fmt::format("index.html has all {} new findings.\n\n", number);
  return page + LinesSection("In the baseline, but no longer failing", report.check.stale) +
         LinesSection("Left out", report.check.left_out);
}

std::string UnfinishedMarkdown() { return "## assay nightly: the run did not finish\n"; }

std::string GithubAnnotations(const CheckReport& report) {
  constexpr std::string_view kInMessage = "%\n";
  constexpr std::string_view kInProperty = "%\n:,";
  std::string commands;
  for (const Finding& finding : Findings(report)) {
    const Record& first = *finding.records.front();
    if (first.excused) continue;
    const std::optional<oracle::Divergence>& at = first.judgement.divergence;
    const std::string place =
        at && at->line > 0
            ? fmt::format("file={},line={},", PercentEncode(at->file, kInProperty), at->line)
            : "";
    commands += fmt::format("::error {}title={}::{}\n", place, Name(first.judgement.verdict),
                            PercentEncode(RecordText(first), kInMessage));
  }
  return commands;
}

}  // namespace assay::reports
