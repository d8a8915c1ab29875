// Each source here must give the very bytes that GNU as and ld give. None has a branch, where
// smith's wide form would differ.
#include <gtest/gtest.h>

#include <random>
#include <string>

#include "toolchain/files.h"
#include "toolchain/folder_testing.h"
#include "toolchain/smith.h"

namespace smith {
namespace {

constexpr char kFlatScript[] = R"(OUTPUT_FORMAT(binary)
SECTIONS {
  . = 0x1000;
  .text : { *(.text) *(.text.*) }
  .rodata : { *(.rodata) *(.rodata.*) }
  .data : { *(.data) *(.data.*) *(.extra*) }
  .bss : { *(.bss) *(.bss.*) *(COMMON) }
  outside = 0x4321;
  /DISCARD/ : { *(.note.gnu.property) *(.eh_frame) }
})";

std::string HexOf(const std::string& bytes) {
  std::string hex;
  for (const uint8_t byte : bytes)
    hex += {"0123456789abcdef"[byte >> 4], "0123456789abcdef"[byte & 15], ' '};
  return hex;
}

class Language : public testing::Test {
 protected:
  void ExpectAsGnu(const std::string& source, bool elf32 = false) {
    SCOPED_TRACE(source.substr(0, 2000));
    folder_.Write("a.s", source + "\n");
    folder_.Write("flat.ld", kFlatScript);
    const TestFolder::Outcome gnu =
        folder_.Shell(elf32 ? "as --32 a.s -o a.o && ld -m elf_i386 -T flat.ld a.o -o a"
                            : "as a.s -o a.o && ld -T flat.ld a.o -o a");
    ASSERT_EQ(gnu.exit_code, 0) << gnu.output;
    DiskFiles files;
    const Product product =
        Build({.inputs = {folder_.Path("a.s")}, .script = folder_.Path("flat.ld"), .elf32 = elf32},
              files);
    ASSERT_TRUE(product.errors.empty()) << Format(product.errors.front());
    ASSERT_FALSE(product.image.empty());
    EXPECT_EQ(HexOf(product.image), HexOf(folder_.Read("a")));
  }

