#include "reports/check_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <span>
#include <sstream>

#include "reports/printable.h"

namespace assay::reports {
namespace {

constexpr size_t kNamesShown = 8;
constexpr size_t kUncomparedShown = 5;

std::string Row(std::string_view label, const std::string& text) {
  return text.empty() ? "" : fmt::format("  {:<10} {}\n", label, Printable(text));
}

std::string DivergenceText(const oracle::Divergence& divergence) {
  std::string text;
  if (!divergence.file.empty()) {
    std::string source = divergence.source;
    std::ranges::replace_if(source, [](char it) { return it == '\t' || it == '\r'; }, ' ');
    source.erase(0, source.find_first_not_of(' '));
    text += Row("at", fmt::format("{}:{}: {}", divergence.file, divergence.line, source));
  }
  const size_t width =
      std::max(divergence.reference.bytes.size(), divergence.candidate.bytes.size());
  const auto site = [&](const oracle::Site& it) {
    return it.bytes.empty() ? it.text : fmt::format("{:<{}}  {}", it.bytes, width, it.text);
  };
  return text + Row("reference", site(divergence.reference)) +
         Row("candidate", site(divergence.candidate)) + Row("field", divergence.field) +
         Row("effect", divergence.effect);
}

std::string FindingText(const Finding& finding) {
  std::string text = RecordText(*finding.records.front());
  std::vector<std::string> others;
  for (const Record* record : std::span(finding.records).subspan(1)) others.push_back(record->name);
  if (others.empty()) return text;
  return text + Row("same cause", fmt::format("{} more: {}", others.size(), SomeOf(others)));
}

std::string UncomparedText(const CheckReport& report) {
  std::map<std::string_view, size_t> counts;
  for (const Record& record : report.records) {
    for (const std::string& aspect : record.judgement.uncompared) ++counts[aspect];
  }
  std::vector<std::pair<std::string_view, size_t>> rows(counts.begin(), counts.end());
  std::ranges::stable_sort(rows, std::greater(), [](const auto& row) { return row.second; });
  std::string text;
  for (size_t index = 0; index < std::min(rows.size(), kUncomparedShown); ++index) {
    text += fmt::format("not compared in {}: {}\n", Counted(rows[index].second, "case"),
                        Printable(rows[index].first));
  }
  if (rows.size() <= kUncomparedShown) return text;
  return text +
         fmt::format("not compared: {} more, which --json lists\n", rows.size() - kUncomparedShown);
}

}  // namespace

std::string Counted(size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string WithVariant(const std::string& name, const std::string& variant) {
  return variant.empty() ? name : fmt::format("{} ({})", name, variant);
}

std::string SomeOf(const std::vector<std::string>& names) {
  const std::span shown = std::span(names).first(std::min(names.size(), kNamesShown));
  return fmt::format("{}{}", fmt::join(shown, ", "), names.size() > shown.size() ? ", ..." : "");
}

std::string FailureText(const Record& record) {
  std::string text =
      record.judgement.divergence ? DivergenceText(*record.judgement.divergence) : "";
  std::istringstream detail(PrintableLines(record.judgement.detail));
  for (std::string line; std::getline(detail, line);) text += "  " + line + "\n";
  return text + Row("also", SomeOf(record.judgement.further_causes)) + Row("repeat", record.repeat);
}

std::string RecordText(const Record& record) {
  return fmt::format("{}: {}: {}\n{}", Name(record.judgement.verdict),
                     Printable(WithVariant(record.name, record.variant)),
                     Printable(record.judgement.reason), FailureText(record));
}

std::string SummaryLine(const CheckReport& report) {
  std::vector<std::string> counts;
  counts.reserve(kVerdictNames.size());
  for (const std::string_view name : kVerdictNames) {
    counts.push_back(fmt::format("{} {}", Count(report, *VerdictNamed(name)), name));
  }
  const auto excused = std::ranges::count(report.records, true, &Record::excused);
  const Shard& shard = report.shard;
  return fmt::format(
      "{}{}, {} against {}: {}{}", Counted(report.records.size(), "case"),
      shard.count > 1 ? fmt::format(" in shard {}/{}", shard.index, shard.count) : "",
      Printable(report.candidate), Printable(report.reference), fmt::join(counts, ", "),
      excused > 0 ? fmt::format(" ({} excused by the baseline)", excused) : "");
}

std::string FindingsText(const CheckReport& report) {
  std::string text;
  for (const Finding& finding : Findings(report)) {
    if (!finding.records.front()->excused) text += FindingText(finding) + "\n";
  }
  for (const std::string& entry : report.stale) {
    text += fmt::format("no longer fails as the baseline says: {}\n", Printable(entry));
  }
  text += UncomparedText(report);
  for (const std::string& why : report.left_out)
    text += fmt::format("left out {}\n", Printable(why));
  return text;
}

std::string CheckText(const CheckReport& report) {
  return FindingsText(report) + SummaryLine(report) + "\n";
}

}  // namespace assay::reports
