#include "oracle/cpm/cpm.h"

#include <fmt/core.h>

#include "oracle/cpm/machine.h"

namespace assay::oracle {
namespace {

// DOS has the same suffix. A CP/M file is whole records, calls or jumps to address 5, and does not
// set ah and then interrupt.
bool LooksLikeCpm(std::string_view path, std::string_view file) {
  using namespace std::string_view_literals;
  constexpr size_t kRecord = 128;
  if (path.ends_with(".cpm")) return true;
  if ((!path.ends_with(".com") && !path.ends_with(".COM")) || file.size() % kRecord != 0) {
    return false;
  }
  for (size_t at = file.find("\xcd\x21", 2); at != file.npos; at = file.find("\xcd\x21", at + 1)) {
    if (file[at - 2] == '\xb4' || file[at - 1] == '\x4c') return false;
  }
  return file.contains("\xcd\x05\x00"sv) || file.contains("\xc3\x05\x00"sv);
}

std::expected<Image, std::string> LoadCpmProgram(std::string file) {
  constexpr size_t kRoom = cpm::kSystemStart - cpm::kProgramStart;
  if (file.empty() || file.size() > kRoom) {
    return std::unexpected(
        fmt::format("a CP/M program has from 1 to {} bytes, and this has {}", kRoom, file.size()));
  }
  Segment segment{.address = cpm::kProgramStart, .size = file.size(), .bytes = file};
  return Image{.file = std::move(file),
               .bits = 8,
               .entry = cpm::kProgramStart,
               .segments = {std::move(segment)}};
}

class CpmExecutor : public Executor {
 public:
  Observation Run(const Image& image, const Inputs& inputs, const Limits& limits,
                  const Probes& probes) override {
    return cpm::Execute(image, inputs, limits, probes);
  }
};

std::unique_ptr<Executor> MakeCpmExecutor(ExecutorChoice choice, const ToolRunner& /*runner*/) {
  return choice == ExecutorChoice::kAuto ? std::make_unique<CpmExecutor>() : nullptr;
}

}  // namespace

Target CpmTarget() {
  return {.name = "cpm",
          .x86 = false,
          .recognises = LooksLikeCpm,
          .load = LoadCpmProgram,
          .make_executor = MakeCpmExecutor};
}

}  // namespace assay::oracle
