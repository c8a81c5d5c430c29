#include "base/report/pretty.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/exact/ordinal.hpp"
#include "base/text/message.hpp"
#include "base/text/unicode.hpp"

namespace stratfold {
namespace {

constexpr std::size_t terminal_width = 80;
constexpr std::size_t gutter = 2;

constexpr std::size_t longest_bar = 20;
constexpr std::size_t shortest_whisker = 9;
constexpr std::size_t ample_whisker = 21;
constexpr std::size_t longest_whisker = 41;

// As much as keeps the table within the terminal; any width will do for one that is too wide already.
std::size_t fit_bar(std::optional<std::size_t> room) {
  return std::min(room.value_or(longest_bar), longest_bar);
}

// A whisker that is too short to tell anything is worse than a table that is too wide.
std::size_t fit_whisker(std::size_t room) {
  return room < shortest_whisker ? ample_whisker : std::min(room, longest_whisker);
}

}  // namespace

struct PrettyTable::Layout {
  std::vector<std::size_t> widths() const {
    std::vector<std::size_t> all = cell_widths;
    for (std::size_t i = 0; i < all.size(); ++i) all[i] = std::max(all[i], display_width(titles[i]));
    return all;
  }

  // What the terminal leaves for a drawing, unless the columns alone are too wide for it.
  std::optional<std::size_t> room() const {
    std::size_t used = 0;
    for (const std::size_t width : widths()) used += width > 0 ? width + gutter : 0;
    if (used - gutter > terminal_width) return std::nullopt;
    return terminal_width - std::min(used - gutter + 1, terminal_width);
  }

  std::vector<std::string> titles;
  std::vector<std::size_t> cell_widths;  // 0 for a column that is not shown
};

PrettyTable::PrettyTable(std::vector<ReportColumn> columns, bool has_header)
    : columns_(std::move(columns)), has_header_(has_header) {
  for (const ColumnKind kind : {ColumnKind::main_result, ColumnKind::estimate}) {
    const auto first = std::ranges::find(columns_, kind, &ReportColumn::kind);
    if (first != columns_.end()) drawn_ = static_cast<std::size_t>(first - columns_.begin());
  }
}

void PrettyTable::add_cell(std::optional<std::string_view> text) {
  cells_.push_back(text ? printable(*text, text->size()) : "NA");
  is_na_.push_back(!text);
}

bool PrettyTable::wants_number() const {
  const std::size_t column = cells_.size() % columns_.size();
  return drawn_ && column >= *drawn_ && column <= *drawn_ + (has_whiskers() ? 2 : 0);
}

Glyph& PrettyTable::glyph_in_hand() {
  glyphs_.resize(rows() + 1);
  return glyphs_.back();
}

void PrettyTable::set_number(Fraction value) {
  const std::size_t after = cells_.size() % columns_.size() - drawn_.value();
  Glyph& glyph = glyph_in_hand();
  (after == 0 ? glyph.value : after == 1 ? glyph.low : glyph.high) = std::move(value);
}

void PrettyTable::append(const PrettyTable& other) {
  glyphs_.resize(rows());
  glyphs_.insert(glyphs_.end(), other.glyphs_.begin(), other.glyphs_.end());
  for (std::size_t i = 0; i < other.cells_.size(); ++i) cells_.push_back(other.cells_[i]);
  is_na_.insert(is_na_.end(), other.is_na_.begin(), other.is_na_.end());
}

// The one text of a column, if it has no other but NA.
std::optional<std::string_view> PrettyTable::common_value(std::size_t column) const {
  std::optional<std::string_view> common;
  for (std::size_t row = 0; row < rows(); ++row) {
    if (is_na_[row * columns_.size() + column]) continue;
    if (common && common != cell(row, column)) return std::nullopt;
    common = cell(row, column);
  }
  return common;
}

std::vector<std::size_t> PrettyTable::row_order() const {
  std::vector<std::size_t> order(rows());
  std::iota(order.begin(), order.end(), 0);
  std::vector<std::vector<Ordinal>> numbers(columns_.size());  // of the group columns that are all numbers
  Decimal value;
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    std::vector<Ordinal>& own = numbers[column];
    while (columns_[column].kind == ColumnKind::group && own.size() < rows() &&
           parse_decimal(cell(own.size(), column), DecimalMark::point, value) == NumberFault::none)
      own.push_back(Ordinal::of(to_number(value)));
    if (own.size() < rows()) own.clear();
  }
  if (std::ranges::all_of(numbers, &std::vector<Ordinal>::empty)) return order;
  std::ranges::stable_sort(order, [&](std::size_t a, std::size_t b) {
    for (std::size_t column = 0; column < columns_.size(); ++column) {
      if (columns_[column].kind != ColumnKind::group) continue;
      const std::vector<Ordinal>& own = numbers[column];
      if (!own.empty() && own[a] != own[b]) return own[a] < own[b];
      if (cell(a, column) != cell(b, column)) return cell(a, column) < cell(b, column);
    }
    return false;
  });
  return order;
}

