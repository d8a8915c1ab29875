#include "oracle/divergence/effect.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "oracle/compare.h"
#include "oracle/explain/decode.h"
#include "oracle/explain/explain.h"

namespace assay::oracle {
namespace {

std::string XmmText(const std::array<uint8_t, 16>& xmm) {
  return fmt::format("0x{:02x}", fmt::join(xmm.rbegin(), xmm.rend(), ""));
}

class EffectComparer {
 public:
  EffectComparer(const Builds& builds, const Pairing& pairing, const Step& ours, const Step& theirs)
      : builds_(builds), pairing_(pairing), ours_(ours), theirs_(theirs) {}

  std::string Compare(const Registers& ours, const Registers& theirs) {
    CompareRegisters(ours, theirs);
    CompareStores();
    const Pair next = {ours.instruction, theirs.instruction};
    if (effects_.empty() && pairing_.Contradicts(builds_, next)) {
      effects_.push_back(fmt::format("control goes to {:#x}, which is not the reference's {:#x}",
                                     next.candidate, next.reference));
    }
    // Flags follow from a result, and from the low bits of any address in it.
    if (effects_.empty() && !UsesMovedAddress()) CompareFlags(ours.flags, theirs.flags);
    return fmt::format("{}", fmt::join(effects_, "; "));
  }

 private:
  bool Alike(Pair value) const {
    if (value.Shift() == 0) return true;
    value = builds_.Linked(value);
    const Piece* before = pairing_.Before(value.reference);
    return pairing_.Joins(builds_, value, 0) || (before && before->end.Shift() == value.Shift() &&
                                                 builds_.reference.Surrounds(value.reference));
  }

  bool UsesMovedAddress() const {
    return ours_.bytes == theirs_.bytes && ours_.before.general != theirs_.before.general;
  }

  void CompareRegisters(const Registers& ours, const Registers& theirs) {
    const ZydisRegisterClass names = ours_.bits == 64 ? ZYDIS_REGCLASS_GPR64 : ZYDIS_REGCLASS_GPR32;
    for (uint8_t i = 0; i < 16; ++i) {
      const Pair before = {ours_.before.general[i], theirs_.before.general[i]};
      const Pair after = {ours.general[i], theirs.general[i]};
      if (after.Shift() != before.Shift() && !Alike(after)) {
        effects_.push_back(fmt::format("{} is {:#x}, not {:#x}",
                                       ZydisRegisterGetString(ZydisRegisterEncode(names, i)),
                                       after.candidate, after.reference));
      }
    }
    for (size_t i = 0; i < 16; ++i) {
      const bool changed =
          ours.xmm[i] != ours_.before.xmm[i] || theirs.xmm[i] != theirs_.before.xmm[i];
      if (changed && ours.xmm[i] != theirs.xmm[i]) {
        effects_.push_back(
            fmt::format("xmm{} is {}, not {}", i, XmmText(theirs.xmm[i]), XmmText(ours.xmm[i])));
      }
    }
  }

  void CompareStores() {
    const auto store = [](const Step& step) -> const MemoryAccess* {
      const auto found = std::ranges::find(step.accesses, true, &MemoryAccess::writes);
      return found == step.accesses.end() ? nullptr : &*found;
    };
    const auto text = [](const MemoryAccess* access) -> std::string {
      if (!access) return "nothing";
      return fmt::format("{} at {:#x}", HexBytes(access->written), access->address);
    };
    const MemoryAccess* ours = store(ours_);
    const MemoryAccess* theirs = store(theirs_);
    if (!ours && !theirs) return;
    const bool alike =
        ours && theirs && ours->size == theirs->size && Alike({ours->address, theirs->address}) &&
        (ours->written == theirs->written ||
         (ours->size <= 8 && Alike({LittleEndian(ours->written), LittleEndian(theirs->written)})));
    if (!alike) effects_.push_back(fmt::format("memory gets {}, not {}", text(theirs), text(ours)));
  }

  void CompareFlags(uint64_t ours, uint64_t theirs) {
    constexpr std::pair<int, const char*> kFlags[] = {{0, "CF"}, {2, "PF"}, {4, "AF"},  {6, "ZF"},
                                                      {7, "SF"}, {9, "IF"}, {10, "DF"}, {11, "OF"}};
    const uint64_t changed = (ours ^ ours_.before.flags) | (theirs ^ theirs_.before.flags);
    for (const auto& [bit, name] : kFlags) {
      if (((ours ^ theirs) & changed) >> bit & 1) {
        effects_.push_back(
            fmt::format("{} is {}, not {}", name, theirs >> bit & 1, ours >> bit & 1));
      }
    }
  }

  const Builds& builds_;
  const Pairing& pairing_;
  const Step& ours_;
  const Step& theirs_;
  std::vector<std::string> effects_;
};

}  // namespace

std::string DifferingEffect(const Builds& builds, const Pairing& pairing, const Step& ours,
                            const Step& theirs, const Observation& ending) {
  if (ours.after && theirs.after) {
    return EffectComparer(builds, pairing, ours, theirs).Compare(*ours.after, *theirs.after);
  }
  if (ours.after) return "here the candidate " + DescribeEnding(ending);
  return theirs.after ? "the reference ends here, and the candidate goes on" : "";
}

}  // namespace assay::oracle
