// TSX. No transaction is promised to commit, and here each aborts as it begins, for no stated
// cause.
#include "oracle/pc/extensions/models.h"

namespace assay::oracle::pc {
namespace {

void Xbegin(Execution& it) {
  it.state.ip = LowBits(it.state.ip + it.Get(0), it.state.LinearBits());
  it.Require(IsCanonical(it.state.ip), kGeneralProtection);
  it.state.registers[kAx] = 0;
}

}  // namespace

Model TransactionModel(const Decoded& instruction) {
  switch (instruction.Info().mnemonic) {
    case ZYDIS_MNEMONIC_XBEGIN:
      return Xbegin;
    case ZYDIS_MNEMONIC_XEND:
      return [](Execution& it) { it.Raise({.vector = kGeneralProtection}); };
    case ZYDIS_MNEMONIC_XTEST:
      return [](Execution& it) { it.SetArithmeticFlags(kZeroFlag); };
    case ZYDIS_MNEMONIC_XABORT:
    case ZYDIS_MNEMONIC_XSUSLDTRK:
    case ZYDIS_MNEMONIC_XRESLDTRK:
      return [](Execution& /*outside_a_transaction*/) {};
    default:
      return nullptr;
  }
}

}  // namespace assay::oracle::pc
