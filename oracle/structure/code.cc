#include "oracle/structure/code.h"

#include <algorithm>

#include "oracle/explain/decode.h"
#include "oracle/structure/padding.h"
#include "oracle/structure/prediction.h"

namespace assay::oracle {
namespace {

constexpr size_t kLongestInlineData = 1024;

}  // namespace

CodeWalker::CodeWalker(const Builds& builds, Pairing& pairing)
    : builds_(builds), pairing_(pairing) {
  const Image& image = builds.reference.Loaded();
  for (const Label& label : builds.labels) {
    if (!label.namesake || label.symbol->kind == Symbol::Kind::kObject) continue;
    // Where the mode can change, only control flow tells which it is.
    Offer(image.bits == 64 || builds.KnownMode(label.address) ? kSymbol : kLateSymbol,
          {{label.address, *label.namesake},
           builds.LikelyMode(label.address),
           label.symbol->kind == Symbol::Kind::kFunction});
  }
  Offer(kBranch, {builds.Linked({image.entry, builds.candidate.Loaded().entry}), image.bits, true});
  Walk();
  if (!differences_.empty()) ConfirmBrokenCode();
}

bool CodeWalker::Follow(const Lead& lead, Demand demand) {
  if (pairing_.At(lead.start.reference)) return false;
  const bool whole = ReadInAnyMode(lead, demand != Demand::kClean);
  if (whole ? stretch_.pieces.empty()
            : demand != Demand::kAnything || stretch_.ending != Stretch::Ending::kMismatch) {
    return false;
  }
  following_ = true;
  whole ? CommitWhole() : CommitBroken(true);
  Walk();
  return true;
}

uint64_t CodeWalker::Reach(const Lead& lead) {
  ReadStretch(builds_, pairing_, lead, stretch_);
  return stretch_.pieces.empty() ? 0 : stretch_.end.reference;
}

bool CodeWalker::ConfirmBrokenCode() {
  const size_t before = differences_.size();
  following_ = true;
  leads_[kBroken].assign(unconfirmed_.begin(), unconfirmed_.end());
  unconfirmed_.clear();
  Walk();
  return differences_.size() > before;
}

void CodeWalker::Offer(Rank rank, const Lead& lead) {
  const Region* region = builds_.RegionAt(lead.start.reference);
  if (region && (region->executable || builds_.KnownMode(lead.start.reference))) {
    leads_[rank].push_back(lead);
  }
}

void CodeWalker::Walk() {
  while (true) {
    const auto best = std::ranges::find_if(leads_, [](const auto& some) { return !some.empty(); });
    if (best == leads_.end()) return;
    const Lead lead = best->front();
    best->pop_front();
    if (!pairing_.At(lead.start.reference)) Examine(static_cast<Rank>(best - leads_.begin()), lead);
  }
}

void CodeWalker::Examine(Rank rank, const Lead& lead) {
  const Label* owner = builds_.OwnerOf(lead.start.reference);
  const bool known = builds_.KnownMode(lead.start.reference).has_value();
  if (owner && owner->symbol->kind == Symbol::Kind::kObject && !known) return;

  if (ReadInAnyMode(lead, rank >= kDoubtful)) {
    CommitWhole();
  } else if (rank == kBroken) {
    CommitBroken(builds_.KnownMode(stretch_.end.reference).has_value());
  } else if (!lead.credible && known && !stretch_.Whole()) {
    unconfirmed_.push_back(lead);
  } else if (lead.credible || known) {
    // A better lead to the same code may still turn up.
    leads_[stretch_.Whole() && rank < kDoubtful ? kDoubtful : kBroken].push_back(lead);
  }
}

// Leaves the accepted reading in `stretch_`, or else the one in the likeliest mode.
bool CodeWalker::ReadInAnyMode(Lead lead, bool allow_doubt) {
  const std::optional<int> known = builds_.KnownMode(lead.start.reference);
  if (known) lead = {lead.start, *known, true};
  const auto read = [&](const Lead& attempt) {
    ReadStretch(builds_, pairing_, attempt, stretch_);
    return stretch_.Whole() && !stretch_.doubtful && !SharesCandidateCode();
  };
  if (read(lead)) return true;
  if (!known && (stretch_.ending != Stretch::Ending::kNotCode || lead.credible)) {
    for (const int bits : {64, 32, 16}) {
      if (bits == lead.bits) continue;
      // A clean reading that ends before the first one failed says nothing about the mode.
      const uint64_t failure = stretch_.Whole() ? lead.start.reference : stretch_.end.reference;
      Stretch first = std::move(stretch_);
      if (read({lead.start, bits, lead.credible, true}) && stretch_.reencoded_until > failure) {
        return true;
      }
      stretch_ = std::move(first);
    }
  }
  return allow_doubt && stretch_.Whole();
}

// Legal, since a linker may fold identical functions, but far more often a wrong lead.
bool CodeWalker::SharesCandidateCode() const {
  if (stretch_.pieces.empty()) return false;
  const auto after = taken_.lower_bound(stretch_.pieces.back().end.candidate);
  return after != taken_.begin() && std::prev(after)->second > stretch_.pieces[0].start.candidate;
}

void CodeWalker::Commit(uint64_t until) {
  std::optional<uint64_t> taken_until;
  for (Piece piece : stretch_.pieces) {
    if (piece.start.reference >= until) break;
    if (piece.end.reference > until) piece.end = piece.end - (piece.end.reference - until);
    pairing_.Add(piece);
    taken_until = piece.end.candidate;
  }
  if (taken_until) taken_.emplace(stretch_.pieces[0].start.candidate, *taken_until);
  for (const Number& number : stretch_.numbers) {
    if (number.site.reference >= until) break;
    numbers_.push_back(number);
    OfferTarget(number);
  }
  slots_.insert(slots_.end(), stretch_.slots.begin(), stretch_.slots.end());
  pairing_.table = stretch_.table;
}

void CodeWalker::CommitWhole() {
  Commit(stretch_.end.reference);
  if (stretch_.ending != Stretch::Ending::kJoins) OfferSequel();
}

// Unless it is known to be code, what follows the last reencoded instruction may be data.
void CodeWalker::CommitBroken(bool is_code) {
  const Pair at = stretch_.end;
  const int bits = stretch_.lead.bits;
  if (!is_code || stretch_.ending == Stretch::Ending::kNotCode) {
    Commit(builds_.KnownMode(at.reference - 1) ? at.reference : stretch_.reencoded_until);
    return;
  }
  Commit(at.reference);
  differences_.push_back({.kind = Difference::Kind::kInstruction, .at = at, .bits = bits});
  if (pairing_.At(at.reference)) return;

  const Decoded ours(builds_.reference.StoredAt(at.reference), bits);
  const Decoded theirs(builds_.candidate.StoredAt(at.candidate), bits);
  const Piece* next = pairing_.After(at.reference);
  const size_t length =
      std::min<uint64_t>(ours.Valid() ? ours.Length() : 1,
                         next ? next->start.reference - at.reference : kLongestInstruction);
  const Pair end = {at.reference + length,
                    at.candidate + (theirs.Valid() ? theirs.Length() : length)};
  pairing_.Add({at, end, bits});
  Offer(kAfterJump, {end, bits, true});
}

void CodeWalker::OfferTarget(const Number& number) {
  if (number.use == Number::Use::kAccess) return;
  const Origin origin = OriginOf(builds_, number);
  if (number.use != Number::Use::kBranch && (origin.literal || origin.relates_labels)) return;
  const Pair target = builds_.Linked(number.value);
  if (number.use == Number::Use::kBranch) {
    const bool credible = stretch_.lead.credible || stretch_.reencoded_until != 0;
    if (credible) Offer(kBranch, {target, number.bits, true});
  } else if (number.use == Number::Use::kAddress ||
             (number.use == Number::Use::kUnknown && !number.unchanged)) {
    Offer(kPointer, {target, number.bits});
  }
}

// The size of a string, or of whatever the run stepped over, that is the same in both builds.
uint64_t CodeWalker::InlineDataAt(Pair start) const {
  if (builds_.KnownMode(start.reference)) return 0;
  const uint64_t skipped = builds_.NextExecuted(start.reference) - start.reference;
  if (stretch_.ending == Stretch::Ending::kCalls && skipped <= kLongestInlineData &&
      builds_.Alike(start, skipped)) {
    return skipped;
  }
  const std::string_view bytes =
      builds_.reference.StoredAt(start.reference).substr(0, kLongestInlineData);
  const size_t length = bytes.find('\0');
  const bool string = length >= 4 && length != bytes.npos && IsText(bytes.substr(0, length));
  return string && builds_.Alike(start, length + 1) ? length + 1 : 0;
}

// Steps over data and padding, which take the room that the outline says.
void CodeWalker::OfferNextSpan(Pair at, const Region& region) {
  for (const Span* span = SpanFrom(builds_.outline, at.reference); span && span->start < region.end;
       span = SpanFrom(builds_.outline, at.reference)) {
    const bool explained = span->StartAfter(at.reference) == span->start;
    const Pair start = explained ? Pair{span->start, span->StartAfter(at.candidate)}
                                 : at + (span->start - at.reference);
    if (span->bits == 0) {
      at = start + (span->end - span->start);
      continue;
    }
    const uint64_t past_padding =
        SkipPadding(builds_.candidate, at.candidate, builds_.candidate.End(), span->bits);
    Offer(kAfterJump, {start, span->bits, following_});
    Offer(kAfterJump, {{span->start, past_padding}, span->bits, following_});
    return;
  }
}

void CodeWalker::OfferSequel() {
  const Pair end = stretch_.end;
  const int bits = stretch_.lead.bits;
  const Region* region = builds_.RegionAt(end.reference);
  if (!region) return;
  const Span* span = SpanAt(builds_.outline, end.reference);
  if (!builds_.outline.empty() && (!span || span->start == end.reference)) {
    OfferNextSpan(end, *region);
    return;
  }
  if (pairing_.At(end.reference)) return;
  const bool returns = stretch_.ending == Stretch::Ending::kCalls;
  const uint64_t data = InlineDataAt(end);
  if (data > 0) Offer(returns ? kAfterCall : kAfterJump, {end + data, bits, following_});
  Offer(returns && data == 0 ? kAfterCall : kAfterJump, {end, bits, following_ && data == 0});

  // Unless it is a call that came back, padding and then more code may follow.
  const Piece* next = pairing_.After(end.reference);
  const uint64_t limit = next ? std::min(next->start.reference, region->end) : region->end;
  if (span || (returns && builds_.KnownMode(end.reference))) return;
  const uint64_t ours = SkipPadding(builds_.reference, end.reference, limit, bits);
  if (ours == limit) return;
  const uint64_t theirs =
      SkipPadding(builds_.candidate, end.candidate, builds_.candidate.End(), bits);
  if (Pair{ours, theirs} != end) Offer(kAfterJump, {{ours, theirs}, bits, following_});
}

}  // namespace assay::oracle
