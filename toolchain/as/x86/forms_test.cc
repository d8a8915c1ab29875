// Every form of the table, under every spelling, against GNU as.
#include <gtest/gtest.h>

#include <cstring>
#include <set>
#include <unordered_map>

#include "toolchain/as/x86/lines_testing.h"
#include "toolchain/as/x86/samples_testing.h"
#include "toolchain/x86/mnemonics.h"

namespace smith {
namespace {

using x86::Form;
using x86::Mode;

// GNU as accepts some things that smith need not, such as AVX-512 or `shl %ecx, %eax`.
enum class Duty { kNoMoreThanGnu, kSameAsGnu };

class Comparison {
 public:
  explicit Comparison(const LineDialect& dialect) : dialect_(dialect) {}

  Mode mode() const { return static_cast<Mode>(std::stoi(dialect_.code) / 16); }
  bool wide_stack() const { return dialect_.code == "16gcc"; }
  bool intel() const { return dialect_.intel; }

  void Add(std::string line, Duty duty) {
    const auto [entry, added] = duties_.try_emplace(line, duty);
    entry->second = std::max(entry->second, duty);
    if (added) lines_.push_back(std::move(line));
  }

  // Where GNU as only warns, as when it shortens a value, smith may refuse.
  void Run(Seam* seam = nullptr) {
    const std::vector<LineResult> gnu = AssembleLinesWithGnu(dialect_, lines_);
    const std::vector<LineResult> ours = AssembleLinesWithSmith(dialect_, lines_, seam);
    int wrong = 0;
    int accepted = 0;
    for (size_t i = 0; i < lines_.size(); ++i) {
      accepted += ours[i].hex.empty() ? 0 : 1;
      const bool truncated = gnu[i].message.contains("shortened");
      if (ours[i].hex.empty() ? !gnu[i].message.empty() || duties_[lines_[i]] != Duty::kSameAsGnu
                              : ours[i].hex == gnu[i].hex && !truncated) {
        continue;
      }
      if (++wrong > 20) continue;
      ADD_FAILURE() << dialect_ << ": " << lines_[i] << ": GNU as " << gnu[i].hex << gnu[i].message
                    << "; smith " << ours[i].hex << ours[i].message;
    }
    EXPECT_EQ(wrong, 0);
    EXPECT_GT(accepted, 0);
    std::cout << dialect_ << ": " << lines_.size() << " lines, " << accepted << " accepted\n";
  }

 private:
  LineDialect dialect_;
  std::vector<std::string> lines_;
  std::unordered_map<std::string, Duty> duties_;
};

std::string NameOf(const x86::Mnemonic& mnemonic) {
  char name[sizeof(Key) + 1] = {};
  std::memcpy(name, &mnemonic.key, sizeof(Key));
  std::ranges::replace(name, '_' | 0x20, '_');
  return name;
}

class FormWriter {
 public:
  FormWriter(Comparison& comparison, const x86::Mnemonic& mnemonic, const Form& form)
      : comparison_(comparison),
        form_(form),
        name_(NameOf(mnemonic)),
        letters_(mnemonic.takes_suffix ? SuffixesOf(form, comparison.intel()) : "") {
    const bool implied = mnemonic.immediate != x86::Mnemonic::kNoImmediate;
    for (int i = 0; i < form.operand_count - (implied ? 1 : 0); ++i) {
      const std::vector<Sample>& samples = SamplesOf(form, i, comparison.mode());
      if (samples.empty()) return;
      operands_.push_back(samples.data());
    }
    AddSuffixes();
    if (name_ != form.mnemonic.data()) return;
    // Under .code16gcc, GNU as garbles the immediate of a push or far call that has no suffix.
    const bool garbled =
        comparison.wide_stack() && form.Has(Form::kStackSized) && form.widths[0] != 0;
    if (form.ValidIn(comparison.mode()) && !garbled) AddBoundaries();
    if (comparison.mode() != Mode::k16) AddMistakes();
  }

 private:
  void Add(const std::string& mnemonic, Duty duty, bool sized = true) {
    comparison_.Add(WriteLine(mnemonic, form_, operands_, comparison_.intel(), sized), duty);
  }

  void AddSuffixes() {
    // An alias may name a size that this form has not.
    const Duty duty = form_.ValidIn(comparison_.mode()) && name_ == form_.mnemonic.data()
                          ? Duty::kSameAsGnu
                          : Duty::kNoMoreThanGnu;
    Add(name_, form_.ValidIn(comparison_.mode()) ? Duty::kSameAsGnu : Duty::kNoMoreThanGnu);
    for (const char letter : letters_) Add(name_ + letter, duty, false);
  }

