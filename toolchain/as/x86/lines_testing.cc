#include "toolchain/as/x86/lines_testing.h"

#include <algorithm>

#include <span>
#include <sstream>
#include <stdexcept>

#include "toolchain/folder_testing.h"
#include "toolchain/limits.h"
#include "toolchain/memory_files.h"

namespace smith {
namespace {

// Each line has a slot of its own in the image, in which a mark follows its bytes.
constexpr size_t kSlotBytes = 32;
constexpr size_t kFirstSlot = 0x1240;
constexpr char kEndMark = 0x5a;
constexpr size_t kHeaderLines = 1;

// `first` is how many slots to leave empty, so that a line's address does not depend on its batch.
std::string SourceOf(const LineDialect& dialect, std::span<const std::string> lines,
                     size_t first = 0) {
  std::string source = ".globl _start; _start: .skip 0x1234; sym: .org " +
                       std::to_string(kFirstSlot + first * kSlotBytes) + "; .code" + dialect.code +
                       (dialect.intel ? "; .intel_syntax noprefix\n" : "\n");
  for (const std::string& line : lines) source.append(line).append("\n.byte 0x5a; .balign 32, 0\n");
  return source + "later = 5\n";
}

size_t IndexOfLine(size_t line) { return (line - kHeaderLines - 1) / 2; }

std::string HexInSlot(std::string_view image, size_t index) {
  const std::string_view slot = image.substr(kFirstSlot + index * kSlotBytes, kSlotBytes);
  std::string hex;
  for (const uint8_t byte : slot.substr(0, slot.rfind(kEndMark))) {
    hex += "0123456789abcdef"[byte >> 4];
    hex += "0123456789abcdef"[byte & 15];
  }
  return hex;
}

// smith writes nothing if any line is wrong, so those lines are blanked and it runs again.
void AssembleBatch(const LineDialect& dialect, std::vector<std::string> lines, size_t first,
                   Seam* seam, std::span<LineResult> results) {
  const Options options = {.inputs = {"lines.s"},
                           .base = 0,
                           .elf32 = dialect.code != "64",
                           .format = OutputFormat::kBinary};
  while (true) {
    MemoryFiles files(MemoryFiles::Contents{{"lines.s", SourceOf(dialect, lines, first)}});
    const Product product = Build(options, files, seam);
    if (product.errors.empty()) {
      for (size_t i = 0; i < lines.size(); ++i)
        results[i].hex = HexInSlot(product.image, first + i);
      return;
    }
    for (const Diagnostic& error : product.errors) {
      const size_t index = IndexOfLine(error.line);
      lines.at(index).clear();
      results[index].message = error.message;
    }
  }
}

}  // namespace

std::vector<LineResult> AssembleLinesWithSmith(const LineDialect& dialect,
                                               const std::vector<std::string>& lines, Seam* seam) {
  std::vector<LineResult> results(lines.size());
  for (size_t first = 0; first < lines.size(); first += kMaxErrors) {
    const size_t count = std::min(kMaxErrors, lines.size() - first);
    AssembleBatch(dialect, {&lines[first], &lines[first] + count}, first, seam,
                  {&results[first], count});
  }
  return results;
}

std::vector<LineResult> AssembleLinesWithGnu(const LineDialect& dialect,
                                             const std::vector<std::string>& lines) {
  const TestFolder folder;
  folder.Write("lines.s", SourceOf(dialect, lines));
  // -Z writes the object despite errors.
  const TestFolder::Outcome outcome = folder.Shell(
      (dialect.code == "64" ? "LC_ALL=C as -Z --64 lines.s -o lines.o 2>messages; ld"
                            : "LC_ALL=C as -Z --32 lines.s -o lines.o 2>messages; ld -m elf_i386") +
      std::string(" -Ttext=0 --noinhibit-exec --oformat binary lines.o -o image"));
  if (outcome.exit_code != 0) throw std::runtime_error("as or ld failed: " + outcome.output);
  const std::string image = folder.Read("image");
  std::istringstream messages(folder.Read("messages"));

  std::vector<LineResult> results(lines.size());
  for (size_t i = 0; i < lines.size(); ++i) results[i].hex = HexInSlot(image, i);
  constexpr std::string_view kFile = "lines.s:";
  for (std::string message; std::getline(messages, message);) {
    if (!message.starts_with(kFile) || message[kFile.size()] == ' ') continue;
    LineResult& result = results.at(IndexOfLine(std::stoul(message.substr(kFile.size()))));
    result.message += message.substr(message.find(' ') + 1);
    if (message.contains(": Error: ")) result.hex.clear();
  }
  return results;
}

}  // namespace smith
