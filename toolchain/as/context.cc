#include "toolchain/as/context.h"

#include <algorithm>

#include "toolchain/limits.h"

namespace smith {

Context::Context(Module& module, const Source& source, Diagnostics& diagnostics, Usage& usage,
                 Seam* seam)
    : Reporter(diagnostics),
      module(module),
      usage(usage),
      seam(seam),
      symbols(module, *this),
      sections(module, source.start) {
  text = {.bytes = source.text, .file = &source};
  statement = source.text.data();
  // Room for about what compilers make of this much text, since growing step by step means copying.
  const size_t size = std::min(source.text.size(), 128 * kMebibyte);
  // Debugging data doubles the symbols, and is likely in a large file.
  const size_t expected_symbols = size / (size < 4 * kMebibyte ? 128 : 64);
  module.symbols.Reserve(expected_symbols * 4 / 3);
  symbols.Reserve(expected_symbols);
  sections.current().bytes.Reserve(size / 4);
  sections.current().fixups.Reserve(size / 80);
}

void ApplyModifier(const SymbolTable& symbols, Modifier modifier, Fixup& fixup) {
  if (symbols.IsGot(fixup.symbol)) modifier = Modifier::kGotPc;
  fixup.kind.modifier = modifier;
  fixup.kind.pc_relative |=
      modifier == Modifier::kPlt || modifier == Modifier::kGotPcRel || modifier == Modifier::kGotPc;
  // Each modifier makes a distance, which may be negative.
  if (modifier != Modifier::kNone && fixup.kind.range == Range::kUnsigned)
    fixup.kind.range = Range::kSigned;
}

void Context::AddFixup(size_t offset, Value value, FixupKind kind) {
  Section& section = sections.current();
  Fixup fixup = {.addend = value.number,
                 .offset = static_cast<uint32_t>(section.bytes.size() + offset),
                 .symbol = value.symbol,
                 .location = location(),
                 .kind = kind};
  if (value.modifier != Modifier::kNone || symbols.IsGot(value.symbol)) [[unlikely]] {
    // $_GLOBAL_OFFSET_TABLE_ is the table's distance from the start of the instruction.
    if (symbols.IsGot(value.symbol) && !kind.pc_relative) fixup.addend += offset;
    ApplyModifier(symbols, value.modifier, fixup);
  }
  section.fixups.push_back(fixup);
}

Word Context::FindRegisterAlias(std::string_view name) const {
  read_symbol = true;
  const SymbolId id = symbols.Find(name);
  return symbols[id].marks & kRegister ? Cursor(symbols.TextOf(id)).PeekWord() : Word{};
}

Value Context::Here() {
  uint64_t offset = sections.current().size();
  if (seam != nullptr) {
    Site start = site();
    start.offset = statement_offset;
    seam->OnDot(start, offset);
  }
  if (sections.current_id() == kAbsolute) return {.number = static_cast<int64_t>(offset)};
  return {.symbol = symbols.AddNameless(sections.current_id(), offset)};
}

bool Context::CheckRoom(uint64_t bytes) {
  const Section& section = sections.current();
  if (section.type == SHT_NOBITS) {
    if (sections.current_id() != kAbsolute &&
        (bytes > kMaxZeroBytes || section.zeros + bytes > kMaxZeroBytes)) {
      return PastLimit("the size of the section", Mebibytes(kMaxZeroBytes));
    }
  } else if (bytes > kMaxImageBytes ||
             usage.bytes + sections.byte_count() + bytes > kMaxImageBytes) {
    return PastLimit("the size of the image", Mebibytes(kMaxImageBytes));
  }
  if (usage.fixups + sections.fixup_count() > kMaxFixups) {
    return PastLimit("the number of fixups", Decimal(kMaxFixups));
  }
  if (usage.sections + module.sections.size() > kMaxSections) {
    return PastLimit("the number of sections", Decimal(kMaxSections));
  }
  return usage.symbols + module.symbols.size() <= kMaxSymbols ||
         PastLimit("the number of symbols", Decimal(kMaxSymbols));
}

bool Context::ChargeExpansion(uint64_t bytes) {
  // Starting on a text takes time even if it is empty.
  constexpr uint64_t kOverhead = 16;
  usage.expanded += bytes + kOverhead;
  if (usage.expanded > static_cast<int64_t>(kMaxExpandedBytes)) {
    return PastLimit("the text expanded from macros, repeats and includes",
                     Mebibytes(kMaxExpandedBytes));
  }
  return CheckRoom(0);
}

}  // namespace smith
