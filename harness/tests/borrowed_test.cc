// The instructions that the PC runs in Unicorn's place, held to the host executor.
#include <fmt/core.h>
#include <xmmintrin.h>

#include <cfenv>
#include <random>

#include "harness/tests/pc_testing.h"

namespace assay {
namespace {

using oracle::Ending;
using testing::HasSubstr;
using testing::StartsWith;

// Trials, in any mode. Each loads its registers from `values`, and adds 96 bytes to `results`.
constexpr const char* kBorrowingTrials = R"(
    .macro try code:vararg
    .set at, (at + 80) % 4000
    .irp n, 0, 1, 2
    movups values + at + 16 * \n, %xmm\n
    .endr
    movups %xmm2, cell
    .irp name, ax, cx, dx, bx
    .set at, at + 4
    .if BITS == 64
    movq values + at, %r\name
    .else
    movl values + at, %e\name
    .endif
    .endr
    cmpl %eax, %ecx
    \code
    movl %eax, (%edi); movl %ecx, 4(%edi); movl %edx, 8(%edi); movl %ebx, 12(%edi)
    setc 16(%edi); setz 17(%edi); seto 18(%edi); sets 19(%edi); setp 20(%edi)
    .if BITS == 64
    movq %rbx, 24(%edi)
    .endif
    movups %xmm0, 32(%edi); movups %xmm1, 48(%edi); movups cell, %xmm2; movups %xmm2, 64(%edi)
    stmxcsr 80(%edi); ldmxcsr control
    addl $96, %edi
    .endm

    .macro try_x87 name, first, second
    fninit; fldcw control + 4; fldpi; fldl \second; fldl \first
    \name
    fnstsw (%edi); fstpt 16(%edi); fstpt 32(%edi)
    addl $96, %edi
    .endm

    .set at, 0
    movl $results, %edi
    ldmxcsr control
    .irp source, %xmm1, %xmm2, cell
    .irp name, rcpps, rcpss, rsqrtps, rsqrtss, sha1msg1, sha1msg2, sha1nexte, sha256msg1, sha256msg2, sha256rnds2
    try \name \source, %xmm1
    .endr
    .irp name, dpps, dppd, pcmpistri, pcmpistrm, pcmpestri, pcmpestrm, sha1rnds4, cmpps, cmpsd
    try \name $0xb1, \source, %xmm1
    try \name $0x7a, \source, %xmm1
    .endr
    .endr
    # More instructions than are kept at a time, and than a COM file has room for.
    .if BITS != 16
    .set immediate, 0
    .rept 256
    try pcmpistrm $immediate, %xmm2, %xmm1
    .set immediate, immediate + 1
    .endr
    .endif
    .irp name, phaddw, phaddd, phaddsw, phsubw, phsubd, phsubsw
    try \name %xmm1, %xmm1
    .endr
    .irp source, %ecx, %ebx, cell
    .irp name, adcx, adox, crc32l, popcnt
    try \name \source, %ebx
    .endr
    .if BITS != 16
    .irp name, andn, mulx, pdep, pext
    try \name \source, %eax, %ebx
    try \name \source, %ebx, %ebx
    .endr
    .irp name, bextr, bzhi, sarx, shlx, shrx
    try \name %eax, \source, %ebx
    .endr
    .irp name, blsi, blsmsk, blsr
    try \name \source, %ecx
    .endr
    try rorx $0x85, \source, %ebx
    .endif
    .endr
    .irp register, %cx, %ebx
    try movbe cell, \register
    try movbe \register, cell
    .endr
    .irp suffix, b, w, l
    try lock neg\suffix cell
    .endr
    try crc32w cell, %ebx
    try popcnt %dx, %bx
    .if BITS == 64
    try adcx %rcx, %rbx
    try mulx cell(%rip), %rax, %rbx
    try pdep %rcx, %rax, %rbx
    try pcmpestriq $0x18, %xmm2, %xmm1
    try lock negq cell
    .endif
    .irp name, fsin, fcos, fsincos, fptan, fpatan, f2xm1, fyl2x, fyl2xp1, fprem, fprem1
    try_x87 \name, small, large
    try_x87 \name, large, small
    .endr

    # The frame lies within the results, so that it is shown.
    .if BITS != 16
    .irp level, 0, 1, 3
    movl %esp, %esi; leal 64(%edi), %esp; movl $values + 32, %ebp
    enterw $0x124, $\level
    subl %edi, %esp; subw %di, %bp; movl %esp, 64(%edi); movw %bp, 68(%edi); movl %esi, %esp
    movw $0, 62(%edi)
    .if \level > 0
    subw %di, 62 - 2 * \level(%edi)
    .endif
    addl $96, %edi
    .endr
    .endif

    movl $results, %esi
    subl %esi, %edi
    .pushsection .data
control: .long 0x3f80; .word 0xb7f
small: .double 0.2
large: .double 123456.789
    .balign 16
cell: .zero 16
results: .zero 96 * (160 + 300 * (BITS / 32))
    .popsection
)";

// Each takes edi bytes at esi.
constexpr const char* kPrintInLinux32 = R"(
    movl $4, %eax; movl $1, %ebx; movl %esi, %ecx; movl %edi, %edx; int $0x80
    movl $1, %eax; movl $0, %ebx; int $0x80)";
