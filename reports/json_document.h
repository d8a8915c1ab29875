// What every JSON file of assay's shares. Only for source files: nlohmann's header is large.
#pragma once

#include <expected>
#include <functional>
#include <nlohmann/json.hpp>
#include <string>

#include "reports/record.h"

namespace assay::reports {

using Json = nlohmann::ordered_json;

inline constexpr int kJsonFormat = 1;

// `kind` is "check", "mutate" and so on.
Json NewDocument(std::string_view kind);

// Bytes that are not UTF-8 become U+FFFD.
std::string Dump(const Json& document);

// Adds a member to what Dump gave. `value` is what Dump gave too.
void AppendMember(std::string& document, std::string_view key, std::string_view value);

// The same for a long list, of which only one item at a time is held as Json.
void AppendList(std::string& document, std::string_view key, size_t size,
                const std::function<Json(size_t index)>& item);

// Empty if this is no file of assay's; an error if it is not JSON.
std::expected<std::string, std::string> KindOfDocument(std::string_view text);

std::string Damaged(const Json::exception& problem);

// Throws unless it has this format and kind.
void RequireKind(const Json& document, std::string_view kind);

// Parses, then calls `read`, whose missing or mistyped members become the error.
template <typename T>
std::expected<T, std::string> ReadDocument(std::string_view text, std::string_view kind,
                                           T (*read)(const Json&)) {
  try {
    const Json document = Json::parse(text);
    RequireKind(document, kind);
    return read(document);
  } catch (const Json::exception& problem) {
    return std::unexpected(Damaged(problem));
  } catch (const std::invalid_argument& problem) {
    return std::unexpected(std::string(problem.what()));
  }
}

Json ShardJson(const Shard& shard);
Shard ReadShard(const Json& shard);

// The two that a nightly report holds.
struct MutationReport;
CheckReport ReadCheckReport(const Json& document);
MutationReport ReadMutationReport(const Json& document);

}  // namespace assay::reports
