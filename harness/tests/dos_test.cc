#include <fmt/core.h>

#include "harness/tests/pc_testing.h"
#include "oracle/compare.h"

namespace assay {
namespace {

using oracle::Ending;
using oracle::Verdict;
using testing::HasSubstr;

// With al as the exit code.
constexpr const char* kExitCall = "\nmovb $0x4c, %ah; int $0x21\n";

class Dos : public PcSandbox {
 protected:
  // A body starts on line 3.
  Dos() : PcSandbox("dos", ".code16") {}

  oracle::Observation RunToExit(const std::string& body, const oracle::Inputs& inputs = {}) {
    return Execute(Build(body + kExitCall), inputs);
  }
};

TEST_F(Dos, TheConsoleCasesDoTheSameInDosbox) {
  const ProcessResult checked =
      Run({"env", "ASSAY_BIN=" + BuiltProgram(""), SourceFolder() / "scripts/dosbox-check"});
  EXPECT_TRUE(checked.Succeeded()) << checked;
  EXPECT_THAT(checked.standard_output, HasSubstr("8 builds of 5 cases in dosbox: 0 differ"));
}

TEST_F(Dos, AFileMustFitItsSegment) {
  EXPECT_TRUE(target_.load(std::string(0xff00, '\xc3')));
  Write("big.com", std::string(0xff01, '\xc3'));
  const ProcessResult ran = Assay({"run", "big.com"});
  EXPECT_EQ(ran.exit_code, 2);
  EXPECT_THAT(ran.standard_error, HasSubstr("too large for its 64 KB segment"));
  EXPECT_THAT(target_.load("MZ").error(), HasSubstr("EXE"));
}

TEST_F(Dos, MemoryPastTheImageIsNotZeroNorWhatTheLastRunLeft) {
  const oracle::Image image = Build(std::string("movb _heap, %al; movb $0, _heap") + kExitCall);
  EXPECT_EQ(Execute(image).exit_code, 0x63);
  EXPECT_EQ(Execute(image).exit_code, 0x63);
  EXPECT_EQ(Execute(Build("nop")).signal, "SIGILL");
}

// Each differs from the one before in a byte of code, and some in whether an instruction is
// watched.
TEST_F(Dos, KeptTranslationsNeverShow) {
  const std::vector<oracle::Image> images = {
      Build(std::string("movb $1, %al; nop; nop") + kExitCall),
      Build(std::string("movb $2, %al; nop; nop") + kExitCall),
      Build(std::string("movb $2, %al; .byte 0x0f, 0x0e") + kExitCall),
      Build(std::string("movb $2, %al; fchs") + kExitCall),
      Build(std::string("incb 1f + 1; jmp 1f; 1: movb $7, %al") + kExitCall),
  };
  for (const oracle::Image& before : images) {
    for (const oracle::Image& image : images) {
      Execute(before);
      const oracle::Observation reused = Execute(image);
      const oracle::Observation fresh = Executors("unicorn").For(target_).Run(image, {}, {}, {});
      EXPECT_EQ(oracle::DescribeEnding(reused), oracle::DescribeEnding(fresh));
      EXPECT_EQ(reused.work, fresh.work);
    }
  }
  EXPECT_EQ(Execute(images[2]).ending, Ending::kUnsupported);
  EXPECT_EQ(Execute(images[4]).exit_code, 8);
}

TEST_F(Dos, CodeThatIsReadFromAFileReplacesWhatRanThere) {
  const oracle::Observation observed = RunToExit(R"(
      call 1f; movb $0x3f, %ah; movw $2, %cx; movw $1f, %dx; int $0x21; call 1f; jmp 2f
   1: movb $1, %al; ret
   2:)",
                                                 {.standard_input = "\xb0\x09"});
  EXPECT_EQ(observed.exit_code, 9);
}

TEST_F(Dos, AnOffsetPastTheSegmentFaults) {
  EXPECT_EQ(RunToExit("movl $0xfffe, %ebx; movw (%ebx), %ax").ending, Ending::kExit);
  EXPECT_EQ(RunToExit("movl $0xffff, %ebx; movw (%ebx), %ax").signal, "SIGSEGV");
  EXPECT_EQ(RunToExit("movl $0x10000, %edi; addr32 movsb").signal, "SIGSEGV");
  EXPECT_EQ(RunToExit("movl $0x10000, %edi; xorl %ecx, %ecx; addr32 rep movsb").ending,
            Ending::kExit);
  EXPECT_EQ(RunToExit("divb %bl").signal, "SIGFPE");
}

TEST_F(Dos, AnUnknownServiceIsInconclusive) {
  WriteCase("disk.s", "movw $0x0201, %ax; int $0x13; ret");
  WriteCase("exec.s", "movw $0x4b00, %ax; int $0x21; ret");
  WriteCase("planes.s", "movw $0x0012, %ax; int $0x10; ret");
  for (const auto& [name, call] : {std::pair{"disk.s", "int 13h with AX=0201h"},
                                   {"exec.s", "int 21h with AX=4B00h"},
                                   {"planes.s", "int 10h with AX=0012h"}}) {
    const oracle::Judgement judgement = CheckOne({name});
    EXPECT_EQ(judgement.verdict, Verdict::kInconclusive);
    EXPECT_THAT(judgement.reason, HasSubstr(call));
  }
}

TEST_F(Dos, AProgramThatOnlyDrawsIsJudgedByItsPicture) {
  const auto judge = [&](const char* edit) {
    return CheckOne({SourceFolder() / "corpus/programs/dos/picture.s", "--layers", "execution",
                     "--candidate-cmd", SmithAfterSed(edit)});
  };
  EXPECT_EQ(judge("").verdict, Verdict::kAgree);
  EXPECT_THAT(judge("s/movb $63/movb $62/").reason, HasSubstr("video registers"));
  const oracle::Judgement redrawn = judge("s/shrw $3/shrw $2/");
  EXPECT_THAT(redrawn.reason, HasSubstr("graphics"));
  EXPECT_THAT(redrawn.divergence.value_or(oracle::Divergence{}).source, HasSubstr("shrw $3"));
}

TEST_F(Dos, TheStructureLayerReadsCodeThatNeverRuns) {
  WriteCase("dead.s", "cmpb $0, 0x80\njne 1f\nret\n1: movw 2(%bx,%si), %ax\nret");
  const oracle::Judgement judgement =
      CheckOne({"dead.s", "--candidate-cmd", SmithAfterSed("s/%si/%di/")});
  EXPECT_EQ(judgement.verdict, Verdict::kDiffer);
  EXPECT_EQ(judgement.divergence.value_or(oracle::Divergence{}).line, 6);
}

TEST_F(Dos, KeysComeFromStandardInput) {
  EXPECT_EQ(RunToExit("xorb %ah, %ah; int $0x16; movb %ah, %al", {.standard_input = "Q"}).exit_code,
            0x10);
  const std::string read_line =
      "movw $0x200, %dx; movb $4, 0x200; movb $0x0a, %ah; int $0x21; movb 0x201, %al";
  for (const char* typed : {"abcdef\n", "abc\r\n"}) {
    const oracle::Observation observed = RunToExit(read_line, {.standard_input = typed});
    EXPECT_EQ(observed.standard_output, "abc\r");
    EXPECT_EQ(observed.exit_code, 3);
  }
  EXPECT_THAT(RunToExit(read_line).detail, HasSubstr("waits for a key"));
}

TEST_F(Dos, WrittenFilesAreObservedAndCapped) {
  const auto write_at = [&](int high_offset) {
    return RunToExit(fmt::format(R"(
        movb $0x3c, %ah; movw $name, %dx; int $0x21; xchgw %ax, %bx
        movw $0x4200, %ax; movw ${}, %cx; movw $1, %dx; int $0x21
        movb $0x40, %ah; movw $2, %cx; movw $name, %dx; int $0x21
        .data; name: .asciz "OUT"; .text)",
                                 high_offset));
  };
  EXPECT_EQ(write_at(0).files, (std::map<std::string, std::string>{{"OUT", {"\0OU", 3}}}));
  EXPECT_EQ(write_at(0x7000).ending, Ending::kOutputLimit);
}

