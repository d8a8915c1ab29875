// Watches one unmutated build, and can then tell what any mutant would do to it, mostly without
// building again.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "mutants/encoding.h"
#include "mutants/event_seam.h"

namespace assay::mutants {

// Bytes to lay over an image's file.
struct Patch {
  uint64_t offset = 0;
  std::string bytes;
};

struct Impact {
  // Of the instructions that change. Empty if the mutant changes something else.
  std::vector<uint64_t> addresses;
  bool resizes = false;  // Whether one of them changes its length.

  // What turns the unmutated image into the mutant's, byte for byte. Nothing if it takes a rebuild.
  std::optional<std::vector<Patch>> patches;
};

class Recording : public EventSeam {
 public:
  // The mutants that will be asked about. They must outlive this.
  explicit Recording(std::span<const Mutant* const> mutants);

  // After the build: nothing if the mutant would leave it as it is.
  std::optional<Impact> ImpactOf(const Mutant& mutant) const;

  void OnModule(uint32_t module, const smith::Source&) override;
  void OnEncode(const smith::Site& site, int bits, const x86::Form& form,
                const x86::Instruction& instruction, x86::Fields& fields) override;
  void OnSubsection(smith::SectionId from, const smith::Site& to) override;
  void OnPlaced(const smith::Site& site, uint64_t address, uint64_t file_offset) override;
  void OnFixup(const smith::Site& site, smith::Relocation& relocation) override;

 private:
  using SectionKey = std::pair<uint32_t, smith::SectionId>;

  struct Position {
    uint64_t address = 0;
    uint64_t file_offset = 0;
  };

  struct Emitted : Encoded {
    uint64_t offset = 0;  // In its section.
  };

  // An instruction that is in the image.
  struct Placed {
    const Emitted* emitted;
    Position position;
  };

  bool Allow(const Mutant& mutant) override;
  void AddChange(const Mutant& mutant, const Placed& placed, Impact& impact) const;
  std::optional<std::string> Link(const x86::Code& good, const x86::Code& bad,
                                  Position position) const;

  std::set<const Mutant*> touching_;  // Of the mutants that do not change instructions.
  std::map<SectionKey, std::vector<Emitted>> emitted_;
  std::map<SectionKey, uint64_t> file_offsets_;
  std::map<const x86::Form*, std::vector<Placed>> placed_;
  std::unordered_map<uint64_t, smith::Relocation> relocations_;  // By file offset.
};

}  // namespace assay::mutants
