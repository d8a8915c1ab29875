#include "corpus/comment_keys.h"

#include <algorithm>

namespace assay::corpus {
namespace {

constexpr std::string_view kMarker = "assay:";

// Whether the marker, standing after `before` on its line, is the first word of a comment.
bool OpensComment(std::string_view before) {
  const size_t last = before.find_last_not_of(" \t");
  return last != std::string_view::npos && !before.contains('"') &&
         std::string_view("#/*;").contains(before[last]);
}

}  // namespace

std::string CommentKeys(std::string_view source) {
  std::string document;
  size_t copied = 0;
  for (size_t at = source.find(kMarker); at != std::string_view::npos;
       at = source.find(kMarker, at)) {
    const size_t start = source.find_last_of("\r\n", at) + 1;
    const size_t end = std::min(source.find_first_of("\r\n", at), source.size());
    const std::string_view before = source.substr(start, at - start);
    if (OpensComment(before)) {
      const std::string_view keys = source.substr(at, end - at).substr(kMarker.size());
      const bool block = before.contains('*');
      document.append(std::ranges::count(source.substr(copied, at - copied), '\n'), '\n');
      // Old Macintosh files end their lines so, and gcc reads them.
      if (start > 0 && source[start - 1] == '\r') document += '\n';
      document += block ? keys.substr(0, keys.rfind("*/")) : keys;
      copied = at;
    }
    at = end;
  }
  return document;
}

}  // namespace assay::corpus
