#include <algorithm>

#include "toolchain/limits.h"
#include "toolchain/link/address.h"
#include "toolchain/link/passes.h"
#include "toolchain/link/segments.h"

namespace smith::link {
namespace {

std::string Describe(const OutputSection& section, uint64_t start) {
  return Join({Quote(section.rule.name), " (", Hex(start), " to ", Hex(start + section.size), ")"});
}

// `sections` is in order of `start`.
bool CheckOverlap(Program& program, const std::vector<OutputSection*>& sections,
                  uint64_t OutputSection::* start, std::string_view where) {
  for (size_t i = 1; i < sections.size(); ++i) {
    const OutputSection& last = *sections[i - 1];
    const OutputSection& next = *sections[i];
    if (next.*start - last.*start >= last.size) continue;
    return program.diagnostics.Error(
        next.location(),
        Join({Describe(next, next.*start), " overlaps ", Describe(last, last.*start), where}));
  }
  return true;
}

// Sections with one and the same address are overlays, which take turns in memory.
void CheckOverlaps(Program& program, std::vector<OutputSection*> sections) {
  std::erase_if(sections, [](const OutputSection* section) { return section->size == 0; });
  std::vector<OutputSection*> loaded = sections;
  std::erase_if(loaded, [](const OutputSection* section) { return !section->has_bytes(); });
  if (!CheckOverlap(program, loaded, &OutputSection::load_address, " where it is loaded")) return;
  std::ranges::sort(sections, {}, &OutputSection::address);
  if (std::ranges::adjacent_find(sections, {}, &OutputSection::address) == sections.end()) {
    CheckOverlap(program, sections, &OutputSection::address, " in memory");
  }
}

void CheckExtent(Program& program, const OutputSection& section) {
  const uint64_t start = std::max(section.address, section.load_address);
  const uint64_t last = program.address_mask();
  if (section.size != 0 && (start > last || section.size - 1 > last - start)) {
    program.diagnostics.Error(section.location(),
                              Describe(section, start) + " does not fit in the address space");
  } else if (section.size > (section.has_bytes() ? kMaxImageBytes : kMaxZeroBytes)) {
    program.diagnostics.Error(section.location(), Describe(section, start) + " is too large");
  }
}

// A script may set addresses of its own, and --base must not be lost in silence.
void CheckBase(Program& program, const OutputSection& first, uint64_t base) {
  if (program.binary || first.address - base <= 2 * kPageSize + first.alignment) return;
  program.diagnostics.Error(first.location(),
                            Join({"the image starts with ", Describe(first, first.address),
                                  ", not at --base ", Hex(base)}));
}

}  // namespace

void CheckAddresses(Program& program) {
  for (const OutputSection* section : program.image) CheckExtent(program, *section);
  const std::vector<OutputSection*> sections = LoadOrder(program);
  CheckOverlaps(program, sections);
  if (program.options.base && !sections.empty()) {
    CheckBase(program, *sections[0], *program.options.base);
  }
}

bool CheckFileSize(Program& program) {
  for (const OutputSection* section : program.image) {
    if (!section->has_bytes() || section->file_offset <= kMaxImageBytes - section->size) continue;
    return program.diagnostics.Error(
        section->location(), Join({Describe(*section, section->load_address),
                                   " makes the image larger than ", Mebibytes(kMaxImageBytes)}));
  }
  return true;
}

}  // namespace smith::link
