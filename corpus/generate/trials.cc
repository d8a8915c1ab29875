#include "corpus/generate/trials.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "corpus/generate/addresses.h"
#include "corpus/generate/draft.h"
#include "corpus/generate/immediates.h"
#include "corpus/generate/recipes.h"
#include "corpus/generate/state.h"
#include "corpus/generate/variations.h"

namespace assay::corpus::generate {
namespace {

class TrialWriter {
 public:
  // `turn` chooses among the form's mnemonics and distances; `immediates` go with its operands.
  TrialWriter(const Form& form, const Variation& variation, size_t turn,
              std::vector<int64_t> immediates, Random& random, int& labels)
      : form_(form),
        variation_(variation),
        turn_(turn),
        immediates_(std::move(immediates)),
        draft_(form, random),
        labels_(labels),
        label_(fmt::format(".L{}", form.transfers ? ++labels : 0)) {}

  std::string Write(const std::vector<Recipe>& recipes) {
    if (form_.uses_stack) {
      draft_.Set(kSp, WordBits(form_.mode), {true, kStackOffset});
      draft_.ShowDistance(kSp, 32);
    }
    const std::string instruction = Instruction();
    if (!CanRun(form_)) {
      return Skipped(instruction + (form_.transfers ? "; " + label_ + "_target:" : ""), labels_);
    }
    for (const Recipe& recipe : recipes) {
      Append(draft_.before, Filled(recipe.before));
      Append(draft_.loaded, Filled(recipe.loaded));
      Append(draft_.landed, Filled(recipe.landed));
      Append(draft_.after, Filled(recipe.after));
    }
    // Real mode has few faults: let an instruction that lacks its displacement read on harmlessly.
    if (form_.mode == 16 && variation_.addressing == Addressing::kFrameBase)
      draft_.landed.insert(0, "\tnop\n\tnop\n");
    std::string text = draft_.Opening();
    Append(text, form_.transfers ? WithLanding(instruction) : instruction);
    return text + draft_.Closing();
  }

 private:
  std::string Instruction() {
    // Memory first: an address has the fewest registers to choose from.
    for (const bool memory : {true, false}) {
      for (size_t i = 0; i < form_.operands.size(); ++i) {
        if ((form_.operands[i].kind == Operand::kMemory) == memory) texts_[i] = OperandText(i);
      }
    }
    // lea writes the register that was chosen after its address.
    if (form_.name == "lea" && shows_cells_)
      draft_.ShowDistance(first_general_, form_.operand_bits);
    const bool locked = form_.lockable && variation_.addressing == Addressing::kLongIndexed;
    const std::string operands =
        fmt::format(fmt::runtime(form_.written), texts_[0], texts_[1], texts_[2], texts_[3]);
    return fmt::format("{}{}{}{}", locked ? "lock " : "",
                       form_.mnemonics[turn_ % form_.mnemonics.size()], operands.empty() ? "" : " ",
                       operands);
  }

  Bank NextBank() { return variation_.banks[registers_++]; }

  std::string VectorText(int bits, Bank bank) {
    const int number = draft_.TakeVector(bank, bits == 64 ? 8 : RegisterCount(form_.mode));
    return fmt::format("{}mm{}", bits == 64 ? "" : bits == 128 ? "x" : "y", number);
  }

  std::string OperandText(size_t place) {
    const Operand& operand = form_.operands[place];
    switch (operand.kind) {
      case Operand::kFixed:
        return operand.text;
      case Operand::kGeneral:
        return GeneralText(place);
      case Operand::kX87:
        // st(7) is left empty, so that there is room to push.
        return fmt::format("st({})", draft_.random.Between(1, 6));
      case Operand::kMmx:
      case Operand::kVector:
        return VectorText(operand.bits, NextBank());
      case Operand::kMemory:
      case Operand::kOffset:
        return MemoryText(place);
      case Operand::kImmediate:
        return Number(immediates_[place]);
      case Operand::kRelative:
        return label_ + "_target";
      case Operand::kFarPointer:
        // Linux's selector for 32-bit code.
        return CanRun(form_) ? "0x23:" + label_ + "_target" : "0x1234:0x5678";
    }
    return {};
  }

  std::string GeneralText(size_t place) {
    const int bits = form_.operands[place].bits;
    Bank bank = NextBank();
    const bool long_mode = form_.mode == 64;
    // With the accumulator an assembler would choose another form.
    const bool has_short_form =
        form_.Find(Operand::kImmediate) != nullptr || Matches(form_.name, "mov|xchg");
    RegisterSet unwanted = has_short_form && bank != Bank::kAny ? Only(kAx) : 0;
    if (bits == 8 && bank == Bank::kStack && !long_mode) bank = Bank::kAny;
    if (bits == 8 && bank == Bank::kLowByte && long_mode) {
      unwanted |= ~RegisterSet{0xf0};
    } else if (bits == 8 && (!long_mode || bank == Bank::kLow || bank == Bank::kHighByte)) {
      unwanted = 0xf0 | (form_.Find(Operand::kMemory) == nullptr ? unwanted : 0);
    }
    const int number = draft_.TakeGeneral(bank, unwanted);
    if (place == 0) first_general_ = number;
    const bool high_byte =
        bits == 8 && bank == Bank::kHighByte && !Matches(form_.signature, "*r64*");
    homes_[place] = Plus("in_" + SlotName(number), high_byte ? 1 : 0);
    return high_byte ? GeneralName(number, 8).replace(1, 1, "h") : GeneralName(number, bits);
  }

