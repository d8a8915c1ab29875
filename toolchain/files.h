// All of smith's dealings with the operating system.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "toolchain/buffer.h"
#include "toolchain/smith.h"

namespace smith {

// Reads each path once.
class DiskFiles : public Files {
 public:
  enum class Use : uint8_t {
    kInProcess,
    // A program of its own also reads pipes, which may block, and maps large files, which is faster
    // but kills the process if another truncates one meanwhile. It may also tune the heap.
    kProgram,
  };

  explicit DiskFiles(Use use = Use::kInProcess) : use_(use) {}
  DiskFiles(const DiskFiles&) = delete;
  DiskFiles& operator=(const DiskFiles&) = delete;
  ~DiskFiles() override;

  std::optional<std::string_view> Read(const std::string& path) override;
  void Rest(const std::string& path) override;
  std::string Failure() const override { return failure_; }
  std::optional<std::vector<std::string>> List(const std::string& folder) override;

  // Whether `path` is another name, or the same one, for a regular file that has been read.
  bool HasRead(const std::string& path) const;

 private:
  struct File {
    std::string_view text;
    Buffer<char> copy;  // Empty if the file is mapped.
    std::pair<uint64_t, uint64_t> identity;
  };

  // Returns why it failed, or nothing.
  std::string Fill(int descriptor, File& file);

  Use use_;
  uint64_t bytes_read_ = 0;
  std::map<std::string, File> files_;
  std::string failure_;
};

struct OutputFile {
  std::string path;
  std::string_view bytes;
  bool executable = false;
};

// Writes every file beside its path, and only then renames them into place, so that a failure
// leaves the old ones alone. A device, a pipe or a link that leads to no named file is written in
// place.
std::optional<Diagnostic> ReplaceFiles(std::span<const OutputFile> outputs);

// Whether two paths are equal, or lead to the same regular file.
bool IsSameFile(const std::string& a, const std::string& b);

enum class Stream : uint8_t { kOutput = 1, kError = 2 };
void Print(Stream stream, std::string_view text);

}  // namespace smith
