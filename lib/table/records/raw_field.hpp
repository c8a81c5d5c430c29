// A raw field is what a format hands to the columns: as a rule, the text of a value. What text cannot say, a
// null or a list, starts with an LF, as no field of delimited text does.
#pragma once

#include <string>
#include <string_view>

#include "base/text/message.hpp"

namespace stratfold {

// These are missing whatever --na says.
constexpr std::string_view absent_field = "\n";
constexpr std::string_view null_field = "\nnull";
constexpr std::string_view nan_field = "\nNaN";

// A list is list_start, and then each item with item_end after it.
constexpr std::string_view list_start = "\n[";
constexpr char item_end = '\xff';

inline bool is_list_field(std::string_view raw) {
  return raw.starts_with(list_start);
}
inline std::string_view list_items(std::string_view raw) {
  return raw.substr(list_start.size());
}

inline bool is_surely_missing(std::string_view raw) {
  return raw.starts_with(absent_field) && !is_list_field(raw);
}
// How a field that is surely missing was written: "null", "NaN", or not at all.
inline std::string_view missing_spelling(std::string_view raw) {
  return raw.substr(absent_field.size());
}

// The raw field for any text, which may point into `storage`. An LF at its start and a CR at its end would
// have a meaning, and blanks around it have none.
inline std::string_view text_field(std::string_view text, std::string& storage) {
  return text.starts_with('\n') || text.ends_with('\r') ? storage = concat(' ', text, ' ') : text;
}

}  // namespace stratfold
