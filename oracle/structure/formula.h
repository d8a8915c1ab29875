// How the source computes a number from labels, so that it can be computed for any layout.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

namespace assay::oracle {

struct Term {
  enum class Kind : uint8_t {
    kNumber,
    kPlace,    // `value` is an index into SourceFacts::places.
    kUnknown,  // The source's text does not tell.
    kAdd,
    kSubtract,
    kMultiply,
    kDivide,
    kRemainder,
    kShiftLeft,
    kShiftRight,
    kAnd,
    kOr,
    kXor,
    kEqual,  // As in GNU as, a comparison that holds gives -1.
    kUnequal,
    kLess,
    kGreater,
    kAtMost,
    kAtLeast,
  };

  Kind kind = Kind::kNumber;
  uint64_t value = 0;
};

class Formula {
 public:
  explicit Formula(Term term) : terms_{term} {}

  // Makes it `*this OPERATION right`.
  void Apply(Term::Kind operation, const Formula& right);

  // Nothing unless it is a plain number.
  std::optional<uint64_t> Literal() const;

  // Each once, in the order of the text.
  std::vector<size_t> Places() const;

  // Nothing if a part is unknown, or on division by zero.
  std::optional<uint64_t> Evaluate(const std::function<uint64_t(size_t place)>& address_of) const;

 private:
  std::vector<Term> terms_;  // Each operation after its two operands.
};

}  // namespace assay::oracle
