#include "harness/diagnosis/marked_program.h"

#include <fmt/core.h>

#include <charconv>
#include <map>
#include <regex>

#include "corpus/files.h"

namespace assay {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kMarkPrefix = "assay.mark.";

// \@ counts macro calls, which gives each expansion of a statement a name of its own.
constexpr std::string_view kMarkMacros = R"(.macro assay_mark assay_line
assay.mark.\assay_line\().\@:
.endm
.macro assay_quote assay_line, assay_text
"assay.mark.\assay_line\().\@ \assay_text":
.endm
)";

std::string FirstQuoted(std::string_view text) {
  const size_t open = text.find('"') + 1;
  return std::string(text.substr(open, text.find('"', open) - open));
}

int NumberIn(std::string_view token) {
  int number = 0;
  std::from_chars(token.begin(), token.end(), number);
  return number;
}

class Marker {
 public:
  Marker(MarkedProgram& marked, const Source& source, size_t unit, bool quote)
      : marked_(marked), source_(source), unit_(unit), quote_(quote) {}

  Result<std::string> MarkText(std::string_view text, std::string file, bool preprocessed) {
    std::string output;
    int line_offset = 0;
    for (const StatementText& part : SplitStatements(text)) {
      if (part.text.starts_with('#')) {
        if (!preprocessed) continue;
        file = (source_.origin.parent_path() / FirstQuoted(part.text)).lexically_normal();
        line_offset = NumberIn(TokensOf(part.text)[1]) - part.line - 1;
        continue;
      }
      Statement statement = ParseStatement(part.text);
      if (statement.keyword == ".include") {
        Result<std::string> path = MarkIncluded(FirstQuoted(part.text));
        if (!path) return path;
        output += fmt::format(".include \"{}\"\n", *path);
        continue;
      }
      Track(statement);
      const Statement::Kind kind = statement.kind;
      const bool ends_macro =
          quote_ && (statement.keyword == ".endm" || statement.keyword == ".exitm");
      const SourceLine line{std::move(statement),
                            unit_,
                            file,
                            part.line + line_offset,
                            std::string(part.whole_line.substr(0, kLongestShownLine)),
                            depth_ > 0,
                            intel_,
                            ends_macro,
                            location_};
      if (kind == Statement::Kind::kSwitch) {
        // A mark on either side, since the linker may discard either section with all its marks.
        output += MarkFor({.statement = {.kind = Statement::Kind::kLabel}, .unit = unit_}, "");
        output += part.text + "\n" + MarkFor(line, part.text);
      } else {
        output += (kind == Statement::Kind::kOther && !ends_macro ? "" : MarkFor(line, part.text)) +
                  part.text + "\n";
      }
    }
    return output;
  }

 private:
  static constexpr size_t kLongestShownLine = 200;

  // The name to include in its place. One that a macro makes up stays as it is.
  Result<std::string> MarkIncluded(const std::string& name) {
    const auto [known, is_new] = included_.try_emplace(name, name);
    const Result<std::string> text = ReadFile(source_.IncludeFolder() / name);
    if (!is_new || !text) return known->second;
    const fs::path shown = (source_.origin.parent_path() / name).lexically_normal();
    return MarkText(*text, shown, false)
        .and_then([&](std::string marked) {
          return marked_.program.MakeSource(shown, "included.s", std::move(marked));
        })
        .transform([&](const Source& copy) { return included_[name] = copy.path; });
  }

  std::string MarkFor(const SourceLine& line, std::string_view statement) {
    const size_t index = marked_.lines.size();
    marked_.lines.push_back(line);
    if (!quote_ || !line.in_body || line.ends_macro) return fmt::format("assay_mark {}\n", index);
    // Without strings, but with a section's flags.
    std::string text(statement);
    if (line.statement.kind != Statement::Kind::kSwitch) {
      static const std::regex kQuotedName(R"re("([\w.]+)")re");
      if (!line.statement.HoldsStrings()) text = std::regex_replace(text, kQuotedName, "$1");
      text = text.substr(0, text.find('"'));
    }
    return !text.contains('"') ? fmt::format("assay_quote {}, \"{}\"\n", index, text)
                               : fmt::format("assay_mark {}\n", index);
  }

  void Track(const Statement& statement) {
    const auto& [kind, keyword, name, operands] = statement;
    if (keyword == ".macro" || keyword == ".rept" || keyword.starts_with(".irp")) ++depth_;
    if (keyword == ".endm" || keyword == ".endr") --depth_;
    if (keyword.ends_with("_syntax")) intel_ = keyword == ".intel_syntax";
    if (keyword != ".file" && keyword != ".loc") return;
    const std::vector<std::string_view> tokens = TokensOf(operands);
    if (keyword == ".file" && !tokens.empty()) files_[NumberIn(tokens[0])] = FirstQuoted(operands);
    if (keyword == ".loc" && tokens.size() > 1) {
      location_ = fmt::format("{}:{}", files_[NumberIn(tokens[0])], tokens[1]);
    }
  }

  MarkedProgram& marked_;
  const Source& source_;
  const size_t unit_;
  const bool quote_;
  std::map<std::string, std::string> included_;

  int depth_ = 0;
  bool intel_ = false;
  std::map<int, std::string> files_;
  std::string location_;
};

}  // namespace

Result<MarkedProgram> MarkStatements(const Program& program, bool quote) {
  MarkedProgram marked{.program = {.job = program.job}};
  for (size_t unit = 0; unit < program.job.sources.size(); ++unit) {
    const Source& source = program.job.sources[unit];
    const bool preprocessed = source.origin.extension() == ".S";
    // The last section switch marks where the last statement ends.
    const Result<Source> copy =
        Marker(marked, source, unit, quote)
            .MarkText(source.text + "\n.text", source.ShownName(), preprocessed)
            .and_then([&](const std::string& text) {
              return marked.program.MakeSource(source.origin, source.path.filename(),
                                               std::string(kMarkMacros) + text);
            });
    if (!copy) return Fail(copy);
    marked.program.job.sources[unit] = *copy;
  }
  return marked;
}

std::optional<StatementMark> MarkNamed(std::string_view symbol) {
  if (!symbol.starts_with(kMarkPrefix)) return std::nullopt;
  symbol.remove_prefix(kMarkPrefix.size());
  return StatementMark{static_cast<size_t>(NumberIn(symbol)),
                       static_cast<size_t>(NumberIn(symbol.substr(symbol.find('.') + 1))),
                       symbol.substr(std::min(symbol.find(' '), symbol.size()))};
}

}  // namespace assay
