#include "oracle/linux/startup.h"

#include <elf.h>
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "oracle/elf.h"
#include "oracle/linux/layout.h"

namespace assay::oracle::linux_model {
namespace {

using Unfit = std::unexpected<std::string>;

constexpr uint64_t kPositionIndependentBase = 0x400000;
constexpr uint64_t kLinuxUserEnd = 0x7fff'ffff'f000;
// Padded to this, the number of program headers says nothing about the linker.
constexpr size_t kProgramHeaderCount = 32;
constexpr size_t kMaxArgumentBytes = kStackSize / 4;

void Move(Image& image, uint64_t distance) {
  image.entry += distance;
  for (Segment& segment : image.segments) segment.address += distance;
  for (Section& section : image.sections) section.address += distance;
  for (Symbol& symbol : image.symbols) {
    if (!symbol.absolute && symbol.kind != Symbol::Kind::kThreadLocal) symbol.address += distance;
  }
}

void Store(Startup& startup, uint64_t address, std::string_view bytes) {
  while (!bytes.empty()) {
    std::string& page = startup.pages.try_emplace(PageStart(address), kPage, '\0').first->second;
    const size_t count = bytes.copy(&page[address % kPage], kPage - address % kPage);
    address += count;
    bytes.remove_prefix(count);
  }
}

// Linux maps whole pages of the file, so a segment replaces the rights and all the bytes of a page
// that it shares with an earlier one. Elsewhere the file's neighbouring bytes are left out, since
// they are whatever a linker happened to put there.
void LoadSegment(Startup& startup, const Segment& segment, std::string_view file) {
  const uint64_t start = PageStart(segment.address);
  const uint64_t end = PageEnd(segment.address + segment.size);
  const auto from_file = [&](uint64_t page) {
    const uint64_t offset = std::min(segment.file_offset + page - segment.address, file.size());
    return startup.regions.IsFree(page, page + kPage) ? "" : file.substr(offset, kPage);
  };
  startup.pages.erase(startup.pages.lower_bound(start), startup.pages.lower_bound(end));
  if (!segment.bytes.empty()) {
    const bool has_bss = segment.size > segment.bytes.size();
    Store(startup, start, from_file(start).substr(0, segment.address - start));
    if (!has_bss) Store(startup, end - kPage, from_file(end - kPage));
    Store(startup, segment.address, segment.bytes);
  }
  const bool executable = segment.executable || (segment.readable && startup.read_implies_execute);
  startup.regions.Set(
      start, end,
      HardwareRights((segment.readable ? kRead : 0) | (segment.writable ? kWrite : 0) |
                     (executable ? kExecute : 0)));
}

// A C library finds its thread-local template through these. It would take PT_PHDR to mean that the
// whole image had moved with the copy. Returns their number.
size_t CopyProgramHeaders(Startup& startup, std::string headers, size_t entry_size) {
  for (size_t at = 0; at < headers.size(); at += entry_size) {
    if (headers.compare(at, 4, GuestBytes(PT_PHDR, 4)) == 0) headers[at] = PT_NULL;
  }
  headers.resize(std::max(headers.size(), kProgramHeaderCount * entry_size));
  const uint64_t address = ProgramHeaders(startup.bits);
  startup.regions.Set(address, PageEnd(address + headers.size()), kRead);
  Store(startup, address, headers);
  return headers.size() / entry_size;
}

void BuildStack(Startup& startup, const Image& image, const Inputs& inputs) {
  const int word = image.bits / 8;
  uint64_t top = StackEnd(image.bits) - word;
  const auto push = [&](const std::string& text) {
    top -= text.size() + 1;
    Store(startup, top, text);
    return top;
  };
  std::vector<uint64_t> words(inputs.args.size() + 2);
  words[0] = inputs.args.size() + 1;
  for (size_t i = inputs.args.size(); i > 0; --i) words[i + 1] = push(inputs.args[i - 1]);
  words[1] = push("program");
  words.insert(words.end(), {0, 0});  // The ends of the arguments and of the empty environment.

  const size_t header_size = image.bits == 64 ? sizeof(Elf64_Phdr) : sizeof(Elf32_Phdr);
  // clang-format off
  words.insert(words.end(), {
      AT_PAGESZ, kPage,
      AT_PHDR, ProgramHeaders(image.bits),
      AT_PHENT, header_size,
      AT_PHNUM, CopyProgramHeaders(startup, image.program_headers, header_size),
      AT_SECURE, 0,
      AT_RANDOM, push("not random at all"),
      AT_NULL, 0});
  // clang-format on
  std::string table;
  for (const uint64_t value : words) table += GuestBytes(value, word);
  startup.stack_pointer = (top - table.size()) & ~uint64_t{15};
  Store(startup, startup.stack_pointer, table);

  const bool executable = image.executable_stack.value_or(startup.read_implies_execute);
  startup.regions.Set(StackEnd(image.bits) - kStackSize, StackEnd(image.bits),
                      kRead | kWrite | (executable ? kExecute : 0));
}

}  // namespace

std::string GuestBytes(uint64_t value, int size) {
  std::string bytes(size, '\0');
  for (char& byte : bytes) byte = static_cast<char>(std::exchange(value, value >> 8));
  return bytes;
}

std::expected<Image, std::string> LoadExecutable(std::string file, int bits) {
  auto image = LoadElf(std::move(file));
  if (!image) return image;
  if (image->bits != bits) {
    return Unfit(fmt::format("the ELF file is {}-bit, not {}-bit", image->bits, bits));
  }
  if (image->position_independent && image->segments.front().address < kPage) {
    Move(*image, kPositionIndependentBase);
  }
  const uint64_t end = bits == 64 ? kLinuxUserEnd : UserEnd(bits);
  for (const Segment& segment : image->segments) {
    if (segment.address < kPage || segment.address >= end || segment.size > end - segment.address) {
      return Unfit(
          fmt::format("the segment of {:#x} bytes at {:#x} lies outside a process's memory",
                      segment.size, segment.address));
    }
    if (!segment.bytes.empty() && segment.address % kPage != segment.file_offset % kPage) {
      return Unfit(fmt::format(
          "Linux cannot map the segment at {:#x} from offset {:#x}: they differ within a page",
          segment.address, segment.file_offset));
    }
  }
  return image;
}

std::expected<Startup, std::string> Start(const Image& image, const Inputs& inputs) {
  if (image.needs_interpreter) return Unfit("it is linked dynamically");
  size_t argument_bytes = 0;
  for (const std::string& argument : inputs.args) argument_bytes += argument.size() + 9;
  if (argument_bytes > kMaxArgumentBytes) return Unfit("its arguments are too long");

  // Linux takes an i386 program that says nothing of its stack to be older than the NX bit.
  Startup startup{.bits = image.bits,
                  .entry = image.entry,
                  .read_implies_execute = image.bits == 32 && !image.executable_stack};
  for (const Segment& segment : image.segments) {
    const uint64_t end = segment.address + segment.size;
    if (end > MappingsEnd(image.bits)) {
      return Unfit(fmt::format("its segment at {:#x} lies where the model keeps the stack",
                               segment.address));
    }
    LoadSegment(startup, segment, image.file);
    startup.heap_start = std::max(startup.heap_start, (end / kHeapAlignment + 1) * kHeapAlignment);
  }
  BuildStack(startup, image, inputs);
  return startup;
}

}  // namespace assay::oracle::linux_model
