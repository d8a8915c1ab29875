// The structure layer and the first divergence, on the programs in programs/.
#include <algorithm>

#include "harness/system/words.h"
#include "harness/tests/sandbox_testing.h"

namespace assay {
namespace {

using oracle::Verdict;
using testing::HasSubstr;

class Structure : public Sandbox {
 protected:
  static std::string Programs(const std::string& folder) {
    return SourceFolder() / "harness/tests/programs" / folder;
  }

  // Builds with smith, taking what follows "#=>" in place of the statements before it. A bare image
  // has neither sections nor symbols.
  std::string Smith(bool bare) const {
    WriteScript("edit",
                "set -e; smith=$1; out=$2; bare=$3; shift 3\n"
                "cat \"$@\" | sed -E 's/^([^ \\t]*:)?.*#=>/\\1/' >\"$out.s\"\n"
                "\"$smith\" \"$out.s\" -o \"$out\"\n"
                "if [ $bare = 1 ]; then llvm-objcopy --strip-sections \"$out\"; fi");
    return JoinWords(
        {Path("edit"), BuiltProgram("smith"), "{output}", bare ? "1" : "0", "{sources}"});
  }

  // The line marked "here", or else the one that Smith() edits.
  int GuiltyLine(const std::string& path) const {
    const std::string text = Read(path);
    const size_t here = text.find(" here");
    const size_t mark = here != std::string::npos ? here : text.find("#=>");
    return 1 + std::count(text.begin(), text.begin() + mark, '\n');
  }

  void ExpectGuiltyLine(const std::string& folder, const reports::Record& record) const {
    const std::string name = std::filesystem::path(record.name).filename();
    SCOPED_TRACE(name + ": " + record.judgement.reason);
    ASSERT_EQ(record.judgement.verdict, Verdict::kDiffer);
    ASSERT_TRUE(record.judgement.divergence);
    const oracle::Divergence divergence =
        record.judgement.divergence.value_or(oracle::Divergence{});
    EXPECT_EQ(divergence.file, Programs(folder + "/" + name));
    EXPECT_EQ(divergence.line, GuiltyLine(Programs(folder + "/" + name)));
  }

