#include "harness/pipeline/program.h"

#include "harness/system/replace_file.h"

namespace assay {

namespace fs = std::filesystem;

Result<Source> Program::MakeSource(const fs::path& origin, const std::string& name,
                                   std::string text) {
  if (!scratch) {
    Result<std::shared_ptr<Scratch>> made = Scratch::Make();
    if (!made) return Fail(made);
    scratch = std::move(*made);
  }
  fs::path path = scratch->Path() / name;
  for (int copy = 2; fs::exists(path); ++copy) path = scratch->Path() / std::to_string(copy) / name;
  if (auto written = ReplaceFile(path, text); !written) return Fail(written);
  return Source{.path = path, .origin = origin, .text = std::move(text)};
}

}  // namespace assay
