#include "corpus/toml_reader.h"

#include <fmt/core.h>

namespace assay {
namespace {

template <toml::node_type kType>
bool IsOfType(const toml::node& node) {
  return node.type() == kType;
}

template <toml::node_type kType>
bool IsListOf(const toml::node& node) {
  return node.is_array() && (node.as_array()->empty() || node.is_homogeneous(kType));
}

bool IsNumber(const toml::node& node) { return node.is_number(); }

}  // namespace

Result<TomlReader> TomlReader::Parse(std::string_view text, const std::string& file) {
  try {
    auto document = std::make_shared<Document>(Document{.file = file, .root = toml::parse(text)});
    return TomlReader(document, &document->root);
  } catch (const toml::parse_error& error) {
    return Fail(std::string(error.description()), file, error.source().begin.line);
  }
}

const toml::node* TomlReader::Ask(std::string_view key, bool (*fits)(const toml::node&),
                                  const char* kind) {
  const toml::node* node = table_->get(key);
  if (node == nullptr) return nullptr;
  document_->asked.insert(node);
  if (fits(*node)) return node;
  Reject(key, fmt::format("`{}` must be {}", key, kind));
  return nullptr;
}

std::optional<std::string> TomlReader::String(std::string_view key) {
  const toml::node* node = Ask(key, IsOfType<toml::node_type::string>, "a string in quotes");
  return node ? node->value<std::string>() : std::nullopt;
}

std::optional<std::vector<std::string>> TomlReader::Strings(std::string_view key) {
  const toml::node* node =
      Ask(key, IsListOf<toml::node_type::string>, R"(a list of strings, such as ["a", "b"])");
  if (node == nullptr) return std::nullopt;
  std::vector<std::string> strings;
  for (const toml::node& item : *node->as_array()) strings.push_back(item.as_string()->get());
  return strings;
}

std::optional<int64_t> TomlReader::Integer(std::string_view key, int64_t least, int64_t most) {
  const toml::node* node = Ask(key, IsOfType<toml::node_type::integer>, "a whole number");
  return node && Number(key, least, most) ? node->value<int64_t>() : std::nullopt;
}

std::optional<double> TomlReader::Number(std::string_view key, double least, double most) {
  const toml::node* node = Ask(key, IsNumber, "a number");
  if (node == nullptr) return std::nullopt;
  const std::optional<double> number = node->value<double>();
  if (number >= least && number <= most) return number;
  Reject(key, fmt::format("`{}` must be from {} to {}", key, least, most));
  return std::nullopt;
}

std::optional<bool> TomlReader::Boolean(std::string_view key) {
  const toml::node* node = Ask(key, IsOfType<toml::node_type::boolean>, "true or false");
  return node ? node->value<bool>() : std::nullopt;
}

std::optional<TomlReader> TomlReader::Table(std::string_view key) {
  const toml::node* node = Ask(key, IsOfType<toml::node_type::table>, "a table");
  if (node == nullptr) return std::nullopt;
  return TomlReader(document_, node->as_table());
}

std::vector<TomlReader> TomlReader::Tables(std::string_view key) {
  std::vector<TomlReader> tables;
  if (const toml::node* node = Ask(key, IsListOf<toml::node_type::table>, "a list of tables")) {
    for (const toml::node& item : *node->as_array()) tables.push_back({document_, item.as_table()});
  }
  return tables;
}

std::vector<std::string> TomlReader::Keys() const {
  std::vector<std::string> keys;
  for (const auto& [key, value] : *table_) keys.emplace_back(key.str());
  return keys;
}

void TomlReader::Reject(std::string_view key, const std::string& message) {
  if (document_->error) return;
  const toml::node* node = table_->contains(key) ? table_->get(key) : table_;
  document_->error = Error{message, document_->file, static_cast<int>(node->source().begin.line)};
}

Result<void> TomlReader::FindUnknownKey(const toml::node& node, const std::string& prefix) const {
  if (const toml::array* items = node.as_array()) {
    for (const toml::node& item : *items) {
      if (auto known = FindUnknownKey(item, prefix); !known) return known;
    }
  } else if (const toml::table* table = node.as_table()) {
    for (const auto& [key, value] : *table) {
      const std::string name = prefix + std::string(key.str());
      if (!document_->asked.contains(&value)) {
        return Fail(fmt::format("unknown key `{}`", name), document_->file,
                    key.source().begin.line);
      }
      if (auto known = FindUnknownKey(value, name + "."); !known) return known;
    }
  }
  return {};
}

Result<void> TomlReader::Finish() const {
  if (auto known = FindUnknownKey(document_->root, ""); !known) return known;
  if (document_->error) return std::unexpected(*document_->error);
  return {};
}

}  // namespace assay
