#include "harness/toolchains/smith.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "corpus/files.h"
#include "harness/mutation/nature.h"
#include "harness/system/scratch.h"
#include "mutants/injection.h"
#include "toolchain/files.h"
#include "toolchain/i8080/smith80.h"
#include "toolchain/pdp8/smith8.h"

namespace assay {
namespace {

// The job's own files are in memory already.
class JobFiles : public smith::Files {
 public:
  explicit JobFiles(const BuildJob& job) {
    for (const Source& source : job.sources) texts_[source.path.native()] = source.text;
    if (job.script) texts_[job.script->path.native()] = job.script->text;
  }

  std::optional<std::string_view> Read(const std::string& path) override {
    if (const auto found = texts_.find(path); found != texts_.end()) return found->second;
    // Where assay was started is no part of a case.
    return path.starts_with('/') ? disk_.Read(path) : std::nullopt;
  }

  std::optional<std::vector<std::string>> List(const std::string& folder) override {
    return disk_.List(folder);
  }

 private:
  std::map<std::string_view, std::string_view> texts_;
  smith::DiskFiles disk_;
};

class SmithToolchain : public Toolchain {
 public:
  SmithToolchain(std::string name, std::unique_ptr<mutants::EventSeam> seam)
      : Toolchain(std::move(name)), seam_(std::move(seam)) {}

  std::optional<std::string> Lacks(const std::string& /*target*/,
                                   bool /*has_script*/) const override {
    return std::nullopt;
  }
  Words Programs(const std::string& /*target*/) const override { return {}; }
  std::optional<std::string> Identity(const std::string& /*target*/) const override {
    return std::nullopt;
  }

  Result<Built> Build(const BuildJob& job) override {
    return AsBuilt(RunSmithFor(job, seam_.get()));
  }

 private:
  std::unique_ptr<mutants::EventSeam> seam_;
};

class TextObjectToolchain : public Toolchain {
 public:
  TextObjectToolchain(std::string name, std::unique_ptr<Toolchain> finisher)
      : Toolchain(std::move(name)), finisher_(std::move(finisher)) {}

  std::optional<std::string> Lacks(const std::string& target, bool has_script) const override {
    return finisher_->Lacks(target, has_script);
  }
  Words Programs(const std::string& target) const override { return finisher_->Programs(target); }
  std::optional<std::string> Identity(const std::string& /*target*/) const override {
    return std::nullopt;
  }

  Result<Built> Build(const BuildJob& job) override {
    const Result<std::shared_ptr<Scratch>> scratch = Scratch::Make();
    if (!scratch) return Fail(scratch);
    BuildJob objects = job;
    for (size_t index = 0; index < job.sources.size(); ++index) {
      Source& source = objects.sources[index];
      smith::Options options = SmithOptions(job);
      options.inputs = {source.path};
      options.script.clear();
      options.format = smith::OutputFormat::kTextObject;
      Built object = AsBuilt(RunSmith(job, options));
      if (!object.Succeeded()) return object;
      source.path = (*scratch)->Path() / fmt::format("{}.s", index);
      source.text = std::move(object.image);
      if (auto written = WriteFile(source.path, source.text); !written) return Fail(written);
    }
    return finisher_->Build(objects);
  }

 private:
  std::unique_ptr<Toolchain> finisher_;
};

}  // namespace

smith::Options SmithOptions(const BuildJob& job) {
  smith::Options options{.script = job.script ? job.script->path : "", .elf32 = job.bits == 32};
  for (const Source& source : job.sources) {
    options.inputs.push_back(source.path);
    // smith looks beside each input by itself.
    if (source.path.parent_path() == source.IncludeFolder()) continue;
    if (!std::ranges::contains(options.include_folders, source.IncludeFolder().native())) {
      options.include_folders.push_back(source.IncludeFolder());
    }
  }
  return options;
}

smith::Product RunSmith(const BuildJob& job, const smith::Options& options, smith::Seam* seam) {
  JobFiles files(job);
  return smith::Build(options, files, seam);
}

smith::Product RunSmithFor(const BuildJob& job, mutants::EventSeam* seam) {
  const smith::Options options = SmithOptions(job);
  JobFiles files(job);
  if (job.target == "pdp8") return smith::pdp8::Build({.inputs = options.inputs}, files, seam);
  if (job.target == "cpm") {
    return smith::i8080::LinkFiles(options.inputs, smith::i8080::CpmProgram(), files, seam);
  }
  return smith::Build(options, files, seam);
}

Built AsBuilt(smith::Product product) {
  if (product.errors.empty()) return {.image = std::move(product.image)};
  Built built{.outcome = Built::Outcome::kRejected, .problem = "smith exited with 1"};
  for (const smith::Diagnostic& error : product.errors) built.messages += smith::Format(error);
  return built;
}

Result<std::unique_ptr<Toolchain>> MakeSmithToolchain(const std::string& mutant) {
  if (mutant.empty()) return std::make_unique<SmithToolchain>("smith", nullptr);
  return MutantNamed(mutant).transform(
      [&](const mutants::Mutant& found) -> std::unique_ptr<Toolchain> {
        return std::make_unique<SmithToolchain>("smith with " + mutant, mutants::Inject(found));
      });
}

std::unique_ptr<Toolchain> MakeTextObjectToolchain(std::string name,
                                                   std::unique_ptr<Toolchain> finisher) {
  return std::make_unique<TextObjectToolchain>(std::move(name), std::move(finisher));
}

}  // namespace assay
