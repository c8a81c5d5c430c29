#include "base/report/report.hpp"

#include <algorithm>
#include <array>
#include <charconv>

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

}  // namespace

std::vector<ReportColumn> key_columns(std::string_view name, std::size_t count) {
  std::vector<ReportColumn> columns;
  for (std::size_t i = 1; i <= count; ++i)
    columns.push_back({count == 1 ? concat(name) : concat(name, i), ColumnKind::key});
  return columns;
}

Report::Report(Output& output, const ReportStyle& style, std::vector<ReportColumn> columns)
    : output_(output), on_terminal_(output.is_terminal()), style_(style), columns_(std::move(columns)) {
  if (style.format == Format::pretty) {
    pretty_.emplace();
    for (const auto& [name, kind] : columns_)
      pretty_->add_column(kind != ColumnKind::key, kind == ColumnKind::main_result);
  }
  if (style.header && (style.format == Format::tsv || pretty_)) {
    for (const ReportColumn& column : columns_) text(column.name);
  }
}

void Report::key(std::string_view key) {
  if (std::none_of(key.begin(), key.end(), [](char c) { return c == 0 || c == 1; })) return text(key);
  for (const std::string& value : key_values(key)) text(value);
}

void Report::integer(const Integer& value) {
  if (wants_bar()) pretty_->set_bar({value});
  const std::optional<std::int64_t> small = value.to_int64();
  if (!small) return number(value.to_string());
  std::array<char, 24> digits{};
  number({digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), *small).ptr});
}

void Report::figure(const Figure& value) {
  if (!value.defined()) return cell("NA", Json::null);
  if (wants_bar()) pretty_->set_bar(value.fraction());
  style_.exact ? text(fraction_text(value.fraction())) : number(value.decimal(style_.digits));
}

void Report::cell(std::string_view value, Json type) {
  const ReportColumn& column = columns_[column_];
  switch (style_.format) {
    case Format::plain:
      if (column.kind >= ColumnKind::result) (line_ += line_.empty() ? "" : " ") += value;
      break;
    case Format::tsv:
      if (column_ > 0) line_ += '\t';
      type == Json::string ? append_tsv(line_, value) : append(line_, value);
      break;
    case Format::json:
      line_ += column_ == 0 ? '{' : ',';
      append_json(line_, column.name);
      line_ += ':';
      type == Json::string ? append_json(line_, value) : append(line_, type == Json::null ? "null" : value);
      break;
    case Format::pretty:
      pretty_->add_cell(value);
      break;
  }
  if (++column_ < columns_.size()) return;
  column_ = 0;
  if (pretty_) return;
  if (style_.format == Format::json) line_ += '}';
  if (on_terminal_) line_ = for_terminal(line_, style_.format);
  output_.write(line_ += '\n');
  line_.clear();
}

void Report::finish() {
  if (pretty_) pretty_->write(output_);
}

}  // namespace stratfold
