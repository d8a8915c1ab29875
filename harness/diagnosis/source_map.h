// From an address in the reference to its source, whichever toolchain built the reference.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "harness/diagnosis/listing.h"
#include "harness/pipeline/program.h"
#include "oracle/structure/pairing.h"

namespace assay {

// The first question builds a marked twin of the program, and pairs that with the reference.
class SourceMap : public oracle::SourceReader {
 public:
  SourceMap(const Program& program, const oracle::Image& reference, Toolchain& reference_toolchain)
      : program_(program), reference_(reference), reference_toolchain_(reference_toolchain) {}

  // Null if that cannot be told.
  const SourceLine* LineAt(uint64_t address);

  bool MeasuresCode() override;
  const oracle::SourceFacts* Facts() override;

 private:
  void Build();

  const Program& program_;
  const oracle::Image& reference_;
  Toolchain& reference_toolchain_;
  std::optional<bool> measures_code_;
  bool tried_ = false;
  std::optional<Listing> listing_;
  oracle::SourceFacts facts_;

  // Where the two differ, their pieces by the reference's address. The twin is the pieces'
  // reference.
  std::optional<std::map<uint64_t, oracle::Piece>> pieces_;
};

}  // namespace assay
