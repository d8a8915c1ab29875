#include "harness/gate/baseline.h"

#include <fmt/core.h>

#include <algorithm>

#include "corpus/files.h"
#include "corpus/toml_reader.h"
#include "corpus/toml_text.h"
#include "harness/system/replace_file.h"
#include "reports/printable.h"

namespace assay {
namespace {

constexpr int kBaselineFormat = 1;

std::set<std::string> ReadSet(TomlReader& table, std::string_view key) {
  const std::vector<std::string> items = table.Strings(key).value_or(std::vector<std::string>());
  return {items.begin(), items.end()};
}

void ReadEntry(TomlReader& entry, Baseline& baseline) {
  const auto verdict = reports::VerdictNamed(entry.String("verdict").value_or(""));
  const std::optional<std::string> cause = entry.String("cause");
  std::set<std::string> cases = ReadSet(entry, "cases");
  if (!verdict || verdict == oracle::Verdict::kAgree) {
    return entry.Reject("verdict", "`verdict` must be differ, refused or inconclusive");
  }
  if (!cause) return entry.Reject("cause", "an entry needs the `cause` that it excuses");
  baseline.excused[{*verdict, *cause}].merge(cases);
}

std::string ListLine(std::string_view key, const std::set<std::string>& items) {
  return fmt::format("{} = {}\n", key, TomlList({items.begin(), items.end()}, items.size() < 2));
}

// TOML holds only valid UTF-8.
std::string EntryName(const reports::Record& record) {
  return record.fresh ? kFreshPrefix : reports::Printable(record.name);
}

// A second fault must not hide behind one that is excused.
std::set<Signature> AllSignatures(const oracle::Judgement& judgement) {
  if (judgement.verdict == oracle::Verdict::kAgree) return {};
  std::set<Signature> all = {SignatureOf(judgement)};
  for (const std::string& cause : judgement.further_causes)
    all.insert({judgement.verdict, reports::Printable(cause)});
  return all;
}

}  // namespace

Signature SignatureOf(const oracle::Judgement& judgement) {
  return {judgement.verdict, reports::Printable(judgement.cause)};
}

std::string Describe(const Signature& signature) {
  return fmt::format("{}: {}", reports::Name(signature.verdict), signature.cause);
}

Result<Baseline> LoadBaseline(const std::filesystem::path& path) {
  Result<TomlReader> root = ReadFile(path).and_then(
      [&](const std::string& text) { return TomlReader::Parse(text, path); });
  if (!root) return Fail(root);
  if (root->Integer("format", 1, INT32_MAX) != kBaselineFormat) {
    return Fail(fmt::format("not a baseline with `format = {}`", kBaselineFormat), path);
  }
  Baseline baseline;
  for (TomlReader& entry : root->Tables("excused")) ReadEntry(entry, baseline);
  if (std::optional<TomlReader> corpus = root->Table("corpus")) {
    baseline.cases = ReadSet(*corpus, "cases");
    baseline.generated_cases = corpus->Integer("generated", 0, INT32_MAX).value_or(0);
  }
  if (std::optional<TomlReader> mutants = root->Table("mutants")) {
    const bool all_but = mutants->Strings("not_killed").has_value();
    baseline.killed = {all_but, ReadSet(*mutants, all_but ? "not_killed" : "killed")};
  }
  return root->Finish().transform([&] { return std::move(baseline); });
}

Result<void> SaveBaseline(const Baseline& baseline, const std::filesystem::path& path) {
  std::string text = fmt::format(
      "# What assay's gate accepts as known. --update-baseline rewrites this file.\nformat = {}\n",
      kBaselineFormat);
  for (const auto& [signature, cases] : baseline.excused) {
    text += fmt::format("\n[[excused]]\nverdict = \"{}\"\ncause = {}\n{}",
                        reports::Name(signature.verdict), TomlString(signature.cause),
                        ListLine("cases", cases));
  }
  if (!baseline.cases.empty() || baseline.generated_cases > 0) {
    text += fmt::format("\n[corpus]\ngenerated = {}\n{}", baseline.generated_cases,
                        ListLine("cases", baseline.cases));
  }
  if (baseline.killed.all_but || !baseline.killed.ids.empty()) {
    text += "\n[mutants]\n" +
            ListLine(baseline.killed.all_but ? "not_killed" : "killed", baseline.killed.ids);
  }
  return ReplaceFile(path, text);
}

void ApplyBaseline(const Baseline& baseline, reports::CheckReport& report) {
  for (reports::Record& record : report.records) {
    const std::set<Signature> now = AllSignatures(record.judgement);
    const std::string name = EntryName(record);
    size_t known = 0;
    for (const auto& [signature, cases] : baseline.excused) {
      if (!record.fresh && !cases.contains(name)) continue;
      if (now.contains(signature)) {
        ++known;
      } else if (!record.fresh) {
        report.stale.push_back(name + ": " + Describe(signature));
      }
    }
    record.excused = !now.empty() && known == now.size();
  }
  std::ranges::sort(report.stale);
}

void ExcuseFailures(const reports::CheckReport& report, Baseline& baseline) {
  for (const reports::Record& record : report.records) {
    const std::string name = EntryName(record);
    for (auto& [signature, cases] : baseline.excused) {
      if (!record.fresh) cases.erase(name);
    }
    for (const Signature& signature : AllSignatures(record.judgement))
      baseline.excused[signature].insert(name);
  }
  std::erase_if(baseline.excused, [](const auto& entry) { return entry.second.empty(); });
}

}  // namespace assay
