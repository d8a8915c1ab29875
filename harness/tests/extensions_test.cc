// The extensions of the processor that oracle/pc/extensions models.
#include <fmt/core.h>

#include "harness/tests/pc_testing.h"

namespace assay {
namespace {

using oracle::Ending;
using testing::HasSubstr;
using testing::StartsWith;

// 32-bit code, with paging. The second 4 MB are a shadow stack over the first, and the third are
// not mapped. There are no handlers, so an exception ends the run with its name.
constexpr const char* kPagedKernel = R"(
    .section .multiboot, "a"; .long 0x1badb002, 0, -0x1badb002
    .macro set_msr number, value; movl $\number, %ecx; movl $\value, %eax; cltd; wrmsr; .endm
    .macro set_cr4 bits; movl $0x210 | \bits, %eax; movl %eax, %cr4; .endm
    .equ SHADOW, 0x400000
    .macro shadow_stack parts=3
      set_cr4 1<<23; movl $SHADOW+0x5000, 0x5000; set_msr 0x6a4, SHADOW+0x5000
      set_msr 0x6a2, \parts|1; setssbsy
    .endm
    .macro vmx
      set_cr4 1<<13; movl $0x480, %ecx; rdmsr; movl %eax, 0x2000; movl %eax, 0x3000
      movl $0x2000, 0x4000; vmxon 0x4000; movl $0x3000, 0x4000; vmclear 0x4000; vmptrld 0x4000
    .endm
    .macro svm; set_msr 0xc0000080, 1<<12; .endm
    .macro xsave_on mask
      set_cr4 1<<18; xorl %ecx, %ecx; movl $\mask, %eax; cltd; xsetbv
    .endm
    .text; .globl _start; _start:
    movl $0x83, 0x1000; movl $0xc1, 0x1004; movl $0x1000, %eax; movl %eax, %cr3
    set_cr4 0; movl $0x80010031, %eax; movl %eax, %cr0)";

class Extensions : public PcSandbox {
 protected:
  Extensions() : PcSandbox("multiboot", kPagedKernel) {}

