#include "table/csv/guess/header.hpp"

#include <numeric>

#include "base/exact/number.hpp"
#include "table/csv/format.hpp"

namespace stratfold {
namespace {

bool is_mostly_empty(const Sample& sample, std::size_t row) {
  return sample.rows[row].filled() * 2 <= sample.rows[row].values.size() && !sample.heads_row_numbers(row);
}

// The first row that is no title to the rows below.
std::size_t likely_header(const Sample& sample) {
  const std::size_t width = sample.usual_width();
  for (std::size_t i = 0; i < sample.rows.size(); ++i) {
    const SampleRow& row = sample.rows[i];
    if (row.values.size() >= width ? !is_mostly_empty(sample, i)
                                   : row.values.size() + 1 == width && row.filled() > 1)
      return i;
  }
  return 0;
}

// The first row that has the names in use and nothing but titles above it.
std::optional<std::size_t> named_header(const Sample& sample, const TableRequest& request) {
  const std::size_t width = sample.usual_width();
  const std::size_t usual_filled = sample.usual_filled();
  std::optional<std::size_t> sparse_match;  // a header with unnamed columns, or a title that holds the names
  std::size_t widest_full_row = 0;
  for (std::size_t i = 0; i < sample.rows.size(); ++i) {
    const SampleRow& row = sample.rows[i];
    const bool sparse = row.filled() <= 1 || (is_mostly_empty(sample, i) && row.filled() < usual_filled);
    if (row.values.size() > widest_full_row && has_named_columns(row.values, request.selection.uses)) {
      if (!sparse || request.input.row_names || (row.lacks_only_first() && row.values.size() == width))
        return i;
      if (!sparse_match) sparse_match = i;
    }
    if (sparse_match && !sparse) {
      const bool was_title = request.input.header != true && sample.looks_like_header(i);
      return was_title ? std::nullopt : sparse_match;
    }
    if (!is_mostly_empty(sample, i)) widest_full_row = std::max(widest_full_row, row.values.size());
  }
  return sparse_match;
}

std::optional<std::size_t> header_row(const Sample& sample, const TableRequest& request) {
  if (names_columns(request.selection.uses))
    return named_header(sample, request).value_or(likely_header(sample));
  const bool has_header = request.input.header == true || request.input.row_names ||
                          has_optional_column(sample.rows[0].values, request.selection.uses);
  return has_header ? std::optional<std::size_t>(0) : std::nullopt;
}

// The values of a row that starts with "# ", without that.
std::optional<std::vector<std::string>> without_hash(std::vector<std::string> values,
                                                     const Dialect& dialect) {
  if (dialect.separation == Separation::blanks && values.size() > 1 && values.front() == "#") {
    values.erase(values.begin());
    return values;
  }
  if (!values.front().starts_with("# ")) return std::nullopt;
  values.front() = std::string(trim(std::string_view(values.front()).substr(2)));
  return values;
}

struct HeaderRow {
  std::size_t row;
  std::vector<std::string> names;
};

// numpy.savetxt starts each line of its header with "# ". The last of them has the names.
std::optional<HeaderRow> numpy_header(const Sample& sample, const Dialect& dialect,
                                      const TableRequest& request) {
  std::optional<HeaderRow> header;
  std::size_t row = 0;
  for (; row < sample.rows.size(); ++row) {
    auto names = without_hash(sample.rows[row].values, dialect);
    if (!names) break;
    header = {row, std::move(*names)};
  }
  if (!header || row == sample.rows.size() || request.input.header == false || request.input.row_names)
    return std::nullopt;
  const auto fits = [&](const std::vector<std::string>& names) {
    return names.size() == sample.rows[row].values.size() && has_named_columns(names, request.selection.uses);
  };
  const bool is_title =
      names_columns(request.selection.uses) ? fits(sample.rows[row].values) : sample.looks_like_header(row);
  return fits(header->names) && !fits(sample.rows[header->row].values) && !is_title ? header : std::nullopt;
}

}  // namespace

std::size_t arrange(Layout& layout, const Sample& sample, const TableRequest& request) {
  layout.set_format(csv_format());
  layout.decimal_mark = request.values.spelling.decimal_comma ? DecimalMark::comma
                        : layout.dialect.character == ";"     ? DecimalMark::either
                                                              : DecimalMark::point;
  const std::optional<HeaderRow> numpy = numpy_header(sample, layout.dialect, request);
  const std::optional<std::size_t> header = numpy ? numpy->row : header_row(sample, request);
  layout.has_header = header.has_value();
  layout.title_lines = header.value_or(0);
  layout.names = numpy ? numpy->names : sample.rows[layout.title_lines].values;
  // With no header to go by, a first row that is itself odd must not condemn all the others.
  if (!header && request.input.ragged) layout.names.resize(sample.greatest_width());
  if (!header && request.input.skip_bad && !request.input.ragged) layout.names.resize(sample.usual_width());
  layout.row_name_fields = request.input.row_names;
  layout.width = layout.names.size() + layout.row_name_fields;
  layout.binding = bind_columns(layout, request);
  return header ? *header + 1 : 0;
}

std::vector<std::string> likely_names(const Sample& sample, const Dialect& dialect) {
  const std::vector<std::string>& values = sample.rows[likely_header(sample)].values;
  const std::optional<HeaderRow> numpy = numpy_header(sample, dialect, {});
  return numpy ? numpy->names : values;
}

bool may_be_numbered_header(const Sample& sample, std::span<const Field> fields) {
  const std::vector<std::string>& first = sample.rows.front().values;
  for (std::size_t column = 0; column < first.size(); ++column) {
    if (first[column] != std::to_string(column)) return false;
  }
  const auto has_only_fractions = [&](std::size_t column) {
    bool any = false;
    Decimal number;
    for (const SampleRow& row : std::span(sample.rows).subspan(1)) {
      if (column >= row.values.size()) continue;
      if (is_digits(row.values[column])) return false;
      any = any || parse_decimal(row.values[column], DecimalMark::either, number) == NumberFault::none;
    }
    return any;
  };
  // A lone 0 above other numbers is more likely one of them.
  if (first.size() == 1) return false;
  std::vector<std::size_t> columns(fields.empty() ? first.size() : 0);  // whole rows are in use
  std::iota(columns.begin(), columns.end(), 0);
  for (const Field& field : fields) columns.push_back(field.column);
  return std::ranges::all_of(columns, has_only_fractions);
}

}  // namespace stratfold
