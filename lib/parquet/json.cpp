#include "parquet/json.hpp"

#include <simdjson.h>

#include "base/text/escapes.hpp"

namespace stratfold {
namespace {

namespace ondemand = simdjson::ondemand;

// Gives the document to `read`, unless it is plainly no JSON. A value that `read` only passes over need not
// be valid, and so may be Python's NaN.
void parse(const std::string& text, const auto& read) {
  thread_local ondemand::parser parser;
  const simdjson::padded_string padded(text);
  if (ondemand::document document; !parser.iterate(padded).get(document)) read(document);
}

Json text_of(ondemand::value value) {
  std::string_view text;
  if (simdjson::to_json_string(value).get(text)) return {};
  return {std::string(text)};
}

}  // namespace

Json Json::of_string(std::string_view value) {
  Json json;
  append_json(json.text, value);
  return json;
}

Json Json::of_items(const std::vector<Json>& items) {
  std::string text = "[";
  for (const Json& item : items) (text += text.size() > 1 ? ", " : "") += item.text;
  return {text + ']'};
}

Json Json::of_members(const std::vector<std::pair<std::string, Json>>& members) {
  std::string text = "{";
  for (const auto& [name, value] : members) {
    append_json(text += text.size() > 1 ? ", " : "", name);
    (text += ": ") += value.text;
  }
  return {text + '}'};
}

std::vector<std::pair<std::string, Json>> Json::members() const {
  std::vector<std::pair<std::string, Json>> members;
  parse(text, [&](ondemand::document& document) {
    ondemand::object object;
    if (document.get_object().get(object)) return;
    for (auto next : object) {
      ondemand::field field;
      std::string_view name;
      if (std::move(next).get(field) || field.unescaped_key().get(name)) return members.clear();
      members.emplace_back(name, text_of(field.value()));
    }
  });
  return members;
}

Json Json::operator[](std::string_view name) const {
  for (auto& [own_name, value] : members()) {
    if (own_name == name) return std::move(value);
  }
  return {};
}

std::vector<Json> Json::items() const {
  std::vector<Json> items;
  parse(text, [&](ondemand::document& document) {
    ondemand::array array;
    if (document.get_array().get(array)) return;
    for (auto next : array) {
      ondemand::value item;
      if (next.get(item)) return items.clear();
      items.push_back(text_of(item));
    }
  });
  return items;
}

std::optional<std::string> Json::string() const {
  std::optional<std::string> value;
  parse(text, [&](ondemand::document& document) {
    if (std::string_view decoded; !document.get_string().get(decoded)) value = decoded;
  });
  return value;
}

std::optional<std::int64_t> Json::integer() const {
  std::optional<std::int64_t> value;
  parse(text, [&](ondemand::document& document) {
    if (std::int64_t number = 0; !document.get_int64().get(number)) value = number;
  });
  return value;
}

Json Json::with(std::string_view name, const Json& value) const {
  std::vector<std::pair<std::string, Json>> all = members();
  for (auto& [own_name, own_value] : all) {
    if (own_name == name) own_value = value;
  }
  return of_members(all);
}

}  // namespace stratfold
