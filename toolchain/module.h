// What one source file assembles to: the assembler's result and the linker's input.
#pragma once

#include <elf.h>

#include <cstdint>
#include <forward_list>
#include <string>
#include <string_view>
#include <vector>

#include "toolchain/buffer.h"
#include "toolchain/source.h"

namespace smith {

// An index into Module::symbols. Symbol 0 is the absolute number 0, so a plain number needs no
// special case.
using SymbolId = uint32_t;
inline constexpr SymbolId kNoSymbol = 0;

// An index into Module::sections, or one of these.
using SectionId = uint32_t;
inline constexpr SectionId kUndefined = 0xffffffff;
inline constexpr SectionId kAbsolute = 0xfffffffe;
inline constexpr SectionId kCommon = 0xfffffffd;  // Local commons are already placed in .bss.

struct Symbol {
  std::string_view name;  // Empty for `.`, for `1:` and for a value that .set has since replaced.
  uint64_t value = 0;     // An offset in the section, a number, or a common symbol's alignment.
  uint64_t size = 0;
  SectionId section = kUndefined;
  Location location = kNowhere;  // The definition, else the first mention.
  uint8_t binding = STB_LOCAL;   // A named, undefined symbol is never local.
  uint8_t type = STT_NOTYPE;
  uint8_t visibility = STV_DEFAULT;
  uint8_t marks = 0;  // The assembler's working notes.

  bool InSection() const { return section < kCommon; }

  // The assembler's own labels, which no symbol table lists.
  bool IsTemporary() const {
    return binding == STB_LOCAL && (name.empty() || name.starts_with(".L"));
  }
};

// What follows `@`, and so what stands for S in a fixup.
enum class Modifier : uint8_t {
  kNone,
  kPlt,       // The symbol itself, since the link is static.
  kGotPcRel,  // The address of its GOT slot. Always PC-relative.
  kGot,       // Its slot's offset in the GOT.
  kGotOff,    // The symbol's distance from the GOT.
  kGotPc,     // The GOT: a use of _GLOBAL_OFFSET_TABLE_. Always PC-relative.
};

// Which values fit a field of n bits.
enum class Range : uint8_t {
  kEither,    // -2^(n-1) to 2^n - 1.
  kSigned,    // The processor sign-extends it.
  kUnsigned,  // The processor zero-extends it.
};

struct FixupKind {
  uint8_t width = 4;  // In bytes: 1, 2, 4 or 8.
  bool pc_relative = false;
  Range range = Range::kEither;
  Modifier modifier = Modifier::kNone;
};

// A field, zero so far, that is to hold S + addend, less the field's own address if PC-relative.
// A number that was not yet known (symbol kNoSymbol) is a fixup too, and so is a branch within a
// section, until as/prune.h fills it in.
struct Fixup {
  int64_t addend = 0;
  uint32_t offset = 0;
  SymbolId symbol = kNoSymbol;
  Location location = kNowhere;
  FixupKind kind;
};

struct Section {
  std::string_view name;
  std::string_view group;  // The signature, if SHF_GROUP is set.
  bool comdat = false;
  uint32_t type = SHT_PROGBITS;
  uint64_t flags = 0;  // SHF_*.
  uint64_t entry_size = 0;
  uint64_t alignment = 1;
  Location location = kNowhere;  // Where it was first opened.
  Buffer<uint8_t> bytes;         // Empty for SHT_NOBITS.
  uint64_t zeros = 0;            // The size of SHT_NOBITS.
  Buffer<Fixup> fixups;          // By rising offset.

  uint64_t size() const { return bytes.size() + zeros; }
};

// Names point into `names`. A module whose source had errors still
// lists what it defines and uses.
struct Module {
  std::string path;
  uint32_t number = 0;            // As in the seam's sites.
  std::vector<Section> sections;  // .text, .data and .bss, then in order of first opening.
  Buffer<Symbol> symbols;         // In order of first mention.
  std::forward_list<std::string> names;
};

inline constexpr SectionId kText = 0;
inline constexpr SectionId kData = 1;
inline constexpr SectionId kBss = 2;

}  // namespace smith
