#include "harness/diagnosis/expressions.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>

#include "harness/diagnosis/statements.h"

namespace assay {
namespace {

using oracle::Formula;
using Operation = oracle::Term::Kind;

constexpr int kDeepestNesting = 100;

struct Infix {
  std::string_view sign;
  std::string_view word;  // Intel's.
  int rank = 0;
  Operation operation = Operation::kAdd;
};

// Longer signs first.
constexpr std::array<Infix, 17> kInfixes = {{{"<<", "shl", 4, Operation::kShiftLeft},
                                             {">>", "shr", 4, Operation::kShiftRight},
                                             {"==", "eq", 1, Operation::kEqual},
                                             {"!=", "ne", 1, Operation::kUnequal},
                                             {"<>", "ne", 1, Operation::kUnequal},
                                             {"<=", "le", 1, Operation::kAtMost},
                                             {">=", "ge", 1, Operation::kAtLeast},
                                             {"<", "lt", 1, Operation::kLess},
                                             {">", "gt", 1, Operation::kGreater},
                                             {"*", "*", 4, Operation::kMultiply},
                                             {"/", "/", 4, Operation::kDivide},
                                             {"%", "mod", 4, Operation::kRemainder},
                                             {"&", "and", 3, Operation::kAnd},
                                             {"|", "or", 3, Operation::kOr},
                                             {"^", "xor", 3, Operation::kXor},
                                             {"-", "-", 2, Operation::kSubtract},
                                             {"+", "+", 2, Operation::kAdd}}};
constexpr Infix kSideBySide = {"", "", 2, Operation::kAdd};

Formula Constant(uint64_t value) { return Formula({Operation::kNumber, value}); }

bool IsWord(std::string_view token, std::string_view word) {
  return std::ranges::equal(token, word, {}, [](unsigned char c) { return std::tolower(c); });
}

uint64_t ValueOfNumeral(std::string_view token) {
  int base = token.starts_with('0') ? 8 : 10;
  if (IsWord(token.substr(0, 2), "0x")) base = 16;
  if (IsWord(token.substr(0, 2), "0b")) base = 2;
  if (base == 16 || base == 2) token.remove_prefix(2);
  uint64_t value = 0;
  std::from_chars(token.begin(), token.end(), value, base);
  return value;
}

uint64_t ValueOfCharacter(std::string_view token) {
  if (token.size() < 3 || token[1] != '\\') return token.size() < 2 ? 0 : token[1] & 0xff;
  const size_t escape = std::string_view("bfnrt0").find(token[2]);
  return escape == token.npos ? token[2] : "\b\f\n\r\t"[escape];
}

class OperandParser {
 public:
  OperandParser(std::string_view text, bool intel, const NameMeaning& meaning)
      : text_(text), tokens_(TokensOf(text)), intel_(intel), meaning_(meaning) {}

  std::vector<Formula> Operands() {
    std::vector<Formula> operands;
    for (; next_ < tokens_.size(); ++next_, ++operand_) operands.push_back(Expression(0));
    return operands;
  }

 private:
  std::string_view Peek(size_t ahead = 0) const {
    return next_ + ahead < tokens_.size() ? tokens_[next_ + ahead] : "";
  }

  bool AtEnd() const { return Peek().empty() || Peek() == "," || Peek() == ")" || Peek() == "]"; }

  void SkipPast(std::string_view token) {
    while (next_ < tokens_.size() && tokens_[next_++] != token) continue;
  }

  const Infix& InfixAhead() const {
    const std::string_view rest = text_.substr(Peek().data() - text_.data());
    const auto infix = std::ranges::find_if(kInfixes, [&](const Infix& known) {
      return rest.starts_with(known.sign) || (intel_ && IsWord(Peek(), known.word));
    });
    return infix == kInfixes.end() ? kSideBySide : *infix;
  }

  Formula Expression(int least_rank) {
    Formula left = Primary();
    while (!AtEnd()) {
      if (Peek() == "@") {  // A kind of relocation.
        next_ += 2;
      } else if (Peek() == ":") {  // What came before is a segment.
        ++next_;
        left = Primary();
      } else {
        const Infix& infix = InfixAhead();
        if (infix.rank < least_rank) break;
        next_ += IsWord(Peek(), infix.word) ? 1 : infix.sign.size();
        left.Apply(infix.operation, Expression(infix.rank + 1));
      }
    }
    return left;
  }

  Formula Primary() {
    if (AtEnd()) return Constant(0);
    const std::string_view token = tokens_[next_++];
    if (depth_ == kDeepestNesting) return Formula({Operation::kUnknown});
    ++depth_;
    Formula formula = PrimaryFrom(token);
    --depth_;
    return formula;
  }

  Formula PrimaryFrom(std::string_view token) {
    if (token == "{" || (token == "(" && (Peek() == "%" || Peek() == ",") && !intel_)) {
      SkipPast(token == "{" ? "}" : ")");
      return Constant(0);
    }
    if (token == "(" || token == "[") {
      Formula inner = Expression(0);
      SkipPast(token == "(" ? ")" : "]");
      return inner;
    }
    if (token == "-" || token == "~" || (intel_ && IsWord(token, "not"))) {
      Formula result = Constant(token == "-" ? 0 : ~uint64_t{0});
      result.Apply(Operation::kSubtract, Primary());
      return result;
    }
    if (token == "$" && intel_) return meaning_(".", operand_);
    if (token == "$" || token == "*" || token == "+" || token == "=") return Primary();
    if (token == "%" || token == "@") ++next_;
    if (IsName(token) || IsNumericLabel(token) || token[0] == '"')
      return meaning_(Unquoted(token), operand_);
    return Constant(token[0] == '\'' ? ValueOfCharacter(token) : ValueOfNumeral(token));
  }

  const std::string_view text_;
  const std::vector<std::string_view> tokens_;
  const bool intel_;
  const NameMeaning& meaning_;
  size_t next_ = 0;
  size_t operand_ = 0;
  int depth_ = 0;
};

}  // namespace

std::vector<Formula> ParseOperands(std::string_view text, bool intel, const NameMeaning& meaning) {
  return OperandParser(text, intel, meaning).Operands();
}

}  // namespace assay
