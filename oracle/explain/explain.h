// x86 machine code in words. `bits` is the processor's mode: 16, 32 or 64.
#pragma once

#include <cstdint>
#include <expected>
#include <string>
#include <string_view>

namespace assay::oracle {

// Such as "89 06".
std::string HexBytes(std::string_view bytes);

// Reads hex digits, two a byte; blanks, commas, "0x" and "\x" may stand between bytes.
std::expected<std::string, std::string> ParseHexBytes(std::string_view text);

// Reads hex numbers and lays each down lowest byte first, in as many bytes as its digits need.
std::expected<std::string, std::string> ParseCommaLiterals(std::string_view text);

// Intel syntax, with "; " between instructions and "(bad)" for what does not decode.
std::string Disassemble(std::string_view bytes, int bits, uint64_t address = 0);

struct Explanation {
  std::string text;   // Each instruction, then one line or more for each of its fields.
  bool valid = true;  // False if some byte starts no instruction; being cut short is no fault.
};

Explanation Explain(std::string_view bytes, int bits, uint64_t address = 0);

// The first field in which the first instructions of the two differ, such as "opcode", "REX.W" or
// "ModRM.reg". Empty if there is none.
std::string DifferingField(std::string_view first, std::string_view second, int bits);

}  // namespace assay::oracle
