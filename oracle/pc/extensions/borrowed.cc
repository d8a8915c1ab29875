// Data instructions that Unicorn lacks or gets wrong, for which the host's processor is borrowed.
#include <algorithm>
#include <vector>

#include "oracle/pc/extensions/host_processor.h"
#include "oracle/pc/extensions/models.h"
#include "oracle/unicorn/distrust.h"

namespace assay::oracle::pc {
namespace {

void FetchX87(Execution& it, FloatingState& state) {
  it.Require((it.state.cr[0] & (kEmulatesX87 | kTaskSwitched)) == 0, kNoX87);
  GetX87State(it.engine, state);
  if ((state.status & ~state.control & 0x3f) != 0) it.Unsupported("a pending x87 exception");
}

// The numbers of the xmm registers that it uses, named or not.
std::vector<int> VectorsOf(const Decoded& instruction) {
  std::vector<int> numbers;
  for (const ZydisDecodedOperand& operand : instruction.Operands()) {
    if (operand.type == ZYDIS_OPERAND_TYPE_REGISTER &&
        ZydisRegisterGetClass(operand.reg.value) == ZYDIS_REGCLASS_XMM) {
      numbers.push_back(ZydisRegisterGetId(operand.reg.value));
    }
  }
  return numbers;
}

void FetchSse(Execution& it, const std::vector<int>& vectors, FloatingState& state) {
  it.Require((it.state.cr[0] & kEmulatesX87) == 0 && it.state.Enables(kSavesSse), kInvalidOpcode);
  it.Require((it.state.cr[0] & kTaskSwitched) == 0, kNoX87);
  state.mxcsr = it.engine.Get(Register::kMxcsr);
  for (const int number : vectors) state.xmm[number] = it.engine.GetXmm(number);
}

void ReturnSse(Engine& engine, const std::vector<int>& vectors, const FloatingState& state) {
  engine.Set(Register::kMxcsr, state.mxcsr);
  for (const int number : vectors) engine.SetXmm(number, state.xmm[number]);
}

bool IsChanged(const ZydisDecodedOperand& operand) {
  return (operand.actions & ZYDIS_OPERAND_ACTION_MASK_WRITE) != 0;
}

void FetchOperands(Execution& it, Workspace& workspace) {
  workspace.rax = it.state.registers[kAx];
  workspace.rcx = it.state.registers[kCx];
  workspace.rdx = it.state.registers[kDx];
  workspace.flags = it.state.flags;
  for (int i = 0; i < it.Info().operand_count_visible; ++i) {
    const ZydisDecodedOperand& operand = it.instruction.Operands()[i];
    if (IsGeneralRegister(operand)) workspace.general.at(i) = it.Get(i);
    if (operand.type != ZYDIS_OPERAND_TYPE_MEMORY) continue;
    const Execution::Place place = it.PlaceOf(i);
    it.Require(AlignedOperand(it.instruction) == nullptr || place.address % 16 == 0,
               kGeneralProtection);
    // A fault is a write's if there is to be one.
    if (IsChanged(operand)) it.ProbeForWriting(place, operand.size / 8);
    it.Load(place, operand.size / 8).copy(workspace.memory.data(), workspace.memory.size());
  }
}

void ReturnOperands(Execution& it, const Workspace& workspace) {
  it.state.registers[kCx] = workspace.rcx;
  it.SetArithmeticFlags(workspace.flags);
  // Backwards, since the first wins where mulx writes one register twice.
  for (int i = it.Info().operand_count_visible - 1; i >= 0; --i) {
    const ZydisDecodedOperand& operand = it.instruction.Operands()[i];
    if (!IsChanged(operand)) continue;
    if (IsGeneralRegister(operand)) it.Set(i, workspace.general[i]);
    if (operand.type == ZYDIS_OPERAND_TYPE_MEMORY) {
      it.Set(i, LittleEndian({workspace.memory.data(), sizeof(uint64_t)}));
    }
  }
}

void Borrow(Execution& it) {
  const bool x87 = it.Info().meta.isa_ext == ZYDIS_ISA_EXT_X87;
  const std::vector<int> vectors = VectorsOf(it.instruction);
  it.Require(it.Info().encoding == ZYDIS_INSTRUCTION_ENCODING_LEGACY || !it.state.Virtual8086(),
             kInvalidOpcode);
  Workspace workspace;
  if (x87) FetchX87(it, workspace.floating);
  if (!vectors.empty()) FetchSse(it, vectors, workspace.floating);
  FetchOperands(it, workspace);
  if (!it.Going()) return;

  const HostResult result = RunOnHost(it.instruction, workspace);
  if (result == HostResult::kHostLacksIt) it.BeyondTheHost();
  if (result == HostResult::kUnmaskedException) it.Unsupported("an unmasked numeric exception");

  ReturnOperands(it, workspace);
  if (!it.Going()) return;
  if (x87) SetX87State(it.engine, workspace.floating);
  if (!vectors.empty()) ReturnSse(it.engine, vectors, workspace.floating);
}

}  // namespace

Model BorrowedModel(const Decoded& instruction) {
  return IsDataInstruction(instruction) && Distrusted(instruction) ? Borrow : nullptr;
}

}  // namespace assay::oracle::pc
