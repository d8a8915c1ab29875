#include "harness/pipeline/preparer.h"

#include <fmt/core.h>

#include <algorithm>

#include "corpus/files.h"
#include "corpus/variant.h"
#include "harness/installation.h"
#include "harness/pipeline/base64.h"
#include "harness/pipeline/bits.h"
#include "harness/system/wire.h"
#include "harness/system/words.h"
#include "harness/system/workers.h"
#include "harness/toolchains/smith.h"

namespace assay {
namespace {

namespace fs = std::filesystem;

// Some editors write it, and few assemblers read it.
constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

Result<Source> LoadSource(Program& program, const fs::path& path) {
  Result<std::string> text = ReadFile(path);
  if (!text) return Fail(text);
  if (!text->starts_with(kByteOrderMark)) return Source{fs::absolute(path), path, std::move(*text)};
  return program.MakeSource(path, path.filename(), text->substr(kByteOrderMark.size()));
}

Result<Source> LoadFromGcc(Program& program, const fs::path& path) {
  return ReadFile(path).and_then([&](const std::string& text) {
    return program.MakeSource(path, path.filename(), SpellOutBase64(text));
  });
}

Result<void> LoadScript(Program& program, const corpus::Case& subject) {
  const fs::path usual = DataFolder() / "runtime" / (subject.target + ".ld");
  if (!NeedsScript(subject)) return {};
  return LoadSource(program, subject.script.value_or(usual)).transform([&](Source script) {
    program.job.script = std::move(script);
  });
}

Result<void> LoadInputs(Program& program, const corpus::Case& subject) {
  std::vector<std::pair<fs::path, std::string*>> reads;
  if (subject.standard_input) {
    reads.emplace_back(*subject.standard_input, &program.inputs.standard_input);
  }
  if (subject.expect.standard_output) {
    reads.emplace_back(*subject.expect.standard_output,
                       &program.expected.standard_output.emplace());
  }
  for (const std::string& name : subject.files) {
    reads.emplace_back(subject.folder / name, &program.inputs.files[name]);
  }
  for (const auto& [path, contents] : reads) {
    Result<std::string> read = ReadFile(path);
    if (!read) return Fail(read);
    *contents = std::move(*read);
  }
  return {};
}

}  // namespace

bool NeedsScript(const corpus::Case& subject) {
  return subject.script || subject.target == "dos" || subject.target == "multiboot";
}

Words Preparer::Programs(const corpus::Case& subject) const {
  Words programs;
  if (LinksRuntime(subject)) programs.push_back("gcc");
  for (const fs::path& source : subject.sources) {
    if (auto program = compiler_.ProgramFor(source)) programs.push_back(*program);
  }
  return programs;
}

bool Preparer::LinksRuntime(const corpus::Case& subject) const {
  const auto wants = [&](const fs::path& source) { return compiler_.WantsRuntime(source); };
  return subject.target.starts_with("linux") &&
         subject.runtime.value_or(std::ranges::any_of(subject.sources, wants));
}

Result<void> Preparer::Anticipate(const std::vector<corpus::Case>& cases, int jobs) {
  for (const corpus::Case& subject : cases) {
    if (Programs(subject).empty()) continue;
    if (auto done = compiler_.FingerprintGcc(); !done) return done;
    if (!LinksRuntime(subject) || runtimes_.contains(subject.target)) continue;
    if (auto done = CompileRuntime(subject.target, jobs); !done) return done;
  }
  return {};
}

Result<void> Preparer::CompileRuntime(const std::string& target, int jobs) {
  const Result<std::shared_ptr<Scratch>> library = Scratch::Make();
  if (!library) return Fail(library);
  runtimes_[target] = *library;
  std::vector<fs::path> modules;
  for (const fs::path& folder : {DataFolder() / "runtime", DataFolder() / "runtime" / target}) {
    for (const fs::path& path : fs::directory_iterator(folder)) {
      if (path.extension() == ".c" || path.extension() == ".s") modules.push_back(path);
    }
  }
  const Words flags = Concatenate(
      {TargetFlags(target, BitsOfTarget(target)), {"-O2", "-fno-asynchronous-unwind-tables"}});
  const auto assembly = [&](const fs::path& module) -> Result<std::string> {
    if (module.extension() == ".s") return ReadFile(module);
    Result<Built> built = compiler_.RunGcc(module, flags);
    if (!built) return Fail(built);
    if (!built->Succeeded()) return Fail(built->problem + "\n" + built->messages, module);
    return std::move(built->image);
  };
  return ForEachInWorkers(
      modules.size(), jobs, [&](size_t index) { return Encode(assembly(modules[index])); },
      [&](Workers::Reply reply) -> Result<void> {
        if (!reply.answer) return Fail(reply.answer.error(), modules[reply.ticket]);
        const fs::path name = modules[reply.ticket].filename().replace_extension(".s");
        return Decode<Result<std::string>>(*reply.answer).and_then([&](const std::string& text) {
          return WriteFile((*library)->Path() / name, text);
        });
      });
}

std::vector<std::string> Preparer::Variants(const corpus::Case& subject) const {
  const auto is_c = [&](const fs::path& source) { return compiler_.IsC(source); };
  if (std::ranges::none_of(subject.sources, is_c)) return {""};
  if (!subject.variants.empty()) return subject.variants;
  return {corpus::kUsualVariants.begin(), corpus::kUsualVariants.end()};
}

Result<Program> Preparer::Prepare(const corpus::Case& subject, const std::string& variant) const {
  Program program{
      .target = oracle::FindTarget(subject.target),
      .job = {.target = subject.target, .bits = BitsOfCase(subject)},
      .inputs = {.args = subject.args, .until = subject.until},
      .expected = {.exit_code = subject.expect.exit_code, .signal = subject.expect.signal},
      .must_be_rejected = subject.expect.rejected};
  program.limits.work = subject.budget.value_or(program.limits.work);
  for (const fs::path& source : subject.sources) {
    if (auto added = AddSource(program, subject, source, variant); !added) return Fail(added);
    if (program.front_end_failure) return program;
  }
  return LoadScript(program, subject)
      .and_then([&] { return LoadInputs(program, subject); })
      .and_then([&] { return LinksRuntime(subject) ? AddRuntime(program) : Result<void>(); })
      .transform([&] { return std::move(program); });
}

Result<void> Preparer::AddSource(Program& program, const corpus::Case& subject,
                                 const fs::path& path, const std::string& variant) const {
  const auto add = [&](Source source) { program.job.sources.push_back(std::move(source)); };
  if (!compiler_.ProgramFor(path)) {
    return (subject.from_gcc ? LoadFromGcc(program, path) : LoadSource(program, path))
        .transform(add);
  }

  const bool varies = compiler_.IsC(path);
  const Words flags =
      Concatenate({TargetFlags(subject.target, program.job.bits),
                   varies ? *corpus::VariantFlags(variant) : Words{}, subject.cflags});
  Result<Built> built = compiler_.Compile(path, flags);
  if (!built) return Fail(built);
  const bool unasked_intel = varies && subject.variants.empty() && variant.ends_with("intel");
  if (unasked_intel && !(built->Succeeded() && SurvivesIntelSyntax(built->image))) {
    return AddSource(program, subject, path, variant.substr(0, variant.find('-')) + "-att");
  }
  if (!built->Succeeded()) {
    program.front_end_failure = std::move(*built);
    return {};
  }
  const std::string name = path.filename().string() + (varies ? "." + variant : "") + ".s";
  return program.MakeSource(path, name, std::move(built->image)).transform([&](Source source) {
    source.compiled = true;
    add(std::move(source));
  });
}

Result<void> Preparer::AddRuntime(Program& program) const {
  smith::Options options = SmithOptions(program.job);
  options.libraries = {runtimes_.at(program.job.target)->Path()};
  for (const std::string& member : RunSmith(program.job, options).library_members) {
    Result<Source> source = LoadSource(program, member);
    if (!source) return Fail(source);
    program.job.sources.push_back(std::move(*source));
  }
  return {};
}

}  // namespace assay
