#include <fmt/core.h>

#include "harness/commands/command.h"
#include "harness/pipeline/csmith.h"
#include "harness/pipeline/selection.h"
#include "reports/check_text.h"
#include "reports/printable.h"

namespace assay {
namespace {

class GenerateCommand : public Command {
 public:
  void Declare(Parser& parser) override {
    parser.Add("DIR", "", folder_, "Where to write the programs", {.required = true});
    parser.Add("--seed", "N", seed_, "Chooses registers and values; 1 gives the bundled set");
    parser.Add("--csmith", "COUNT", csmith_count_, "Write so many of Csmith's C programs instead",
               {.range = {{1, 1e6}}});
    parser.Add("--target", "NAME", target_, "Of Csmith's programs; default: linux64",
               {.choices = {"linux64", "linux32"}});
  }

  Result<int> Run(Console& console) override {
    if (!target_.empty() && csmith_count_ == 0) return Fail("--target goes with --csmith");
    return Write(console).transform([&](size_t count) {
      console.out << fmt::format("{} from seed {} in {}\n", reports::Counted(count, "program"),
                                 seed_, reports::Printable(folder_));
      return 0;
    });
  }

 private:
  Result<size_t> Write(Console& console) const {
    Progress progress(console, "generating", csmith_count_);
    if (csmith_count_ == 0) return WriteGenerated(seed_, folder_);
    const std::optional<Csmith> csmith = Csmith::Find();
    if (!csmith) return Fail(std::string("--csmith needs Csmith: ") + kInstallCsmith);
    for (uint64_t seed = seed_, made = 0; made < csmith_count_; ++seed) {
      const auto source = csmith->WriteCase(seed, target_.empty() ? "linux64" : target_, folder_);
      if (!source) return Fail(source);
      if (!*source) continue;
      ++made;
      progress.Advance();
    }
    return csmith_count_;
  }

  std::string folder_;
  uint64_t csmith_count_ = 0;
  std::string target_;
  uint64_t seed_ = 1;
};

}  // namespace

std::unique_ptr<Command> MakeGenerateCommand() { return std::make_unique<GenerateCommand>(); }

}  // namespace assay
