// UTF-8 text, through utf8proc.
#pragma once

#include <string>
#include <string_view>

namespace stratfold {

constexpr char32_t not_a_character = 0xffffffff;

struct Character {
  char32_t code;  // not_a_character for a byte that starts none
  std::string_view bytes;
};

// Removes the first character, or one stray byte, from text that is not empty.
Character take_character(std::string_view& text);
// The same from the end.
Character take_last_character(std::string_view& text);

// False, with the text as it was, if the code is that of no character.
bool append_character(std::string& text, char32_t code);

bool is_utf8(std::string_view text);
// Controls, format characters, and every kind of space but the ordinary one.
bool is_invisible(char32_t code);
// Quotation marks, brackets, stops and commas beyond ASCII; not primes, per mille and the like.
bool is_sentence_mark(char32_t code);
// Every mark and sign, as ispunct has it for ASCII.
bool is_punctuation(char32_t code);
bool is_dash(char32_t code);
// A letter of any script, or a mark that combines with one.
bool is_alphabetic(char32_t code);
// Terminal columns.
std::size_t display_width(std::string_view text);

// These return text that is not UTF-8 as it is.
std::string to_nfc(std::string_view text);
std::string fold_case(std::string_view text);
// Also replaces compatibility forms, such as full-width letters, and drops invisible characters.
std::string fold_appearance(std::string_view text);

}  // namespace stratfold
