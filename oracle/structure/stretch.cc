#include "oracle/structure/stretch.h"

#include <algorithm>
#include <utility>

#include "oracle/explain/decode.h"
#include "oracle/structure/operation.h"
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

class StretchReader {
 public:
  StretchReader(const Builds& builds, const Pairing& pairing, Stretch& stretch)
      : builds_(builds), pairing_(pairing), stretch_(stretch), bits_(stretch.lead.bits) {}

  Stretch::Ending Read() {
    Pair& at = stretch_.end;
    const Region* region = builds_.RegionAt(at.reference);
    if (!region || region->generated) return Stretch::Ending::kNotCode;
    const Span* span = SpanAt(builds_.outline, at.reference);
    if (!builds_.outline.empty() && (!span || span->bits == 0)) return Stretch::Ending::kNotCode;
    const uint64_t end = span ? span->end : region->end;
    const Piece* next = pairing_.After(at.reference);
    const bool meets_code = next && next->start.reference < end;
    limit_ = meets_code ? next->start.reference : end;

    while (at.reference < limit_) {
      if (const std::optional<Stretch::Ending> ending = Step(at)) return *ending;
    }
    if (!meets_code) return span ? Stretch::Ending::kLeaves : Stretch::Ending::kJoins;
    const bool joined =
        stretch_.pieces.empty() || at.reference > limit_ || pairing_.Joins(builds_, at, bits_);
    return joined ? Stretch::Ending::kJoins : Stretch::Ending::kMismatch;
  }

 private:
  // Passes one instruction, in one build or in both.
  std::optional<Stretch::Ending> Step(Pair& at) {
    const std::string_view our_bytes = builds_.reference.StoredAt(at.reference);
    const std::string_view their_bytes = builds_.candidate.StoredAt(at.candidate);
    const Decoded ours(our_bytes, bits_);
    if (!ReadsAsCode(ours, our_bytes, at.reference)) return Stretch::Ending::kNotCode;
    if (DoesNothing(ours)) {
      at.reference += ours.Length();
      return std::nullopt;
    }
    if (SkipJumpOverPadding(at)) return std::nullopt;

    Pair end = at + ours.Length();
    if (their_bytes.starts_with(our_bytes.substr(0, ours.Length()))) {
      if (MayHoldAddress(ours.Info()) || IsComputed(at, end)) {
        const Operation operation = OperationOf(ours);
        NoteNumbers(ours, operation, operation, at, end);
      }
    } else {
      const Decoded theirs(their_bytes, bits_);
      if (!theirs.Valid()) return Stretch::Ending::kMismatch;
      end.candidate = at.candidate + theirs.Length();
      if (DoesNothing(theirs)) {
        at.candidate = end.candidate;
        return std::nullopt;
      }
      const bool text = IsText(our_bytes.substr(0, ours.Length())) &&
                        IsText(their_bytes.substr(0, theirs.Length()));
      if (!MatchUnlike(ours, theirs, at, end, text)) return Stretch::Ending::kMismatch;
      stretch_.reencoded_until = end.reference;
    }
    AddInstruction(at, end);
    at = end;
    return EndingOf(ours.Info());
  }

  bool ReadsAsCode(const Decoded& instruction, std::string_view bytes, uint64_t address) const {
    if (!instruction.Valid()) return false;
    if (builds_.KnownMode(address)) return true;
    // Only a jump past a prefix leads into the middle of an instruction.
    const uint64_t limit = std::min(limit_, builds_.NextExecuted(address));
    const bool overlaps = address + instruction.Length() > limit &&
                          address + instruction.Info().raw.prefix_count < limit;
    return !overlaps && !ReadsAsZeros(bytes);
  }

  // Such a jump may also be the program's own, to a section that happens to follow.
  bool SkipJumpOverPadding(Pair& at) const {
    const auto ours = JumpOverPadding(builds_.reference, at.reference, bits_);
    if (ours) {
      const uint64_t next =
          SkipNoOps(builds_.candidate, at.candidate, builds_.candidate.End(), bits_);
      if (std::exchange(at.candidate, next) != next) return true;
    }
    const auto theirs = JumpOverPadding(builds_.candidate, at.candidate, bits_);
    if (ours.has_value() == theirs.has_value()) return false;
    const auto our_landing = Landing(builds_.reference, at.reference);
    const auto their_landing = Landing(builds_.candidate, at.candidate);
    if (our_landing && their_landing && SameShape(*our_landing, *their_landing)) return false;
    at = {ours.value_or(at.reference), theirs.value_or(at.candidate)};
    return true;
  }

  // What a direct jump at `address` comes to.
  std::optional<Operation> Landing(const View& view, uint64_t address) const {
    const Decoded jump(view.StoredAt(address), bits_);
    if (!jump.Valid() || jump.Info().mnemonic != ZYDIS_MNEMONIC_JMP ||
        !jump.Info().raw.imm[0].is_relative) {
      return std::nullopt;
    }
    const uint64_t target = OperationOf(jump).operands[0].Value(address + jump.Length());
    const Decoded landing(view.StoredAt(SkipNoOps(view, target, view.End(), bits_)), bits_);
    return landing.Valid() ? std::optional(OperationOf(landing)) : std::nullopt;
  }

  bool IsComputed(Pair at, Pair end) const {
    return !builds_.ComputationsIn(at.reference, end.reference).empty();
  }

