#include "reports/check_html.h"

#include <fmt/format.h>

#include "reports/check_text.h"
#include "reports/html/page.h"
#include "reports/printable.h"

namespace assay::reports {
namespace {

// For text that must stay on one line.
std::string HtmlLine(std::string_view bytes) { return Html(Printable(bytes)); }

std::string_view VerdictClass(oracle::Verdict verdict) {
  if (verdict == oracle::Verdict::kAgree) return "good";
  return verdict == oracle::Verdict::kInconclusive ? "unsure" : "bad";
}

std::string Preformatted(std::string_view text) {
  return text.empty() ? "" : "<pre>" + Html(text) + "</pre>";
}

std::string EncodingCard(std::string_view toolchain, const oracle::Site& site) {
  return fmt::format(
      "<div class=card><span class=faint>{} at {:#x}</span><pre><b>{}</b>\n{}</pre></div>",
      HtmlLine(toolchain), site.address, Html(site.bytes), Html(site.text));
}

std::string DivergenceHtml(const CheckReport& report, const oracle::Divergence& divergence) {
  std::string markup;
  if (!divergence.file.empty()) {
    markup += fmt::format("<pre><span class=faint>{}:{}</span>\n{}</pre>",
                          HtmlLine(divergence.file), divergence.line, Html(divergence.source));
  }
  if (!divergence.reference.bytes.empty() || !divergence.candidate.bytes.empty()) {
    markup += "<div class=columns>" + EncodingCard(report.reference, divergence.reference) +
              EncodingCard(report.candidate, divergence.candidate) + "</div>";
  }
  if (!divergence.field.empty()) markup += "<p>Field: " + Html(divergence.field) + "</p>";
  if (!divergence.effect.empty()) markup += "<p>Effect: " + Html(divergence.effect) + "</p>";
  return markup;
}

std::string RecordHtml(const CheckReport& report, const Record& record, bool open) {
  const oracle::Judgement& judgement = record.judgement;
  return fmt::format("<details{}><summary><code>{}</code> {}</summary>{}{}{}</details>\n",
                     open ? " open" : "", HtmlLine(WithVariant(record.name, record.variant)),
                     HtmlLine(judgement.reason),
                     judgement.divergence ? DivergenceHtml(report, *judgement.divergence) : "",
                     Preformatted(judgement.detail),
                     Preformatted(record.repeat.empty() ? "" : "$ " + record.repeat));
}

std::string FindingHtml(const CheckReport& report, const Finding& finding) {
  const Record& first = *finding.records.front();
  const size_t count = finding.records.size();
  std::string markup = fmt::format(
      "<article class=card><h3><span class={}>{}</span> {}</h3><p class=faint>{}{}</p>\n",
      VerdictClass(first.judgement.verdict), Name(first.judgement.verdict),
      HtmlLine(first.judgement.cause), Counted(count, "case"),
      first.excused ? ", excused by the baseline" : "");
  markup += RecordHtml(report, first, /*open=*/!first.excused);
  if (count > 1) {
    markup += fmt::format("<details><summary>{} more with this cause</summary>\n", count - 1);
    for (size_t i = 1; i < count; ++i) markup += RecordHtml(report, *finding.records[i], false);
    markup += "</details>";
  }
  return markup + "</article>\n";
}

std::string CaseTable(const CheckReport& report) {
  std::string rows;
  for (const Record& record : report.records) {
    const oracle::Judgement& judgement = record.judgement;
    rows += fmt::format("<tr><td><code>{}</code><td>{}<td class={}>{}<td>{}</tr>\n",
                        HtmlLine(record.name), HtmlLine(record.target),
                        VerdictClass(judgement.verdict), Name(judgement.verdict),
                        HtmlLine(fmt::to_string(fmt::join(judgement.uncompared, "; "))));
  }
  return "<details><summary>Each case, and what went uncompared in it</summary>" +
         Table("cases", {"Case", "Target", "Verdict", "Uncompared"}, rows) + "</details>";
}

std::string VerdictTiles(const CheckReport& report) {
  const auto tile = [&](oracle::Verdict verdict, Tile::Tone tone) {
    const int count = Count(report, verdict);
    return Tile{std::to_string(count), std::string(Name(verdict)),
                count == 0 ? Tile::Tone::kPlain : tone};
  };
  return Tiles({tile(oracle::Verdict::kAgree, Tile::Tone::kGood),
                tile(oracle::Verdict::kDiffer, Tile::Tone::kBad),
                tile(oracle::Verdict::kRefused, Tile::Tone::kBad),
                tile(oracle::Verdict::kInconclusive, Tile::Tone::kUnsure)});
}

}  // namespace

std::string FindingsHtml(const CheckReport& report) {
  std::string markup;
  for (const Finding& finding : Findings(report)) markup += FindingHtml(report, finding);
  return PageSection("Findings", markup.empty() ? "None." : "Failures with one cause are grouped.",
                     markup);
}

std::string CheckHtml(const CheckReport& report) {
  std::string subtitle = fmt::format("{} against {}", report.candidate, report.reference);
  if (report.shard.count > 1) {
    subtitle += fmt::format(", shard {} of {}", report.shard.index, report.shard.count);
  }
  return Render({.title = "assay check",
                 .subtitle = subtitle,
                 .body = VerdictTiles(report) + FindingsHtml(report) +
                         ListSection("Baseline entries that no longer fail", report.stale) +
                         ListSection("Left out", report.left_out) +
                         PageSection("Cases", "", CaseTable(report))});
}

}  // namespace assay::reports
