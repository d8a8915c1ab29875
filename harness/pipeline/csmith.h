// Random C programs from Csmith, as cases.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "corpus/error.h"

namespace assay {

inline constexpr char kInstallCsmith[] = "install csmith and libcsmith-dev";

class Csmith {
 public:
  // Nothing if it is not installed.
  static std::optional<Csmith> Find();

  // Writes the program of this seed into `folder`, and gives its path; nothing if it runs too long.
  // The case expects what the program prints when it is built with the system's C library.
  Result<std::optional<std::filesystem::path>> WriteCase(uint64_t seed, const std::string& target,
                                                         const std::filesystem::path& folder) const;

 private:
  explicit Csmith(const std::filesystem::path& headers) : include_flag_("-I" + headers.string()) {}

  std::string include_flag_;
};

}  // namespace assay
