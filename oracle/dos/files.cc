#include "oracle/dos/files.h"

#include <algorithm>
#include <cctype>

namespace assay::oracle::dos {
namespace {

// DOS ignores case, and takes either slash.
std::string Folded(std::string name) {
  for (char& letter : name) {
    letter = letter == '\\' ? '/' : static_cast<char>(std::toupper(static_cast<uint8_t>(letter)));
  }
  return name.starts_with("./") ? name.substr(2) : name;
}

std::unexpected<Refusal> Refuse(Refusal why) { return std::unexpected(why); }

}  // namespace

Files::Files(pc::Hardware& pc, Console& console, const std::map<std::string, std::string>& given)
    : pc_(pc), caller_(pc), console_(console) {
  for (const auto& [name, bytes] : given) {
    files_[Folded(name)] = std::make_shared<File>(File{name, bytes, true});
  }
  using enum Opening::Kind;
  for (const auto kind : {kConsole, kConsole, kErrors, kOtherDevice, kOtherDevice}) {
    Install(std::make_shared<Opening>(Opening{kind})).value();  // The table is empty.
  }
}

std::optional<Reply> Files::Serve() {
  switch (caller_.High(kAx)) {
    case 0x3c:
    case 0x5b:
      return Create(caller_.High(kAx) == 0x5b);
    case 0x3d:
      return Open(caller_.Low(kAx) & 7);
    case 0x41:
      return Delete(NameAt(kDs, kDx));
    case 0x56:
      return Rename();
    case 0x44:
      if (caller_.Low(kAx) != 0) return std::nullopt;
      [[fallthrough]];
    case 0x3e:
    case 0x3f:
    case 0x40:
    case 0x42:
    case 0x45: {
      const size_t number = caller_.Word(kBx);
      if (number >= handles_.size() || !handles_[number]) return Refuse(Refusal::kBadHandle);
      return ServeHandle(handles_[number]);
    }
    default:
      return std::nullopt;
  }
}

std::map<std::string, std::string> Files::Written() const {
  std::map<std::string, std::string> written = deleted_;
  for (const auto& [folded, file] : files_) {
    if (file->written) written[file->name] = file->bytes;
  }
  return written;
}

std::string Files::NameAt(pc::SegmentName segment, pc::General offset) const {
  constexpr size_t kLongestPath = 128;
  return std::string(caller_.Text(segment, offset, '\0').substr(0, kLongestPath));
}

Reply Files::Install(std::shared_ptr<Opening> opening) {
  const auto free = std::ranges::find(handles_, nullptr);
  if (free == handles_.end()) return Refuse(Refusal::kTooManyOpenFiles);
  *free = std::move(opening);
  return free - handles_.begin();
}

Reply Files::Open(uint8_t access) {
  if (access > 2) return Refuse(Refusal::kBadAccessMode);
  Opening opening{.reads = access != 1, .writes = access != 0};
  const std::string name = Folded(NameAt(kDs, kDx));
  if (name == "CON" || name == "NUL") {
    opening.kind = name == "CON" ? Opening::Kind::kConsole : Opening::Kind::kNull;
  } else if (files_.contains(name)) {
    opening.file = files_.at(name);
  } else {
    return Refuse(Refusal::kFileNotFound);
  }
  return Install(std::make_shared<Opening>(opening));
}

Reply Files::Create(bool must_be_new) {
  const std::string name = NameAt(kDs, kDx);
  const std::string folded = Folded(name);
  if (must_be_new && files_.contains(folded)) return Refuse(Refusal::kFileExists);
  if (folded != "CON" && folded != "NUL" && pc_.outcome.Spend(name.size())) {
    std::shared_ptr<File>& file = files_[folded];
    if (!file) file = std::make_shared<File>(File{name});
    file->bytes.clear();
    file->written = true;
  }
  return Open(2);
}

Reply Files::Delete(const std::string& name) {
  const auto entry = files_.extract(Folded(name));
  if (entry.empty()) return Refuse(Refusal::kFileNotFound);
  if (entry.mapped()->given) deleted_[entry.mapped()->name + " (deleted)"];
  return caller_.Word(kAx);
}

Reply Files::Rename() {
  const std::string from = NameAt(kDs, kDx);
  const std::string to = NameAt(kEs, kDi);
  if (!files_.contains(Folded(from))) return Refuse(Refusal::kFileNotFound);
  if (files_.contains(Folded(to))) return Refuse(Refusal::kAccessDenied);
  const std::shared_ptr<File> file = files_[Folded(to)] = files_.at(Folded(from));
  const Reply reply = Delete(from);
  *file = {.name = to, .bytes = std::move(file->bytes), .written = true};
  return reply;
}

Reply Files::ServeHandle(std::shared_ptr<Opening>& handle) {
  const uint8_t function = caller_.High(kAx);
  if (function != 0x3e && handle->kind == Opening::Kind::kOtherDevice) {
    pc_.outcome.UnknownCall("the printer or the auxiliary device");
  }
  switch (function) {
    case 0x3e:
      // The character calls would follow the handle into whatever is opened next.
      if (caller_.Word(kBx) < 2) pc_.outcome.UnknownCall("redirecting a standard stream");
      handle.reset();
      return caller_.Word(kAx);
    case 0x3f:
      return handle->reads ? Read(*handle) : Refuse(Refusal::kAccessDenied);
    case 0x40:
      return handle->writes ? Write(*handle) : Refuse(Refusal::kAccessDenied);
    case 0x42:
      return Seek(*handle);
    case 0x44:  // A file on drive C, or a character device.
      caller_.SetWord(kDx, handle->file ? 0x0002 : 0x80d3);
      return caller_.Word(kDx);
    default:
      return Install(handle);
  }
}

Reply Files::Read(Opening& opening) {
  std::string_view bytes;
  if (opening.file) {
    bytes = opening.file->bytes;
    bytes = bytes.substr(std::min<size_t>(opening.position, bytes.size()), caller_.Word(kCx));
    opening.position += bytes.size();
  } else if (opening.kind != Opening::Kind::kNull) {
    bytes = console_.Read(caller_.Word(kCx));
  }
  pc_.memory.Write(caller_.Pointer(kDs, kDx), bytes);
  return bytes.size();
}

// Writing no bytes makes the file end at the position.
Reply Files::Write(Opening& opening) {
  const std::string_view bytes = pc_.memory.View(caller_.Pointer(kDs, kDx), caller_.Word(kCx));
  if (opening.kind == Opening::Kind::kConsole) console_.Write(bytes);
  if (opening.kind == Opening::Kind::kErrors) pc_.outcome.PrintError(bytes);
  if (!opening.file) return bytes.size();
  std::string& contents = opening.file->bytes;
  const size_t end = size_t{opening.position} + bytes.size();
  if (!pc_.outcome.Spend(end - std::min(end, contents.size()))) return 0;
  if (bytes.empty() || end > contents.size()) contents.resize(end);
  contents.replace(opening.position, bytes.size(), bytes);
  opening.position = end;
  opening.file->written = true;
  return bytes.size();
}

Reply Files::Seek(Opening& opening) {
  const uint32_t size = opening.file ? opening.file->bytes.size() : 0;
  const std::array<uint32_t, 3> origins = {0, opening.position, size};
  if (caller_.Low(kAx) >= origins.size()) return Refuse(Refusal::kBadFunction);
  const uint32_t offset = uint32_t{caller_.Word(kCx)} << 16 | caller_.Word(kDx);
  if (opening.file) opening.position = origins[caller_.Low(kAx)] + offset;
  caller_.SetWord(kDx, opening.position >> 16);
  return opening.position;
}

}  // namespace assay::oracle::dos
