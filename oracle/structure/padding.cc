#include "oracle/structure/padding.h"

#include <algorithm>

#include "oracle/explain/decode.h"
#include "oracle/structure/operation.h"

namespace assay::oracle {
namespace {

uint64_t SkipZeros(const View& view, uint64_t address, uint64_t limit) {
  const Segment* segment = view.SegmentAt(address);
  if (!segment) return address;
  const size_t count = view.StoredAt(address).substr(0, limit - address).find_first_not_of('\0');
  if (count != std::string_view::npos) return address + count;
  return address + std::min(limit - address, segment->size - (address - segment->address));
}

}  // namespace

std::optional<uint64_t> JumpOverPadding(const View& view, uint64_t address, int bits) {
  const std::string_view bytes = bits == 0 ? "" : view.StoredAt(address);
  if (!MayBeJump(bytes)) return std::nullopt;
  const Decoded jump(bytes, bits);
  if (!jump.Valid() || jump.Info().raw.imm[0].value.s <= 0) return std::nullopt;
  const uint64_t next = address + jump.Length();
  const uint64_t target = next + jump.Info().raw.imm[0].value.s;
  if (SkipNoOps(view, next, target, bits) != target) return std::nullopt;
  return target;
}

uint64_t SkipNoOps(const View& view, uint64_t address, uint64_t limit, int bits) {
  while (address < limit) {
    const Decoded instruction(view.StoredAt(address).substr(0, limit - address), bits);
    if (!instruction.Valid() || !DoesNothing(instruction)) break;
    address += instruction.Length();
  }
  return address;
}

uint64_t SkipPadding(const View& view, uint64_t address, uint64_t limit, int bits) {
  while (address < limit) {
    const uint64_t before = address;
    address = SkipZeros(view, address, limit);
    if (bits == 0) break;
    while (address < limit && view.StoredAt(address).starts_with('\xcc')) ++address;
    address = SkipNoOps(view, address, limit, bits);
    const std::optional<uint64_t> target = JumpOverPadding(view, address, bits);
    if (target && *target <= limit) address = *target;
    if (address == before) break;
  }
  return address;
}

bool IsFill(const View& view, uint64_t address, uint64_t end) {
  const std::string_view bytes = view.StoredAt(address).substr(0, end - address);
  return !bytes.empty() && bytes.size() == end - address && end % AlignmentFor(bytes.size()) == 0 &&
         bytes.find_first_not_of(bytes[0]) == std::string_view::npos;
}

bool IsText(std::string_view bytes) {
  return std::ranges::all_of(
      bytes, [](char byte) { return (byte >= ' ' && byte <= '~') || (byte >= 7 && byte <= '\r'); });
}

}  // namespace assay::oracle
