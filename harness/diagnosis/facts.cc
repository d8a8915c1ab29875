#include "harness/diagnosis/facts.h"

#include <bit>
#include <utility>

#include "harness/diagnosis/expressions.h"
#include "harness/diagnosis/formulas.h"

namespace assay {
namespace {

using oracle::Computation;

bool AllLiteral(const std::vector<oracle::Formula>& operands) {
  return std::ranges::all_of(operands, [](const auto& own) { return own.Literal().has_value(); });
}

// Whether its size depends on where it lies.
bool IsPadding(const Statement& statement, const std::vector<oracle::Formula>& operands) {
  const std::string& keyword = statement.keyword;
  return statement.kind == Statement::Kind::kFill &&
         (keyword == "." || keyword == ".org" || keyword.starts_with(".nop") ||
          statement.Aligns() || (!operands.empty() && !operands[0].Literal()));
}

// Nothing unless it aligns, and by plain numbers.
std::optional<oracle::Alignment> AlignmentOf(const Statement& statement,
                                             const std::vector<oracle::Formula>& operands) {
  if (!statement.Aligns() || operands.empty() || !AllLiteral(operands)) return std::nullopt;
  const uint64_t first = operands[0].Literal().value_or(0);
  const uint64_t boundary =
      statement.keyword.starts_with(".p2") ? uint64_t{1} << (first & 63) : first;
  const uint64_t most = operands.size() > 2 ? operands[2].Literal().value_or(0) : 0;
  if (!std::has_single_bit(boundary) || (operands.size() > 2 && most == 0)) return std::nullopt;
  return oracle::Alignment{boundary, most};
}

void AddComputations(FormulaReader& reader, const Listing::Entry& entry,
                     std::vector<oracle::Formula> operands, uint64_t end,
                     std::vector<Computation>& computations) {
  const std::string& keyword = entry.statement.keyword;
  if (AllLiteral(operands)) return;
  const uint64_t size = end - entry.counter;
  const bool leb = keyword.ends_with("leb128");
  if (!keyword.starts_with('.') || entry.statement.kind == Statement::Kind::kFill ||
      size % operands.size() != 0 || (leb && operands.size() > 1)) {
    computations.push_back(
        {entry.counter, end, Computation::Form::kStatement, std::move(operands)});
    return;
  }
  Computation::Form form = Computation::Form::kLittleEndian;
  if (leb)
    form = keyword[1] == 'u' ? Computation::Form::kUnsignedLeb : Computation::Form::kSignedLeb;
  const uint64_t width = size / operands.size();
  for (uint64_t start = entry.counter; oracle::Formula& operand : reader.OperandsOf(entry, width)) {
    if (!operand.Literal())
      computations.push_back({start, start + width, form, {std::move(operand)}});
    start += width;
  }
}

// Of `NAME, "FLAGS", @TYPE, SIZE`.
uint16_t EntrySize(std::string_view operands) {
  const std::vector<oracle::Formula> parts =
      ParseOperands(operands, false, [](std::string_view, size_t) { return oracle::Formula({}); });
  return std::max<uint16_t>(parts.size() > 3 ? parts[3].Literal().value_or(1) : 1, 1);
}

// Follows one unit's statements, section by section.
class Outliner {
 public:
  Outliner(int bits, oracle::SourceFacts& facts)
      : bits_(bits), spans_(facts.spans), places_(facts.places) {}

  void Switch(const Statement& statement) {
    const std::string& keyword = statement.keyword;
    const std::string& operands = statement.operands;
    if (keyword.starts_with(".code")) {
      bits_ = static_cast<int>(std::strtol(&keyword[5], nullptr, 10));
    } else if (keyword == ".previous") {
      std::swap(names_.first, names_.second);
    } else if (keyword == ".popsection" && !stack_.empty()) {
      names_ = stack_.back();
      stack_.pop_back();
    } else {
      if (keyword == ".pushsection") stack_.push_back(names_);
      const bool named = keyword == ".section" || keyword == ".pushsection";
      const size_t comma = std::min(operands.find(','), operands.size());
      names_ = {named ? operands.substr(0, comma) : keyword + operands, names_.first};
      const size_t flags = operands.find('"', comma);
      if (flags != std::string::npos && operands.find('M', flags) < operands.find('"', flags + 1)) {
        sections_[names_.first].mergeable = EntrySize(operands);
      }
    }
  }

