#include "toolchain/x86/match.h"

#include <algorithm>
#include <array>

#include "toolchain/x86/classify.h"
#include "toolchain/x86/shapes.h"

namespace smith::x86 {
namespace {

class Matcher {
 public:
  explicit Matcher(const Instruction& instruction) : instruction_(instruction) {
    for (int i = 0; i < instruction.operand_count; ++i) {
      shapes_[i] = ShapesOf(instruction.operands[i], instruction);
    }
  }

  const Form* Choose(std::span<const Form> forms) const {
    constexpr int kHasDefault = Form::kStackSized | Form::kDefaultSized;
    const bool suffixed = instruction_.suffix != Suffix::kNone;
    for (const Form& form : forms) {
      if (!Fits(form)) continue;
      if (MayPreferAnother(form) && PrefersAnother(form, forms)) continue;
      if (suffixed) return &form;
      if ((form.flags & kHasDefault) != 0) {
        if (form.operand_size == DefaultSize(form) || OperandsGiveSize(form)) return &form;
      } else if (HasUnsizedMemory() || (form.operand_size != 0 && !OperandsGiveSize(form))) {
        return AmongSizes(form, forms);
      } else {
        return &form;
      }
    }
    return nullptr;
  }

  const char* Explain(std::span<const Form> forms) const {
    const auto any = [&](auto test) { return std::any_of(forms.begin(), forms.end(), test); };
    const auto operands_fit = [&](const Form& form) { return OperandsFit(form); };
    if (any([&](const Form& form) { return Fits(form); })) {
      return "needs an operand size: add a suffix, or in Intel syntax a word such as 'dword ptr'";
    }
    if (any([&](const Form& form) { return OperandsFit(form) && SuffixFits(form); })) {
      return instruction_.mode == Mode::k64 ? "has no such form in 64-bit mode"
                                            : "has no such form in this mode";
    }
    if (!any([&](const Form& form) { return form.operand_count == instruction_.operand_count; })) {
      return "has the wrong number of operands";
    }
    const Matcher relaxed = WithAnyImmediate();
    if (any([&](const Form& form) { return relaxed.Fits(form); }))
      return "has an immediate that is out of range";
    if (any(operands_fit)) return "has a suffix that does not go with its operands";
    return forms.front().set == InstructionSet::kAvx
               ? "does not take these operands without AVX-512, which is not supported"
               : "does not take these operands";
  }

 private:
  bool OperandsFit(const Form& form) const {
    // One branch for the first two, which is then easier to predict.
    return std::min(form.shapes[0] & shapes_[0], form.shapes[1] & shapes_[1]) != 0 &&
           (form.shapes[2] & shapes_[2]) != 0 && (form.shapes[3] & shapes_[3]) != 0;
  }

  bool SuffixFits(const Form& form) const {
    return (form.suffixes & static_cast<uint16_t>(instruction_.suffix)) != 0;
  }

  bool Fits(const Form& form) const {
    return OperandsFit(form) && SuffixFits(form) && form.ValidIn(instruction_.mode);
  }

  bool HasUnsizedMemory() const {
    return ((shapes_[0] | shapes_[1] | shapes_[2]) & kMUnsized) != 0;
  }

  // A count in cl and a port in dx do not.
  bool OperandsGiveSize(const Form& form) const {
    const Shapes used = (form.shapes[0] & shapes_[0]) | (form.shapes[1] & shapes_[1]);
    if ((used & (kGeneralRegister | kAl | kAx | kEax | kRax)) != 0) return true;
    return (used & kAnyMemory) != 0 && !HasUnsizedMemory();
  }

  int DefaultSize(const Form& form) const {
    const bool wide_stack = instruction_.wide_stack && form.Has(Form::kStackSized);
    const bool flipped = instruction_.prefixes[kOperandSizeSlot] != 0;
    if (instruction_.mode == Mode::k16) return flipped || wide_stack ? 32 : 16;
    if (flipped) return 16;
    return instruction_.mode == Mode::k64 && form.Has(Form::kPromoted) ? 64 : 32;
  }

  // The same operands, but that an immediate has whatever value a form needs.
  Matcher WithAnyImmediate() const {
    Matcher any = *this;
    for (Shapes& shapes : any.shapes_) {
      if ((shapes & kAnyImmediate) != 0) shapes |= kAnyImmediate;
    }
    return any;
  }

  // `first` fits, but nothing has said that its size is the one meant. An immediate's magnitude
  // must not say so.
  [[gnu::noinline]] const Form* AmongSizes(const Form& first, std::span<const Form> forms) const {
    const auto memory = [](const Form& form) {
      return (form.shapes[0] | form.shapes[1] | form.shapes[2]) & kAnyMemory;
    };
    const Matcher any = WithAnyImmediate();
    const int usual = DefaultSize(first);
    bool ambiguous = false;
    bool has_usual = false;
    for (const Form& form : forms) {
      if (!any.Fits(form)) continue;
      ambiguous |= form.operand_size != first.operand_size ||
                   (memory(first) != 0 && memory(form) != 0 && memory(form) != memory(first));
      has_usual |= form.operand_size == usual;
    }
    if (!ambiguous) return &first;
    const bool by_prefix = instruction_.prefixes[kOperandSizeSlot] != 0;
    const bool vector = (first.suffixes & static_cast<uint16_t>(Suffix::kX)) != 0;
    if (vector || !(instruction_.assumes_size || by_prefix)) return nullptr;
    if (!has_usual) return &first;
    const auto found = std::ranges::find_if(
        forms, [&](const Form& form) { return Fits(form) && form.operand_size == usual; });
    return found == forms.end() ? nullptr : &*found;
  }

  bool MayPreferAnother(const Form& form) const {
    const Preferences& wish = instruction_.preferences;
    return wish.load || wish.store || form.Has(Form::kReversible);
  }

  // Two registers can often be encoded either way round. {load} and {store} choose; otherwise the
  // shorter VEX does, which has a bit to extend ModRM.reg and none for r/m.
  [[gnu::cold]] bool PrefersAnother(const Form& form, std::span<const Form> forms) const {
    const Preferences& wish = instruction_.preferences;
    const Role wanted = wish.load ? Role::kReg : Role::kRm;
    if (!wish.load && !wish.store) {
      const Register source = instruction_.operands[form.operand_count - 1].reg;
      if (wish.vex3 || source.number < 8 || instruction_.operands[0].reg.number >= 8) return false;
    }
    const Role unwanted = wanted == Role::kReg ? Role::kRm : Role::kReg;
    return form.roles[0] == unwanted &&
           std::any_of(&form + 1, forms.data() + forms.size(),
                       [&](const Form& other) { return Fits(other) && other.roles[0] == wanted; });
  }

  const Instruction& instruction_;
  std::array<Shapes, kMaxOperands> shapes_{kAbsent, kAbsent, kAbsent, kAbsent};
};

}  // namespace

const Form* Match(std::span<const Form> forms, const Instruction& instruction) {
  return Matcher(instruction).Choose(forms);
}

const char* ExplainMismatch(std::span<const Form> forms, const Instruction& instruction) {
  return Matcher(instruction).Explain(forms);
}

}  // namespace smith::x86
