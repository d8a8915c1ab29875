// From Zydis's names to what GNU as accepts in Intel syntax.
#include <fmt/format.h>

#include "corpus/generate/form.h"

namespace assay::corpus::generate {
namespace {

constexpr std::string_view kUnspellable =
    "salc *|*_nop *|fstpnce *|nop *,*|movsxd r16,r16|mov cs,*|"
    "l[sfg]s r64,*|callf.64 *|jmpf.64 *|sysenter.16 *|sysenter.64 *|sysret.16 *|sysexit.16 *|"
    "bswap r16";

// Forms whose operand size only a suffix can show.
constexpr std::string_view kSuffixed =
    "push.* i*|push.* ?s|pop.* ?s|ret*|enter*|leave*|call.* rel|*f.* far|[ls][gi]dt*|pushf.*|"
    "popf.*|pusha.*|popa.*|iret.*";

constexpr std::string_view kConditions[] = {"b|c|nae", "nb|nc|ae", "z|e",   "nz|ne",
                                            "be|na",   "nbe|a",    "p|pe",  "np|po",
                                            "l|nge",   "nl|ge",    "le|ng", "nle|g"};

constexpr std::string_view kSynonyms[] = {"shl|sal", "fwait|wait", "xlat|xlatb", "loope|loopz",
                                          "loopne|loopnz"};

// A second way to write some forms. An empty member stays as it was; '*' is the first mnemonic.
struct Variant {
  std::string_view forms;
  std::string_view mnemonic;
  std::string_view written = {};
  int modes = 16 | 32 | 64;
};

constexpr std::string_view kNothing = " ";

constexpr Variant kVariants[] = {
    {"test m*,r*|xchg m*,r*|xchg r*,*ax", "", "{1}, {0}"},
    {"r[oc][lr] *,1|s[ah][lr] *,1", "", "{0}"},
    {"sh[lr]d *,cl", "", "{0}, {1}"},
    {"imul r*,r*,i*", "", "{0}, {2}"},
    {"aa[md] *|fxch *|fcom sti|fcomp sti|fucom *|fucomp *|f*p sti,st|fnstsw ax", "", kNothing},
    {"fcomi* *|fucomi* *|fadd st,*|fsub* st,*|fmul st,*|fdiv* st,*", "", "{1}"},
    {"fcomi* *|fucomi* *", "", kNothing},
    {"f*p sti,st", "", "{0}"},
    {"blendv*|pblendvb *|sha256rnds2 *", "", "{0}, {1}, xmm0"},
    {"div ?8|idiv ?8", "", "al, {0}"},
    {"div ?16|idiv ?16", "", "ax, {0}"},
    {"div ?32|idiv ?32", "", "eax, {0}"},
    {"div ?64|idiv ?64", "", "rax, {0}"},
    {"monitor *", "", "eax, ecx, edx"},
    {"monitor *", "", "rax, ecx, edx", 64},
    {"clzero *|invlpga *|skinit *|vmload *|vmrun *|vmsave *", "", kNothing},
    {"mwait *", "", "eax, ecx"},
    {"mov r64,i64", "movabs"},
    {"movq *r64*", "movd"},
    {"vmovq *r64*", "vmovd"},
    {"movsxd r64,*", "movsx"},
    {"pcmpestr*|vpcmpestr*", "*q", "", 64},
    {"loop*", "*w", "", 16 | 32},
    {"loop*", "*d"},
    {"loop*", "*q", "", 64},
    {"pushfq.*|pushfd.*", "pushf", "", 64 | 32},
    {"popfq.*|popfd.*", "popf", "", 64 | 32},
    {"pushad.*", "pusha", "", 32},
    {"popad.*", "popa", "", 32},
    {"ret.*", "rep *"},
    {"pause *", "rep nop"},
    {"tzcnt *", "rep bsf"},
    {"lzcnt *", "rep bsr"},
};

// Where a 32-bit register is written or read in part, the 64-bit name is accepted too.
constexpr std::string_view kWidened =
    "*movmsk* r32,*|*pextr[bw] r32,*|*extractps r32,*|*pinsr[bw] *r32,*|mov ?s,r16";

// Mnemonics that stand for an immediate: the first eight predicates are SSE's, the rest need VEX.
constexpr std::string_view kPredicates =
    "eq|lt|le|unord|neq|nlt|nle|ord|eq_uq|nge|ngt|false|neq_oq|ge|gt|true|eq_os|lt_oq|le_oq|"
    "unord_s|neq_us|nlt_uq|nle_uq|ord_s|eq_us|nge_uq|ngt_uq|false_os|neq_os|ge_oq|gt_oq|true_us";
constexpr std::string_view kHalves = "lql|hql|lqh|hqh";

std::vector<std::string> Synonyms(const std::string& mnemonic) {
  const auto search = [&](const std::string& stem, const auto& groups) {
    std::vector<std::string> names;
    for (const std::string_view group : groups) {
      if (!mnemonic.starts_with(stem) || !group.starts_with(mnemonic.substr(stem.size()) + "|"))
        continue;
      for (const std::string_view ending : Split(group, "|"))
        names.push_back(stem + std::string(ending));
    }
    return names;
  };
  for (const char* stem : {"j", "set", "cmov"}) {
    if (auto names = search(stem, kConditions); !names.empty()) return names;
  }
  if (auto names = search("", kSynonyms); !names.empty()) return names;
  return {mnemonic};
}

std::string SizeSuffix(int bits) { return bits == 16 ? "w" : bits == 32 ? "d" : "q"; }

std::string Mnemonic(const Form& form) {
  const bool far = Matches(form.name, "jmpf|callf");
  std::string name = far ? form.name.substr(0, form.name.size() - 1) : form.name;
  const bool usual = form.operand_bits == form.mode && !form.signature.starts_with("retf.64");
  if (Matches(form.signature, kSuffixed) && !usual) {
    return name + SizeSuffix(form.operand_bits);
  }
  if (Matches(name, "sysret|sysexit") && form.mode == 64)
    return name + SizeSuffix(form.operand_bits);
  if (Matches(name, "fnsave|frstor|fnstenv|fldenv") &&
      (form.operand_bits == 16) != (form.mode == 16)) {
    return name + SizeSuffix(form.operand_bits);
  }
  // "dword ptr" is a far pointer in 16-bit code and a near one elsewhere: the other needs a suffix.
  if (Matches(form.signature, "jmp*m32|call*m32") && far != (form.mode == 16)) {
    return (far ? "l" : "") + name + SizeSuffix(form.operand_bits);
  }
  return name;
}

std::string AllOperands(const Form& form) {
  // Zydis shows st beside the one operand that this instruction is written with.
  if (form.name == "fucomp") return "{1}";
  std::string written;
  for (size_t i = 0; i < form.operands.size(); ++i) {
    written += fmt::format("{}{{{}}}", i == 0 ? "" : ", ", i);
  }
  return written;
}

Form Varied(Form form, const Variant& variant) {
  if (!variant.written.empty()) form.written = variant.written == kNothing ? "" : variant.written;
  if (variant.mnemonic.empty()) return form;
  std::string mnemonic(variant.mnemonic);
  if (const size_t star = mnemonic.find('*'); star != std::string::npos) {
    mnemonic.replace(star, 1, form.mnemonics[0]);
  }
  form.mnemonics = {mnemonic};
  return form;
}

Form Resized(Form form, Operand::Kind kind, int bits) {
  for (Operand& operand : form.operands) {
    if (operand.kind == kind) operand.bits = bits;
  }
  return form;
}

Form WithImmediateInName(Form form) {
  const bool compares = form.name.contains("cmp");
  std::vector<std::string_view> infixes = Split(compares ? kPredicates : kHalves, "|");
  if (form.name.starts_with("cmp")) infixes.resize(8);
  form.mnemonics.clear();
  for (const std::string_view infix : infixes) {
    form.mnemonics.push_back(
        std::string(form.name).insert(form.name.size() - (compares ? 2 : 3), infix));
  }
  form.operands.pop_back();
  form.written = AllOperands(form);
  return form;
}

}  // namespace

std::vector<Form> Spellings(Form form) {
  if (Matches(form.signature, kUnspellable)) return {};
  // Processors disagree on its length.
  if (form.mode == 64 && form.signature == "call.16 rel") return {};
  form.mnemonics = Synonyms(Mnemonic(form));
  form.written = AllOperands(form);
  if (form.mode == 64 && Matches(form.signature, "mov *o[0-9]*")) form.mnemonics = {"movabs"};
  if (form.signature == "lsl r64,r32") form.operands[1].bits = 64;
  if (Matches(form.mnemonics[0], "[ls][gi]dt*|*jmp[wd]|*call[wd]"))
    form = Resized(form, Operand::kMemory, 0);

  std::vector<Form> forms = {form};
  for (const Variant& variant : kVariants) {
    if ((variant.modes & form.mode) != 0 && Matches(form.signature, variant.forms)) {
      forms.push_back(Varied(form, variant));
    }
  }
  if (form.mode == 64 && Matches(form.signature, kWidened))
    forms.push_back(Resized(form, Operand::kGeneral, 64));
  // Zydis knows these in one size only.
  for (const int bits : {16, 64}) {
    if (!Matches(form.name, "ud[01]") || bits > WordBits(form.mode)) continue;
    forms.push_back(Resized(Resized(form, Operand::kGeneral, bits), Operand::kMemory, bits));
  }
  if (Matches(form.signature, "mov ?s,r16")) forms.push_back(Resized(form, Operand::kGeneral, 32));
  if (Matches(form.signature, "push.* m*|pop.* m*|call.* m*|jmp m*") &&
      form.operand_bits == form.mode) {
    forms.push_back(Resized(form, Operand::kMemory, 0));
  }
  if (Matches(form.signature, "cmp[ps][sd] *mm,i8|vcmp*mm,i8|*pclmulqdq *mm,i8")) {
    forms.push_back(WithImmediateInName(form));
  }
  if (Matches(form.name, "faddp|fmulp|fsub*p|fdiv*p")) {
    // GNU as warns that it puts the p back.
    forms.push_back(
        Varied(form, {"", std::string_view(form.name).substr(0, form.name.size() - 1), kNothing}));
  }
  if (Matches(form.name, "fns*|fninit|fnclex")) {
    // Without the n, an fwait comes first.
    for (size_t i = 0, count = forms.size(); i < count; ++i) {
      forms.emplace_back(Form(forms[i])).mnemonics[0].erase(1, 1);
    }
  }
  return forms;
}

}  // namespace assay::corpus::generate
