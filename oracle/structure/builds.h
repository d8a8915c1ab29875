// The two images, and what is known of them before they are compared.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "oracle/executor.h"
#include "oracle/structure/outline.h"
#include "oracle/structure/regions.h"
#include "oracle/structure/source_facts.h"
#include "oracle/structure/thread_locals.h"
#include "oracle/structure/view.h"

namespace assay::oracle {

// An address, or any number, in each of the builds.
struct Pair {
  uint64_t reference = 0;
  uint64_t candidate = 0;

  uint64_t Shift() const { return candidate - reference; }
  Pair operator+(uint64_t offset) const { return {reference + offset, candidate + offset}; }
  Pair operator-(uint64_t offset) const { return {reference - offset, candidate - offset}; }
  auto operator<=>(const Pair&) const = default;  // NOLINT(modernize-use-nullptr)
};

// A symbol of the reference.
struct Label {
  uint64_t address = 0;
  const Symbol* symbol = nullptr;
  std::optional<uint64_t> namesake;  // In the candidate, if the name is unique in both.
};

class Builds {
 public:
  // The coverage, which may be empty, tells code from data and shows each instruction's mode.
  Builds(const Image& reference_image, const Image& candidate_image,
         std::span<const ExecutedBlock> reference_coverage);

  // Takes what the source says of the reference. The facts must outlive this.
  void Learn(const SourceFacts& facts);

  // Whether the source is known to lay down these bytes without naming a label. With a library,
  // that is never known: its names mean nothing in the sources alone.
  bool IsLiteral(uint64_t address, uint64_t size) const {
    return SpanAt(outline, address) && ComputationsIn(address, address + size).empty();
  }

  // Those that overlap the range.
  std::span<const Computation> ComputationsIn(uint64_t start, uint64_t end) const;

  // Whether both have the same `size` bytes there.
  bool Alike(Pair at, uint64_t size) const {
    return CommonLength(reference, at.reference, candidate, at.candidate, size) == size;
  }

  const Region* RegionAt(uint64_t address) const { return FindRegion(regions, address); }
  std::span<const Label> LabelsAt(uint64_t address) const;

  // The function or object, if its symbol gives a size, that holds `address`.
  const Label* OwnerOf(uint64_t address) const;

  bool HasCoverage() const { return !executed_.empty(); }

  // The mode in which the reference executed this address.
  std::optional<int> ExecutedAs(uint64_t address) const;

  // The mode, if the outline or the run shows that this is code.
  std::optional<int> KnownMode(uint64_t address) const;

  // The start of the first executed block after `address`, or the highest address.
  uint64_t NextExecuted(uint64_t address) const;

  // The mode of the last executed code at or before `address`.
  int LikelyMode(uint64_t address) const;

  // Two numbers as linked addresses: as they are, or from physical ones.
  Pair Linked(Pair value) const;

  View reference;
  View candidate;
  const ThreadLocals reference_thread_locals;
  const ThreadLocals candidate_thread_locals;
  std::vector<Region> regions;      // The reference's.
  const std::vector<Label> labels;  // By address.
  bool flat = false;                // Whether ds and ss are always one segment.
  const SourceFacts* source = nullptr;
  Outline outline;                       // Empty unless the source accounts for all the reference.
  std::optional<uint64_t> offset_table;  // The reference's, if it is a 32-bit image.

 private:
  const ExecutedBlock* BlockFrom(uint64_t address) const;

  std::vector<const Label*> sized_;
  std::vector<ExecutedBlock> executed_;  // By linked address, and disjoint.
};

}  // namespace assay::oracle
