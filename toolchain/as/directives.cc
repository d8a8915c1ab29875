#include "toolchain/as/directives.h"

#include <algorithm>
#include <array>

#include "toolchain/as/floats.h"

namespace smith {
namespace {

// clang-format off
constexpr Directive kDirectives[] = {
    // Data.
    {".byte", Integers, 1}, {".dc.b", Integers, 1}, {".short", Integers, 2}, {".word", Integers, 2},
    {".hword", Integers, 2}, {".value", Integers, 2}, {".2byte", Integers, 2}, {".dc", Integers, 2},
    {".dc.w", Integers, 2}, {".long", Integers, 4}, {".int", Integers, 4}, {".4byte", Integers, 4},
    {".dc.l", Integers, 4}, {".slong", Integers, kSignedLong}, {".quad", Integers, 8},
    {".8byte", Integers, 8}, {".dc.a", Integers, kAddressWidth}, {".octa", Octas},
    {".hfloat", Floats, kHalf}, {".bfloat16", Floats, kBrain}, {".float", Floats, kSingle},
    {".single", Floats, kSingle}, {".ffloat", Floats, kSingle}, {".dc.s", Floats, kSingle},
    {".double", Floats, kDouble}, {".dfloat", Floats, kDouble}, {".dc.d", Floats, kDouble},
    {".tfloat", Floats, kExtended}, {".dc.x", Floats, kExtended}, {".ascii", Strings, 0},
    {".asciz", Strings, 1}, {".string", Strings, 1}, {".string8", Strings, 1},
    {".string16", Strings, 2}, {".string32", Strings, 4}, {".string64", Strings, 8},
    {".base64", Base64}, {".uleb128", Leb128s, false}, {".sleb128", Leb128s, true},
    // Padding.
    {".align", AlignToBytes, 1}, {".balign", AlignToBytes, 1}, {".balignw", AlignToBytes, 2},
    {".balignl", AlignToBytes, 4}, {".p2align", AlignToPower, 1}, {".p2alignw", AlignToPower, 2},
    {".p2alignl", AlignToPower, 4}, {".skip", Space, 1}, {".space", Space, 1}, {".zero", Space, 1},
    {".ds.b", Space, 1}, {".dcb.b", Space, 1}, {".ds", Space, 2}, {".ds.w", Space, 2},
    {".dcb", Space, 2}, {".dcb.w", Space, 2}, {".ds.l", Space, 4}, {".dcb.l", Space, 4},
    {".fill", Fill}, {".org", Org}, {".nop", Nop}, {".nops", Nops},
    // Symbols.
    {".globl", Bind, STB_GLOBAL}, {".global", Bind, STB_GLOBAL}, {".weak", Bind, STB_WEAK},
    {".local", Bind, STB_LOCAL}, {".hidden", SetVisibility, STV_HIDDEN},
    {".internal", SetVisibility, STV_INTERNAL}, {".protected", SetVisibility, STV_PROTECTED},
    {".set", Set, kVariable}, {".equ", Set, kVariable}, {".equiv", Set},
    {".eqv", Set, kReevaluated}, {".comm", Common, false}, {".common", Common, false},
    {".largecomm", Common, false}, {".lcomm", Common, true}, {".extern", Extern}, {".type", Type},
    {".size", Size}, {".weakref", WeakRef},
    // Sections.
    {".text", StandardSection, kText}, {".data", StandardSection, kData},
    {".bss", StandardSection, kBss}, {".section", NamedSection, false},
    {".sect", NamedSection, false}, {".pushsection", NamedSection, true},
    {".popsection", PopSection}, {".previous", PreviousSection}, {".subsection", Subsection},
    {".struct", AbsoluteSection}, {".offset", AbsoluteSection},
    // Conditionals.
    {".if", If, kNonZero}, {".ifne", If, kNonZero}, {".ifeq", If, kNot | kNonZero},
    {".iflt", If, kNegative}, {".ifge", If, kNot | kNegative}, {".ifgt", If, kPositive},
    {".ifle", If, kNot | kPositive}, {".ifdef", If, kIsDefined}, {".ifndef", If, kNot | kIsDefined},
    {".ifnotdef", If, kNot | kIsDefined}, {".ifb", If, kIsBlank}, {".ifnb", If, kNot | kIsBlank},
    {".ifc", If, kSameText}, {".ifnc", If, kNot | kSameText}, {".ifeqs", If, kSameString},
    {".ifnes", If, kNot | kSameString}, {".elseif", ElseIf}, {".else", Else}, {".endif", EndIf},
    {".endc", EndIf},
    // Macros, repeats and other files.
    {".macro", DefineMacro}, {".endm", EndMacro}, {".exitm", ExitMacro}, {".purgem", PurgeMacro},
    {".altmacro", AlternateMacros, true}, {".noaltmacro", AlternateMacros, false},
    {".rept", Repeat}, {".rep", Repeat}, {".irp", RepeatOver, false}, {".irep", RepeatOver, false},
    {".irpc", RepeatOver, true}, {".irepc", RepeatOver, true}, {".endr", EndRepeat},
    {".include", Include}, {".incbin", IncludeBytes},
    // Control.
    {".code16", SetCodeBits, 16}, {".code16gcc", SetCodeBits, kCode16Gcc},
    {".code32", SetCodeBits, 32}, {".code64", SetCodeBits, 64}, {".att_syntax", SetSyntax, false},
    {".intel_syntax", SetSyntax, true}, {".att_mnemonic", SetMnemonics, false},
    {".intel_mnemonic", SetMnemonics, true}, {".err", Complain, true}, {".error", Complain, true},
    {".warning", Complain, false}, {".print", Complain, false}, {".abort", Abort}, {".end", End},
    // Metadata, which has no effect on the image. docs/smith.md lists the same.
    {".loc", Loc}, {".file", Metadata}, {".ident", Metadata}, {".line", Metadata},
    {".loc_mark_labels", Metadata}, {".stabs", Metadata}, {".stabn", Metadata},
    {".stabd", Metadata}, {".func", Metadata}, {".endfunc", Metadata}, {".addrsig", Metadata},
    {".addrsig_sym", Metadata}, {".cg_profile", Metadata}, {".arch", Metadata}, {".list", Metadata},
    {".nolist", Metadata}, {".title", Metadata}, {".sbttl", Metadata}, {".psize", Metadata},
    {".eject", Metadata}, {".cfi_sections", Metadata}, {".cfi_startproc", Metadata},
    {".cfi_endproc", Metadata}, {".cfi_personality", Metadata}, {".cfi_personality_id", Metadata},
    {".cfi_lsda", Metadata}, {".cfi_fde_data", Metadata}, {".cfi_inline_lsda", Metadata},
    {".cfi_def_cfa", Metadata}, {".cfi_def_cfa_register", Metadata},
    {".cfi_def_cfa_offset", Metadata}, {".cfi_adjust_cfa_offset", Metadata},
    {".cfi_offset", Metadata}, {".cfi_val_offset", Metadata}, {".cfi_rel_offset", Metadata},
    {".cfi_register", Metadata}, {".cfi_restore", Metadata}, {".cfi_undefined", Metadata},
    {".cfi_same_value", Metadata}, {".cfi_remember_state", Metadata},
    {".cfi_restore_state", Metadata}, {".cfi_return_column", Metadata},
    {".cfi_signal_frame", Metadata}, {".cfi_escape", Metadata}, {".cfi_val_encoded_addr", Metadata},
    {".cfi_label", Metadata},
};
// clang-format on

// A few names are longer than a key. Their first sixteen characters find them.
constexpr size_t kKeyLength = sizeof(Key);

constexpr auto kDirectiveKeys = [] {
  std::array<Key, std::size(kDirectives)> keys;
  for (size_t i = 0; i < keys.size(); ++i)
    keys[i] = KeyOf(kDirectives[i].name.substr(0, kKeyLength));
  return keys;
}();

constexpr int kDirectiveSlotBits = 10;
constexpr size_t FirstSlot(Key key) { return key.Hash() >> (64 - kDirectiveSlotBits); }

// Each slot holds an index plus one. The spare ones at the end save the probe from wrapping.
constexpr auto kDirectiveSlots = [] {
  static_assert(std::size(kDirectives) < UINT8_MAX);
  std::array<uint8_t, (1 << kDirectiveSlotBits) + std::size(kDirectives)> slots{};
  for (size_t i = 0; i < std::size(kDirectives); ++i) {
    *std::find(slots.begin() + FirstSlot(kDirectiveKeys[i]), slots.end(), 0) = i + 1;
  }
  return slots;
}();

}  // namespace

const Directive* FindDirective(const Word& word) {
  const std::string_view name = word.text;
  const bool is_long = name.size() > kKeyLength;
  const Key key = is_long ? KeyOfFirstSixteen(name) : word.key;
  for (size_t slot = FirstSlot(key); kDirectiveSlots[slot] != 0; ++slot) {
    const size_t index = kDirectiveSlots[slot] - 1;
    const Directive& directive = kDirectives[index];
    if (kDirectiveKeys[index] == key && directive.name.size() == name.size() &&
        (!is_long || EqualFolded(directive.name.substr(kKeyLength), name.substr(kKeyLength)))) {
      return &directive;
    }
  }
  return nullptr;
}

}  // namespace smith
