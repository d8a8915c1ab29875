#include "oracle/multiboot/loader.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "oracle/elf.h"
#include "oracle/explain/decode.h"

namespace assay::oracle::multiboot {
namespace {

using Complaint = std::unexpected<std::string>;

constexpr size_t kSearchedBytes = 8192;
constexpr uint32_t kHasAddresses = 1 << 16;
// A loader must refuse a kernel that sets one of these, which have no meaning yet.
constexpr uint32_t kUnknownDemands = 0xfff8;
constexpr uint64_t kAddressSpace = uint64_t{1} << 32;

enum Field : uint8_t {
  kMagic,
  kFlags,
  kChecksum,
  kHeaderAddress,
  kLoadAddress,
  kLoadEnd,
  kBssEnd,
  kEntryAddress,
};

struct Header {
  std::string_view file;
  size_t offset = 0;

  uint32_t operator[](Field field) const {
    return LittleEndian(file.substr(std::min(offset + 4 * field, file.size()), 4));
  }
  bool AddsUp() const { return (*this)[kMagic] + (*this)[kFlags] + (*this)[kChecksum] == 0; }
  bool HasAddresses() const { return ((*this)[kFlags] & kHasAddresses) != 0; }
  size_t End() const { return offset + (HasAddresses() ? 32 : 12); }
};

// Says why the first thing that looks like a header is none.
std::string ExplainMissingHeader(std::string_view file) {
  const Header header{file, file.find("\x02\xb0\xad\x1b")};
  if (header.offset == std::string_view::npos) {
    return fmt::format(
        "no Multiboot header: the file lacks the magic number {:#x}{}", kHeaderMagic,
        !file.contains("\xd6\x50\x52\xe8") ? "" : ", and Multiboot 2 is not supported");
  }
  const std::string subject = fmt::format("the Multiboot header at offset {:#x}", header.offset);
  if (header.End() > file.size()) return subject + " is cut short";
  if (header.End() > kSearchedBytes) return subject + " is not within the file's first 8 KB";
  if (header.offset % 4 != 0) return subject + " is not aligned to 4 bytes";
  return fmt::format("{} has the checksum {:#x}, but its flags need {:#x}", subject,
                     header[kChecksum], -(header[kMagic] + header[kFlags]));
}

std::optional<Header> FindHeader(std::string_view file) {
  const size_t end = std::min(file.size(), kSearchedBytes);
  for (Header header{file}; header.offset < end; header.offset += 4) {
    if (header[kMagic] == kHeaderMagic && header.AddsUp() && header.End() <= end) return header;
  }
  return std::nullopt;
}

// The one stretch of the file that the header's address fields describe.
std::expected<Segment, std::string> AddressedSegment(const Header& header) {
  const uint64_t start = header[kLoadAddress];
  if (start > header[kHeaderAddress] || header[kHeaderAddress] - start > header.offset) {
    return Complaint(
        fmt::format("the Multiboot header's load_addr {:#x} is not within the file, given its "
                    "header_addr {:#x}",
                    start, header[kHeaderAddress]));
  }
  const uint64_t offset = header.offset - (header[kHeaderAddress] - start);
  const uint64_t available = header.file.size() - offset;
  const uint64_t end = header[kLoadEnd] != 0 ? header[kLoadEnd] : start + available;
  if (end < start || end - start > available) {
    return Complaint(
        fmt::format("the Multiboot header's load_end_addr {:#x} is not within the file", end));
  }
  if (header[kBssEnd] != 0 && header[kBssEnd] < end) {
    return Complaint(
        fmt::format("the Multiboot header's bss_end_addr {:#x} lies before {:#x}, "
                    "where the loaded bytes end",
                    header[kBssEnd], end));
  }
  return Segment{.address = start,
                 .physical_address = start,
                 .file_offset = offset,
                 .size = std::max<uint64_t>(end, header[kBssEnd]) - start,
                 .bytes = std::string(header.file.substr(offset, end - start)),
                 .writable = true,
                 .executable = true};
}

// A higher-half kernel may give its entry point as a virtual address.
uint64_t PhysicalEntry(const Image& image) {
  for (const Segment& segment : image.segments) {
    const uint64_t offset = image.entry - segment.address;
    if (offset < segment.size) return segment.physical_address + offset;
  }
  return image.entry;
}

std::expected<Image, std::string> CheckReach(Image image) {
  for (const Segment& segment : image.segments) {
    if (segment.physical_address < kAddressSpace) continue;
    return Complaint(
        fmt::format("a segment loads at {:#x}, beyond a Multiboot loader's 4 GB; "
                    "give it a load address with AT in the linker script",
                    segment.physical_address));
  }
  return image;
}

}  // namespace

bool HasMagic(std::string_view file) {
  Header header{file};
  while (header.offset < kSearchedBytes && header[kMagic] != kHeaderMagic) header.offset += 4;
  return header.offset < kSearchedBytes;
}

std::expected<Image, std::string> Load(std::string file) {
  const std::optional<Header> header = FindHeader(file);
  if (!header) return Complaint(ExplainMissingHeader(file));
  if (const uint32_t unknown = (*header)[kFlags] & kUnknownDemands; unknown != 0) {
    return Complaint(fmt::format("the Multiboot header has the unknown flags {:#x}", unknown));
  }
  std::optional<Image> addressed;
  if (header->HasAddresses()) {
    const auto segment = AddressedSegment(*header);
    if (!segment) return Complaint(segment.error());
    addressed = {
        .file = file, .bits = 32, .entry = (*header)[kEntryAddress], .segments = {*segment}};
  }
  if (!ElfBits(file)) {
    if (addressed) return *addressed;
    return Complaint("the kernel is no ELF file, and its Multiboot header gives no load addresses");
  }
  // Its sections and symbols are worth having even if the header overrides its segments.
  std::expected<Image, std::string> image = LoadElf(std::move(file));
  if (image) image->bits = 32;
  return addressed ? std::move(image) : std::move(image).and_then(CheckReach);
}

Placement Place(const Image& image) {
  const std::optional<Header> found = FindHeader(image.file);
  if (found && found->HasAddresses()) {
    // The segments, and not the file, are what a caller may have patched.
    std::string file = image.file;
    for (const Segment& segment : image.segments) {
      if (segment.bytes.empty()) continue;
      file.replace(segment.file_offset, segment.bytes.size(), segment.bytes);
    }
    const Header header{file, found->offset};
    if (auto segment = AddressedSegment(header)) {
      return {{{segment->address, segment->size, std::move(segment->bytes)}},
              header[kEntryAddress]};
    }
  }
  Placement placement{.entry = PhysicalEntry(image) % kAddressSpace};
  for (const Segment& segment : image.segments) {
    placement.pieces.push_back({segment.physical_address, segment.size, segment.bytes});
  }
  return placement;
}

}  // namespace assay::oracle::multiboot
