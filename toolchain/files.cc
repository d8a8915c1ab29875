#include "toolchain/files.h"

#include <dirent.h>
#include <fcntl.h>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "toolchain/diagnostics.h"
#include "toolchain/limits.h"

namespace smith {
namespace {

constexpr size_t kSmallestMappedFile = 64 * 1024;
constexpr size_t kSmallBuildBytes = 64 * 1024;
constexpr size_t kPipeBlock = 64 * 1024;

using Identity = std::pair<uint64_t, uint64_t>;

std::optional<Identity> IdentityOf(const std::string& path) {
  struct stat status;
  if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return Identity(status.st_dev, status.st_ino);
}

// The file is laid over one byte more of zeros, so a NUL follows it even if it ends a page.
const char* MapWithSentinel(int descriptor, size_t size) {
  void* const room = mmap(nullptr, size + 1, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (room == MAP_FAILED) return nullptr;
  const int flags = MAP_PRIVATE | MAP_FIXED | MAP_POPULATE;
  return mmap(room, size, PROT_READ, flags, descriptor, 0) == room ? static_cast<char*>(room)
                                                                   : nullptr;
}

// For the heap's next megabytes. Page faults would otherwise take a fifth of the time. Not for all
// of it: a virtual machine's host takes idle huge pages back, and is slow to return many.
void UseHugePages() {
  constexpr uintptr_t kHugePage = 2 * kMebibyte;
  constexpr size_t kHugeBytes = 4 * kHugePage;
  constexpr size_t kPastFreeBlocks = 512 * 1024;
  constexpr int kHeap = 64 * kMebibyte;
  mallopt(M_TOP_PAD, kHeap);
  mallopt(M_MMAP_THRESHOLD, kHeap / 2);
  // This grows the heap. The block is never touched, and ends at a huge page's boundary.
  static void* volatile skipped = std::malloc(kPastFreeBlocks);
  const uintptr_t address = reinterpret_cast<uintptr_t>(skipped);
  const uintptr_t boundary = (address + kPastFreeBlocks + kHugePage) & ~(kHugePage - 1);
  madvise(reinterpret_cast<void*>(boundary), kHugeBytes, MADV_HUGEPAGE);
  skipped = std::realloc(skipped, boundary - address);
}

bool WriteAll(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count < 0) return false;
    bytes.remove_prefix(count);
  }
  return true;
}

int Create(const std::string& path, int how, const OutputFile& output) {
  return open(path.c_str(), O_WRONLY | O_CREAT | how, output.executable ? 0777 : 0666);
}

// Closes the descriptor, which may be that of a failed open.
bool WriteAndClose(int descriptor, std::string_view bytes) {
  if (descriptor < 0) return false;
  const bool written = WriteAll(descriptor, bytes);
  return close(descriptor) == 0 && written;
}

// While one exists, Ctrl-C and its like wait.
class HeldSignals {
 public:
  HeldSignals() {
    sigset_t held;
    sigemptyset(&held);
    for (const int signal : {SIGHUP, SIGINT, SIGTERM}) sigaddset(&held, signal);
    sigprocmask(SIG_BLOCK, &held, &before_);
  }
  ~HeldSignals() { sigprocmask(SIG_SETMASK, &before_, nullptr); }

 private:
  sigset_t before_;
};

// The name to rename a new file to. A symbolic link stays, and what it leads to is replaced.
// Nothing for a device or a pipe, or for a link to a file that has no name, as /dev/stdout may be.
std::optional<std::string> NameToReplace(const std::string& path) {
  struct stat status;
  if (lstat(path.c_str(), &status) != 0 || S_ISREG(status.st_mode)) return path;
  char real[PATH_MAX];
  if (!IdentityOf(path) || realpath(path.c_str(), real) == nullptr) return std::nullopt;
  return real;
}

// An output on its way into place.
class StagedFile {
 public:
  StagedFile() = default;
  StagedFile(const StagedFile&) = delete;
  ~StagedFile() {
    if (!temporary_.empty()) unlink(temporary_.c_str());
  }

  bool Write(const OutputFile& output, std::string target) {
    target_ = std::move(target);
    const std::string_view folder = std::string_view(target_).substr(0, target_.rfind('/') + 1);
    for (int attempt = 0;; ++attempt) {
      std::string name = Join({folder, ".smith-", Decimal(getpid()), "-", Decimal(attempt)});
      const int descriptor = Create(name, O_EXCL, output);
      if (descriptor < 0 && errno == EEXIST) continue;
      if (descriptor >= 0) temporary_ = std::move(name);
      return WriteAndClose(descriptor, output.bytes);
    }
  }

  bool Commit() {
    // Renaming over a file makes ext4 start writing to the disk, which can take longer than the
    // build. An exchange is just as atomic, where the file system has it, and leaves the old file
    // to unlink.
    if (IdentityOf(target_) &&
        renameat2(AT_FDCWD, temporary_.c_str(), AT_FDCWD, target_.c_str(), RENAME_EXCHANGE) == 0) {
      return true;
    }
    if (rename(temporary_.c_str(), target_.c_str()) != 0) return false;
    temporary_.clear();
    return true;
  }

