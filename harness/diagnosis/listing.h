// Where each statement of a program went in an image of it.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "harness/diagnosis/marked_program.h"
#include "oracle/image.h"

namespace assay {

class Listing {
 public:
  // One expansion of a statement.
  struct Entry {
    const SourceLine* line = nullptr;
    Statement statement;
    bool expanded = true;  // False if it may hold the names of a macro's parameters.

    size_t order = 0;
    uint64_t address = 0;
    uint64_t counter = 0;  // The location counter; a common symbol lies elsewhere.
  };

  // `image` was built from the marked program.
  Listing(std::vector<SourceLine> lines, const oracle::Image& image);

  // Its entries point into it.
  Listing(const Listing&) = delete;
  Listing& operator=(const Listing&) = delete;

  // In the order of assembly.
  const std::vector<Entry>& Entries() const { return entries_; }

  // Null if no statement lies at or before the address.
  const SourceLine* LineAt(uint64_t address) const;

  // Whether some statement begins strictly between the two addresses.
  bool HasEntryWithin(uint64_t start, uint64_t end) const;

  // What `name`, which may be such as 1f, means in `user`: a label or an assignment; or null.
  const Entry* DefinitionOf(std::string_view name, const Entry& user) const;

  // The image's symbol of that name, a global one if there are several; or null.
  const oracle::Symbol* SymbolNamed(std::string_view name) const;

 private:
  std::vector<SourceLine> lines_;
  std::vector<Entry> entries_;
  std::map<uint64_t, size_t> by_address_;  // Those that lay bytes down.
  std::set<std::pair<std::string_view, const Entry*>> definitions_;
  std::map<std::string, oracle::Symbol, std::less<>> symbols_;
  std::set<std::pair<std::string_view, uint64_t>> locals_;  // Names and addresses.
};

}  // namespace assay
