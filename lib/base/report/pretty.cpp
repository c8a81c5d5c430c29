#include "base/report/pretty.hpp"

#include <algorithm>
#include <array>

#include "base/text/message.hpp"
#include "base/text/unicode.hpp"

namespace stratfold {
namespace {

constexpr std::size_t terminal_width = 80;
constexpr std::size_t gutter = 2;

constexpr std::size_t longest_bar = 20;
constexpr std::array<std::string_view, 9> eighths{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉", "█"};

// Exactly `width` columns. A negative share is drawn shaded.
std::string draw_bar(const Fraction& share, std::size_t width) {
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

// As much as keeps the table within the terminal; any width will do for one that is too wide already.
std::size_t fit_bar(std::size_t table_width) {
  if (table_width > terminal_width) return longest_bar;
  return std::min(terminal_width - std::min(table_width + 1, terminal_width), longest_bar);
}

}  // namespace

void PrettyTable::add_cell(std::string_view text) {
  std::size_t& width = columns_[cells_.size() % columns_.size()].width;
  cells_.push_back(printable(text, text.size()));
  width = std::max(width, display_width(cells_.back()));
}

void PrettyTable::set_bar(const Fraction& value) {
  bars_.resize(cells_.size() / columns_.size());
  bars_.push_back(value);
  longest_bar_ = std::max(longest_bar_, Fraction{abs(value.numerator), value.denominator});
}

void PrettyTable::write(Output& output) const {
  std::size_t used = 0;
  for (const Column& column : columns_) used += column.width + gutter;
  const std::size_t bar_width = fit_bar(used - gutter);
  for (std::size_t row = 0; row * columns_.size() < cells_.size(); ++row) {
    std::string line;
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      const std::string_view text = cells_[row * columns_.size() + i];
      const std::string padding(columns_[i].width - display_width(text), ' ');
      line += columns_[i].align_right ? concat(padding, text) : concat(text, padding);
      if (columns_[i].has_bar && bar_width > 0 && longest_bar_.numerator > 0) {
        line += ' ' + draw_bar(row < bars_.size() ? bars_[row] / longest_bar_ : Fraction{}, bar_width);
      }
      line.append(gutter, ' ');
    }
    line.resize(line.find_last_not_of(' ') + 1);
    output.write(line + '\n');
  }
}

}  // namespace stratfold
