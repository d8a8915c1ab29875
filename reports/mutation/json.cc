// The mutation report as JSON, written and read back.
#include <algorithm>
#include <stdexcept>

#include "reports/json_document.h"
#include "reports/mutation/report.h"

namespace assay::reports {
namespace {

using mutants::Evidence;
using mutants::Fate;
using mutants::Listing;
using mutants::Outcome;
using mutants::Tally;

Json ListingJson(const Listing& listing) {
  return {{"bytes", listing.bytes}, {"text", listing.text}};
}

// Members at their defaults are left out, since there are tens of thousands of these.
Json FateJson(const Fate& fate) {
  Json json = Json::object();
  json["id"] = fate.id;
  json["outcome"] = Name(fate.outcome);
  json["family"] = fate.family;
  if (fate.silent) json["silent"] = true;
  if (fate.crashed) json["crashed"] = true;
  if (fate.evidence != Evidence::kNone) {
    json["evidence"] = Name(fate.evidence);
    json["program"] = fate.program;
  }
  if (!fate.good.bytes.empty()) {
    json["good"] = ListingJson(fate.good);
    json["bad"] = ListingJson(fate.bad);
  }
  return json;
}

void AppendFates(std::string& document, std::string_view key, const std::vector<Fate>& fates) {
  AppendList(document, key, fates.size(), [&](size_t index) { return FateJson(fates[index]); });
}

Json TallyJson(const Tally& tally) {
  Json json = {{"total", tally.Total()}};
  for (size_t i = 0; i < mutants::kOutcomeNames.size(); ++i) {
    json[std::string(mutants::kOutcomeNames[i])] = tally.Of(static_cast<Outcome>(i));
  }
  json["score"] = tally.Score();
  json["combined_score"] = tally.CombinedScore();
  return json;
}

Json MutationSummaryJson(const MutationReport& report) {
  const Tally all = mutants::TallyAll(report.mutants);
  const Tally silent = mutants::TallySilent(report.mutants);
  Json summary = TallyJson(all);
  summary["silent_score"] = silent.Score();
  summary["silent"] = TallyJson(silent);
  for (const Evidence cause : mutants::kCausesOfDeath) {
    summary["killed_by"][std::string(Name(cause))] = all.Of(cause);
  }
  summary["seen_by_structure"] = all.Of(Evidence::kStructure);
  summary["seen_by_build"] = all.Of(Evidence::kBuild);
  summary["crashed"] = all.Crashed();
  summary["controls_killed"] = mutants::TallyAll(report.controls).Of(Outcome::kKilled);
  return summary;
}

template <typename Enum, size_t kCount>
Enum ReadName(const std::array<std::string_view, kCount>& names, const std::string& name) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) throw std::invalid_argument("unknown name \"" + name + '"');
  return static_cast<Enum>(found - names.begin());
}

Listing ReadListing(const Json& fate, const char* key) {
  if (!fate.contains(key)) return {};
  return {.bytes = fate.at(key).at("bytes"), .text = fate.at(key).at("text")};
}

std::vector<Fate> ReadFates(const Json& list) {
  std::vector<Fate> fates;
  for (const Json& json : list.get_ref<const Json::array_t&>()) {
    fates.push_back({
        .id = json.at("id"),
        .family = json.at("family"),
        .outcome = ReadName<Outcome>(mutants::kOutcomeNames, json.at("outcome")),
        .evidence = ReadName<Evidence>(mutants::kEvidenceNames, json.value("evidence", "")),
        .program = json.value("program", ""),
        .silent = json.value("silent", false),
        .crashed = json.value("crashed", false),
        .good = ReadListing(json, "good"),
        .bad = ReadListing(json, "bad"),
    });
  }
  return fates;
}

}  // namespace

MutationReport ReadMutationReport(const Json& document) {
  MutationReport report{.shard = ReadShard(document.at("shard")),
                        .mutants = ReadFates(document.at("mutants")),
                        .controls = ReadFates(document.at("controls")),
                        .programs = document.at("programs"),
                        .left_out = document.at("left_out"),
                        .inconclusive = document.at("inconclusive"),
                        .failing = document.at("failing")};
  if (document.contains("min_score")) report.min_score = document.at("min_score").get<double>();
  for (const Json& fault : document.at("faults")) {
    report.faults.push_back(
        {fault.at("name"), fault.at("place"), fault.at("description"), fault.at("advice")});
  }
  return report;
}

std::string MutationJson(const MutationReport& report) {
  Json faults = Json::array();
  for (const FaultNote& fault : report.faults) {
    faults.push_back({{"name", fault.name},
                      {"place", fault.place},
                      {"description", fault.description},
                      {"advice", fault.advice}});
  }
  Json document = NewDocument("mutate");
  document["shard"] = ShardJson(report.shard);
  if (report.min_score) document["min_score"] = *report.min_score;
  document["summary"] = MutationSummaryJson(report);
  document["left_out"] = report.left_out;
  document["inconclusive"] = report.inconclusive;
  document["failing"] = report.failing;
  document["programs"] = report.programs;
  document["faults"] = std::move(faults);
  std::string text = Dump(document);
  AppendFates(text, "controls", report.controls);
  AppendFates(text, "mutants", report.mutants);
  return text;
}

std::expected<MutationReport, std::string> ReadMutationJson(std::string_view text) {
  return ReadDocument(text, "mutate", ReadMutationReport);
}

}  // namespace assay::reports
