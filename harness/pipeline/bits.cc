#include "harness/pipeline/bits.h"

#include <algorithm>

#include "corpus/files.h"

namespace assay {
namespace {

bool Mentions(const std::filesystem::path& file, std::initializer_list<std::string_view> words) {
  const std::string text = ReadFile(file).value_or("");
  return std::ranges::any_of(words, [&](auto word) { return text.contains(word); });
}

}  // namespace

int BitsOfTarget(const std::string& target) { return target == "linux64" ? 64 : 32; }

int BitsOfCase(const corpus::Case& subject) {
  if (subject.target != "multiboot") return BitsOfTarget(subject.target);
  if (subject.bits) return *subject.bits;
  if (subject.script && Mentions(*subject.script, {"elf64-x86-64", "i386:x86-64"})) return 64;
  if (subject.script && Mentions(*subject.script, {"elf32-i386", "(i386)", "(\"i386\")"}))
    return 32;
  const auto has_long_mode = [](const std::filesystem::path& source) {
    return Mentions(source, {".code64", "%rsp", "%rax", " rsp,", " rax,"});
  };
  return std::ranges::any_of(subject.sources, has_long_mode) ? 64 : 32;
}

}  // namespace assay