TEST_F(Dos, MemoryCanBeAllocatedOnceTheProgramGivesSomeBack) {
  const std::string allocate = "movb $0x48, %ah; movw $0x100, %bx; int $0x21";
  EXPECT_EQ(RunToExit(allocate).exit_code, 8);
  EXPECT_EQ(RunToExit("movb $0x4a, %ah; movw $0x1020, %bx; int $0x21;" + allocate).exit_code, 0x21);
}

TEST_F(Dos, WaitingMovesTheClock) {
  const std::string wait_five_seconds =
      "movb $0x86, %ah; movw $0x4c, %cx; movw $0x4b40, %dx; int $0x15;";
  EXPECT_EQ(RunToExit(wait_five_seconds + "movb $0x2c, %ah; int $0x21; movb %dh, %al").exit_code,
            5);
  EXPECT_EQ(RunToExit(wait_five_seconds + "movb $0, %ah; int $0x1a; movb %dl, %al").exit_code, 91);
}

TEST_F(Dos, TextServicesDrawOnTheScreen) {
  oracle::Observation observed = RunToExit(R"(
      movb $2, %ah; movw $0x0203, %dx; int $0x10
      movw $0x0900 + '*', %ax; movw $0x4e, %bx; movw $2, %cx; int $0x10
      movw $0x0601, %ax; movb $7, %bh; xorw %cx, %cx; movw $0x184f, %dx; int $0x10
      movw $0x0e00 + '!', %ax; int $0x10)");
  EXPECT_EQ(observed.state["screen"], "\n   **\n   !");
  EXPECT_EQ(observed.state["screen colours"], std::string(83, 7) + "\x4e\x4e");
  EXPECT_EQ(observed.standard_output, "!");
}

TEST_F(Dos, CoverageGivesEachBlocksModeAndLeavesOutTheFirmware) {
  std::vector<oracle::ExecutedBlock> blocks;
  const oracle::Image image = Build(std::string("jmp 1f; 1: nop") + kExitCall);
  Execute(image, {}, {}, {.coverage = &blocks});
  ASSERT_EQ(blocks.size(), 2);
  EXPECT_EQ(blocks[0].address, image.segments[0].physical_address);
  EXPECT_EQ(blocks[1].size, 5);
  EXPECT_EQ(blocks[1].bits, 16);
}

}  // namespace
}  // namespace assay
