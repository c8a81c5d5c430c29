#include "table/csv/guess/head.hpp"

#include "base/text/unicode.hpp"
#include "table/csv/cutter.hpp"
#include "table/csv/format.hpp"
#include "table/csv/guess/delimiter.hpp"
#include "table/csv/guess/header.hpp"
#include "table/csv/guess/later_header.hpp"
#include "table/csv/scanner.hpp"

namespace stratfold {
namespace {

void skip_preamble(TextSource& source, const TableRequest& request, Layout& layout) {
  for (std::uint64_t i = 0; i < request.input.skip_lines && source.read_line();) ++i;
  for (;; source.read_line()) {
    const std::string_view start = source.peek(256);
    if (!request.input.comment.empty() && start.starts_with(request.input.comment)) continue;
    const std::size_t length = start.find_first_of("\r\n");
    if (length > 250) return;
    const std::string_view line = start.substr(0, length);
    if (line.find_first_not_of(' ') == line.npos) {
      if (request.selection.keeps_blank_lines()) return;
    } else {
      if (!layout.sep_line.empty() || !declared_delimiter(line)) return;
      layout.sep_line = start.substr(0, length + (start.substr(length, 2) == "\r\n" ? 2 : 1));
    }
  }
}

std::optional<Delimiter> given_delimiter(const Layout& layout, const TableRequest& request) {
  if (request.input.delimiter) return request.input.delimiter;
  return declared_delimiter(
      std::string_view(layout.sep_line).substr(0, layout.sep_line.find_first_of("\r\n")));
}

// What separates the labels of a set is no delimiter, unless a column is asked for.
std::optional<Delimiter> found_delimiter(std::string_view text, bool whole, const TableRequest& request) {
  const std::optional<Delimiter> found = detect_delimiter(text, whole, request);
  return found && found == request.values.set_separator && !gives_columns(request.selection.uses)
             ? std::nullopt
             : found;
}

Dialect undelimited(const Layout& layout, const TableRequest& request) {
  const Dialect blanks = request.input.dialect({Separation::blanks, {}});
  Record first;
  parse_record(layout.head,
               request.selection.keeps_blank_lines()
                   ? std::min(layout.head.find_first_not_of(" \r\n"), layout.head.size())
                   : 0,
               blanks, first);
  return request.input.row_names || (gives_columns(request.selection.uses) && first.fields.size() > 1)
             ? blanks
             : request.input.dialect({});
}

Sample sample_of_two_rows(TextSource& source, Layout& layout) {
  Sample sample(layout);
  while (sample.rows.size() < 2 && !sample.fault && grow_head(source, layout)) sample = Sample(layout);
  return sample;
}

Sample choose_delimiter(TextSource& source, Layout& layout, const TableRequest& request) {
  std::optional<Delimiter> delimiter = given_delimiter(layout, request);
  if (!delimiter) delimiter = found_delimiter(layout.head, layout.head_is_whole, request);
  layout.dialect = delimiter ? request.input.dialect(*delimiter) : undelimited(layout, request);
  const std::size_t examined = layout.head.size();
  Sample sample = sample_of_two_rows(source, layout);
  if (delimiter || layout.head.size() == examined) return sample;
  // The delimiter may stand late in a long row.
  const std::size_t end = sample.rows.size() > 1 ? sample.rows[1].next : layout.head.size();
  delimiter = found_delimiter(std::string_view(layout.head).substr(0, end), layout.head_is_whole, request);
  if (!delimiter) return sample;
  layout.dialect = request.input.dialect(*delimiter);
  return sample_of_two_rows(source, layout);
}

bool has_even_rows(const Sample& sample, const Dialect& dialect, const TableRequest& request) {
  if (sample.fault || sample.rows.empty()) return false;
  Layout layout;
  layout.dialect = dialect;
  try {
    const auto data = std::span(sample.rows).subspan(arrange(layout, sample, request));
    return std::ranges::all_of(data, [&](const SampleRow& row) { return row.values.size() == layout.width; });
  } catch (const ColumnError&) {
    return false;
  }
}

// Between tabs a row is one line, unless that tears the table and the full rules mend it.
void choose_quoting(Layout& layout, Sample& sample, const TableRequest& request) {
  if (layout.dialect.character != "\t" || request.input.quotes ||
      layout.head.find('"') == std::string::npos || has_even_rows(sample, layout.dialect, request))
    return;
  const Dialect full = request.input.dialect(layout.dialect, true);
  Sample whole_rows(layout.head, layout.head_is_whole, full);
  std::size_t broken_fields = 0;
  for (const SampleRow& row : whole_rows.rows) {
    for (const std::string& value : row.values) broken_fields += std::ranges::any_of(value, is_line_end);
  }
  if (broken_fields < 2 || !has_even_rows(whole_rows, full, request)) return;
  layout.dialect = full;
  sample = std::move(whole_rows);
}

void note_first_row(Layout& layout, const Sample& sample, const TableRequest& request) {
  const std::string_view head = layout.head;
  const SampleRow& first = sample.rows[layout.title_lines];
  if (first.next > first.text_end) layout.line_end = head.substr(first.text_end, first.next - first.text_end);
  if (layout.has_header) layout.header_text = head.substr(first.begin, first.text_end - first.begin);
  if (!layout.has_header && !request.input.header)
    layout.header_in_doubt =
        sample.looks_like_header(0) || may_be_numbered_header(sample, layout.binding.fields);
  const auto below = std::span(sample.rows).subspan(layout.title_lines + 1);
  const auto all_below = [&](auto compare) {
    return !below.empty() && std::all_of(below.begin(), below.end(), [&](const SampleRow& row) {
      return compare(row.values.size(), layout.width);
    });
  };
  layout.rows_are_wider = all_below(std::greater());
  layout.rows_are_narrower = all_below(std::less());
  const std::size_t data_begin = layout.has_header ? first.next : 0;
  layout.first_line += count_lines(head.substr(0, first.begin));
  layout.data_line += count_lines(head.substr(0, data_begin));
  layout.data_position += data_begin;
}

// Whether no rows below it could give the file another header or delimiter, so long as they have its width.
bool has_plain_header(const Layout& layout, const TableRequest& request) {
  const auto is_rival = [&](char c) {
    return c != layout.dialect.character[0] && layout.header_text.find(c) != std::string::npos;
  };
  return layout.has_header && layout.title_lines == 0 && layout.sep_line.empty() &&
         !request.input.row_names && layout.width > 1 && layout.dialect.separation == Separation::character &&
         layout.dialect == request.input.dialect(layout.dialect) &&
         std::ranges::none_of(delimiter_candidates, is_rival) && std::ranges::count(layout.names, "") == 0 &&
         !layout.header_text.starts_with('#') && layout.header_signs.size() == layout.names.size();
}

bool has_uniform_head(const Layout& layout, const Layout& first, const TableRequest& request) {
  const std::string_view rows =
      std::string_view(layout.head)
          .substr(0, layout.head_is_whole ? layout.head.size() : last_record_end(layout.head, first.dialect));
  if (rows.empty()) return false;
  Chunk chunk;
  chunk.buffer.reserve(rows.size() + 2 * chunk_padding + 1);
  chunk.buffer.append(chunk_padding, '\0')
      .append(rows)
      .append(is_line_end(rows.back()) ? 0 : 1, '\n')
      .append(chunk_padding, '\0');
  chunk.text = {chunk.buffer.data() + chunk_padding, chunk.buffer.size() - 2 * chunk_padding};
  Scanner scanner(first.dialect, first.width, false, {}, request.input.tuning.kernel);
  scanner.start(chunk, 0);
  std::size_t records = 0;
  try {
    for (; scanner.next(); records += scanner.size()) {
      if (!scanner.is_uniform()) return false;
    }
  } catch (const RowError&) {
    return false;
  }
  return records > 2;
}

}  // namespace

Layout read_head(TextSource& source, const TableRequest& request) {
  Layout layout;
  layout.file = source.file().name();
  layout.form = source.form();
  skip_preamble(source, request, layout);
  peek_head(source, sample_bytes, layout);
  layout.first_line = layout.data_line = source.lines() + 1;
  layout.data_position = source.position();
  return layout;
}

void peek_head(TextSource& source, std::size_t size, Layout& layout) {
  layout.head = source.peek(size);
  layout.head_is_whole = layout.head.size() < size;
}

bool grow_head(TextSource& source, Layout& layout) {
  if (layout.head_is_whole || layout.head.size() > max_record_bytes + sample_bytes) return false;
  peek_head(source, std::min(layout.head.size() * 8, max_record_bytes + 2 * sample_bytes), layout);
  return true;
}

bool guess_table(TextSource& source, Layout& layout, const TableRequest& request) {
  layout.set_format(csv_format());
  Sample sample = choose_delimiter(source, layout, request);
  choose_quoting(layout, sample, request);
  if (sample.rows.empty()) {
    if (sample.fault) throw HeadError(sample.fault->diagnose(), sample.fault->fault_at);
    if (layout.head_is_whole) return false;
    throw HeadError({"the first 64 MiB hold no row", {"check that this is the right file"}}, 0);
  }
  try {
    arrange(layout, sample, request);
  } catch (const ColumnError& error) {
    throw HeadError(error.diagnostic, sample.rows[layout.title_lines].begin);
  }
  note_first_row(layout, sample, request);
  layout.header_signs = find_header_signs(layout, sample);
  layout.dialect.keeps_blank_lines = request.selection.empty_rows != EmptyRows::dropped && layout.width == 1;
  return true;
}

bool guess_like_first(Layout& layout, const Layout& first, const TableRequest& request) {
  const std::string header = first.header_text + first.line_end;
  if (!first.is_delimited() || !has_plain_header(first, request) ||
      layout.form.encoding != first.form.encoding || !layout.sep_line.empty() ||
      !layout.head.starts_with(header) || layout.head.compare(header.size() - 1, 2, "\r\n") == 0 ||
      !has_uniform_head(layout, first, request))
    return false;
  layout.dialect = first.dialect;
  const Sample sample(header, true, layout.dialect);
  arrange(layout, sample, request);
  note_first_row(layout, sample, request);
  layout.header_signs = first.header_signs;
  return true;
}

bool row_is_good(const SampleRow& row, const Layout& layout, const TableRequest& request) {
  if (row.values.size() != layout.width) return false;
  Decimal value;
  return std::all_of(layout.binding.fields.begin(), layout.binding.fields.end(), [&](const Field& field) {
    if (field.use >= request.selection.uses.size() || field.for_time_part) return true;
    const ColumnUse& use = request.selection.uses[field.use];
    const std::string& text = row.values[layout.position_of(field)];
    if (use.type == ColumnUse::Type::number) {
      return request.values.missing.in_number_column(text) ||
             parse_decimal(text, layout.decimal_mark, value) == NumberFault::none;
    }
    if (use.type == ColumnUse::Type::time)
      return std::ranges::any_of(text, is_digit) || request.values.missing.in_number_column(text);
    return use.type != ColumnUse::Type::text || !use.listed || !request.values.labels ||
           request.values.labels->find(to_nfc(text)) || request.values.missing.in_text_column(text);
  });
}

bool head_is_good(const Layout& layout, const TableRequest& request) {
  const Sample sample(layout);
  return !sample.fault &&
         std::ranges::all_of(std::span(sample.rows).subspan(layout.title_lines + layout.has_header),
                             [&](const SampleRow& row) { return row_is_good(row, layout, request); });
}

}  // namespace stratfold
