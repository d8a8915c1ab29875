// TSX. No transaction is promised to commit, and here each aborts as it begins, for no stated
// cause.
#include <array>

#include "oracle/pc/extensions/models.h"

namespace assay::oracle::pc {
namespace {

void Xbegin(Execution& it) {
  it.state.ip = LowBits(it.state.ip + it.Get(0), it.state.LinearBits());
  it.Require(IsCanonical(it.state.ip), kGeneralProtection);
  it.state.registers[kAx] = 0;
}

void Xend(Execution& it) { it.Raise({.vector = kGeneralProtection}); }

void Xtest(Execution& it) { it.SetArithmeticFlags(kZeroFlag); }

}  // namespace

Model TransactionModel(const Decoded& instruction) {
  static constexpr auto kModels = std::to_array<ModelRow>({
      {ZYDIS_MNEMONIC_XBEGIN, Xbegin},
      {ZYDIS_MNEMONIC_XEND, Xend},
      {ZYDIS_MNEMONIC_XTEST, Xtest},
      {ZYDIS_MNEMONIC_XABORT, NoEffect},
      {ZYDIS_MNEMONIC_XSUSLDTRK, NoEffect},
      {ZYDIS_MNEMONIC_XRESLDTRK, NoEffect},
  });
  return Lookup(kModels, instruction);
}

}  // namespace assay::oracle::pc
