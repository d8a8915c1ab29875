#include "harness/diagnosis/formulas.h"

#include <algorithm>

#include "harness/diagnosis/expressions.h"

namespace assay {
namespace {

using oracle::Formula;
using oracle::Term;

// Of assignments that each name a later one.
constexpr int kLongestChain = 20;

Formula Unknown() { return Formula({Term::Kind::kUnknown}); }

}  // namespace

FormulaReader::FormulaReader(const Listing& listing, std::string_view script,
                             std::vector<oracle::Place>& places)
    : listing_(listing), places_(places) {
  for (const Listing::Entry& entry : listing.Entries()) places.push_back({entry.address});
  for (size_t equals = script.find('='); equals != script.npos;
       equals = script.find('=', equals + 1)) {
    const size_t start = script.find_last_of("\n;", equals) + 1;
    const auto left = TokensOf(script.substr(start, equals - start));
    const std::string_view right = script.substr(equals, script.find(';', equals) - equals);
    if (!left.empty()) scripted_[left.back()] = right;
  }
  // In order, so that a long chain of them needs no deep recursion.
  for (const Listing::Entry& entry : listing.Entries()) {
    if (entry.statement.kind == Statement::Kind::kAssignment) ValueOf(entry);
  }
}

std::vector<Formula> FormulaReader::OperandsOf(const Listing::Entry& entry, uint64_t stride) {
  if (!entry.expanded) return {Unknown()};
  if (entry.statement.HoldsStrings()) return {};
  return ParseOperands(
      entry.statement.operands, entry.line->intel, [&](std::string_view name, size_t operand) {
        if (name != ".") return MeaningOf(name, entry);
        Formula location = PlaceOf(entry);
        location.Apply(Term::Kind::kAdd, Formula({Term::Kind::kNumber, operand * stride}));
        return location;
      });
}

Formula FormulaReader::PlaceOf(const Listing::Entry& entry) const {
  return Formula({Term::Kind::kPlace, static_cast<uint64_t>(&entry - listing_.Entries().data())});
}

Formula FormulaReader::MeaningOf(std::string_view name, const Listing::Entry& user) {
  if (const Listing::Entry* definition = listing_.DefinitionOf(name, user)) {
    return definition->statement.kind == Statement::Kind::kAssignment ? ValueOf(*definition)
                                                                      : PlaceOf(*definition);
  }
  if (const oracle::Symbol* symbol = listing_.SymbolNamed(name)) return MeaningOf(*symbol);
  // A macro's argument may define a numeric label.
  return IsNumericLabel(name) ? Unknown() : Formula({});
}

Formula FormulaReader::ValueOf(const Listing::Entry& assignment) {
  if (!values_.contains(&assignment) && depth_ == kLongestChain) return Unknown();
  const auto [value, is_new] = values_.emplace(&assignment, Unknown());
  if (is_new) {
    ++depth_;
    const std::vector<Formula> operands = OperandsOf(assignment);
    --depth_;
    if (!operands.empty()) value->second = operands[0];
  }
  return value->second;
}

// Nothing if the script's expression needs more than numbers and addresses, as SIZEOF does.
std::optional<Formula> FormulaReader::ByScript(const oracle::Symbol& symbol,
                                               std::string_view expression) {
  bool plain = true;
  const std::vector<Formula> parts =
      ParseOperands(expression, false, [&](std::string_view name, size_t) {
        const oracle::Symbol* named = listing_.SymbolNamed(name);
        plain &= named && !named->absolute;
        return plain ? MeaningOf(*named) : Unknown();
      });
  if (!plain || parts.empty()) return std::nullopt;
  return parts[0].Literal() ? Formula({Term::Kind::kNumber, symbol.address}) : parts[0];
}

// A common, or what the linker or a macro defines.
Formula FormulaReader::MeaningOf(const oracle::Symbol& symbol) {
  const auto scripted = scripted_.find(symbol.name);
  if (scripted != scripted_.end() && symbol.absolute) {
    if (std::optional<Formula> formula = ByScript(symbol, scripted->second)) return *formula;
  }
  if (symbol.kind == oracle::Symbol::Kind::kThreadLocal ||
      (symbol.absolute && scripted == scripted_.end())) {
    return Unknown();
  }
  const auto [place, is_new] = symbol_places_.emplace(&symbol, places_.size());
  if (is_new) {
    const bool common = symbol.size > 0;
    places_.push_back({.address = symbol.address,
                       .opens = common,
                       .from_linker = !common,
                       .absolute = symbol.absolute});
  }
  return Formula({Term::Kind::kPlace, place->second});
}

}  // namespace assay
