#include "reports/html/page.h"

#include <fmt/core.h>

#include <array>

#include "reports/printable.h"

namespace assay::reports {
namespace {

constexpr std::string_view kSharedStyle = R"css(
:root {
  color-scheme: light dark;
  --paper: #fbfbf9; --card: #fff; --ink: #1d2228; --faint: #5b6570; --rule: #dfe2e5;
  --good: #16734a; --bad: #b3261e; --unsure: #8a5a00; --accent: #1f5fbf;
}
@media (prefers-color-scheme: dark) {
  :root {
    --paper: #14171b; --card: #1c2026; --ink: #e4e7ea; --faint: #9aa4af; --rule: #323841;
    --good: #5cc999; --bad: #ff8f85; --unsure: #e8b64c; --accent: #7fb0ff;
  }
}
* { box-sizing: border-box; }
body { margin: 0 auto; padding: 1.5rem 1rem 4rem; max-width: 76rem; background: var(--paper);
       color: var(--ink); font: 15px/1.45 system-ui, sans-serif; }
h1 { margin: 0; font-size: 1.5rem; }
h2 { margin: 2rem 0 0; font-size: 1.15rem; }
h3 { margin: 0; font-size: 1rem; }
h3, p, li, summary { overflow-wrap: anywhere; }
p { margin: .25rem 0 .75rem; }
code, pre { font: 13px/1.4 ui-monospace, monospace; overflow-wrap: anywhere; }
pre { margin: .5rem 0; overflow-x: auto; }
summary, button { cursor: pointer; }
input, select, button { padding: .4rem .6rem; font: inherit; color: inherit;
                        background: var(--card); border: 1px solid var(--rule); border-radius: 6px; }
.faint { color: var(--faint); }
.good { color: var(--good); }
.bad { color: var(--bad); }
.unsure { color: var(--unsure); }
.card { margin: .75rem 0; padding: .75rem 1rem; min-width: 0; background: var(--card);
        border: 1px solid var(--rule); border-radius: 8px; }
.tiles { display: grid; gap: .5rem; grid-template-columns: repeat(auto-fit, minmax(8.5rem, 1fr)); }
.tiles .card { margin: 0; }
.tiles b { display: block; font-size: 1.6rem; font-variant-numeric: tabular-nums; }
.alert { border-color: var(--bad); color: var(--bad); }
.columns { display: grid; gap: 0 1.5rem; grid-template-columns: repeat(auto-fit, minmax(17rem, 1fr)); }
.columns > * { min-width: 0; }
.scroll { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .25rem .5rem; text-align: left; vertical-align: top;
         border-bottom: 1px solid var(--rule); }
thead th { color: var(--faint); font-size: .85rem; font-weight: 600; }
)css";

// Should escaping ever fail, the browser still fetches nothing.
constexpr std::string_view kContentPolicy =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

}  // namespace

std::string Html(std::string_view bytes) {
  std::string markup;
  for (const char letter : PrintableLines(bytes)) {
    if (!std::string_view("&<>\"'").contains(letter)) {
      markup += letter;
    } else {
      markup += fmt::format("&#{};", static_cast<int>(letter));
    }
  }
  return markup;
}

std::string Tiles(const std::vector<Tile>& tiles) {
  constexpr std::array kToneClasses = {"plain", "good", "bad", "unsure"};
  std::string markup = "<div class=tiles>";
  for (const Tile& tile : tiles) {
    markup +=
        fmt::format("<div class=card><b class={}>{}</b><span class=faint>{}</span></div>",
                    kToneClasses[static_cast<int>(tile.tone)], Html(tile.figure), Html(tile.label));
  }
  return markup + "</div>\n";
}

std::string Alerts(const std::vector<std::string>& lines) {
  std::string markup;
  for (const std::string& line : lines) {
    markup += "<p class='card alert' role=alert>" + Html(Printable(line)) + "</p>\n";
  }
  return markup;
}

std::string ListSection(std::string_view heading, const std::vector<std::string>& lines) {
  if (lines.empty()) return {};
  std::string items;
  for (const std::string& line : lines) items += "<li>" + Html(Printable(line)) + "</li>\n";
  return PageSection(heading, "", "<ul>" + items + "</ul>");
}

std::string PageSection(std::string_view heading, std::string_view explanation,
                        std::string_view markup) {
  return fmt::format("<section><h2>{}</h2><p class=faint>{}</p>\n{}</section>\n", Html(heading),
                     Html(explanation), markup);
}

std::string Table(std::string_view css_class, const std::vector<std::string>& headings,
                  std::string_view rows) {
  std::string head;
  for (const std::string& heading : headings) head += "<th>" + Html(heading) + "</th>";
  return fmt::format(
      "<div class=scroll><table class='{}'><thead><tr>{}</tr></thead><tbody>\n{}</tbody></table>"
      "</div>\n",
      css_class, head, rows);
}

std::string DataBlock(std::string_view id, std::string_view json) {
  std::string markup = fmt::format("<script type=application/json id={}>", id);
  // Entities mean nothing inside a script, and only "<" can end one.
  for (const char letter : json) {
    if (letter == '<') {
      markup += "\\u003c";
    } else {
      markup += letter;
    }
  }
  return markup + "</script>\n";
}

std::string Render(const Page& page) {
  return fmt::format(
      "<!doctype html>\n<html lang=en><head><meta charset=utf-8>\n"
      "<meta http-equiv=Content-Security-Policy content=\"{0}\">\n"
      "<meta name=viewport content='width=device-width, initial-scale=1'>\n"
      "<title>{1}</title><style>{2}{3}</style></head>\n"
      "<body><header><h1>{1}</h1><p class=faint>{4}</p></header>\n<main>\n{5}</main>\n"
      "<script>{6}</script></body></html>\n",
      kContentPolicy, Html(page.title), kSharedStyle, page.style, Html(page.subtitle), page.body,
      page.script);
}

}  // namespace assay::reports
