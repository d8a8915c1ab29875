#include <algorithm>
#include <cstdlib>
#include <new>
#include <string>
#include <vector>

#include "toolchain/command_line.h"
#include "toolchain/diagnostics.h"
#include "toolchain/files.h"
#include "toolchain/smith.h"

namespace smith {
namespace {

enum ExitCode : int { kSuccess = 0, kBadInput = 1, kWrongCall = 2 };

ExitCode WrongCall(std::string_view problem) {
  Print(Stream::kError, Format({.message = Join({problem, " (see smith --help)"})}));
  return kWrongCall;
}

void OutOfMemory() {
  Print(Stream::kError, "smith: error: out of memory\n");
  std::_Exit(kBadInput);
}

// In `smith a.s b.s` the output has more likely been forgotten than meant to be b.s.
bool LooksLikeSource(const CommandLine& line) {
  DiskFiles files;
  const std::optional<std::string_view> text = files.Read(line.output);
  if (!text) return false;
  for (const std::string_view suffix :
       {".s", ".S", ".asm", ".inc", ".ld", ".lds", ".c", ".cc", ".cpp", ".h"}) {
    if (line.output.ends_with(suffix)) return true;
  }
  if (line.options.format == OutputFormat::kTextObject) return false;
  if (text->contains('\0')) return false;
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{".text", ".data", ".section", ".glob"},
      [&](std::string_view word) { return text->contains(word); });
}

ExitCode Run(const CommandLine& line) {
  if (!line.error.empty()) return WrongCall(line.error);
  if (line.help || line.version) {
    Print(Stream::kOutput, line.help ? UsageText() : Join({"smith ", kVersion, "\n"}));
    return kSuccess;
  }
  if (line.output_is_bare && LooksLikeSource(line)) {
    return WrongCall(Join({"refusing to overwrite the source file ", Quote(line.output),
                           "; name the output with -o"}));
  }
  if (line.options.want_map && IsSameFile(line.map, line.output)) {
    return WrongCall("the map and the output are the same file");
  }

  DiskFiles files(DiskFiles::Use::kProgram);
  const Product product = Build(line.options, files);
  std::vector<OutputFile> outputs;
  if (line.options.want_map) outputs.push_back({line.map, product.map});
  outputs.push_back({line.output, product.image, line.options.format != OutputFormat::kTextObject});
  // Only now are the included files and the library's known.
  for (const OutputFile& output : outputs) {
    if (files.HasRead(output.path))
      return WrongCall(Join({"refusing to overwrite the input ", Quote(output.path)}));
  }

  for (const Diagnostic& warning : product.warnings) Print(Stream::kError, Format(warning));
  for (const Diagnostic& error : product.errors) Print(Stream::kError, Format(error));
  if (!product.errors.empty()) return kBadInput;
  const std::optional<Diagnostic> failure = ReplaceFiles(outputs);
  if (failure) Print(Stream::kError, Format(*failure));
  return failure ? kBadInput : kSuccess;
}

}  // namespace
}  // namespace smith

int main(int argc, char** argv) {
  std::set_new_handler(smith::OutOfMemory);
  return smith::Run(smith::ParseCommandLine({argv + std::min(argc, 1), argv + argc}));
}