  // A label, or the location of any statement.
  void Mark(size_t place) {
    Section& section = sections_[names_.first];
    places_[place].closes =
        section.open && section.mergeable == 0 && section.padded_until == places_[place].address;
    places_[place].mergeable = section.mergeable;
    places_[place].opens = section.mergeable > 0;
    section.marks.push_back(place);
  }

  void Pad(std::optional<oracle::Alignment> alignment, uint64_t start, uint64_t end) {
    Section& section = sections_[names_.first];
    section.marks.clear();
    section.open = false;
    if (section.padded_until == start) section.padded_until = end;
    alignment ? section.alignments.push_back(*alignment) : section.alignments.clear();
    section.predictable &= alignment.has_value();
  }

  void Lay(const Statement& statement, uint64_t start, uint64_t end) {
    Section& section = sections_[names_.first];
    for (const size_t place : std::exchange(section.marks, {})) {
      places_[place].opens |= places_[place].address == start;
    }
    const int bits = statement.keyword.starts_with('.') ? 0 : bits_;
    const bool follows = section.last && section.padded_until == start && section.mergeable == 0;
    if (!follows || !section.open || spans_[*section.last].bits != bits) {
      section.last = spans_.size();
      spans_.push_back({.start = start,
                        .bits = bits,
                        .alignments = std::exchange(section.alignments, {}),
                        .after_padding = follows,
                        .mergeable = section.mergeable > 0,
                        .attached = follows && section.predictable});
    }
    spans_[section.last.value_or(0)].end = section.padded_until = end;
    section.open = section.predictable = true;
  }

  bool InMergeable() { return sections_[names_.first].mergeable > 0; }

 private:
  struct Section {
    uint16_t mergeable = 0;      // The size of its entries, if it is.
    std::optional<size_t> last;  // Its latest span.
    bool open = false;           // Nothing has come after that span.
    bool predictable = true;     // Nothing but plain alignment has.
    uint64_t padded_until = 0;
    std::vector<oracle::Alignment> alignments;
    std::vector<size_t> marks;  // The places since the last bytes or padding.
  };

  int bits_;
  std::vector<oracle::Span>& spans_;
  std::vector<oracle::Place>& places_;
  std::map<std::string, Section> sections_;
  std::pair<std::string, std::string> names_ = {".text", ".text"};  // Current and previous.
  std::vector<std::pair<std::string, std::string>> stack_;
};

}  // namespace

oracle::SourceFacts FactsOf(const Listing& listing, int bits, std::string_view script) {
  using Kind = Statement::Kind;
  oracle::SourceFacts facts;
  FormulaReader reader(listing, script, facts.places);
  std::optional<Outliner> outliner;
  const std::vector<Listing::Entry>& entries = listing.Entries();
  for (size_t i = 0; i + 1 < entries.size(); ++i) {
    const Listing::Entry& entry = entries[i];
    const Statement& statement = entry.statement;
    if (!outliner || entries[i - 1].line->unit != entry.line->unit) outliner.emplace(bits, facts);
    if (statement.kind == Kind::kSwitch) {
      outliner->Switch(statement);
      continue;
    }
    if (statement.Aligns() ||
        (statement.kind == Kind::kCommon && statement.operands.contains(','))) {
      facts.aligned.push_back(entry.address);
    }
    outliner->Mark(i);
    if (statement.kind != Kind::kContents && statement.kind != Kind::kFill) continue;

    const uint64_t end = entries[i + 1].counter;
    std::vector<oracle::Formula> operands = reader.OperandsOf(entry);
    // Merging scatters a section's items, so the next one may lie anywhere.
    const bool scattered = outliner->InMergeable() && listing.HasEntryWithin(entry.counter, end);
    if (IsPadding(statement, operands)) {
      outliner->Pad(AlignmentOf(statement, operands), entry.counter, end);
    } else if (end > entry.counter && !scattered) {
      outliner->Lay(statement, entry.counter, end);
      AddComputations(reader, entry, std::move(operands), end, facts.computations);
    }
  }
  facts.Sort();
  return facts;
}

}  // namespace assay
