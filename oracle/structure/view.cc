#include "oracle/structure/view.h"

#include <algorithm>

#include "oracle/explain/decode.h"

namespace assay::oracle {
namespace {

uint64_t RoomAt(const View& view, uint64_t address) {
  const Segment* segment = view.SegmentAt(address);
  return segment ? segment->size - (address - segment->address) : 0;
}

}  // namespace

View::View(const Image& image) : image_(image) {
  for (const Segment& segment : image.segments) {
    segments_.push_back(&segment);
    if (segment.physical_address != segment.address) displaced_.push_back(&segment);
    end_ = std::max(end_, segment.address + segment.size);
  }
  std::ranges::sort(segments_, {}, &Segment::address);
}

void View::AppendZeros(uint64_t size) {
  longer_ = *segments_.back();
  longer_.size += size;
  std::ranges::replace(displaced_, segments_.back(), &longer_);
  segments_.back() = &longer_;
  end_ = std::max(end_, longer_.address + longer_.size);
}

const Segment* View::SegmentAt(uint64_t address) const {
  const auto after = std::ranges::upper_bound(segments_, address, {}, &Segment::address);
  if (after == segments_.begin()) return nullptr;
  const Segment* segment = *std::prev(after);
  return address - segment->address < segment->size ? segment : nullptr;
}

std::string_view View::StoredAt(uint64_t address) const {
  const Segment* segment = SegmentAt(address);
  if (!segment || address - segment->address >= segment->bytes.size()) return {};
  return std::string_view(segment->bytes).substr(address - segment->address);
}

std::string View::Read(uint64_t address, size_t size) const {
  std::string bytes(StoredAt(address).substr(0, size));
  bytes.resize(std::min(size, RoomAt(*this, address)));
  return bytes;
}

std::optional<uint64_t> View::NumberAt(uint64_t address, size_t size) const {
  if (RoomAt(*this, address) < size) return std::nullopt;
  return LittleEndian(StoredAt(address).substr(0, size));
}

std::optional<uint64_t> View::FromPhysical(uint64_t address) const {
  std::optional<uint64_t> at_an_end;
  for (const Segment* segment : displaced_) {
    const uint64_t offset = address - segment->physical_address;
    if (offset < segment->size) return segment->address + offset;
    if (offset == segment->size) at_an_end = segment->address + offset;
  }
  return at_an_end;
}

uint64_t View::Linked(uint64_t address) const {
  return displaced_.empty() || SegmentAt(address) ? address
                                                  : FromPhysical(address).value_or(address);
}

bool View::Surrounds(uint64_t number) const {
  const uint64_t margin = std::min(kMargin, Start() / 2);
  return (number >= Start() - margin && number - kMargin <= end_) || SegmentAt(number) ||
         FromPhysical(number);
}

uint64_t CommonLength(const View& first, uint64_t first_address, const View& second,
                      uint64_t second_address, uint64_t size) {
  uint64_t length = 0;
  // Once round for each pair of segments that the range passes through.
  while (length < size) {
    const uint64_t room = std::min({size - length, RoomAt(first, first_address + length),
                                    RoomAt(second, second_address + length)});
    if (room == 0) break;
    std::string_view shorter = first.StoredAt(first_address + length).substr(0, room);
    std::string_view longer = second.StoredAt(second_address + length).substr(0, room);
    if (longer.size() < shorter.size()) std::swap(shorter, longer);
    size_t odd = std::ranges::mismatch(shorter, longer).in1 - shorter.begin();
    if (odd == shorter.size()) odd = longer.find_first_not_of('\0', odd);
    if (odd != std::string_view::npos) return length + odd;
    length += room;
  }
  return length;
}

}  // namespace assay::oracle
