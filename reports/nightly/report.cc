#include "reports/nightly/report.h"

#include <fmt/format.h>

#include <algorithm>

#include "reports/check_json.h"
#include "reports/check_junit.h"
#include "reports/check_text.h"
#include "reports/json_document.h"
#include "reports/printable.h"

namespace assay::reports {
namespace {

JunitSuite GateSuite(const std::vector<std::string>& failures) {
  return {
      "gate",
      {{.group = "nightly",
        .name = "gate",
        .outcome = failures.empty() ? JunitCase::Outcome::kPassed : JunitCase::Outcome::kFailure,
        .message = failures.empty() ? "" : failures.front(),
        .text = fmt::to_string(fmt::join(failures, "\n"))}}};
}

NightlyReport ReadNightlyReport(const Json& document) {
  RequireKind(document.at("check"), "check");
  RequireKind(document.at("mutate"), "mutate");
  NightlyReport report{.seed = document.at("seed"),
                       .check = ReadCheckReport(document.at("check")),
                       .mutation = ReadMutationReport(document.at("mutate")),
                       .lost_kills = document.at("lost_kills"),
                       .vanished = document.at("vanished")};
  for (const Json& it : document.at("reproducers")) {
    report.reproducers.push_back({it.at("name"), it.at("path"), it.at("text")});
  }
  return report;
}

}  // namespace

std::vector<std::string> GateFailures(const NightlyReport& report) {
  std::vector<std::string> failures = GateFailures(report.mutation);
  const auto add = [&](const std::vector<std::string>& names, const char* noun, const char* what) {
    if (names.empty()) return;
    failures.push_back(fmt::format("{} {}: {}", Counted(names.size(), noun), what, SomeOf(names)));
  };
  std::vector<std::string> failing;
  for (const Record& record : report.check.records) {
    if (record.Fails()) failing.push_back(record.name);
  }
  add(failing, "case", "with a new failure");
  add(report.lost_kills, "mutant", "no longer killed");
  add(report.vanished, "case", "vanished");
  return failures;
}

std::vector<std::string> NightlySummary(const NightlyReport& report) {
  const mutants::Tally tally = mutants::TallyAll(report.mutation.mutants);
  return {SummaryLine(report.check),
          fmt::format("{} of them fresh, from seed {}",
                      std::ranges::count(report.check.records, true, &Record::fresh), report.seed),
          fmt::format("{}: score {}, combined {}", Counted(tally.Total(), "mutant"),
                      Percent(tally.Score()), Percent(tally.CombinedScore()))};
}

Night NightOf(const NightlyReport& report, const std::string& time) {
  const mutants::Tally tally = mutants::TallyAll(report.mutation.mutants);
  return {.time = time,
          .seed = report.seed,
          .passed = GateFailures(report).empty(),
          .cases = report.check.records.size(),
          .findings = Findings(report.check).size(),
          .score = tally.Score(),
          .combined_score = tally.CombinedScore()};
}

std::string NightlyText(const NightlyReport& report) {
  std::string text = FindingsText(report.check);
  for (const Reproducer& it : report.reproducers) {
    text += Printable(fmt::format("{} is reduced in {}", it.name, it.path)) + "\n";
  }
  for (const std::string& line : NightlySummary(report)) text += line + "\n";
  const std::vector<std::string> failures = GateFailures(report);
  for (const std::string& line : failures) text += "the gate fails: " + Printable(line) + "\n";
  return failures.empty() ? text + "the gate holds\n" : text;
}

std::string NightlyJunit(const NightlyReport& report) {
  return JunitXml({GateSuite(GateFailures(report)), CheckSuite(report.check)});
}

std::string UnfinishedJunit() { return JunitXml({GateSuite({"the run did not finish"})}); }

std::string NightlyJson(const NightlyReport& report) {
  Json document = NewDocument("nightly");
  document["passed"] = GateFailures(report).empty();
  document["failures"] = GateFailures(report);
  document["seed"] = report.seed;
  document["lost_kills"] = report.lost_kills;
  document["vanished"] = report.vanished;
  Json& reproducers = document["reproducers"] = Json::array();
  for (const Reproducer& it : report.reproducers) {
    reproducers.push_back({{"name", it.name}, {"path", it.path}, {"text", it.text}});
  }
  std::string text = Dump(document);
  AppendMember(text, "check", CheckJson(report.check));
  AppendMember(text, "mutate", MutationJson(report.mutation));
  return text;
}

std::expected<NightlyReport, std::string> ReadNightlyJson(std::string_view text) {
  return ReadDocument(text, "nightly", ReadNightlyReport);
}

}  // namespace assay::reports
