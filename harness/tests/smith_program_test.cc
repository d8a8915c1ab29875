// smith as a user runs it: its command line, its exit codes and what it does to files.
#include <filesystem>
#include <set>

#include "harness/tests/sandbox_testing.h"

namespace assay {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class SmithProgram : public Sandbox {
 protected:
  SmithProgram() { Write("a.s", ExitProgram("mov $7, %edi")); }

  ProcessResult Smith(Words arguments) const {
    arguments.insert(arguments.begin(), BuiltProgram("smith"));
    return Run(arguments);
  }

  std::set<std::string> Listing() const {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(Path()))
      names.insert(entry.path().filename());
    return names;
  }
};

TEST_F(SmithProgram, WritesAnExecutableNamedEitherWay) {
  for (const Words& call :
       {Words{"a.s", "-o", "out"}, {"-o", "out", "--", "a.s"}, {"a.s", "out"}}) {
    Write("out", "old");
    ASSERT_EQ(Smith(call).exit_code, 0);
    EXPECT_EQ(Run({"./out"}).exit_code, 7);
  }
  EXPECT_THAT(Listing(), ElementsAre("a.s", "out"));
}

TEST_F(SmithProgram, TakesItsOptions) {
  Write("inc/b.inc", "here: .long here, N");
  Write("b.s", ".include \"b.inc\"\n.globl here");
  const ProcessResult result = Smith({"-Iinc", "--defsym", "N=0x41424344", "--base=0x7c00",
                                      "--oformat", "binary", "-m", "map", "b.s", "out"});
  ASSERT_EQ(result.exit_code, 0) << result;
  EXPECT_EQ(Read("out"), std::string("\0\x7c\0\0DCBA", 8));
  EXPECT_THAT(Read("map"), HasSubstr("here"));
  EXPECT_THAT(Smith({"--help"}).standard_output, HasSubstr("--library DIR"));
  EXPECT_EQ(Smith({"--version"}).standard_output, "smith " ASSAY_VERSION "\n");
}

TEST_F(SmithProgram, AWrongCallExitsWithTwo) {
  for (const Words& call : {Words{},
                            {"a.s"},
                            {"a.s", "-o"},
                            {"-o", "out"},
                            {"--bogus", "a.s", "out"},
                            {"-Ttext", "a.s", "out"},
                            {"--base", "zz", "a.s", "out"},
                            {"--oformat", "coff", "a.s", "out"},
                            {"--defsym", "N", "a.s", "out"},
                            {"-r", "--oformat", "binary", "a.s", "out"},
                            {"-m", "out", "a.s", "out"}}) {
    const ProcessResult result = Smith(call);
    EXPECT_EQ(result.exit_code, 2) << testing::PrintToString(call);
    EXPECT_THAT(result.standard_error, HasSubstr("smith: error: "));
  }
  EXPECT_THAT(Listing(), ElementsAre("a.s"));
}

TEST_F(SmithProgram, NeverOverwritesASource) {
  Write("b.s", ".include \"c.txt\"");
  Write("c.txt", "nop");
  Write("plain", ".text\nnop");
  std::filesystem::create_symlink("a.s", Path("link"));
  for (const Words& call : {Words{"a.s", "b.s"},
                            {"a.s", "plain"},
                            {"a.s", "-o", "./a.s"},
                            {"a.s", "-o", "link"},
                            {"a.s", "b.s", "-o", "c.txt"},
                            {"a.s", "-m", "a.s", "out"}}) {
    const std::string before = Read("a.s") + Read("b.s") + Read("c.txt") + Read("plain");
    EXPECT_EQ(Smith(call).exit_code, 2) << testing::PrintToString(call);
    EXPECT_EQ(Read("a.s") + Read("b.s") + Read("c.txt") + Read("plain"), before);
  }
}

TEST_F(SmithProgram, AFailedRunReportsEveryErrorAndLeavesTheOldOutput) {
  Write("out", "old");
  Write("b.s", ".bogus\nnop\n.byte 256\n");
  const ProcessResult result = Smith({"b.s", "absent.s", "-o", "out"});
  EXPECT_EQ(result.exit_code, 1);
  for (const char* error :
       {"b.s:1:1: error: ", "b.s:3:7: error: ", "absent.s: error: cannot read"}) {
    EXPECT_THAT(result.standard_error, HasSubstr(error));
  }
  EXPECT_EQ(Read("out"), "old");
}

TEST_F(SmithProgram, AFailedWriteLeavesTheOldOutputAndNothingElse) {
  Write("out", "old");
  Write("b.s", ".skip 100000");
  const ProcessResult result = Run(
      {"prlimit", "--fsize=50000", BuiltProgram("smith"), "a.s", "b.s", "-m", "map", "-o", "out"});
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_THAT(result.standard_error, HasSubstr("out: error: cannot write"));
  EXPECT_EQ(Read("out"), "old");
  EXPECT_THAT(Listing(), ElementsAre("a.s", "b.s", "out"));
}

TEST_F(SmithProgram, ReadsAndWritesPipesAndFilesThatEndAPage) {
  Write("b.s", std::string((1 << 17) - 8, '\n') + ".byte 65");
  const std::string smith = "'" + BuiltProgram("smith") + "' --oformat binary";
  EXPECT_EQ(Shell(smith + " b.s -o /dev/stdout | cat").standard_output, "A");
  EXPECT_EQ(Shell("cat b.s | " + smith + " /dev/stdin -o out && cat out").standard_output, "A");
}

TEST_F(SmithProgram, NeverReplacesASymbolicLink) {
  Write("b.s", ".byte 65");
  const std::string smith = "'" + BuiltProgram("smith") + "' --oformat binary b.s -o link";
  EXPECT_EQ(Shell("ln -s new link && " + smith + " && test -L link && cat new").standard_output,
            "A");
  // As /dev/stdout is, when a caller collects the output in a temporary file.
  EXPECT_EQ(Shell("exec 3>gone; rm gone; ln -sf /proc/self/fd/3 link && " + smith +
                  " && test -L link && cat link")
                .standard_output,
            "A");
}

}  // namespace
}  // namespace assay
