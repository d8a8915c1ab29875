#include "corpus/files.h"

#include <fmt/core.h>

#include <cerrno>
#include <cstring>
#include <fstream>

namespace assay {

namespace fs = std::filesystem;

Result<std::string> ReadFile(const fs::path& path) {
  std::error_code problem;
  const auto size = fs::file_size(path, problem);
  if (problem) return Fail("cannot read: " + problem.message(), path);
  std::string contents(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(contents.data(), size)) {
    return Fail(fmt::format("cannot read: {}", std::strerror(errno)), path);
  }
  return contents;
}

Result<void> WriteFile(const fs::path& path, std::string_view contents) {
  std::ofstream file(path, std::ios::binary);
  file << contents;
  file.close();
  if (!file) return Fail(fmt::format("cannot write: {}", std::strerror(errno)), path);
  return {};
}

}  // namespace assay