  oracle::Divergence DivergenceAfter(const std::string& edit, const std::string& body) const {
    Write("case.s", ExitProgram(body));
    return CheckOne({"case.s", "--candidate-cmd", GnuAfterSed(edit)})
        .divergence.value_or(oracle::Divergence{});
  }
};

TEST_F(Structure, RaisesNoFalseAlarm) {
  for (const Words& toolchains :
       std::vector<Words>{{"--candidate", "smith"},
                          {"--candidate", "llvm"},
                          {"--candidate", "gnu+mold"},
                          {"--candidate-cmd", Smith(true)},
                          {"--reference", "smith", "--candidate", "gnu"}}) {
    const reports::CheckReport report = Check(Concatenate({{Programs("alike")}, toolchains}));
    EXPECT_EQ(report.records.size(), 5);
    for (const reports::Record& record : report.records) {
      EXPECT_EQ(record.judgement.verdict, Verdict::kAgree)
          << toolchains.back() << ", " << record.name << ": " << record.judgement.reason;
    }
  }
}

TEST_F(Structure, FindsEachFaultAtItsLine) {
  for (const bool bare : {false, true}) {
    SCOPED_TRACE(bare ? "bare" : "with symbols");
    const reports::CheckReport report = Check({Programs("wrong"), "--candidate-cmd", Smith(bare)});
    EXPECT_GT(report.records.size(), 15);
    for (const reports::Record& record : report.records) {
      ExpectGuiltyLine("wrong", record);
      const std::string name = std::filesystem::path(record.name).filename();
      // Without a symbol, a wrong entry point reads as a wrong first instruction.
      if (bare && name == "entry.s") continue;
      EXPECT_THAT(Read(Programs("wrong/" + name)),
                  testing::StartsWith("# cause: " + record.judgement.cause + "\n"));
    }
  }
}

TEST_F(Structure, FindsTheKnownFaultsOfRealTools) {
  for (const std::string tool : {"llvm", "tcc", "tcc+gnu", "yasm"}) {
    SCOPED_TRACE(tool);
    const reports::CheckReport report = Check({Programs("findings/" + tool), "--candidate", tool});
    for (const reports::Record& record : report.records)
      ExpectGuiltyLine("findings/" + tool, record);
  }
}

TEST_F(Structure, TakesTheStackSegmentOfAProcessForItsDataSegment) {
  // yasm writes this address as ebp+ebp.
  Write("case.s",
        "# assay: target = \"linux32\"\n.globl _start\n_start: xor %ebp, %ebp\n"
        "mov value(,%ebp,2), %ebx\nmov $1, %eax\nint $0x80\n.data\nvalue: .long 0\n");
  EXPECT_EQ(CheckOne({"case.s", "--candidate", "yasm"}).verdict, Verdict::kAgree);
}

TEST_F(Structure, PairsTheThreadLocalsOfTwoLinksOfGlibc) {
  Write("case.s",
        ".globl main\nmain: push %rax\ncall __errno_location\nmovl $0, (%rax)\npop %rax\n"
        "mov %fs:second@tpoff, %eax\nret\n"
        ".section .tbss,\"awT\",@nobits\nfirst: .zero 4\nsecond: .zero 4\n");
  WriteScript("link", "sed \"$1\" \"$2\" | gcc -static -fuse-ld=lld -x assembler - -o \"$3\"");
  const auto after = [&](const std::string& edit) {
    return CheckOne({"case.s", "--reference-cmd", "gcc -static {sources} -o {output}",
                     "--candidate-cmd", "./link " + edit + " {sources} {output}"});
  };
  const oracle::Judgement right = after("s/nothing//");
  EXPECT_EQ(right.verdict, Verdict::kAgree) << right.reason;
  const oracle::Judgement wrong = after("s/second@/first@/");
  EXPECT_EQ(wrong.verdict, Verdict::kDiffer);
  EXPECT_EQ(wrong.divergence.value_or(oracle::Divergence{}).line, 6);
}

TEST_F(Structure, SaysWhatWentUncompared) {
  Write("case.s", ExitProgram(".cfi_startproc\nxor %edi, %edi\n.cfi_endproc"));
  const oracle::Judgement judgement = CheckOne({"case.s"});
  EXPECT_EQ(judgement.verdict, Verdict::kAgree);
  EXPECT_THAT(judgement.uncompared, testing::ElementsAre(HasSubstr(".eh_frame")));
}

TEST_F(Structure, BlamesWhatRunsFirstAndNamesItsEffect) {
  const oracle::Divergence divergence = DivergenceAfter(
      "s/^sub /add /",
      "jmp 2f\n1: ret\nsub %ecx, %eax\n2: mov $9, %edi\nmov $4, %ebx\nsub %ebx, %edi");
  EXPECT_EQ(divergence.line, 8);
  EXPECT_EQ(divergence.reference.bytes, "29 df");
  EXPECT_EQ(divergence.candidate.bytes, "01 df");
  EXPECT_EQ(divergence.field, "opcode");
  EXPECT_EQ(divergence.effect, "rdi is 0xd, not 0x5");

  EXPECT_THAT(DivergenceAfter("s/movw/movb/", "movw $1, (%rsp)").effect,
              HasSubstr("memory gets 01 at"));
  EXPECT_EQ(DivergenceAfter("s/stc/clc/", "stc").effect, "CF is 0, not 1");
  EXPECT_THAT(DivergenceAfter("s/cld/ud2/", "cld").effect, HasSubstr("SIGILL"));
  EXPECT_EQ(
      DivergenceAfter("s/long 5/long 6/", "mov 1f(%rip), %edi\n.data\n1: .long 5\n.text").line, 5);
}

TEST_F(Structure, NamesEachFurtherCause) {
  Write("case.s", ExitProgram("sub %eax, %eax\ninc %ebx\nsub %edi, %edi"));
  const oracle::Judgement judgement =
      CheckOne({"case.s", "--candidate-cmd", GnuAfterSed("s/^sub/xor/; s/ebx/rbx/")});
  EXPECT_EQ(judgement.cause, "sub becomes xor: opcode");
  EXPECT_THAT(judgement.further_causes, testing::ElementsAre("inc: REX.W"));
}

TEST_F(Structure, FindsLinesInIncludedAndPreprocessedFiles) {
  Write("part.inc", "nop\n/* two\nlines */ nop; fcom\n");
  Write("included.s", ExitProgram(".include \"part.inc\""));
  Write("expanded.S", "#define TWICE(x) x; x\n#if 0\n" + std::string(20, '\n') + "#endif\n" +
                          ExitProgram("TWICE(stc)"));
  WriteScript(
      "faulty",
      "sed 's/stc/clc/' \"$2\" >\"$1.s\"; sed 's/fcom/fcomp/' part.inc >\"$1.inc\"\n"
      "sed -i \"s|part.inc|$1.inc|\" \"$1.s\"; as \"$1.s\" -o \"$1.o\" && ld \"$1.o\" -o \"$1\"");
  const reports::CheckReport report =
      Check({"expanded.S", "included.s", "--candidate-cmd", "./faulty {output} {sources}",
             "--reference-cmd", BuiltProgram("smith") + " {sources} -o {output}"});
  std::vector<std::string> places;
  for (const reports::Record& record : report.records) {
    const oracle::Divergence divergence =
        record.judgement.divergence.value_or(oracle::Divergence{});
    places.push_back(divergence.file + ":" + std::to_string(divergence.line));
  }
  EXPECT_THAT(places, testing::ElementsAre("expanded.S:26", "part.inc:3"));
}

TEST_F(Structure, ExplainsBytesAndSourceLines) {
  EXPECT_THAT(Assay({"explain", "--comma", "c28b0689", "--mode", "32"}).standard_output,
              testing::AllOf(HasSubstr("89 06    mov dword ptr [esi], eax"),
                             HasSubstr("8b c2    mov eax, edx")));
  const std::string from_bytes = Assay({"explain", "48", "8b0424"}).standard_output;
  EXPECT_THAT(from_bytes, HasSubstr("r/m 4 brings a SIB"));
  EXPECT_EQ(Assay({"explain", "--source", "mov rax, [rsp]"}).standard_output, from_bytes);
  EXPECT_EQ(Assay({"explain", "--source", "movq (%rsp), %rax"}).standard_output, from_bytes);
  EXPECT_EQ(Assay({"explain", "06"}).exit_code, 1);
  EXPECT_EQ(Assay({"explain", "0g"}).exit_code, 2);
  EXPECT_EQ(Assay({"explain", "--source", "frobnicate"}).exit_code, 2);
}

}  // namespace
}  // namespace assay
