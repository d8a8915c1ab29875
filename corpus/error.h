// A problem with something that a user wrote or asked for.
#pragma once

#include <expected>
#include <string>
#include <utility>

namespace assay {

struct Error {
  std::string message;
  std::string file;  // Empty if it belongs to no file.
  int line = 0;      // 0 if it belongs to no line.
};

template <typename T>
using Result = std::expected<T, Error>;

inline std::unexpected<Error> Fail(std::string message, std::string file = {}, int line = 0) {
  return std::unexpected(Error{std::move(message), std::move(file), line});
}

// Passes on the error of a result that failed.
template <typename T>
std::unexpected<Error> Fail(const Result<T>& failed) {
  return std::unexpected(failed.error());
}

// "FILE:LINE: error: MESSAGE".
std::string Describe(const Error& error);

}  // namespace assay
