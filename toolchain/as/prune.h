// Keeps the memory of a build of many files close to the size of its image.
#pragma once

#include "toolchain/module.h"

namespace smith {

// Fills in the 32-bit distances to local labels in the same section, which no layout can change,
// and drops the temporary symbols that are then unused. In compiler output that is most of both.
void Prune(Module& module);

}  // namespace smith
