// Values as bytes, for workers and the cache. Only the same build of assay reads them back.
#pragma once

#include <cereal/archives/binary.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/vector.hpp>
#include <sstream>
#include <string>

#include "corpus/error.h"

namespace assay {

void serialize(auto& archive, Error& it) { archive(it.message, it.file, it.line); }

template <typename T>
std::string Encode(const T& value) {
  std::ostringstream stream;
  cereal::BinaryOutputArchive{stream}(value);
  return std::move(stream).str();
}

template <typename T>
T Decode(std::string bytes) {
  std::istringstream stream(std::move(bytes));
  T value{};
  cereal::BinaryInputArchive{stream}(value);
  return value;
}

}  // namespace assay

namespace cereal {

template <typename T, typename E>
void save(auto& archive, const std::expected<T, E>& it) {
  it ? archive(true, *it) : archive(false, it.error());
}

template <typename T, typename E>
void load(auto& archive, std::expected<T, E>& it) {
  bool succeeded = false;
  archive(succeeded);
  if (succeeded) {
    it = T();
  } else {
    it = std::unexpected(E());
  }
  it ? archive(*it) : archive(it.error());
}

}  // namespace cereal
