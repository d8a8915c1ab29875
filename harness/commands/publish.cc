#include "harness/commands/publish.h"

#include "reports/check_html.h"
#include "reports/check_json.h"
#include "reports/check_junit.h"
#include "reports/check_text.h"

namespace assay {
namespace {

template <typename Report>
struct Renderers {
  std::string (*text)(const Report&);
  std::string (*json)(const Report&);
  std::string (*junit)(const Report&);
  std::string (*html)(const Report&);
};

template <typename Report>
Result<int> PublishWith(const Renderers<Report>& as, const Report& report, const Outputs& outputs,
                        Console& console) {
  console.out << as.text(report) << std::flush;
  const Progress progress(console, "writing reports", 0);
  return WriteOutput(outputs.json, [&] { return as.json(report); })
      .and_then([&] { return WriteOutput(outputs.junit, [&] { return as.junit(report); }); })
      .and_then([&] { return WriteOutput(outputs.html, [&] { return as.html(report); }); })
      .transform([&] { return reports::ExitCode(report); });
}

}  // namespace

Result<int> Publish(const reports::CheckReport& report, const Outputs& outputs, Console& console) {
  const auto junit = [](const reports::CheckReport& it) {
    return reports::JunitXml({reports::CheckSuite(it)});
  };
  return PublishWith({reports::CheckText, reports::CheckJson, junit, reports::CheckHtml}, report,
                     outputs, console);
}

Result<int> Publish(const reports::MutationReport& report, const Outputs& outputs,
                    Console& console) {
  return PublishWith(
      {reports::MutationText, reports::MutationJson, reports::MutationJunit, reports::MutationHtml},
      report, outputs, console);
}

}  // namespace assay
