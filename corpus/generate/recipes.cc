#include "corpus/generate/recipes.h"

namespace assay::corpus::generate {
namespace {

constexpr std::string_view kNeverRun =
    "in|out|ins[bwd]|outs[bwd]|cli|sti|int*|ud[012]|sys*|rsm|cpuid|rd[!rs]*|rdssp*|wr*|xgetbv|[ls]["
    "gil]dt|str|"
    "smsw";

// Instruction sets that few processors have, or that work only when the system has turned them on.
constexpr std::string_view kRareFamilies = "vtx|vmfunc|svm|smx|cet|rtm|serialize|monitorx|clzero";

// Real mode lacks the first few, a far pointer there needs the program's segment, and DOS leaves
// xsave off.
constexpr std::string_view kNotRunInRealMode =
    "arpl *|lar *|lsl *|ver[rw] *|*f.* far|xsave*|xrstor*";

constexpr std::string_view kStateOperands = "fnsave|fnstenv|frstor|fldenv|*xsave*|*xrstor*";

constexpr std::string_view kSegmentLoads = "mov [defg]s,*|pop.* [defg]s|l[defg]s *";

constexpr Recipe kRecipes[] = {
    // A divisor of at least 8 either way, and a dividend whose upper half is 0 or 1.
    {.forms = "div *|idiv *", .before = "or {w} [{0}], 8; and {w} [{0}], -17"},
    {.forms = "div ?8|idiv ?8", .before = "and byte ptr [in_ax+1], 1"},
    {.forms = "div ???|idiv ???", .before = "and {w} [in_dx], 1"},

    {.forms = "bsf *", .before = "or byte ptr [{1}+{n}-1], 128"},
    {.forms = "bsr *", .before = "or byte ptr [{1}], 1"},
    {.forms = "bt m*,r*|bt[crs] m*,r*", .before = "and {w} [{1}], 63"},
    {.forms = "* ?8,cl|* ?16,cl|sh[lr]d ?16,*,cl", .before = "and byte ptr [in_cx], 7"},
    {.forms = "bextr *", .before = "and {w} [{2}], 0x3f1f; or {w} [{2}], 0x800"},
    {.forms = "bzhi *", .before = "and {w} [{2}], 63"},
    {.forms = "bound *",
     .before = "mov {w} [{1}], 0; mov {w} [{1}+{n}], 0x7000; and {w} [{0}], 0x3fff"},
    {.forms = "pcmpestr*|vpcmpestr*",
     .before = "and dword ptr [in_ax], 15; or byte ptr [in_ax], 8; "
               "and dword ptr [in_dx], 15; or byte ptr [in_dx], 4"},
    {.forms = "maskmov*|vmaskmovdqu *", .before = "mov {r} [in_di], offset cells+16"},

    // Only which register is written can be shown.
    {.forms = "rdrand *|rdseed *", .after = "mov {w} [{result}], 0; and byte ptr [out_flags], 254"},

    // The stack. Addresses that land on it are cleared, or made relative.
    {.forms = "popf*", .before = "and {w} [{top}], 0xcd5"},
    {.forms = "push.* ?s|callf*", .before = "mov {w} [{top}-{n}], 0"},
    {.forms = "pusha*", .after = "mov {w} [{top}-5*{n}], 0"},
    {.forms = "leave*", .before = "mov {r} [in_bp], offset cells+16"},
    {.forms = "enter*",
     .after = "mov eax, offset cells; sub {w} [out_bp], {a}; mov {w} [{top}-2*{n}], 0"},

    // Transfers of control.
    {.forms = "jcxz *", .before = "and word ptr [in_cx], 4"},
    {.forms = "jecxz *", .before = "and dword ptr [in_cx], 0x10000"},
    {.forms = "jrcxz *", .before = "mov dword ptr [in_cx], 0; and dword ptr [in_cx+4], 1"},
    {.forms = "loop*", .before = "and word ptr [in_cx], 1; inc word ptr [in_cx]"},
    {.forms = "jmp* [rm][0-9]*|call* [rm][0-9]*", .before = "mov {w} [{0}], offset {target}"},
    {.forms = "jmpf* m*|callf* m*", .before = "mov word ptr [{0}+{n}], cs"},
    {.forms = "jmp* m*|call* m*", .after = "mov {w} [{0}], 0"},
    {.forms = "call.*", .after = "sub {w} [{top}-{n}], offset {back}"},
    {.forms = "callf*", .after = "sub {w} [{top}-2*{n}], offset {back}"},
    {.forms = "ret*|iret*",
     .before = "mov {w} [{top}], offset {target}",
     .after = "mov {w} [{top}], 0"},
    {.forms = "retf*|iret*", .before = "mov word ptr [{top}+{n}], cs"},
    {.forms = "iret*",
     .before = "and {w} [{top}+2*{n}], 0xcd5; mov {w} [{top}+3*{n}], offset cells; "
               "mov word ptr [{top}+4*{n}], ss",
     .after = "mov {w} [{top}+3*{n}], 0"},

    // Selectors. A data segment register is shown in the last cell, and then set right again.
    {.forms = "lar *|lsl *|mov ss,*", .before = "mov word ptr [{1}], ss"},
    {.forms = "ver[rw] *", .before = "mov word ptr [{0}], ss"},
    {.forms = "pop.* ss", .before = "mov word ptr [{top}], ss"},
    {.forms = "lss *", .before = "mov word ptr [{1}+{n}], ss"},
    {.forms = kSegmentLoads,
     .before = "mov ax, word ptr [other_segment]",
     .landed = "mov word ptr ss:[cells+62], {segment}; mov ds, word ptr ss:[data_segment]",
     .after = "call set_segments"},
    {.forms = "mov [defg]s,*", .before = "mov word ptr [{1}], ax"},
    {.forms = "pop.* [defg]s", .before = "mov word ptr [{top}], ax"},
    {.forms = "l[defg]s *", .before = "mov word ptr [{1}+{n}], ax"},

    // Floating point: arguments within range, and every exception masked.
    {.forms = "fsqrt *|fyl2x *", .loaded = "fabs"},
    {.forms = "f2xm1 *|fyl2xp1 *", .loaded = "fstp st(0); fldlg2; fmul st, st(0)"},
    {.forms = "fbld *",
     .before = "and dword ptr [{0}], 0x77777777; and dword ptr [{0}+4], 0x77777777; "
               "and word ptr [{0}+8], 0x8077"},
    {.forms = "fld m80", .before = "or byte ptr [{0}+7], 128; mov word ptr [{0}+8], 0x4003"},
    {.forms = "fldcw *", .before = "and word ptr [{0}], 0xc00; or word ptr [{0}], 0x27f"},
    {.forms = "*ldmxcsr *", .before = "and dword ptr [{0}], 0x6000; or dword ptr [{0}], 0x9f80"},

    // Saved states hold addresses, so only two words near their start are set or shown.
    {.forms = "xsave*|xrstor*", .before = "mov dword ptr [in_ax], 1; mov dword ptr [in_dx], 0"},
    {.forms = "fnsave *|fnstenv *|*xsave*",
     .before = "mov word ptr [{0}], 0; mov word ptr [{0}+4], -1",
     .after = "mov ax, word ptr [{0}+4]; shl eax, 16; mov ax, word ptr [{0}]; "
              "mov dword ptr [cells], eax"},
    {.forms = "frstor *|fldenv *",
     .before = "call load; fnsave{suffix} [{0}]; mov word ptr [{0}+4], 0x800"},
    {.forms = "fxrstor*", .before = "call load; fxsave [{0}]"},
    {.forms = "xrstor*", .before = "call load; xsave [{0}]"},
    {.forms = "frstor *|fldenv *|*xrstor*", .before = "mov word ptr [{0}], 0xb7f"},
};

}  // namespace

std::vector<Recipe> RecipesFor(const Form& form) {
  std::vector<Recipe> recipes;
  for (const Recipe& recipe : kRecipes) {
    if (Matches(form.signature, recipe.forms)) recipes.push_back(recipe);
  }
  return recipes;
}

bool CanRun(const Form& form) {
  if (form.name.starts_with("endbr")) return true;
  if (form.privileged || Matches(form.name, kNeverRun) || Matches(form.family, kRareFamilies))
    return false;
  if (form.mode == 16) return !Matches(form.signature, kNotRunInRealMode);
  // No code or stack lies within the reach of 16 bits.
  return form.operand_bits != 16 || !(form.transfers || Matches(form.name, "enter|leave"));
}

bool HasStateOperand(const Form& form) { return Matches(form.name, kStateOperands); }

}  // namespace assay::corpus::generate
