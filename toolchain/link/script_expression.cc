#include "toolchain/link/script_expression.h"

#include <algorithm>
#include <utility>

#include "toolchain/limits.h"
#include "toolchain/link/address.h"

namespace smith::link {
namespace {

struct Infix {
  std::string_view text;
  Op op;
  int rank;
};

// C's operators and ranks. Each stands before any that is its prefix.
constexpr Infix kInfixes[] = {
    {"||", Op::kEither, 1},
    {"&&", Op::kBoth, 2},
    {"|", Op::kOr, 3},
    {"^", Op::kXor, 4},
    {"&", Op::kAnd, 5},
    {"==", Op::kEqual, 6},
    {"!=", Op::kNotEqual, 6},
    {"<<", Op::kShiftLeft, 8},
    {">>", Op::kShiftRight, 8},
    {"<=", Op::kLessOrEqual, 7},
    {">=", Op::kGreaterOrEqual, 7},
    {"<", Op::kLess, 7},
    {">", Op::kGreater, 7},
    {"+", Op::kAdd, 9},
    {"-", Op::kSubtract, 9},
    {"*", Op::kMultiply, 10},
    {"/", Op::kDivide, 10},
    {"%", Op::kRemainder, 10},
};

struct Function {
  std::string_view name;
  Op op;
  std::string_view parameters;  // e for an expression, n for a name or string.
};

constexpr Function kFunctions[] = {
    {"ABSOLUTE", Op::kAbsolute, "e"},
    {"ADDR", Op::kAddress, "n"},
    {"ALIGN", Op::kAlignDot, "e"},
    {"ALIGNOF", Op::kAlignment, "n"},
    {"ASSERT", Op::kAssert, "en"},
    {"BLOCK", Op::kAlignDot, "e"},
    {"CONSTANT", Op::kNumber, "n"},
    {"DATA_SEGMENT_ALIGN", Op::kDataSegmentAlign, "ee"},
    {"DATA_SEGMENT_END", Op::kDataSegmentEnd, "e"},
    {"DATA_SEGMENT_RELRO_END", Op::kRelroEnd, "ee"},
    {"DEFINED", Op::kDefined, "n"},
    {"LOADADDR", Op::kLoadAddress, "n"},
    {"MAX", Op::kMax, "ee"},
    {"MIN", Op::kMin, "ee"},
    {"SEGMENT_START", Op::kSegmentStart, "ne"},
    {"SIZEOF", Op::kSize, "n"},
};

const Infix* FindInfix(const ScriptReader& reader) {
  for (const Infix& infix : kInfixes) {
    if (reader.At(infix.text)) return &infix;
  }
  return nullptr;
}

}  // namespace

NodeId ExpressionParser::Expression() {
  const NodeId condition = Binary(1);
  const Location location = reader_.location();
  if (!reader_.Take("?")) return condition;
  ++nesting_;
  const NodeId if_true = Expression();
  reader_.Expect(":");
  const NodeId if_false = Expression();
  --nesting_;
  return Add({Op::kChoose, location, {condition, if_true, if_false}});
}

NodeId ExpressionParser::Parenthesised() {
  reader_.Expect("(");
  const NodeId inside = Expression();
  reader_.Expect(")");
  return inside;
}

NodeId ExpressionParser::Binary(int lowest_rank) {
  NodeId left = Operand();
  while (true) {
    const Infix* infix = FindInfix(reader_);
    if (infix == nullptr || infix->rank < lowest_rank || reader_.At(kDiscard)) {
      return left;
    }
    const Location location = reader_.location();
    reader_.Take(infix->text);
    left = Add({infix->op, location, {left, Binary(infix->rank + 1), kNoNode}});
  }
}

NodeId ExpressionParser::Operand() {
  if (TooDeep(nesting_, reader_.location())) return Add({});
  ++nesting_;
  const NodeId operand = Primary();
  --nesting_;
  return operand;
}

NodeId ExpressionParser::Primary() {
  const Location location = reader_.location();
  if (reader_.Take("+")) return Operand();
  if (reader_.Take("-")) return Add({Op::kNegate, location, {Operand(), kNoNode, kNoNode}});
  if (reader_.Take("~")) return Add({Op::kComplement, location, {Operand(), kNoNode, kNoNode}});
  if (reader_.Take("!")) return Add({Op::kNot, location, {Operand(), kNoNode, kNoNode}});
  if (reader_.At("(")) return Parenthesised();
  if (reader_.TakeKeyword("SIZEOF_HEADERS")) return Add({Op::kHeaderSize, location});

  const std::string_view word = reader_.Word();
  if (word.empty()) {
    reader_.FailExpecting("an expression");
    return Add({});
  }
  if (word[0] == '$' || (word[0] >= '0' && word[0] <= '9')) {
    const std::optional<uint64_t> number = ScriptNumber(word);
    if (!number) reader_.Fail(location, Quote(word) + " is not a number of up to 64 bits");
    return Add({.location = location, .name = word, .number = number.value_or(0)});
  }
  if (reader_.At("(") && !AtSectionType()) return Call(word, location);
  return Reference(word, location);
}

NodeId ExpressionParser::Call(std::string_view name, Location location) {
  const Function* function = std::ranges::find(kFunctions, name, &Function::name);
  if (function == std::end(kFunctions)) {
    reader_.Refuse(location, "the function " + Quote(name));
    return Add({});
  }
  Node node{function->op, location};
  NodeId* operand = node.operands;
  std::string_view separator = "(";
  for (const char parameter : function->parameters) {
    reader_.Expect(std::exchange(separator, ","));
    if (parameter == 'e') {
      *operand++ = Expression();
    } else {
      node.name = reader_.rest().starts_with('"') ? reader_.Name() : reader_.ExpectName("a name");
    }
  }
  if (name == "ALIGN" && reader_.Take(",")) {
    node.op = Op::kAlign;
    *operand = Expression();
  } else if (name == "CONSTANT") {
    node.number = kPageSize;
    if (node.name != "MAXPAGESIZE" && node.name != "COMMONPAGESIZE") {
      reader_.Refuse(location, "the constant " + Quote(node.name));
    }
  }
  reader_.Expect(")");
  return Add(node);
}

NodeId ExpressionParser::Reference(std::string_view name, Location location) {
  return Add({.op = name == "." ? Op::kDot : Op::kSymbol, .location = location, .name = name});
}

std::optional<NodeId> ExpressionParser::AssignedValue(std::string_view name, Location location) {
  if (reader_.Take("=")) return Expression();
  const Infix* infix = FindInfix(reader_);
  if (infix == nullptr || infix->op >= Op::kLess ||
      !reader_.rest().substr(infix->text.size()).starts_with('=')) {
    return std::nullopt;
  }
  reader_.Take(infix->text);
  reader_.Take("=");
  return Add({infix->op, location, {Reference(name, location), Expression(), kNoNode}});
}

bool ExpressionParser::AtSectionType() {
  constexpr std::string_view kTypes[] = {"NOLOAD",  "DSECT",    "COPY", "INFO",
                                         "OVERLAY", "READONLY", "TYPE"};
  const std::string_view start = reader_.rest();
  const bool found = reader_.Take("(") && std::ranges::contains(kTypes, reader_.Word());
  reader_.Rewind(start);
  return found;
}

// A long chain of operators nests no parentheses, but is as deep to evaluate.
NodeId ExpressionParser::Add(Node node) {
  for (const NodeId operand : node.operands) {
    if (operand != kNoNode) node.depth = std::max(node.depth, script_.nodes[operand].depth + 1);
  }
  TooDeep(node.depth, node.location);
  return script_.Add(node);
}

bool ExpressionParser::TooDeep(int depth, Location location) {
  if (depth <= kMaxExpressionDepth) return false;
  reader_.Fail(location, Join({"this expression is more than ", Decimal(kMaxExpressionDepth),
                               " levels deep"}));
  return true;
}

}  // namespace smith::link
