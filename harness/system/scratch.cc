#include "harness/system/scratch.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

namespace assay {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kUniquePart = "XXXXXX";

fs::path scratch_root;

Result<fs::path> MakeFolderLike(std::string pattern) {
  if (mkdtemp(pattern.data()) != nullptr) return pattern;
  return Fail(fmt::format("cannot make a temporary folder: {}", std::strerror(errno)),
              fs::path(pattern).parent_path());
}

}  // namespace

Result<fs::path> ScratchRoot() {
  if (!scratch_root.empty()) return scratch_root;
  std::error_code problem;
  const fs::path temporary = fs::temp_directory_path(problem);
  if (problem) return Fail("TMPDIR is no use: " + problem.message());
  Result<fs::path> made = MakeFolderLike(fs::absolute(temporary) / "assay-XXXXXX");
  if (made) scratch_root = *made;
  return made;
}

void RemoveScratchRoot() {
  std::error_code ignored;
  if (!scratch_root.empty()) fs::remove_all(std::exchange(scratch_root, {}), ignored);
}

std::string WithoutScratchFolders(std::string text) {
  if (scratch_root.empty()) return text;
  const std::string root = scratch_root.string() + "/";
  for (size_t at = text.find(root); at != std::string::npos; at = text.find(root, at)) {
    text.erase(at, root.size() + kUniquePart.size() + 1);
  }
  return text;
}

Result<std::shared_ptr<Scratch>> Scratch::Make() {
  return ScratchRoot()
      .and_then([](const fs::path& root) { return MakeFolderLike(root / kUniquePart); })
      .transform([](const fs::path& path) { return std::make_shared<Scratch>(path); });
}

Scratch::Scratch(fs::path path) : path_(std::move(path)), owner_(getpid()) {}

Scratch::~Scratch() {
  std::error_code ignored;
  if (owner_ == getpid()) fs::remove_all(path_, ignored);
}

}  // namespace assay
