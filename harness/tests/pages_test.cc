// The HTML reports, in a real browser.
#include <fmt/core.h>
#include <unistd.h>

#include "harness/tests/sandbox_testing.h"
#include "reports/check_html.h"
#include "reports/mutation/report.h"

namespace assay {
namespace {

using mutants::Evidence;
using mutants::Outcome;
using testing::HasSubstr;

const std::string kHostileName = "</script><img src=x onerror=\"document.title='run'\">'&amp;";

class Pages : public Sandbox {
 protected:
  // What the body of a JavaScript function returns, after the page has loaded.
  std::string Evaluate(const std::string& page, const std::string& body, bool dark, int width) {
    Write("page.html", page + "<script>let shown; try { shown = (() => {" + body +
                           "})() } catch (error) { shown = error.stack }"
                           "document.documentElement.textContent = `[${shown}]`</script>");
    Words words = {"chromium",
                   "--headless",
                   "--disable-gpu",
                   "--no-first-run",
                   "--disable-background-networking",
                   "--disable-component-update",
                   "--user-data-dir=" + Path("profile").string(),
                   fmt::format("--window-size={},800", width),
                   fmt::format("--blink-settings=preferredColorScheme={}", dark ? 0 : 1),
                   "--dump-dom",
                   Path("page.html")};
    if (geteuid() == 0) words.push_back("--no-sandbox");  // Chromium has no sandbox for root.
    const ProcessResult ran = Run(words);
    EXPECT_TRUE(ran.Succeeded()) << ran;
    return ran.standard_output.substr(0, 1000);
  }
};

// No element came of the hostile name, it shows as it is, and nothing makes the page too wide.
const std::string kSoundness = R"js(
  const sound = !document.querySelector('img') && document.title.startsWith('assay') &&
      document.body.textContent.includes(`onerror="document.title='run'">'&amp;`) &&
      document.documentElement.scrollWidth <= innerWidth;
  const dark = getComputedStyle(document.body).backgroundColor.match(/\d+/)[0] < 128;
)js";

reports::MutationReport LargeReport() {
  reports::MutationReport report{
      .faults = {{"even", "Here", "", "Try evenly."}, {"odd", "There", "", "Try oddly."}},
      .programs = {kHostileName},
      .left_out = {kHostileName}};
  for (int i = 0; i < 50'000; ++i) {
    report.mutants.push_back({.id = fmt::format("{}/form{}/64", i % 2 == 0 ? "even" : "odd", i),
                              .family = i % 5 == 0 ? "sse" : "general",
                              .outcome = i < 10'000 ? Outcome::kKilled : Outcome::kSurvived,
                              .evidence = i < 10'000 ? Evidence::kOutput : Evidence::kStructure,
                              .program = kHostileName,
                              .good = {"29 c8", "sub eax, ecx"},
                              .bad = {"2b c8", "sub ecx, eax"}});
  }
  return report;
}

TEST_F(Pages, TheMutationPageSearchesFiftyThousandMutantsWithFewElements) {
  const std::string page = reports::MutationHtml(LargeReport());
  const std::string actions = kSoundness + R"js(
    const count = () => document.getElementById('count').textContent;
    const seen = [sound, dark, document.querySelectorAll('*').length < 2000, count()];
    document.getElementById('more').click();
    seen.push(count());
    document.querySelector('.heat [data-fault=odd][data-family=sse]').click();
    seen.push(count());
    const query = document.getElementById('query');
    query.value = 'FORM12345/64 2b';
    query.dispatchEvent(new Event('input', {bubbles: true}));
    const cells = document.querySelector('.survivors tbody').rows[0].cells;
    return [...seen, count(), cells[2].textContent, cells[3].textContent].join('|');
  )js";
  const std::string seen =
      "|true|100 of 40000 shown|200 of 40000 shown|100 of 4000 shown|1 of 1 shown|"
      "2b c8sub ecx, eax|Try oddly.]";
  EXPECT_THAT(Evaluate(page, actions, /*dark=*/false, 1300), HasSubstr("[true|false" + seen));
  EXPECT_THAT(Evaluate(page, actions, /*dark=*/true, 500), HasSubstr("[true|true" + seen));
}

TEST_F(Pages, TheCheckPageGroupsByCauseAndSetsEncodingsSideBySide) {
  const oracle::Judgement judgement = {
      .verdict = oracle::Verdict::kDiffer,
      .reason = kHostileName,
      .detail = kHostileName,
      .cause = "opcode of sub",
      .divergence = {{kHostileName, 7, "sub %ecx, %eax", {1, "29 c8"}, {1, "2b c8"}}}};
  const std::string page = reports::CheckHtml({.reference = "gnu",
                                               .candidate = kHostileName,
                                               .records = {{.name = "a", .judgement = judgement},
                                                           {.name = "b", .judgement = judgement},
                                                           {.name = kHostileName}}});
  const std::string seen = Evaluate(page, kSoundness + R"js(
    const [good, bad] = document.querySelectorAll('article .columns b');
    return [sound, document.querySelectorAll('article').length, good.textContent, bad.textContent,
            good.getBoundingClientRect().top === bad.getBoundingClientRect().top,
            document.querySelector('article pre').textContent.endsWith(':7\nsub %ecx, %eax')].join('|');
  )js",
                                    /*dark=*/false, 1300);
  EXPECT_THAT(seen, HasSubstr("[true|2|29 c8|2b c8|true|true]"));
}

}  // namespace
}  // namespace assay
