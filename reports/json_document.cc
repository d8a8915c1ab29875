#include "reports/json_document.h"

#include <fmt/core.h>

namespace assay::reports {
namespace {

constexpr std::string_view kEndOfDump = "\n}\n";

void OpenMember(std::string& document, std::string_view key) {
  document.resize(document.size() - kEndOfDump.size());
  document += fmt::format(",\n \"{}\": ", key);
}

// A line feed in JSON is never inside a string.
void AppendNested(std::string& document, std::string_view dump, int depth) {
  dump.remove_suffix(1);
  for (size_t end = dump.find('\n'); end != dump.npos; end = dump.find('\n')) {
    document.append(dump.substr(0, end + 1)).append(depth, ' ');
    dump.remove_prefix(end + 1);
  }
  document += dump;
}

}  // namespace

Json NewDocument(std::string_view kind) { return {{"format", kJsonFormat}, {"kind", kind}}; }

std::string Damaged(const Json::exception& problem) {
  const std::string what = problem.what();  // After a tag in brackets.
  return "damaged:" + what.substr(what.find(']') + 1);
}

std::string Dump(const Json& document) {
  return document.dump(1, ' ', false, Json::error_handler_t::replace) + "\n";
}

void AppendMember(std::string& document, std::string_view key, std::string_view value) {
  OpenMember(document, key);
  AppendNested(document, value, 1);
  document += kEndOfDump;
}

void AppendList(std::string& document, std::string_view key, size_t size,
                const std::function<Json(size_t index)>& item) {
  OpenMember(document, key);
  for (size_t index = 0; index < size; ++index) {
    document += index == 0 ? "[\n  " : ",\n  ";
    AppendNested(document, Dump(item(index)), 2);
  }
  document.append(size == 0 ? "[]" : "\n ]").append(kEndOfDump);
}

std::expected<std::string, std::string> KindOfDocument(std::string_view text) {
  const auto top_level = [](int depth, Json::parse_event_t, Json&) { return depth <= 1; };
  try {
    const Json document = Json::parse(text, top_level);
    return document.is_object() ? document.value("kind", "") : "";
  } catch (const Json::exception& problem) {
    return std::unexpected(Damaged(problem));
  }
}

void RequireKind(const Json& document, std::string_view kind) {
  const int format = document.at("format");
  if (format != kJsonFormat) {
    throw std::invalid_argument(
        fmt::format("it has format {}, and this assay reads {}", format, kJsonFormat));
  }
  const std::string found = document.at("kind");
  if (found != kind) {
    throw std::invalid_argument(fmt::format("it is from `{}`, not `{}`", found, kind));
  }
}

Json ShardJson(const Shard& shard) {
  return {{"index", shard.index}, {"count", shard.count}, {"inputs", shard.inputs}};
}

Shard ReadShard(const Json& shard) {
  Shard read{.index = shard.at("index"), .count = shard.at("count"), .inputs = shard.at("inputs")};
  if (read.index < 1 || read.index > read.count) {
    throw std::invalid_argument(fmt::format("there is no shard {}/{}", read.index, read.count));
  }
  return read;
}

}  // namespace assay::reports
