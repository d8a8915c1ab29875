// Bad input gets a located error, and untidy input the same image as tidy input.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "toolchain/limits.h"
#include "toolchain/memory_files.h"
#include "toolchain/smith.h"

namespace smith {
namespace {

using testing::HasSubstr;

Product BuildFlat(const std::string& source, MemoryFiles::Contents others = {},
                  Options options = {}) {
  others["a.s"] = source;
  MemoryFiles files(std::move(others));
  options.inputs = {"a.s"};
  options.format = OutputFormat::kBinary;
  return Build(options, files);
}

std::string ImageOf(const Product& product) {
  for (const Diagnostic& error : product.errors) ADD_FAILURE() << Format(error);
  return product.image;
}

std::string Times(int count, const std::string& text) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

struct Refusal {
  std::string source;
  uint32_t line;
  std::string message;
};

void ExpectRefused(std::initializer_list<Refusal> refusals) {
  for (const auto& [source, line, message] : refusals) {
    SCOPED_TRACE(source.substr(0, 200));
    const Product product = BuildFlat(source);
    EXPECT_EQ(product.errors.size(), 1);
    if (product.errors.empty()) continue;
    EXPECT_EQ(product.errors[0].file, "a.s");
    EXPECT_EQ(product.errors[0].line, line);
    EXPECT_THAT(product.errors[0].message, HasSubstr(message));
  }
}

TEST(Refuses, WhatItDoesNotUnderstand) {
  ExpectRefused({
      {"nop\n.bogus 1", 2, "directive '.bogus'"},
      {".cfi_def_cfa_offsex 8", 1, "directive"},
      {".symver a, a@V1", 1, "'.symver'"},
      {".byte 1 2", 1, "found '2'"},
      {".base64 \"QUI\"", 1, "not base64"},
      {".base64 \"QQ==QUJD\"", 1, "not base64"},
      {".base64 \"Q===\"", 1, "not base64"},
      {".byte 1,", 1, "expected an expression"},
      {".long 09", 1, "not a valid integer"},
      {".long 10h", 1, "not a valid integer"},
      {".long (1", 1, "expected ')'"},
      {".float 0x10", 1, "floating-point"},
      {".ascii \"open\nnop", 1, "not closed"},
      {"nop\n/* open\nnop", 2, "never closed"},
      {std::string("nop\n\0nop", 8), 2, "NUL"},
      {"1x: nop", 1, "neither a name"},
      {"mov\xc2\xa0%eax, %ebx", 1, "no-break space"},
      {"@", 1, "expected a label"},
      {".section .a,\"q\"", 1, "flag 'q'"},
      {".type f, @gnu_indirect_function", 1, "gnu_indirect_function"},
      {".section .tbss,\"awT\",@nobits", 1, "thread-local"},
      {"mov %fs:x@tpoff, %eax", 1, "thread-local"},
  });
}

TEST(Refuses, ValuesThatDoNotFit) {
  ExpectRefused({
      {".byte 256", 1, "does not fit in 8 bits"},
      {".word -65536", 1, "does not fit in 16 bits"},
      {".quad 0x10000000000000000", 1, "64 bits"},
      {".skip 1, 300", 1, "does not fit"},
      {"nop\n.byte big\nbig = 300", 2, "fit"},
      {"a: .long a - 0x80000000", 1, "fit"},
      {".float 1e39", 1, "range"},
      {".double 1e-99999999999", 1, "range"},
      {".long 1/0", 1, "division by zero"},
      {".long 1%zero\nzero = 0", 1, "division by zero"},
      {".quad 1<<64", 1, "shift"},
      {".skip -1", 1, "negative"},
      {".long 0\n.org 2", 2, "backwards"},
      {".balign 3", 1, "power of two"},
      {".bss\n.byte 1", 2, "only zeros"},
      {".bss\nnop", 2, "only zeros"},
  });
}

TEST(Refuses, NamesThatMakeNoSense) {
  ExpectRefused({
      {"a: nop\na:", 2, "already defined, at a.s:1"},
      {"a:\na = 1", 2, "already defined"},
      {".equiv a, 1\n.set a, 2", 2, "already defined"},
      {"a = b\nb = c+1\nc = a*2\n.long a", 2, "circle"},
      {"a = a+1", 1, "circle"},
      {".long 1b", 1, "no label '1:'"},
      {"1:\n.long 1f", 2, "no label '1:'"},
      {"a: .long a*2", 1, "'a' is an address"},
      {".long a-b\na:\n.data\nb:", 1, "cannot subtract 'b'"},
      {".if later\n.endif\nlater = 1", 1, "known by this point"},
      {".skip elsewhere", 1, "this file alone"},
      {"a: .skip b-a+1\nb:", 1, "depends on itself"},
      {".section .a,\"a\"\n.section .a,\"aw\"", 2, "other attributes"},
      {"nop\ncall missing", 2, "missing"},
  });
}

TEST(Refuses, BlocksThatDoNotBalance) {
  ExpectRefused({
      {"nop\n.if 1\nnop", 2, "no .endif"},
      {".if 0\nnop", 1, "no .endif"},
      {".endif", 1, "without .if"},
      {".if 0\n.else\n.else\n.endif", 3, "already had its .else"},
      {".macro m\nnop", 1, "no .endm"},
      {".rept 2\nnop", 1, "no .endr"},
      {".endr", 1, "without .rept"},
      {".popsection", 1, "without .pushsection"},
      {".macro m a\n.endm\nm 1,2", 3, "too many arguments"},
      {".macro m a:req\n.endm\nm", 3, "needs a value for 'a'"},
      {".macro m\n.endm\n.macro M\n.endm", 3, "already defined"},
      {".error \"my words\"", 1, "my words"},
      {".include \"absent\"", 1, "cannot read 'absent'"},
      {".incbin \"a.s\", 1, 100", 1, "outside"},
  });
}

TEST(Refuses, WhatPassesALimit) {
  ExpectRefused({
      {".include \"a.s\"\n.include \"a.s\"", 1, "limit of 100 levels"},
      {".macro m\nm\nm\n.endm\nm", 5, "limit of 1000 levels"},
      {".macro m a\nm \\a\\a\n.endm\nm x", 4, "limit of 64 MiB"},
      {".long " + Times(100'000, "(") + "1", 1, "limit of 500 levels"},
      {".long " + Times(100'000, "-") + "1", 1, "limit of 500 levels"},
      {".rept 1<<40\n.endr", 1, "repeat count passes the limit"},
      {".rept 100000\n.rept 100000\nnop\n.endr\n.endr", 2, "nested repeat counts"},
      {".rept 1<<24\n#" + Times(1 << 16, "x") + "\n.endr", 1, "limit of 512 MiB"},
      {".fill 1<<40,8,1", 1, "size of the image"},
      {".fill 1<<61,8,1", 1, "size of the image"},
      {".org 1<<32", 1, "size of the image"},
      {".bss\n.skip 1<<60", 2, "size of the section"},
      {".rept 1<<24\n.tfloat 1e-4900\n.endr", 2, "limit of 512 MiB"},
      {".p2align 40", 1, "alignment passes the limit"},
  });
  EXPECT_EQ(BuildFlat(".rept 1000000\n.bogus\n.endr").errors.size(), kMaxErrors + 1);
}

TEST(Accepts, LongChainsAndDeepNestingBelowTheLimits) {
  std::string chain = ".byte a0 - 100000\n";
  for (int i = 0; i < 100'000; ++i)
    chain += "a" + std::to_string(i) + " = a" + std::to_string(i + 1) + "+1\n";
  EXPECT_EQ(ImageOf(BuildFlat(chain + "a100000 = 7")), "\7");
  EXPECT_EQ(ImageOf(BuildFlat(".byte " + Times(500, "(") + "7" + Times(500, ")"))), "\7");
  EXPECT_EQ(
      ImageOf(BuildFlat(".macro m\nn = n+1\n.if n < 1000\nm\n.endif\n.endm\nn = 0\nm\n.word n")),
      "\xe8\3");
}

TEST(Accepts, ALeb128ThatWouldSwingBetweenTwoLengths) {
  // In one byte its value is 128, and in two it is 127.
  const std::string image = ImageOf(BuildFlat(".uleb128 b-a\na: .skip 126\n.org 129\nb:"));
  EXPECT_EQ(image.substr(0, 2), std::string("\xff\0", 2));
}

TEST(Errors, AreAllReportedWithColumnAndSourceLine) {
  const Product product = BuildFlat(
      "\t.byte 1, 300\r\nnop\r\n.macro m x\r\nnop\r\n.word \\x\r\n.endm\r\n  m 1<<20\r\n");
  ASSERT_EQ(product.errors.size(), 2);
  EXPECT_EQ(
      Format(product.errors[0]),
      "a.s:1:11: error: the value 300 does not fit in 8 bits\n\t.byte 1, 300\n\t         ^\n");
  EXPECT_EQ(Format(product.errors[1]),
            "a.s:7:3: error: the value 1048576 does not fit in 16 bits (in '.word 1<<20', expanded "
            "from m at a.s:5)\n"
            "  m 1<<20\n  ^\n");
}

TEST(Errors, InAnIncludedFileNameThatFile) {
  const Product product =
      BuildFlat(".include \"b.inc\"", {{"inc/b.inc", "nop\n.bogus"}}, {.include_folders = {"inc"}});
  ASSERT_EQ(product.errors.size(), 1);
  EXPECT_THAT(Format(product.errors[0]), testing::StartsWith("inc/b.inc:2:1: error: "));
}

TEST(Warnings, AreGivenOnceHoweverManyPassesThereAre) {
  const Product product = BuildFlat(".warning \"careful\"\n.skip n, 1\nn = 2");
  EXPECT_EQ(ImageOf(product), "\1\1");
  ASSERT_EQ(product.warnings.size(), 1);
  EXPECT_THAT(Format(product.warnings[0]), testing::StartsWith("a.s:1:1: warning: careful"));
}

TEST(Definitions, AreNumbersInEverySource) {
  EXPECT_EQ(
      ImageOf(BuildFlat(".ifdef N\n.byte N, M\n.endif", {}, {.definitions = {"N=0x41", "M=N+1"}})),
      "AB");
  EXPECT_EQ(BuildFlat("nop", {}, {.definitions = {"N=1;nop"}}).errors.size(), 1);
}

TEST(UntidyFiles, GiveTheSameImage) {
  for (const std::string source :
       {".macro m a\n.byte \\a\n.endm\nm 1 # one\n.section .rodata\n.ascii \"b\"\n.text\nmov $1, "
        "%eax\n",
        "\xef\xbb\xbf.macro m a\r\n.byte \\a\r\n.endm\r\nm 1 # one\r\n.section .rodata\r\n.ascii "
        "\"b\"\r\n.text\r\nmov $1, %eax\r\n",
        ".macro m a\r.byte \\a\r.endm\rm 1 # one\r.section .rodata\r.ascii \"b\"\r.text\rmov $1, "
        "%eax\r",
        "\t.MACRO\tm\ta \n\n.Byte\t\\a\n.ENDM\nM\t1\t# one\n.SECTION\t.rodata\t\n.ASCII "
        "\"b\"\n.TEXT\n\fMOV\t$1 ,\t%EAX"}) {
    const std::string image = ImageOf(BuildFlat(source));
    EXPECT_EQ(image.substr(0, 6), std::string("\1\xb8\1\0\0\0", 6));
    EXPECT_TRUE(image.ends_with('b'));
  }
}

}  // namespace
}  // namespace smith
