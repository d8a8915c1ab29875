// The Linux model, and how guests end under it, on each executor.
#include <gmock/gmock.h>

#include <filesystem>

#include "oracle/compare.h"
#include "oracle/linux/guest_testing.h"

namespace assay::oracle {
namespace {

using testing::HasSubstr;

// Runs the image on both executors, which must see the same.
Observation RunOnBoth(const Image& image, const Inputs& inputs = {}, const Limits& limits = {}) {
  static std::map<std::pair<ExecutorChoice, int>, std::unique_ptr<Executor>> executors;
  const auto run = [&](ExecutorChoice choice) {
    std::unique_ptr<Executor>& executor = executors[{choice, image.bits}];
    if (executor == nullptr) executor = MakeLinuxExecutor(choice, image.bits);
    return executor->Run(image, inputs, limits, {});
  };
  Observation emulated = run(ExecutorChoice::kUnicorn);
  const Observation native = run(ExecutorChoice::kHost);
  EXPECT_EQ(native.executor, emulated.executor.empty() ? "" : "host") << native.detail;
  EXPECT_TRUE(Alike(emulated, native))
      << "Unicorn " << DescribeEnding(emulated) << ", the host " << DescribeEnding(native) << "\n"
      << CompareObservations(native, emulated, {}).detail;
  return emulated;
}

void ExpectOutcomes(int bits, const std::vector<std::pair<std::string, std::string>>& cases,
                    const Limits& limits = {}) {
  for (const auto& [body, outcome] : cases) {
    SCOPED_TRACE(body);
    EXPECT_EQ(Outcome(RunOnBoth(AssembleGuest(body, bits), {}, limits)), outcome);
  }
}

TEST(LinuxModel, FaultsAreTheHardwares) {
  ExpectOutcomes(64, {
                         {"quit 263", "exit 7"},
                         {"mov eax, [0]", "SIGSEGV"},
                         {"mov byte ptr [_start], 0", "SIGSEGV"},
                         {"mov byte ptr [buffer], 0xc3; call buffer", "SIGSEGV"},
                         {"push 0xc3; call rsp", "SIGSEGV"},
                         {"1: call 1b", "SIGSEGV"},
                         {"mov rax, 1 << 60; mov eax, [rax]", "SIGSEGV"},
                         {"sys 0, 0, -1, 0; quit rax", "exit 0"},
                         {"div ecx", "SIGFPE"},
                         {"int3", "SIGTRAP"},
                         {"ud2", "SIGILL"},
                         {"nop; .byte 6", "SIGILL"},
                         {"hlt", "SIGSEGV"},
                         {"cli", "SIGSEGV"},
                         {"mov rax, cr0", "SIGSEGV"},
                         {"in al, 0x60", "SIGSEGV"},
                         {"out dx, al", "SIGSEGV"},
                         {"int 0", "SIGSEGV"},
                         {"int 6", "SIGSEGV"},
                         {"div ecx; in al, 0x60", "SIGFPE"},
                     });
  ExpectOutcomes(32, {{"quit 7", "exit 7"}, {"in al, 0x60", "SIGSEGV"}, {"div ecx", "SIGFPE"}});
}

TEST(LinuxModel, MisalignedVectorsFault) {
  const std::string loaded = "mov [buffer], rax; mov rcx, [buffer]; ";
  ExpectOutcomes(64, {
                         {"movaps xmm0, [rip + buffer + 16]; movups xmm0, [buffer + 1]", "exit 0"},
                         {"movaps xmm0, [rip + buffer + 8]", "SIGSEGV"},
                         {"paddd xmm0, [buffer + 4]", "SIGSEGV"},
                         {"push rax; sub rsp, 24; movaps [rsp], xmm0", "exit 0"},
                         {"push rax; movaps [rsp], xmm0", "SIGSEGV"},
                         {"mov eax, 1; shl eax, 3; movdqa [buffer + rax * 2], xmm0", "exit 0"},
                         {"mov eax, 1; shl eax, 3; movdqa [buffer + rax], xmm0", "SIGSEGV"},
                         {"lea eax, [buffer + 16];" + loaded + "movaps xmm0, [rcx]", "exit 0"},
                         {"lea eax, [buffer + 17];" + loaded + "movaps xmm0, [rcx]", "SIGSEGV"},
                         {"1: movaps xmm0, [buffer + rax]; add eax, 8; jmp 1b", "SIGSEGV"},
                         {"sys 158, 0x1002, \"offset buffer + 8\"; por xmm0, fs:[8]", "exit 0"},
                         {"sys 158, 0x1002, \"offset buffer + 8\"; por xmm0, fs:[0]", "SIGSEGV"},
                         {"div ecx; movaps xmm0, [buffer + 1]", "SIGFPE"},
                     });
  ExpectOutcomes(32, {{"push eax; movaps [esp], xmm0", "SIGSEGV"}});
}

TEST(LinuxModel, MapsMemory) {
  const std::string map = "sys 9, 0, 8192, 3, 0x22, -1; mov rbx, rax; mov byte ptr [rbx], 5; ";
  const std::string write_code = "mov dword ptr [rbx], 0xc300b0; mov [rbx + 1], r12b; ";
  ExpectOutcomes(64,
                 {
                     {map + "sys 11, rbx, 4096; mov al, [rbx + 4096]", "exit 0"},
                     {map + "sys 11, rbx, 4096; mov al, [rbx]", "SIGSEGV"},
                     {map + "sys 10, rbx, 1, 1; mov [rbx], al", "SIGSEGV"},
                     {map + "sys 9, rbx, 1, 3, 0x32, -1; quit [rbx]", "exit 0"},
                     {map + "sys 25, rbx, 8192, 1<<20, 1; quit [rax]", "exit 5"},
                     {map + "sys 28, rbx, 4096, 4; quit [rbx]", "exit 0"},
                     {map + "1: sys 10, rbx, 1, 3; inc r12;" + write_code +
                          "sys 10, rbx, 1, 5; call rbx; add r13, rax; cmp r12, 3; jb 1b; quit r13",
                      "exit 6"},
                     {"sys 12; lea rbx, [rax + 10]; sys 12, rbx; mov [rbx], al", "exit 0"},
                     {"sys 12; mov [rax], al", "SIGSEGV"},
                     {"sys 9, 0, 1<<50, 3, 0x22, -1; neg eax; quit rax", "exit 12"},
                 });
}

TEST(LinuxModel, AMisbehavingGuestCostsOneRun) {
  ExpectOutcomes(
      64,
      {
          {"1: jmp 1b", "budget"},
          {"1: sys 39; jmp 1b", "budget"},
          {"1: print \"offset buffer\", 60000; jmp 1b", "output limit"},
          {"push 'a'; sys 2, rsp, 0101; mov rbx, rax; sys 8, rbx, 1<<50; sys 1, rbx, rsp, 1",
           "output limit"},
          {"1: sys 9, 0, 1<<20, 3, 0x22, -1; mov [rax], al; jmp 1b", "memory limit"},
          {"sys 12; 1: add rax, 1<<20; sys 12, rax; jmp 1b", "memory limit"},
          {".bss; .skip 1<<30", "memory limit"},
          {"sys 57", "unsupported"},
          {"mov eax, 2; int 0x80", "unsupported"},
          {"mov rax, 0xffffffffff600400; call rax", "unsupported"},
          {"push 0; push 0; push 0; push 99; sys 13, 8, rsp, 0, 8; xor ecx, ecx; div ecx",
           "unsupported"},
          {"sys 62, 1, 9; neg eax; quit rax", "exit 3"},
      },
      {.work = 200'000, .memory = 32 << 20, .output = 70'000});
  // With the usual budget, since the host spends it on these many calls at a rate of its own.
  ExpectOutcomes(64,
                 {{"push 'a'; 1: sys 85, rsp; sys 3, rax; sys 87, rsp; jmp 1b", "output limit"}},
                 {.output = 70'000});
}

TEST(LinuxModel, TheHostsFilesAreOutOfReach) {
  const std::filesystem::path path = testing::TempDir() + "assay-guest-was-here";
  const Observation run = RunOnBoth(AssembleGuest(R"(
      sys 85, [rsp+16]; sys 1, rax, [rsp+16], 1
      sys 2, [rsp+24]; neg eax; quit rax)"),
                                    {.args = {path, "/proc/self/exe"}});
  EXPECT_EQ(Outcome(run), "exit 2");
  EXPECT_THAT(run.files, testing::ElementsAre(testing::Pair(path, "/")));
  EXPECT_FALSE(std::filesystem::exists(path));
}

TEST(LinuxModel, StartsAlikeWhereverTheImageLies) {
  const std::string dump = R"(
      pushf; push rsp; .irp r, rax,rcx,rdx,rbx,rbp,rsi,rdi,r8,r9,r10,r11,r12,r13,r14,r15
      push \r; .endr; sys 12; push rax
      mov rbx, rsp; or rbx, 4095; sub rbx, rsp; print rsp, rbx)";
  const std::string usual = RunOnBoth(AssembleGuest(dump), {.args = {"x"}}).standard_output;
  EXPECT_THAT(usual, HasSubstr(std::string("program\0x\0", 10)));
  EXPECT_EQ(
      RunOnBoth(AssembleGuest(dump, 64, "-Wl,-N,-Ttext=0x900000"), {.args = {"x"}}).standard_output,
      usual);
}

TEST(LinuxModel, RunsOneWritableSegmentThatRewritesItself) {
  std::string file = AssembleGuestFile(R"(
      again: mov al, 1; add bl, al; inc byte ptr [again + 1]; cmp al, 4; jb again
      mov byte ptr [next + 2], 20; next: add bl, 0
      1: call callee; inc ebp; sys 0, 0, "offset callee + 2", 1; cmp ebp, 2; jb 1b; quit rbx
      callee: add bl, 0; ret)",
                                       64, "-s -Wl,-N");
  file.replace(40, 8, 8, '\0').replace(60, 4, 4, '\0');  // No section headers.
  const Image image = LoadGuest(file);
  ASSERT_EQ(image.segments.size(), 1);
  ASSERT_THAT(image.sections, testing::IsEmpty());
  for (int i = 0; i < 2; ++i)
    EXPECT_EQ(Outcome(RunOnBoth(image, {.standard_input = "\7"})), "exit 37");
}

TEST(LinuxModel, TheLaterOfTwoSegmentsOwnsTheirPage) {
  Image image = AssembleGuest("");
  const Segment& code = image.segments.at(1);
  image.segments.push_back({.address = code.address + 2048,
                            .file_offset = code.file_offset + 2048,
                            .size = 1,
                            .bytes = "x"});
  EXPECT_EQ(Outcome(RunOnBoth(image)), "SIGSEGV");
  image.segments.back().executable = true;
  EXPECT_EQ(Outcome(RunOnBoth(image)), "exit 0");
}

TEST(LinuxModel, EndsAtTheAwaitedText) {
  const Observation run = RunOnBoth(
      AssembleGuest("push 'a'; 1: print rsp, 1; inc byte ptr [rsp]; jmp 1b"), {.until = "bc"});
  EXPECT_EQ(Outcome(run), "exit 0");
  EXPECT_EQ(run.standard_output, "abc");
}

constexpr const char* kLibraryProgram = R"(
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
static __thread int local = 5;
static int Order(const void* a, const void* b) { return *(const int*)a - *(const int*)b; }
int main(int argc, char** argv) {
  int* numbers = malloc(400000);
  for (int i = 0; i < 1000; ++i) numbers[i] = i * 7919 % 1000;
  numbers = realloc(numbers, 4000000);
  qsort(numbers, 1000, sizeof *numbers, Order);
  int given = 0, typed = 0;
  struct stat status;
  FILE* file = fopen("./given.txt", "r");
  if (fscanf(file, "%d", &given) + scanf("%d", &typed) != 2 || stat("given.txt", &status)) return 1;
  file = fopen("made.tmp", "w+");
  fprintf(file, "xx %d", numbers[77]);
  fseek(file, 1, SEEK_SET);
  fputc('y', file);
  fclose(file);
  rename("made.tmp", "made.txt");
  printf("%s %d %d %d %d %ld\n", argv[1], local, given, typed, (int)status.st_size, (long)time(0));
  fprintf(stderr, "%g", argc * 1.25);
  if (argc > 2) abort();
  return 3;
})";

TEST(LinuxModel, RunsStaticCLibraries) {
  for (const std::string command : {"gcc -static", "gcc -static-pie",
                                    "x86_64-linux-gnu-gcc -m32 -static", "musl-gcc -static"}) {
    SCOPED_TRACE(command);
    const Image image = LoadGuest(BuildGuestFile(command + " -x c", kLibraryProgram));
    Inputs inputs{.args = {"word"}, .standard_input = "8", .files = {{"given.txt", "42\n"}}};
    const Observation run = RunOnBoth(image, inputs);
    EXPECT_EQ(Outcome(run), "exit 3");
    EXPECT_EQ(run.standard_output, "word 5 42 8 3 1000000000\n");
    EXPECT_EQ(run.standard_error, "2.5");
    EXPECT_THAT(run.files, testing::ElementsAre(testing::Pair("made.txt", "xy 77")));
    inputs.args.emplace_back("abort");
    EXPECT_EQ(Outcome(RunOnBoth(image, inputs)), "SIGABRT");
  }
}

TEST(LinuxModel, CannotRunADynamicProgram) {
  const Observation run = RunOnBoth(LoadGuest(BuildGuestFile("gcc -x c", "int main() {}")));
  EXPECT_EQ(Outcome(run), "unsupported");
  EXPECT_THAT(run.detail, HasSubstr("dynamically"));
}

}  // namespace
}  // namespace assay::oracle
