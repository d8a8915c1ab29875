#include "harness/reduce/save_case.h"

#include <fmt/core.h>

#include "corpus/case.h"
#include "corpus/files.h"
#include "corpus/toml_text.h"
#include "harness/installation.h"
#include "harness/pipeline/includes.h"
#include "harness/system/replace_file.h"

namespace assay {
namespace {

namespace fs = std::filesystem;

struct CaseText {
  Words keys;
  std::map<fs::path, std::string> files;  // Beside the sources.

  void AddFile(const std::string& key, const std::string& name, const std::string& contents) {
    keys.push_back(fmt::format("{} = {}", key, TomlString(name)));
    files[name] = contents;
  }
};

CaseText DescribeCase(const Program& program) {
  const BuildJob& job = program.job;
  const oracle::Inputs& inputs = program.inputs;
  CaseText text;
  if (job.target != "linux64") text.keys.push_back("target = " + TomlString(job.target));
  if (job.target == "multiboot") text.keys.push_back(fmt::format("bits = {}", job.bits));
  if (job.script && job.script->origin.parent_path() != DataFolder() / "runtime") {
    text.AddFile("script", "link.ld", job.script->text);
  }
  if (!inputs.args.empty()) text.keys.push_back("args = " + TomlList(inputs.args, true));
  if (!inputs.until.empty()) text.keys.push_back("until = " + TomlString(inputs.until));
  if (!inputs.standard_input.empty()) text.AddFile("stdin", "stdin.txt", inputs.standard_input);
  Words names;
  for (const auto& [name, contents] : inputs.files) text.files[names.emplace_back(name)] = contents;
  if (!names.empty()) text.keys.push_back("files = " + TomlList(names, true));
  if (program.must_be_rejected) text.keys.emplace_back("expect.build = \"reject\"");
  if (program.expected.signal)
    text.keys.push_back("expect.signal = " + TomlString(*program.expected.signal));
  for (const Source& source : job.sources) {
    for (const fs::path& file :
         IncludedFiles({.sources = {source}}).value_or(std::set<fs::path>())) {
      text.files[file.lexically_relative(source.IncludeFolder())] = ReadFile(file).value_or("");
    }
  }
  return text;
}

}  // namespace

Result<void> SaveCase(const Program& program, const fs::path& path) {
  CaseText text = DescribeCase(program);
  const std::vector<Source>& sources = program.job.sources;
  std::string keys;
  if (sources.size() == 1 && text.files.empty()) {
    const char* comment = program.target->x86 ? "#" : "/";
    for (const std::string& key : text.keys) keys += fmt::format("{} assay: {}\n", comment, key);
    return ReplaceFile(path, keys + sources.front().text);
  }

  if (fs::exists(path) && !(fs::is_directory(path) && fs::is_empty(path))) {
    return Fail("the result needs several files, so it must be a new folder, but this exists",
                path);
  }
  Words names;
  for (const Source& source : sources) {
    std::string name = source.path.filename();
    if (text.files.contains(name)) name = fmt::format("{}-{}", names.size(), name);
    text.files[names.emplace_back(name)] = source.text;
  }
  for (const std::string& key : text.keys) keys += key + "\n";
  text.files[corpus::kCaseFile] = "sources = " + TomlList(names, true) + "\n" + keys;
  for (const auto& [name, contents] : text.files) {
    if (name.is_absolute() || *name.lexically_normal().begin() == "..") {
      return Fail(fmt::format("the case uses {}, which lies outside its folder", name.string()),
                  path);
    }
  }
  for (const auto& [name, contents] : text.files) {
    if (auto written = ReplaceFile(path / name, contents); !written) return written;
  }
  return {};
}

}  // namespace assay
