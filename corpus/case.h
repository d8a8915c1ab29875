// One program to build with both toolchains, and what to expect of it.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "corpus/error.h"

namespace assay::corpus {

inline constexpr char kCaseFile[] = "case.toml";

struct Expectation {
  std::optional<int> exit_code;
  std::optional<std::string> signal;
  std::optional<std::filesystem::path> standard_output;
  bool rejected = false;
};

struct Case {
  std::string name;
  std::filesystem::path origin;  // The single file, or the folder that holds case.toml.
  std::filesystem::path folder;  // What the case's relative paths start from.
  std::string target = "linux64";
  std::optional<int> bits;  // For multiboot: whether the kernel is built as ELF32 or ELF64.
  std::vector<std::filesystem::path> sources;
  std::optional<std::filesystem::path> script;
  std::vector<std::string> args;
  std::optional<std::filesystem::path> standard_input;
  std::vector<std::string> files;  // As the guest names them: relative to `folder`.
  std::string until;
  std::optional<uint64_t> budget;
  Expectation expect;

  // For sources that pass through a compiler.
  std::vector<std::string> variants;  // Such as "O2-intel"; empty means the usual set.
  std::vector<std::string> cflags;
  bool from_gcc = false;        // Its assembly is to be treated as that of a C file is.
  std::optional<bool> runtime;  // Whether to link the runtime; by default, if anything is compiled.
};

// Reads a single source file's `assay:` comments, or a folder's case.toml.
Result<Case> LoadCase(const std::filesystem::path& origin);

}  // namespace assay::corpus
