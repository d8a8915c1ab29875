#include "corpus/discover.h"

#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <map>

namespace assay::corpus {
namespace {

namespace fs = std::filesystem;

std::string LastName(const fs::path& path) {
  const fs::path normal = fs::absolute(path).lexically_normal();
  return (normal.has_filename() ? normal : normal.parent_path()).filename();
}

class Walk {
 public:
  explicit Walk(const std::set<std::string>& extensions) : extensions_(extensions) {}

  Result<void> VisitRoot(const Root& root) {
    const fs::path path =
        root.path.filename() == kCaseFile ? root.path.parent_path() / "" : root.path;
    std::error_code problem;
    const fs::file_status status = fs::status(path.empty() ? "." : path, problem);
    if (problem) return Fail(problem.message(), root.path);
    if (!fs::is_directory(status) && !extensions_.contains(path.extension())) {
      return Fail(fmt::format("not a case: a case is a folder with {}, or a file that ends in {}",
                              kCaseFile, fmt::join(extensions_, ", ")),
                  path);
    }
    return Visit(path.empty() ? "." : path, root.prefix);
  }

  std::vector<Case> Finish() && {
    std::ranges::sort(cases_, {}, &Case::name);
    return std::move(cases_);
  }

 private:
  Result<void> Visit(const fs::path& path, const std::string& name) {
    const bool source = extensions_.contains(path.extension());
    struct stat status{};
    if (stat(path.c_str(), &status) != 0) {
      // A broken link matters only if it stands for a case.
      return source ? Fail(std::strerror(errno), path) : Result<void>();
    }
    const bool folder = S_ISDIR(status.st_mode);
    if (!folder && !source) return {};
    // Also ends loops of symbolic links.
    if (!seen_.emplace(status.st_dev, status.st_ino).second) return {};
    std::error_code ignored;
    if (folder && !fs::exists(path / kCaseFile, ignored)) return VisitFolder(path, name);

    Result<Case> found = LoadCase(path);
    if (!found) return Fail(found);
    found->name = name.empty() ? LastName(path) : name;
    cases_.push_back(std::move(*found));
    return {};
  }

  Result<void> VisitFolder(const fs::path& folder, const std::string& name) {
    std::error_code problem;
    // Links come last, so that a case is known by its own name.
    std::set<std::pair<bool, std::string>> entries;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, problem)) {
      entries.emplace(entry.is_symlink(), entry.path().filename());
    }
    if (problem) return Fail(problem.message(), folder);
    for (const auto& [link, entry] : entries) {
      if (entry.starts_with('.')) continue;
      if (auto visited = Visit(folder / entry, fs::path(name) / entry); !visited) return visited;
    }
    return {};
  }

  const std::set<std::string>& extensions_;
  std::set<std::pair<dev_t, ino_t>> seen_;
  std::vector<Case> cases_;
};

}  // namespace

std::vector<Root> NameRoots(const std::vector<std::string>& paths) {
  if (paths.size() == 1) return {{paths.front(), ""}};
  std::map<std::string, int> uses;
  for (const std::string& path : paths) ++uses[LastName(path)];
  std::vector<Root> roots;
  for (const std::string& path : paths) {
    const std::string name = LastName(path);
    roots.push_back({path, uses[name] == 1 ? name : fs::path(path).lexically_normal().string()});
  }
  return roots;
}

Result<std::vector<Case>> Discover(const std::vector<Root>& roots,
                                   const std::set<std::string>& extensions) {
  Walk walk(extensions);
  for (const Root& root : roots) {
    if (auto visited = walk.VisitRoot(root); !visited) return Fail(visited);
  }
  return std::move(walk).Finish();
}

}  // namespace assay::corpus
