#include "oracle/explain/explain.h"

#include <fmt/format.h>

#include "harness/commands/command.h"
#include "reports/printable.h"
#include "toolchain/memory_files.h"

namespace assay {
namespace {

class ExplainCommand : public Command {
 public:
  void Declare(Parser& parser) override {
    parser.Add("HEX", "", words_, "Machine code, two digits a byte");
    parser.Add("--mode", "BITS", mode_, "The processor's mode; default 64",
               {.choices = {"16", "32", "64"}});
    parser.AddFlag("--comma", comma_, "Each HEX is a number, laid down lowest byte first");
    parser.Add("--source", "INSTRUCTION", source_, "Assemble this with smith, in place of HEX");
    parser.Add("--syntax", "NAME", syntax_, "Of --source; default: att if it holds % or $",
               {.choices = {"att", "intel"}});
  }

  Result<int> Run(Console& console) override {
    if (words_.empty() == source_.empty()) return Fail("give either HEX or --source");
    if (comma_ && words_.empty()) return Fail("--comma goes with HEX, not with --source");
    const Result<std::string> bytes = source_.empty() ? ReadHex() : Assemble();
    if (!bytes) return Fail(bytes);
    if (bytes->empty()) return Fail("there are no bytes to explain");
    const oracle::Explanation explanation = oracle::Explain(*bytes, std::stoi(mode_));
    console.out << explanation.text;
    return explanation.valid ? 0 : 1;
  }

 private:
  Result<std::string> ReadHex() const {
    const std::string text = fmt::format("{}", fmt::join(words_, " "));
    return (comma_ ? oracle::ParseCommaLiterals(text) : oracle::ParseHexBytes(text))
        .transform_error(
            [](const std::string& message) { return Error{reports::Printable(message)}; });
  }

  Result<std::string> Assemble() const {
    if (!syntax_.empty()) return AssembleAs(syntax_ == "intel");
    // Some lines, such as `movsl`, are AT&T's without showing it.
    const bool intel = source_.find_first_of("%$") == std::string::npos;
    Result<std::string> likely = AssembleAs(intel);
    if (likely) return likely;
    Result<std::string> other = AssembleAs(!intel);
    return other ? other : likely;
  }

  Result<std::string> AssembleAs(bool intel) const {
    const std::string name = "--source";
    const std::string text =
        fmt::format(".code{}\n{}\n{}\n", mode_, intel ? ".intel_syntax noprefix" : "", source_);
    smith::MemoryFiles files(smith::MemoryFiles::Contents{{name, text}});
    smith::Product product = smith::Build({.inputs = {name},
                                           .base = 0,
                                           .elf32 = mode_ != "64",
                                           .format = smith::OutputFormat::kBinary},
                                          files);
    if (!product.errors.empty()) return Fail(reports::Printable(product.errors[0].message), name);
    return std::move(product.image);
  }

  std::vector<std::string> words_;
  std::string mode_ = "64";
  bool comma_ = false;
  std::string source_;
  std::string syntax_;
};

}  // namespace

std::unique_ptr<Command> MakeExplainCommand() { return std::make_unique<ExplainCommand>(); }

}  // namespace assay
