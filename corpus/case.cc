#include "corpus/case.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

#include "corpus/comment_keys.h"
#include "corpus/files.h"
#include "corpus/toml_reader.h"
#include "corpus/variant.h"

namespace assay::corpus {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 6> kTargetNames = {"linux64",   "linux32", "dos",
                                                          "multiboot", "pdp8",    "cpm"};
constexpr std::array<std::string_view, 10> kSignalNames = {
    "SIGABRT", "SIGBUS",       "SIGFPE", "SIGILL", "SIGSEGV",
    "SIGTRAP", "triple fault", "halt",   "reset",  "runaway"};

std::optional<std::string> ReadChoice(TomlReader& table, std::string_view key,
                                      std::span<const std::string_view> choices) {
  std::optional<std::string> value = table.String(key);
  if (value && std::ranges::find(choices, *value) == choices.end()) {
    table.Reject(key, fmt::format("`{}` must be one of: {}", key, fmt::join(choices, ", ")));
  }
  return value;
}

fs::path NamedFile(TomlReader& table, std::string_view key, const fs::path& path) {
  std::error_code ignored;
  if (!fs::is_regular_file(path, ignored)) {
    table.Reject(key, fmt::format("`{}` names {}, which is not a file", key, path.string()));
  }
  return path;
}

std::optional<fs::path> ReadPath(TomlReader& table, std::string_view key, const fs::path& folder) {
  const std::optional<std::string> name = table.String(key);
  if (!name) return std::nullopt;
  return NamedFile(table, key, folder / *name);
}

Expectation ReadExpectation(TomlReader& table, const fs::path& folder) {
  constexpr std::array<std::string_view, 1> kReject = {"reject"};
  Expectation expect{.exit_code = table.Integer("exit", 0, 07777),
                     .signal = ReadChoice(table, "signal", kSignalNames),
                     .standard_output = ReadPath(table, "stdout", folder),
                     .rejected = ReadChoice(table, "build", kReject).has_value()};
  if (expect.exit_code && expect.signal) {
    table.Reject("signal", "a run ends with `exit` or with `signal`, not with both");
  }
  if (expect.rejected && (expect.exit_code || expect.signal || expect.standard_output)) {
    table.Reject("build", "a case that must be rejected never runs, so it can expect nothing else");
  }
  return expect;
}

void ReadBuildKeys(TomlReader& table, Case& result) {
  result.target = ReadChoice(table, "target", kTargetNames).value_or(result.target);
  result.bits = table.Integer("bits", 32, 64);
  if (result.bits && (result.target != "multiboot" || *result.bits % 32 != 0)) {
    table.Reject("bits", "`bits` is 32 or 64, and only for the target multiboot");
  }
  if (const auto names = table.Strings("sources")) {
    result.sources.clear();
    for (const std::string& name : *names) {
      result.sources.push_back(NamedFile(table, "sources", result.folder / name));
    }
  }
  if (result.sources.empty()) table.Reject("sources", "`sources` must name at least one file");
  result.script = ReadPath(table, "script", result.folder);
  result.variants = table.Strings("variants").value_or(result.variants);
  if (!std::ranges::all_of(result.variants, [](auto& name) { return !!VariantFlags(name); })) {
    table.Reject("variants", "a variant is O0, O1, O2, O3 or Os, then -att or -intel");
  }
  result.cflags = table.Strings("cflags").value_or(result.cflags);
  result.from_gcc = table.Boolean("from_gcc").value_or(false);
  result.runtime = table.Boolean("runtime");
}

void ReadRunKeys(TomlReader& table, Case& result) {
  result.args = table.Strings("args").value_or(result.args);
  result.standard_input = ReadPath(table, "stdin", result.folder);
  result.files = table.Strings("files").value_or(result.files);
  for (const std::string& name : result.files) NamedFile(table, "files", result.folder / name);
  result.until = table.String("until").value_or("");
  result.budget = table.Integer("budget", 1, int64_t{1} << 50);
  if (auto expect = table.Table("expect")) result.expect = ReadExpectation(*expect, result.folder);
}

}  // namespace

Result<Case> LoadCase(const fs::path& origin) {
  const bool single = !fs::is_directory(origin);
  const fs::path file = single ? origin : origin / kCaseFile;
  Result<std::string> keys = ReadFile(file);
  if (!keys) return Fail(keys);
  Result<TomlReader> table = TomlReader::Parse(single ? CommentKeys(*keys) : *keys, file);
  if (!table) return Fail(table);

  Case result{.name = origin.filename(), .origin = origin, .folder = file.parent_path()};
  if (single) result.sources = {origin};
  if (single && origin.extension() == ".pal") result.target = "pdp8";
  ReadBuildKeys(*table, result);
  ReadRunKeys(*table, result);
  if (auto finished = table->Finish(); !finished) return Fail(finished);
  return result;
}

}  // namespace assay::corpus
