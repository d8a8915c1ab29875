// The input's two halves are the two builds, as flat images.
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>

#include "oracle/structure/structure.h"

namespace {

assay::oracle::Image FlatImage(const std::string& bytes, int bits) {
  constexpr uint64_t kStart = 0x100;
  return {.bits = bits,
          .entry = kStart,
          .segments = {{.address = kStart,
                        .physical_address = kStart,
                        .size = bytes.size() + 1,
                        .bytes = bytes,
                        .writable = true,
                        .executable = true}}};
}

assay::oracle::Verdict Compare(const assay::oracle::Image& first,
                               const assay::oracle::Image& second) {
  assay::oracle::Builds builds(first, second, {});
  return Conclude(builds, CompareBuilds(builds, {})).verdict;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string bytes(reinterpret_cast<const char*>(data), size);
  const int bits = 16 << size % 3;
  const assay::oracle::Image first = FlatImage(bytes.substr(0, size / 2), bits);
  Compare(first, FlatImage(bytes.substr(size / 2), bits));
  if (Compare(first, first) != assay::oracle::Verdict::kAgree) std::abort();
  return 0;
}
