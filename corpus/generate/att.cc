#include "corpus/generate/att.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <unordered_map>
#include <vector>

#include "corpus/generate/names.h"

namespace assay::corpus::generate {
namespace {

struct AttOperand {
  enum Kind : uint8_t { kRegister, kMemory, kImmediate, kLabel, kFarPointer };

  Kind kind;
  int bits;  // Of a general register or of sized memory; else 0.
  std::string text;
};

// The width of a general register, 0 for another register, and -1 for what is no register.
int RegisterWidth(std::string_view name) {
  static const auto kWidths = [] {
    std::unordered_map<std::string, int> widths = {{"rip", 0}, {"st", 0}};
    for (const char* other : {"ah", "ch", "dh", "bh"}) widths[other] = 8;
    for (const char* other : {"es", "cs", "ss", "ds", "fs", "gs"}) widths[other] = 0;
    for (int number = 0; number < 16; ++number) {
      for (const int bits : {8, 16, 32, 64}) widths[GeneralName(number, bits)] = bits;
      for (const char* other : {"mm{}", "xmm{}", "ymm{}", "st({})", "cr{}", "dr{}"}) {
        widths[fmt::format(fmt::runtime(other), number)] = 0;
      }
    }
    return widths;
  }();
  const auto found = kWidths.find(std::string(name));
  return found == kWidths.end() ? -1 : found->second;
}

std::string AttAddress(std::string_view sum) {
  std::string displacement;
  std::string base;
  std::string index;
  while (!sum.empty()) {
    const std::string_view term = sum.substr(0, sum.find_first_of("+-", 1));
    sum.remove_prefix(term.size());
    const std::vector<std::string_view> factors = Split(term.substr(term[0] == '+' ? 1 : 0), "*");
    if (RegisterWidth(factors[0]) < 0) {
      displacement += term.substr(displacement.empty() && term[0] == '+' ? 1 : 0);
    } else if (factors.size() == 1 && base.empty()) {
      base = fmt::format("%{}", factors[0]);
    } else {
      index = fmt::format(",%{}", fmt::join(factors, ","));
    }
  }
  return base.empty() && index.empty() ? displacement : displacement + "(" + base + index + ")";
}

AttOperand Convert(std::string_view text) {
  if (const size_t bracket = text.find('['); bracket != std::string_view::npos) {
    const std::string_view size = text.substr(0, text.find(" ptr "));
    int bits = 256;
    while (bits > 0 && SizeName(bits) != size) bits -= 8;
    const bool overridden = bracket > 0 && text[bracket - 1] == ':';
    return {AttOperand::kMemory, bits,
            (overridden ? fmt::format("%{}", text.substr(bracket - 3, 3)) : "") +
                AttAddress(text.substr(bracket + 1, text.size() - bracket - 2))};
  }
  if (const int bits = RegisterWidth(text); bits >= 0) {
    return {AttOperand::kRegister, bits, fmt::format("%{}", text)};
  }
  if (text.contains(':')) {
    return {AttOperand::kFarPointer, 0, fmt::format("${}", fmt::join(Split(text, ":"), ", $"))};
  }
  if (text.starts_with("offset "))
    return {AttOperand::kImmediate, 0, fmt::format("${}", text.substr(7))};
  if (std::isdigit(text[0]) != 0 || text[0] == '-') {
    return {AttOperand::kImmediate, 0, fmt::format("${}", text)};
  }
  return {AttOperand::kLabel, 0, std::string(text)};
}

std::string Letter(int bits) {
  return bits == 8 ? "b" : bits == 16 ? "w" : bits == 32 ? "l" : bits == 64 ? "q" : "";
}

std::string X87Mnemonic(std::string name, const std::vector<AttOperand>& operands) {
  if (Matches(name, "f*save[wd]|frstor[wd]|f*env[wd]")) {
    name.back() = name.back() == 'w' ? 's' : 'l';
    return name;
  }
  if (!operands.empty() && operands[0].kind == AttOperand::kMemory) {
    const int bits = operands[0].bits;
    if (name.starts_with("fi")) return name + (bits == 16 ? "s" : bits == 32 ? "l" : "ll");
    if (name.starts_with("fb") || bits < 32) return name;
    return name + (bits == 32 ? "s" : bits == 64 ? "l" : "t");
  }
  // Where st(i) is the destination, the plain and the reversed operation have each other's names.
  const bool into_other = name.ends_with('p') || operands.empty() ||
                          (operands.size() == 2 && operands[0].text != "%st");
  if (Matches(name, "fsub*|fdiv*") && into_other) {
    return name[4] == 'r' ? name.erase(4, 1) : name.insert(4, "r");
  }
  return name;
}

std::string TransferMnemonic(std::string name, std::vector<AttOperand>& operands, int mode) {
  AttOperand& target = operands[0];
  if (name.ends_with('d')) name.back() = 'l';
  if (target.kind == AttOperand::kFarPointer) return "l" + name;
  if (target.kind == AttOperand::kLabel) return name;
  target.text.insert(0, "*");
  if (target.kind == AttOperand::kRegister) return name;
  if (target.bits == 48) return "l" + name + "l";
  return target.bits == 32 && mode == 16 ? "l" + name : name + Letter(target.bits);
}

std::string AttMnemonic(std::string name, std::vector<AttOperand>& operands, int mode) {
  static const std::map<std::string, std::string> kRenamed = {
      {"cbw", "cbtw"},    {"cwde", "cwtl"},  {"cdqe", "cltq"}, {"cwd", "cwtd"},
      {"cdq", "cltd"},    {"cqo", "cqto"},   {"retf", "lret"}, {"retfw", "lretw"},
      {"retfd", "lretl"}, {"retfq", "lretq"}};
  static const std::string kSuffixed =
      "ad[cd]|and|cmp|mov|or|sbb|sub|test|xor|inc|dec|neg|not|mul|imul|div|idiv|r[oc][lr]|"
      "s[ah][lr]|push|pop|bt|bt[crs]|nop|lea|movs|cmps|lods|stos|scas|ins|xlat";
  if (const auto found = kRenamed.find(name); found != kRenamed.end()) return found->second;
  if (name[0] == 'f') return X87Mnemonic(name, operands);
  if (Matches(name, "jmp*|call*|ljmp*|lcall*")) return TransferMnemonic(name, operands, mode);
  const bool string = operands.empty() && Matches(name, "movsd|cmpsd|lodsd|stosd|scasd|insd|outsd");
  if (string ||
      Matches(name, "push*d|popd|pop[af]d|retd|iretd|enterd|leaved|[ls][gi]dtd|sys*d|loop*d")) {
    name.back() = 'l';
    return name;
  }
  if (operands.empty()) return name;
  const AttOperand& first = operands.front();
  const AttOperand& last = operands.back();
  if (Matches(name, "mov[sz]x") && first.bits > last.bits) {
    return name.substr(0, 4) + Letter(last.bits) + Letter(first.bits);
  }
  if (Matches(name, "movsx|movzx|crc32|outs|cvtsi2s?|vcvtsi2s?")) return name + Letter(last.bits);
  if (Matches(name, "vcvtpd2ps|vcvt*pd2dq") && last.kind == AttOperand::kMemory) {
    return name + (last.bits == 128 ? "x" : "y");
  }
  // A segment, control or debug register has no size of its own.
  const bool special = first.kind == AttOperand::kRegister && first.bits == 0;
  return Matches(name, kSuffixed) ? name + Letter(special ? last.bits : first.bits) : name;
}

// What follows a line's first tab.
std::string AttInstruction(std::string_view line, int mode) {
  std::string prefix;
  std::string name;
  do {
    if (!name.empty()) prefix = name + " ";
    name = line.substr(0, line.find_first_of(" \t"));
    line.remove_prefix(std::min(line.size(), name.size() + 1));
  } while (name == "lock" || name.starts_with("rep"));

  std::vector<AttOperand> operands;
  for (const std::string_view text : Split(line, ", ")) operands.push_back(Convert(text));
  std::string text = prefix + AttMnemonic(name, operands, mode);
  if (!Matches(name, "enter*|bound|monitor|mwait|invlpga")) std::ranges::reverse(operands);
  for (const AttOperand& operand : operands)
    text += (&operand == operands.data() ? "\t" : ", ") + operand.text;
  return text;
}

}  // namespace

std::string ToAtt(std::string_view program, int mode) {
  std::string text;
  for (const std::string_view line : Split(program, "\n")) {
    const bool instruction = line.starts_with('\t') && line[1] != '.';
    text += instruction ? "\t" + AttInstruction(line.substr(1), mode) : std::string(line);
    text += '\n';
  }
  return text;
}

}  // namespace assay::corpus::generate
