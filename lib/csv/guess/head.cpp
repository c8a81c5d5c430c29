#include "csv/guess/head.hpp"

#include "csv/format.hpp"
#include "csv/guess/delimiter.hpp"
#include "csv/guess/later_header.hpp"
#include "diag/diagnostic.hpp"
#include "lint/advice.hpp"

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
    if (row.values.size() > widest_full_row && has_named_columns(row.values, request.uses)) {
      if (!sparse || request.row_names || (row.lacks_only_first() && row.values.size() == width)) return i;
      if (!sparse_match) sparse_match = i;
    }
    if (sparse_match && !sparse) {
      const bool was_title = request.header != true && sample.looks_like_header(i);
      return was_title ? std::nullopt : sparse_match;
    }
    if (!is_mostly_empty(sample, i)) widest_full_row = std::max(widest_full_row, row.values.size());
  }
  return sparse_match;
}

std::optional<std::size_t> header_row(const Sample& sample, const TableRequest& request) {
  if (names_columns(request.uses)) return named_header(sample, request).value_or(likely_header(sample));
  return request.header == true || request.row_names ? std::optional<std::size_t>(0) : std::nullopt;
}

// Steps over skipped lines, blank ones and a sep= line; returns what that declares.
std::optional<Delimiter> skip_preamble(TextSource& source, const TableRequest& request, Layout& layout) {
  for (std::uint64_t i = 0; i < request.skip_lines && source.read_line();) ++i;
  std::optional<Delimiter> declared;
  for (;;) {
    const std::string_view start = source.peek(256);
    const std::size_t length = start.find_first_of("\r\n");
    if (length > 250) return declared;
    const std::string_view line = start.substr(0, length);
    if (line.find_first_not_of(' ') != line.npos) {
      if (declared) return declared;
      declared = declared_delimiter(line);
      if (!declared) return declared;
      layout.sep_line = start.substr(0, length + (start.substr(length, 2) == "\r\n" ? 2 : 1));
    }
    source.read_line();
  }
}

void peek_head(TextSource& source, std::size_t size, Layout& layout) {
  layout.head = source.peek(size);
  layout.head_is_whole = layout.head.size() < size;
}

Dialect choose_dialect(const Layout& layout, const TableRequest& request, std::optional<Delimiter> declared) {
  if (request.delimiter) declared = request.delimiter;
  if (!declared) {
    declared = detect_delimiter(layout.head, layout.head_is_whole, request.quotes != false,
                                !request.spelling.decimal_comma);
  }
  if (declared) return Dialect::of(*declared, request.quotes);
  const Dialect blanks = Dialect::of({Separation::blanks, {}}, request.quotes);
  Record first;
  parse_record(layout.head, 0, blanks, first);
  return request.row_names || (gives_columns(request.uses) && first.fields.size() > 1)
             ? blanks
             : Dialect::of({}, request.quotes);
}

}  // namespace

std::size_t arrange(Layout& layout, const Sample& sample, const TableRequest& request) {
  layout.decimal_mark = request.spelling.decimal_comma    ? DecimalMark::comma
                        : layout.dialect.character == ";" ? DecimalMark::either
                                                          : DecimalMark::point;
  const std::optional<std::size_t> header = header_row(sample, request);
  layout.has_header = header.has_value();
  layout.title_lines = header.value_or(0);
  layout.names = sample.rows[layout.title_lines].values;
  // With no header to go by, a first row that is itself odd must not condemn all the others.
  if (!header && request.ragged) layout.names.resize(sample.greatest_width());
  if (!header && request.skip_bad && !request.ragged) layout.names.resize(sample.usual_width());
  layout.row_name_fields = request.row_names;
  layout.width = layout.names.size() + layout.row_name_fields;
  layout.fields = resolve_columns(layout.names, layout.has_header, request);
  return header ? *header + 1 : 0;
}

std::optional<Layout> read_layout(TextSource& source, const TableRequest& request) {
  Layout layout;
  layout.format = &csv_format();
  layout.file = source.file().name();
  layout.form = source.form();
  const std::optional<Delimiter> declared = skip_preamble(source, request, layout);
  peek_head(source, sample_bytes, layout);
  layout.dialect = choose_dialect(layout, request, declared);
  Sample sample = Sample(layout);
  while (sample.rows.size() < 2 && !sample.fault && !layout.head_is_whole &&
         layout.head.size() <= max_record_bytes + sample_bytes) {
    peek_head(source, std::min(layout.head.size() * 8, max_record_bytes + 2 * sample_bytes), layout);
    sample = Sample(layout);
  }

  const std::string_view head = layout.head;
  const auto line_at = [&](std::size_t at) { return source.lines() + 1 + count_lines(head.substr(0, at)); };
  const auto fail = [&](std::size_t at, const Diagnostic& what) {
    return Error(advise_on_head(what, layout, request, source.lines()).at(layout.file, line_at(at)));
  };
  if (sample.rows.empty()) {
    if (sample.fault) throw fail(sample.fault->fault_at, {sample.fault->describe_fault()});
    if (!layout.head_is_whole)
      throw fail(0, {"the first 64 MiB hold no row", {"check that this is the right file"}});
    return std::nullopt;
  }
  try {
    arrange(layout, sample, request);
  } catch (const ColumnError& error) {
    throw fail(sample.rows[layout.title_lines].begin, error.diagnostic);
  }

  const SampleRow& first = sample.rows[layout.title_lines];
  if (first.next > first.text_end) layout.line_end = head.substr(first.text_end, first.next - first.text_end);
  if (layout.has_header) layout.header_text = head.substr(first.begin, first.text_end - first.begin);
  layout.header_in_doubt = !layout.has_header && !request.header && sample.looks_like_header(0);
  const auto below = std::span(sample.rows).subspan(layout.title_lines + 1);
  const auto all_below = [&](auto compare) {
    return !below.empty() && std::all_of(below.begin(), below.end(), [&](const SampleRow& row) {
      return compare(row.values.size(), layout.width);
    });
  };
  layout.rows_are_wider = all_below(std::greater());
  layout.rows_are_narrower = all_below(std::less());
  layout.header_signs = find_header_signs(layout, sample);
  layout.dialect.keeps_blank_lines = request.empty_rows_count && layout.width == 1;
  const std::size_t data_begin = layout.has_header ? first.next : 0;
  layout.first_line = line_at(first.begin);
  layout.data_line = line_at(data_begin);
  source.skip(data_begin);
  layout.data_position = source.position();
  return layout;
}

std::vector<std::string> read_header(TextSource& source, TableRequest request) {
  request.uses = {{.columns = {{std::nullopt, 1, 1}}}};
  const std::optional<Layout> layout = read_layout(source, request);
  if (!layout) return {};
  const Sample sample = Sample(*layout);
  return sample.rows[likely_header(sample)].values;
}

}  // namespace stratfold
