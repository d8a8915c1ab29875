#include "oracle/explain/explain.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <vector>

#include "oracle/explain/decode.h"
#include "oracle/explain/fields.h"

namespace assay::oracle {
namespace {

ZydisFormatter MakeFormatter() {
  ZydisFormatter formatter;
  ZydisFormatterInit(&formatter, ZYDIS_FORMATTER_STYLE_INTEL);
  ZydisFormatterSetProperty(&formatter, ZYDIS_FORMATTER_PROP_FORCE_SIZE, ZYAN_TRUE);
  ZydisFormatterSetProperty(&formatter, ZYDIS_FORMATTER_PROP_FORCE_RELATIVE_RIPREL, ZYAN_TRUE);
  for (const ZydisFormatterProperty off :
       {ZYDIS_FORMATTER_PROP_HEX_UPPERCASE, ZYDIS_FORMATTER_PROP_ADDR_PADDING_ABSOLUTE,
        ZYDIS_FORMATTER_PROP_ADDR_PADDING_RELATIVE, ZYDIS_FORMATTER_PROP_DISP_PADDING,
        ZYDIS_FORMATTER_PROP_IMM_PADDING}) {
    ZydisFormatterSetProperty(&formatter, off, 0);
  }
  return formatter;
}

std::string TextOf(const Decoded& instruction, uint64_t address) {
  static const ZydisFormatter kFormatter = MakeFormatter();
  std::array<char, 256> text{};
  ZydisFormatterFormatInstruction(&kFormatter, &instruction.Info(), instruction.Operands().data(),
                                  instruction.Info().operand_count_visible, text.data(),
                                  text.size(), address, nullptr);
  return text.data();
}

// `given` is shorter than the instruction if that was cut short.
std::string FieldLines(const Field& field, std::string_view given) {
  const std::string_view present = given.substr(std::min(field.offset, given.size()), field.size);
  std::string hex = HexBytes(present);
  for (size_t i = present.size(); i < field.size; ++i) hex += i == 0 ? "??" : " ??";
  const std::string meaning = present.size() < field.size
                                  ? fmt::format("{} bits, still to come", field.size * 8)
                                  : field.meaning;
  std::string lines = fmt::format("  {:<12} {:<14} {}", hex, field.name, meaning);
  lines.erase(lines.find_last_not_of(' ') + 1);
  lines += '\n';
  for (const BitGroup& group : field.groups) {
    const std::string bits = fmt::format("{:0{}b}", group.value, group.width);
    lines += fmt::format("{:17}{:<6}{:<6} {}\n", "", group.name, bits, group.meaning);
  }
  return lines;
}

// Explains the start of an instruction whose displacement or immediate is missing.
std::string ExplainStart(std::string_view bytes, int bits, uint64_t address) {
  const std::string padded = std::string(bytes).append(kLongestInstruction, '\0');
  const Decoded instruction(padded, bits);
  std::string unknown = HexBytes(bytes) + "    (cut short before it names an instruction)\n";
  if (!instruction.Valid()) return unknown;

  std::string lines;
  for (const Field& field : FieldsOf(instruction)) {
    const bool missing = field.offset + field.size > bytes.size();
    if (missing && field.name == "opcode") return unknown;
    if (missing && !field.groups.empty()) {
      return fmt::format("{}    (cut short before the end of its {})\n{}", HexBytes(bytes),
                         field.name, lines);
    }
    lines += FieldLines(field, bytes);
  }
  std::string text = TextOf(instruction, address);
  const auto& displacement = instruction.Info().raw.disp;
  const size_t bracket = text.find(']');
  if (displacement.offset >= bytes.size() && bracket != std::string::npos) {
    text.insert(bracket, fmt::format(" + disp{}", displacement.size));
  }
  return fmt::format("{}    {}    (cut short by {} bytes)\n{}", HexBytes(bytes), text,
                     instruction.Length() - bytes.size(), lines);
}

// The value of each part of an encoding, by a name such as "REX.W".
std::vector<std::pair<std::string, std::string>> PartsOf(const Decoded& instruction,
                                                         std::string_view bytes) {
  std::vector<std::pair<std::string, std::string>> parts;
  for (const Field& field : FieldsOf(instruction)) {
    const std::string hex = HexBytes(bytes.substr(field.offset, field.size));
    if (field.name == "prefix") {
      parts.emplace_back("prefix " + hex, hex);
    } else if (field.groups.empty()) {
      parts.emplace_back(field.name, hex);
    }
    for (const BitGroup& group : field.groups) {
      // A missing REX is one whose bits are all clear.
      if (field.name == "REX" && group.value == 0) continue;
      parts.emplace_back(field.name + "." + group.name, std::to_string(group.value));
    }
  }
  return parts;
}

}  // namespace

std::string Disassemble(std::string_view bytes, int bits, uint64_t address) {
  std::string text;
  while (!bytes.empty()) {
    if (!text.empty()) text += "; ";
    const Decoded instruction(bytes, bits);
    if (!instruction.Valid()) return text + "(bad)";
    text += TextOf(instruction, address);
    address += instruction.Length();
    bytes.remove_prefix(instruction.Length());
  }
  return text;
}

Explanation Explain(std::string_view bytes, int bits, uint64_t address) {
  Explanation result;
  while (!bytes.empty()) {
    if (!result.text.empty()) result.text += '\n';
    const Decoded instruction(bytes, bits);
    if (instruction.CutShort()) {
      result.text += ExplainStart(bytes, bits, address);
      break;
    }
    const std::string_view own = bytes.substr(0, instruction.Valid() ? instruction.Length() : 1);
    if (instruction.Valid()) {
      result.text += fmt::format("{}    {}\n", HexBytes(own), TextOf(instruction, address));
      for (const Field& field : FieldsOf(instruction)) result.text += FieldLines(field, own);
    } else {
      result.text += fmt::format("{}    (bad): no instruction starts here in {}-bit mode\n",
                                 HexBytes(own), bits);
      result.valid = false;
    }
    address += own.size();
    bytes.remove_prefix(own.size());
  }
  return result;
}

std::string DifferingField(std::string_view first, std::string_view second, int bits) {
  const Decoded ours(first, bits);
  const Decoded theirs(second, bits);
  if (!ours.Valid() || !theirs.Valid()) return first == second ? "" : "opcode";
  const auto our_parts = PartsOf(ours, first);
  const auto their_parts = PartsOf(theirs, second);

  // The earliest part that one has and the other lacks, or has with another value.
  const auto lacking = [](const auto& parts, const auto& others) {
    return std::ranges::find_if(
        parts, [&](const auto& part) { return std::ranges::find(others, part) == others.end(); });
  };
  const auto our_odd = lacking(our_parts, their_parts);
  const auto their_odd = lacking(their_parts, our_parts);
  const bool we_differ = our_odd != our_parts.end();
  const bool they_differ = their_odd != their_parts.end();
  if (we_differ && they_differ) {
    // A part that only one side has comes before the next part that both have.
    const bool shared = std::ranges::contains(their_parts, our_odd->first,
                                              &std::pair<std::string, std::string>::first);
    const bool theirs_first = their_odd - their_parts.begin() <= our_odd - our_parts.begin();
    return shared && theirs_first ? their_odd->first : our_odd->first;
  }
  if (we_differ) return our_odd->first;
  if (they_differ) return their_odd->first;
  const bool same_rex =
      ((ours.Info().attributes ^ theirs.Info().attributes) & ZYDIS_ATTRIB_HAS_REX) == 0;
  return same_rex ? "" : "REX";
}

}  // namespace assay::oracle
