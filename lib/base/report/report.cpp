#include "base/report/report.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "base/exact/number.hpp"
#include "base/tally/keys.hpp"
#include "base/text/ascii.hpp"
#include "base/text/escapes.hpp"
#include "base/text/message.hpp"
#include "base/text/unicode.hpp"

namespace stratfold {
namespace {

// C0, DEL and C1, on which a terminal acts.
bool is_terminal_control(char32_t code) {
  return code < ' ' || (code >= 0x7f && code < 0xa0);
}

// The line with its cells' control characters escaped, in a way that is still JSON if the line is.
std::string for_terminal(std::string_view line, Format format) {
  std::string shown;
  while (!line.empty()) {
    const auto [code, bytes] = take_character(line);
    if (code == '\t' || (code != not_a_character && !is_terminal_control(code))) {
      shown += bytes;
    } else {
      shown += format == Format::json ? "\\u" + hex(code, 4) : printable(bytes, 1);
    }
  }
  return shown;
}

// The value in units of its last printed place, a tie going to the larger; nothing if they are many.
std::optional<std::int64_t> short_units(const Scaled& value, int places) {
  const int dropped = value.scale - places;
  if (places > max_short_power || dropped > max_scaled_digits) return std::nullopt;
  std::optional<Int128> units = units_at(value, std::max(places, value.scale));
  if (units && dropped > 0) {
    const Int128 unit = long_power(dropped);
    const Int128 raised = *units + unit / 2;
    units = (raised < 0 ? raised - (unit - 1) : raised) / unit;
  }
  if (!units || abs(Scaled{*units}).units >= short_power(max_short_power)) return std::nullopt;
  return static_cast<std::int64_t>(*units);
}

}  // namespace

std::vector<ReportColumn> key_columns(std::string_view name, std::size_t count,
                                      std::span<const std::string> titles, ColumnKind kind) {
  std::vector<ReportColumn> columns;
  for (std::size_t i = 1; i <= count; ++i) {
    columns.push_back({count == 1 ? concat(name) : concat(name, i), kind});
    if (titles.size() == count) columns.back().title = titles[i - 1];
  }
  return columns;
}

Report::Report(Output* output, bool on_terminal, const ReportStyle& style, std::vector<ReportColumn> columns)
    : output_(output), on_terminal_(on_terminal), style_(style), columns_(std::move(columns)) {
  if (style.format == Format::pretty) pretty_.emplace(columns_, style.header);
  for (std::size_t i = 0; style.format == Format::json && i < columns_.size(); ++i) {
    append_json(json_names_.emplace_back(i == 0 ? "{" : ","), columns_[i].name);
    json_names_.back() += ':';
  }
}

Report::Report(Output& output, const ReportStyle& style, std::vector<ReportColumn> columns)
    : Report(&output, output.is_terminal(), style, std::move(columns)) {
  if (!style.header || style.format != Format::tsv) return;
  for (const ReportColumn& column : columns_) text(column.name);
}

void Report::key(std::string_view key) {
  if (std::none_of(key.begin(), key.end(), [](char c) { return c == 0 || c == 1; })) return text(key);
  for (const std::string& value : key_values(key)) text(value);
}

void Report::integer(const Integer& value) {
  if (pretty_ && pretty_->wants_number()) pretty_->set_number({value});
  const std::optional<std::int64_t> small = value.to_int64();
  if (!small) return number(value.to_string());
  std::array<char, 24> digits{};
  number({digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), *small).ptr});
}

void Report::figure(const Figure& value) {
  if (!value.defined()) return cell("NA", Json::null);
  if (value.is_count()) return integer(value.fraction().numerator);
  if (pretty_ && pretty_->wants_number()) pretty_->set_number(value.fraction());
  style_.exact ? text(fraction_text(value.fraction())) : number(value.decimal(style_.digits));
}

void Report::figure(const Scaled& value) {
  const std::optional<std::int64_t> units =
      pretty_ || style_.exact ? std::nullopt : short_units(value, style_.digits);
  if (!units) return figure(to_big(value).fraction());
  std::array<char, 24> text{};
  char* first = text.data() + text.size();
  auto rest = static_cast<std::uint64_t>(*units < 0 ? -*units : *units);
  for (int place = -style_.digits; place <= 0 || rest > 0; ++place, rest /= 10) {
    if (place == 0 && style_.digits > 0) *--first = '.';
    *--first = static_cast<char>('0' + rest % 10);
  }
  if (*units < 0) *--first = '-';
  number({first, text.data() + text.size()});
}

void Report::p_value(const Figure& value) {
  const bool is_too_small =
      pretty_ && value.defined() && value.decimal(style_.digits) == units_text(0, style_.digits);
  is_too_small ? number('<' + units_text(1, style_.digits)) : figure(value);
}

void Report::mark(const Figure& value) {
  if (pretty_ && value.defined()) pretty_->set_mark(value.fraction());
}

void Report::cell(std::string_view value, Json type) {
  switch (style_.format) {
    case Format::plain:
      if (columns_[column_].kind >= ColumnKind::result)
        (lines_ += lines_.size() == line_start_ ? "" : " ") += value;
      break;
    case Format::tsv:
      if (column_ > 0) lines_ += '\t';
      type == Json::string ? append_tsv(lines_, value) : append(lines_, value);
      break;
    case Format::json:
      lines_ += json_names_[column_];
      type == Json::string ? append_json(lines_, value) : append(lines_, type == Json::null ? "null" : value);
      break;
    case Format::pretty:
      pretty_->add_cell(type == Json::null ? std::nullopt : std::optional(value));
      break;
  }
  if (++column_ < columns_.size()) return;
  column_ = 0;
  if (pretty_) return;
  if (style_.format == Format::json) lines_ += '}';
  if (on_terminal_) {
    lines_.replace(line_start_, lines_.npos,
                   for_terminal(std::string_view(lines_).substr(line_start_), style_.format));
  }
  lines_ += '\n';
  line_start_ = lines_.size();
  if (output_) take(*this);
}

void Report::take(Report& draft) {
  if (pretty_) {
    pretty_->append(draft.pretty_.value());
    draft.pretty_.emplace(columns_, style_.header);
    return;
  }
  output_->write(draft.lines_);
  draft.lines_.clear();
  draft.line_start_ = 0;
}

void Report::finish() {
  if (pretty_) pretty_->write(*output_);
}

}  // namespace stratfold
