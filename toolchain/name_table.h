// Finds numbered things by name.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <utility>
#include <vector>

namespace smith {

uint32_t HashBytes(std::string_view bytes);

// Compilers number their labels, and use them in about that order. With the last two characters
// added as digits rather than mixed in, a hundred such neighbours lie together in a table.
inline uint32_t HashName(std::string_view name) {
  if (name.size() < 3) return HashBytes(name);
  const size_t stem = name.size() - 2;
  const uint32_t digits = name[stem] * 10 + name[stem + 1];
  if (stem < 4 || stem > 8) return HashBytes({name.data(), stem}) + digits;
  uint32_t head = 0;  // Two words, which may overlap, hold the usual label's stem.
  uint32_t tail = 0;
  std::memcpy(&head, name.data(), 4);
  std::memcpy(&tail, name.data() + stem - 4, 4);
  return ((head * 0x9e3779b97f4a7c15 + tail) * 0x9e3779b97f4a7c15 >> 32) + digits;
}

// An open hash table of ids from 1. The names stay with their owner, who is asked `matches(id)`,
// so an entry takes eight bytes and no allocation.
class NameTable {
 public:
  // The id, or 0.
  template <typename Matches>
  uint32_t Find(uint32_t hash, Matches matches) const {
    return entries_.empty() ? 0 : entries_[Probe(hash, matches)].id;
  }

  // Where the id is kept. If that holds 0, the caller must store the new id at once.
  template <typename Matches>
  uint32_t& Slot(uint32_t hash, Matches matches) {
    if (count_ >= entries_.size() / 2) [[unlikely]] {
      Resize(std::max<size_t>(64, entries_.size() * 2));
    }
    Entry& entry = entries_[Probe(hash, matches)];
    count_ += entry.id == 0;
    entry.hash = hash;
    return entry.id;
  }

  // Saves growing, for about this many names.
  void Reserve(size_t count) {
    if (count * 2 > entries_.size()) Resize(std::bit_ceil(count * 2));
  }

 private:
  struct Entry {
    uint32_t hash = 0;
    uint32_t id = 0;
  };

  template <typename Matches>
  size_t Probe(uint32_t hash, Matches matches) const {
    // A step longer than the runs that HashName makes, and odd, so that it reaches every entry.
    constexpr size_t kStep = 101;
    for (size_t i = hash;; i += kStep) {
      i &= entries_.size() - 1;
      if (entries_[i].id == 0 || (entries_[i].hash == hash && matches(entries_[i].id))) return i;
    }
  }

  [[gnu::noinline]] void Resize(size_t size) {
    for (const Entry& entry : std::exchange(entries_, std::vector<Entry>(size))) {
      if (entry.id != 0) entries_[Probe(entry.hash, [](uint32_t) { return false; })] = entry;
    }
  }

  std::vector<Entry> entries_;
  size_t count_ = 0;
};

}  // namespace smith
