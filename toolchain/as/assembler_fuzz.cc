// Any text, in either syntax and for either ELF class, must build or be refused, and alike with
// and without the short cuts that a seam turns off.
#include <cstdint>
#include <cstdlib>
#include <string>

#include "toolchain/memory_files.h"
#include "toolchain/seam.h"
#include "toolchain/smith.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string text(reinterpret_cast<const char*>(data), size);
  smith::MemoryFiles files(
      {{"att.s", text}, {"intel.s", ".intel_syntax noprefix\n" + text}, {"data", "1234"}});
  for (const char* input : {"att.s", "intel.s"}) {
    const smith::Options options = {.inputs = {input}, .elf32 = size % 4 == 0};
    const smith::Product product = smith::Build(options, files);
    smith::Seam idle;
    const smith::Product plain = smith::Build(options, files, &idle);
    if (product.errors.size() != plain.errors.size()) std::abort();
    if (product.errors.empty() && product.image != plain.image) std::abort();
    if (product.errors.empty() && product.image.empty()) std::abort();
    for (const smith::Diagnostic& error : product.errors) smith::Format(error);
  }
  return 0;
}