constexpr const char* kPrintInLinux64 = R"(
    movl %edi, %edx; movl $1, %eax; movl $1, %edi; syscall
    movl $60, %eax; movl $0, %edi; syscall)";
constexpr const char* kPrintInDos = R"(
    movb $0x40, %ah; movw $1, %bx; movw %di, %cx; movw %si, %dx; int $0x21
    movw $0x4c00, %ax; int $0x21)";
constexpr const char* kPrintInKernel = R"(
    movl %edi, %ecx; movw $0x3f8, %dx; rep outsb; movb $0, %al; outb %al, $0xf4)";

constexpr const char* kSseOn = "movl $0x220, %eax; movl %eax, %cr4\n";

// Maps the first 2 MB, and no more.
constexpr const char* kIntoLongMode = R"(
    movl $0x2003, 0x1000; movl $0x3003, 0x2000; movl $0x83, 0x3000
    movl $0x1000, %eax; movl %eax, %cr3
    movl $0x220, %eax; movl %eax, %cr4
    movl $0xc0000080, %ecx; movl $0x100, %eax; movl $0, %edx; wrmsr
    movl $0x80000011, %eax; movl %eax, %cr0
    lgdt 1f; ljmp $8, $2f
1:  .word 15; .long 1b; .word 0; .quad 0x00209b0000000000
2:  .code64
)";

constexpr const char* kKernelHeader =
    ".section .multiboot, \"a\"; .long 0x1badb002, 0, -0x1badb002\n.text; .globl _start; _start:";

std::string BorrowingTrials(int bits) {
  std::string text =
      fmt::format(".equ BITS, {}\n{}.pushsection .data\nvalues:\n", bits, kBorrowingTrials);
  std::mt19937 random(bits == 64 ? 1 : 2);  // NOLINT: the same values for both programs.
  for (int i = 0; i < 1050; ++i) text += fmt::format(".long {}\n", random());
  return text + ".popsection\n";
}

class Borrowed : public Sandbox {
 protected:
  // What `source` prints. `script` is the target's own, unless that is Linux.
  std::string Output(const std::string& target, int bits, const std::string& source) const {
    Write("it.s", source + "\n");
    const bool on_host = target.starts_with("linux");
    const std::string script =
        on_host ? "" : "-T " + (SourceFolder() / "corpus/runtime" / (target + ".ld")).string();
    const ProcessResult built =
        Shell(fmt::format("as --{} it.s -o it.o && ld -m {} {} it.o -o it", bits,
                          bits == 64 ? "elf_x86_64" : "elf_i386", script));
    EXPECT_TRUE(built.Succeeded()) << built;
    const ProcessResult ran =
        Assay({"run", "it", "--target", target, "--executor", on_host ? "host" : "unicorn"});
    EXPECT_EQ(ran.exit_code, 0) << target << ": " << ran.standard_error;
    return ran.standard_output;
  }

  std::string OnHost(int bits, const std::string& trials) const {
    return Output(
        fmt::format("linux{}", bits), bits,
        ".globl _start; _start:" + trials + (bits == 64 ? kPrintInLinux64 : kPrintInLinux32));
  }

  static void ExpectAlike(const std::string& in_pc, const std::string& on_host) {
    ASSERT_GT(on_host.size(), 96 * 110);
    ASSERT_EQ(in_pc.size(), on_host.size());
    for (size_t at = 0; at < on_host.size(); at += 96) {
      EXPECT_EQ(in_pc.substr(at, 96), on_host.substr(at, 96)) << "trial " << at / 96;
    }
  }
};

TEST_F(Borrowed, RealModeGetsTheHostsResults) {
  const std::string trials = BorrowingTrials(16);
  ExpectAlike(Output("dos", 32, std::string(".code16\n") + kSseOn + trials + kPrintInDos),
              OnHost(32, trials));
}

TEST_F(Borrowed, ProtectedModeGetsTheHostsResults) {
  const std::string trials = BorrowingTrials(32);
  ExpectAlike(
      Output("multiboot", 32, std::string(kKernelHeader) + kSseOn + trials + kPrintInKernel),
      OnHost(32, trials));
}

TEST_F(Borrowed, LongModeGetsTheHostsResults) {
  const std::string trials = BorrowingTrials(64);
  const std::string start = std::string(kKernelHeader) + ".code32" + kIntoLongMode;
  ExpectAlike(Output("multiboot", 64, start + trials + kPrintInKernel), OnHost(64, trials));
}

class BorrowedInKernel : public PcSandbox {
 protected:
  BorrowedInKernel() : PcSandbox("multiboot", kKernelHeader) {}

  // "exit", or how else it ends. With no IDT, that names its first exception.
  std::string End(const std::string& body) {
    const oracle::Observation observed = Execute(Build(body + "\noutb %al, $0xf4"));
    return observed.ending == Ending::kExit ? "exit" : observed.detail;
  }
};

