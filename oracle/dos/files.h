// int 21h's calls on handles and files. The files are the case's own, in memory.
#pragma once

#include <array>
#include <cstdint>
#include <expected>
#include <map>
#include <memory>
#include <string>

#include "oracle/dos/caller.h"
#include "oracle/dos/console.h"

namespace assay::oracle::dos {

enum class Refusal : uint8_t {
  kBadFunction = 1,
  kFileNotFound = 2,
  kTooManyOpenFiles = 4,
  kAccessDenied = 5,
  kBadHandle = 6,
  kNoMemory = 8,
  kBadBlock = 9,
  kBadAccessMode = 12,
  kFileExists = 80,
};

// What goes into ax; a refusal also sets the carry flag.
using Reply = std::expected<uint16_t, Refusal>;

class Files {
 public:
  Files(pc::Hardware& pc, Console& console, const std::map<std::string, std::string>& given);

  // Nothing if ah is not one of these calls.
  std::optional<Reply> Serve();

  // Those that the program made or changed; a deleted one is listed under a name that says so.
  std::map<std::string, std::string> Written() const;

 private:
  struct File {
    std::string name;  // As the case or the program spelt it.
    std::string bytes;
    bool given = false;
    bool written = false;
  };

  struct Opening {
    enum class Kind : uint8_t { kFile, kConsole, kErrors, kNull, kOtherDevice };

    Kind kind = Kind::kFile;
    std::shared_ptr<File> file;
    uint32_t position = 0;
    bool reads = true;
    bool writes = true;
  };

  std::string NameAt(pc::SegmentName segment, pc::General offset) const;
  Reply Install(std::shared_ptr<Opening> opening);
  Reply Open(uint8_t access);
  Reply Create(bool must_be_new);
  Reply Delete(const std::string& name);
  Reply Rename();
  Reply ServeHandle(std::shared_ptr<Opening>& handle);
  Reply Read(Opening& opening);
  Reply Write(Opening& opening);
  Reply Seek(Opening& opening);

  pc::Hardware& pc_;
  Caller caller_;
  Console& console_;
  std::map<std::string, std::shared_ptr<File>> files_;  // By Folded name.
  std::map<std::string, std::string> deleted_;
  std::array<std::shared_ptr<Opening>, 20> handles_;
};

}  // namespace assay::oracle::dos
