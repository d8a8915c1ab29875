#include "toolchain/as/macro_arguments.h"

#include <algorithm>

#include "toolchain/as/expression.h"
#include "toolchain/as/literals.h"
#include "toolchain/limits.h"

namespace smith {
namespace {

bool IsWordLike(char c) { return IsNamePart(c) || std::string_view("*%-([{}\"'\\").contains(c); }

}  // namespace

void Squeeze(Cursor& cursor, std::string& text) {
  text.clear();
  while (!cursor.AtStatementEnd()) {
    const char* const start = cursor.position();
    const char* end = start + 1;
    if (*start == '/' && *end == '*') return;  // It is never closed.
    if (const std::optional<uint8_t> character =
            *start == '\'' ? CharacterAt(start) : std::nullopt) {
      end = AfterQuoted(start);
      text += Decimal(*character);
    } else {
      if (*start == '"') end = AfterQuoted(start);
      while (!Is(*end, kBlank | kStatementEnd | kQuoteOrSlash)) ++end;
      text.append(start, end - start);
    }
    cursor.MoveTo(end);
    if (cursor.position() != end && IsWordLike(text.back()) && IsWordLike(cursor.Peek()))
      text += ' ';
  }
}

ArgumentReader::ArgumentReader(Context& context, Cursor& cursor, bool alternate, std::string& text)
    : context_(context), alternate_(alternate) {
  Squeeze(cursor, text);
  rest_ = text;
}

bool ArgumentReader::ReadParameters(std::vector<Parameter>& parameters) {
  for (; !AtEnd(); SkipSeparator()) {
    Parameter parameter = {.name = std::string(Take(LeadingName(rest_).size()))};
    if (parameter.name.empty()) return Error({"expected a parameter's name, found ", Quote(rest_)});
    if (parameters.size() == kMaxMacroParameters) {
      return Error({"the parameters pass the limit of ", Decimal(kMaxMacroParameters)});
    }
    if (std::ranges::contains(parameters, parameter.name, &Parameter::name)) {
      return Error({"the parameter ", Quote(parameter.name), " is named twice"});
    }
    if (!parameters.empty() && parameters.back().takes_rest)
      return Error({"a vararg parameter must be the last"});
    if (Accept(':')) {
      const std::string_view qualifier = Take(LeadingName(rest_).size());
      parameter.required = EqualFolded(qualifier, "req");
      parameter.takes_rest = EqualFolded(qualifier, "vararg");
      if (!parameter.required && !parameter.takes_rest) {
        return Error({"expected req or vararg, found ", Quote(qualifier)});
      }
    }
    const std::optional<std::string_view> fallback = Accept('=') ? TakeValue() : "";
    if (!fallback) return false;
    parameter.fallback = *fallback;
    parameters.push_back(std::move(parameter));
  }
  return true;
}

bool ArgumentReader::ReadArguments(const Macro& macro, std::vector<std::string_view>& values) {
  const std::vector<Parameter>& parameters = macro.parameters;
  values.assign(parameters.size(), {});
  bool by_name = false;
  for (size_t index = 0; !AtEnd(); ++index, SkipSeparator()) {
    const std::string_view name = alternate_ ? "" : LeadingName(rest_);
    const std::string_view after = rest_.substr(name.size());
    if (!name.empty() && after.starts_with('=') && !after.starts_with("==")) {
      index = std::ranges::find(parameters, name, &Parameter::name) - parameters.begin();
      if (index == parameters.size())
        return Error({"the macro ", Quote(macro.name), " has no parameter ", Quote(name)});
      Take(name.size() + 1);
      by_name = true;
    } else if (by_name) {
      return Error({"an argument by position follows one by name"});
    } else if (index == parameters.size()) {
      return Error({"too many arguments for the macro ", Quote(macro.name)});
    }
    const std::optional<std::string_view> value =
        parameters[index].takes_rest && !by_name ? Take(rest_.size()) : TakeValue();
    if (!value) return false;
    values[index] = *value;
  }
  for (size_t i = 0; i < parameters.size(); ++i) {
    if (!values[i].empty()) continue;
    if (parameters[i].required) {
      return Error(
          {"the macro ", Quote(macro.name), " needs a value for ", Quote(parameters[i].name)});
    }
    values[i] = parameters[i].fallback;
  }
  return true;
}

bool ArgumentReader::ReadList(std::vector<std::string_view>& values) {
  for (; !AtEnd(); SkipSeparator()) {
    const std::optional<std::string_view> value = TakeValue();
    if (!value) return false;
    values.push_back(*value);
  }
  return true;
}

void ArgumentReader::ReadCharacters(std::vector<std::string_view>& values) {
  for (bool quoted = false; !AtEnd();) {
    if (Accept('"')) {
      quoted = !quoted;
    } else if (quoted || !Accept(' ')) {
      values.push_back(Take(1));
    }
  }
}

bool ArgumentReader::Accept(char c) { return rest_.starts_with(c) && !Take(1).empty(); }

void ArgumentReader::SkipSeparator() {
  Accept(' ');
  Accept(',');
}

std::string_view ArgumentReader::Take(size_t count) {
  const std::string_view taken = rest_.substr(0, count);
  rest_.remove_prefix(taken.size());
  return taken;
}

// A comma always ends a bare value, and a blank does outside brackets.
std::optional<std::string_view> ArgumentReader::TakeValue() {
  if (rest_.starts_with('"')) return TakeQuoted();
  if (alternate_ && Accept('<')) return TakeAngled();
  if (alternate_ && Accept('%')) return TakeNumber();
  size_t length = 0;
  for (size_t depth = 0; length < rest_.size();) {
    const char c = rest_[length];
    if (c == ',' || (c == ' ' && depth == 0)) break;
    depth += c == '(' || c == '[';
    depth -= depth > 0 && (c == ')' || c == ']');
    length = c == '"' ? AfterQuoted(&rest_[length]) - rest_.data() : length + 1;
  }
  return Take(length);
}

// The quotes go, except with .altmacro. Two together stand for one.
std::string_view ArgumentReader::TakeQuoted() {
  std::string& value = made_.emplace_front();
  while (rest_.starts_with('"')) {
    const std::string_view quoted = Take(AfterQuoted(rest_.data()) - rest_.data());
    value += quoted.substr(value.empty() ? 0 : 1);
  }
  if (alternate_ || value.size() < 2 || value.back() != '"') return value;
  return std::string_view(value).substr(1, value.size() - 2);
}

// <text>, in which ! makes the next character plain.
std::string_view ArgumentReader::TakeAngled() {
  std::string& value = made_.emplace_front();
  for (size_t depth = 1; !AtEnd(); value += Take(1)) {
    if (Accept('!')) continue;
    depth += rest_[0] == '<';
    depth -= rest_[0] == '>';
    if (depth == 0) break;
  }
  Accept('>');
  return value;
}

// %expression
std::optional<std::string_view> ArgumentReader::TakeNumber() {
  Cursor cursor(rest_);
  const std::optional<int64_t> number = ParseConstant(context_, cursor);
  if (!number) return std::nullopt;
  Take(cursor.position() - rest_.data());
  return made_.emplace_front(Decimal(*number));
}

bool ArgumentReader::Error(std::initializer_list<std::string_view> parts) {
  return context_.Error(context_.statement, Join(parts));
}

}  // namespace smith
