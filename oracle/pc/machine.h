// A PC, reused from run to run. Both kernels and DOS programs run on it.
#pragma once

#include <bitset>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "oracle/executor.h"
#include "oracle/pc/hardware.h"
#include "oracle/pc/processor.h"
#include "oracle/pc/special.h"

namespace assay::oracle::pc {

// An `int` that executes in this real-mode segment calls the Firmware, not the guest's handler.
constexpr uint16_t kFirmwareSegment = 0xf000;
using Firmware = std::function<void(uint8_t vector)>;

class Machine {
 public:
  Machine();

  // Clears the memory and the devices. The caller then loads a program, and sets `state`.
  Hardware& PowerOn(const Inputs& inputs, const Limits& limits, const Probes& probes,
                    std::string_view serial_input);
  Observation Run(const Firmware& firmware = {});

 private:
  // Why a hook stopped the engine. Unless kNone, `pc_->state` is that of the moment.
  enum class Pause : uint8_t { kNone, kResume, kRetranslate, kInterrupt, kRaised };

  void MakeProcessor();
  void ForgetChangedCode();
  void ForgetAllCode();
  void WatchAll();
  void Step(const Firmware& firmware);
  void OnOwnStop(Engine::Stop stop, const Firmware& firmware);
  void Raise(int vector, const Firmware& firmware);
  void Halt();
  void Conclude();

  void OnTranslated(uint64_t address, uint32_t size);
  void OnBlock(uint64_t address, uint32_t size);
  void OnWatched(uint64_t address, uint32_t size);
  void OnAnyInstruction(uint64_t address, uint32_t size);
  void OnDeviceMemory(uint64_t address);

  void Inspect(uint64_t address);
  void Cover(uint64_t address, uint32_t size);
  bool InFirmware(uint64_t address) const;
  void LoadStateAt(uint64_t address);
  void Stop(Pause why);
  void StopIfEnded();

  // These outlast a run, as the translated code does.
  Memory memory_;
  std::unique_ptr<Processor> processor_;
  std::unordered_map<uint64_t, std::optional<WideOffset>> watched_;
  std::bitset<0x10000> maybe_watched_;  // By the low bits of the address: a quick way to say no.
  bool watches_all_ = false;
  bool watches_singly_ = false;

  std::optional<Hardware> pc_;
  Probes probes_;
  bool has_firmware_ = false;
  bool concluded_ = false;
  bool follows_branches_ = false;
  uint64_t work_ = 0;  // In sixteenths of the unit that Limits has.
  uint64_t work_limit_ = 0;
  uint64_t previous_block_end_ = 0;
  Pause pause_ = Pause::kNone;
  int raised_ = 0;
  std::set<std::pair<uint64_t, uint32_t>> covered_;
};

}  // namespace assay::oracle::pc