  // Each operand in turn takes each of its values.
  void AddBoundaries() {
    for (size_t i = 0; i < operands_.size(); ++i) {
      const Sample* const ordinary = operands_[i];
      for (const Sample& sample : SamplesOf(form_, i, comparison_.mode())) {
        operands_[i] = &sample;
        Add(name_, Duty::kSameAsGnu);
        if (!sample.intel_size.empty()) Add(name_, Duty::kSameAsGnu, false);
        if (!letters_.empty()) Add(name_ + letters_[0], Duty::kSameAsGnu, false);
      }
      operands_[i] = ordinary;
    }
    if (form_.modrm_use != x86::ModRmUse::kOperands) return;
    for (const char* wish : {"{load} ", "{store} ", "{vex3} "}) Add(wish + name_, Duty::kSameAsGnu);
  }

  void AddMistakes() {
    for (const char* letter : {"b", "w", "q"}) Add(name_ + letter, Duty::kNoMoreThanGnu, false);
    Add("rep " + name_, Duty::kNoMoreThanGnu);
    for (size_t i = 0; i < operands_.size(); ++i) {
      const Sample* const ordinary = operands_[i];
      operands_[i] = &SamplesOf(form_, i, comparison_.mode()).back();
      Add("lock " + name_, Duty::kSameAsGnu);
      for (const Sample& stranger : Strangers(comparison_.mode())) {
        operands_[i] = &stranger;
        if (form_.roles[i] != x86::Role::kRelative) Add(name_, Duty::kNoMoreThanGnu);
      }
      operands_[i] = ordinary;
    }
    if (operands_.empty()) return;
    operands_.pop_back();
    Add(name_, Duty::kNoMoreThanGnu);
  }

  Comparison& comparison_;
  const Form& form_;
  std::string name_;
  std::string letters_;
  std::vector<const Sample*> operands_;
};

struct FormsUsed : Seam {
  void OnEncode(const Site&, int, const Form& form, const x86::Instruction&,
                x86::Fields&) override {
    used[&form - x86::Forms().data()] = true;
  }
  std::vector<bool> used = std::vector<bool>(x86::Forms().size());
};

class EveryForm : public testing::TestWithParam<bool> {};

TEST_P(EveryForm, IsUsedAndGivesTheBytesOfGnuAs) {
  FormsUsed seam;
  for (const char* code : {"16", "16gcc", "32", "64"}) {
    Comparison comparison({GetParam(), code});
    for (const x86::Mnemonic& mnemonic : x86::Mnemonics()) {
      for (const Form& form : mnemonic.forms()) {
        const bool like_code16 = comparison.wide_stack() && form.operand_size == 0;
        if (!like_code16) FormWriter(comparison, mnemonic, form);
      }
    }
    comparison.Run(&seam);
  }
  for (size_t i = 0; i < seam.used.size(); ++i) EXPECT_TRUE(seam.used[i]) << Id(x86::Forms()[i]);
}

TEST_P(EveryForm, OfAddressGivesTheBytesOfGnuAs) {
  const Form& lea = *x86::FindMnemonic(KeyOf("lea"))->first;
  const Sample ecx = RegisterSample("ecx");
  for (const char* code : {"16", "32", "64"}) {
    Comparison comparison({GetParam(), code});
    std::vector<std::string> registers = {"",   "ax",  "bx",  "sp",  "bp",  "si",
                                          "di", "eax", "esp", "ebp", "edi", "xmm1"};
    if (comparison.mode() == Mode::k64) {
      registers = {"",    "bx",  "eax", "esp", "ebp", "r12d", "r13d", "eip",
                   "rax", "rsp", "rbp", "r8",  "r12", "r13",  "rip",  "xmm1"};
    }
    const auto add = [&](const Sample& memory) {
      for (const char* mnemonic : {"lea", "mov"}) {
        comparison.Add(WriteLine(mnemonic, lea, {&ecx, &memory}, GetParam()), Duty::kSameAsGnu);
      }
    };
    for (const std::string& base : registers) {
      for (const std::string& index : registers) {
        for (const char* displacement : {"0", "127", "128", "-128", "-129", "0x7fff", "0xff80",
                                         "0x7fffffff", "0xffffff80", "-0x80000000", "later"}) {
          for (const int scale : {1, 2, 3, 8}) add(MemorySample(displacement, base, index, scale));
        }
        for (const std::string segment : {"es", "cs", "ss", "ds", "fs", "gs"}) {
          const Sample memory = MemorySample("4", base, index);
          add({"%" + segment + ":" + memory.att, segment + ":" + memory.intel});
        }
      }
    }
    comparison.Run();
  }
}

INSTANTIATE_TEST_SUITE_P(, EveryForm, testing::Bool(),
                         [](const auto& info) { return info.param ? "Intel" : "Att"; });

TEST(Forms, HaveUniqueReadableIds) {
  std::set<std::string> ids;
  for (const Form& form : x86::Forms()) EXPECT_TRUE(ids.insert(Id(form)).second) << Id(form);
  for (const char* id : {"sub.rm64.r64", "ret.o16", "jne.rel32", "vaddps.ymm.ymm.ymmm256"}) {
    EXPECT_TRUE(ids.contains(id)) << id;
  }
}

}  // namespace
}  // namespace smith
