// Extensions of one or two instructions each.
#include <array>
#include <string>

#include "oracle/pc/extensions/models.h"

namespace assay::oracle::pc {
namespace {

constexpr uint64_t kCacheLine = 64;

uint32_t Ecx(const Execution& it) { return it.state.registers[kCx]; }

void Invpcid(Execution& it) {
  it.RequireRing0();
  const uint64_t type = it.Get(0);
  it.Require(type <= 3, kGeneralProtection);
  const auto [context, address] = it.LoadPair(1);
  const bool may_name_context = type >= 2 || it.state.Enables(kContextIdentifiers);
  it.Require(context <= (may_name_context ? 0xfff : 0) && (type != 0 || IsCanonical(address)),
             kGeneralProtection);
  if (it.Going()) it.engine.ForgetAddressTranslations();  // A processor may always forget more.
}

void Monitorx(Execution& it) {
  it.Require(Ecx(it) == 0, kGeneralProtection);
  it.Load(it.PlaceAt(it.state.registers[kAx]), 1);
}

void Monitor(Execution& it) {
  it.Require(it.state.Ring() == 0, kInvalidOpcode);
  Monitorx(it);
}

// A wait may end for no reason, and these end at once. ecx holds their options.
void Mwait(Execution& it) {
  it.Require(it.state.Ring() == 0, kInvalidOpcode);
  it.Require(Ecx(it) <= 1, kGeneralProtection);
}

void Mwaitx(Execution& it) { it.Require(Ecx(it) <= 3, kGeneralProtection); }

void Umonitor(Execution& it) { it.Load(it.PlaceAt(it.Get(0)), 1); }

void Clzero(Execution& it) {
  Execution::Place line = it.PlaceAt(it.state.registers[kAx]);
  line.address -= line.address % kCacheLine;
  it.Store(line, std::string(kCacheLine, '\0'));
}

void Rdpid(Execution& it) { it.Set(0, LowBits(it.engine.GetMsr(kTscAux), 32)); }

// There are four counters, at rest: the MSRs that would start them end the run.
void Rdpmc(Execution& it) {
  if (!it.state.Enables(kCountersForUsers)) it.RequireRing0();
  it.Require(Ecx(it) < 4, kGeneralProtection);
  it.SetEdxEax(0);
}

// Nor can a trace be started, so it only reads its operand.
void Ptwrite(Execution& it) { it.Get(0); }

void Int1(Execution& it) { it.Raise({.vector = kDebug, .length = it.Info().length}); }

void Getsec(Execution& it) {
  it.Require(it.state.Enables(kSaferMode), kInvalidOpcode);
  it.Unsupported("a measured launch");
}

// Unicorn follows AMD, whose processors lack this in long mode.
void Sysexit(Execution& it) {
  if (!it.state.LongMode()) return it.LeaveToUnicorn();
  const uint16_t kernel = it.engine.GetMsr(kSysenterCs);
  const int bits = it.Info().operand_width == 64 ? 64 : 32;
  it.RequireRing0();
  it.state.ip = LowBits(it.state.registers[kDx], bits);
  it.state.registers[kSp] = LowBits(it.state.registers[kCx], bits);
  it.Require(kernel > 3 && IsCanonical(it.state.ip) && IsCanonical(it.state.registers[kSp]),
             kGeneralProtection);
  constexpr uint32_t kRing3 = 3 << 13;
  const uint16_t code = (kernel + bits / 2) | 3;
  it.state.segments[kCs] = FlatSegment(code, kRing3 | kCode | (bits == 64 ? kLong : kBig));
  it.state.segments[kSs] = FlatSegment(code + 8, kRing3 | kBig);
}

}  // namespace

Model SingleModel(const Decoded& instruction) {
  static constexpr auto kModels = std::to_array<ModelRow>({
      {ZYDIS_MNEMONIC_INVPCID, Invpcid},
      {ZYDIS_MNEMONIC_MONITOR, Monitor},
      {ZYDIS_MNEMONIC_MONITORX, Monitorx},
      {ZYDIS_MNEMONIC_UMONITOR, Umonitor},
      {ZYDIS_MNEMONIC_MWAIT, Mwait},
      {ZYDIS_MNEMONIC_MWAITX, Mwaitx},
      {ZYDIS_MNEMONIC_CLZERO, Clzero},
      {ZYDIS_MNEMONIC_RDPID, Rdpid},
      {ZYDIS_MNEMONIC_RDPMC, Rdpmc},
      {ZYDIS_MNEMONIC_PTWRITE, Ptwrite},
      {ZYDIS_MNEMONIC_SERIALIZE, NoEffect},
      {ZYDIS_MNEMONIC_INT1, Int1},
      {ZYDIS_MNEMONIC_GETSEC, Getsec},
      {ZYDIS_MNEMONIC_SYSEXIT, Sysexit},
      {ZYDIS_MNEMONIC_ENCLV, InvalidHere},  // There is no SGX.
  });
  return Lookup(kModels, instruction);
}

}  // namespace assay::oracle::pc