  // Aligned, and with room after it for the widest operand and for what a recipe adds.
  int CellOffset(const Operand& operand) {
    if (HasStateOperand(form_)) return kCellBytes;
    const bool on_stack = form_.uses_stack && variation_.addressing == Addressing::kStackBase &&
                          (form_.mode != 64 || variation_.address == Bank::kLow);
    if (on_stack) return kStackOffset;
    if (form_.uses_stack) return draft_.random.From({0, 8});
    if (operand.bits == 256) return draft_.random.From({0, 32});
    return operand.bits == 128 ? draft_.random.From({0, 16, 32, 48})
                               : draft_.random.From({8, 16, 24});
  }

  std::string MemoryText(size_t place) {
    const Operand& operand = form_.operands[place];
    const int offset = CellOffset(operand);
    homes_[place] = Plus("cells", offset);
    if (operand.kind == Operand::kOffset && variation_.addressing == Addressing::kSegment) {
      std::string segment;
      const Value value = ThroughSegment(draft_, offset, segment);
      return Memory(operand.bits, value.Text(), segment);
    }
    std::string index;
    if (operand.index_bits != 0) {
      index = VectorText(operand.index_bits, variation_.address);
      const bool wide = form_.name.contains("gatherq");
      Append(draft_.loaded,
             fmt::format("vpsrl{0} {1}, {1}, {2}", wide ? 'q' : 'd', index, wide ? 62 : 30));
    }
    const Address address =
        MakeAddress(draft_, variation_.addressing, variation_.address, offset, index);
    shows_cells_ = address.from_cells;
    return Memory(operand.bits, address.text, form_.name == "lea" ? "" : address.segment);
  }

  std::string Filled(std::string_view instructions) const {
    if (instructions.empty()) return {};
    const int bits = Matches(form_.signature, "* ?8|* ?8,*") ? 8 : form_.operand_bits;
    const bool names_segment = !form_.operands.empty() && form_.operands[0].kind == Operand::kFixed;
    const std::string& mnemonic = form_.mnemonics[0];
    return fmt::format(
        fmt::runtime(instructions), homes_[0], homes_[1], homes_[2],
        fmt::arg("w", fmt::format("{} ptr", SizeName(bits))), fmt::arg("n", bits / 8),
        fmt::arg("a", GeneralName(kAx, bits)),
        fmt::arg("r", fmt::format("{} ptr", SizeName(WordBits(form_.mode)))),
        fmt::arg("suffix", mnemonic.substr(std::min(mnemonic.size(), form_.name.size()))),
        fmt::arg("result", "out_" + SlotName(first_general_)),
        fmt::arg("top", Plus("cells", kStackOffset)), fmt::arg("target", label_ + "_target"),
        fmt::arg("back", label_ + "_back"),
        fmt::arg("segment", names_segment ? texts_[0] : form_.name.substr(1)));
  }

  // Not jumping changes the last cell. The target is one cmc among others, so that landing a byte
  // early or late changes the carry flag.
  std::string WithLanding(const std::string& instruction) {
    const bool near_only = Matches(form_.name, "loop*|j*cxz");
    const bool far = form_.Find(Operand::kRelative) != nullptr && !near_only && turn_ % 4 < 2;
    const std::string gap =
        fmt::format(".fill {}, 1, 0xf5", far ? draft_.random.Between(128, 200) : 2);
    const std::string leap =
        fmt::format("{1}; {0}_back:; not word ptr [cells+62]", label_, instruction);
    if (turn_ % 4 == 0 || turn_ % 4 == 3) {
      return fmt::format("{1}; jmp {0}_done; {2}; {0}_target:; cmc; {0}_done:", label_, leap, gap);
    }
    return fmt::format(
        "jmp {0}_start; cmc; {0}_target:; cmc; jmp {0}_done; {2}; {0}_start:; {1}; {0}_done:",
        label_, leap, gap);
  }

  const Form& form_;
  Variation variation_;
  size_t turn_;
  std::vector<int64_t> immediates_;
  Draft draft_;
  int& labels_;
  std::string label_;
  int registers_ = 0;
  int first_general_ = 0;
  bool shows_cells_ = false;
  std::array<std::string, 4> texts_;
  std::array<std::string, 4> homes_;  // Where each operand's value is before the trial.
};

}  // namespace

std::vector<std::string> Trials(const Form& form, Random& random, int& labels) {
  if (form.string) return StringTrials(form, random, labels);
  const std::vector<Variation> variations = Variations(form, random);
  const std::vector<Recipe> recipes = RecipesFor(form);
  size_t count = std::max(variations.size(), form.mnemonics.size());
  std::vector<std::vector<int64_t>> choices;
  for (const Operand& operand : form.operands) {
    const bool immediate = operand.kind == Operand::kImmediate;
    choices.push_back(immediate ? Immediates(form, operand, random) : std::vector<int64_t>{0});
    count = std::max(count, choices.back().size());
  }
  std::vector<std::string> trials;
  const size_t first_turn = random.Between(0, 839);
  for (size_t i = 0; i < count; ++i) {
    const size_t turn = first_turn + i;
    std::vector<int64_t> immediates;
    immediates.reserve(choices.size());
    for (const std::vector<int64_t>& values : choices)
      immediates.push_back(values[turn % values.size()]);
    trials.push_back(TrialWriter(form, variations[i % variations.size()], turn,
                                 std::move(immediates), random, labels)
                         .Write(recipes));
  }
  return trials;
}

std::string Skipped(const std::string& instruction, int& labels) {
  std::string text;
  Append(text, fmt::format("stc; jc .L{0}_skip; {1}; .L{0}_skip:", ++labels, instruction));
  return text;
}

}  // namespace assay::corpus::generate
