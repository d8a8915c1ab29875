// Arithmetic that has to wait for names defined later in the file.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "toolchain/as/arithmetic.h"
#include "toolchain/as/value.h"
#include "toolchain/diagnostics.h"
#include "toolchain/module.h"

namespace smith {

// The bits of Symbol::marks.
enum Mark : uint8_t {
  kDefined = 1,
  kVariable = 2,     // Defined by .set, so it may be defined again.
  kReferenced = 4,   // Some Value holds its id, so a new definition needs a new symbol.
  kCalculated = 8,   // Symbol::value is the index of a calculation.
  kSaidLocal = 16,   // Named by .local.
  kRegister = 32,    // Stands for a register.
  kReevaluated = 64  // Defined by .eqv.
};

class Calculations {
 public:
  Calculations(Buffer<Symbol>& symbols, Diagnostics& diagnostics)
      : symbols_(symbols), diagnostics_(diagnostics) {}

  // Makes `symbol` stand for `left op right`.
  void Define(SymbolId symbol, Operator op, const Value& left, const Value& right,
              Location location);

  // Works a calculated symbol out, if that can be done by now and in a few steps (or in any number,
  // if `insist`). On becoming a number or a named place, it is an ordinary symbol.
  void Attempt(SymbolId symbol, bool insist);

  // At the end of the file: works out each of these that is calculated, or reports why not.
  void Finish(std::span<const SymbolId> ids);

  // A value in terms of symbols that are not calculated, as far as has been worked out.
  Term TermOf(const Value& value) const;

  // Whether a value rests on a calculation whose error has been reported.
  bool Failed(const Value& value) const;

  // Whether a symbol is a name, or was defined as a name plus a number: no other arithmetic.
  bool IsNamePlusNumber(SymbolId id) const {
    if ((symbols_[id].marks & kCalculated) == 0) return true;
    const Calculation& definition = calculations_[symbols_[id].value];
    return definition.op == Operator::kAdd && definition.right.IsConstant() &&
           (symbols_[definition.left.symbol].marks & kCalculated) == 0;
  }

 private:
  enum class State : uint8_t { kWaiting, kVisiting, kDone, kFailed };

  struct Calculation {
    Term left;  // The result, once done.
    Value right;
    Location location;
    Operator op;
    State state;
  };

  Calculation& Of(SymbolId symbol) { return calculations_[symbols_[symbol].value]; }
  State StateOf(SymbolId symbol) const;
  void Walk(SymbolId root, size_t steps, bool final);
  bool Complete(SymbolId id, bool final);
  void ReportCircle(SymbolId closing);

  Buffer<Symbol>& symbols_;
  Diagnostics& diagnostics_;
  Buffer<Calculation> calculations_;
  std::vector<SymbolId> path_;  // Explicit, since a chain of definitions may be of any length.
};

// An alias has its target's type and size, unless it was given its own.
inline void MakeAlias(Symbol& alias, const Symbol& target, int64_t offset) {
  alias.section = target.section;
  alias.value = target.value + offset;
  if (alias.type == STT_NOTYPE && target.type != STT_SECTION) alias.type = target.type;
  if (alias.size == 0) alias.size = target.size;
}

}  // namespace smith
