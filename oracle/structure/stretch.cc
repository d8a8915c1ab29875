#include "oracle/structure/stretch.h"

#include <algorithm>
#include <utility>

#include "oracle/explain/decode.h"
#include "oracle/structure/matcher.h"
#include "oracle/structure/operation.h"
#include "oracle/structure/padding.h"

namespace assay::oracle {
namespace {

class StretchReader {
 public:
  StretchReader(const Builds& builds, const Pairing& pairing, Stretch& stretch)
      : builds_(builds),
        pairing_(pairing),
        stretch_(stretch),
        matcher_(builds, pairing, stretch),
        bits_(stretch.lead.bits) {}

  Stretch::Ending Read() {
    Pair& at = stretch_.end;
    const Region* region = builds_.RegionAt(at.reference);
    if (!region || region->generated) return Stretch::Ending::kNotCode;
    const Span* span = SpanAt(builds_.outline, at.reference);
    if (!builds_.outline.empty() && (!span || span->bits == 0)) return Stretch::Ending::kNotCode;
    const uint64_t end = span ? span->end : region->end;
    const Piece* next = pairing_.After(at.reference);
    const bool meets_code = next && next->start.reference < end;
    limit_ = meets_code ? next->start.reference : end;

    while (at.reference < limit_) {
      if (const std::optional<Stretch::Ending> ending = Step(at)) return *ending;
    }
    if (!meets_code) return span ? Stretch::Ending::kLeaves : Stretch::Ending::kJoins;
    const bool joined =
        stretch_.pieces.empty() || at.reference > limit_ || pairing_.Joins(builds_, at, bits_);
    return joined ? Stretch::Ending::kJoins : Stretch::Ending::kMismatch;
  }

 private:
  // Passes one instruction, in one build or in both.
  std::optional<Stretch::Ending> Step(Pair& at) {
    const std::string_view our_bytes = builds_.reference.StoredAt(at.reference);
    const std::string_view their_bytes = builds_.candidate.StoredAt(at.candidate);
    const Decoded ours(our_bytes, bits_);
    if (!ReadsAsCode(ours, our_bytes, at.reference)) return Stretch::Ending::kNotCode;
    if (DoesNothing(ours)) {
      at.reference += ours.Length();
      return std::nullopt;
    }
    if ((MayBeJump(our_bytes) || MayBeJump(their_bytes)) && SkipJumpOverPadding(at))
      return std::nullopt;

    Pair end = at + ours.Length();
    if (!matcher_.MatchSameForm(ours, our_bytes, their_bytes, at)) {
      const Decoded theirs(their_bytes, bits_);
      if (!theirs.Valid()) return Stretch::Ending::kMismatch;
      end.candidate = at.candidate + theirs.Length();
      if (DoesNothing(theirs)) {
        at.candidate = end.candidate;
        return std::nullopt;
      }
      if (!matcher_.Match(ours, theirs, at)) return Stretch::Ending::kMismatch;
    }
    AddInstruction(at, end);
    at = end;
    return EndingOf(ours.Info());
  }

  bool ReadsAsCode(const Decoded& instruction, std::string_view bytes, uint64_t address) const {
    if (!instruction.Valid()) return false;
    if (builds_.KnownMode(address)) return true;
    // Only a jump past a prefix leads into the middle of an instruction.
    const uint64_t limit = std::min(limit_, builds_.NextExecuted(address));
    const bool overlaps = address + instruction.Length() > limit &&
                          address + instruction.Info().raw.prefix_count < limit;
    return !overlaps && !ReadsAsZeros(bytes);
  }

  // Such a jump may also be the program's own, to a section that happens to follow.
  bool SkipJumpOverPadding(Pair& at) const {
    const auto ours = JumpOverPadding(builds_.reference, at.reference, bits_);
    if (ours) {
      const uint64_t next =
          SkipNoOps(builds_.candidate, at.candidate, builds_.candidate.End(), bits_);
      if (std::exchange(at.candidate, next) != next) return true;
    }
    const auto theirs = JumpOverPadding(builds_.candidate, at.candidate, bits_);
    if (ours.has_value() == theirs.has_value()) return false;
    const auto our_landing = Landing(builds_.reference, at.reference);
    const auto their_landing = Landing(builds_.candidate, at.candidate);
    if (our_landing && their_landing && SameShape(*our_landing, *their_landing)) return false;
    at = {ours.value_or(at.reference), theirs.value_or(at.candidate)};
    return true;
  }

  // What a direct jump at `address` comes to.
  std::optional<Operation> Landing(const View& view, uint64_t address) const {
    const Decoded jump(view.StoredAt(address), bits_);
    if (!jump.Valid() || jump.Info().mnemonic != ZYDIS_MNEMONIC_JMP ||
        !jump.Info().raw.imm[0].is_relative) {
      return std::nullopt;
    }
    const uint64_t target = OperationOf(jump).operands[0].Value(address + jump.Length());
    const Decoded landing(view.StoredAt(SkipNoOps(view, target, view.End(), bits_)), bits_);
    return landing.Valid() ? std::optional(OperationOf(landing)) : std::nullopt;
  }

  void AddInstruction(Pair at, Pair end) {
    if (end.reference > limit_) end = end - (end.reference - limit_);
    std::vector<Piece>& pieces = stretch_.pieces;
    const Piece piece{at, end, bits_};
    if (!pieces.empty() && pieces.back().end == at && !pieces.back().Resized() &&
        !piece.Resized()) {
      pieces.back().end = end;
    } else {
      pieces.push_back(piece);
    }
  }

  const Builds& builds_;
  const Pairing& pairing_;
  Stretch& stretch_;
  InstructionMatcher matcher_;
  const int bits_;
  uint64_t limit_ = 0;
};

}  // namespace

std::optional<Stretch::Ending> EndingOf(const ZydisDecodedInstruction& info) {
  switch (info.meta.category) {
    case ZYDIS_CATEGORY_UNCOND_BR:
    case ZYDIS_CATEGORY_RET:
    case ZYDIS_CATEGORY_SYSRET:
      return Stretch::Ending::kLeaves;
    case ZYDIS_CATEGORY_CALL:
    case ZYDIS_CATEGORY_SYSCALL:
    case ZYDIS_CATEGORY_INTERRUPT:
      return Stretch::Ending::kCalls;
    default:
      if (info.mnemonic != ZYDIS_MNEMONIC_HLT && info.mnemonic != ZYDIS_MNEMONIC_UD2) break;
      return Stretch::Ending::kCalls;
  }
  return std::nullopt;
}

void ReadStretch(const Builds& builds, const Pairing& pairing, const Lead& lead, Stretch& stretch) {
  stretch.lead = lead;
  stretch.end = lead.start;
  stretch.pieces.clear();
  stretch.numbers.clear();
  stretch.slots.clear();
  stretch.table = pairing.table;
  stretch.reencoded_until = 0;
  stretch.doubtful = false;
  stretch.ending = StretchReader(builds, pairing, stretch).Read();
}

}  // namespace assay::oracle
