#include "harness/system/replace_file.h"

#include "toolchain/files.h"

namespace assay {

Result<void> ReplaceFile(const std::filesystem::path& path, std::string_view contents) {
  std::error_code reported_by_the_write;
  std::filesystem::create_directories(path.parent_path(), reported_by_the_write);
  const smith::OutputFile output[] = {{path, contents}};
  if (const auto problem = smith::ReplaceFiles(output)) return Fail(problem->message, path);
  return {};
}

}  // namespace assay
