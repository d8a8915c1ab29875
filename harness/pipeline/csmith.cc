#include "harness/pipeline/csmith.h"

#include <fmt/core.h>

#include "corpus/files.h"
#include "corpus/toml_text.h"
#include "harness/pipeline/bits.h"
#include "harness/system/process.h"
#include "harness/system/replace_file.h"
#include "harness/system/scratch.h"

namespace assay {
namespace {

namespace fs = std::filesystem;

// The distribution's own, which has the 32-bit libraries that a gcc from elsewhere may lack.
constexpr char kSystemGcc[] = "x86_64-linux-gnu-gcc";

// gcc calls this in each basic block. Blocks, unlike seconds, do not depend on the machine's load.
constexpr int kExitTooLong = 99;
constexpr char kBlockCounter[] = R"(
#include <unistd.h>
__attribute__((no_sanitize_coverage)) void __sanitizer_cov_trace_pc(void) {
  static long blocks;
  if (++blocks > 300000) _exit(99);
}
)";

Result<ProcessResult> RunIn(const fs::path& folder, const Words& words) {
  return RunProcess({.words = words, .folder = folder, .time_limit = std::chrono::minutes(10)});
}

Result<std::string> OutputOf(const fs::path& folder, const Words& words) {
  Result<ProcessResult> ran = RunIn(folder, words);
  if (!ran) return Fail(ran);
  if (ran->Succeeded()) return std::move(ran->standard_output);
  return Fail(fmt::format("{} {}\n{}", words.front(), DescribeEnd(*ran), ran->standard_error));
}

}  // namespace

std::optional<Csmith> Csmith::Find() {
  const std::optional<fs::path> program = FindProgram("csmith");
  if (!program) return std::nullopt;
  const fs::path headers = fs::canonical(*program).parent_path().parent_path() / "include/csmith";
  return fs::exists(headers / "csmith.h") ? std::optional(Csmith(headers)) : std::nullopt;
}

Result<std::optional<fs::path>> Csmith::WriteCase(uint64_t seed, const std::string& target,
                                                  const fs::path& folder) const {
  const Result<std::shared_ptr<Scratch>> scratch = Scratch::Make();
  if (!scratch) return Fail(scratch);
  const fs::path& work = (*scratch)->Path();
  const Result<std::string> program = OutputOf(work, {"csmith", "--seed", std::to_string(seed)});
  if (!program) return Fail(program);
  const Result<ProcessResult> ran =
      WriteFile(work / "program.c", *program + kBlockCounter)
          .and_then([&] {
            return OutputOf(
                work, {kSystemGcc, "-w", include_flag_, fmt::format("-m{}", BitsOfTarget(target)),
                       "-fsanitize-coverage=trace-pc", "program.c", "-o", "program"});
          })
          .and_then([&](const std::string&) { return RunIn(work, {"./program"}); });
  if (!ran) return Fail(ran);
  if (ran->exit_code == kExitTooLong) return std::nullopt;
  if (!ran->Succeeded())
    return Fail(fmt::format("Csmith's program {} {}", seed, DescribeEnd(*ran)));

  const std::string name = fmt::format("csmith-{}-{}", target, seed);
  const std::string keys = fmt::format(
      "// assay: target = \"{}\"\n// assay: cflags = {}\n// assay: expect.exit = 0\n"
      "// assay: expect.stdout = \"{}.out\"\n",
      target, TomlList({"-w", include_flag_}, true), name);
  const fs::path source = folder / (name + ".c");
  return ReplaceFile(folder / (name + ".out"), ran->standard_output)
      .and_then([&] { return ReplaceFile(source, keys + *program); })
      .transform([&] { return std::optional(source); });
}

}  // namespace assay
