#include "harness/system/cache.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstdlib>
#include <sstream>
#include <vector>

#include "corpus/files.h"
#include "harness/system/process.h"
#include "harness/version.h"

namespace assay {
namespace {

namespace fs = std::filesystem;

constexpr size_t kChecksumSize = 32;
constexpr char kLoader[] = "/lib64/ld-linux-x86-64.so.2";  // Fixed by the x86-64 ABI.
constexpr std::string_view kEntryPrefix = "assay-";

// Enough for files that only a build or a package manager writes, and too large to read each run.
std::string SizeAndTime(const fs::path& file) {
  std::error_code ignored;
  return fmt::format("{} {}", fs::file_size(file, ignored),
                     fs::last_write_time(file, ignored).time_since_epoch().count());
}

// Covers the name, so that an entry copied over another is noticed too.
std::string Checksum(const std::string& name, std::string_view value) {
  return Hash().Add(name).Add(value).Hex();
}

}  // namespace

Cache::Cache(const fs::path& folder, uint64_t size_limit)
    : entries_(fs::absolute(folder) / "entries"),
      size_limit_(size_limit),
      assay_build_(kVersion + SizeAndTime("/proc/self/exe")) {
  std::error_code ignored;
  changed_when_opened_ = fs::last_write_time(entries_, ignored);
}

std::string Cache::EntryName(const Hash& key) const {
  return std::string(kEntryPrefix) + Hash(key).Add(assay_build_).Hex();
}

std::optional<std::string> Cache::Get(const Hash& key) const {
  if (!Enabled()) return std::nullopt;
  const std::string name = EntryName(key);
  Result<std::string> entry = ReadFile(entries_ / name);
  if (!entry || entry->size() < kChecksumSize) return std::nullopt;
  const std::string_view value(entry->data(), entry->size() - kChecksumSize);
  if (!entry->ends_with(Checksum(name, value))) return std::nullopt;
  utimensat(AT_FDCWD, (entries_ / name).c_str(), nullptr, 0);
  entry->resize(value.size());
  return std::move(*entry);
}

void Cache::Put(const Hash& key, std::string_view value) const {
  if (!Enabled()) return;
  const std::string name = EntryName(key);
  std::error_code ignored;
  fs::create_directories(entries_, ignored);
  // In place, so that a killed worker leaves no temporary file. A reader that comes too early
  // finds a wrong checksum.
  std::ignore = WriteFile(entries_ / name, std::string(value) + Checksum(name, value));
}

void Cache::Trim() const {
  std::error_code ignored;
  if (!Enabled() || fs::last_write_time(entries_, ignored) == changed_when_opened_) return;
  struct Entry {
    std::pair<time_t, long> used;
    uint64_t size;
    std::string name;
  };
  std::vector<Entry> entries;
  for (const fs::directory_entry& file : fs::directory_iterator(entries_, ignored)) {
    const std::string name = file.path().filename();
    struct stat status{};
    if (!name.starts_with(kEntryPrefix) || stat(file.path().c_str(), &status) != 0) continue;
    entries.push_back({{status.st_mtim.tv_sec, status.st_mtim.tv_nsec},
                       static_cast<uint64_t>(status.st_blocks) * S_BLKSIZE,
                       name});
  }
  std::ranges::sort(entries, std::greater(), &Entry::used);
  uint64_t total = 0;
  for (const Entry& entry : entries) {
    total += entry.size;
    if (total > size_limit_) fs::remove(entries_ / entry.name, ignored);
  }
}

fs::path DefaultCacheFolder() {
  const char* caches = std::getenv("XDG_CACHE_HOME");
  if (caches != nullptr && fs::path(caches).is_absolute()) return fs::path(caches) / "assay";
  const char* home = std::getenv("HOME");
  return home != nullptr ? fs::path(home) / ".cache/assay" : fs::path();
}

Result<std::string> FingerprintProgram(const fs::path& program) {
  const Result<std::string> binary = ReadFile(program);
  if (!binary) return Fail(binary);
  Hash hash;
  hash.Add(*binary);
  // Much of GNU as and ld lives in libbfd. The loader lists nothing for a script.
  const Result<ProcessResult> listed = RunProcess({{kLoader, "--list", program}});
  if (!listed) return Fail(listed);
  std::istringstream words(listed->standard_output);
  for (std::string word; words >> word;) {
    if (word.starts_with('/')) hash.Add(SizeAndTime(word));
  }
  return hash.Hex();
}

}  // namespace assay
