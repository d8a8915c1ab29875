// A process as execve leaves it.
#pragma once

#include <expected>
#include <map>
#include <string>

#include "oracle/image.h"
#include "oracle/linux/regions.h"
#include "oracle/observation.h"

namespace assay::oracle::linux_model {

// Registers that are not named here are zero.
struct Startup {
  int bits = 64;
  uint64_t entry = 0;
  uint64_t stack_pointer = 0;
  uint64_t heap_start = 0;
  bool read_implies_execute = false;
  Regions regions;
  std::map<uint64_t, std::string> pages;  // Whole ones, by address. The others are zero.
};

// An ELF file that Linux would start. A position-independent one is moved to where it will run.
std::expected<Image, std::string> LoadExecutable(std::string file, int bits);

// The error says what the model lacks.
std::expected<Startup, std::string> Start(const Image& image, const Inputs& inputs);

// The low bytes of a number, as the guest stores them.
std::string GuestBytes(uint64_t value, int size);

}  // namespace assay::oracle::linux_model
