#include "table/columns/number_column.hpp"

#include "base/diag/number_fault.hpp"
#include "base/exact/quick_number.hpp"
#include "base/text/spelling.hpp"
#include "base/text/unicode.hpp"

namespace stratfold {
namespace {

constexpr Number no_number{0, -1};

NumberFault parse_value(std::string_view text, DecimalMark mark, Decimal& result) {
  const NumberFault fault = parse_decimal(text, mark, result);
  return fault == NumberFault::syntax ? parse_decimal(with_ascii_minus(text), mark, result) : fault;
}

// Stops at the first row that parse(begin, end, number, marked) declines. With no call in it, the loop keeps
// its constants in registers.
template <class Parse>
[[gnu::noinline]] std::size_t read_while(const Slices raw, std::size_t row, std::size_t rows,
                                         const Parse parse, Number* numbers, bool& any_marked) {
  bool marked = false;
  for (; row < rows; ++row) {
    const std::string_view text = raw[row];
    const char* end = text.data() + text.size();
    if (end[-1] == '\r') [[unlikely]]
      --end;
    if (!parse(text.data(), end, numbers[row], marked)) break;
  }
  any_marked |= marked;
  return row;
}

// Hands each row to the quickest parser that takes it, or else to read_other(row). True if one met the mark.
template <class ReadOther>
bool read_numbers(const Slices raw, std::size_t rows, char mark, bool quotes, Number* numbers,
                  ReadOther read_other) {
  const auto usual = [mark](const char* begin, const char* end, Number& number, bool& marked) {
    return parse_quickly(begin, end, mark, number, marked);
  };
  const auto spelled = [mark, quotes](const char* begin, const char* end, Number& number, bool& marked) {
    while (*begin == ' ' && begin < end) ++begin;
    const bool quoted = *begin == '"' && quotes && end[-1] == '"';
    return parse_any_spelling(begin + quoted, end - quoted, mark, number, marked);
  };
  bool marked = false;
  std::size_t row = read_while(raw, 0, std::min<std::size_t>(rows, 1), usual, numbers, marked);
  if (row == 1 && numbers[0].scale < 8) {
    const auto alike = [fixed = FixedPlaces(numbers[0].scale, mark)](const char* begin, const char* end,
                                                                     Number& number, bool& /*marked*/) {
      return fixed.parse(begin, end, number);
    };
    row = read_while(raw, row, rows, alike, numbers, marked);
  }
  // The sooner the usual parser stops, the longer the other goes on.
  for (std::size_t run = 1; row < rows;) {
    const std::size_t stop = read_while(raw, row, rows, usual, numbers, marked);
    run = stop - row < 3 ? std::min(run * 4, rows) : 1;
    const std::size_t end = std::min(stop + run, rows);
    for (row = stop; (row = read_while(raw, row, end, spelled, numbers, marked)) < end; ++row) {
      read_other(row);
      run = 1;
    }
  }
  return marked;
}

}  // namespace

void NumberColumn::start_file(std::span<const BoundField> fields) {
  field_ = fields.front();
  layout_ = field_.layout;
}

bool NumberColumn::read(std::span<const Vector> fields, std::size_t rows) {
  raw_ = fields.front();
  if (numbers_.size() < rows) {
    numbers_.resize(rows);
    marks_.resize(rows);
  }
  wide_numbers_.clear();
  bool all_good = raw_.kind() == Vector::Kind::decimals ? read_decimals(rows) : read_texts(rows);
  if (rule_.accepts || missing().has_numbers()) {
    for (std::size_t row = 0; row < rows; ++row) all_good &= has_number(row) && accept(row);
  }
  if (layout_->decimal_mark == DecimalMark::either) note_scales(rows);
  return !all_good;
}

bool NumberColumn::read_texts(std::size_t rows) {
  const DecimalMark marks = layout_->decimal_mark;
  const bool comma = marks == DecimalMark::comma || (marks == DecimalMark::either && seen_.comma);
  bool all_good = true;
  const bool marked = read_numbers(raw_.slices(rows, storage_), rows, comma ? ',' : '.',
                                   layout_->dialect.quoting != Quoting::off, numbers_.data(),
                                   [&](std::size_t row) { all_good &= read_unusual(row); });
  (comma ? seen_.comma : seen_.point) |= marked;
  return all_good;
}

bool NumberColumn::read_decimals(std::size_t rows) {
  const Decimals::Values values = raw_.decimals();
  Number* const numbers = numbers_.data();
  if (values.short_units) {
    for (std::size_t row = 0; row < rows; ++row) numbers[row] = {values.short_units[row], values.scale};
    return true;
  }
  bool all_good = true;
  for (std::size_t row = 0; row < rows; ++row) {
    numbers[row] = {values.units[row], values.scales[row]};
    if (values.scales[row] == Decimals::is_text) all_good &= read_unusual(row);
  }
  return all_good;
}

// Most columns show within a few rows that their points group no thousands.
void NumberColumn::note_scales(std::size_t rows) {
  for (std::size_t row = 0; row < rows && !seen_.other_than_three_places; ++row) {
    const Number& number = numbers_[row];
    if (!has_number(row)) continue;
    const std::int64_t size = number.wide ? 1'000'000 : std::max(number.units, -number.units);
    const bool is_small = number.scale == 0 && size < 1000;
    seen_.below_thousand |= is_small;
    seen_.unlike_thousands |= !is_small && (number.scale != 3 || size < 1000 || size >= 1'000'000);
    seen_.other_than_three_places = number.scale > 0 && number.scale != 3;
  }
}

void NumberColumn::note_places(const PlaceOfRow& place, std::size_t rows) {
  if (first_point_.count > 0 || !seen_.point || layout_->decimal_mark == DecimalMark::comma) return;
  for (std::size_t row = 0; row < rows && first_point_.count == 0; ++row) {
    if (has_number(row) && value(row).find('.') != std::string::npos)
      first_point_ = {1, place(row), {quote(value(row))}};
  }
}

bool NumberColumn::read_unusual(std::size_t row) {
  const std::string_view text = field_value(raw_[row], layout_->dialect.quoting, scratch_);
  const bool comma = layout_->decimal_mark == DecimalMark::comma;
  // Quotes or blanks may have been all that was unusual.
  const bool in_chunk = text.find('"') == text.npos;
  if (in_chunk && parse_quickly(text.data(), text.data() + text.size(), comma ? ',' : '.', numbers_[row],
                                comma ? seen_.comma : seen_.point)) {
    return true;
  }
  numbers_[row] = no_number;
  marks_[row] = missing().in_number_column(text);
  if (!marks_[row] && rule_.takes_truth_values && (text.size() == 4 || text.size() == 5)) {
    const std::string word = lower_ascii(text);
    if (word == "true" || word == "false") numbers_[row] = {word == "true", 0};
    if (has_number(row)) return true;
  }
  if (marks_[row] || parse_value(text, layout_->decimal_mark, decimal_) != NumberFault::none) return false;
  seen_.point |= !comma && text.find('.') != text.npos;
  seen_.comma |= text.find(',') != text.npos;
  numbers_[row] = to_number(decimal_);
  if (numbers_[row].huge) numbers_[row].decimal = &wide_numbers_.emplace_back(decimal_);
  return true;
}

// Takes the number away if it is a missing mark, or against the rule.
bool NumberColumn::accept(std::size_t row) {
  marks_[row] = missing().has_numbers() ? missing().equal_to(numbers_[row]) : nullptr;
  if (marks_[row] || (rule_.accepts && !rule_.accepts(numbers_[row]))) numbers_[row] = no_number;
  return has_number(row);
}

std::string NumberColumn::value(std::size_t row) const {
  std::string scratch;
  return std::string(layout_->value_of(raw_[row], scratch));
}

bool NumberColumn::notices_strays() const {
  Decimal name;
  return !layout_->has_header ||
         parse_value(layout_->names[field_.column], layout_->decimal_mark, name) != NumberFault::none;
}

Verdict NumberColumn::verdict(std::size_t row) const {
  if (has_number(row)) return Verdict::good;
  if (marks_[row] || is_surely_missing(raw_[row]))
    return use_.if_missing == IfMissing::keep ? Verdict::good : Verdict::missing;
  return is_utf8(value(row)) ? Verdict::bad : Verdict::fatal;
}

std::string_view NumberColumn::missing_text(std::size_t row) const {
  return marks_[row] ? std::string_view(*marks_[row]) : missing_spelling(raw_[row]);
}

Diagnostic NumberColumn::fault(std::size_t row) const {
  const std::string text = value(row);
  if (!is_utf8(text)) return diagnose_encoding(text, layout_->form);
  Decimal decimal;
  const NumberFault found = parse_value(text, layout_->decimal_mark, decimal);
  const NumberContext context{layout_->decimal_mark, layout_->dialect.character == ",",
                              use_.if_missing != IfMissing::bad,
                              rule_.accepts ? std::string_view() : options_->text_cure};
  Diagnostic diagnostic = found == NumberFault::none
                              ? Diagnostic{concat(quote(text), ' ', rule_.problem), rule_.cures}
                              : diagnose_number(text, found, context);
  if (found == NumberFault::none && layout_->decimal_mark == DecimalMark::either &&
      parse_value(text, DecimalMark::comma, decimal) == NumberFault::none &&
      rule_.accepts(to_number(decimal)))
    diagnostic.cures.insert(diagnostic.cures.begin(),
                            pass("--decimal-comma", " if the point groups thousands"));
  diagnostic.problem.insert(0, concat("in ", field_.describe(), ", "));
  return diagnostic;
}

}  // namespace stratfold
