#include "base/report/drawing.hpp"

#include <algorithm>
#include <array>
#include <string_view>
#include <vector>

namespace stratfold {

Axis::Axis(std::span<const Glyph> glyphs) {
  bool is_first = true;
  for (const Glyph& glyph : glyphs) {
    for (const std::optional<Fraction>* number : {&glyph.value, &glyph.low, &glyph.high, &glyph.mark}) {
      if (!*number) continue;
      if (is_first || **number < least_) least_ = **number;
      if (is_first || **number > most_) most_ = **number;
      is_first = false;
    }
  }
}

std::string Axis::bar(const Glyph& glyph, std::size_t width) const {
  constexpr std::array<std::string_view, 9> eighths{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉", "█"};
  const Fraction share = glyph.value.value_or(Fraction{}) / std::max(most_, Fraction{} - least_);
  const std::uint64_t length =
      round({abs(share.numerator) * (width * 8), share.denominator}, Rounding::nearest).to_count();
  std::string bar;
  for (std::uint64_t drawn = 0; drawn < width * 8; drawn += 8) {
    bar += drawn >= length       ? " "
           : share.numerator < 0 ? "░"
                                 : eighths[std::min<std::uint64_t>(length - drawn, 8)];
  }
  return bar;
}

std::size_t Axis::place_of(const Fraction& number, std::size_t width) const {
  if (least_ == most_) return width / 2;
  return round((number - least_) / (most_ - least_) * Fraction{width - 1}, Rounding::nearest).to_count();
}

std::string Axis::whisker(const Glyph& glyph, std::size_t width) const {
  std::vector<std::string_view> cells(width, " ");
  // Only a number that is the mark lands on it, so that rounding never hides which side an end is on.
  const auto place = [&](const Fraction& number) {
    const std::size_t own = place_of(number, width);
    if (!glyph.mark || own != place_of(*glyph.mark, width) || number == *glyph.mark) return own;
    return number < *glyph.mark ? own - (own > 0) : own + (own + 1 < width);
  };
  if (glyph.low && glyph.high) {
    const std::size_t low = place(*glyph.low);
    const std::size_t high = place(*glyph.high);
    for (std::size_t i = low; i < high; ++i) cells[i] = "─";
    cells[low] = "├";
    cells[high] = "┤";
  }
  if (glyph.mark) {
    std::string_view& cell = cells[place_of(*glyph.mark, width)];
    cell = cell == " " ? "│" : cell == "─" ? "┼" : cell;
  }
  if (glyph.value) {
    // The figure may hide the mark, unless its interval leaves the mark out.
    const bool is_clear =
        glyph.mark && glyph.low && glyph.high && (*glyph.mark < *glyph.low || *glyph.high < *glyph.mark);
    cells[is_clear ? place(*glyph.value) : place_of(*glyph.value, width)] = "●";
  }
  std::string whisker;
  for (const std::string_view cell : cells) whisker += cell;
  return whisker;
}

}  // namespace stratfold
