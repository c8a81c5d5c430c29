#include "table/jsonl/canonical.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <span>

#include "base/text/ascii.hpp"
#include "base/text/unicode.hpp"

namespace stratfold {
namespace {

constexpr std::string_view escaped_bytes = "\"\\\b\f\n\r\t";
constexpr std::string_view escape_letters = "\"\\bfnrt";

// Removes \uXXXX from the text.
std::optional<std::uint64_t> take_code_unit(std::string_view& text) {
  if (text.size() < 6 || !text.starts_with("\\u")) return std::nullopt;
  const std::optional<std::uint64_t> unit = parse_count(text.substr(2, 4), 16);
  text.remove_prefix(6);
  return unit;
}

// Removes the escape that starts the text. False if it stands for no character.
bool take_escape(std::string_view& text, std::string& decoded) {
  if (text[1] != 'u') {
    const std::size_t known = escape_letters.find(text[1]);
    if (known == text.npos && text[1] != '/') return false;
    decoded += known == text.npos ? '/' : escaped_bytes[known];
    text.remove_prefix(2);
    return true;
  }
  std::optional<std::uint64_t> code = take_code_unit(text);
  if (code && *code >> 10 == 0xd800 >> 10) {
    const std::optional<std::uint64_t> low = take_code_unit(text);
    if (!low || *low >> 10 != 0xdc00 >> 10) return false;
    code = 0x10000 + ((*code & 0x3ff) << 10 | (*low & 0x3ff));
  }
  if (!code || *code >> 10 == 0xdc00 >> 10) return false;
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto size = utf8proc_encode_char(static_cast<utf8proc_int32_t>(*code), bytes.data());
  decoded.append(bytes.begin(), bytes.begin() + size);
  return true;
}

bool unescape(std::string_view inside, std::string& decoded) {
  decoded.clear();
  for (std::size_t at = inside.find('\\'); at != inside.npos; at = inside.find('\\')) {
    decoded += inside.substr(0, at);
    inside.remove_prefix(at);
    if (!take_escape(inside, decoded)) return false;
  }
  decoded += inside;
  return true;
}

void append_with_fewest_escapes(std::string& text, std::string_view value) {
  const auto needs_escape = [](char c) {
    return c == '"' || c == '\\' || static_cast<unsigned char>(c) < ' ';
  };
  text += '"';
  for (auto from = value.begin();;) {
    const auto special = std::find_if(from, value.end(), needs_escape);
    text.append(from, special);
    if (special == value.end()) break;
    const std::size_t known = escaped_bytes.find(*special);
    text += '\\';
    known != value.npos ? text += escape_letters[known]
                        : text += 'u' + hex(static_cast<unsigned char>(*special), 4);
    from = special + 1;
  }
  text += '"';
}

}  // namespace

bool is_bare_value(std::string_view token) {
  const auto in_number = [](char c) {
    return is_digit(c) || c == '.' || c == '-' || c == '+' || to_lower(c) == 'e';
  };
  return std::ranges::all_of(token, in_number) || token == "true" || token == "false" ||
         token == "Infinity" || token == "-Infinity";
}

std::optional<std::string_view> CanonicalJson::of(std::string_view json, Nulls nulls) {
  rest_ = json;
  text_.clear();
  open_.clear();
  entries_.clear();
  for (;;) {
    const std::size_t depth = open_.size();
    if (!take_value_start()) return std::nullopt;
    const bool has_opened = open_.size() > depth && peek() != open_.back().closer;
    if (!has_opened) {
      while (!open_.empty() && peek() == open_.back().closer) close_container(nulls);
      if (open_.empty()) break;
      if (peek() != ',') return std::nullopt;
      rest_.remove_prefix(1);
      text_ += ',';
    }
    if (open_.back().closer == '}' && !take_name()) return std::nullopt;
  }
  peek();
  return rest_.empty() ? std::optional<std::string_view>(text_) : std::nullopt;
}

// Steps over white space. 0 at the end.
char CanonicalJson::peek() {
  while (!rest_.empty() && (is_blank(rest_.front()) || is_line_end(rest_.front()))) rest_.remove_prefix(1);
  return rest_.empty() ? '\0' : rest_.front();
}

// All of a scalar, or the bracket that opens a container.
bool CanonicalJson::take_value_start() {
  const char first = peek();
  if (first == '"') return take_string();
  const bool opens = first == '[' || first == '{';
  const std::string_view token = rest_.substr(0, opens ? 1 : rest_.find_first_of(",]} \t\r\n"));
  if (opens) open_.push_back({first == '[' ? ']' : '}', entries_.size()});
  text_ += token;
  rest_.remove_prefix(token.size());
  return opens || token == "null" || token == "NaN" || (!token.empty() && is_bare_value(token));
}

bool CanonicalJson::take_name() {
  const std::size_t begin = text_.size();
  if (entries_.size() > open_.back().first_entry) entries_.back().end = begin - 1;
  if (peek() != '"' || !take_string() || peek() != ':') return false;
  entries_.push_back({string_, begin});
  rest_.remove_prefix(1);
  text_ += ':';
  return true;
}

bool CanonicalJson::take_string() {
  std::size_t end = 1;
  while (end < rest_.size() && rest_[end] != '"') end += rest_[end] == '\\' ? 2U : 1U;
  if (end >= rest_.size()) return false;
  const std::string_view token = rest_.substr(0, end + 1);
  rest_.remove_prefix(token.size());
  if (unescape(token.substr(1, end - 1), string_)) {
    if (!is_ascii(string_)) string_ = to_nfc(string_);
    append_with_fewest_escapes(text_, string_);
  } else {
    string_ = token.substr(1, end - 1);
    text_ += token;
  }
  return true;
}

// Members of one name keep their order.
void CanonicalJson::close_container(Nulls nulls) {
  const auto [closer, first_entry] = open_.back();
  const std::span<Entry> members = std::span(entries_).subspan(first_entry);
  if (!members.empty()) members.back().end = text_.size();
  const auto text_of = [&](const Entry& member) {
    return std::string_view(text_).substr(member.begin, member.end - member.begin);
  };
  const auto is_dropped = [&](const Entry& member) {
    return nulls == Nulls::dropped && text_of(member).ends_with(":null");
  };
  if (!std::ranges::is_sorted(members, {}, &Entry::name) || std::ranges::any_of(members, is_dropped)) {
    const std::size_t begin = members.front().begin;
    std::ranges::stable_sort(members, {}, &Entry::name);
    std::string sorted;
    for (const Entry& member : members) {
      if (!is_dropped(member)) (sorted += sorted.empty() ? "" : ",") += text_of(member);
    }
    text_.replace(begin, text_.npos, sorted);
  }
  entries_.erase(entries_.begin() + static_cast<std::ptrdiff_t>(first_entry), entries_.end());
  open_.pop_back();
  rest_.remove_prefix(1);
  text_ += closer;
}

}  // namespace stratfold