 private:
  std::string target_;
  std::string temporary_;
};

Diagnostic CannotWrite(const OutputFile& output) {
  return {.file = output.path, .message = Join({"cannot write it: ", std::strerror(errno)})};
}

}  // namespace

DiskFiles::~DiskFiles() {
  for (const auto& [path, file] : files_) {
    if (file.copy.empty()) munmap(const_cast<char*>(file.text.data()), file.text.size() + 1);
  }
}

std::optional<std::string_view> DiskFiles::Read(const std::string& path) {
  if (const auto known = files_.find(path); known != files_.end()) return known->second.text;
  const int descriptor =
      open(path.c_str(), O_RDONLY | O_CLOEXEC | (use_ == Use::kProgram ? 0 : O_NONBLOCK));
  if (descriptor < 0) {
    failure_ = std::strerror(errno);
    return std::nullopt;
  }
  File file;
  failure_ = Fill(descriptor, file);
  close(descriptor);
  if (!failure_.empty()) return std::nullopt;
  return files_.emplace(path, std::move(file)).first->second.text;
}

void DiskFiles::Rest(const std::string& path) {
  // A mapped file's pages come back from the file if they are needed.
  const auto known = files_.find(path);
  if (known == files_.end() || !known->second.copy.empty()) return;
  const std::string_view text = known->second.text;
  madvise(const_cast<char*>(text.data()), text.size(), MADV_DONTNEED);
}

std::string DiskFiles::Fill(int descriptor, File& file) {
  struct stat status;
  if (fstat(descriptor, &status) != 0) return std::strerror(errno);
  if (!S_ISREG(status.st_mode) && !(S_ISFIFO(status.st_mode) && use_ == Use::kProgram)) {
    return "it is not a regular file";
  }
  file.identity = {status.st_dev, status.st_ino};
  const size_t size = status.st_size;
  const bool was_small = std::exchange(bytes_read_, bytes_read_ + size) < kSmallBuildBytes;
  if (use_ == Use::kProgram && was_small && bytes_read_ >= kSmallBuildBytes) UseHugePages();
  if (use_ == Use::kProgram && size >= kSmallestMappedFile && size <= kMaxSourceBytes) {
    const char* const text = MapWithSentinel(descriptor, size);
    if (text == nullptr) return std::strerror(errno);
    file.text = {text, size};
    return {};
  }
  for (;;) {
    if (std::max(size, file.copy.size()) > kMaxSourceBytes) {
      return Join({"it passes the limit of ", Mebibytes(kMaxSourceBytes)});
    }
    const size_t wanted = file.copy.size() <= size ? size + 1 - file.copy.size() : kPipeBlock;
    const ssize_t count = read(descriptor, file.copy.Reserve(wanted), wanted);
    if (count < 0) return std::strerror(errno);
    if (count == 0) break;
    file.copy.Commit(count);
  }
  file.copy.push_back('\0');
  file.text = {file.copy.data(), file.copy.size() - 1};
  return {};
}

std::optional<std::vector<std::string>> DiskFiles::List(const std::string& folder) {
  DIR* const stream = opendir(folder.c_str());
  if (stream == nullptr) return std::nullopt;
  std::vector<std::string> paths;
  while (const dirent* entry = readdir(stream)) {
    std::string path = Join({folder, folder.ends_with('/') ? "" : "/", entry->d_name});
    if (entry->d_type == DT_REG || IdentityOf(path)) paths.push_back(std::move(path));
  }
  closedir(stream);
  std::ranges::sort(paths);
  return paths;
}

bool DiskFiles::HasRead(const std::string& path) const {
  const std::optional<Identity> identity = IdentityOf(path);
  return std::ranges::any_of(files_,
                             [&](const auto& file) { return file.second.identity == identity; });
}

std::optional<Diagnostic> ReplaceFiles(std::span<const OutputFile> outputs) {
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on file size then fails the write, and we clean up.
  std::vector<std::pair<const OutputFile*, std::string>> regular;
  for (const OutputFile& output : outputs) {
    if (std::optional<std::string> name = NameToReplace(output.path)) {
      regular.emplace_back(&output, std::move(*name));
    } else if (!WriteAndClose(Create(output.path, O_TRUNC, output), output.bytes)) {
      return CannotWrite(output);
    }
  }
  const HeldSignals held;
  std::vector<StagedFile> staged(regular.size());
  for (size_t i = 0; i < regular.size(); ++i) {
    auto& [output, name] = regular[i];
    if (!staged[i].Write(*output, std::move(name))) return CannotWrite(*output);
  }
  for (size_t i = 0; i < regular.size(); ++i) {
    if (!staged[i].Commit()) return CannotWrite(*regular[i].first);
  }
  return std::nullopt;
}

bool IsSameFile(const std::string& a, const std::string& b) {
  const std::optional<Identity> identity = IdentityOf(a);
  return a == b || (identity && identity == IdentityOf(b));
}

void Print(Stream stream, std::string_view text) { WriteAll(static_cast<int>(stream), text); }

}  // namespace smith
