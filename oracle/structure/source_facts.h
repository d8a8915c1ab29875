// What only the source can tell. It is asked only where the images leave doubt.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "oracle/structure/formula.h"
#include "oracle/structure/outline.h"

namespace assay::oracle {

// What a label, or `.`, stands for. Padding or another section may come between two things that
// touch in the reference, so it matters which of them it belongs to.
struct Place {
  uint64_t address = 0;
  bool opens = false;      // A statement's bytes begin here.
  bool closes = false;     // A statement's bytes end here.
  uint16_t mergeable = 0;  // If a linker may move or share the item that it opens: its least size.
  bool from_linker = false;  // The sources do not define it.
  bool absolute = false;     // A script computes it, and it lies in no section.
};

// What is not a literal: one number in data, or else a whole statement, such as an instruction.
struct Computation {
  enum class Form : uint8_t { kStatement, kLittleEndian, kUnsignedLeb, kSignedLeb };

  uint64_t start = 0;
  uint64_t end = 0;
  Form form = Form::kStatement;
  std::vector<Formula> operands;  // Just one of a number.

  bool RelatesLabels() const {
    return std::ranges::any_of(operands, [](const Formula& f) { return f.Places().size() > 1; });
  }
};

// All addresses are the reference's.
struct SourceFacts {
  std::vector<Span> spans;
  bool complete = true;  // False if the reference adds code of its own, such as a C library.
  std::vector<Place> places;
  std::vector<Computation> computations;  // By address and disjoint.
  std::vector<uint64_t> aligned;          // Where a statement asks for alignment; sorted.

  // Puts all in order, and drops what is empty or overlaps something earlier.
  void Sort();
};

class SourceReader {
 public:
  virtual ~SourceReader() = default;

  // Whether a statement may hold a distance between places in code. Quick, unlike Facts().
  virtual bool MeasuresCode() = 0;

  // Null if it cannot tell. They last as long as the reader.
  virtual const SourceFacts* Facts() = 0;
};

}  // namespace assay::oracle