TEST_F(BorrowedInKernel, TheGuestsGatesAndAlignmentHold) {
  const auto with_cr0 = [](int bits) {
    return fmt::format("{}movl ${}, %eax; movl %eax, %cr0\n", kSseOn, 0x11 | bits);
  };
  EXPECT_THAT(End("rcpps %xmm0, %xmm1"), StartsWith("#UD"));
  EXPECT_THAT(End(with_cr0(4) + "rcpps %xmm0, %xmm1"), StartsWith("#UD"));
  EXPECT_THAT(End(with_cr0(8) + "rcpps %xmm0, %xmm1"), StartsWith("#NM"));
  EXPECT_THAT(End(with_cr0(4) + "fsin"), StartsWith("#NM"));
  EXPECT_THAT(End(with_cr0(8) + "fsin"), StartsWith("#NM"));
  EXPECT_EQ(End(with_cr0(12) + "lock negl 0x1000"), "exit");
  EXPECT_THAT(End(with_cr0(0) + "rcpps 0x1008, %xmm1"), StartsWith("#GP(0x0)"));
  EXPECT_EQ(End(with_cr0(0) + "rcpss 0x1009, %xmm1; pcmpistri $0, 0x1009, %xmm1"), "exit");
}

TEST_F(BorrowedInKernel, AnAbsentPageFaults) {
  const std::string start = kIntoLongMode;
  EXPECT_THAT(End(start + "rcpss 0x1ffffe, %xmm1"), StartsWith("#PF(0x0) on 0x200000"));
  EXPECT_THAT(End(start + "lock negl 0x200004"), StartsWith("#PF(0x2) on 0x200004"));
  EXPECT_THAT(End(start + "clflush 0x200005"), StartsWith("#PF(0x0) on 0x200005"));
  EXPECT_EQ(End(start + "clflush 0x1fffff; cldemote 0x200005"), "exit");
}

TEST_F(BorrowedInKernel, UnmaskedExceptionsEndTheRunAndNothingLeaks) {
  std::fenv_t before;
  std::fegetenv(&before);
  const std::string sse = std::string(kSseOn) + "movl $0x6000, 0x1000; ldmxcsr 0x1000\n";
  EXPECT_EQ(End(sse + "dpps $0xff, %xmm0, %xmm0"), "exit");
  EXPECT_THAT(End(sse + "movl $0x7f000000, 0x1000; movss 0x1000, %xmm0; dpps $0xff, %xmm0, %xmm0"),
              HasSubstr("an unmasked numeric exception"));
  const std::string x87 = "movw $0xc00, 0x1000; fldcw 0x1000\n";
  EXPECT_EQ(End(x87 + "fldz; fsin"), "exit");
  EXPECT_THAT(End(x87 + "fsin"), HasSubstr("an unmasked numeric exception"));
  std::fenv_t after;
  std::fegetenv(&after);
  EXPECT_EQ(after.__control_word, before.__control_word);
  EXPECT_EQ(after.__tags, before.__tags);
  EXPECT_EQ(after.__mxcsr & ~_MM_EXCEPT_MASK, before.__mxcsr & ~_MM_EXCEPT_MASK);
}

TEST_F(BorrowedInKernel, RandomNumbersDifferButNotFromRunToRun) {
  const oracle::Image image = Build(
      "rdrand %eax; rdseed %ebx; movl %eax, 0x1000; movl %ebx, 0x1004\n"
      "movl $0x1000, %esi; movl $8, %edi" +
      std::string(kPrintInKernel));
  const std::string first = Execute(image).standard_output;
  ASSERT_EQ(first.size(), 8);
  EXPECT_NE(first.substr(0, 4), first.substr(4));
  EXPECT_EQ(Execute(image).standard_output, first);
}

TEST_F(BorrowedInKernel, ASplitLockFaultsOnlyWhileItIsDetected) {
  const auto set = [](int value) {
    return fmt::format("movl $0x33, %ecx; movl ${}, %eax; movl $0, %edx; wrmsr\n", value);
  };
  const std::string on = set(1 << 29);
  EXPECT_THAT(End(on + "lock incl 0x103d"), StartsWith("#AC(0x0)"));
  EXPECT_THAT(End(on + "xchg %ax, 0x103f"), StartsWith("#AC(0x0)"));
  EXPECT_THAT(End(on + "movl $-1, %eax; lock bts %eax, 0x1041"), StartsWith("#AC(0x0)"));
  EXPECT_EQ(End(on + "incl 0x103d; lock incl 0x103c; lock incl 0x1039; lock negb 0x103f"), "exit");
  EXPECT_EQ(End(on + set(0) + "lock incl 0x103d"), "exit");
  // The same code, which was translated while detection was off.
  EXPECT_THAT(End("jmp 1f; 1: lock incl 0x103d\n" + on + "jmp 1b"), StartsWith("#AC(0x0)"));
  EXPECT_THAT(End(set(1 << 28)), HasSubstr("not modelled"));
}

}  // namespace
}  // namespace assay
