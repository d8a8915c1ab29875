// Gives any bytes to every target's loader, and starts the Linux processes among them.
#include <cstdint>
#include <string>

#include "oracle/linux/startup.h"
#include "oracle/target.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string file(reinterpret_cast<const char*>(data), size);
  assay::oracle::GuessTarget("image", file);
  for (const assay::oracle::Target& target : assay::oracle::Targets()) {
    const auto image = target.load(file);
    if (image && target.name.starts_with("linux"))
      (void)assay::oracle::linux_model::Start(*image, {});
  }
  return 0;
}
