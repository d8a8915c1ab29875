#include "mutants/recording.h"

#include <algorithm>

#include "toolchain/link/relocate.h"
#include "toolchain/x86/classify.h"

namespace assay::mutants {
namespace {

std::span<const x86::Hole> HolesOf(const x86::Code& code) {
  return {code.holes.data(), code.hole_count};
}

// Whether the linker only adds. Through the GOT it also reads, and rewrites, the opcode.
bool IsPlain(const smith::Relocation& relocation, const x86::Hole& hole) {
  return relocation.kind.modifier <= smith::Modifier::kPlt &&
         relocation.kind.pc_relative == hole.relative;
}

// Whether the value passes the range check, whichever range the hole is given.
bool SurelyFits(int64_t value, const x86::Hole& hole) {
  return hole.width == 8 ||
         (x86::FitsSigned(value, 8 * hole.width) && (hole.relative || value >= 0));
}

}  // namespace

Recording::Recording(std::span<const Mutant* const> mutants) {
  for (const Mutant* mutant : mutants) {
    if (!mutant->ChangesInstructions()) Listen(*mutant);
  }
}

bool Recording::Allow(const Mutant& mutant) {
  touching_.insert(&mutant);
  return false;
}

void Recording::OnModule(uint32_t module, const smith::Source&) {
  emitted_.erase(emitted_.lower_bound({module, 0}), emitted_.lower_bound({module + 1, 0}));
}

void Recording::OnEncode(const smith::Site& site, int /*bits*/, const x86::Form& form,
                         const x86::Instruction& instruction, x86::Fields& fields) {
  emitted_[{site.module, site.section}].push_back({{&form, instruction, fields}, site.offset});
}

void Recording::OnSubsection(smith::SectionId from, const smith::Site& to) {
  std::vector<Emitted>& section = emitted_[{to.module, to.section}];
  for (const Emitted& emitted : std::exchange(emitted_[{to.module, from}], {})) {
    section.emplace_back(emitted).offset += to.offset;
  }
}

void Recording::OnPlaced(const smith::Site& site, uint64_t address, uint64_t file_offset) {
  const SectionKey key(site.module, site.section);
  file_offsets_[key] = file_offset;
  for (const Emitted& it : emitted_[key]) {
    placed_[it.form].push_back({&it, {address + it.offset, file_offset + it.offset}});
  }
}

void Recording::OnFixup(const smith::Site& site, smith::Relocation& relocation) {
  EventSeam::OnFixup(site, relocation);
  const auto section = file_offsets_.find({site.module, site.section});
  if (section != file_offsets_.end()) relocations_[section->second + site.offset] = relocation;
}

std::optional<Impact> Recording::ImpactOf(const Mutant& mutant) const {
  if (!mutant.ChangesInstructions()) {
    return touching_.contains(&mutant) ? std::optional(Impact()) : std::nullopt;
  }
  Impact impact{.patches = std::vector<Patch>()};
  const auto [first, last] = mutant.form != nullptr ? placed_.equal_range(mutant.form)
                                                    : std::pair(placed_.begin(), placed_.end());
  for (auto form = first; form != last; ++form) {
    for (const Placed& placed : form->second) AddChange(mutant, placed, impact);
  }
  if (impact.addresses.empty()) return std::nullopt;
  return impact;
}

void Recording::AddChange(const Mutant& mutant, const Placed& placed, Impact& impact) const {
  const Emitted& emitted = *placed.emitted;
  if (emitted.instruction.mode != ModeOf(mutant.bits)) return;
  x86::Fields fields = emitted.fields;
  SpoilInPlace(mutant, {*emitted.form, emitted.instruction, fields});
  const x86::Code good = Serialize(emitted.fields);
  const x86::Code bad = Serialize(fields);
  if (SameCode(good, bad)) return;
  impact.addresses.push_back(placed.position.address);
  impact.resizes |= bad.length != good.length;
  if (!impact.patches) return;
  if (std::optional<std::string> bytes = Link(good, bad, placed.position)) {
    impact.patches->push_back({placed.position.file_offset, std::move(*bytes)});
  } else {
    impact.patches.reset();
  }
}

// The bytes that the linker would make of `bad`, where that is certain.
std::optional<std::string> Recording::Link(const x86::Code& good, const x86::Code& bad,
                                           Position position) const {
  if (bad.length != good.length || bad.hole_count != good.hole_count) return std::nullopt;
  std::string bytes(bad.bytes.begin(), bad.bytes.begin() + bad.length);
  for (const x86::Hole& hole : HolesOf(bad)) {
    const std::span holes = HolesOf(good);
    const auto old = std::ranges::find(holes, hole.operand, &x86::Hole::operand);
    if (old == holes.end()) return std::nullopt;
    const auto found = relocations_.find(position.file_offset + old->offset);
    if (found == relocations_.end() || !IsPlain(found->second, *old)) return std::nullopt;

    const uint64_t operand = found->second.symbol + found->second.addend - old->addend;
    const uint64_t place = hole.relative ? position.address + hole.offset : 0;
    const int64_t value = operand + hole.addend - place;
    if (!SurelyFits(value, hole)) return std::nullopt;
    smith::link::Store(&bytes[hole.offset], value, hole.width);
  }
  return bytes;
}

}  // namespace assay::mutants
