#include "base/text/sameness.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cstring>
#include <utility>

#include "base/text/ascii.hpp"
#include "base/text/iso_time.hpp"
#include "base/text/unicode.hpp"

namespace stratfold {
namespace {

constexpr std::string_view sentence_marks = ".,;:!?\"'`()";

// For each byte, what stands for it among words; or 0 if that depends on its neighbours.
constexpr std::array<char, 256> byte_in_words = [] {
  std::array<char, 256> bytes{};
  for (char c = ' '; c <= '~'; ++c) bytes[static_cast<unsigned char>(c)] = to_lower(c);
  for (char c = '\t'; c <= '\r'; ++c) bytes[static_cast<unsigned char>(c)] = ' ';
  for (const char mark : sentence_marks) bytes[static_cast<unsigned char>(mark)] = 0;
  bytes['-'] = 0;
  return bytes;
}();

// What stands among words for the character between `before` and `after`: itself, a space, or nothing.
std::string_view character_in_words(const Character& character, std::string_view before,
                                    std::string_view after) {
  const auto& [code, bytes] = character;
  if (code == not_a_character) return bytes;
  if (code >= 0x80) return is_sentence_mark(code) || is_invisible(code) ? " " : bytes;
  if (is_invisible(code)) return {};

  const char32_t left = before.empty() ? ' ' : take_last_character(before).code;
  const char32_t right = after.empty() ? ' ' : take_character(after).code;
  const auto is_figure = [](char32_t other) { return other >= '0' && other <= '9'; };
  const bool in_word = is_alphabetic(left) && is_alphabetic(right);
  if (code == '-') return in_word ? " " : bytes;
  if (in_word && (code == '\'' || code == '`')) return {};
  const bool in_number =
      is_figure(right) && (is_figure(left) || (code == '.' && !is_alphabetic(left) && left != '.'));
  return in_number || (right == '=' && (code == '!' || code == ':')) ? bytes : " ";
}

using SixteenBytes = unsigned char __attribute__((vector_size(16)));

// Copies 16 bytes in lower case, and looks at one more. Returns how many at their start are letters, digits
// or spaces that no space follows.
std::size_t copy_plain_bytes(const char* from, char* to) {
  SixteenBytes bytes;
  SixteenBytes next;
  std::memcpy(&bytes, from, sizeof bytes);
  std::memcpy(&next, from + 1, sizeof next);
  bytes |= std::bit_cast<SixteenBytes>(bytes - 'A' < 26) & ('a' - 'A');
  std::memcpy(to, &bytes, sizeof bytes);
  const auto [low, high] = std::bit_cast<std::array<std::uint64_t, 2>>(
      (bytes - 'a' < 26) | (bytes - '0' < 10) | ((bytes == ' ') & (next != ' ')));
  return static_cast<std::size_t>(~low != 0 ? std::countr_one(low) : 64 + std::countr_one(high)) / 8;
}

// Writes the text in lower case, with one space between its words. `punctuated` keeps its punctuation.
// Returns false if that made no difference.
bool write_words(std::string_view text, bool punctuated, std::string& words) {
  words.resize(text.size());
  char* const begin = words.data();
  char* end = begin;
  char last = ' ';
  const auto put = [&](char c) {
    *end = c;
    end += c != ' ' || last != ' ';
    last = c;
  };
  bool may_have_marks = false;
  for (std::size_t at = 0; at < text.size();) {
    if (at + sizeof(SixteenBytes) < text.size() && (last != ' ' || text[at] != ' ')) {
      const std::size_t copied = copy_plain_bytes(&text[at], end);
      at += copied;
      end += copied;
      if (copied > 0) last = to_lower(text[at - 1]);
      if (copied == sizeof(SixteenBytes)) continue;
    }
    if (const char plain = byte_in_words[static_cast<unsigned char>(text[at])]) {
      put(plain);
      ++at;
      continue;
    }
    may_have_marks = true;
    std::string_view after = text.substr(at);
    const Character character = take_character(after);
    const bool stays = punctuated && character.code != not_a_character && !is_invisible(character.code);
    for (const char c : stays ? character.bytes : character_in_words(character, text.substr(0, at), after))
      put(c);
    at += character.bytes.size();
  }
  words.resize(static_cast<std::size_t>(end - begin) - (end != begin && last == ' '));
  return may_have_marks;
}

bool has_word(std::string_view text) {
  while (!text.empty()) {
    if (is_digit(text.front()) || is_alphabetic(take_character(text).code)) return true;
  }
  return false;
}

// Whether it is a whole number that canonical_text leaves as it is.
bool is_canonical_whole(std::string_view name) {
  return is_digits(name) && name.front() != '0' && name.back() != '0';
}

// Whether it is one word of small letters and digits, which is its own form.
bool is_simple_word(std::string_view name) {
  const auto is_small = [](char c) { return c >= 'a' && c <= 'z'; };
  return !name.empty() && is_small(name.front()) &&
         std::ranges::all_of(name, [&](char c) { return is_small(c) || is_digit(c); });
}

// The canonical_text of a short run of digits, which may have a point. Most numbers are so, and need no
// parsing.
std::optional<std::string_view> short_number_form(std::string_view name, bool may_have_point,
                                                  std::string& scratch) {
  constexpr std::size_t longest = 24;
  if (name.empty() || name.size() > longest || !is_digit(name.front())) return std::nullopt;
  std::array<char, longest + 4> form;
  char* end = form.data();
  int exponent = 0;
  bool has_point = false;
  for (const char c : name) {
    if (is_digit(c)) {
      *end = c;
      end += c != '0' || end != form.data();
      exponent -= has_point;
    } else if (c != '.' || !may_have_point || std::exchange(has_point, true)) {
      return std::nullopt;
    }
  }
  if (end == form.data()) return "0";
  if (!has_point && name.front() != '0' && name.back() != '0') return name;
  for (; end[-1] == '0'; --end) ++exponent;
  if (exponent != 0) {
    *end = 'e';
    end = std::to_chars(end + 1, form.data() + form.size(), exponent).ptr;
  }
  return scratch.assign(form.data(), static_cast<std::size_t>(end - form.data()));
}

}  // namespace

std::optional<std::string_view> truth_twin(std::string_view form) {
  constexpr std::array<std::string_view, 4> forms{"false", "0", "true", "1"};
  const auto index = static_cast<std::size_t>(std::ranges::find(forms, form) - forms.begin());
  return index < forms.size() ? std::optional(forms[index ^ 1]) : std::nullopt;
}

std::string Spelling::form(std::string_view name) const {
  std::string scratch;
  return std::string(form(name, scratch));
}

std::string_view Spelling::find_form(std::string_view name, std::string& scratch) const {
  if (!is_nested(name) || (values != SameValues::merged && merging != Merging::words))
    return flat_form(name, scratch);
  std::string flat_scratch;
  return scratch = flat_form(nested_form(name), flat_scratch);
}

std::string_view Spelling::flat_form(std::string_view name, std::string& scratch) const {
  if (merging == Merging::words) return words_form(name, scratch);
  if (values == SameValues::merged) name = value_form(name, scratch);
  if (merging == Merging::none || is_canonical_whole(name)) return name;
  Decimal value;
  return scratch = parse_number(name, value) ? canonical_text(value) : fold_case(name);
}

std::string_view Spelling::value_form(std::string_view name, std::string& scratch) const {
  if (name == "True" || name == "TRUE") return "true";
  if (name == "False" || name == "FALSE") return "false";
  if (const std::optional<IsoTime> time = parse_iso_time(name)) return scratch = canonical_text(*time);

  const std::size_t sign = name.starts_with('-');
  const auto end =
      static_cast<std::size_t>(std::find_if_not(name.begin() + sign, name.end(), is_digit) - name.begin());
  const std::string_view digits = name.substr(sign, end - sign);
  const std::string_view places = name.substr(end);
  const bool only_zeros =
      places.size() > 1 && places[0] == '.' && places.find_first_not_of('0', 1) == places.npos;
  const bool groups_thousands = decimal_comma && places.size() == 4 && digits.size() <= 3 && digits != "0";
  if (digits.empty() || (digits.size() > 1 && digits[0] == '0') ||
      (!places.empty() && (!only_zeros || groups_thousands)))
    return name;
  return digits == "0" ? digits : name.substr(0, end);
}

// An array or an object, with the value_form of each number, truth and time in it.
std::string Spelling::nested_form(std::string_view name) const {
  std::string nested;
  std::string scratch;
  for (bool in_string = false; !name.empty();) {
    std::size_t end = 0;
    while (end < name.size() && name[end] != '"' &&
           (in_string || std::string_view("[]{},: ").find(name[end]) == name.npos))
      end += name[end] == '\\' ? 2U : 1U;
    const std::string_view value = name.substr(0, end);
    nested += may_have_twins(value) ? Spelling().value_form(value, scratch) : value;
    if (end >= name.size()) break;
    nested += name[end];
    in_string = in_string != (name[end] == '"');
    name.remove_prefix(end + 1);
  }
  return nested;
}

std::string_view Spelling::words_form(std::string_view name, std::string& scratch) const {
  if (is_simple_word(name)) return name;
  if (const auto number = short_number_form(name, !decimal_comma, scratch)) return *number;
  std::string folded;
  const std::string_view text = is_ascii(name) ? name : folded = fold_appearance(name);
  if (!text.empty() && is_letter(text.front())) {
    write_words(text, false, scratch);
    return scratch;
  }

  Decimal value;
  const bool may_have_marks = write_words(text, true, scratch);
  if (const auto time = parse_iso_time(scratch)) return scratch = lower_ascii(canonical_text(*time));
  if (!scratch.empty() && !is_letter(scratch.back()) && parse_number(scratch, value))
    return scratch = canonical_text(value);
  if (!may_have_marks || !has_word(scratch)) return scratch;
  write_words(text, false, scratch);
  // Brackets may have held a list, such as (1,20).
  if (scratch.find(',') == scratch.npos && parse_number(scratch, value)) scratch = canonical_text(value);
  return scratch;
}

bool Spelling::parse_number(std::string_view name, Decimal& value) const {
  if (name.empty() || is_letter(name.front())) return false;
  if (decimal_comma && parse_decimal(name, DecimalMark::comma, value) == NumberFault::none) return true;
  const bool thousands = name.size() > 4 && name[name.size() - 4] == ',';
  return parse_decimal(name, thousands ? DecimalMark::point : DecimalMark::either, value) ==
         NumberFault::none;
}

bool Spelling::may_be_lists(std::string_view a, std::string_view b) const {
  if (decimal_comma || (a.find(',') == a.npos && b.find(',') == b.npos)) return false;
  const auto with_point = [](char c) { return c == ',' ? '.' : c; };
  Decimal value;
  return !std::ranges::equal(a, b, {}, with_point, with_point) && parse_number(a, value) &&
         parse_number(b, value);
}

}  // namespace stratfold
