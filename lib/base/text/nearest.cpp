#include "base/text/nearest.hpp"

#include <algorithm>

#include "base/text/message.hpp"
#include "base/text/unicode.hpp"

namespace stratfold {
namespace {

std::u32string caseless_characters(std::string_view name) {
  const std::string folded = fold_case(name);
  std::u32string codes;
  for (std::string_view rest = folded; !rest.empty();) codes += take_character(rest).code;
  return codes;
}

// Tries each slip at the first difference, so the cost is linear in the length.
bool within_slips(std::u32string_view a, std::u32string_view b, std::size_t slips) {
  const auto same =
      static_cast<std::size_t>(std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin());
  a.remove_prefix(same);
  b.remove_prefix(same);
  if (a.empty() || b.empty()) return a.size() + b.size() <= slips;
  if (slips-- == 0) return false;
  const bool swapped = a.size() > 1 && b.size() > 1 && a[0] == b[1] && a[1] == b[0];
  return within_slips(a.substr(1), b.substr(1), slips) || within_slips(a.substr(1), b, slips) ||
         within_slips(a, b.substr(1), slips) || (swapped && within_slips(a.substr(2), b.substr(2), slips));
}

std::u32string letters_of_term(std::string_view term) {
  std::u32string letters = caseless_characters(term);
  std::erase_if(letters, [](char32_t code) { return code == '-' || code == '_'; });
  return letters;
}

std::string question_about(std::string_view name) {
  return concat("did you mean ", quote(name), '?');
}

}  // namespace

std::optional<std::string> nearest_name(std::string_view typed, std::span<const std::string> names) {
  const std::u32string wanted = caseless_characters(typed);
  std::optional<std::string> nearest;
  std::size_t to_beat = 3;
  for (const std::string& name : names) {
    const std::u32string codes = caseless_characters(name);
    const std::size_t allowed = std::max(wanted.size(), codes.size()) / 3;
    for (std::size_t slips = 0; slips < to_beat && slips <= allowed; ++slips) {
      if (!within_slips(wanted, codes, slips)) continue;
      nearest = name;
      to_beat = slips;
    }
  }
  return nearest;
}

std::optional<std::string> did_you_mean(std::string_view typed, std::span<const std::string> names) {
  const std::optional<std::string> name = nearest_name(typed, names);
  return name ? std::optional(question_about(*name)) : std::nullopt;
}

std::optional<std::string> did_you_mistype(std::string_view typed, std::span<const std::string> terms) {
  const std::u32string wanted = letters_of_term(typed);
  for (const std::size_t slips : {0U, 1U}) {
    for (const std::string& term : terms) {
      const std::u32string letters = letters_of_term(term);
      if (within_slips(wanted, letters, slips) &&
          (letters.size() >= 6 || std::ranges::is_permutation(wanted, letters)))
        return question_about(term);
    }
  }
  return std::nullopt;
}

}  // namespace stratfold
