#include "toolchain/as/finish.h"

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "toolchain/as/prune.h"
#include "toolchain/limits.h"

namespace smith {
namespace {

// Few are, so the later passes need not go through all symbols again.
std::vector<SymbolId> UndefinedOrCalculated(const Buffer<Symbol>& symbols) {
  std::vector<SymbolId> ids;
  for (SymbolId id = 0; id < symbols.size(); ++id) {
    if (symbols[id].section == kUndefined) ids.push_back(id);
  }
  return ids;
}

// A section's name, if the file gives it no other meaning, is the section's start.
void DefineSectionNames(Assembler& as, std::span<const SymbolId> open) {
  for (const SymbolId id : open) {
    Symbol& symbol = as.symbols[id];
    if ((symbol.marks & kDefined) || symbol.binding != STB_LOCAL || symbol.name.empty()) continue;
    symbol.section = as.sections.Find({.name = symbol.name});
    if (symbol.InSection()) symbol.type = STT_SECTION;
  }
}

void AppendSubsections(Assembler& as) {
  if (as.sections.subsections().empty()) return;
  std::vector<Section>& sections = as.module.sections;
  std::vector<uint64_t> starts(sections.size());
  for (const auto& [key, id] : as.sections.subsections()) {
    Section& parent = sections[key.first];
    const Section child = std::exchange(sections[id], EmptyLike(parent));
    starts[id] = parent.size();
    if (as.seam != nullptr)
      as.seam->OnSubsection(id, {as.module.number, key.first, starts[id], child.location});
    parent.alignment = std::max(parent.alignment, child.alignment);
    parent.bytes.Append(child.bytes);
    parent.zeros += child.zeros;
    for (Fixup fixup : child.fixups) {
      fixup.offset += starts[id];
      parent.fixups.push_back(fixup);
    }
  }
  for (Symbol& symbol : as.module.symbols) {
    if (!symbol.InSection()) continue;
    symbol.value += starts[symbol.section];
    symbol.section = as.sections.ParentOf(symbol.section);
  }
}

// They come after whatever the file itself put in .bss.
void PlaceLocalCommons(Assembler& as) {
  Section& bss = as.module.sections[kBss];
  for (const SymbolId id : as.local_commons) {
    Symbol& symbol = as.symbols[id];
    if (symbol.section != kCommon) continue;
    const uint64_t alignment = symbol.value;
    bss.alignment = std::max(bss.alignment, alignment);
    symbol.section = kBss;
    symbol.value = bss.zeros + (-bss.zeros & (alignment - 1));
    bss.zeros = symbol.value + symbol.size;
    if (bss.zeros > kMaxZeroBytes) {
      as.diagnostics.Error(symbol.location, Join({"the size of .bss passes the limit of ",
                                                  Mebibytes(kMaxZeroBytes)}));
      return;
    }
  }
}

void SetSizes(Assembler& as) {
  for (const auto& [id, size, location] : as.sizes) {
    const Term term = as.symbols.calculations.TermOf(size);
    if (term.IsNumber()) {
      as.symbols[id].size = term.number;
    } else if (!as.symbols.calculations.Failed(size)) {
      as.diagnostics.Error(location,
                           Join({"the size of ", Quote(as.symbols[id].name), " is not a number"}));
    }
  }
}

// Restates a fixup that names a calculation as symbol + addend.
void ResolveFixup(Assembler& as, SectionId section, Fixup& fixup) {
  const Value value = {fixup.addend, fixup.symbol, fixup.kind.modifier};
  if (as.symbols.calculations.Failed(value)) return;
  const Term term = as.symbols.calculations.TermOf(value);
  fixup.symbol = term.symbol;
  fixup.addend = term.number;
  if (term.minus != kNoSymbol) {
    // x - label is x - . plus a number, if the label is in the field's own section.
    const Symbol& minus = as.symbols[term.minus];
    if (minus.section != section || fixup.kind.pc_relative) {
      as.diagnostics.Error(
          fixup.location,
          Join({"cannot subtract ", minus.name.empty() ? "this address" : Quote(minus.name),
                minus.section == kUndefined ? ": it is not defined in this file"
                                            : " from an address in another section"}));
      return;
    }
    fixup.addend += fixup.offset - minus.value;
    fixup.kind.pc_relative = true;
    fixup.kind.range = fixup.kind.width == 2 ? Range::kEither : Range::kSigned;
  }
  // An address must survive zero extension, but `movl $-1, %eax` is fine with a number.
  if (term.IsNumber() && fixup.kind.range == Range::kUnsigned) fixup.kind.range = Range::kEither;
  ApplyModifier(as.symbols, term.modifier, fixup);
}

void ResolveFixups(Assembler& as) {
  for (SectionId section = 0; section < as.module.sections.size(); ++section) {
    for (Fixup& fixup : as.module.sections[section].fixups) {
      const Symbol& symbol = as.symbols[fixup.symbol];
      const bool is_number = symbol.section == kAbsolute && symbol.binding != STB_WEAK;
      if ((symbol.marks & kCalculated) || is_number) {
        ResolveFixup(as, section, fixup);
      }
    }
  }
}

void SetBindings(Assembler& as, std::span<const SymbolId> open) {
  for (const SymbolId id : as.weak_targets) {
    Symbol& symbol = as.symbols[id];
    if (!(symbol.marks & (kDefined | kReferenced)) && symbol.binding == STB_LOCAL)
      symbol.binding = STB_WEAK;
  }
  for (const SymbolId id : open) {
    Symbol& symbol = as.symbols[id];
    if (symbol.section != kUndefined) continue;
    if (symbol.marks & (kCalculated | kRegister)) {
      symbol = {.location = symbol.location};  // Its uses have been replaced by what it stood for.
    } else if (symbol.binding == STB_LOCAL && !symbol.name.empty()) {
      symbol.binding = STB_GLOBAL;
    }
  }
}

}  // namespace

bool Finish(Assembler& as) {
  // After a fatal error, what seems to be missing may only not have been read.
  const bool whole = as.stop != Reporter::Stop::kFatal && as.CheckRoom(0);
  const uint64_t bytes = as.sections.byte_count();
  const uint64_t fixups = as.sections.fixup_count();
  const std::vector<SymbolId> open = UndefinedOrCalculated(as.module.symbols);
  if (whole) {
    DefineSectionNames(as, open);
    AppendSubsections(as);
    PlaceLocalCommons(as);
    as.symbols.ReportMissingNumbered();
    as.symbols.calculations.Finish(open);
    if (!as.guesses.Settle(as.module.symbols, as.symbols.calculations, as.diagnostics))
      return false;
    SetSizes(as);
    ResolveFixups(as);
  }
  SetBindings(as, open);
  as.usage.bytes += bytes;
  as.usage.fixups += fixups;
  as.usage.sections += as.module.sections.size();
  as.usage.symbols += as.module.symbols.size();
  if (whole && as.seam == nullptr) Prune(as.module);  // A seam is to see every fixup.
  as.module.symbols.Trim();
  as.module.sections[kText].bytes.Trim();
  as.module.sections[kText].fixups.Trim();
  return true;
}

}  // namespace smith
