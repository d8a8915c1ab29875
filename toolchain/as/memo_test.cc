// A build with a seam works every statement out afresh and leaves every fixup to the linker, so it
// is the measure of one that uses the memo and is pruned.
#include <gtest/gtest.h>

#include <random>
#include <string>
#include <vector>

#include "toolchain/memory_files.h"
#include "toolchain/seam.h"
#include "toolchain/smith.h"

namespace smith {
namespace {

// Statements that look alike but differ, among others that change what they mean. Which of them are
// errors at a given point does not matter, as long as both builds say the same.
const std::vector<std::string> kMemoLines = {".code16",
                                             ".code32",
                                             ".code64",
                                             ".code64",
                                             ".intel_syntax noprefix",
                                             ".att_syntax",
                                             ".att_syntax",
                                             ".macro nop; .byte 7; .endm",
                                             ".purgem nop",
                                             "nop",
                                             "nop # comment",
                                             "nop; nop",
                                             "nop\r",
                                             "rep",
                                             "rep ret",
                                             "a_variable = 1",
                                             "a_variable = 0x1000",
                                             "a_variable = .Lstart",
                                             "a_variable = %eax",
                                             "a_variable = .Lend",
                                             "push a_variable",
                                             "push .Lstart",
                                             "push .Lend",
                                             "push a_formula",
                                             "push long_and_weak",
                                             "push $a_variable",
                                             "push _GLOBAL_OFFSET_TABLE_",
                                             "push .",
                                             "push 1",
                                             "push $1",
                                             "push $'#'",
                                             "push $';'",
                                             "push eax",
                                             "push %eax",
                                             "jmp .Lstart",
                                             "jmp .Lend",
                                             "jmp a_variable",
                                             "jmp 0x1000",
                                             "jmp .",
                                             "1: jmp 1b",
                                             "jne .Lend # why",
                                             "call long_and_weak",
                                             "call f",
                                             "call  f # twice",
                                             "call/**/f",
                                             "call f+1",
                                             "call f@PLT",
                                             "call *f",
                                             "call eax",
                                             "call $",
                                             "jmp f\r",
                                             "jmp a_formula",
                                             "jmp _GLOBAL_OFFSET_TABLE_",
                                             "jrcxz .Lstart",
                                             ".macro jne to; .byte 8; .endm",
                                             ".long .Lend-.",
                                             ".long .Lstart-.+0x80000000",
                                             ".section .m,\"aM\",@progbits,4",
                                             "data16 sysenter",
                                             "add $1, a_variable",
                                             "mov a_variable, %ebx",
                                             ".long 1",
                                             ".long 1, 2, 3, 4, 5",
                                             ".long .",
                                             ".long a_variable",
                                             ".uleb128 300",
                                             ".byte 1 2",
                                             ".cfi_def_cfa_offset 16",
                                             ".data",
                                             ".text"};

std::string Outcome(const std::string& source, Seam* seam) {
  // The second file meets what the first left in the memo, under other dialects and macros.
  MemoryFiles files({{"a.s", source}, {"b.s", source}});
  const Product product = Build(
      {.inputs = {"a.s", "b.s"}, .base = 0x1000, .format = OutputFormat::kBinary}, files, seam);
  std::string errors;
  for (const Diagnostic& error : product.errors) errors += Format(error);
  return errors.empty() ? "built " + product.image : errors;
}

TEST(Memo, ChangesNoByteAndNoError) {
  const std::string head =
      ".weak long_and_weak\na_variable = 2\n.eqv a_formula, .Lstart+4\n.Lstart: f:\n";
  const std::string tail = ".Lend:\n#" + std::string(40, '-');
  std::mt19937 random(3);
  Seam idle;
  for (int round = 0; round < 20; ++round) {
    std::string body;
    for (int i = 0; i < 200; ++i) {
      // Only lines that build are kept, so that bytes go on being compared.
      const std::string longer = body + kMemoLines[random() % kMemoLines.size()] + "\n";
      std::string source = head;
      source.append(longer).append(tail);
      const std::string expected = Outcome(source, &idle);
      ASSERT_EQ(Outcome(source, nullptr), expected) << source;
      if (expected.starts_with("built ")) body = longer;
    }
    EXPECT_GT(body.size(), 500);
  }
}

}  // namespace
}  // namespace smith
