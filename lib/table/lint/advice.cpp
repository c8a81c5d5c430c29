#include "table/lint/advice.hpp"

#include "base/text/message.hpp"
#include "base/text/unicode.hpp"
#include "table/csv/guess/delimiter.hpp"
#include "table/csv/guess/header.hpp"
#include "table/lint/other_formats.hpp"
#include "table/lint/totals.hpp"

namespace stratfold {
namespace {

struct Alternative {
  Dialect dialect;
  std::string flag;
};

std::vector<Alternative> alternatives(const Layout& layout, const TableRequest& request) {
  const Dialect& current = layout.dialect;
  std::vector<Alternative> found;
  if (current.separation == Separation::counted) return found;
  if (current.quoting != Quoting::rfc && !request.input.quotes)
    found.push_back({request.input.dialect(current, true), "--quotes"});
  if (current.quoting != Quoting::off && !request.input.quotes)
    found.push_back({request.input.dialect(current, false), "--no-quotes"});
  const auto offer = [&](const Delimiter& delimiter) {
    if (delimiter != current)
      found.push_back({request.input.dialect(delimiter), "-d " + delimiter.flag_text()});
  };
  for (const char* character : {"\t", ";", ",", "|", ":"}) offer({Separation::character, character});
  offer({Separation::blanks, {}});
  // Any table at all can be read as one column, so that is no cure for a bad row in a real one.
  if (current.separation == Separation::blanks || names_columns(request.selection.uses) ||
      (!gives_columns(request.selection.uses) && !(request.selection.uses.empty() && layout.has_header))) {
    offer({});
  }
  return found;
}

bool cures(const Dialect& dialect, const Layout& failed, const TableRequest& request,
           std::string_view record) {
  Layout layout;
  layout.dialect = dialect;
  const Sample sample(failed.head, failed.head_is_whole, dialect);
  if (sample.fault || sample.rows.empty()) return false;
  try {
    for (std::size_t i = arrange(layout, sample, request); i < sample.rows.size(); ++i) {
      if (!row_is_good(sample.rows[i], layout, request)) return false;
    }
  } catch (const ColumnError&) {
    return false;
  }
  // A delimiter that never occurs reads one column, as none does.
  if (layout.width == 1 && dialect.separation != Separation::none && Delimiter(dialect) != failed.dialect)
    return false;
  const Sample own(record, true, dialect);
  // The record may be only the first line of a quoted field that the failed dialect did not follow.
  if (own.fault)
    return own.fault->fault == RecordFault::unclosed_quote && failed.dialect.quoting != Quoting::rfc;
  return own.rows.empty() || row_is_good(own.rows.front(), layout, request) ||
         (dialect.quoting == Quoting::rfc && failed.dialect.quoting != Quoting::rfc &&
          record.find('"') != record.npos && failed.head.find(record) != record.npos);
}

// The flags under which the head and the record both read well, if there are any.
std::string curing_flags(const Layout& layout, const TableRequest& request, std::string_view record) {
  if (layout.head.size() > 8 * sample_bytes) return {};
  for (const auto& [dialect, flag] : alternatives(layout, request)) {
    if (cures(dialect, layout, request, record)) return flag;
  }
  // R writes a table of one column with a header that shows no delimiter.
  TableRequest with_row_names = request;
  with_row_names.input.row_names = true;
  const bool could_be_r = layout.dialect.separation == Separation::none && !request.input.delimiter &&
                          layout.head.starts_with('"');
  return could_be_r && cures(request.input.dialect({Separation::blanks, {}}), layout, with_row_names, record)
             ? "--row-names"
             : "";
}

Cure suggest(const std::string& flags) {
  return concat("pass ", flags,
                flags == "-d none" ? " if each line is one value" : ", which reads this input");
}

std::optional<Cure> better_cure(const Layout& layout, const TableRequest& request, std::string_view record,
                                std::uint64_t line) {
  const Sample own(record, true, layout.dialect);
  if (!own.fault && (own.rows.empty() || row_is_good(own.rows.front(), layout, request)))
    return std::nullopt;  // the fault is not of reading
  const bool fits = !own.fault && own.rows.front().values.size() == layout.width;
  if (fits && line == layout.first_line && !layout.has_header && request.input.header != false)
    return "pass -H if this row is a header";
  if (const std::string flags = curing_flags(layout, request, record); !flags.empty()) return suggest(flags);
  if (!fits && layout.dialect.quoting == Quoting::in_line &&
      std::count(record.begin(), record.end(), '"') % 2 == 1)
    return pass("--quotes", " if a quoted field runs over several lines");
  if (looks_like_totals(record, layout, request.selection.uses)) return "remove the row if it holds totals";
  return std::nullopt;
}

// R's write.table and Spark write a quote within a field as \". A path may end so too, so it is not guessed
// at.
std::optional<Cure> backslash_cure(const Layout& layout, std::string_view record) {
  if (layout.dialect.quoting == Quoting::off || record.find("\\\"") == record.npos) return std::nullopt;
  const Sample own(record, true, layout.dialect);
  if (!own.fault && (own.rows.empty() || own.rows.front().values.size() == layout.width)) return std::nullopt;
  return R"(if \" means a quote, save it as "" (qmethod="double" in R, escape='"' in Spark))";
}

std::optional<Cure> comment_cure(const Layout& layout, std::string_view record) {
  if (!record.starts_with('#') && !record.starts_with('%')) return std::nullopt;
  // The header would go too, and a row would take its place.
  if (layout.header_text.starts_with(record.front()))
    return "remove the line if it is a comment (--comment would take the header too)";
  return pass("--comment", concat(" '", record.front(), "' if all lines that start so are comments"));
}

// A comment in the first line misleads the guesses, and makes the rows below it look bad.
std::optional<Cure> leading_comment_cure(const Layout& layout, const TableRequest& request) {
  std::optional<Cure> cure = layout.has_header && !names_columns(request.selection.uses)
                                 ? std::nullopt
                                 : comment_cure({}, layout.head);
  if (!cure || layout.head.size() > 8 * sample_bytes) return std::nullopt;
  TableRequest commented = request;
  commented.input.comment = layout.head.substr(0, 1);
  const Delimiter delimiter = request.input.delimiter.value_or(
      detect_delimiter(layout.head, layout.head_is_whole, commented).value_or(layout.dialect));
  return cures(commented.input.dialect(delimiter), layout, commented, {}) ? cure : std::nullopt;
}

std::optional<Cure> cure_for_head(const Layout& layout, const TableRequest& request,
                                  std::uint64_t lines_before) {
  if (const std::string flags = curing_flags(layout, request, {}); !flags.empty()) return suggest(flags);

  if (const std::size_t object = layout.head.find("\n{\"");
      object < 1000 && names_columns(request.selection.uses)) {
    return concat("pass --skip ",
                  lines_before + count_lines(std::string_view(layout.head).substr(0, object + 1)),
                  " if JSON Lines start further down");
  }

  const Sample sample(layout);
  for (std::size_t i = 1; i < sample.rows.size(); ++i) {
    const SampleRow& row = sample.rows[i];
    const bool starts_table =
        names_columns(request.selection.uses)
            ? has_named_columns(row.values, request.selection.uses) &&
                  !has_named_columns(layout.names, request.selection.uses)
            : row.values.size() > layout.names.size() && row.values.size() == sample.usual_width();
    if (starts_table) {
      return concat("pass --skip ",
                    lines_before + count_lines(std::string_view(layout.head).substr(0, row.begin)),
                    " if the table starts further down");
    }
  }

  // In a short file, titles or bad rows can outnumber the rows that show the delimiter.
  for (const auto& [dialect, flag] : alternatives(layout, request)) {
    if (Delimiter(dialect) == layout.dialect || !names_columns(request.selection.uses)) continue;
    for (const SampleRow& row : Sample(layout.head.substr(0, sample_bytes), true, dialect).rows) {
      if (row.values.size() > 1 && has_named_columns(row.values, request.selection.uses))
        return concat("pass ", flag);
    }
  }
  return std::nullopt;
}

// Lines of sentences, in which every comma or semicolon has a space after it. No column of them is named.
bool is_prose(const Layout& layout, const TableRequest& request) {
  if (request.input.delimiter || gives_columns(request.selection.uses) || layout.dialect.character == "\t")
    return false;
  std::size_t lines = 0;
  std::size_t sentences = 0;
  for (const std::string_view line : split_at(std::string_view(layout.head).substr(0, sample_bytes), '\n')) {
    bool has_tight_mark = false;
    for (std::size_t at = 0; at + 2 < line.size(); ++at)
      has_tight_mark |= std::string_view(",;|").find(line[at]) != line.npos && line[at + 1] != ' ';
    const auto marks = std::ranges::count(line, ',') + std::ranges::count(line, ';');
    lines += !trim(line).empty();
    sentences += !has_tight_mark && std::ranges::count(line, ' ') > marks;
  }
  return sentences * 2 > lines;
}

constexpr const char* prose_cure = "pass -d none --no-quotes if each line is one value";

void put_first(Diagnostic& diagnostic, const std::optional<Cure>& cure) {
  if (cure) diagnostic.cures.insert(diagnostic.cures.begin(), *cure);
}

}  // namespace

bool may_be_decimal_commas(const Layout& layout) {
  Decimal value;
  return layout.dialect.character == "," && layout.names.size() == 2 &&
         std::ranges::all_of(Sample(layout).rows, [&](const SampleRow& row) {
           const std::string line = layout.head.substr(row.begin, row.text_end - row.begin);
           return parse_decimal(line, DecimalMark::comma, value) == NumberFault::none;
         });
}

Diagnostic advise_on_row(Diagnostic diagnostic, const Layout& layout, const TableRequest& request,
                         std::string_view record, std::uint64_t line) {
  if (layout.is_delimited()) {
    if (const std::optional<Diagnostic> other = describe_other_format(layout, request)) return *other;
    if (!record.empty() && is_prose(layout, request) && (layout.width > 1 || record.find('"') != record.npos))
      return {diagnostic.problem, {prose_cure}};
    put_first(diagnostic, better_cure(layout, request, record, line));
    put_first(diagnostic, backslash_cure(layout, record));
    if (!record.empty() && !layout.head.starts_with(record.front()))
      put_first(diagnostic, leading_comment_cure(layout, request));
  }
  put_first(diagnostic, comment_cure(layout, record));
  return diagnostic;
}

Diagnostic advise_on_head(Diagnostic diagnostic, const Layout& layout, const TableRequest& request,
                          std::uint64_t lines_before) {
  if (const std::optional<Diagnostic> other = describe_other_format(layout, request)) return *other;
  if (is_prose(layout, request)) return {diagnostic.problem, {prose_cure, diagnostic.cures.front()}};
  if (request.selection.may_be_list && may_be_decimal_commas(layout))
    return {diagnostic.problem,
            {pass("--decimal-comma", " if each line is one number"), "give the columns by number"}};
  put_first(diagnostic, cure_for_head(layout, request, lines_before));
  put_first(diagnostic, leading_comment_cure(layout, request));
  return diagnostic;
}

}  // namespace stratfold
