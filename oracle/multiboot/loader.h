// Reads a kernel as the Multiboot specification, version 0.6.96, has a boot loader read it.
#pragma once

#include <cstdint>
#include <expected>
#include <string>
#include <string_view>
#include <vector>

#include "oracle/image.h"

namespace assay::oracle::multiboot {

constexpr uint32_t kHeaderMagic = 0x1badb002;

// Whether the file has the magic number where a header may be, even if the rest is wrong.
bool HasMagic(std::string_view file);

// An ELF file of either class, or any file whose header gives the load addresses.
std::expected<Image, std::string> Load(std::string file);

// What goes into physical memory.
struct Placement {
  struct Piece {
    uint64_t address = 0;
    uint64_t size = 0;  // What lies past `bytes` is zero.
    std::string bytes;
  };

  std::vector<Piece> pieces;
  uint64_t entry = 0;
};

// Of an image that Load gave.
Placement Place(const Image& image);

}  // namespace assay::oracle::multiboot