  TestFolder folder_;
};

TEST_F(Language, Literals) {
  ExpectAsGnu(".sleb128 0x8000000000000000, -0x8000000000000000; .uleb128 0x1ffffffffffffffff");
  ExpectAsGnu(
      ".quad 0, 9, 010, 0x1F, 0XfF, 0b101, 0B1, 1U, 2L, 3ULL, 18446744073709551615, "
      "0x000000000000000001");
  ExpectAsGnu(R"(.byte 'a, 'b', '\n, '\t', '#, ';, '\\, '", ' , '\'', ''', '/, 'a'+1)");
  ExpectAsGnu(R"(.ascii "a/*b*/c#d;e", "\x41\101\1011\q\8\v\b\f\r\"\\", "é" "joined")");
  ExpectAsGnu(R"(.asciz "a" "b", "c"; .string ""; .string16 "ab"; .string32 "c"; .string64 "d")");
  ExpectAsGnu(
      ".octa 1, -1, 0x0123456789abcdef0123456789abcdef, 1-2, "
      "340282366920938463463374607431768211455");
  ExpectAsGnu(
      ".byte ~0x80, -255, 255; .word -1, 0xffff; .long ~0x80000000; .2byte 1; .4byte 2; .8byte 3; "
      ".dc.a 4; .dc 5; .byte");
  ExpectAsGnu(".uleb128 0, 127, 128, 624485, -1; .sleb128 0, 63, 64, -64, -65, -123456, 1<<62");
}

TEST_F(Language, CommentsAndStatements) {
  ExpectAsGnu(
      "/ a comment\n// another; .byte 9\n.byte 1 # .byte 9; 'x\n/* a\nb */ .byte 2 /**/, 8/2;;a: "
      "b: "
      ".BYTE 3\n"
      "  /* \" */ \"a name\": .long \"a name\"\nc$d.e : .long c$d.e\n");
  ExpectAsGnu(".byte 1\n.end\nnot assembly");
  ExpectAsGnu(
      ".file \"a;#.c\"\n.file 1 \"a.c\"\n.cfi_startproc\n.loc 1 2 3 view -0\n.loc 1 3 3 view "
      ".LVU1\nnop\n"
      ".cfi_def_cfa_offset 16\n.loc 1 4 3 is_stmt 0 view .LVU2\nnop\n.cfi_endproc\n.ident "
      "\"x\"\n.byte .LVU1, .LVU2");
}

std::string RandomExpression(std::mt19937& random, bool intel, int depth) {
  static const std::vector<std::string> kOperators = {"+",    "-",    "*",     "|",     "&",
                                                      "^",    "!",    "==",    "!=",    "<>",
                                                      "<",    "<=",   ">",     ">=",    "&&",
                                                      "||",   " or ", " and ", " xor ", " eq ",
                                                      " ne ", " lt ", " le ",  " gt ",  " ge "};
  // The right of these is a literal, to be a valid divisor or shift.
  static const std::vector<std::string> kFussyOperators = {"/",     "%",     "<<",   ">>",
                                                           " mod ", " shl ", " shr "};
  const auto operand = [&] {
    const std::string sign = std::vector<std::string>{"", "", "", "-", "~", "+"}[random() % 6];
    if (depth > 0 && random() % 3 == 0)
      return sign + "(" + RandomExpression(random, intel, depth - 1) + ")";
    return sign + (random() % 8 == 0 ? "known" : std::to_string(random() % 100));
  };
  std::string text = operand();
  for (int i = random() % 5; i > 0; --i) {
    if (random() % 4 == 0) {
      text += kFussyOperators[random() % (intel ? 7 : 4)];
      text += std::to_string(1 + random() % 63);
    } else {
      text += kOperators[random() % (intel ? 25 : 16)];
      text += operand();
    }
  }
  return text;
}

TEST_F(Language, RandomExpressionsInBothSyntaxesWithNamesDefinedBeforeAndAfter) {
  std::mt19937 random(1);
  for (const bool intel : {false, true}) {
    std::string lines = intel ? ".intel_syntax noprefix\n" : "";
    for (int i = 0; i < 1000; ++i) lines += ".quad " + RandomExpression(random, intel, 3) + "\n";
    ExpectAsGnu("known = -77\n" + lines);
    ExpectAsGnu(lines + "known = -77\n");
  }
}

TEST_F(Language, OtherOperators) {
  ExpectAsGnu(
      ".quad !5, !0, !later, ~later, -later, 5!!1, [1+2]*2, -8>>1, -7/2, -7%2, 1<<63\nlater = 3");
  ExpectAsGnu(".intel_syntax noprefix\na: .quad not 1+1, dword, offset a, OFFSET FLAT:a+1, $, $-a");
}

TEST_F(Language, Floats) {
  ExpectAsGnu(
      ".float 16777217, 16777219, nan, -inf, snan, 1e-45, 0f1.5, .5, 5., -0, 0e1, 1.e2, -2, "
      "3.4028235e38\n"
      ".double 9007199254740993, NaN, 4.9e-324, 2.2250738585072014e-308, 1.7976931348623157e308, "
      "0d-1.5E+3\n"
      ".tfloat 1, nan, inf, 3.14159265358979323846264338, 1e4932, -1e-4940\n.hfloat 1.5, 65504, "
      "6e-8\n.bfloat16 1.5, 3e38");
  std::mt19937_64 random(2);
  std::string source;
  for (const auto& [directive, range] :
       {std::pair(".float ", 36), {".double ", 300}, {".tfloat ", 4900}}) {
    for (int i = 0; i < 500; ++i) {
      source += directive + std::to_string(1 + random() % 9) + ".";
      source += std::to_string(random() >> (i % 64)) + "e";
      source += std::to_string(static_cast<int>(random() % (2 * range)) - range) + "\n";
    }
  }
  ExpectAsGnu(source);
}

TEST_F(Language, LabelsAndDot) {
  ExpectAsGnu("a:\na: .long a");
  ExpectAsGnu(".weak f\nf: .byte 1\n.long f@PLT-4, f-.");
  ExpectAsGnu(
      "a: .long ., ., .-a, b-a, b-., a-b, (b-a)/4, (b-a)*(b-a), b>a, outside-., outside+4-a, "
      "4+outside\nb:");
  ExpectAsGnu(
      "1: .long 1b, 1f, 2f-1b\n1: .long 1b, 1f\n2: 1: 0: 100: .long 1b, 2b, 0b, 100b, 0f\n0:");
  ExpectAsGnu(".long d-c, c-., d-c+a; a: .word c-a\n.data\nc: .long 1, a-c\nd: .quad a-.");
  ExpectAsGnu(
      "a: .ascii \"hi\"\nlen = .-a\nhere = .\nmov $len, %eax\nmov $(b-a), %ecx\nb: .long here");
}

TEST_F(Language, Assignments) {
  ExpectAsGnu("movl $late, %eax\n.long late, ~late\n.byte ~flag\nlate = -1\nflag = 0x80");
  ExpectAsGnu(".long x\nx = 1\n.long x\n.set x, x+1\n.long x\n.equ x, x*5\n.long x");
  ExpectAsGnu("p = a\n.long p\np = p+4\n.long p\np = outside+1\n.long p\np = p+1\n.long p\na:");
  ExpectAsGnu(".set a, b+1\n.set b, c*2\n.long a\n.set c, 4\n.if a == 9\n.byte 1\n.endif");
  ExpectAsGnu(".set len, e-s\ns: .long len\ne: .rept len\n.byte 7\n.endr\n.equiv q, 3\n.byte q");
  ExpectAsGnu("n = 1\n.eqv twice, n*2\nnext == n+1\n.byte twice, next\nn = 5\n.byte twice, next");
  ExpectAsGnu(
      ".set count, %ecx\nsame = count\nmov count, %eax\nadd $1, same\n.set count, %rdx\nmov "
      "(count), %eax");
  ExpectAsGnu(".intel_syntax noprefix\n.set count, ecx\nmov eax, count");
  ExpectAsGnu(".weakref maybe, absent\n.weak gone\n.long maybe, gone, 1");
  ExpectAsGnu(
      ".struct 4\nfirst: .skip 2\n.balign 8\nsecond: .struct second+4\nthird:\n.text\n.byte first, "
      "second, third");
}

TEST_F(Language, Padding) {
  ExpectAsGnu(
      ".fill 2,8,-1; .fill 2,3,0x112233; .fill 2; .fill 0,4,1; .skip 3,-1; .zero 2; "
      ".space 1; .ds.l 2; .dcb.w 2,3");
  ExpectAsGnu(
      ".data\n.byte 1\n.balign 4,7\n.byte 1,2\n.balignw 8,0x1234\n.long 1\n.p2alignl "
      "4,0x11223344\n.byte 1\n.p2align 4,,3\n.byte 2\n.align 0\n.align 8\n.byte 3");
  ExpectAsGnu(
      "a: .byte 1\n.org 4\n.byte 2\n.org a+8,0xff\n. = .+2\n.byte 3\n.org .\n.nop\n.nop 3\n.nops "
      "5,2\n.nops 30");
  for (const bool elf32 : {false, true}) {
    for (const char* mode : {".code16\n", ".code32\n", ".code64\n"}) {
      std::string source = mode;
      for (int size = 1; size < 140; ++size)
        source += ".skip 256-" + std::to_string(size) + ",0xcc\n.p2align 8\n";
      if (!elf32 || mode != std::string(".code64\n"))
        ExpectAsGnu(source + ".byte 1\n.balign 8,0x90\n.byte 1\n.balign 8,0", elf32);
    }
  }
}

TEST_F(Language, SizesThatDependOnWhatFollows) {
  ExpectAsGnu(".skip b-a, 1\n.fill n,2,7\n.org top\na: .byte 1,2,3\nb:\nn = 2\ntop = 20");
  ExpectAsGnu("s: .uleb128 e-s, e-m\n.sleb128 s-e\nm: .skip 125\ne: .byte e-s");
  ExpectAsGnu(
      "1: nop\n2: .skip -(((4f-3f)-(2b-1b)) > 0) * ((4f-3f)-(2b-1b)), 0x90\nret\n.data\n3: .quad "
      "1\n4:");
  ExpectAsGnu(".skip c-b\na: .long a\nb: .skip e-d\nc:\nd: .skip 5\ne:");
}

TEST_F(Language, Sections) {
  ExpectAsGnu(".byte 1\n.section \".linker-options\",\"e\",@llvm_linker_options\n.asciz \"m\"");
  ExpectAsGnu(".long .data+4, .text, .extra, .-.text\n.section .extra,\"aw\"\n.byte 1");
  ExpectAsGnu(
      ".byte 1\n.data\n.byte 2\n.previous\n.byte 3\n.pushsection .rodata\n.byte 4\n.pushsection "
      ".extra,\"aw\",@progbits\n.byte 5\n"
      ".popsection\n.byte 6\n.popsection\n.byte 7\n.previous\n.byte 8\n.section "
      "\".text.b-c\"\n.byte 9");
  ExpectAsGnu(
      ".text 2\nc: .byte 3\n.balign 8\n.long a, b\n.text 1\nb: .byte 2\n.balign 4,0xff\n.long "
      "c-a\n.subsection 0\na: .byte 1\n"
      ".pushsection .text, 1\n.org 20\n.byte 4\n.popsection\n.byte 5");
  ExpectAsGnu(
      ".section .text.f,\"axG\",@progbits,f,comdat\n.byte 1\n.section "
      ".text.f,\"ax\",@progbits,unique,2\n.byte 2\n"
      ".section .text.f,\"axG\",@progbits,f,comdat\n.byte 3\n.section .data.f,\"aw?\"\n.byte 4");
  ExpectAsGnu(
      ".long a, b, c, d, e, f\n.lcomm b, 3\n.local c\n.comm c, 5, 32\n.lcomm d, 9\n.comm f, "
      "6\n.bss\n.byte 0\na: .long 0\n.zero 3\n.balign 4\ne: .skip 1");
}

TEST_F(Language, ConditionsOnRegistersAndUndefinedNames) {
  std::string source = "r = %rax\n";
  for (const char* test :
       {"%eax == %eax", "%eax != %ebx", "r == %RAX", "(r == %rbx) || (r != %rcx)", "r == 0",
        "unknown == 1", "unknown != 1", "load == load", "load == store"}) {
    source += std::string(".if ") + test + "\n.byte 1\n.else\n.byte 0\n.endif\n";
  }
  ExpectAsGnu(source);
}

TEST_F(Language, Conditionals) {
  std::string source = "one = 1\nlabel:\n.long used\n";
  for (const char* test : {".if one",
                           ".if 0",
                           ".ifeq 0",
                           ".ifne 0",
                           ".iflt -1",
                           ".iflt 0",
                           ".ifle 0",
                           ".ifgt 0",
                           ".ifge 0",
                           ".ifdef one",
                           ".ifdef label",
                           ".ifdef used",
                           ".ifndef none",
                           ".ifb",
                           ".ifb x",
                           ".ifnb x # y",
                           ".ifc a,a",
                           ".ifc a , A",
                           ".ifc %eax, %eax",
                           ".ifc ,",
                           ".ifnc a b,a  b",
                           ".ifeqs \"a\",\"\\141\"",
                           ".ifnes \"a\",\"b\"",
                           ".if .-label > 8"}) {
    source += std::string(test) + "\n.byte 1\n.else\n.byte 0\n.endif\n";
  }
  ExpectAsGnu(source + "used:");
  ExpectAsGnu(
      ".if 0\nnonsense \" .endif \"\n.if 1\n.err\n.else\n.err\n.endif\n.elseif 0\n.err\n.elseif "
      "1\n.byte 1\n.elseif never\n.err\n.else\n.err\n.endif");
}

TEST_F(Language, MacroArguments) {
  std::string source = ".macro m a,b=7,c:vararg\n.ascii \"<\\a|\\b|\\c>\"\n.endm\n";
  for (const char* call :
       {"", "1 2 3", "1 + 2, 3", "1 - 2", "1 +2 -3", "(1 2) 3", "\"x y\",z", "a=3", "b = 1, a=2",
        "1,,4, 5 ,6", "%eax %ebx", "$1 $2", "x (y) z", "[a b] c", "4(%a,%b),c", "'a', ' '",
        "1 /* c */, 2 # d", "\"\",\"\"", "dword ptr [rax + 4]"}) {
    source += std::string("m ") + call + "\n";
  }
  ExpectAsGnu(source + "M a b; m c");
}

TEST_F(Language, Macros) {
  ExpectAsGnu(R"(.macro m n
.byte '\n', '", \n; .ascii "'\n'\"'\n\\"; .byte '\n' # it's "
.byte '\n', \n
.endm m
m 1)");
  ExpectAsGnu(
      ".macro sum from=0, to:req\n.long \\from\n.if \\to-\\from\nsum "
      "\"(\\from+1)\",\\to\n.endif\n.endm\nsum 0,5\nsum to=2");
  ExpectAsGnu(
      ".macro l n\n\\n\\()_x: .Ll\\@: .long \\n\\()_x, .Ll\\@, \\@\n1: .long 1b\n.endm\nl a\nl "
      "b\n.long a_x");
  ExpectAsGnu(
      ".macro outer n, v\n.macro \\n x\n.byte \\v, \\x\n.endm\n.endm\nouter five, 5\nfive "
      "6\n.purgem five\nouter five, 7\nhere: five 8");
  ExpectAsGnu(
      ".macro m n\n.if \\n\n.byte 1\n.exitm\n.endif\n.byte 2\n.endm\nm 0\nm 1\n.macro nop\n.byte "
      "3\n.endm\nnop\n.macro .own; .byte 4; .endm; .own");
  ExpectAsGnu(".macro m a, ab\n.ascii \"\\a\\ab\\abc\\n&a&x\"\n.endm\nm 1, 2");
  ExpectAsGnu(
      ".altmacro\n.macro m a,b\nLOCAL q\nq: .long q\n.ascii \"<a|\\b|a&b>\"\n.endm\nn = 4\nm "
      "%n*2,<x, y!>>\nm 1,2\n.noaltmacro");
}

TEST_F(Language, Repeats) {
  ExpectAsGnu(
      "i = 0\n.rept 3\n.rept 2\n1: .long i, 1b; i = i+1\n.endr\n.endr\n.rept 0\n.err\n.endr\n.rept "
      "2\n.byte 1\n1:\n.endr\n.long 1b");
  ExpectAsGnu(
      ".irp x,a b,,\"c d\"\n.ascii \"<\\x>\"\n.endr\n.irp x\n.ascii \"[\\x]\"\n.endr\n.irp "
      "r,rax,r9\n.irpc n,12\nadd $\\n,%\\r\n.endr\n.endr");
  ExpectAsGnu(
      ".irpc x,\"a b\"\n.ascii \"<\\x>\"\n.endr\n.irpc x,a b,c\n.ascii \"<\\x>\"\n.endr\n.rept "
      "3\n.byte 1\n.exitm\n.endr");
  ExpectAsGnu(
      ".macro all op, regs:vararg\n.irp r,\\regs\n.rept 2\n\\op %\\r\n.endr\n.endr\n.endm\nall "
      "push, rax, rbx, r12");
}

TEST_F(Language, Includes) {
  folder_.Write("sub/macros.inc", ".macro two\n.byte 2\n.endm\nvalue = 3");
  folder_.Write("blob", std::string("\xef\xbb\xbf\r\0ab", 7));
  ExpectAsGnu(
      ".include \"sub/macros.inc\"\ntwo\n.byte value\n.incbin \"blob\"\n.incbin "
      "\"blob\",2\n.incbin \"blob\",1,3\n.incbin \"blob\",7");
}

}  // namespace
}  // namespace smith
