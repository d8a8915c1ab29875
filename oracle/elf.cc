#include "oracle/elf.h"

#include <fmt/core.h>
#include <gelf.h>

#include <algorithm>
#include <map>
#include <memory>

namespace assay::oracle {
namespace {

using Refusal = std::unexpected<std::string>;

// Linux's own bound on the table.
constexpr size_t kMaxProgramHeaderBytes = 65536;

// The file's bytes. Tables may point at the same bytes any number of times, so what they copy out
// is rationed.
class ElfBytes {
 public:
  explicit ElfBytes(std::string_view file) : file_(file), ration_(8 * file.size() + (1 << 20)) {}

  std::optional<std::string_view> Range(uint64_t offset, uint64_t size) const {
    if (offset > file_.size() || size > file_.size() - offset) return std::nullopt;
    return file_.substr(offset, size);
  }

  bool Spend(uint64_t size) {
    ration_ -= std::min(ration_, size);
    return ration_ > 0;
  }

  std::string_view Contents(Elf_Scn* section) const {
    GElf_Shdr header;
    if (gelf_getshdr(section, &header) == nullptr) return {};
    return Range(header.sh_offset, header.sh_size).value_or("");
  }

  std::string Name(std::string_view table, uint64_t offset) {
    if (offset >= table.size()) return {};
    std::string_view name = table.substr(offset, ration_);
    name = name.substr(0, name.find('\0'));
    return Spend(name.size()) ? std::string(name) : std::string();
  }

