#include <fmt/core.h>

#include "corpus/files.h"
#include "harness/pipeline/selection.h"
#include "harness/tests/pc_testing.h"

namespace assay {
namespace {

using oracle::Ending;
using oracle::Verdict;
using testing::EndsWith;
using testing::HasSubstr;

class Multiboot : public PcSandbox {
 protected:
  // A body starts on line 4.
  Multiboot()
      : PcSandbox("multiboot",
                  ".section .multiboot, \"a\"; .long 0x1badb002, 0, -0x1badb002\n"
                  ".text; .globl _start; _start:") {}

  // Each bundled case under `folder`, as the reference or a mutant builds it in its first variant.
  static void ForEachBuild(const std::string& folder, const std::string& mutant,
                           const std::function<void(const Program&, const oracle::Image&)>& visit) {
    const auto pipeline =
        Pipeline::Open(
            {.paths = {SourceFolder() / "corpus/programs/multiboot" / folder}, .mutant = mutant})
            .value();
    Console console{std::cout, std::cerr};
    const Selection selection = SelectCases(*pipeline, console).value();
    for (const corpus::Case& subject : selection.cases) {
      // These use instructions that QEMU lacks.
      if (subject.name.contains("extensions/")) continue;
      SCOPED_TRACE(subject.name);
      const Preparer& preparer = pipeline->GetPreparer();
      const Program program = preparer.Prepare(subject, preparer.Variants(subject).front()).value();
      Toolchain& toolchain = mutant.empty() ? pipeline->Reference() : pipeline->Candidate();
      visit(program, program.target->load(toolchain.Build(program.job).value().image).value());
    }
  }

  oracle::Observation BootKernelWith(const std::string& mutant) {
    oracle::Observation observed;
    ForEachBuild("kernel", mutant,
                 [&](const Program&, const oracle::Image& image) { observed = Execute(image); });
    return observed;
  }

