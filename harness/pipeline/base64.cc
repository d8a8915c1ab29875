#include "harness/pipeline/base64.h"

#include <fmt/format.h>

#include <cstdint>
#include <ranges>
#include <vector>

#include "toolchain/as/base64.h"

namespace assay {
namespace {

std::string SpelledLine(std::string_view line) {
  constexpr std::string_view kStart = "\t.base64\t\"";
  std::string bytes;
  if (!line.starts_with(kStart) || !line.ends_with('"') ||
      !smith::DecodeBase64(line.substr(kStart.size(), line.size() - kStart.size() - 1), bytes)) {
    return std::string(line);
  }
  return fmt::format("\t.byte\t{}", fmt::join(std::vector<uint8_t>(std::from_range, bytes), ","));
}

}  // namespace

std::string SpellOutBase64(std::string_view assembly) {
  return assembly | std::views::split('\n') |
         std::views::transform([](auto line) { return SpelledLine(std::string_view(line)); }) |
         std::views::join_with('\n') | std::ranges::to<std::string>();
}

}  // namespace assay
