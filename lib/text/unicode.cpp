#include "text/unicode.hpp"

#include <utf8proc.h>

#include <cstdlib>
#include <memory>
#include <new>

#include "text/ascii.hpp"

namespace stratfold {
namespace {

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

utf8proc_category_t category_of(char32_t code) {
  return utf8proc_category(static_cast<utf8proc_int32_t>(code));
}

std::string compose(std::string_view text, int options) {
  utf8proc_uint8_t* mapped = nullptr;
  const utf8proc_ssize_t length =
      utf8proc_map(bytes_of(text), static_cast<utf8proc_ssize_t>(text.size()), &mapped,
                   static_cast<utf8proc_option_t>(options | UTF8PROC_STABLE | UTF8PROC_COMPOSE));
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(mapped, std::free);
  if (length == UTF8PROC_ERROR_NOMEM) throw std::bad_alloc();
  if (length < 0) return std::string(text);
  return {reinterpret_cast<const char*>(mapped), static_cast<std::size_t>(length)};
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

bool is_dash(char32_t code) {
  return category_of(code) == UTF8PROC_CATEGORY_PD;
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
  if (std::all_of(text.begin(), text.end(), [](char c) { return c >= ' ' && c <= '~'; }))
    return lower_ascii(text);
  return compose(text,
                 UTF8PROC_CASEFOLD | UTF8PROC_COMPAT | UTF8PROC_IGNORE | UTF8PROC_STRIPCC | UTF8PROC_LUMP);
}

}  // namespace stratfold
