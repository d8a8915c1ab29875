#include "reports/nightly/history.h"

#include "reports/json_document.h"

namespace assay::reports {
namespace {

Night ReadNight(const Json& night) {
  return {.time = night.at("time"),
          .seed = night.at("seed"),
          .passed = night.at("passed"),
          .cases = night.at("cases"),
          .findings = night.at("findings"),
          .score = night.at("score"),
          .combined_score = night.at("combined_score")};
}

}  // namespace

std::string NightJson(const Night& night) {
  Json document = NewDocument("history");
  document.update({{"time", night.time},
                   {"seed", night.seed},
                   {"passed", night.passed},
                   {"cases", night.cases},
                   {"findings", night.findings},
                   {"score", night.score},
                   {"combined_score", night.combined_score}});
  return Dump(document);
}

std::expected<Night, std::string> ReadNightJson(std::string_view text) {
  return ReadDocument(text, "history", ReadNight);
}

}  // namespace assay::reports
