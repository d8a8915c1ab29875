// The names of one file, and what each stands for so far.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string_view>

#include "toolchain/as/calculations.h"
#include "toolchain/as/reporter.h"
#include "toolchain/as/value.h"
#include "toolchain/module.h"
#include "toolchain/name_table.h"

namespace smith {

class SymbolTable {
 public:
  SymbolTable(Module& module, Reporter& reporter);

  Symbol& operator[](SymbolId id) { return module_.symbols[id]; }
  const Symbol& operator[](SymbolId id) const { return module_.symbols[id]; }

  void Reserve(size_t names) { table_.Reserve(names); }

  // kNoSymbol if the name has not been mentioned.
  SymbolId Find(std::string_view name) const;
  SymbolId Intern(std::string_view name);
  SymbolId AddNameless(SectionId section = kUndefined, uint64_t value = 0);

  // The symbol that a definition of `name` is to fill in, or kNoSymbol after an error. `kind` is
  // kVariable or 0. What already refers to a variable keeps its old value.
  SymbolId Claim(std::string_view name, uint8_t kind = 0);

  // As Claim, but a label may be written again at the very place where it is.
  SymbolId ClaimLabel(std::string_view name, SectionId section, uint64_t offset);

  // Gives a claimed symbol its value.
  void Assign(SymbolId id, const Value& value);

  // A use of a symbol: its number, if it is one by now.
  Value Refer(SymbolId id) {
    Symbol& symbol = module_.symbols[id];
    if (symbol.marks & kCalculated) [[unlikely]] {
      calculations.Attempt(id, false);
    }
    if (symbol.section == kAbsolute) return {.number = static_cast<int64_t>(symbol.value)};
    symbol.marks |= kReferenced;
    return {.symbol = id};
  }

  // `1:`, `1f` and `1b`. The last gives kNoSymbol if there has been no such label.
  SymbolId ClaimNumbered(uint64_t number);
  SymbolId NextNumbered(uint64_t number);
  SymbolId LastNumbered(uint64_t number) { return numbered_[number].last; }
  void ReportMissingNumbered();

  // The text that a kRegister or kReevaluated symbol stands for. A NUL follows it.
  void SetText(SymbolId id, Mark kind, std::string_view text);
  std::string_view TextOf(SymbolId id) const { return texts_.find(id)->second; }
  bool HasTexts() const { return !texts_.empty(); }

  // A copy of `text`, followed by a NUL, that lasts as long as the module, as an expansion does
  // not. Names kept close together are also quicker to compare than those strewn over a large
  // source.
  std::string_view Keep(std::string_view text);

  // _GLOBAL_OFFSET_TABLE_, once it has been mentioned.
  bool IsGot(SymbolId id) const { return id == got_; }

  Calculations calculations;

 private:
  struct Numbered {
    SymbolId last = kNoSymbol;
    SymbolId next = kNoSymbol;
  };

  SymbolId& SlotOf(std::string_view name);
  SymbolId Claim(SymbolId id, std::string_view name, uint8_t kind);
  SymbolId Undefine(SymbolId id, std::string_view name);
  SymbolId AddNamed(std::string_view name);
  void AddBlock(size_t least);

  Module& module_;
  Reporter& reporter_;
  NameTable table_;
  std::span<char> room_;  // What is left of the newest block of module_.names.
  std::map<uint64_t, Numbered> numbered_;
  std::map<SymbolId, std::string_view> texts_;
  SymbolId got_ = kUndefined;
};

}  // namespace smith
