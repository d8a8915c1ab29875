#include "oracle/dos/dos.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "oracle/dos/services.h"
#include "oracle/pc/machine.h"

namespace assay::oracle {
namespace {

using dos::kEndOfMemory, dos::kProgramSegment;

constexpr uint64_t kPrefixSize = 0x100;  // The PSP, which the program follows in its segment.
constexpr uint64_t kLargestProgram = 0x10000 - kPrefixSize;
constexpr uint64_t kProgramBase = kProgramSegment * 16;
constexpr uint16_t kEnvironmentSegment = kProgramSegment - 0x10;
constexpr size_t kLongestTail = 126;

// What DOS leaves in free memory is not zero. This is arpl, which real mode lacks, so a program
// that runs into it stops at once.
constexpr uint8_t kLeftover = 0x63;

bool IsComFile(std::string_view path, std::string_view /*file*/) {
  const std::string_view extension = ".com";
  return path.size() >= extension.size() &&
         std::ranges::equal(path.substr(path.size() - extension.size()), extension, {},
                            [](unsigned char letter) { return std::tolower(letter); });
}

std::expected<Image, std::string> LoadCom(std::string file) {
  if (file.empty()) return std::unexpected<std::string>("the COM file is empty");
  if (file.starts_with("MZ") || file.starts_with("\177ELF")) {
    return std::unexpected(fmt::format("this is an {} file, and a COM file is a flat binary",
                                       file.starts_with("MZ") ? "EXE" : "ELF"));
  }
  if (file.size() > kLargestProgram) {
    return std::unexpected(fmt::format(
        "the COM file is too large for its 64 KB segment: it has {} bytes, and at most {} fit",
        file.size(), kLargestProgram));
  }
  Segment segment{.address = kPrefixSize,
                  .physical_address = kProgramBase + kPrefixSize,
                  .size = file.size(),
                  .bytes = file,
                  .writable = true,
                  .executable = true};
  return Image{
      .file = std::move(file), .bits = 16, .entry = kPrefixSize, .segments = {std::move(segment)}};
}

void WritePrefix(pc::Memory& memory, const std::string& tail) {
  using namespace std::string_view_literals;
  memory.Write(kEnvironmentSegment * 16, "PATH=C:\\\0\0\1\0C:\\PROGRAM.COM\0"sv);
  memory.Write(kProgramBase, std::string(kPrefixSize, '\0'));
  memory.Write(kProgramBase, "\xcd\x20");  // int 20h, for a program that ends with ret.
  memory.Write(kProgramBase + 0x02, 2, kEndOfMemory);
  memory.Write(kProgramBase + 0x2c, 2, kEnvironmentSegment);
  memory.Write(kProgramBase + 0x50, "\xcd\x21\xcb");  // int 21h; retf.
  memory.Write(kProgramBase + 0x80, 1, tail.size());
  memory.Write(kProgramBase + 0x81, tail + '\r');
}

// The registers are those that MS-DOS gives, which small programs lean on.
void Start(const Image& image, const std::string& tail, pc::Hardware& pc) {
  const std::span<uint8_t> free = pc.memory.ram().subspan(kProgramBase);
  std::fill_n(free.begin(), kEndOfMemory * 16 - kProgramBase, kLeftover);
  WritePrefix(pc.memory, tail);
  for (const Segment& segment : image.segments) {
    pc.memory.Write(segment.physical_address, segment.bytes);
  }
  pc.memory.Write(kProgramBase + 0xfffe, 2, 0);
  pc.state.registers = {0, 0xff, kProgramSegment, 0, 0xfffe, 0x91c, kPrefixSize, 0xfffe};
  for (const auto name : {pc::kEs, pc::kCs, pc::kSs, pc::kDs}) {
    pc.state.segments[name] = pc::RealModeSegment(kProgramSegment);
  }
  pc.state.ip = image.entry;
  pc.state.flags |= pc::kInterruptFlag;
}

class DosExecutor : public Executor {
 public:
  Observation Run(const Image& image, const Inputs& inputs, const Limits& limits,
                  const Probes& probes) override {
    pc::Hardware& pc = machine_.PowerOn(inputs, limits, probes, {});
    std::string tail;
    for (const std::string& argument : inputs.args) tail += " " + argument;
    if (tail.size() > kLongestTail) {
      pc.outcome.Unsupported(fmt::format("DOS passes at most {} characters of arguments, not {}",
                                         kLongestTail, tail.size()));
      tail.clear();
    }
    dos::Services services(pc, inputs, probes);
    Start(image, tail, pc);
    Observation observation = machine_.Run([&](uint8_t vector) { services.Serve(vector); });
    observation.files = services.files().Written();
    return observation;
  }

 private:
  pc::Machine machine_;
};

std::unique_ptr<Executor> MakeDosExecutor(ExecutorChoice choice, const ToolRunner& /*runner*/) {
  if (choice != ExecutorChoice::kAuto && choice != ExecutorChoice::kUnicorn) return nullptr;
  return std::make_unique<DosExecutor>();
}

}  // namespace

Target DosTarget() {
  return {
      .name = "dos", .recognises = IsComFile, .load = LoadCom, .make_executor = MakeDosExecutor};
}

}  // namespace assay::oracle
