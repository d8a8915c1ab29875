#include <fmt/core.h>

#include <algorithm>

#include "harness/tests/sandbox_testing.h"

namespace assay {
namespace {

using oracle::Verdict;
using testing::HasSubstr;

class Reducing : public Sandbox {
 protected:
  // `functions` of ten lines each, of which the middle one has the only `xor`.
  static std::string LongProgram(int functions) {
    std::string calls;
    std::string bodies;
    for (int number = 0; number < functions; ++number) {
      calls += fmt::format("call f{}\n", number);
      bodies += fmt::format(
          "f{0}:\npush %rbx\nmov ${0}, %ebx\ncmp $7, %edi\nje .L{0}\n{1} %ebx, %edi\n.L{0}:\npop "
          "%rbx\nret\n",
          number, number == functions / 2 ? "xor" : "add");
    }
    return ExitProgram(calls) + bodies;
  }

  // Gives the reduced case's lines, having checked that it fails as the whole does.
  size_t ReducedLines(const std::string& name, const Words& flags) {
    Words reduce = {"reduce", name, "-o", "small.s"};
    reduce.insert(reduce.end(), flags.begin(), flags.end());
    const ProcessResult ran = Assay(reduce);
    EXPECT_EQ(ran.exit_code, 0) << ran;
    Words check = flags;
    check.push_back(name);
    const oracle::Judgement whole = CheckOne(check);
    check.back() = "small.s";
    const oracle::Judgement small = CheckOne(check);
    EXPECT_EQ(small.verdict, whole.verdict);
    EXPECT_EQ(small.cause, whole.cause);
    return std::stoul(
        Shell("find small.s -name '*.s' -type f | xargs cat | wc -l").standard_output);
  }
};

TEST_F(Reducing, TwoThousandLinesComeToAFew) {
  Write("big.s", LongProgram(200));
  EXPECT_LE(ReducedLines("big.s", {"--candidate-cmd", GnuAfterSed("s/^xor/and/")}), 12);
  EXPECT_THAT(Read("small.s"), HasSubstr("xor"));
  EXPECT_EQ(CheckOne({"small.s"}).verdict, Verdict::kAgree);
}

TEST_F(Reducing, ByExecutionAlone) {
  Write("big.s", LongProgram(6));
  EXPECT_LE(ReducedLines("big.s",
                         {"--layers", "execution", "--candidate-cmd", GnuAfterSed("s/^xor/and/")}),
            16);
}

TEST_F(Reducing, AStatementBesideAKeyStays) {
  Write("a.s", ExitProgram("mov $3, %edi\nxor $1, %edi # assay: expect.exit = 2"));
  EXPECT_LE(ReducedLines("a.s", {"--candidate-cmd", GnuAfterSed("s/^xor/and/")}), 6);
}

TEST_F(Reducing, ARefusal) {
  Write("big.s", LongProgram(20));
  EXPECT_LE(ReducedLines("big.s", {"--candidate-cmd", GnuAfterSed("s/^xor/rox/")}), 6);
}

TEST_F(Reducing, CAndItsRuntimeBecomeOneFile) {
  Write("a.c",
        "// assay: variants = [\"O1-att\"]\n#include <stdio.h>\nvolatile unsigned x = 77;\n"
        "int main(void) { printf(\"%u\\n\", __builtin_bswap32(x)); return 0; }\n");
  EXPECT_LE(ReducedLines("a.c", {"--candidate-cmd", GnuAfterSed("s/bswap/not/")}), 12);
  EXPECT_TRUE(std::filesystem::is_regular_file(Path("small.s")));
}

TEST_F(Reducing, TheResultDoesNotDependOnTheNumberOfWorkers) {
  Write("big.s", LongProgram(10));
  const std::string candidate = GnuAfterSed("s/^xor/and/");
  Assay({"reduce", "big.s", "-o", "1.s", "-j", "1", "--candidate-cmd", candidate});
  Assay({"reduce", "big.s", "-o", "3.s", "-j", "3", "--candidate-cmd", candidate});
  EXPECT_EQ(Read("1.s"), Read("3.s"));
}

TEST_F(Reducing, RefusesWhatDoesNotFailAndNeverReplacesTheCase) {
  const std::string text = "# assay: stdin = \"in\"\n.include \"b.inc\"\n";
  Write("a.s", text);
  Write("b.inc", LongProgram(2));
  Write("in", "");
  EXPECT_THAT(Assay({"reduce", "a.s", "-o", "small.s"}).standard_error,
              HasSubstr("nothing to reduce"));
  for (const char* own : {"./a.s", "b.inc", "in"}) {
    EXPECT_THAT(Assay({"reduce", "a.s", "-o", own, "--candidate-cmd", "false"}).standard_error,
                HasSubstr("would replace"));
  }
  EXPECT_EQ(Read("a.s"), text);
}

}  // namespace
}  // namespace assay
