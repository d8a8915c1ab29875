// An image's memory before it runs.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "oracle/image.h"

namespace assay::oracle {

// Compilers fold an index's offset into the array's address.
inline constexpr uint64_t kMargin = 256;

class View {
 public:
  explicit View(const Image& image);

  // It points into itself.
  View(const View&) = delete;
  View& operator=(const View&) = delete;

  // Makes the last segment go on for `size` bytes. Once at most, and not if there is none.
  void AppendZeros(uint64_t size);

  const Image& Loaded() const { return image_; }

  // The lowest address, and the end of the highest segment.
  uint64_t Start() const { return segments_.empty() ? 0 : segments_.front()->address; }
  uint64_t End() const { return end_; }

  const Segment* SegmentAt(uint64_t address) const;

  // From `address` to the end of what the file holds of its segment.
  std::string_view StoredAt(uint64_t address) const;

  // Up to `size` bytes; fewer where the segment ends.
  std::string Read(uint64_t address, size_t size) const;

  // Nothing unless all `size` bytes are there.
  std::optional<uint64_t> NumberAt(uint64_t address, size_t size) const;

  // The linked address of what is loaded at a physical one.
  std::optional<uint64_t> FromPhysical(uint64_t address) const;

  // For an address that a processor used, with or without paging.
  uint64_t Linked(uint64_t address) const;

  // Whether a number is close enough to the image to be the address of something in it.
  bool Surrounds(uint64_t number) const;

 private:
  const Image& image_;
  std::vector<const Segment*> segments_;   // By address.
  std::vector<const Segment*> displaced_;  // Those loaded elsewhere than they are linked.
  Segment longer_;
  uint64_t end_ = 0;
};

// How many of the `size` bytes at the two addresses are alike before the first that is not.
uint64_t CommonLength(const View& first, uint64_t first_address, const View& second,
                      uint64_t second_address, uint64_t size);

}  // namespace assay::oracle
