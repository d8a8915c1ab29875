#include "oracle/structure/builds.h"

#include <algorithm>
#include <string_view>
#include <unordered_map>

namespace assay::oracle {
namespace {

constexpr uint64_t kRoomForPadding = 1 << 16;

// Of a thread-local variable, that of its initial value.
std::optional<uint64_t> AddressOf(const Symbol& symbol, const ThreadLocals& thread_locals) {
  if (symbol.kind != Symbol::Kind::kThreadLocal) return symbol.address;
  if (!thread_locals.HasInitialValue(symbol)) return std::nullopt;
  return thread_locals.AddressOf(symbol);
}

std::vector<Label> LabelsOf(const Builds& builds) {
  const Image& reference = builds.reference.Loaded();
  const Image& candidate = builds.candidate.Loaded();
  struct Uses {
    int in_reference = 0;
    int in_candidate = 0;
    std::optional<uint64_t> candidate_address;
  };
  std::unordered_map<std::string_view, Uses> names(reference.symbols.size());
  for (const Symbol& symbol : reference.symbols) ++names[symbol.name].in_reference;
  for (const Symbol& symbol : candidate.symbols) {
    const auto uses = names.find(symbol.name);
    if (uses == names.end()) continue;
    ++uses->second.in_candidate;
    uses->second.candidate_address = AddressOf(symbol, builds.candidate_thread_locals);
  }

  std::vector<Label> labels;
  for (const Symbol& symbol : reference.symbols) {
    const std::optional<uint64_t> address = AddressOf(symbol, builds.reference_thread_locals);
    if (symbol.absolute || !address) continue;
    Label& label = labels.emplace_back(Label{*address, &symbol});
    const Uses& uses = names[symbol.name];
    if (uses.in_reference == 1 && uses.in_candidate == 1) label.namesake = uses.candidate_address;
  }
  // At one address, the largest first; an empty object says nothing of what follows it.
  std::ranges::stable_sort(
      labels, {}, [](const Label& label) { return std::pair(label.address, ~label.symbol->size); });
  return labels;
}

}  // namespace

Builds::Builds(const Image& reference_image, const Image& candidate_image,
               std::span<const ExecutedBlock> reference_coverage)
    : reference(reference_image),
      candidate(candidate_image),
      reference_thread_locals(reference_image),
      candidate_thread_locals(candidate_image),
      regions(RegionsOf(reference_image)),
      labels(LabelsOf(*this)) {
  for (const Label& label : labels) {
    if (label.symbol->size > 0 && !OwnerOf(label.address)) sized_.push_back(&label);
    if (reference_image.bits == 32 && label.symbol->name == "_GLOBAL_OFFSET_TABLE_") {
      offset_table = label.address;
    }
  }

  std::vector<ExecutedBlock> blocks(reference_coverage.begin(), reference_coverage.end());
  for (ExecutedBlock& block : blocks) block.address = reference.Linked(block.address);
  std::ranges::sort(blocks, {}, &ExecutedBlock::address);
  for (const ExecutedBlock& block : blocks) {
    ExecutedBlock* last = executed_.empty() ? nullptr : &executed_.back();
    if (last && last->bits == block.bits && block.address - last->address < last->size) {
      last->size = std::max<uint64_t>(last->size, block.address + block.size - last->address);
    } else {
      executed_.push_back(block);
    }
  }
}

void Builds::Learn(const SourceFacts& facts) {
  source = &facts;
  if (!facts.complete) return;
  outline = facts.spans;
  // A flat image leaves out the variables that follow its last byte.
  const uint64_t end = reference.End();
  if (outline.empty() || outline.back().end <= end || end == 0) return;
  const uint64_t size = outline.back().end - end;
  regions.push_back(
      {.name = ".bss", .start = end, .end = end + size, .writable = true, .is_section = false});
  reference.AppendZeros(size);
  candidate.AppendZeros(size + kRoomForPadding);
}

std::span<const Computation> Builds::ComputationsIn(uint64_t start, uint64_t end) const {
  if (!source) return {};
  const std::vector<Computation>& all = source->computations;
  const auto first = std::ranges::upper_bound(all, start, {}, &Computation::end);
  return {first, std::ranges::lower_bound(first, all.end(), end, {}, &Computation::start)};
}

std::span<const Label> Builds::LabelsAt(uint64_t address) const {
  return {std::ranges::lower_bound(labels, address, {}, &Label::address),
          std::ranges::upper_bound(labels, address, {}, &Label::address)};
}

const Label* Builds::OwnerOf(uint64_t address) const {
  const auto after = std::ranges::upper_bound(sized_, address, {}, &Label::address);
  if (after == sized_.begin()) return nullptr;
  const Label* label = *std::prev(after);
  return address - label->address < label->symbol->size ? label : nullptr;
}

const ExecutedBlock* Builds::BlockFrom(uint64_t address) const {
  const auto after = std::ranges::upper_bound(executed_, address, {}, &ExecutedBlock::address);
  return after == executed_.begin() ? nullptr : &*std::prev(after);
}

std::optional<int> Builds::ExecutedAs(uint64_t address) const {
  const ExecutedBlock* block = BlockFrom(address);
  if (!block || address - block->address >= block->size) return std::nullopt;
  return block->bits;
}

std::optional<int> Builds::KnownMode(uint64_t address) const {
  if (outline.empty()) return ExecutedAs(address);
  const Span* span = SpanAt(outline, address);
  return span && span->bits != 0 ? std::optional(span->bits) : std::nullopt;
}

uint64_t Builds::NextExecuted(uint64_t address) const {
  const auto after = std::ranges::upper_bound(executed_, address, {}, &ExecutedBlock::address);
  return after == executed_.end() ? ~uint64_t{0} : after->address;
}

int Builds::LikelyMode(uint64_t address) const {
  const ExecutedBlock* block = BlockFrom(address);
  return block ? block->bits : reference.Loaded().bits;
}

Pair Builds::Linked(Pair value) const {
  const uint64_t linked = reference.Linked(value.reference);
  if (linked == value.reference) return value;
  return {linked, candidate.FromPhysical(value.candidate)
                      .value_or(value.candidate + (linked - value.reference))};
}

}  // namespace assay::oracle
