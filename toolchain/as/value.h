// What an expression comes to.
#pragma once

#include <cstdint>
#include <optional>

#include "toolchain/module.h"

namespace smith {

// symbol@modifier + number. Anything harder that cannot be worked out yet, such as the difference
// of two labels still to come, is a nameless symbol that stands for the calculation.
struct Value {
  int64_t number = 0;
  SymbolId symbol = kNoSymbol;
  Modifier modifier = Modifier::kNone;

  bool IsConstant() const { return symbol == kNoSymbol; }
};

// Like std::optional<Value>, but small enough to be returned in registers. Through memory, each
// return of a parser would wait for its fields to be stored.
class MaybeValue {
 public:
  MaybeValue(std::nullopt_t /*nothing*/) : value_{.symbol = kNothing} {}
  MaybeValue(const Value& value) : value_(value) {}

  bool has_value() const { return value_.symbol != kNothing; }
  explicit operator bool() const { return has_value(); }
  const Value& operator*() const { return value_; }
  const Value* operator->() const { return &value_; }

 private:
  static constexpr SymbolId kNothing = UINT32_MAX;

  Value value_;
};

// From the tightest binding to the loosest.
enum class Operator : uint8_t {
  kNone,
  kMultiply,
  kDivide,
  kRemainder,
  kShiftLeft,
  kShiftRight,
  kOr,
  kOrNot,
  kXor,
  kAnd,
  kAdd,
  kSubtract,
  kEqual,
  kNotEqual,
  kLess,
  kLessOrEqual,
  kGreater,
  kGreaterOrEqual,
  kLogicalAnd,
  kLogicalOr,
};

}  // namespace smith
