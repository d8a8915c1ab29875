#include "reports/printable.h"

#include <fmt/core.h>

#include <clocale>
#include <cstdint>
#include <cwchar>
#include <cwctype>

namespace assay::reports {
namespace {

// These reorder the text around them, so that a name could pose as another.
bool ChangesDirection(wchar_t letter) {
  return (letter >= 0x202a && letter <= 0x202e) || (letter >= 0x2066 && letter <= 0x2069);
}

std::string Escape(std::string_view bytes, std::wstring_view kept) {
  static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const locale_t previous = uselocale(utf8);
  std::string text;
  while (!bytes.empty()) {
    wchar_t letter = 0;
    std::mbstate_t state{};
    const size_t size = std::mbrtowc(&letter, bytes.data(), bytes.size(), &state);
    const bool plain = size <= bytes.size() && !ChangesDirection(letter) &&
                       (std::iswprint(letter) || kept.contains(letter));
    text += plain ? bytes.substr(0, size) : fmt::format("\\x{:02x}", uint8_t(bytes.front()));
    bytes.remove_prefix(plain ? size : 1);
  }
  uselocale(previous);
  return text;
}

}  // namespace

std::string Printable(std::string_view bytes) { return Escape(bytes, L""); }

std::string PrintableLines(std::string_view bytes) { return Escape(bytes, L"\n\t"); }

}  // namespace assay::reports