  bool MayHoldAddress(const ZydisDecodedInstruction& info) const {
    const auto may_be = [&](uint64_t value, int size) {
      return size > 8 && (builds_.offset_table || builds_.reference.Surrounds(value) ||
                          builds_.reference.Surrounds(LowBits(value, size)));
    };
    return (info.attributes & ZYDIS_ATTRIB_IS_RELATIVE) ||
           may_be(info.raw.disp.value, info.raw.disp.size) ||
           may_be(info.raw.imm[0].value.u, info.raw.imm[0].size);
  }

  bool MatchUnlike(const Decoded& ours, const Decoded& theirs, Pair at, Pair end, bool text) {
    Operation our_operation = OperationOf(ours);
    Operation their_operation = OperationOf(theirs);
    if (our_operation == their_operation && !(ours.Info().attributes & ZYDIS_ATTRIB_IS_RELATIVE)) {
      // Many letters are prefixes that change nothing.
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
    return true;
  }

  void RelaxTableLoads(Operation& ours, Operation& theirs, Pair end) {
    const std::optional<Pair>& table = stretch_.table;
    Operation relaxed = ours;
    const auto our_slot = Relax(relaxed, end.reference, builds_.reference, bits_,
                                table ? std::optional(table->reference) : std::nullopt);
    if (our_slot && builds_.LabelsAt(*our_slot).empty()) {
      const Region* region = builds_.RegionAt(*our_slot);
      const bool in_table = region && region->generated;
      if (in_table || SameShape(relaxed, theirs)) ours = relaxed;
      if (!in_table && ours == relaxed) {
        stretch_.slots.push_back({{*our_slot, 0}, {*our_slot + bits_ / 8, 0}});
      }
    }
    if (SameShape(ours, theirs)) return;
    const auto their_slot = Relax(theirs, end.candidate, builds_.candidate, bits_,
                                  table ? std::optional(table->candidate) : std::nullopt);
    if (their_slot) stretch_.slots.push_back({{0, *their_slot}, {0, *their_slot + bits_ / 8}});
  }

  void NoteNumbers(const Decoded& instruction, const Operation& ours, const Operation& theirs,
                   Pair at, Pair end) {
    for (size_t i = 0; i < ours.count; ++i) {
      const Operand& our = ours.operands[i];
      const Operand& their = theirs.operands[i];
      if (our.shape.kind == OperandShape::Kind::kRegister) continue;
      Number number{.site = at,
                    .value = {our.Value(end.reference), their.Value(end.candidate)},
                    .use = UseOf(our.relative ? our : their),
                    .width = our.width,
                    .bits = static_cast<uint8_t>(bits_),
                    .length = static_cast<uint8_t>(instruction.Length()),
                    .unchanged = our == their,
                    .field = FieldOf(our, instruction.Info())};
      if (our.IsFixedMemory() && AlignedOperand(instruction)) number.alignment = 16;
      const auto& raw = instruction.Info().raw;
      if (raw.disp.size == 32 || raw.imm[0].size == 32)
        CountFromTable(our, their, raw.disp.size == 32, number);
      if (number.unchanged && !builds_.reference.Surrounds(number.value.reference)) {
        const bool no_displacement =
            our.shape.kind == OperandShape::Kind::kMemory && our.number == 0;
        if (no_displacement || !IsComputed(at, end)) continue;
      }
      if (!number.unchanged && !Plausible(number, instruction, end)) stretch_.doubtful = true;
      stretch_.numbers.push_back(number);
    }
  }

  // 32-bit position-independent code adds a distance to its own address to find the global offset
  // table, and then counts from there.
  void CountFromTable(const Operand& ours, const Operand& theirs, bool wide_displacement,
                      Number& number) {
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

  bool Plausible(const Number& number, const Decoded& instruction, Pair end) const {
    if (OriginOf(builds_, number).relates_labels) return true;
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

  void AddInstruction(Pair at, Pair end) {
    if (end.reference > limit_) end = end - (end.reference - limit_);
    std::vector<Piece>& pieces = stretch_.pieces;
    const Piece piece{at, end, bits_};
    if (!pieces.empty() && pieces.back().end == at && !pieces.back().Resized() &&
        !piece.Resized()) {
      pieces.back().end = end;
    } else {
      pieces.push_back(piece);
    }
  }

  const Builds& builds_;
  const Pairing& pairing_;
  Stretch& stretch_;
  const int bits_;
  uint64_t limit_ = 0;
};

}  // namespace

std::optional<Stretch::Ending> EndingOf(const ZydisDecodedInstruction& info) {
  switch (info.meta.category) {
    case ZYDIS_CATEGORY_UNCOND_BR:
    case ZYDIS_CATEGORY_RET:
    case ZYDIS_CATEGORY_SYSRET:
      return Stretch::Ending::kLeaves;
    case ZYDIS_CATEGORY_CALL:
    case ZYDIS_CATEGORY_SYSCALL:
    case ZYDIS_CATEGORY_INTERRUPT:
      return Stretch::Ending::kCalls;
    default:
      if (info.mnemonic != ZYDIS_MNEMONIC_HLT && info.mnemonic != ZYDIS_MNEMONIC_UD2) break;
      return Stretch::Ending::kCalls;
  }
  return std::nullopt;
}

void ReadStretch(const Builds& builds, const Pairing& pairing, const Lead& lead, Stretch& stretch) {
  stretch.lead = lead;
  stretch.end = lead.start;
  stretch.pieces.clear();
  stretch.numbers.clear();
  stretch.slots.clear();
  stretch.table = pairing.table;
  stretch.reencoded_until = 0;
  stretch.doubtful = false;
  stretch.ending = StretchReader(builds, pairing, stretch).Read();
}

}  // namespace assay::oracle
