// The frame and the parts that all of assay's pages share. A page is one file, and loads nothing.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace assay::reports {

// Any bytes as the text of an element or of a quoted attribute. Line feeds and tabs stay.
std::string Html(std::string_view bytes);

// One figure in large type.
struct Tile {
  enum class Tone : uint8_t { kPlain, kGood, kBad, kUnsure };

  std::string figure;
  std::string label;
  Tone tone = Tone::kPlain;
};

// These take text, and give markup.
std::string Tiles(const std::vector<Tile>& tiles);
std::string Alerts(const std::vector<std::string>& lines);
std::string ListSection(std::string_view heading, const std::vector<std::string>& lines);

// `markup` under a heading and a sentence of explanation, which are text.
std::string PageSection(std::string_view heading, std::string_view explanation,
                        std::string_view markup);

// `rows` is markup; a wide table scrolls sideways on its own.
std::string Table(std::string_view css_class, const std::vector<std::string>& headings,
                  std::string_view rows);

// JSON that a script reads from the element with this id.
std::string DataBlock(std::string_view id, std::string_view json);

struct Page {
  std::string title;     // Text.
  std::string subtitle;  // Text.
  std::string body;      // Markup.
  std::string_view style;
  std::string_view script;
};

std::string Render(const Page& page);

}  // namespace assay::reports
