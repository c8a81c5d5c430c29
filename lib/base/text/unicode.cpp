#include "base/text/unicode.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>
#include <vector>

#include "base/text/ascii.hpp"

namespace stratfold {
namespace {

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

utf8proc_category_t category_of(char32_t code) {
  return utf8proc_category(static_cast<utf8proc_int32_t>(code));
}

int combining_class(utf8proc_int32_t code) {
  return utf8proc_get_property(code)->combining_class;
}

void append_decomposed(char32_t code, utf8proc_option_t options, std::vector<utf8proc_int32_t>& codes) {
  std::array<utf8proc_int32_t, 18> parts{};  // the longest decomposition, that of U+FDFA
  const utf8proc_ssize_t count = utf8proc_decompose_char(static_cast<utf8proc_int32_t>(code), parts.data(),
                                                         std::ssize(parts), options, nullptr);
  if (count < 0 || count > std::ssize(parts)) throw std::logic_error("utf8proc cannot decompose a character");
  codes.insert(codes.end(), parts.begin(), parts.begin() + count);
}

void order_marks(std::vector<utf8proc_int32_t>& codes) {
  const auto is_mark = [](utf8proc_int32_t code) { return combining_class(code) != 0; };
  for (auto end = codes.begin(); end != codes.end();) {
    const auto begin = std::find_if(end, codes.end(), is_mark);
    end = std::find_if_not(begin, codes.end(), is_mark);
    if (end - begin > 1)
      std::stable_sort(begin, end, [](auto a, auto b) { return combining_class(a) < combining_class(b); });
  }
}

// The steps of utf8proc_map, which itself takes quadratic time to order a long run of combining marks.
std::string compose(std::string_view text, int more_options) {
  const auto options = static_cast<utf8proc_option_t>(more_options | UTF8PROC_STABLE | UTF8PROC_COMPOSE);
  std::vector<utf8proc_int32_t> codes;
  codes.reserve(text.size() + 1);
  for (std::string_view rest = text; !rest.empty();) {
    const char32_t code = take_character(rest).code;
    if (code == not_a_character) return std::string(text);
    append_decomposed(code, options, codes);
  }
  order_marks(codes);

  // Before 2.11.2, utf8proc deletes this vowel after a Hangul syllable. It composes with nothing, so each
  // stretch that it opens is done alone.
  constexpr utf8proc_int32_t jungseong_o_yae = 0x11a7;
  std::string composed;
  std::vector<utf8proc_int32_t> stretch;
  for (auto begin = codes.begin(); begin != codes.end();) {
    const auto end = std::find(begin + 1, codes.end(), jungseong_o_yae);
    stretch.assign(std::exchange(begin, end), end);
    stretch.push_back(0);  // the UTF-8 is written over the codes, and ends in a null
    const utf8proc_ssize_t length = utf8proc_reencode(stretch.data(), std::ssize(stretch) - 1, options);
    if (length < 0) return std::string(text);
    composed.append(reinterpret_cast<const char*>(stretch.data()), static_cast<std::size_t>(length));
  }
  return composed;
}

// Latin letters, Cyrillic letters and the common CJK ideographs are in NFC in any order.
bool is_surely_nfc(std::string_view text) {
  while (!text.empty()) {
    const char32_t code = take_character(text).code;
    if (code >= 0x300 && (code < 0x400 || code >= 0x483) && (code < 0x4e00 || code > 0x9fff)) return false;
  }
  return true;
}

}  // namespace

Character take_character(std::string_view& text) {
  utf8proc_int32_t code = static_cast<unsigned char>(text[0]);
  const auto length =
      code < 0x80 ? 1 : utf8proc_iterate(bytes_of(text), static_cast<utf8proc_ssize_t>(text.size()), &code);
  const Character character{length < 0 ? not_a_character : static_cast<char32_t>(code),
                            text.substr(0, length < 0 ? 1 : static_cast<std::size_t>(length))};
  text.remove_prefix(character.bytes.size());
  return character;
}

Character take_last_character(std::string_view& text) {
  std::size_t start = text.size() - 1;
  while (start > 0 && (static_cast<unsigned char>(text[start]) & 0xc0) == 0x80) --start;
  std::string_view tail = text.substr(start);
  Character character = take_character(tail);
  if (!tail.empty()) character = {not_a_character, text.substr(text.size() - 1)};
  text.remove_suffix(character.bytes.size());
  return character;
}

bool append_character(std::string& text, char32_t code) {
  const auto signed_code = static_cast<utf8proc_int32_t>(code);
  if (!utf8proc_codepoint_valid(signed_code)) return false;
  std::array<utf8proc_uint8_t, 4> bytes{};
  text.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(signed_code, bytes.data()));
  return true;
}

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    if (take_character(text).code == not_a_character) return false;
  }
  return true;
}

bool is_invisible(char32_t code) {
  const utf8proc_category_t category = category_of(code);
  return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_CF ||
         category == UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_ZP ||
         (category == UTF8PROC_CATEGORY_ZS && code != ' ');
}

bool is_sentence_mark(char32_t code) {
  const utf8proc_category_t category = category_of(code);
  return category == UTF8PROC_CATEGORY_PS || category == UTF8PROC_CATEGORY_PE ||
         category == UTF8PROC_CATEGORY_PI || category == UTF8PROC_CATEGORY_PF ||
         std::u32string_view(U"…¡¿。、，．：；！？،؛؟।").find(code) != std::u32string_view::npos;
}

bool is_punctuation(char32_t code) {
  return category_of(code) >= UTF8PROC_CATEGORY_PC && category_of(code) <= UTF8PROC_CATEGORY_SK;
}

bool is_dash(char32_t code) {
  return category_of(code) == UTF8PROC_CATEGORY_PD;
}

bool is_alphabetic(char32_t code) {
  if (code < 0x80) return is_letter(static_cast<char>(code));
  return code != not_a_character && category_of(code) >= UTF8PROC_CATEGORY_LU &&
         category_of(code) <= UTF8PROC_CATEGORY_ME;
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) {
    const char32_t code = take_character(text).code;
    width += code == not_a_character
                 ? 1
                 : static_cast<std::size_t>(utf8proc_charwidth(static_cast<utf8proc_int32_t>(code)));
  }
  return width;
}

std::string to_nfc(std::string_view text) {
  return is_surely_nfc(text) ? std::string(text) : compose(text, 0);
}

std::string fold_case(std::string_view text) {
  return is_ascii(text) ? lower_ascii(text) : compose(text, UTF8PROC_CASEFOLD);
}

std::string fold_appearance(std::string_view text) {
  return compose(text,
                 UTF8PROC_CASEFOLD | UTF8PROC_COMPAT | UTF8PROC_IGNORE | UTF8PROC_STRIPCC | UTF8PROC_LUMP);
}

}  // namespace stratfold
