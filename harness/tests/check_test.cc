// Verdicts and exit codes of `assay check`.
#include "harness/tests/sandbox_testing.h"

namespace assay {
namespace {

using oracle::Verdict;
using testing::HasSubstr;

using Checking = Sandbox;

constexpr char kSubtraction[] = "mov $10, %edi\nmov $3, %ecx\nsub %ecx, %edi";

TEST_F(Checking, EqualBuildsAgree) {
  Write("cases/a.s", ExitProgram(kSubtraction));
  const ProcessResult ran = Assay({"check", "cases"});
  EXPECT_EQ(ran.exit_code, 0) << ran;
  EXPECT_THAT(ran.standard_output,
              testing::EndsWith(
                  "1 case, smith against gnu: 1 agree, 0 differ, 0 refused, 0 inconclusive\n"));
}

TEST_F(Checking, TheBundledCorpusAgreesOnBothExecutors) {
  const reports::CheckReport report = Check({"--executor", "both"});
  EXPECT_GT(report.records.size(), 1000);
  for (const reports::Record& record : report.records) {
    EXPECT_FALSE(record.Fails()) << record.name << ": " << record.judgement.reason;
  }
}

TEST_F(Checking, AWrongInstructionDiffersAtItsLine) {
  Write("a.s", ExitProgram(kSubtraction));
  const oracle::Judgement judgement =
      CheckOne({"a.s", "--candidate-cmd", GnuAfterSed("s/^sub/add/")});
  EXPECT_EQ(judgement.verdict, Verdict::kDiffer);
  EXPECT_EQ(judgement.divergence.value().file, "a.s");
  EXPECT_EQ(judgement.divergence.value().line, 5);
}

TEST_F(Checking, TheRepeatCommandRepeatsTheFailure) {
  Write("my cases/é $x.s", ExitProgram(kSubtraction));
  const reports::CheckReport report =
      Check({"my cases", "--candidate-cmd", GnuAfterSed("s/^sub/add/")});
  const ProcessResult again = Shell(report.records.at(0).repeat);
  EXPECT_EQ(again.exit_code, 1) << again;
  EXPECT_THAT(again.standard_output, HasSubstr("differ: é $x.s"));
}

TEST_F(Checking, AFailedExpectationDiffersThoughBothBuildsAreAlike) {
  Write("a.s", "# assay: expect.exit = 8\n" + ExitProgram(kSubtraction));
  EXPECT_EQ(CheckOne({"a.s"}).verdict, Verdict::kDiffer);
  EXPECT_THAT(CheckOne({"a.s", "--layers", "structure"}).uncompared,
              testing::Contains(HasSubstr("expectation")));
}

TEST_F(Checking, ExpectedOutputIsExactButAnEditorsChangesAreNamed) {
  Write("a.s",
        "# assay: expect.stdout = \"out\"\n" +
            ExitProgram("push $0x0a61; mov %rsp, %rsi; inc %eax; inc %edi; mov $2, %edx; syscall"));
  for (const std::string saved : {"a\r\n", "a",
                                  "\xef\xbb\xbf"
                                  "a\n",
                                  "b\n"}) {
    Write("out", saved);
    const oracle::Judgement judgement = CheckOne({"a.s"});
    EXPECT_EQ(judgement.verdict, Verdict::kDiffer);
    EXPECT_EQ(judgement.detail.contains("only line ends"), saved != "b\n");
  }
}

TEST_F(Checking, TwoCrashesTwoHangsAndUnknownCallsProveNothing) {
  Write("cases/crash.s", ExitProgram("ud2"));
  Write("cases/hang.s", "# assay: budget = 10000\n" + ExitProgram("1: jmp 1b"));
  Write("cases/call.s", ExitProgram("mov $165, %eax\nsyscall"));
  Write("cases/invalid.s", ExitProgram("frobnicate"));
  const reports::CheckReport report = Check({"cases"});
  EXPECT_EQ(Count(report, Verdict::kInconclusive), 4);
  EXPECT_EQ(ExitCode(report), 3);
}

TEST_F(Checking, AnExpectedSignalAgrees) {
  Write("a.s", "# assay: expect.signal = \"SIGFPE\"\n" + ExitProgram("xor %ecx, %ecx\ndiv %ecx"));
  EXPECT_EQ(CheckOne({"a.s"}).verdict, Verdict::kAgree);
}

TEST_F(Checking, ARefusalNamesTheToolsComplaint) {
  Write("a.s", ExitProgram(kSubtraction));
  const oracle::Judgement judgement =
      CheckOne({"a.s", "--candidate-cmd", GnuAfterSed("s/^sub/sbu/")});
  EXPECT_EQ(judgement.verdict, Verdict::kRefused);
  EXPECT_THAT(judgement.reason, HasSubstr("no such instruction"));
}

TEST_F(Checking, WhatMustBeRejected) {
  Write("a.s", "# assay: expect.build = \"reject\"\n" + ExitProgram("mov %ah, %r8b"));
  EXPECT_EQ(CheckOne({"a.s"}).verdict, Verdict::kAgree);
  EXPECT_EQ(CheckOne({"a.s", "--candidate-cmd", GnuAfterSed("s/%ah/%al/")}).verdict,
            Verdict::kDiffer);
  EXPECT_EQ(CheckOne({"a.s", "--candidate-cmd", "sh -c 'kill -SEGV $$'"}).verdict,
            Verdict::kDiffer);
  EXPECT_EQ(CheckOne({"a.s", "--reference-cmd", GnuAfterSed("s/%ah/%al/")}).verdict,
            Verdict::kInconclusive);
  EXPECT_EQ(CheckOne({"a.s", "--reference-cmd", "sh -c 'kill -SEGV $$'"}).verdict,
            Verdict::kInconclusive);
}

TEST_F(Checking, OutputThatDependsOnLayoutIsNoFalseAlarm) {
  Write("cases/address.s", ExitProgram("jmp 1f\n1: mov $1b, %edi"));
  Write("cases/distance.s",
        ExitProgram("1: jmp 2f\n2: lea 2b(%rip), %rdi\nlea 1b(%rip), %rax\nsub %rax, %rdi"));
  const reports::CheckReport report = Check({"cases"});
  ASSERT_EQ(report.records.size(), 2);
  for (const reports::Record& record : report.records) {
    EXPECT_EQ(record.judgement.verdict, Verdict::kInconclusive) << record.name;
    EXPECT_THAT(record.judgement.reason, HasSubstr("layout"));
  }
}

TEST_F(Checking, TheStructureLayerStillJudgesAProgramThatPrintsAnAddress) {
  Write("a.s", ExitProgram("jmp 1f\n1: mov $1b, %edi\nsub %ecx, %edx"));
  EXPECT_EQ(CheckOne({"a.s", "--candidate-cmd", GnuAfterSed("s/^sub/add/; s/^jmp/{disp32} jmp/")})
                .verdict,
            Verdict::kDiffer);
}

TEST_F(Checking, ACProgramIsOneCaseOnTheRuntime) {
  Write("a.c",
        "// assay: expect.stdout = \"out.txt\"\n#include <stdio.h>\n"
        "int main(void) { printf(\"%d\\n\", 6 * 7); return 0; }\n");
  Write("out.txt", "42\n");
  EXPECT_EQ(CheckOne({"a.c"}).verdict, Verdict::kAgree);
}

TEST_F(Checking, BytesThatGccWritesAsBase64ReachBothToolchains) {
  std::string source = "// assay: expect.exit = 0\nconst volatile unsigned char bytes[] = {";
  for (int i = 0; i < 500; ++i) source += std::to_string(i * 7 % 256) + ",";
  Write("a.c", source + R"(};
      int main(void) {
        for (int i = 0; i < 500; ++i) if (bytes[i] != i * 7 % 256) return 1;
        return 0;
      })");
  EXPECT_EQ(CheckOne({"a.c"}).verdict, Verdict::kAgree);

  // smith also reads them as gcc wrote them.
  Write("start.s", ".globl _start\n_start: call main\nmov %eax, %edi\nmov $60, %eax\nsyscall\n");
  const ProcessResult ran =
      Shell("gcc -S a.c && grep -q base64 a.s && smith start.s a.s -o a && ./a");
  EXPECT_TRUE(ran.Succeeded()) << ran;
}

TEST_F(Checking, CThatIntelSyntaxCannotExpressStillAgrees) {
  Write("cases/names.c",
        "// assay: expect.exit = 5\nint si = 2, mod = 3;\nint main(void) { return si + mod; }\n");
  Write("cases/inline.c",
        "// assay: expect.exit = 4\n"
        "int main(void) { int x; __asm__(\"movl $4, %0\" : \"=r\"(x)); return x; }\n");
  EXPECT_EQ(Count(Check({"cases"}), Verdict::kAgree), 2);
}

TEST_F(Checking, APreprocessedSourceIsACase) {
  Write("value.h", "#define VALUE 9\n");
  Write("a.S",
        "# assay: expect.exit = 9\n#include \"value.h\"\n" + ExitProgram("mov $VALUE, %edi"));
  EXPECT_EQ(CheckOne({"a.S"}).verdict, Verdict::kAgree);
}

TEST_F(Checking, ASourceAsWindowsSavesItAgrees) {
  Write("a.s",
        "\xef\xbb\xbf# assay: expect.exit = 7\r\n.globl _start\r\n_start:\r\nmov $7, %edi\r\n"
        "mov $60, %eax\r\nsyscall");
  EXPECT_EQ(CheckOne({"a.s"}).verdict, Verdict::kAgree);
}

TEST_F(Checking, WrongCallsExitWithTwo) {
  Write("a.s", ExitProgram(""));
  Write("empty/notes.txt", "");
  const std::vector<std::pair<Words, std::string>> calls = {
      {{"check", "empty"}, "no case found"},
      {{"check", "absent"}, "absent: error"},
      {{"check", "empty/notes.txt"}, "not a case"},
      {{"check", "a.s", "--candidate", "nasm"}, "no toolchain is named `nasm`"},
      {{"check", "a.s", "--candidate-cmd", "absent {sources}"}, "no program `absent`"},
      {{"check", "a.s", "--candidate-cmd", "as {sauces}"}, "unknown placeholder {sauces}"},
      {{"check", "a.s", "--candidate-cmd", "./a.s"}, "is not executable"},
      {{"check", "a.s", "--candidate-cmd", ""}, "--candidate-cmd: it is empty"},
      {{"check", ""}, "PATH: it is empty"},
      {{"check", "a.s", "--build-timeout", "nan"}, "not a number from"},
      {{"generate", "set", "--seed", "-1"}, "is negative"},
      {{"merge", "a.s"}, "a.s: error: damaged: parse error at line 1"},
      {{"check", "a.s", "--shard", "3/2"}, "--shard takes K/N"},
      {{"check", "a.s", "--layers", "bytes"}, "--layers"},
      {{"check", "a.s", "--frobnicate"}, "--frobnicate"},
      {{}, "Usage"},
  };
  for (const auto& [arguments, message] : calls) {
    const ProcessResult ran = Assay(arguments);
    EXPECT_EQ(ran.exit_code, 2) << ran;
    EXPECT_THAT(ran.standard_error, HasSubstr(message));
  }
}

TEST_F(Checking, AReportNeverReplacesASource) {
  Write("a.s", ExitProgram("nop"));
  Write("b.s", ExitProgram(""));
  const ProcessResult ran = Shell("assay check --json *.s");
  EXPECT_EQ(ran.exit_code, 2) << ran;
  EXPECT_EQ(Read("a.s"), ExitProgram("nop"));
}

// A copy of assay takes the cases beside it for the bundled ones. Only the Xeon Phi had vrcp28ps.
TEST_F(Checking, OnlyBundledCasesAreLeftOutForAnInstructionThatTheProcessorLacks) {
  Write("share/assay/programs/phi.s", ExitProgram(".byte 0x62, 0xf2, 0x7d, 0x48, 0xca, 0xc1"));
  Write("share/assay/programs/sub.s", ExitProgram(kSubtraction));
  ASSERT_TRUE(Shell("mkdir bin && cp $(which assay smith80) bin").Succeeded());
  for (const std::string command : {"check", "mutate --only /sub.rm32", "bisect --step"}) {
    const ProcessResult bundled = Shell("bin/assay " + command + " --case phi.s --case sub.s");
    EXPECT_EQ(bundled.exit_code, 0) << bundled;
    if (command != "bisect --step") {
      EXPECT_THAT(bundled.standard_output, testing::ContainsRegex("left out:? phi.s: .*vrcp28ps"));
    }
    const ProcessResult own = Shell("bin/assay " + command + " share/assay/programs");
    EXPECT_EQ(own.exit_code, command == "bisect --step" ? 125 : 3) << own;
  }
  const ProcessResult nothing = Shell("bin/assay check --case phi.s");
  EXPECT_EQ(nothing.exit_code, 2);
  EXPECT_THAT(nothing.standard_error, HasSubstr("no case can run"));
}

TEST_F(Checking, RunPassesOnArgumentsInputOutputAndExitCode) {
  Write("echo.s", ExitProgram("mov (%rsp), %ebx\nxor %eax, %eax\nxor %edi, %edi\nmov %rsp, %rsi\n"
                              "mov $8, %edx\nsyscall\nmov %eax, %edx\nmov $1, %eax\nmov $1, %edi\n"
                              "syscall\nmov %ebx, %edi"));
  const ProcessResult ran = Shell("smith echo.s -o echo && echo hello | assay run echo -- -a ''");
  EXPECT_EQ(ran.exit_code, 3) << ran;
  EXPECT_EQ(ran.standard_output, "hello\n");
}

TEST_F(Checking, RunShowsASignalAsAShellDoes) {
  Write("a.s", ExitProgram("ud2"));
  const ProcessResult ran = Shell("smith a.s -o a && assay run a");
  EXPECT_EQ(ran.exit_code, 128 + SIGILL) << ran;
  EXPECT_THAT(ran.standard_error, HasSubstr("SIGILL"));
}

}  // namespace
}  // namespace assay
