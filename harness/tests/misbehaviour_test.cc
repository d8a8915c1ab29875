// A candidate, a guest or a machine that misbehaves costs one verdict, and leaves nothing behind.
#include "harness/tests/sandbox_testing.h"

namespace assay {
namespace {

using oracle::Verdict;
using testing::HasSubstr;

class Misbehaviour : public Sandbox {
 protected:
  Misbehaviour() {
    Write("cases/a.s", ExitProgram("mov $7, %edi"));
    std::filesystem::create_directory(Path("tmp"));
    setenv("TMPDIR", Path("tmp").c_str(), 1);
  }
  ~Misbehaviour() override {
    unsetenv("TMPDIR");
    EXPECT_TRUE(std::filesystem::is_empty(Path("tmp")));
  }

  // $1 is the output and $2 the source.
  oracle::Judgement JudgeCandidate(const std::string& commands, const std::string& seconds = "60") {
    WriteScript("candidate", commands);
    return CheckOne(
        {"cases", "--candidate-cmd", "./candidate {output} {sources}", "--build-timeout", seconds});
  }

  void ExpectEnded(const std::string& id_file) {
    EXPECT_FALSE(std::filesystem::exists("/proc/" + std::to_string(std::stoi(Read(id_file)))));
  }
};

TEST_F(Misbehaviour, ACandidateThatHangsIsEndedWithItsChildren) {
  const oracle::Judgement judgement = JudgeCandidate("sleep 500 & echo $! > child; wait", "2");
  EXPECT_EQ(judgement.verdict, Verdict::kRefused);
  EXPECT_THAT(judgement.reason, HasSubstr("ran out of time"));
  ExpectEnded("child");
}

TEST_F(Misbehaviour, AChildThatLeavesItsGroupIsEndedToo) {
  const oracle::Judgement judgement = JudgeCandidate(
      "setsid sh -c 'echo $$ > child; exec sleep 500' &\n"
      "until [ -s child ]; do sleep 0.01; done; as $2 -o $1.o && ld $1.o -o $1");
  EXPECT_EQ(judgement.verdict, Verdict::kAgree);
  ExpectEnded("child");
}

TEST_F(Misbehaviour, FloodsCrashesAndSilenceAreRefusalsThatSayWhy) {
  for (const auto& [commands, reason] :
       std::vector<std::pair<std::string, std::string>>{{"exec yes", "size limit"},
                                                        {"exec truncate -s 1G $1", "size limit"},
                                                        {"kill -SEGV $$", "SIGSEGV"},
                                                        {"true", "no output file"},
                                                        {"mkfifo $1", "no output file"}}) {
    const oracle::Judgement judgement = JudgeCandidate(commands);
    EXPECT_EQ(judgement.verdict, Verdict::kRefused) << commands;
    EXPECT_THAT(judgement.reason, HasSubstr(reason));
  }
}

TEST_F(Misbehaviour, ATruncatedOrAbsurdImageDiffers) {
  const std::string build = "as $2 -o $1.o && ld $1.o -o $1 && ";
  for (const std::string& commands :
       {std::string(": > $1"), std::string("echo nonsense > $1"), build + "truncate -s 100 $1",
        build + R"(printf '\377\377\377\377\377\177' | dd of=$1 bs=1 seek=160 conv=notrunc)"}) {
    EXPECT_EQ(JudgeCandidate(commands).verdict, Verdict::kDiffer) << commands;
  }
}

TEST_F(Misbehaviour, AGuestThatFloodsOrHoardsCostsItsOwnVerdictOnBothExecutors) {
  Write("cases/floods.s", ExitProgram("1: mov $1, %eax; mov $1, %edi; lea -0x100000(%rsp), %rsi\n"
                                      "mov $0x100000, %edx; syscall; jmp 1b"));
  Write("cases/hoards.s",
        ExitProgram("mov $12, %eax; syscall\n"
                    "1: lea 0x8000000(%rax), %rdi; mov $12, %eax; syscall; jmp 1b"));
  Write("cases/strays.s",
        "# assay: args = [\"" + Path("outside").string() + "\"]\n" +
            ExitProgram("mov $85, %eax; mov 16(%rsp), %rdi; syscall; xor %edi, %edi"));
  for (const char* executor : {"unicorn", "host"}) {
    std::vector<std::string> causes;
    for (const reports::Record& record : Check({"cases", "--executor", executor}).records) {
      causes.push_back(record.Fails() ? record.judgement.cause : "agree");
    }
    EXPECT_THAT(causes, testing::ElementsAre("agree", "output limit", "memory limit", "agree"));
    EXPECT_FALSE(std::filesystem::exists(Path("outside")));
  }
}

TEST_F(Misbehaviour, AKilledWorkerCostsOneResult) {
  Write("cases/b.s", ExitProgram("# fatal"));
  Write("cases/c.s", ExitProgram(""));
  WriteScript("candidate",
              "if grep -q fatal $2; then sleep 500 & echo $! > child; kill -KILL $PPID; wait; fi\n"
              "as $2 -o $1.o && ld $1.o -o $1");
  const reports::CheckReport report =
      Check({"cases", "-j", "1", "--candidate-cmd", "./candidate {output} {sources}"});
  EXPECT_EQ(Count(report, Verdict::kAgree), 2);
  EXPECT_EQ(report.records.at(1).judgement.verdict, Verdict::kInconclusive);
  EXPECT_EQ(report.records.at(1).judgement.reason, "the worker died of SIGKILL");
  ExpectEnded("child");
}

TEST_F(Misbehaviour, CtrlCLeavesNoProcessAndNoResult) {
  WriteScript("candidate", "sleep 500 & echo $! > child; kill -INT $(cat assay); wait");
  const ProcessResult ran =
      Shell("echo $$ > assay; exec assay check cases --json out.json --candidate-cmd ./candidate");
  EXPECT_EQ(ran.exit_code, -SIGINT) << ran;
  EXPECT_FALSE(std::filesystem::exists(Path("out.json")));
  ExpectEnded("child");
}

TEST_F(Misbehaviour, AFailedWriteIsAnErrorAndKeepsTheOldReport) {
  Write("out.html", "old");
  const ProcessResult tools = Shell("ulimit -f 1; exec assay check cases --no-cache");
  EXPECT_EQ(tools.exit_code, 2) << tools;
  const ProcessResult report = Shell(
      "assay check cases --cache c; ulimit -f 2; exec assay check cases --cache c --html out.html");
  EXPECT_EQ(report.exit_code, 2) << report;
  EXPECT_THAT(report.standard_error, HasSubstr("out.html: error: cannot write"));
  EXPECT_EQ(Shell("cat out.html; ls -A").standard_output, "oldc\ncases\nout.html\ntmp\n");
}

TEST_F(Misbehaviour, AnyFolderMayHaveSpacesAndAccentsInItsName) {
  Write("é cases/à b.c",
        "// assay: variants = [\"O1-att\"]\n// assay: expect.exit = 3\n"
        "#include \"ü $.h\"\n");
  Write("é cases/ü $.h", "int main(void) { return 3; }\n");
  const ProcessResult ran = Shell(
      "mkdir 'ñ tmp'; for run in cold cached; do TMPDIR='ñ tmp' assay check 'é cases' "
      "--cache 'ç cache' --json 'ö out/r.json' || exit; done; rmdir 'ñ tmp'");
  EXPECT_EQ(ran.exit_code, 0) << ran;
  EXPECT_THAT(Read("ö out/r.json"), HasSubstr("à b.c"));
}

TEST_F(Misbehaviour, ASymlinkLoopInTheCorpusIsWalkedOnce) {
  std::filesystem::create_directory_symlink("..", Path("cases/up"));
  std::filesystem::create_symlink("self", Path("cases/self"));
  EXPECT_EQ(CheckOne({"cases"}).verdict, Verdict::kAgree);
}

}  // namespace
}  // namespace assay
