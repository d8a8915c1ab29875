// The structure layer on random programs that mix code, data, padding and arithmetic on labels.
#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "harness/system/words.h"
#include "harness/tests/sandbox_testing.h"

namespace assay {
namespace {

// A statement, and what a faulty assembler takes it for.
struct MixedLine {
  std::string right;
  std::string wrong;
};

class MixedProgram {
 public:
  MixedProgram(unsigned seed, bool dos) : random_(seed), dos_(dos), formulas_(seed % 3 != 0) {
    std::vector<std::vector<MixedLine>> blocks;
    for (int i = 0; i < kLabels; ++i) {
      blocks.push_back(CodeBlock(i));
      blocks.push_back(DataBlock(i, seed % 2 != 0));
    }
    for (size_t i = 1; i < blocks.size(); ++i) std::swap(blocks[i], blocks[Below(i + 1)]);
    for (const auto& block : blocks) lines_.insert(lines_.end(), block.begin(), block.end());
  }

  // With a fault, one line has its wrong form after "#=>".
  std::string Text(bool fault) {
    std::string text =
        dos_ ? "# assay: target = \"dos\"\n.code16\n.globl _start\n_start: ret\n" : ExitProgram("");
    size_t guilty = Below(lines_.size());
    while (lines_[guilty].wrong.empty()) guilty = Below(lines_.size());
    for (size_t i = 0; i < lines_.size(); ++i) {
      text += lines_[i].right + (fault && i == guilty ? " #=> " + lines_[i].wrong : "") + "\n";
    }
    return text;
  }

 private:
  static constexpr int kLabels = 6;

  size_t Below(size_t limit) { return random_() % limit; }
  std::string Any(const Words& choices) { return choices[Below(choices.size())]; }

  // Every other one is no symbol.
  static std::string Label(char kind, size_t i) {
    return fmt::format("{}{}{}", i % 2 != 0 ? ".L" : "", kind, i);
  }

  // `pattern` with a number in it, which the fault puts a little off.
  MixedLine With(const std::string& pattern, const std::string& number) {
    return {fmt::format(fmt::runtime(pattern), number),
            fmt::format(fmt::runtime(pattern), number + Any({"+1", "-1", "+2", "+3", "-4"}))};
  }

  std::string Code() { return Label('c', Below(kLabels)); }
  std::string Data() { return Label('d', Below(kLabels)); }
  std::string Address() {
    const std::string label = Data();
    return label + Any({"", "", "+1", "-4", "+20"});
  }
  std::string Distance() {
    if (!formulas_) return std::to_string(Below(600));
    const std::string pattern = Any({"{}-{}", "({}-{})/4", "(({}-{}+15)&0xff0)"});
    const std::string first = Code();
    return fmt::format(fmt::runtime(pattern), first, Code());
  }
  MixedLine Alignment() { return {Any({"", "", ".balign 2", ".balign 8", ".p2align 4,,10"})}; }

  MixedLine Instruction() {
    switch (Below(7)) {
      case 0:
        return With(dos_ ? "mov {}(%bx), %ax" : "mov {}(%rip), %eax", Address());
      case 1:
        return With("lock incw {}", Address());
      case 2:
        return With(dos_ ? "mov ${}, %si" : "mov ${}, %esi", Below(2) != 0 ? Code() : Data());
      case 3:
        return With("mov ${}, %eax", Distance());
      case 4:
        return With("jne {}", Code());
      case 5:
        return With("call {}", Code());
      default:
        return {"inc %ebx", "dec %ebx"};
    }
  }

  MixedLine Datum() {
    switch (Below(4)) {
      case 0:
        return With(dos_ ? ".word {}" : ".quad {}", Below(2) != 0 ? Code() : Address());
      case 1:
        return With(".long {}", Distance());
      case 2:
        return {".byte 7, 200", ".byte 7, 200, 9"};
      default:
        return String();
    }
  }

