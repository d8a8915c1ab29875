#include "harness/pipeline/shifted_layout.h"

#include <fmt/core.h>

#include <regex>
#include <sstream>

namespace assay {
namespace {

// {disp32} makes GNU as and llvm-mc take the form that smith always takes.
std::string WidenJumps(const std::string& text) {
  static const std::regex jump(
      R"(((?:^|[:;])[ \t]*)(j(?![er]?cxz)[a-z]+[ \t]+(?!short)[\w.$]+[ \t\r]*(?:$|[;#/])))",
      std::regex::icase);
  constexpr size_t kLongestJumpLine = 200;
  std::string widened;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line); widened += '\n') {
    const bool may_jump = line.size() < kLongestJumpLine &&
                          line.find_first_of("jJ") != std::string::npos && !line.contains('"');
    widened += may_jump ? std::regex_replace(line, jump, "$1{disp32} $2") : line;
  }
  return widened;
}

// Each section by another amount, so that no two keep their distance.
std::string Padding(int size) {
  return fmt::format(
      ".text\n.fill {0},1,0x90\n.section .rodata\n.fill {1},1,0\n.data\n.fill {2},1,0\n"
      ".bss\n.skip {3}\n",
      size, size + 16, size + 32, size + 48);
}

}  // namespace

Result<Program> ShiftLayout(const Program& program, Shift shift) {
  Program shifted = program;
  shifted.scratch = nullptr;
  std::vector<Source>& sources = shifted.job.sources;
  if (shift == Shift::kBranches) {
    for (Source& source : sources) {
      Result<Source> widened =
          shifted.MakeSource(source.origin, source.path.filename(), WidenJumps(source.text));
      if (!widened) return Fail(widened);
      source = std::move(*widened);
    }
  }
  // A script may need its first source to stay first, and may have little room.
  const bool free = !program.job.script;
  const int size = (free ? 0x11000 : 0) + (shift == Shift::kSections ? 0x30 : 0x107);
  const Result<Source> padding = shifted.MakeSource("padding.s", "padding.s", Padding(size));
  if (!padding) return Fail(padding);
  sources.insert(free ? sources.begin() : sources.end(), *padding);
  return shifted;
}

}  // namespace assay
