#include "toolchain/name_table.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace smith {

[[gnu::flatten]] uint32_t HashBytes(std::string_view bytes) {
  return XXH3_64bits(bytes.data(), bytes.size());
}

}  // namespace smith
