// Remembers what statements assembled to.
//
// Compilers repeat themselves: three instructions in four have been seen before, letter for letter
// or but for a branch's target. Bytes depend on no address, so they can be copied instead of worked
// out again. A build with a seam does not use the memo, and the tests hold the two to the same
// image.
#pragma once

#include <cstdint>
#include <string_view>

#include "toolchain/as/context.h"
#include "toolchain/as/cursor.h"
#include "toolchain/as/memo_table.h"

namespace smith {

class Memo {
 public:
  Memo(Context& context, MemoTable& table);

  // From the start of a statement, appends those that are known and start before `end`. Gives the
  // start of the first other one, which may be empty.
  const char* Recall(const char* at, const char* end);

  // How much the section held before the context's current statement was assembled.
  struct Start {
    size_t bytes;
    size_t fixups;
  };
  Start Begin() {
    context_.read_symbol = false;
    return {context_.sections.current().bytes.size(), context_.sections.current().fixups.size()};
  }

  // After a statement that did nothing but append. Keeps it only if it is safe to repeat.
  void Remember(Start start, const Cursor& end);

  // For when the same text may come to mean something else: in another dialect, or as a macro.
  void NoteDialect();
  void Forget();

 private:
  bool HasRoomForKey(const char* at) const {
    return context_.text.bytes.end() - at >= ptrdiff_t{MemoKey::kSize};
  }

  const MemoEntry* Find(const char* text, size_t key_length, bool has_fixup) const;
  const char* RecallWhole(const char* at, Section& section);
  const char* RecallWithName(const char* at, Section& section);
  void RememberWithoutName(Start start);

  // Null if the key or the bytes are too long.
  MemoEntry* Add(size_t key_length, Start start);

  Context& context_;
  MemoTable& table_;
  uint64_t epoch_ = 0;    // The same in all files until one defines a macro.
  uint64_t meaning_ = 0;  // The epoch and the dialect.
};

}  // namespace smith
