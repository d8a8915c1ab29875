// Bytes as hex digits.
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <span>
#include <vector>

#include "oracle/explain/explain.h"

namespace assay::oracle {
namespace {

std::vector<std::string_view> HexWords(std::string_view text) {
  std::vector<std::string_view> words;
  while (!text.empty()) {
    const size_t end = std::min(text.find_first_of(" \t\r\n,\\", 1), text.size());
    std::string_view word = text.substr(0, end);
    text.remove_prefix(end);
    word.remove_prefix(std::min(word.find_first_not_of(" \t\r\n,"), word.size()));
    if (word.size() > 2 &&
        (word.starts_with("0x") || word.starts_with("0X") || word.starts_with("\\x"))) {
      word.remove_prefix(2);
    }
    if (!word.empty()) words.push_back(word);
  }
  return words;
}

std::expected<std::string, std::string> ParseWords(std::string_view text, bool as_numbers) {
  std::string bytes;
  for (const std::string_view word : HexWords(text)) {
    if (word.find_first_not_of("0123456789abcdefABCDEF") != std::string_view::npos) {
      return std::unexpected(fmt::format("'{}' is not hexadecimal", word));
    }
    if (word.size() % 2 != 0 && !as_numbers) {
      return std::unexpected(fmt::format("'{}' has an odd number of digits", word));
    }
    const std::string digits = std::string(word.size() % 2, '0').append(word);
    const size_t start = bytes.size();
    for (size_t i = 0; i < digits.size(); i += 2) {
      uint8_t byte = 0;
      std::from_chars(&digits[i], &digits[i + 2], byte, 16);
      bytes.push_back(static_cast<char>(byte));
    }
    if (as_numbers) std::reverse(bytes.begin() + start, bytes.end());
  }
  return bytes;
}

}  // namespace

std::string HexBytes(std::string_view bytes) {
  const std::span values(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size());
  return fmt::format("{:02x}", fmt::join(values, " "));
}

std::expected<std::string, std::string> ParseHexBytes(std::string_view text) {
  return ParseWords(text, false);
}

std::expected<std::string, std::string> ParseCommaLiterals(std::string_view text) {
  return ParseWords(text, true);
}

}  // namespace assay::oracle
