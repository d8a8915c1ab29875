#include "oracle/divergence/trace.h"

#include <algorithm>
#include <unordered_map>

#include "oracle/explain/decode.h"
#include "oracle/structure/operation.h"

namespace assay::oracle {
namespace {

// Fewer bytes where memory ends.
std::string ReadUpTo(Cpu& cpu, uint64_t address, size_t size) {
  std::string bytes(size, '\0');
  while (!bytes.empty() &&
         !cpu.Read(address, {reinterpret_cast<uint8_t*>(bytes.data()), bytes.size()})) {
    bytes.pop_back();
  }
  return bytes;
}

std::vector<MemoryAccess> AccessesOf(const Decoded& instruction, Cpu& cpu) {
  std::vector<MemoryAccess> accesses;
  if (!instruction.Valid()) return accesses;
  for (const ZydisDecodedOperand& operand : instruction.Operands()) {
    if (operand.type != ZYDIS_OPERAND_TYPE_MEMORY || operand.mem.type != ZYDIS_MEMOP_TYPE_MEM) {
      continue;
    }
    const std::array<uint64_t, 16> registers = cpu.GeneralRegisters();
    const auto value = [&](ZydisRegister reg) -> uint64_t {
      if (reg == ZYDIS_REGISTER_NONE) return 0;
      if (ZydisRegisterGetClass(reg) == ZYDIS_REGCLASS_IP) {
        return cpu.InstructionAddress() + instruction.Length();
      }
      return registers.at(ZydisRegisterGetId(reg));
    };
    const ZydisDecodedOperandMem& memory = operand.mem;
    MemoryAccess access{.size = operand.size / 8U,
                        .reads = (operand.actions & ZYDIS_OPERAND_ACTION_MASK_READ) != 0,
                        .writes = (operand.actions & ZYDIS_OPERAND_ACTION_MASK_WRITE) != 0};
    uint64_t offset = value(memory.base) + value(memory.index) * memory.scale + memory.disp.value;
    const bool pushes = access.writes && operand.visibility == ZYDIS_OPERAND_VISIBILITY_HIDDEN &&
                        memory.segment == ZYDIS_REGISTER_SS;
    if (pushes) offset -= access.size;
    access.address = LowBits(offset, instruction.Info().address_width) +
                     cpu.SegmentBase(ZydisRegisterGetId(memory.segment));
    accesses.push_back(access);
  }
  return accesses;
}

class Recorder : public Tracer {
 public:
  Recorder(const View& image, const TracePlan& plan, Trace& trace)
      : image_(image), plan_(plan), trace_(trace), last_(plan.most_instructions) {}

  bool BeforeInstruction(Cpu& cpu) override {
    const uint64_t linear = cpu.InstructionAddress();
    const uint64_t address = image_.Linked(linear);
    if (!trace_.steps.empty() && !trace_.steps.back().after) Finish(trace_.steps.back(), cpu);
    if (++trace_.instructions > last_ || trace_.steps.size() >= plan_.most_steps) return false;
    if (!plan_.wants(address) && !ReadsWanted(linear, cpu)) return true;

    Step step{.bits = cpu.Bits(), .bytes = ReadUpTo(cpu, linear, kLongestInstruction)};
    const Decoded instruction(step.bytes, step.bits);
    if (instruction.Valid() && DoesNothing(instruction) && plan_.skips_no_ops) return true;
    if (instruction.Valid()) step.bytes.resize(instruction.Length());
    step.accesses = AccessesOf(instruction, cpu);
    step.before = RegistersOf(cpu);
    if (trace_.steps.empty()) last_ = trace_.instructions + plan_.most_after_first;
    trace_.steps.push_back(std::move(step));
    return true;
  }

 private:
  bool ReadsWanted(uint64_t linear, Cpu& cpu) {
    if (!plan_.wants_read) return false;
    auto known = decoded_.find(linear);
    if (known == decoded_.end()) {
      known = decoded_.try_emplace(linear, ReadUpTo(cpu, linear, kLongestInstruction), cpu.Bits())
                  .first;
    }
    return std::ranges::any_of(AccessesOf(known->second, cpu), [&](const MemoryAccess& access) {
      return access.reads && plan_.wants_read(image_.Linked(access.address), access.size);
    });
  }

  Registers RegistersOf(Cpu& cpu) const {
    Registers registers{image_.Linked(cpu.InstructionAddress()), cpu.GeneralRegisters(),
                        cpu.Flags()};
    for (size_t i = 0; i < (cpu.Bits() == 64 ? 16 : 8); ++i) registers.xmm[i] = cpu.Xmm(i);
    return registers;
  }

  void Finish(Step& step, Cpu& cpu) const {
    step.after = RegistersOf(cpu);
    for (MemoryAccess& access : step.accesses) {
      if (access.writes) access.written = ReadUpTo(cpu, access.address, access.size);
    }
  }

  const View& image_;
  const TracePlan& plan_;
  Trace& trace_;
  uint64_t last_;
  std::unordered_map<uint64_t, Decoded> decoded_;
};

}  // namespace

Trace Record(const Runner& runner, const View& image, const TracePlan& plan) {
  Trace trace;
  Recorder recorder(image, plan, trace);
  trace.observation =
      runner.executor.Run(image.Loaded(), runner.inputs, runner.limits, {.tracer = &recorder});
  return trace;
}

}  // namespace assay::oracle
