#include "table/files/read_layout.hpp"

#include "table/csv/guess/head.hpp"
#include "table/csv/guess/header.hpp"
#include "table/jsonl/head.hpp"
#include "table/lint/advice.hpp"
#include "table/lint/other_formats.hpp"

namespace stratfold {
namespace {

std::optional<Layout> try_table(TextSource& source, Layout layout, const TableRequest& request) {
  try {
    return guess_table(source, layout, request) ? std::optional(std::move(layout)) : std::nullopt;
  } catch (const HeadError&) {
    return std::nullopt;
  }
}

// The names in the first line, if that is a JSON object and no flag says that the input is a table.
std::optional<std::vector<std::string>> opening_object(TextSource& source, Layout& layout,
                                                       const TableRequest& request) {
  const std::size_t start = layout.head.find_first_not_of(" \t\r\n");
  if (request.input.delimiter || request.input.quotes || start == std::string::npos ||
      layout.head[start] != '{')
    return std::nullopt;
  while (layout.head.find_first_of("\r\n", start) == std::string::npos && grow_head(source, layout)) {
  }
  return first_member_names(layout);
}

// If the input is one JSON array of objects, the source and the head become their JSON Lines. An empty array
// may also be a list's only label.
bool unpack_json_array(TextSource& source, Layout& layout, const TableRequest& request) {
  const std::string signs = first_signs(layout.head, 3);
  const bool is_array =
      signs == "[{\"" || signs == "[{}" || (signs == "[]" && names_columns(request.selection.uses));
  if (!is_array || request.input.delimiter || request.input.quotes) return false;
  source.read_as_json_array();
  layout.form = source.form();
  layout.first_line = layout.data_line = 1;
  peek_head(source, sample_bytes, layout);
  while (layout.head.find('\n') == std::string::npos && grow_head(source, layout)) {
  }
  return true;
}

// Whether the line after the first is no object.
bool is_title(std::string_view head) {
  const std::size_t next = head.find_first_not_of(" \t\r\n", head.find_first_of("\r\n", head.find('{')));
  return next != head.npos && head[next] != '{';
}

// Whether a use reads the only column, or one that is given by number.
bool reads_unnamed_column(const std::vector<ColumnUse>& uses) {
  return std::ranges::any_of(uses, [](const ColumnUse& use) {
    return use.take != ColumnUse::Take::none &&
           (use.columns.empty() ||
            std::ranges::any_of(use.columns, [](const ColumnRef& ref) { return !ref.name; }));
  });
}

// Braces may also be a list's labels, or a table's title.
bool is_json_lines(TextSource& source, Layout& layout, const TableRequest& request) {
  const std::optional<std::vector<std::string>> names = opening_object(source, layout, request);
  if (!names || names_a_member(*names, request.selection.uses)) return names.has_value();
  if (!reads_unnamed_column(request.selection.uses) && !is_title(layout.head)) return true;
  const std::optional<Layout> table = try_table(source, layout, request);
  const bool is_table =
      table && (table->title_lines > 0 || (table->width == 1 && head_is_good(*table, request)));
  return !is_table;
}

void refuse_names_without_header(const TableRequest& request) {
  for (const ColumnUse& use : request.selection.uses) {
    for (const ColumnRef& ref : use.columns) {
      if (ref.name && !ref.may_be_constant() && request.input.header == false)
        throw UsageError(
            concat("the column name ", quote(*ref.name), " and --no-header contradict each other"),
            {"give a number"});
    }
  }
}

// A file can often be read both as a list, with one value a line, and as a table. This decides for the
// table. A column number that was meant for another table splits a line
// of words or labels only if that table has the same delimiter, or every line starts with an id.
bool is_rather_table(const Layout& table, const TableRequest& request, const ColumnUse& use) {
  if (table.width == 1 || use.columns[0].name) return table.width > 1;
  if (!head_is_good(table, request)) return false;
  if (!use.meant_for || use.meant_for == Delimiter(table.dialect)) return true;
  return Delimiter(table.dialect) != request.values.set_separator &&
         std::ranges::all_of(Sample(table).rows,
                             [](const SampleRow& row) { return is_digits(row.values[0]); });
}

// A list of one column needs no name or number, and has a header only if it is the name asked for.
std::optional<Layout> as_list(TextSource& source, const Layout& head, const TableRequest& request) {
  const auto is_read = [](const ColumnUse& use) {
    return use.take != ColumnUse::Take::none && !use.is_optional;
  };
  if (!request.selection.may_be_list || std::ranges::count_if(request.selection.uses, is_read) != 1)
    return std::nullopt;
  TableRequest of_list = request;
  const std::vector<ColumnRef> asked =
      std::exchange(std::ranges::find_if(of_list.selection.uses, is_read)->columns, {});
  if (asked.size() != 1 || asked[0].first != asked[0].last) return std::nullopt;
  const std::optional<Layout> list = try_table(source, head, of_list);
  if (!list) return std::nullopt;
  const std::optional<Layout> table = try_table(source, head, request);
  if (table && table->binding.unbound_names.size() < list->binding.unbound_names.size()) return std::nullopt;
  if (table && is_rather_table(*table, request, *std::ranges::find_if(request.selection.uses, is_read)))
    return std::nullopt;
  const std::string& first = list->names[0];
  const std::vector<std::string> names{first, first.starts_with("# ") ? first.substr(2) : first};
  of_list.input.header =
      request.input.header.value_or(asked[0].name && !find_columns(names, *asked[0].name).empty());
  return try_table(source, head, of_list);
}

void complete_members(TextSource& source, Layout& layout, const TableRequest& request, const Layout* first) {
  while (lacks_array_to_spread(layout, request, first) && grow_head(source, layout)) {
  }
  layout.first_line += count_lines(std::string_view(layout.head).substr(0, layout.head.find('{')));
  try {
    arrange_members(layout, request, first);
  } catch (const ColumnError& error) {
    throw Error(error.diagnostic.at(layout.file, layout.first_line));
  }
}

// Returns false if there is no row at all.
bool complete_table(TextSource& source, Layout& layout, const TableRequest& request) {
  refuse_names_without_header(request);
  try {
    return guess_table(source, layout, request);
  } catch (const HeadError& error) {
    const std::uint64_t line =
        source.lines() + 1 + count_lines(std::string_view(layout.head).substr(0, error.at));
    throw Error(advise_on_head(error.diagnostic, layout, request, source.lines()).at(layout.file, line));
  }
}

// Among part files whose rows are compared, and among files whose folders are named as columns, a first row
// that looks like a header is one, and so is a copy of the first file's header. check_agreement then requires
// it of every file.
void take_shared_header(TextSource& source, Layout& layout, const TableRequest& request,
                        const Layout* first) {
  const bool compares_parts = request.selection.compares_rows && request.selection.files_may_differ;
  if (!(compares_parts || layout.binding.has(Origin::folder)) || request.input.header || layout.has_names())
    return;
  if (!layout.header_in_doubt &&
      !(first && first->has_names() && same_names(layout.names, first->head_names())))
    return;
  TableRequest headed = request;
  headed.input.header = true;
  layout.first_line = source.lines() + 1;
  layout.header_in_doubt = false;
  complete_table(source, layout, headed);
}

}  // namespace

std::optional<Layout> read_layout(TextSource& source, const TableRequest& request, const Layout* first) {
  Layout layout = read_head(source, request);
  if (unpack_json_array(source, layout, request) && layout.head.empty()) return std::nullopt;
  if (layout.form.is_json_array || is_json_lines(source, layout, request)) {
    complete_members(source, layout, request, first);
  } else if (std::optional<Layout> list = as_list(source, layout, request)) {
    layout = std::move(*list);
  } else if (!(first && guess_like_first(layout, *first, request)) &&
             !complete_table(source, layout, request)) {
    return std::nullopt;
  }
  take_shared_header(source, layout, request, first);
  source.skip(layout.data_position - source.position());
  return layout;
}

std::vector<std::string> read_header(TextSource& source, TableRequest request) {
  request.selection.uses.clear();
  Layout layout = read_head(source, request);
  if (unpack_json_array(source, layout, request) ||
      (opening_object(source, layout, request) && !is_title(layout.head))) {
    arrange_members(layout, request);
    return layout.names;
  }
  request.selection.uses = {{.columns = {{std::nullopt, 1, 1}}}};
  return complete_table(source, layout, request) ? likely_names(Sample(layout), layout.dialect)
                                                 : std::vector<std::string>();
}

}  // namespace stratfold