  MixedLine String() {
    const std::string word = Any({"quartz", "sphinx of quartz", "%d", "Error:"});
    return {".asciz \"" + word + "\"", ".asciz \"Z" + word + "\""};
  }

  std::vector<MixedLine> CodeBlock(int index) {
    std::vector<MixedLine> block = {{".text"}, Alignment(), {Label('c', index) + ":"}};
    for (size_t count = Below(6); count > 0; --count) block.push_back(Instruction());
    block.push_back(Below(2) != 0 ? MixedLine{"ret"} : With("jmp {}", Code()));
    return block;
  }

  std::vector<MixedLine> DataBlock(int index, bool among_code) {
    const MixedLine label = {Label('d', index) + ":"};
    const std::string section =
        Any({among_code ? ".text" : ".data", ".section .rodata", ".bss", ""});
    if (section.empty()) return {{".section .rodata.str1.1,\"aMS\",@progbits,1"}, label, String()};
    if (section == ".bss") return {{section}, Alignment(), label, {".zero 13"}};
    return {{section}, Alignment(), label, Datum(), Datum()};
  }

  std::mt19937 random_;
  const bool dos_;
  const bool formulas_;
  std::vector<MixedLine> lines_;
};

struct MixedImages {
  const char* name = "";
  bool dos = false;
  bool stripped = false;
};

class MixedPrograms : public Sandbox, public testing::WithParamInterface<MixedImages> {
 protected:
  static constexpr unsigned kCount = 40;

  reports::CheckReport CheckPrograms(bool fault) const {
    const auto [name, dos, stripped] = GetParam();
    for (unsigned seed = 0; seed < kCount; ++seed) {
      Write(fmt::format("cases/{}.s", seed), MixedProgram(seed, dos).Text(fault));
    }
    WriteScript("edit", std::string("set -e; smith=$1; out=$2; sed 's/.*#=>//' \"$3\" >\"$out.s\"\n"
                                    "shift 3; \"$smith\" \"$@\" \"$out.s\" -o \"$out\"\n") +
                            (stripped ? "llvm-objcopy --strip-sections \"$out\"" : ""));
    const std::string edit =
        JoinWords({Path("edit"), BuiltProgram("smith"), "{output}", "{sources}"});
    return Check({"cases", "--layers", "structure", "--candidate-cmd",
                  edit + (dos ? " --32 -T {script}" : "")});
  }
};

TEST_P(MixedPrograms, RaiseNoFalseAlarm) {
  const reports::CheckReport report = CheckPrograms(false);
  ASSERT_EQ(report.records.size(), kCount);
  for (const reports::Record& record : report.records) {
    EXPECT_EQ(record.judgement.verdict, oracle::Verdict::kAgree) << record.judgement.reason << "\n"
                                                                 << Read("cases/" + record.name);
  }
}

// The only pointer to some zeros may lead to any others, and the report then has to say so.
TEST_P(MixedPrograms, LetNoFaultPassInSilence) {
  const reports::CheckReport report = CheckPrograms(true);
  ASSERT_EQ(report.records.size(), kCount);
  int passed = 0;
  for (const reports::Record& record : report.records) {
    if (record.judgement.verdict == oracle::Verdict::kDiffer) continue;
    ++passed;
    EXPECT_THAT(record.judgement.uncompared, testing::Contains(testing::HasSubstr("of zeros")))
        << record.judgement.reason << "\n"
        << Read("cases/" + record.name);
  }
  EXPECT_LE(passed, GetParam().dos || GetParam().stripped ? 1 : 0);
}

INSTANTIATE_TEST_SUITE_P(Images, MixedPrograms,
                         testing::Values(MixedImages{"Elf"}, MixedImages{"Stripped", false, true},
                                         MixedImages{"Flat", true}),
                         [](const auto& test) { return test.param.name; });

}  // namespace
}  // namespace assay