// Columns may give up their titles, or their place, until a whisker has room. Returns the notes that stand
// for those that have lost their place.
std::string PrettyTable::make_room(Layout& layout) const {
  const auto is_cramped = [&] { return layout.room().value_or(0) < ample_whisker; };
  if (!has_header_ || !has_whiskers() || !is_cramped()) return {};
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    if (columns_[i].kind != ColumnKind::estimate) continue;
    layout.titles[i + 1] = "low";
    layout.titles[i + 2] = "high";
  }
  std::string notes;
  for (std::size_t i = columns_.size(); i-- > 0 && is_cramped();) {
    const std::optional<std::string_view> value = columns_[i].may_be_note ? common_value(i) : std::nullopt;
    if (!value) continue;
    notes = concat(std::exchange(layout.titles[i], {}), ' ', *value, notes.empty() ? "" : ", ", notes);
    layout.cell_widths[i] = 0;
  }
  return notes;
}

void PrettyTable::write(Output& output) const {
  Layout layout{std::vector<std::string>(columns_.size()), std::vector<std::size_t>(columns_.size(), 1)};
  for (std::size_t i = 0; i < columns_.size() && has_header_; ++i)
    layout.titles[i] = printable(columns_[i].heading(), columns_[i].heading().size());
  for (std::size_t i = 0; i < cells_.size(); ++i) {
    std::size_t& width = layout.cell_widths[i % columns_.size()];
    width = std::max(width, display_width(cells_[i]));
  }
  const std::string notes = make_room(layout);
  const std::vector<std::size_t> widths = layout.widths();

  const Axis axis(glyphs_);
  const std::size_t drawing_width = has_whiskers()    ? fit_whisker(layout.room().value_or(0))
                                    : axis.is_blank() ? 0
                                                      : fit_bar(layout.room());
  const auto write_line = [&](const auto& text_of, const Glyph& glyph) {
    std::string line;
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      if (widths[i] == 0) continue;
      const std::string_view text = text_of(i);
      const std::string padding(widths[i] - display_width(text), ' ');
      line += columns_[i].is_key() ? concat(text, padding) : concat(padding, text);
      if (drawn_ == i && drawing_width > 0)
        line += ' ' + (has_whiskers() ? axis.whisker(glyph, drawing_width) : axis.bar(glyph, drawing_width));
      line.append(gutter, ' ');
    }
    line.resize(line.find_last_not_of(' ') + 1);
    output.write(line + '\n');
  };
  const Glyph nothing;
  if (has_header_) write_line([&](std::size_t i) { return std::string_view(layout.titles[i]); }, nothing);
  for (const std::size_t row : row_order())
    write_line([&](std::size_t i) { return cell(row, i); }, row < glyphs_.size() ? glyphs_[row] : nothing);
  if (!notes.empty()) output.write(concat('(', notes, ")\n"));
}

}  // namespace stratfold
