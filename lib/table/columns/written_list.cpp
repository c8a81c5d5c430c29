#include "table/columns/written_list.hpp"

#include <algorithm>
#include <vector>

#include "base/exact/number.hpp"
#include "base/text/ascii.hpp"
#include "base/text/unicode.hpp"
#include "table/records/raw_field.hpp"

namespace stratfold {
namespace {

constexpr std::string_view list_space = " \t\r\n";  // numpy wraps a long list

std::string_view without_list_space(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(list_space), text.size()));
  return text.substr(0, text.find_last_not_of(list_space) + 1);
}

std::optional<char32_t> take_hex_code(std::string_view& rest, std::size_t digits) {
  const std::optional<std::uint64_t> code =
      rest.size() < digits ? std::nullopt : parse_count(rest.substr(0, digits), 16);
  rest.remove_prefix(code ? digits : 0);
  return code ? std::optional(static_cast<char32_t>(*code)) : std::nullopt;
}

// What follows a backslash in Python or JSON.
bool take_list_escape(std::string_view& rest, std::string& items) {
  if (rest.empty()) return false;
  const char letter = rest.front();
  rest.remove_prefix(1);
  if (const std::size_t simple = std::string_view("\\'\"/bfnrt").find(letter); simple != rest.npos) {
    items += "\\'\"/\b\f\n\r\t"[simple];
    return true;
  }
  std::optional<char32_t> code = take_hex_code(rest, letter == 'x'   ? 2
                                                     : letter == 'u' ? 4
                                                     : letter == 'U' ? 8
                                                                     : 0);
  if (code >= 0xd800 && code < 0xdc00 && rest.starts_with("\\u")) {
    rest.remove_prefix(2);
    const char32_t low = take_hex_code(rest, 4).value_or(0);
    if (low >= 0xdc00 && low < 0xe000) code = 0x10000 + ((*code - 0xd800) << 10) + (low - 0xdc00);
  }
  return code && append_character(items, *code);
}

bool take_quoted_item(std::string_view& rest, std::string& items) {
  const char quote = rest.front();
  for (rest.remove_prefix(1); !rest.empty();) {
    const char c = rest.front();
    rest.remove_prefix(1);
    if (c == quote) {
      items += item_end;
      return true;
    }
    if (c != '\\') {
      items += c;
    } else if (!take_list_escape(rest, items)) {
      return false;
    }
  }
  return false;
}

// Without quotes, numpy prints only numbers and truth values, so [ice cream] is one item and [0 3] is two.
bool add_bare_items(std::string_view text, bool is_whole_list, std::string& items) {
  if (text.empty() || text.find_first_of("[]{}") != text.npos) return false;
  if (text.starts_with('(') && text.find(')') == text.npos) return false;  // a nested tuple
  std::vector<std::string_view> words;
  for (std::string_view rest = text; !rest.empty();
       rest = without_list_space(rest.substr(words.back().size())))
    words.push_back(rest.substr(0, rest.find_first_of(list_space)));
  if (std::ranges::count(words, "...") > 0) return false;  // numpy has left out the middle
  const auto is_numpy_item = [](std::string_view word) {
    Decimal value;
    return word == "True" || word == "False" ||
           parse_decimal(word, DecimalMark::point, value) == NumberFault::none;
  };
  if (!is_whole_list || !std::ranges::all_of(words, is_numpy_item)) words = {text};
  for (std::string_view word : words) {
    if (word.ends_with('.') && is_numpy_item(word)) word.remove_suffix(1);  // numpy prints 1.0 as 1.
    (items += word) += item_end;
  }
  return true;
}

}  // namespace

std::optional<std::string> parse_written_list(std::string_view text) {
  text = without_list_space(text);
  if (text == "set()") return "";
  const auto is_within = [&](char open, char close) {
    return text.starts_with(open) && text.ends_with(close);
  };
  if (!is_within('[', ']') && !is_within('{', '}') && !is_within('(', ')')) return std::nullopt;
  const std::string_view inside = without_list_space(text.substr(1, text.size() - 2));
  std::string items;
  for (std::string_view rest = inside; !rest.empty(); rest = without_list_space(rest)) {
    // In a list of Python's, numpy 2 prints its own values as np.int64(3).
    const bool is_wrapped = rest.starts_with("np.") && rest.find('(') < rest.find(',');
    if (is_wrapped) rest.remove_prefix(rest.find('(') + 1);
    if (rest.starts_with('\'') || rest.starts_with('"')) {
      if (!take_quoted_item(rest, items)) return std::nullopt;
    } else {
      const std::string_view bare = rest.substr(0, rest.find(is_wrapped ? ')' : ','));
      if (text.starts_with('{') && bare.find(": ") != bare.npos) return std::nullopt;  // a dictionary
      if (!add_bare_items(without_list_space(bare), bare.size() == inside.size(), items)) return std::nullopt;
      rest.remove_prefix(bare.size());
    }
    if (is_wrapped && !rest.starts_with(')')) return std::nullopt;
    rest = without_list_space(rest.substr(is_wrapped));
    if (rest.starts_with(',')) {
      rest.remove_prefix(1);
    } else if (!rest.empty() && rest.front() != '\'' && rest.front() != '"') {
      return std::nullopt;
    }
  }
  return items;
}

}  // namespace stratfold