  // Its exit code is what `body` leaves in al.
  oracle::Observation Boot(const char* body) {
    return Execute(Build(fmt::format("{}; outb %al, $0xf4", body)));
  }
};

TEST_F(Extensions, ShowWhatBochsShows) {
  const ProcessResult ran =
      Run({"env", "ASSAY_BIN=" + BuiltProgram(""), SourceFolder() / "scripts/bochs-check"});
  EXPECT_EQ(ran.exit_code, 0) << ran.standard_output << ran.standard_error;
  EXPECT_THAT(ran.standard_output, testing::ContainsRegex("[0-9]{3} trials .* 0 differ"));
}

// Bochs 2.7 lacks these or departs from the manuals, from which the values come.
TEST_F(Extensions, GiveTheManualsResults) {
  const std::pair<const char*, int> rows[] = {
      {"shadow_stack; clrssbsy SHADOW+0x5000; setc %al", 0},
      {"shadow_stack; clrssbsy SHADOW+0x5008; setc %al", 1},
      {"shadow_stack; movl $SHADOW+0x601c, 0x6010; rstorssp SHADOW+0x6010; saveprevssp; rdsspd "
       "%eax",
       0x1c},
      {"vmx; vmcall; movl $0x4400, %ecx; vmread %ecx, %eax", 1},
      {"xsave_on 3; movl $1<<31, 0x520c; movl $-1, 0x5018; xrstor 0x5000; stmxcsr 0; movb 1, %al",
       0x1f},
      {"movl $7, %eax; xbegin 1f; movb $9, %al; 1:", 0},
      {"xorl %eax, %eax; incl %eax; xtest; setz %al", 1},
      {"movb $7, %al; xabort $1; serialize", 7},
      // xsusldtrk, ptwrite %eax and umonitor %esp, which smith lacks.
      {"movb $7, %al; .long 0xe8010ff2, 0xe0ae0ff3, 0xf4ae0ff3", 7},
  };
  for (const auto& [body, result] : rows) {
    const oracle::Observation observed = Boot(body);
    EXPECT_EQ(observed.ending, Ending::kExit) << body << observed.detail;
    EXPECT_EQ(observed.exit_code, result) << body;
  }
}

TEST_F(Extensions, RaiseTheManualsExceptions) {
  const std::pair<const char*, const char*> rows[] = {
      {"shadow_stack; call 1f; 2: ud2; 1: addl $2, (%esp); ret", "#CP(0x1)"},
      {"shadow_stack 4; movl $1f, %eax; jmp *%eax; 1: endbr64", "#CP(0x3)"},
      {"shadow_stack 4; movl $1f, %eax; notrack jmp *%eax; 1:", "#CP(0x3)"},
      {"shadow_stack; rstorssp SHADOW+0x6000", "#CP(0x4)"},
      {"shadow_stack; setssbsy", "#CP(0x5)"},
      {"shadow_stack; wrssd %eax, 0x5000", "#PF(0x43) on 0x5000"},
      {"shadow_stack; wrussd %eax, SHADOW", "#PF(0x47) on 0x400000"},
      {"shadow_stack; wrssd %eax, SHADOW+2", "#GP(0x0)"},
      {"shadow_stack 0; wrssd %eax, SHADOW", "#UD"},
      {"vmx; set_cr4 0", "#GP(0x0)"},
      {"vmx; movl $0x31, %eax; movl %eax, %cr0", "#GP(0x0)"},
      {"vmx; vmptrst SHADOW-4", "#PF(0x3) on 0x400000"},
      {"set_msr 0x3a, 5", "#GP(0x0)"},
      {"xorl %ecx, %ecx; movl $0x800000, %eax; monitor", "#PF(0x0) on 0x800000"},
      {"xend", "#GP(0x0)"},
  };
  for (const auto& [body, exception] : rows) {
    EXPECT_THAT(Boot(body).detail, StartsWith(exception)) << body;
  }
}

TEST_F(Extensions, NameWhatTheyDoNotModel) {
  const std::pair<const char*, const char*> rows[] = {
      {"vmx; vmlaunch", "entering a guest is not modelled: vmlaunch"},
      {"vmx; movl $0x2032, %ecx; vmread %ecx, %eax", "the VMCS field 0x2032"},
      {"movl $0x481, %ecx; rdmsr", "MSR 0x481"},
      {"svm; movl $0x2000, %eax; vmrun", "entering a guest is not modelled: vmrun"},
      {"svm; movl $0x10000000, %eax; vmsave", "beyond RAM"},
      {"svm; skinit", "a secure loader"},
      {"shadow_stack; lcall $8, $1f; 1:", "a change of code segment"},
      {"shadow_stack; pushf; push %cs; push $1f; iret; 1:", "a change of code segment"},
      {"movl $0x80000, 0; movl $0x8e00, 4; shadow_stack; int $0", "entering a handler under CET"},
      {"set_msr 0x6a0, 1", "MSR 0x6a0"},
      {"xsave_on 7; xsavec 0x5000", "state beyond"},
      {"pushf; orl $0x100, (%esp); popf; serialize", "a single step"},
  };
  for (const auto& [body, name] : rows) {
    const oracle::Observation observed = Boot(body);
    EXPECT_EQ(observed.ending, Ending::kUnsupported) << body;
    EXPECT_THAT(observed.detail, HasSubstr(name));
  }
}

// The compacted form goes by a copy of xcr0, which must start and change as Unicorn's does.
TEST_F(Extensions, SaveTheComponentsThatXgetbvNames) {
  for (const char* start : {"set_cr4 1<<18", "xsave_on 1", "xsave_on 3"}) {
    const std::string body = fmt::format(
        "{}; movl $7, %eax; cltd; xsavec 0x5000; xorl %ecx, %ecx; xgetbv; xorb 0x5208, %al; incb "
        "%al",
        start);
    EXPECT_EQ(Boot(body.c_str()).exit_code, 1) << start;
  }
  EXPECT_EQ(Boot("xsave_on 7; xgetbv").exit_code, 7);
  EXPECT_THAT(Boot("xsave_on 9").detail, StartsWith("#GP"));
}

}  // namespace
}  // namespace assay
