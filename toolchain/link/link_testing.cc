#include "toolchain/link/link_testing.h"

#include <initializer_list>

#include "toolchain/diagnostics.h"

namespace smith::link {
namespace {

std::string OneOf(const Choose& choose, std::initializer_list<std::string> options) {
  return options.begin()[choose(options.size())];
}

// Nothing, two times in three.
std::string Perhaps(const Choose& choose, std::initializer_list<std::string> options) {
  return choose(3) == 0 ? OneOf(choose, options) : "";
}

std::string RandomSection(const Choose& choose, const std::string& label, const std::string& word) {
  const auto filled = [&](const std::string& section, const std::string& byte) {
    const std::string alignment = OneOf(choose, {"1", "1", "4", "32", "4096"});
    const std::string size = OneOf(choose, {"1", "7", "33", "5000"});
    return Join({section, "\n.balign ", alignment, "\n", label, ": .fill ", size, ",1,", byte});
  };
  const auto text = [&] { return OneOf(choose, {"", "b", "ab", "bab", "abababab", "babababab"}); };
  switch (choose(7)) {
    case 0:
      return filled(OneOf(choose, {".bss", ".section .zeros,\"aw\",@nobits"}), "0");
    case 1: {
      const std::string step = OneOf(choose, {"1", "8"});
      std::string strings = ".section .rodata.str1." + step + ",\"aMS\",@progbits,1\n";
      for (const std::string& name : {label + "_other", label}) {
        strings += Join({".balign ", step, "\n", name, ": .string \"", text(), "\"\n"});
      }
      return strings;
    }
    case 2:
      return Join({".section .rodata.cst8,\"aM\",@progbits,8\n.balign 8\n.quad 1\n", label,
                   ": .quad ", Decimal(choose(3))});
    case 3:
      return Join({".section ", OneOf(choose, {".init_array", ".init_array.00200", ".fini_array"}),
                   ",\"aw\"\n.balign 8\n", label, ": ", word, " _start, ", label});
    default:
      return filled(OneOf(choose, {".text", ".data", ".section .rodata", ".section mine,\"a\"",
                                   ".section .text.startup,\"ax\"", ".section .boot,\"ax\"",
                                   ".section .data.rel.ro,\"aw\"", ".section .mine,\"aw\""}),
                    Decimal(label.back()));
  }
}

std::string RandomSymbol(const Choose& choose, int& count) {
  if (choose(3) != 0) return "";
  const std::string value = OneOf(
      choose, {".", "ALIGN(16)", ". + 4", "8", "ABSOLUTE(.) & 0xfff", "_start + 1", ". - _start"});
  return Join({"mark", Decimal(++count), " = ", value, "; "});
}

}  // namespace

Product BuildFiles(const MemoryFiles::Contents& contents, Options options) {
  if (options.inputs.empty()) {
    for (const auto& [path, text] : contents) {
      if (path.ends_with(".s") && !path.contains('/')) options.inputs.push_back(path);
    }
  }
  if (contents.contains("link.ld") && options.format != OutputFormat::kTextObject) {
    options.script = "link.ld";
  }
  MemoryFiles files(contents);
  return Build(options, files);
}

std::string ErrorsOf(const Product& product) {
  std::string text;
  for (const Diagnostic& error : product.errors) {
    text += Join({error.file, ":", Decimal(error.line), ": ", error.message, "\n"});
  }
  return text;
}

std::string RandomData(const Choose& choose, size_t index, size_t count, bool elf32) {
  const std::string word = elf32 ? ".long" : ".quad";
  const std::string shared = "shared" + Decimal(index);
  std::string text = index == 0 ? ".globl _start\n_start: .byte 0xc3\n" : "";
  std::string pointers = Join({".data\n.globl ", shared, "\n", shared, ": ", word, " shared",
                               Decimal(choose(count)), "\n"});
  for (size_t left = 1 + choose(5); left > 0; --left) {
    const std::string label = "part" + Decimal(left);  // The same in every file.
    text += RandomSection(choose, label, word) + "\n";
    pointers += Join({word, " ", label, " + 1\n.long ", label, " - .\n"});
  }
  text += pointers;
  text += Perhaps(choose, {".weak either\neither: " + word + " either\n",
                           ".weak absent\n" + word + " absent + 2\n", ".comm block, 24, 8\n"});
  text += Perhaps(choose, {".section .data.once,\"awG\",@progbits,once,comdat\n.weak once\nonce: " +
                           word + " once, " + Decimal(index) + "\n"});
  return text + Perhaps(choose, {".section .note.GNU-stack,\"\",@progbits\n"});
}

std::string RandomScript(const Choose& choose, bool elf32) {
  const std::string high = Perhaps(choose, {elf32 ? "0xc0000000" : "0xffffffff80000000"});
  std::string text = OneOf(choose, {"", "ENTRY(_start)"}) + "\nSECTIONS {\n. = " + high + " + ";
  text += OneOf(choose, {"1M", "0x7c00", "4M + SIZEOF_HEADERS"}) + ";\n";
  int symbols = 0;
  for (const std::string name : {".boot", ".text", ".rodata", ".data", ".stack", ".bss", ".tail"}) {
    if (name != ".text" && choose(4) == 0) continue;
    text += Perhaps(choose, {". = ALIGN(4K); ", ". = ALIGN(16); ", ". += 0x3000; "});
    text += RandomSymbol(choose, symbols);
    text += name + Perhaps(choose, {" BLOCK(4K)", " ALIGN(64)", " ."});
    if (name == ".stack") text += Perhaps(choose, {" (NOLOAD)"});
    text += high.empty() ? " : " : Join({" : AT(ADDR(", name, ") - ", high, ") "});
    text += Perhaps(choose, {"ALIGN(4K) ", "ALIGN(8) "}) + "{ ";
    text += RandomSymbol(choose, symbols);
    if (name == ".stack") {
      text += ". = . + 0x1000;";
    } else if (name == ".tail") {
      text += OneOf(choose, {"LONG(5)", "BYTE(1) QUAD(.)", "SHORT(2) . = ALIGN(8);"});
    } else {
      text +=
          OneOf(choose, {"*(" + name + ")", "*(" + name + "*)", "KEEP(*(SORT(" + name + "*)))"});
    }
    text += " " + RandomSymbol(choose, symbols);
    text += "}" + Perhaps(choose, {"", " =0x90"}) + "\n";
    text += Perhaps(choose, {Join({"size", name, " = SIZEOF(", name, ");\n"})});
  }
  return text + "end = .;\n}\n";
}

}  // namespace smith::link
