#include "reports/check_json.h"

#include <algorithm>

#include "reports/json_document.h"

namespace assay::reports {
namespace {

Json SiteJson(const oracle::Site& site) {
  return {{"address", site.address}, {"bytes", site.bytes}, {"text", site.text}};
}

oracle::Site ReadSite(const Json& site) {
  return {.address = site.at("address"), .bytes = site.at("bytes"), .text = site.at("text")};
}

Json DivergenceJson(const std::optional<oracle::Divergence>& divergence) {
  if (!divergence) return nullptr;
  return {{"file", divergence->file},
          {"line", divergence->line},
          {"source", divergence->source},
          {"reference", SiteJson(divergence->reference)},
          {"candidate", SiteJson(divergence->candidate)},
          {"field", divergence->field},
          {"effect", divergence->effect}};
}

std::optional<oracle::Divergence> ReadDivergence(const Json& divergence) {
  if (divergence.is_null()) return std::nullopt;
  return oracle::Divergence{.file = divergence.at("file"),
                            .line = divergence.at("line"),
                            .source = divergence.at("source"),
                            .reference = ReadSite(divergence.at("reference")),
                            .candidate = ReadSite(divergence.at("candidate")),
                            .field = divergence.at("field"),
                            .effect = divergence.at("effect")};
}

Json RecordJson(const Record& record) {
  const oracle::Judgement& judgement = record.judgement;
  return {{"name", record.name},
          {"verdict", Name(judgement.verdict)},
          {"reason", judgement.reason},
          {"divergence", DivergenceJson(judgement.divergence)},
          {"cause", judgement.cause},
          {"detail", judgement.detail},
          {"uncompared", judgement.uncompared},
          {"further_causes", judgement.further_causes},
          {"target", record.target},
          {"variant", record.variant},
          {"repeat", record.repeat},
          {"excused", record.excused},
          {"fresh", record.fresh}};
}

Record ReadRecord(const Json& record) {
  const std::string name = record.at("verdict");
  const std::optional<oracle::Verdict> verdict = VerdictNamed(name);
  if (!verdict) throw std::invalid_argument("unknown verdict " + name);
  return {.name = record.at("name"),
          .target = record.at("target"),
          .variant = record.at("variant"),
          .judgement = {.verdict = *verdict,
                        .reason = record.at("reason"),
                        .detail = record.at("detail"),
                        .cause = record.at("cause"),
                        .divergence = ReadDivergence(record.at("divergence")),
                        .uncompared = record.at("uncompared"),
                        .further_causes = record.at("further_causes")},
          .repeat = record.at("repeat"),
          .excused = record.at("excused"),
          .fresh = record.at("fresh")};
}

}  // namespace

CheckReport ReadCheckReport(const Json& document) {
  CheckReport report{.reference = document.at("reference"),
                     .candidate = document.at("candidate"),
                     .shard = ReadShard(document.at("shard")),
                     .left_out = document.at("left_out"),
                     .stale = document.at("stale")};
  for (const Json& record : document.at("cases").get_ref<const Json::array_t&>()) {
    report.records.push_back(ReadRecord(record));
  }
  return report;
}

std::string CheckJson(const CheckReport& report) {
  Json document = NewDocument("check");
  document["reference"] = report.reference;
  document["candidate"] = report.candidate;
  document["shard"] = ShardJson(report.shard);
  for (const std::string_view name : kVerdictNames) {
    document["summary"][name] = Count(report, *VerdictNamed(name));
  }
  document["summary"]["excused"] = std::ranges::count(report.records, true, &Record::excused);
  document["left_out"] = report.left_out;
  document["stale"] = report.stale;
  std::string text = Dump(document);
  AppendList(text, "cases", report.records.size(),
             [&](size_t index) { return RecordJson(report.records[index]); });
  return text;
}

std::expected<CheckReport, std::string> ReadCheckJson(std::string_view text) {
  return ReadDocument(text, "check", ReadCheckReport);
}

}  // namespace assay::reports
