#include "oracle/structure/thread_locals.h"

#include <elf.h>

#include <algorithm>
#include <cstring>

#include "oracle/elf.h"
#include "oracle/structure/padding.h"

namespace assay::oracle {

ThreadLocals::ThreadLocals(const Image& image) {
  const auto read_headers = [&](auto header) {
    for (size_t at = 0; at + sizeof header <= image.program_headers.size(); at += sizeof header) {
      std::memcpy(&header, &image.program_headers[at], sizeof header);
      if (header.p_type != PT_TLS) continue;
      start_ = header.p_vaddr;
      stored_ = header.p_filesz;
      size_ = AlignUp(start_ + header.p_memsz, std::max<uint64_t>(header.p_align, 1)) - start_;
    }
  };
  ElfBits(image.file) == 64 ? read_headers(Elf64_Phdr{}) : read_headers(Elf32_Phdr{});
  for (const Symbol& symbol : image.symbols) {
    if (symbol.kind != Symbol::Kind::kThreadLocal) continue;
    by_offset_.emplace(symbol.address, &symbol);
    by_name_.emplace(symbol.name, symbol.address);
  }
}

bool ThreadLocals::SameVariable(uint64_t offset, const ThreadLocals& theirs,
                                uint64_t their_offset) const {
  const auto after = by_offset_.upper_bound(size_ + offset);
  if (!Holds(offset) || after == by_offset_.begin()) return false;
  const uint64_t variable = std::prev(after)->first;
  const uint64_t their_variable = theirs.size_ + their_offset - (size_ + offset - variable);
  return std::any_of(by_offset_.lower_bound(variable), after, [&](const auto& ours) {
    const auto [first, last] = theirs.by_name_.equal_range(ours.second->name);
    return std::any_of(first, last, [&](const auto& own) { return own.second == their_variable; });
  });
}

}  // namespace assay::oracle
