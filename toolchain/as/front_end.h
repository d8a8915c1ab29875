// The assembler as the driver sees it: a source in, a module out.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "toolchain/as/context.h"
#include "toolchain/as/memo_table.h"
#include "toolchain/diagnostics.h"
#include "toolchain/module.h"
#include "toolchain/seam.h"
#include "toolchain/smith.h"
#include "toolchain/source.h"

namespace smith {

class FrontEnd {
 public:
  FrontEnd(const Options& options, Sources& sources, Diagnostics& diagnostics, Seam* seam);

  Module Assemble(const Source& source);

 private:
  struct Definition {
    std::string_view name;
    int64_t number;
  };

  void ReadDefinition(const std::string& text);
  void Define(Context& context) const;

  const Options& options_;
  Sources& sources_;
  Diagnostics& diagnostics_;
  Seam* seam_;
  std::vector<Definition> definitions_;
  Usage usage_;
  MemoTable memo_table_;
  uint32_t module_count_ = 0;
};

}  // namespace smith
