#include "harness/tests/sandbox_testing.h"

#include <cstdlib>

#include "corpus/files.h"
#include "harness/system/replace_file.h"
#include "harness/system/words.h"
#include "reports/check_json.h"

namespace assay {
namespace {

namespace fs = std::filesystem;

template <typename T>
T OrThrow(Result<T> result) {
  if (!result) throw std::runtime_error(Describe(result.error()));
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

fs::path BuildFolder() { return fs::read_symlink("/proc/self/exe").parent_path().parent_path(); }

}  // namespace

std::ostream& operator<<(std::ostream& stream, const ProcessResult& result) {
  return stream << DescribeEnd(result) << "\n" << result.standard_output << result.standard_error;
}

fs::path SourceFolder() {
  const char* folder = std::getenv("ASSAY_SOURCE_DIR");
  if (folder == nullptr) throw std::runtime_error("ASSAY_SOURCE_DIR is not set; run through ctest");
  return folder;
}

std::string BuiltProgram(const std::string& name) { return BuildFolder() / "bin" / name; }

std::string ExitProgram(const std::string& body) {
  return ".globl _start\n_start:\n" + body + "\nmov $60, %eax\nsyscall\n";
}

Sandbox::Sandbox() : folder_(OrThrow(Scratch::Make())) {
  setenv("XDG_CACHE_HOME", (BuildFolder() / "test-cache").c_str(), 1);
}

Sandbox::~Sandbox() { RemoveScratchRoot(); }

fs::path Sandbox::Path(const std::string& name) const { return folder_->Path() / name; }

void Sandbox::Write(const std::string& name, const std::string& contents) const {
  OrThrow(ReplaceFile(Path(name), contents));
}

void Sandbox::WriteScript(const std::string& name, const std::string& shell_commands) const {
  Write(name, "#!/bin/sh\n" + shell_commands + "\n");
  fs::permissions(Path(name), fs::perms::owner_all);
}

std::string Sandbox::Read(const std::string& name) const { return OrThrow(ReadFile(Path(name))); }

ProcessResult Sandbox::Run(const Words& words) const {
  return OrThrow(RunProcess({.words = words,
                             .folder = Path(),
                             .time_limit = std::chrono::minutes(14),
                             .file_size_limit = uint64_t{1} << 30}));
}

ProcessResult Sandbox::Shell(const std::string& commands) const {
  return Run({"bash", "-c", "PATH=" + JoinWords({BuiltProgram("")}) + ":$PATH; " + commands});
}

ProcessResult Sandbox::Assay(const Words& arguments) const {
  return Run(Concatenate({{BuiltProgram("assay")}, arguments}));
}

reports::CheckReport Sandbox::Check(const Words& arguments) const {
  fs::remove(Path(".check.json"));
  const ProcessResult ran = Assay(Concatenate({{"check", "--json", ".check.json"}, arguments}));
  if (!fs::exists(Path(".check.json"))) throw std::runtime_error(testing::PrintToString(ran));
  reports::CheckReport report = reports::ReadCheckJson(Read(".check.json")).value();
  EXPECT_EQ(ran.exit_code, reports::ExitCode(report)) << ran;
  return report;
}

oracle::Judgement Sandbox::CheckOne(const Words& arguments) const {
  const reports::CheckReport report = Check(arguments);
  EXPECT_EQ(report.records.size(), 1);
  return report.records.at(0).judgement;
}

std::string Sandbox::GnuAfterSed(const std::string& sed_script) const {
  WriteScript(".faulty",
              "set -e; out=$1; edit=$2; shift 2; n=0; objects=\n"
              "for source; do\n"
              "  n=$((n + 1)); objects=\"$objects $out.$n.o\"\n"
              "  sed -e \"$edit\" \"$source\" | as -o \"$out.$n.o\"\n"
              "done\n"
              "ld $objects -o \"$out\"");
  return JoinWords({Path(".faulty"), "{output}", sed_script, "{sources}"});
}

}  // namespace assay
