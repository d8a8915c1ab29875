#include "harness/pipeline/compiler.h"

#include <algorithm>
#include <regex>

#include "corpus/files.h"
#include "harness/diagnosis/statements.h"
#include "harness/pipeline/base64.h"
#include "harness/system/scratch.h"
#include "harness/system/wire.h"
#include "harness/system/words.h"

namespace assay {
namespace {

namespace fs = std::filesystem;

constexpr char kAssemblyName[] = "output.s";

// gcc's output, which holds as long as the headers that it read are unchanged.
struct Compiled {
  Words headers;
  std::string headers_hash;
  std::string assembly;

  void serialize(auto& archive) { archive(headers, headers_hash, assembly); }
};

Result<std::string> HashHeaders(const Words& headers, const fs::path& folder) {
  Hash hash;
  for (const std::string& header : headers) {
    const Result<std::string> text = ReadFile(folder / header);
    if (!text) return Fail(text);
    hash.Add(*text);
  }
  return hash.Hex();
}

// The prerequisites of the one make rule that -MD writes.
Result<Words> ReadHeaders(const fs::path& rule) {
  Result<Words> words = ReadFile(rule).and_then(SplitWords);
  if (!words) return words;
  words->erase(words->begin());
  std::erase(*words, "\n");
  return words;
}

}  // namespace

const FrontEnd* Compiler::DeclaredFor(const fs::path& source) const {
  const auto found = config_.front_ends.find(source.extension());
  return found == config_.front_ends.end() ? nullptr : &found->second;
}

std::optional<std::string> Compiler::ProgramFor(const fs::path& source) const {
  if (const FrontEnd* declared = DeclaredFor(source)) {
    return ProgramFrom(config_.folder, declared->command.front());
  }
  if (source.extension() == ".c" || source.extension() == ".S") return "gcc";
  return std::nullopt;
}

bool Compiler::IsC(const fs::path& source) const {
  return source.extension() == ".c" && DeclaredFor(source) == nullptr;
}

bool Compiler::WantsRuntime(const fs::path& source) const {
  const FrontEnd* declared = DeclaredFor(source);
  return declared ? declared->runtime : IsC(source);
}

Result<void> Compiler::FingerprintGcc() {
  const std::optional<fs::path> gcc = FindProgram("gcc");
  if (!gcc || !cache_.Enabled() || !gcc_fingerprint_.empty()) return {};
  return FingerprintProgram(*gcc).transform(
      [&](std::string hex) { gcc_fingerprint_ = std::move(hex); });
}

Result<Built> Compiler::Compile(const fs::path& source, const Words& flags) const {
  const FrontEnd* declared = DeclaredFor(source);
  if (declared == nullptr) return RunGcc(fs::absolute(source), flags);
  return Scratch::Make().and_then([&](const std::shared_ptr<Scratch>& scratch) {
    return Run(ExpandWords(declared->command, {{"source", {fs::absolute(source)}},
                                               {"output", {scratch->Path() / kAssemblyName}}}),
               config_.folder, scratch->Path());
  });
}

Result<Built> Compiler::Run(const Words& command, const fs::path& folder,
                            const fs::path& scratch) const {
  return RunSteps({command}, {.folder = folder, .time_limit = time_limit_},
                  scratch / kAssemblyName);
}

Result<Built> Compiler::RunGcc(const fs::path& source, const Words& flags) const {
  const Result<std::string> text = ReadFile(source);
  if (!text) return Fail(text);
  // From the source's folder, so that __FILE__ is the same wherever the corpus lies.
  const fs::path folder = source.parent_path();
  Words command = {"gcc", source.extension() == ".c" ? "-S" : "-E",
                   "./" + source.filename().string()};
  command.insert(command.end(), flags.begin(), flags.end());

  const bool cached = !gcc_fingerprint_.empty();
  const Hash key = Hash().Add(gcc_fingerprint_).AddEach(command).Add(*text);
  if (std::optional<std::string> entry = cached ? cache_.Get(key) : std::nullopt) {
    auto known = Decode<Compiled>(std::move(*entry));
    if (HashHeaders(known.headers, folder) == known.headers_hash) {
      return Built{.image = std::move(known.assembly)};
    }
  }

  const Result<std::shared_ptr<Scratch>> scratch = Scratch::Make();
  if (!scratch) return Fail(scratch);
  const fs::path& work = (*scratch)->Path();
  command.insert(command.end(),
                 {"-MD", "-MT", "rule", "-MF", work / "rule", "-o", work / kAssemblyName});
  Result<Built> built = Run(command, folder, work);
  if (!built || !built->Succeeded()) return built;
  if (source.extension() == ".c") built->image = SpellOutBase64(built->image);
  if (!cached) return built;
  if (const Result<Words> headers = ReadHeaders(work / "rule")) {
    const Result<std::string> hash = HashHeaders(*headers, folder);
    if (hash) cache_.Put(key, Encode(Compiled{*headers, *hash, built->image}));
  }
  return built;
}

Words TargetFlags(const std::string& target, int bits) {
  Words flags = {"-ffreestanding", "-fno-pie", "-fno-stack-protector"};
  const auto add = [&](const Words& more) { flags.insert(flags.end(), more.begin(), more.end()); };
  add(target == "dos" ? Words{"-m16", "-march=i386"} : Words{"-m" + std::to_string(bits)});
  // Under a script, the .eh_frame that GNU as makes would move what follows it.
  if (!target.starts_with("linux")) add({"-fno-asynchronous-unwind-tables"});
  // A kernel starts without SSE, and its interrupts use its stack.
  if (target == "multiboot") add({"-mno-sse", "-mno-mmx"});
  if (target == "multiboot" && bits == 64) add({"-mno-red-zone", "-mcmodel=kernel"});
  return flags;
}

bool SurvivesIntelSyntax(std::string_view assembly) {
  static const std::regex reserved(
      "[er]?([abcd]x|[sb]p|[sd]i|ip)|[er]iz|[abcd][lh]|[sb]pl|[sd]il|[c-gs]s|st|[cdt]r[0-9]+|"
      "r[0-9]+[bwd]?|[xyzt]?mm[0-9]+|k[0-7]|bnd[0-3]|flat|short|offset|near|far|ptr|byte|tbyte|"
      "([dfqo]|[xyz]?mm)?word|and|or|xor|not|mod|shl|shr|eq|ne|[lg][te]",
      std::regex::icase);
  if (assembly.contains("\n#APP\n")) return false;
  // gcc gives each function and variable a .type or a .comm, with its name before the comma.
  for (const std::string_view directive : {"\t.type\t", "\t.comm\t"}) {
    for (size_t at = assembly.find(directive); at != std::string_view::npos;
         at = assembly.find(directive, at)) {
      at += directive.size();
      const std::string_view name = Unquoted(assembly.substr(at, assembly.find(',', at) - at));
      if (name.size() < 8 && std::regex_match(name.begin(), name.end(), reserved)) return false;
    }
  }
  return true;
}

}  // namespace assay
