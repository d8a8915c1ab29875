#include "harness/toolchains/named.h"

#include <fmt/core.h>

#include "harness/installation.h"
#include "harness/system/words.h"

namespace assay {
namespace {

using Table = std::map<std::string_view, std::string_view>;

const Table kAssemblers = {
    {"gnu", "as --{bits} -I {include} {source} -o {object}"},
    {"llvm", "llvm-mc -filetype=obj -triple={arch}-linux-gnu -I {include} {source} -o {object}"},
    {"tcc", "tcc -m{bits} -c -I {include} {source} -o {object}"},
    {"yasm", "yasm -p gas -f elf{bits} -I {include} {source} -o {object}"},
};

// mold reads no SECTIONS command, and tcc no script at all.
const Table kLinkers = {
    {"gnu", "ld -m elf_{arch} -static {script_option} {objects} -o {output}"},
    {"lld", "ld.lld -m elf_{arch} -static --threads=1 {script_option} {objects} -o {output}"},
    {"mold", "mold -m elf_{arch} -static --no-fork --no-threads {objects} -o {output}"},
    {"tcc", "tcc -m{bits} -nostdlib -static {objects} -o {output}"},
};

const Table kWholeToolchains = {
    {"gnu", "gnu+gnu"}, {"llvm", "llvm+lld"}, {"tcc", "tcc+tcc"}, {"yasm", "yasm+gnu"}};

const Table kPackages = {
    {"as", "binutils"},
    {"ld", "binutils"},
    {"gcc", "gcc"},
    {"llvm-mc", "llvm"},
    {"ld.lld", "lld"},
    {"mold", "mold"},
    {"tcc", "tcc"},
    {"yasm", "yasm"},
    {"git", "git"},
    {"qemu-system-x86_64", "qemu-system-x86"},
    {"palbart", "palbart"},
    {"pdp8", "simh"},
    {"z80-unknown-coff-as", "binutils-z80"},
    {"z80-unknown-coff-ld", "binutils-z80"},
};

// palbart reads one file, and writes beside it; so sed joins the sources, each up to its `$`.
// Without -e it would quietly make links for off-page references.
Steps PalbartSteps() {
  return {{"sed", "-s", "-n", "/^[[:space:]]*[$]/,$!w program.pal", "{sources}"},
          {"palbart", "-e", "-$", "program.pal"},
          {"mv", "program.bin", "{output}"}};
}

// No other assembler reads A-natural, so only the link is GNU's own.
Steps BinutilsZ80Steps() {
  const std::string smith80 = DataFolder().parent_path().parent_path() / "bin/smith80";
  return {{smith80, "export", "{source}", "-o", "{object}.z80"},
          {"z80-unknown-coff-as", "{object}.z80", "-o", "{object}"},
          *SplitWords("z80-unknown-coff-ld -Ttext=0x100 --defsym=__memory=__Hbss --oformat=binary "
                      "{objects} -o {output}")};
}

}  // namespace

std::optional<Recipe> NamedRecipe(const std::string& name) {
  const std::string_view pair = kWholeToolchains.contains(name) ? kWholeToolchains.at(name) : name;
  const size_t plus = pair.find('+');
  if (plus == std::string_view::npos) return std::nullopt;
  const auto assembler = kAssemblers.find(pair.substr(0, plus));
  const auto linker = kLinkers.find(pair.substr(plus + 1));
  if (assembler == kAssemblers.end() || linker == kLinkers.end()) return std::nullopt;

  Recipe recipe{.cacheable = true};
  for (const char* target : {"linux64", "linux32", "dos", "multiboot"}) {
    recipe.steps[target] = {*SplitWords(assembler->second), *SplitWords(linker->second)};
  }
  // Only GNU ld knows OUTPUT_FORMAT(binary).
  if (linker->first != "gnu") recipe.steps.erase("dos");
  if (name == "gnu") {
    recipe.steps["pdp8"] = PalbartSteps();
    recipe.steps["cpm"] = BinutilsZ80Steps();
  }
  return recipe;
}

std::string KnownToolchainNames() {
  return "smith, gnu, llvm, tcc, yasm, or ASSEMBLER+LINKER of smith, gnu, llvm, tcc or yasm with "
         "gnu, lld, mold or tcc";
}

std::optional<std::string> MissingProgram(const std::string& program) {
  if (FindProgram(program)) return std::nullopt;
  const auto package = kPackages.find(program);
  if (package == kPackages.end()) {
    std::error_code ignored;
    const bool is_file = program.contains('/') && std::filesystem::exists(program, ignored);
    return is_file ? fmt::format("`{}` is not executable", program)
                   : fmt::format("there is no program `{}`", program);
  }
  return fmt::format("`{}` is missing: install Debian's package {}", program, package->second);
}

}  // namespace assay
