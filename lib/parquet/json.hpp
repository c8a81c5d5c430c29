// The JSON that pandas, Spark and Hugging Face keep among a file's metadata.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace stratfold {

// A value as its text, so that whatever is not changed is written back as it was. A value that is absent,
// malformed or of another type has no members, items, string or integer.
struct Json {
  static Json of_string(std::string_view value);
  static Json of_items(const std::vector<Json>& items);
  static Json of_members(const std::vector<std::pair<std::string, Json>>& members);

  std::vector<std::pair<std::string, Json>> members() const;
  Json operator[](std::string_view name) const;
  std::vector<Json> items() const;
  std::optional<std::string> string() const;
  std::optional<std::int64_t> integer() const;
  // The object with another value for one of its members.
  Json with(std::string_view name, const Json& value) const;

  std::string text;
};

}  // namespace stratfold
