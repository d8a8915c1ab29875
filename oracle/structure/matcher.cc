#include "oracle/structure/matcher.h"

#include "oracle/structure/padding.h"
#include "oracle/structure/prediction.h"
#include "oracle/structure/relaxation.h"
#include "oracle/unicorn/distrust.h"

namespace assay::oracle {
namespace {

using Use = Number::Use;

Use UseOf(const Operand& operand) {
  switch (operand.shape.kind) {
    case OperandShape::Kind::kTarget:
    case OperandShape::Kind::kFarPointer:
      return Use::kBranch;
    case OperandShape::Kind::kMemory:
      return operand.IsFixedMemory() && operand.shape.segment == 0 ? Use::kAccess : Use::kUnknown;
    default:
      return operand.relative ? Use::kAddress : Use::kUnknown;
  }
}

const char* FieldOf(const Operand& operand, const ZydisDecodedInstruction& info) {
  if (UseOf(operand) == Use::kBranch) return kBranchTarget;
  const bool memory = operand.shape.kind == OperandShape::Kind::kMemory;
  return memory || info.mnemonic == ZYDIS_MNEMONIC_LEA ? "displacement" : "immediate";
}

// [ebp*2] may be written [ebp+ebp], which goes through ss.
void ForgetStackSegment(Operation& operation) {
  for (Operand& operand : operation.operands) {
    if (operand.shape.kind == OperandShape::Kind::kMemory &&
        operand.shape.segment == ZYDIS_REGISTER_SS)
      operand.shape.segment = 0;
  }
}

// What OperationOf would make of the target of a direct branch without prefixes, but sooner.
std::optional<Operand> PlainBranchTarget(const Decoded& instruction) {
  const ZydisDecodedInstruction& info = instruction.Info();
  if (!info.raw.imm[0].is_relative || info.raw.prefix_count != 0) return std::nullopt;
  const uint8_t width = instruction.Bits() == 64 ? 64 : info.operand_width;
  return Operand{{.kind = OperandShape::Kind::kTarget}, info.raw.imm[0].value.u, true, width};
}

// Likewise of x(%rip), if the instruction has no other number that may be an address.
std::optional<Operand> PlainRelativeAddress(const Decoded& instruction) {
  const ZydisDecodedInstruction& info = instruction.Info();
  if (!(info.attributes & ZYDIS_ATTRIB_IS_RELATIVE) || info.raw.disp.size != 32 ||
      info.address_width != 64 || info.raw.imm[0].size > 8 ||
      (info.attributes & ZYDIS_ATTRIB_HAS_SEGMENT)) {
    return std::nullopt;
  }
  const bool lea = info.mnemonic == ZYDIS_MNEMONIC_LEA;
  if (lea && info.operand_width != 64) return std::nullopt;
  return Operand{{.kind = lea ? OperandShape::Kind::kImmediate : OperandShape::Kind::kMemory},
                 static_cast<uint64_t>(info.raw.disp.value),
                 true};
}

}  // namespace

bool InstructionMatcher::MatchSameForm(const Decoded& ours, std::string_view our_bytes,
                                       std::string_view their_bytes, Pair at) {
  const Pair end = at + ours.Length();
  our_bytes = our_bytes.substr(0, ours.Length());
  their_bytes = their_bytes.substr(0, ours.Length());
  const bool computed = IsComputed(at, end);
  if (our_bytes == their_bytes) {
    if (const std::optional<Operand> target = PlainBranchTarget(ours)) {
      NoteNumber(ours, *target, *target, at, end);
    } else if (computed || MayHoldAddress(ours.Info())) {
      const Operation operation = OperationOf(ours);
      NoteNumbers(ours, operation, operation, at, end);
    }
    return true;
  }

  const std::optional<Operand> our = computed ? std::nullopt : PlainRelativeAddress(ours);
  const size_t field = ours.Info().raw.disp.offset;
  if (!our || their_bytes.size() != our_bytes.size() ||
      our_bytes.substr(0, field) != their_bytes.substr(0, field) ||
      our_bytes.substr(field + 4) != their_bytes.substr(field + 4)) {
    return false;
  }
  // What counts of a slot in a linker's table is the address that it holds.
  const Region* region = builds_.RegionAt(our->Value(end.reference));
  if (!region || region->generated) return false;
  Operand their = *our;
  their.number = SignExtend(LittleEndian(their_bytes.substr(field, 4)), 32);
  NoteNumber(ours, *our, their, at, end);
  stretch_.reencoded_until = end.reference;
  return true;
}

bool InstructionMatcher::IsComputed(Pair at, Pair end) const {
  return !builds_.ComputationsIn(at.reference, end.reference).empty();
}

bool InstructionMatcher::MayHoldAddress(const ZydisDecodedInstruction& info) const {
  const auto may_be = [&](uint64_t value, int size) {
    return size > 8 && (builds_.offset_table || builds_.reference.Surrounds(value) ||
                        builds_.reference.Surrounds(LowBits(value, size)));
  };
  return (info.attributes & ZYDIS_ATTRIB_IS_RELATIVE) ||
         may_be(info.raw.disp.value, info.raw.disp.size) ||
         may_be(info.raw.imm[0].value.u, info.raw.imm[0].size);
}

bool InstructionMatcher::Match(const Decoded& ours, const Decoded& theirs, Pair at) {
  const Pair end = {at.reference + ours.Length(), at.candidate + theirs.Length()};
  const auto our_target = PlainBranchTarget(ours);
  const auto their_target = PlainBranchTarget(theirs);
  if (our_target && their_target && ours.Info().mnemonic == theirs.Info().mnemonic) {
    NoteNumber(ours, *our_target, *their_target, at, end);
    stretch_.reencoded_until = end.reference;
    return true;
  }

  Operation our_operation = OperationOf(ours);
  Operation their_operation = OperationOf(theirs);
  if (our_operation == their_operation && !(ours.Info().attributes & ZYDIS_ATTRIB_IS_RELATIVE)) {
    // Many letters are prefixes that change nothing.
    const bool text = IsText(builds_.reference.Read(at.reference, ours.Length())) &&
                      IsText(builds_.candidate.Read(at.candidate, theirs.Length()));
    if (stretch_.lead.guessed || (text && !builds_.KnownMode(at.reference))) return false;
  }
  if (builds_.flat &&
      !((ours.Info().attributes | theirs.Info().attributes) & ZYDIS_ATTRIB_HAS_SEGMENT)) {
    ForgetStackSegment(our_operation);
    ForgetStackSegment(their_operation);
  }
  RelaxTableLoads(our_operation, their_operation, end);
  if (stretch_.table && our_operation.mnemonic != their_operation.mnemonic) {
    DropTableRegister(our_operation, stretch_.table->reference);
    DropTableRegister(their_operation, stretch_.table->candidate);
  }
  if (!SameShape(our_operation, their_operation)) return false;
  NoteNumbers(ours, our_operation, their_operation, at, end);
  stretch_.reencoded_until = end.reference;
  return true;
}

void InstructionMatcher::RelaxTableLoads(Operation& ours, Operation& theirs, Pair end) {
  const std::optional<Pair>& table = stretch_.table;
  Operation relaxed = ours;
  const auto our_slot = Relax(relaxed, end.reference, builds_.reference, stretch_.lead.bits,
                              table ? std::optional(table->reference) : std::nullopt);
  if (our_slot && builds_.LabelsAt(*our_slot).empty()) {
    const Region* region = builds_.RegionAt(*our_slot);
    const bool in_table = region && region->generated;
    if (in_table || SameShape(relaxed, theirs)) ours = relaxed;
    if (!in_table && ours == relaxed) {
      stretch_.slots.push_back({{*our_slot, 0}, {*our_slot + stretch_.lead.bits / 8, 0}});
    }
  }
  if (SameShape(ours, theirs)) return;
  const auto their_slot = Relax(theirs, end.candidate, builds_.candidate, stretch_.lead.bits,
                                table ? std::optional(table->candidate) : std::nullopt);
  if (their_slot)
    stretch_.slots.push_back({{0, *their_slot}, {0, *their_slot + stretch_.lead.bits / 8}});
}

void InstructionMatcher::NoteNumbers(const Decoded& instruction, const Operation& ours,
                                     const Operation& theirs, Pair at, Pair end) {
  for (size_t i = 0; i < ours.count; ++i) {
    if (ours.operands[i].shape.kind == OperandShape::Kind::kRegister) continue;
    NoteNumber(instruction, ours.operands[i], theirs.operands[i], at, end);
  }
}

void InstructionMatcher::NoteNumber(const Decoded& instruction, const Operand& our,
                                    const Operand& their, Pair at, Pair end) {
  Number number{.site = at,
                .value = {our.Value(end.reference), their.Value(end.candidate)},
                .use = UseOf(our.relative ? our : their),
                .width = our.width,
                .bits = static_cast<uint8_t>(stretch_.lead.bits),
                .length = static_cast<uint8_t>(instruction.Length()),
                .unchanged = our == their,
                .field = FieldOf(our, instruction.Info())};
  number.misaligned = our.IsFixedMemory() && number.value.reference % 16 == 0 &&
                      number.value.candidate % 16 != 0 && AlignedOperand(instruction);
  const auto& raw = instruction.Info().raw;
  if (raw.disp.size == 32 || raw.imm[0].size == 32)
    CountFromTable(our, their, raw.disp.size == 32, number);
  if (number.unchanged && !builds_.reference.Surrounds(number.value.reference)) {
    const bool no_displacement = our.shape.kind == OperandShape::Kind::kMemory && our.number == 0;
    if (no_displacement || !IsComputed(at, end)) return;
  }
  if (!number.unchanged && !Plausible(number, instruction, end)) stretch_.doubtful = true;
  stretch_.numbers.push_back(number);
}

// 32-bit position-independent code adds a distance to its own address to find the global offset
// table, and then counts from there.
void InstructionMatcher::CountFromTable(const Operand& ours, const Operand& theirs,
                                        bool wide_displacement, Number& number) {
  if (!builds_.offset_table || number.use != Use::kUnknown) return;
  const auto sum = [](uint64_t first, uint64_t second) { return LowBits(first + second, 32); };
  const uint64_t lag = sum(number.site.reference, ours.number) - *builds_.offset_table;
  if (ours.shape.kind == OperandShape::Kind::kImmediate && lag <= 8) {
    number.value = {*builds_.offset_table, sum(number.site.candidate, theirs.number) - lag};
    if (!stretch_.table) stretch_.table = number.value;
    return;
  }
  if (!stretch_.table || builds_.reference.Surrounds(ours.number)) return;
  const Pair from_table = {sum(stretch_.table->reference, ours.number),
                           sum(stretch_.table->candidate, theirs.number)};
  if (wide_displacement && ours.shape.base != 0 &&
      builds_.reference.Surrounds(from_table.reference)) {
    number.value = from_table;
  }
}

bool InstructionMatcher::Plausible(const Number& number, const Decoded& instruction,
                                   Pair end) const {
  // A weak symbol that nothing defines is at address 0.
  if (number.value == Pair{} || OriginOf(builds_, number).relates_labels ||
      builds_.reference_thread_locals.Holds(SignExtend(number.value.reference, number.width))) {
    return true;
  }
  if (!builds_.reference.Surrounds(number.value.reference) ||
      !builds_.candidate.Surrounds(number.value.candidate) ||
      pairing_.Contradicts(builds_, builds_.Linked(number.value))) {
    return false;
  }
  // Any two bytes of a table of pointers can read as a short branch with another target.
  const bool short_in_both = instruction.Info().raw.imm[0].is_relative &&
                             instruction.Info().raw.imm[0].size == 8 &&
                             end.Shift() == number.site.Shift();
  return stretch_.lead.credible || !short_in_both;
}

}  // namespace assay::oracle
