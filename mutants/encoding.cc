#include "mutants/encoding.h"

#include <algorithm>
#include <tuple>

#include "toolchain/x86/address.h"
#include "toolchain/x86/encode.h"
#include "toolchain/x86/match.h"
#include "toolchain/x86/mnemonics.h"

namespace assay::mutants {
namespace {

constexpr uint8_t kSsPrefix = 0x36;
constexpr uint8_t kDsPrefix = 0x3e;

bool AddressesTheStack(const Draft& draft) {
  if (!HasMemoryOperand(draft.fields) || draft.instruction.mode == x86::Mode::k64) return false;
  const uint8_t base = BaseField(draft.fields);
  if (base == NoBase(draft)) return draft.fields.modrm.mod != 0;
  return Has16BitAddress(draft) ? base == 2 || base == 3 : base == kRsp;  // [bp+si] and [bp+di].
}

uint8_t EffectiveSegmentPrefix(const Draft& draft) {
  for (const uint8_t prefix : x86::kSegmentPrefixes) {
    if (HasPrefix(draft.fields, prefix)) return prefix;
  }
  return AddressesTheStack(draft) ? kSsPrefix : kDsPrefix;
}

}  // namespace

x86::Mode ModeOf(int bits) { return static_cast<x86::Mode>(bits / 16); }

bool HasRole(const x86::Form& form, x86::Role role) {
  return std::ranges::contains(form.roles, role);
}

bool IsBareSymbol(const x86::Operand& operand) {
  return operand.kind == x86::OperandKind::kMemory && operand.symbolic && !operand.index &&
         (!operand.base || operand.base.kind == x86::RegisterClass::kRip);
}

bool HasPrefix(const x86::Fields& fields, uint8_t prefix) {
  return std::ranges::contains(fields.prefixes, prefix);
}

void ReplacePrefix(x86::Fields& fields, uint8_t from, uint8_t to) {
  std::ranges::replace(fields.prefixes, from, to);
}

bool PushPrefix(x86::Fields& fields, uint8_t byte) {
  const auto gap = std::ranges::find(fields.prefixes, 0);
  if (gap == fields.prefixes.end()) return false;
  *gap = byte;
  std::rotate(fields.prefixes.begin(), gap, gap + 1);
  return true;
}

void KeepExtensionBytes(x86::Fields& fields) {
  const x86::Rex& rex = fields.rex;
  if (fields.vex.present) {
    fields.vex.three_bytes |= rex.w || rex.x || rex.b;
  } else {
    fields.rex.bare |= rex.w || rex.r || rex.x || rex.b;
  }
}

bool HasMemoryOperand(const x86::Fields& fields) {
  return fields.modrm.present && fields.modrm.mod != 3;
}

bool Has16BitAddress(const Draft& draft) {
  const bool switched = HasPrefix(draft.fields, kAddressSizePrefix);
  return draft.instruction.mode == (switched ? x86::Mode::k32 : x86::Mode::k16);
}

bool HasIndex(const x86::Fields& fields) {
  return fields.sib.present && (fields.sib.index != kRsp || fields.rex.x);
}

uint8_t& BaseField(x86::Fields& fields) {
  return fields.sib.present ? fields.sib.base : fields.modrm.rm;
}

uint8_t NoBase(const Draft& draft) { return Has16BitAddress(draft) ? kBp16 : kRbp; }

std::optional<Encoded> EncodeAs(const x86::Form& sibling, const x86::Instruction& instruction) {
  Encoded encoded{Match(FormsOf(sibling), instruction), instruction};
  if (encoded.form == nullptr || Encode(*encoded.form, instruction, encoded.fields) != nullptr) {
    return std::nullopt;
  }
  return encoded;
}

void Reencode(const Draft& draft, const x86::Instruction& other) {
  if (const std::optional<Encoded> encoded = EncodeAs(draft.form, other)) {
    draft.fields = encoded->fields;
  }
}

void PadTo(const Draft& draft, size_t length) {
  const uint8_t padding = EffectiveSegmentPrefix(draft);
  // An fwait is an instruction of its own, and prefixes ahead of it would be its own too.
  constexpr uint8_t kWait = 0x9b;
  x86::Prefixes& prefixes = draft.fields.prefixes;
  for (size_t now = Serialize(draft.fields).length; now < length; ++now) {
    if (!PushPrefix(draft.fields, padding)) return;
    if (prefixes[1] == kWait) std::swap(prefixes[0], prefixes[1]);
  }
}

bool SameCode(const x86::Code& first, const x86::Code& second) {
  const auto members = [](const x86::Hole& it) {
    return std::tie(it.addend, it.offset, it.width, it.operand, it.relative, it.sign_extended);
  };
  return std::ranges::equal(std::span(first.bytes.data(), first.length),
                            std::span(second.bytes.data(), second.length)) &&
         std::ranges::equal(std::span(first.holes.data(), first.hole_count),
                            std::span(second.holes.data(), second.hole_count), {}, members,
                            members);
}

void Spoil(const Mutant& mutant, const Draft& draft) {
  std::get<Changer<const Draft>>(mutant.fault->change)(draft);
}

void SpoilInPlace(const Mutant& mutant, const Draft& draft) {
  const size_t length = Serialize(draft.fields).length;
  Spoil(mutant, draft);
  PadTo(draft, length);
}

}  // namespace assay::mutants
