#include "oracle/structure/formula.h"

#include <algorithm>
#include <array>

namespace assay::oracle {
namespace {

using Operator = Term::Kind;

// A loop of assignments can double a formula on each turn.
constexpr size_t kMostTerms = 128;

std::optional<uint64_t> Calculate(Operator operation, uint64_t left, uint64_t right) {
  const auto signed_left = static_cast<int64_t>(left);
  const auto signed_right = static_cast<int64_t>(right);
  const auto truth = [](bool holds) { return holds ? ~uint64_t{0} : 0; };
  switch (operation) {
    case Operator::kAdd:
      return left + right;
    case Operator::kSubtract:
      return left - right;
    case Operator::kMultiply:
      return left * right;
    case Operator::kDivide:
      if (right == 0) return std::nullopt;
      return signed_right == -1 ? -left : signed_left / signed_right;
    case Operator::kRemainder:
      if (right == 0) return std::nullopt;
      return signed_right == -1 ? 0 : signed_left % signed_right;
    case Operator::kShiftLeft:
      return right < 64 ? left << right : 0;
    case Operator::kShiftRight:
      return right < 64 ? left >> right : 0;
    case Operator::kAnd:
      return left & right;
    case Operator::kOr:
      return left | right;
    case Operator::kXor:
      return left ^ right;
    case Operator::kEqual:
      return truth(left == right);
    case Operator::kUnequal:
      return truth(left != right);
    case Operator::kLess:
      return truth(signed_left < signed_right);
    case Operator::kGreater:
      return truth(signed_left > signed_right);
    case Operator::kAtMost:
      return truth(signed_left <= signed_right);
    case Operator::kAtLeast:
      return truth(signed_left >= signed_right);
    default:
      return std::nullopt;
  }
}

}  // namespace

void Formula::Apply(Term::Kind operation, const Formula& right) {
  const std::optional<uint64_t> first = Literal();
  const std::optional<uint64_t> second = right.Literal();
  if (first && second) {
    terms_[0].value = Calculate(operation, *first, *second).value_or(0);
    return;
  }
  // `x = x + 4`, however often, stays short.
  if (second && operation == Operator::kAdd && terms_.back().kind == Operator::kAdd &&
      terms_.end()[-2].kind == Operator::kNumber) {
    terms_.end()[-2].value += *second;
    return;
  }
  terms_.insert(terms_.end(), right.terms_.begin(), right.terms_.end());
  terms_.push_back({operation});
  if (terms_.size() <= kMostTerms) return;
  // Enough is kept to show that it relates labels.
  const std::vector<size_t> places = Places();
  terms_ = {{Operator::kUnknown}};
  for (size_t i = 0; i < std::min<size_t>(places.size(), 2); ++i) {
    terms_.insert(terms_.end(), {{Operator::kPlace, places[i]}, {Operator::kAdd}});
  }
}

std::optional<uint64_t> Formula::Literal() const {
  if (terms_.size() > 1 || terms_[0].kind != Operator::kNumber) return std::nullopt;
  return terms_[0].value;
}

std::vector<size_t> Formula::Places() const {
  std::vector<size_t> places;
  for (const Term& term : terms_) {
    if (term.kind == Operator::kPlace && !std::ranges::contains(places, term.value)) {
      places.push_back(term.value);
    }
  }
  return places;
}

std::optional<uint64_t> Formula::Evaluate(
    const std::function<uint64_t(size_t place)>& address_of) const {
  std::array<uint64_t, kMostTerms> stack;
  size_t depth = 0;
  for (const Term& term : terms_) {
    std::optional<uint64_t> value = term.value;
    if (term.kind == Operator::kUnknown) return std::nullopt;
    if (term.kind == Operator::kPlace) {
      value = address_of(term.value);
    } else if (term.kind != Operator::kNumber) {
      depth -= 2;
      value = Calculate(term.kind, stack[depth], stack[depth + 1]);
    }
    if (!value) return std::nullopt;
    stack[depth++] = *value;
  }
  return stack[0];
}

}  // namespace assay::oracle
