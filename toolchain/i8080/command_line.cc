#include "toolchain/i8080/command_line.h"

#include <algorithm>

#include "toolchain/i8080/lexer.h"

namespace smith::i8080 {
namespace {

// Flags that take a value; as in the original, it follows at once or is the next word.
constexpr std::string_view kValued[] = {"o", "tb", "db", "dr", "eb", "ed", "et", "u", "-allocate"};

// Each returns what is wrong, or nothing.
std::string SetNumber(LinkOptions& link, std::string_view flag, std::string_view value) {
  const Token token = TakeToken(value);
  const bool rounding = flag == "dr";
  if (token.type != Token::Type::kNumber || !value.empty() || (rounding && token.number > 15)) {
    return rounding ? "needs a count of low zero bits, from 0 to 15"
                    : "needs a number of up to 16 bits";
  }
  if (flag == "tb") link.text_base = token.number;
  if (flag == "db") link.data_base = token.number;
  if (rounding) link.data_rounding = token.number;
  if (flag != "-allocate") return {};
  link.allocate = token.number;
  return token.number == 0 ? "needs a size of at least 1" : "";
}

std::string SetValue(CommandLine& line, std::string_view flag, std::string_view value) {
  if (value.empty()) return "needs a value";
  std::string* const name = flag == "o"    ? &line.output
                            : flag == "eb" ? &line.link.bss_end
                            : flag == "ed" ? &line.link.data_end
                            : flag == "et" ? &line.link.text_end
                            : flag == "u"  ? &line.link.wanted.emplace_back()
                                           : nullptr;
  if (name == nullptr) return SetNumber(line.link, flag, value);
  if (!name->empty()) return "may be given only once";
  *name = value;
  return {};
}

// One word may hold several flags, as -htr does.
std::string TakeFlags(CommandLine& line, std::span<const char* const> words, size_t& at) {
  const std::string_view word = words[at];
  std::string unknown = "unknown option " + Quote(word);
  if (word.size() == 1 || (line.command != "link" && !word.starts_with("-o"))) return unknown;
  for (std::string_view rest = word.substr(1); !rest.empty(); rest.remove_prefix(1)) {
    const auto* flag = std::ranges::find_if(kValued, [&](auto it) { return rest.starts_with(it); });
    if (flag != std::end(kValued)) {
      rest.remove_prefix(flag->size());
      if (flag->starts_with('-') && rest.starts_with('=')) rest.remove_prefix(1);
      if (rest.empty() && ++at < words.size()) rest = words[at];
      const std::string problem = SetValue(line, *flag, rest);
      return problem.empty() ? problem : Join({"-", *flag, " ", problem});
    }
    if (!std::string_view("dhtr").contains(rest[0])) return unknown;
    line.link.partial |= rest[0] == 'd';
    line.link.header &= rest[0] != 'h';
    line.link.symbols &= rest[0] != 't';
    line.link.relocations &= rest[0] != 'r';
  }
  return {};
}

std::string CheckFiles(const CommandLine& line) {
  const bool needs_output = line.command == "as" || line.command == "link";
  const bool lists = line.command == "lib" && line.output.empty();
  if (line.inputs.empty()) return "no input file";
  if (needs_output && line.output.empty()) return "no output file; name one with -o";
  if (line.inputs.size() == 1) return {};
  if (lists) return "lib lists one library, or makes the one that -o names";
  return line.command == "as" || line.command == "export" ? line.command + " takes one input" : "";
}

}  // namespace

CommandLine ParseCommandLine(std::span<const char* const> words) {
  if (words.empty()) return {.error = "no command"};
  CommandLine line{.command = words[0]};
  constexpr std::string_view kCommands[] = {"as", "link", "lib", "dump", "export"};
  if (!std::ranges::contains(kCommands, line.command)) {
    line.error = "unknown command " + Quote(line.command);
  }
  for (size_t at = 1; at < words.size() && line.error.empty(); ++at) {
    if (words[at][0] == '-') {
      line.error = TakeFlags(line, words, at);
    } else {
      line.inputs.emplace_back(words[at]);
    }
  }
  if (line.error.empty()) line.error = CheckFiles(line);
  return line;
}

std::string_view UsageText() {
  return R"(usage: smith80 as SOURCE -o OBJECT
   or: smith80 link [FLAG...] -o OUTPUT INPUT...
   or: smith80 lib -o LIBRARY OBJECT...
   or: smith80 lib LIBRARY
   or: smith80 dump FILE...
   or: smith80 export OBJECT [-o SOURCE]

Works with the objects and libraries of Whitesmiths' release 2.1 for the 8080.

Commands:
  as      assemble A-natural
  link    link objects and libraries, in order; for CP/M, with -eb__memory -tb0x100 -htr
  lib     make a library, or list its members
  dump    show an object's, executable's or library's headers, symbols and relocations
  export  write an object as source for GNU as for the Z80

Flags of link:
  -tbN             the text's base (default 0); N is decimal, 0 octal or 0x hex
  -dbN             the data's base (default: the end of the text)
  -drN             round the data's default base up until its N low bits are zero
  -ebNAME          define NAME, if it is wanted, at the end of the modules' bss
  -edNAME          likewise at the end of the data
  -etNAME          likewise at the end of the text
  -uNAME           want NAME from the start
  -d               link in part: leave undefined names and commons as they are
  -h               write no header
  -t               write no symbols
  -r               write no relocations
  --allocate SIZE  give each undefined name SIZE zeroed bytes, and list them

Options:
  --help           show this text
  --version        show the version

Exit status: 0 on success, 1 for an error in the input, 2 for a wrong call.
)";
}

}  // namespace smith::i8080
