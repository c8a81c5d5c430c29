#include "base/text/spelling.hpp"

#include <algorithm>
#include <optional>

#include "base/exact/number.hpp"
#include "base/text/ascii.hpp"
#include "base/text/unicode.hpp"

namespace stratfold {
namespace {

bool is_word(std::string_view text) {
  std::size_t letter_bytes = 0;
  while (!text.empty() && letter_bytes <= 4) {
    const auto [code, bytes] = take_character(text);
    if (code < 0x80 ? is_letter(bytes.front()) : !is_dash(code)) letter_bytes += bytes.size();
  }
  return letter_bytes > 4;
}

}  // namespace

std::string_view word_before_punctuation(std::string_view label) {
  std::string_view word = label;
  for (std::string_view rest = word; !rest.empty() && is_punctuation(take_last_character(rest).code);)
    word = rest;
  word = trim(word);
  const auto is_no_capital = [](char c) { return (c >= 'a' && c <= 'z') || (c & 0x80) != 0; };
  const bool short_word = word.size() > (is_ascii(word) ? 1 : 2) && std::ranges::any_of(word, is_no_capital);
  return (short_word && std::ranges::none_of(word, is_digit)) || is_word(word) ? word : label;
}

std::string_view without_stray_punctuation(std::string_view label) {
  // A dash, a star or a hash is stray on a word, but part of a grade, a sign or a name such as C#.
  // Most labels never ask, and a long run of dashes must not ask once for each.
  std::optional<bool> word;
  const auto on_word = [&word, whole = label] {
    if (!word) word = is_word(whole);
    return *word;
  };
  const auto is_stray = [&](char32_t code) {
    if (code >= 0x80) return is_sentence_mark(code) || (is_dash(code) && on_word());
    const auto c = static_cast<char>(code);
    if (is_alphanumeric(c)) return false;
    return std::string_view(" .,;:!?'\"`()[]{}_/\\|~").find(c) != std::string_view::npos ||
           ((c == '-' || c == '*' || c == '#') && on_word());
  };
  for (std::string_view rest = label; !rest.empty() && is_stray(take_last_character(rest).code);)
    label = rest;
  for (std::string_view rest = label; !rest.empty() && is_stray(take_character(rest).code);) {
    if (label.front() == '.' && is_digits(rest)) break;  // the point of .5 is not stray
    label = rest;
  }
  return label;
}

std::string with_ascii_minus(std::string_view text) {
  constexpr std::string_view minus = "\u2212";
  std::string result;
  for (std::size_t at = 0; (at = text.find(minus)) != text.npos; text.remove_prefix(at + minus.size()))
    result.append(text.substr(0, at)).push_back('-');
  return result.append(text);
}

bool is_written_list(std::string_view text) {
  if (text.size() < 2) return false;
  const std::string_view inside = text.substr(1, text.size() - 2);
  const auto has = [&](std::string_view part) { return inside.find(part) != text.npos; };
  if (text.front() == '(' && text.back() == ')') {
    const bool is_python = inside.starts_with('\'') || inside.starts_with('"') || inside.starts_with("np.");
    return inside.ends_with(',') || (is_python && has(","));
  }
  if (text.front() == '{' && text.back() == '}') {
    const bool is_object = has("\":") || has("':") || has(": ");
    return !is_object && !has("}") && inside.find_first_of(",'\"") != text.npos;
  }
  if (text.front() != '[' || text.back() != ']' || has("]")) return false;
  return inside.empty() || inside.find_first_of(",'\"") != text.npos ||
         (inside.find(' ') != text.npos && inside.find_first_not_of("0123456789 ") == text.npos);
}

bool is_id_name(std::string_view name) {
  name = trim(name);
  if (name.size() < 2 || lower_ascii(name.substr(name.size() - 2)) != "id") return false;
  const char before = name.size() == 2 ? ' ' : name[name.size() - 3];
  const bool is_capital = before >= 'A' && before <= 'Z';
  return !is_letter(before) || (name[name.size() - 2] == 'I' && (!is_capital || name.back() == 'd'));
}

void sort_folds(std::vector<std::string>& names) {
  std::sort(names.begin(), names.end());
  std::vector<std::pair<Integer, std::string>> numbered;
  for (const std::string& name : names) {
    const bool has_sign = name.starts_with('-') || name.starts_with('+');
    const auto value = name.size() <= max_number_digits
                           ? Integer::parse(std::string_view(name).substr(has_sign))
                           : std::nullopt;
    if (!value) return;
    numbered.emplace_back(name.starts_with('-') ? -*value : *value, name);
  }
  std::sort(numbered.begin(), numbered.end());
  for (std::size_t i = 0; i < names.size(); ++i) names[i] = std::move(numbered[i].second);
}

}  // namespace stratfold