 private:
  std::string_view file_;
  uint64_t ration_;
};

std::expected<Segment, std::string> ReadSegment(const GElf_Phdr& header, int bits,
                                                ElfBytes& bytes) {
  const uint64_t last_address = ~uint64_t{0} >> (64 - bits);
  if (header.p_filesz > header.p_memsz) {
    return Refusal(fmt::format("has {:#x} bytes in the file but only {:#x} in memory",
                               header.p_filesz, header.p_memsz));
  }
  if (header.p_memsz - 1 > last_address - header.p_vaddr) {
    return Refusal("runs past the end of the address space");
  }
  const auto contents = bytes.Range(header.p_filesz == 0 ? 0 : header.p_offset, header.p_filesz);
  if (!contents) {
    return Refusal(fmt::format("is truncated: the file lacks {:#x} bytes at offset {:#x}",
                               header.p_filesz, header.p_offset));
  }
  if (!bytes.Spend(contents->size())) return Refusal("loads the file too many times over");
  return Segment{.address = header.p_vaddr,
                 .physical_address = header.p_paddr,
                 .file_offset = header.p_offset,
                 .size = header.p_memsz,
                 .bytes = std::string(*contents),
                 .readable = (header.p_flags & PF_R) != 0,
                 .writable = (header.p_flags & PF_W) != 0,
                 .executable = (header.p_flags & PF_X) != 0};
}

std::expected<void, std::string> ReadProgramHeaders(Elf* elf, const GElf_Ehdr& file_header,
                                                    ElfBytes& bytes, Image& image) {
  const size_t entry_size = gelf_fsize(elf, ELF_T_PHDR, 1, EV_CURRENT);
  const size_t table_size = entry_size * file_header.e_phnum;
  if (table_size == 0) return Refusal("the ELF file has no program headers");
  if (file_header.e_phentsize != entry_size || table_size > kMaxProgramHeaderBytes) {
    return Refusal(fmt::format("the ELF header claims {} program headers of {} bytes each",
                               file_header.e_phnum, file_header.e_phentsize));
  }
  const auto table = bytes.Range(file_header.e_phoff, table_size);
  if (!table) return Refusal("the ELF file is truncated: its program headers are missing");
  image.program_headers = *table;

  for (int i = 0; i < file_header.e_phnum; ++i) {
    GElf_Phdr header;
    if (gelf_getphdr(elf, i, &header) == nullptr) {
      return Refusal(fmt::format("ELF program header {}: {}", i, elf_errmsg(-1)));
    }
    if (header.p_type == PT_INTERP) image.needs_interpreter = true;
    if (header.p_type == PT_GNU_STACK) image.executable_stack = (header.p_flags & PF_X) != 0;
    if (header.p_type != PT_LOAD || (header.p_memsz == 0 && header.p_filesz == 0)) continue;
    auto segment = ReadSegment(header, image.bits, bytes);
    if (!segment) return Refusal(fmt::format("ELF segment {} {}", i, segment.error()));
    image.segments.push_back(std::move(*segment));
  }
  if (image.segments.empty()) return Refusal("the ELF file has no segment to load");
  return {};
}

Symbol::Kind SymbolKind(int type) {
  if (type == STT_FUNC || type == STT_GNU_IFUNC) return Symbol::Kind::kFunction;
  if (type == STT_OBJECT || type == STT_COMMON) return Symbol::Kind::kObject;
  return type == STT_TLS ? Symbol::Kind::kThreadLocal : Symbol::Kind::kPlain;
}

struct SymbolTable {
  Elf_Data* symbols = nullptr;
  Elf_Data* wide_indices = nullptr;  // For files with more sections than 16 bits can number.
  std::string_view names;
  std::map<size_t, int> sections;  // From the file's numbering to the image's.
};

void ReadSymbols(const SymbolTable& table, ElfBytes& bytes, Image& image) {
  GElf_Sym symbol;
  Elf32_Word wide_index = 0;
  for (int i = 1; gelf_getsymshndx(table.symbols, table.wide_indices, i, &symbol, &wide_index);
       ++i) {
    const int type = GELF_ST_TYPE(symbol.st_info);
    if (type == STT_SECTION || type == STT_FILE || symbol.st_shndx == SHN_UNDEF) continue;
    std::string name = bytes.Name(table.names, symbol.st_name);
    if (name.empty()) continue;
    const bool absolute = symbol.st_shndx == SHN_ABS;
    const auto section =
        table.sections.find(symbol.st_shndx == SHN_XINDEX ? wide_index : symbol.st_shndx);
    image.symbols.push_back(
        {.name = std::move(name),
         .address = symbol.st_value,
         .size = symbol.st_size,
         .kind = SymbolKind(type),
         .global = GELF_ST_BIND(symbol.st_info) != STB_LOCAL,
         .absolute = absolute,
         .section = absolute || section == table.sections.end() ? -1 : section->second});
  }
}

void ReadSections(Elf* elf, ElfBytes& bytes, Image& image) {
  size_t names_index = 0;
  if (elf_getshdrstrndx(elf, &names_index) != 0) return;
  const std::string_view names = bytes.Contents(elf_getscn(elf, names_index));

  SymbolTable table;
  GElf_Shdr header;
  for (Elf_Scn* section = elf_nextscn(elf, nullptr); gelf_getshdr(section, &header) != nullptr;
       section = elf_nextscn(elf, section)) {
    if (header.sh_type == SHT_SYMTAB && table.symbols == nullptr) {
      table.symbols = elf_getdata(section, nullptr);
      table.names = bytes.Contents(elf_getscn(elf, header.sh_link));
    }
    if (header.sh_type == SHT_SYMTAB_SHNDX && table.wide_indices == nullptr) {
      table.wide_indices = elf_getdata(section, nullptr);
    }
    // .tbss is only a template's tail: its addresses belong to whatever follows it.
    const bool tbss = (header.sh_flags & SHF_TLS) != 0 && header.sh_type == SHT_NOBITS;
    const bool wraps = header.sh_addr + header.sh_size < header.sh_addr;
    if ((header.sh_flags & SHF_ALLOC) == 0 || tbss || wraps) continue;
    table.sections[elf_ndxscn(section)] = static_cast<int>(image.sections.size());
    image.sections.push_back({.name = bytes.Name(names, header.sh_name),
                              .address = header.sh_addr,
                              .size = header.sh_size,
                              .alignment = std::max<uint64_t>(header.sh_addralign, 1),
                              .writable = (header.sh_flags & SHF_WRITE) != 0,
                              .executable = (header.sh_flags & SHF_EXECINSTR) != 0});
  }
  ReadSymbols(table, bytes, image);
}

}  // namespace

std::optional<int> ElfBits(std::string_view file) {
  if (!file.starts_with(ELFMAG) || file.size() <= EI_CLASS) return std::nullopt;
  if (file[EI_CLASS] == ELFCLASS32) return 32;
  if (file[EI_CLASS] == ELFCLASS64) return 64;
  return std::nullopt;
}

std::expected<Image, std::string> LoadElf(std::string file) {
  const std::optional<int> bits = ElfBits(file);
  if (!bits) return Refusal(file.empty() ? "the file is empty" : "not an ELF file");
  Image image{.file = std::move(file), .bits = *bits};

  elf_version(EV_CURRENT);
  const std::unique_ptr<Elf, decltype(&elf_end)> elf(
      elf_memory(image.file.data(), image.file.size()), elf_end);
  GElf_Ehdr header;
  if (gelf_getehdr(elf.get(), &header) == nullptr) {
    return Refusal("the ELF header is truncated or damaged");
  }
  if (header.e_machine != (*bits == 64 ? EM_X86_64 : EM_386) ||
      header.e_ident[EI_DATA] != ELFDATA2LSB) {
    return Refusal(
        fmt::format("the {}-bit ELF file is for machine {}, not x86", *bits, header.e_machine));
  }
  if (header.e_type != ET_EXEC && header.e_type != ET_DYN) {
    return Refusal(header.e_type == ET_REL ? "the ELF file is an object that has not been linked"
                                           : "the ELF file is not an executable");
  }
  image.entry = header.e_entry;
  image.position_independent = header.e_type == ET_DYN;

  ElfBytes bytes(image.file);
  if (auto read = ReadProgramHeaders(elf.get(), header, bytes, image); !read) {
    return Refusal(read.error());
  }
  ReadSections(elf.get(), bytes, image);
  return image;
}

}  // namespace assay::oracle
