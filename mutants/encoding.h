// Questions about an encoded instruction, and edits that several faults share.
#pragma once

#include <optional>

#include "mutants/fault.h"
#include "toolchain/x86/serialize.h"

namespace assay::mutants {

inline constexpr uint8_t kOperandSizePrefix = 0x66;
inline constexpr uint8_t kAddressSizePrefix = 0x67;

// As ModRM.r/m, SIB.base or SIB.index, these two stand for special cases.
inline constexpr uint8_t kRsp = 4;
inline constexpr uint8_t kRbp = 5;
inline constexpr uint8_t kBp16 = 6;  // The r/m of [bp] in a 16-bit address.

x86::Mode ModeOf(int bits);

bool HasRole(const x86::Form& form, x86::Role role);

// Memory at a symbol, with no register but perhaps RIP.
bool IsBareSymbol(const x86::Operand& operand);

bool HasPrefix(const x86::Fields& fields, uint8_t prefix);

// A `to` of 0 drops it.
void ReplacePrefix(x86::Fields& fields, uint8_t from, uint8_t to);

// Puts a byte ahead of all other prefixes. False if there is no room.
bool PushPrefix(x86::Fields& fields, uint8_t byte);

// Emits the instruction's REX byte, or its long VEX, even if no bit is left in it.
void KeepExtensionBytes(x86::Fields& fields);

bool HasMemoryOperand(const x86::Fields& fields);
bool Has16BitAddress(const Draft& draft);
bool HasIndex(const x86::Fields& fields);

// The field that names the base register: SIB.base if there is one, else ModRM.r/m.
uint8_t& BaseField(x86::Fields& fields);

// The value of that field which, with mod 0, means that there is no base.
uint8_t NoBase(const Draft& draft);

// An instruction as smith encodes it.
struct Encoded {
  const x86::Form* form = nullptr;
  x86::Instruction instruction;
  x86::Fields fields;
};

// In whichever form of `sibling`'s mnemonic matches; nothing if smith would refuse it.
std::optional<Encoded> EncodeAs(const x86::Form& sibling, const x86::Instruction& instruction);

// Encodes `other` in the draft's place, unless smith would refuse it.
void Reencode(const Draft& draft, const x86::Instruction& other);

// Lengthens an instruction, and leaves its meaning alone, by repeating the segment prefix that it
// has or implies. GNU as aligns branches in the same way.
void PadTo(const Draft& draft, size_t length);

bool SameCode(const x86::Code& first, const x86::Code& second);

// The fault of a mutant that changes instructions, and no more.
void Spoil(const Mutant& mutant, const Draft& draft);

// The same, then padded to its old length if it has shrunk. Nothing else in the image then moves,
// so a test can see only the fault, and the image can be patched.
void SpoilInPlace(const Mutant& mutant, const Draft& draft);

}  // namespace assay::mutants
