// Turns a listing's operands into formulas over places, through any assignments.
#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "harness/diagnosis/listing.h"
#include "oracle/structure/source_facts.h"

namespace assay {

class FormulaReader {
 public:
  // Gives `places` one for each entry, by its index, and then others as they are named.
  FormulaReader(const Listing& listing, std::string_view script,
                std::vector<oracle::Place>& places);

  // `.` moves on by `stride` from each operand to the next.
  std::vector<oracle::Formula> OperandsOf(const Listing::Entry& entry, uint64_t stride = 0);

 private:
  oracle::Formula PlaceOf(const Listing::Entry& entry) const;
  oracle::Formula MeaningOf(std::string_view name, const Listing::Entry& user);
  oracle::Formula ValueOf(const Listing::Entry& assignment);
  oracle::Formula MeaningOf(const oracle::Symbol& symbol);
  std::optional<oracle::Formula> ByScript(const oracle::Symbol& symbol,
                                          std::string_view expression);

  const Listing& listing_;
  std::vector<oracle::Place>& places_;
  std::map<std::string_view, std::string_view> scripted_;  // What the script assigns to each name.
  std::map<const Listing::Entry*, oracle::Formula> values_;
  std::map<const oracle::Symbol*, size_t> symbol_places_;
  int depth_ = 0;
};

}  // namespace assay
