#include "toolchain/as/calculations.h"

#include <algorithm>

namespace smith {
namespace {

// Without a bound, a growing chain that cannot be worked out yet would be walked at every use.
constexpr size_t kCasualSteps = 64;

}  // namespace

void Calculations::Define(SymbolId symbol, Operator op, const Value& left, const Value& right,
                          Location location) {
  symbols_[symbol].marks |= kCalculated;
  symbols_[symbol].section = kUndefined;
  symbols_[symbol].value = calculations_.size();
  calculations_.push_back({Term{left}, right, location, op, State::kWaiting});
}

void Calculations::Attempt(SymbolId symbol, bool insist) {
  Walk(symbol, insist ? SIZE_MAX : kCasualSteps, false);
}

void Calculations::Finish(std::span<const SymbolId> ids) {
  for (const SymbolId id : ids) Walk(id, SIZE_MAX, true);
}

Calculations::State Calculations::StateOf(SymbolId symbol) const {
  const Symbol& s = symbols_[symbol];
  return s.marks & kCalculated ? calculations_[s.value].state : State::kDone;
}

bool Calculations::Failed(const Value& value) const {
  return StateOf(value.symbol) == State::kFailed;
}

Term Calculations::TermOf(const Value& value) const {
  const Symbol& symbol = symbols_[value.symbol];
  Term term{{.symbol = value.symbol}};
  if (symbol.section == kAbsolute && value.modifier == Modifier::kNone) {
    term = {{.number = static_cast<int64_t>(symbol.value)}};
  } else if ((symbol.marks & kCalculated) && StateOf(value.symbol) == State::kDone) {
    term = calculations_[symbol.value].left;
  }
  term.number += static_cast<uint64_t>(value.number);
  if (value.modifier != Modifier::kNone) term.modifier = value.modifier;
  return term;
}

void Calculations::Walk(SymbolId root, size_t steps, bool final) {
  if (StateOf(root) != State::kWaiting) return;
  path_.assign(1, root);
  while (!path_.empty() && steps-- > 0) {
    Calculation& top = Of(path_.back());
    top.state = State::kVisiting;
    const SymbolId needed =
        StateOf(top.left.symbol) != State::kDone ? top.left.symbol : top.right.symbol;
    const State state = StateOf(needed);
    if (state == State::kWaiting) {
      path_.push_back(needed);
    } else if (state == State::kDone && Complete(path_.back(), final)) {
      path_.pop_back();
    } else {
      if (state == State::kVisiting && final) ReportCircle(needed);
      break;
    }
  }
  for (const SymbolId id : path_) Of(id).state = final ? State::kFailed : State::kWaiting;
}

bool Calculations::Complete(SymbolId id, bool final) {
  Calculation& calculation = Of(id);
  const Term left = TermOf(calculation.left);
  const Term right = TermOf(calculation.right);
  const std::optional<Term> result = Reduce(symbols_, calculation.op, left, right);
  if (!result) {
    return final && diagnostics_.Error(calculation.location,
                                       WhyNotReduced(symbols_, calculation.op, left, right));
  }
  const Symbol& target = symbols_[result->symbol];
  const bool plain = result->minus == kNoSymbol && result->modifier == Modifier::kNone &&
                     (target.InSection() || target.section == kAbsolute);
  if (!plain && !final) return false;  // What is defined later may yet change it.
  calculation.left = *result;
  calculation.state = State::kDone;

  // A nameless result stays in terms of its target, which may be weak or in a merged section.
  Symbol& symbol = symbols_[id];
  if (result->IsNumber() || (plain && !symbol.name.empty())) {
    symbol.marks &= ~kCalculated;
    MakeAlias(symbol, target, result->number);
  }
  return true;
}

void Calculations::ReportCircle(SymbolId closing) {
  const auto named = std::find_if(std::ranges::find(path_, closing), path_.end(),
                                  [&](SymbolId id) { return !symbols_[id].name.empty(); });
  const SymbolId id = named != path_.end() ? *named : closing;
  const std::string name = named != path_.end() ? Quote(symbols_[id].name) : "a name";
  diagnostics_.Error(Of(id).location, Join({name, " is defined in a circle, in terms of itself"}));
}

}  // namespace smith
