#include "oracle/pdp8/tape.h"

#include <fmt/core.h>

#include <map>
#include <optional>

namespace assay::oracle {
namespace {

constexpr char kLeader = '\200';
constexpr int kFieldMark = 0300;
constexpr int kOriginMark = 010000;  // In a pair of frames.
constexpr int kWordBits = 07777;
constexpr int kCustomaryStart = 0200;

auto BadTape(size_t at, std::string_view why) {
  return std::unexpected(fmt::format("at offset {} of the tape: {}", at, why));
}

std::vector<Segment> RunsOf(const std::map<int, int>& memory) {
  std::vector<Segment> runs;
  for (const auto& [address, word] : memory) {
    const auto start = static_cast<uint64_t>(address);
    if (runs.empty() || runs.back().address + runs.back().size != start) runs.push_back({start});
    runs.back().bytes += {static_cast<char>(word), static_cast<char>(word >> 8)};
    ++runs.back().size;
  }
  return runs;
}

}  // namespace

std::expected<Image, std::string> LoadTape(std::string file) {
  const auto frame = [&](size_t at) { return static_cast<uint8_t>(file[at]); };
  const size_t start = file.find_first_not_of(std::string_view("\200\0", 2));
  const size_t end = file.find(kLeader, start);
  if (start == std::string::npos) return BadTape(file.size(), "there is nothing but leader");
  if (end == std::string::npos) return BadTape(file.size(), "it is truncated: there is no trailer");
  if (const size_t more = file.find_first_not_of(std::string_view("\200\0", 2), end);
      more != std::string::npos) {
    return BadTape(more, "more follows the trailer, and one load would not read it");
  }

  std::map<int, int> memory;
  int field = 0;
  int address = 0;
  int sum = 0;
  for (size_t at = start; at < end;) {
    if ((frame(at) & ~070) == kFieldMark) {
      field = frame(at++) >> 3 & 7;
      continue;
    }
    if (frame(at) >= 0200 || frame(at + 1) >= 0100) return BadTape(at, "these frames are no word");
    const int pair = frame(at) << 6 | frame(at + 1);
    if (at + 2 == end) {
      if (pair != (sum & kWordBits)) {
        return BadTape(at, fmt::format("checksum error: it says {:04o}, but the sum is {:04o}",
                                       pair, sum & kWordBits));
      }
      return Image{.file = std::move(file),
                   .bits = 12,
                   .entry = kCustomaryStart,
                   .segments = RunsOf(memory)};
    }
    sum += frame(at) + frame(at + 1);
    at += 2;
    if (pair & kOriginMark) {
      address = pair;
    } else {
      memory[field << 12 | (address++ & kWordBits)] = pair;
    }
  }
  return BadTape(end, "no checksum comes before the trailer");
}

}  // namespace assay::oracle