  oracle::Observation InQemu(const oracle::Image& image, const oracle::Inputs& inputs = {}) {
    return Executors("qemu").For(target_).Run(image, inputs, {}, {});
  }
};

TEST_F(Multiboot, UnicornShowsWhatQemuShows) {
  int kernels = 0;
  int screens = 0;
  ForEachBuild("", "", [&](const Program& program, const oracle::Image& image) {
    oracle::Observation unicorn = Execute(image, program.inputs);
    oracle::Observation qemu = InQemu(image, program.inputs);
    EXPECT_EQ(qemu.ending, Ending::kExit) << qemu.detail;
    EXPECT_EQ(unicorn.ending, Ending::kExit) << unicorn.detail;
    EXPECT_EQ(unicorn.exit_code, qemu.exit_code);
    EXPECT_EQ(unicorn.standard_output, qemu.standard_output);
    EXPECT_EQ(unicorn.standard_error, qemu.standard_error);
    ++kernels;
    // On a screen that the kernel leaves alone, QEMU shows its BIOS's greeting.
    if (!unicorn.state.contains("screen")) return;
    EXPECT_EQ(unicorn.state["screen"], qemu.state["screen"]);
    EXPECT_EQ(unicorn.state["screen colours"], qemu.state["screen colours"]);
    ++screens;
  });
  EXPECT_GE(kernels, 20);
  EXPECT_GE(screens, 2);
}

TEST_F(Multiboot, MutantsDieBeforeTheFirstSerialByte) {
  for (const char* mutant : {"next-opcode/wrmsr/32", "rm-changed/mov.cr.r32/32"}) {
    const oracle::Observation observed = BootKernelWith(mutant);
    EXPECT_EQ(observed.signal, "triple fault") << mutant;
    EXPECT_EQ(observed.standard_output, "") << mutant;
  }
}

TEST_F(Multiboot, MutantsPrintAndThenFault) {
  for (const char* mutant : {"next-extension/lidt.m16_64/64", "rm-changed/ltr.rm16/64"}) {
    const oracle::Observation observed = BootKernelWith(mutant);
    EXPECT_THAT(observed.standard_output, HasSubstr("memory map: ok\n")) << mutant;
    EXPECT_EQ(observed.signal, "triple fault") << mutant;
  }
}

TEST_F(Multiboot, OnlyThePreemptionCheckSeesARegisterCorruptedByTheInterruptPath) {
  const std::string mutant = "rex-w-dropped/xchg.rm64.r64/64";
  const std::filesystem::path kernel = SourceFolder() / "corpus/programs/multiboot/kernel";
  const std::string expected = ReadFile(kernel / "expected.txt").value();
  const oracle::Observation observed = BootKernelWith(mutant);
  EXPECT_EQ(observed.ending, Ending::kExit);
  EXPECT_EQ(observed.standard_output, expected.substr(0, expected.find("preempted task 0")) +
                                          "preempted task 0, wrong registers 7fff: FAILED\n"
                                          "preempted task 1, wrong registers 7fff: FAILED\n"
                                          "finished, failures 2\n");

  const oracle::Judgement judgement = CheckOne({kernel, "--mutant", mutant});
  EXPECT_EQ(judgement.verdict, Verdict::kDiffer);
  EXPECT_THAT(judgement.divergence.value_or(oracle::Divergence{}).file, EndsWith("entry.s"));
  EXPECT_EQ(judgement.divergence.value_or(oracle::Divergence{}).field, "REX.W");
}

TEST_F(Multiboot, ReportsATripleFaultWithItsExceptions) {
  const oracle::Image image = Build("xorl %ecx, %ecx; divl %ecx");
  const oracle::Observation observed = Execute(image);
  EXPECT_EQ(observed.signal, "triple fault");
  EXPECT_EQ(observed.detail, "#DE at 0x10000e, then #GP(0x3), then #DF, then #GP(0x43)");
  EXPECT_EQ(InQemu(image).signal, "triple fault");
}

TEST_F(Multiboot, NamesWhatItDoesNotModel) {
  const std::pair<const char*, const char*> rows[] = {
      {"movw $0xcf8, %dx; outl %eax, %dx", "the PCI bus at port 0xcf8"},
      {"movw $0x1234, %dx; inb %dx, %al", "a device at port 0x1234"},
      {"movl 0xfee00020, %eax", "the local APIC at 0xfee00020"},
      {"movl $0x1234, %ecx; rdmsr", "MSR 0x1234"},
      {"movl $1, %eax; movl %eax, %dr7", "a hardware breakpoint"},
      {"xorl %eax, %eax; outb %al, $0x92", "A20"},
      {"movl $0x200, %eax; movl %eax, %cr4; vaddps %xmm0, %xmm1, %xmm2", "vaddps"},
      {"movb $0x85, 5; int $0", "a task gate"},
  };
  for (const auto& [body, name] : rows) {
    const oracle::Observation observed = Execute(Build(body + std::string("; outb %al, $0xf4")));
    EXPECT_EQ(observed.ending, Ending::kUnsupported) << body;
    EXPECT_THAT(observed.detail, HasSubstr(name));
  }
}

TEST_F(Multiboot, QemuRunsAKernelThatNeedsMoreDevices) {
  WriteCase("pci.s",
            "# assay: expect.exit = 0x86\n"
            "movl $1 << 31, %eax; movw $0xcf8, %dx; outl %eax, %dx\n"
            "movw $0xcfc, %dx; inb %dx, %al; outb %al, $0xf4");
  EXPECT_EQ(CheckOne({"pci.s"}).verdict, Verdict::kInconclusive);
  EXPECT_EQ(CheckOne({"pci.s", "--executor", "qemu"}).verdict, Verdict::kAgree);
}

TEST_F(Multiboot, AKernelThatStopsWithoutAnExitProvesNothing) {
  const std::string prompt = "movw $0x3f8, %dx; movb $'>', %al; outb %al, %dx\n";
  const oracle::Image halts = Build(prompt + "cli; hlt");
  const oracle::Image idles = Build(prompt + "movb $0xff, %al; outb %al, $0x21; sti; 1: jmp 1b");
  EXPECT_EQ(Execute(halts).signal, "halt");
  EXPECT_EQ(Execute(Build("pause; outb %al, $0xf4")).ending, Ending::kExit);
  EXPECT_EQ(Execute(idles).ending, Ending::kBudget);
  EXPECT_EQ(Execute(Build("jmp . + 0x100000")).signal, "runaway");
  EXPECT_EQ(Execute(halts, {.until = ">"}).ending, Ending::kExit);
  EXPECT_EQ(Execute(idles, {.until = ">"}).ending, Ending::kExit);
}

TEST_F(Multiboot, AMisalignedMovapsFaults) {
  const auto load_from = [&](const char* address) {
    return Execute(Build(fmt::format(
        "movl $0x200, %eax; movl %eax, %cr4; movaps {}, %xmm0; outb %al, $0xf4", address)));
  };
  EXPECT_EQ(load_from("0x1010").ending, Ending::kExit);
  EXPECT_THAT(load_from("0x1008").detail, testing::StartsWith("#GP(0x0)"));
}

// The count of loops up to the tick is the exit code, and the loop lies across a page's end or not.
TEST_F(Multiboot, TheTimerIgnoresHowWideTheCodeIs) {
  const auto loops_until_a_tick = [&](int padding) {
    return Execute(Build(fmt::format(R"(
        movl $0x00080000, 64; movl $0x00108e00, 68; movw $tick - 0x100000, 64
        movb $0x14, %al; outb %al, $0x43; movb $20, %al; outb %al, $0x40
        xorl %eax, %eax; sti
     1: incl %eax; .fill {}, 1, 0x90; jmp 1b
     tick: outb %al, $0xf4)",
                                     padding)));
  };
  EXPECT_EQ(loops_until_a_tick(0).exit_code, 160);
  EXPECT_EQ(loops_until_a_tick(5000).exit_code, 160);
}

TEST_F(Multiboot, TheScreenIsCompared) {
  WriteCase("draws.s", "movw $0x0741, 0xb8000; outb %al, $0xf4");
  for (const char* executor : {"unicorn", "qemu"}) {
    const oracle::Judgement judgement =
        CheckOne({"draws.s", "--layers", "execution", "--executor", executor, "--candidate-cmd",
                  SmithAfterSed("s/0x0741/0x0742/")});
    EXPECT_THAT(judgement.reason, HasSubstr("screen differs")) << executor;
  }
}

TEST_F(Multiboot, TheHeaderAndTheScriptsSymbolsAreCompared) {
  WriteCase("quiet.s", "jmp 1f; 1: outb %al, $0xf4; .data; .long 1; .bss; .skip 8");
  const auto judge = [&](const char* edit) {
    return CheckOne({"quiet.s", "--candidate-cmd", SmithAfterSed(edit)});
  };
  EXPECT_EQ(judge("").verdict, Verdict::kAgree);
  const std::pair<const char*, const char*> rows[] = {
      {"s/-0x1badb002/-0x1badb003/", "checksum"},
      {"s/.long 0x1badb002/.skip 8192; &/", "first 8 KB"},
      {"s/.long 0x1badb002/.skip 4; &/", "header"},
      {"s/0, -0x1badb002/1, -0x1badb003/", "+0x4"},
      {"s/_end = \\./_end = . - 4/", "_end"},
      {"s/\\. = 1M/. = 2M/", "0x200"},
  };
  for (const auto& [edit, complaint] : rows) {
    const oracle::Judgement judgement = judge(edit);
    EXPECT_EQ(judgement.verdict, Verdict::kDiffer) << edit;
    EXPECT_THAT(judgement.reason + judgement.detail, HasSubstr(complaint)) << edit;
  }
}

TEST_F(Multiboot, RunPassesOnTheOutputAndTheExitCode) {
  Build("movw $0x3f8, %dx; movb $'k', %al; outb %al, %dx; movb $200, %al; outb %al, $0xf4");
  const ProcessResult ran = Assay({"run", "built"});
  EXPECT_EQ(ran.standard_output, "k");
  EXPECT_EQ(ran.exit_code, 200);
}

}  // namespace
}  // namespace assay
