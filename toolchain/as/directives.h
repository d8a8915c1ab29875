// The directives. Each function starts after the directive's name, takes the table's argument, and
// returns false after an error. The statement loop refuses whatever it leaves of the statement.
#pragma once

#include <cstdint>
#include <string_view>

#include "toolchain/as/assembler.h"
#include "toolchain/as/cursor.h"

namespace smith {

using AssembleDirective = bool(Assembler& as, Cursor& cursor, int argument);

struct Directive {
  std::string_view name;
  AssembleDirective* assemble;
  int argument = 0;
};

// Null if the word is none.
const Directive* FindDirective(const Word& word);

// Calls `parse` for each of the operands, which commas separate, until it fails.
template <typename Parse>
bool ForEachOperand(Cursor& cursor, Parse parse) {
  do {
    if (!parse()) return false;
  } while (cursor.Accept(','));
  return true;
}

// data.cc
inline constexpr int kAddressWidth = 0;
inline constexpr int kSignedLong = -4;
AssembleDirective Integers;  // Their width, or one of the above.
AssembleDirective Octas;
AssembleDirective Floats;  // A FloatFormat.
AssembleDirective Base64;
AssembleDirective Strings;  // The width of a character and of the NUL; 0 for bytes with no NUL.
AssembleDirective Leb128s;  // Whether signed.
bool RefuseWidth(Assembler& as, const char* at, int64_t number, int width);

// As GNU as has it: the number or its negation fits as unsigned.
inline bool FitsWidth(int64_t number, int width) {
  const uint64_t magnitude = number < 0 ? -static_cast<uint64_t>(number) : number;
  return width >= 8 || magnitude >> (width * 8) == 0;
}

// padding.cc
AssembleDirective AlignToBytes, AlignToPower, Space;  // The width of the filler.
AssembleDirective Fill, Org, Nop, Nops;
bool RefuseContents(Assembler& as);  // Of a section such as .bss.

// symbol_directives.cc
AssembleDirective Bind;           // STB_*.
AssembleDirective SetVisibility;  // STV_*.
AssembleDirective Set;            // kVariable, kReevaluated or 0.
AssembleDirective Common;         // Whether local.
AssembleDirective Extern, Type, Size, WeakRef;
bool AssignName(Assembler& as, Cursor& cursor, std::string_view name, uint8_t kind);

// section_directives.cc
AssembleDirective StandardSection;  // kText, kData or kBss.
AssembleDirective NamedSection;     // Whether to push the current one.
AssembleDirective PopSection, PreviousSection, Subsection, AbsoluteSection;

// conditionals.cc
enum Test : int {
  kNonZero,
  kNegative,
  kPositive,
  kIsDefined,
  kIsBlank,
  kSameText,
  kSameString,
  kNot = 8
};
AssembleDirective If;  // A Test, perhaps with kNot.
AssembleDirective ElseIf, Else, EndIf;

// macros.cc
AssembleDirective DefineMacro, PurgeMacro, ExitMacro, EndMacro, Repeat, EndRepeat;
AssembleDirective RepeatOver;       // Whether over characters.
AssembleDirective AlternateMacros;  // Whether on.
bool InvokeMacro(Assembler& as, Cursor& cursor, Macro& macro);

// include.cc
AssembleDirective Include, IncludeBytes;

// control.cc
inline constexpr int kCode16Gcc = 17;
AssembleDirective SetCodeBits;              // 16, 32, 64 or kCode16Gcc.
AssembleDirective SetSyntax, SetMnemonics;  // Whether Intel's.
AssembleDirective Complain;                 // Whether it is an error.
AssembleDirective Abort, End, Metadata, Loc;

}  // namespace smith
