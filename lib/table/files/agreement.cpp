#include "table/files/agreement.hpp"

#include <algorithm>
#include <array>

#include "base/text/ascii.hpp"
#include "base/text/unicode.hpp"
#include "table/parquet/meanings.hpp"
#include "table/records/records.hpp"

namespace stratfold {
namespace {

// The first layout may have gained fields that are only watched.
bool have_same_fields(const Layout& layout, const Layout& first) {
  const auto watched = std::ranges::find(first.binding.fields, Field::watched, &Field::use);
  return std::ranges::equal(layout.binding.fields, std::span(first.binding.fields.begin(), watched));
}

bool finds_all_by_name(const TableRequest& request) {
  return std::ranges::all_of(request.selection.uses, [](const ColumnUse& use) {
    return !use.columns.empty() &&
           std::ranges::all_of(use.columns, [](const ColumnRef& ref) { return ref.name.has_value(); });
  });
}

// Whether a column is given as A|B, for files that call it otherwise.
bool has_other_names(const TableRequest& request) {
  return std::ranges::any_of(request.selection.uses, [](const ColumnUse& use) {
    return std::ranges::any_of(use.columns, [](const ColumnRef& ref) {
      return ref.name && ref.name->find('|') != std::string::npos;
    });
  });
}

// Arrays stand for as many fields as they have elements.
bool have_same_uses(const Layout& layout, const Layout& first) {
  const auto is_in_use = [](const BoundColumn& column) { return column.use != Field::watched; };
  return std::ranges::count_if(layout.binding.columns, is_in_use) ==
         std::ranges::count_if(first.binding.columns, is_in_use);
}

// Rows are compared by the names of their columns, in any order. A final delimiter adds a column without one.
std::vector<std::string> names_to_compare(const Layout& layout) {
  std::vector<std::string> names;
  for (std::size_t column = 0; column < layout.head_names().size(); ++column) {
    if (!layout.names[column].empty() && !is_identifier(layout, column))
      names.push_back(fold_case(layout.names[column]));
  }
  std::ranges::sort(names);
  return names;
}

// Whether the columns are the same but for an index. pandas stores one as a column only if it is no range, so
// the shards of one frame may differ in that.
bool differ_in_index(const Layout& layout, const Layout& first) {
  const auto data_names = [](const Layout& of) {
    std::vector<std::string> names;
    for (std::size_t column = 0; column < of.width; ++column) {
      if (!is_pandas_index(of, column)) names.push_back(fold_case(of.names[column]));
    }
    std::ranges::sort(names);
    return names;
  };
  return layout.parquet && first.parquet && layout.width != first.width &&
         data_names(layout) == data_names(first);
}

bool use_same_names(const Layout& layout, const Layout& first) {
  const auto names_in_use = [](const Layout& of) {
    std::vector<std::string> names;
    for (const Field& field : of.binding.fields) {
      if (field.use != Field::watched) names.push_back(of.names[field.column]);
    }
    return names;
  };
  return same_names(names_in_use(layout), names_in_use(first));
}

bool may_be_shared_header(const Layout& layout, const Layout& first) {
  const auto is_word = [](const std::string& name) { return !name.empty() && is_letter(name.front()); };
  return !layout.has_names() && layout.names == first.names && layout.width > 1 &&
         layout.names[0] != layout.names[1] && std::ranges::all_of(layout.names, is_word);
}

std::string first_other_name(const Layout& layout, const Layout& first) {
  const std::span<const std::string> own = layout.head_names();
  const auto [here, there] = std::ranges::mismatch(own, first.head_names(), {}, fold_case, fold_case);
  if (here == own.end()) return concat("the header, which lacks ", quote(*there), ',');
  return concat("the header, with ", quote(*here), " as column ", here - own.begin() + 1, ',');
}

std::optional<Diagnostic> difference(const Layout& layout, const Layout& first, const TableRequest& request) {
  const auto differs = [&](std::string_view what, std::string cure) {
    return Diagnostic{concat(what, " differs from that of ", place(first.file)), {std::move(cure)}};
  };
  const bool same_header = layout.has_fixed_columns() && first.has_fixed_columns() &&
                           same_names(layout.head_names(), first.head_names());
  const auto header = [&] {
    return concat("the header (", quote_some({layout.head_names().begin(), layout.head_names().end()}, 8),
                  ")");
  };
  const bool named = layout.has_names() && first.has_names();
  if (request.selection.files_may_differ && request.selection.compares_rows && layout.has_fixed_columns() &&
      first.has_fixed_columns() && !same_header) {
    const char* const by_key = "name the columns to compare with --keep-together, in place of --duplicates";
    if (named && names_to_compare(layout) != names_to_compare(first)) return differs(header(), by_key);
    if (!named && layout.width != first.width && !request.input.ragged)
      return differs("the number of columns", by_key);
    if (layout.has_header != first.has_header && layout.is_delimited() && first.is_delimited() &&
        !request.input.header) {
      return Diagnostic{concat("the first row looks like a header either here or in ", place(first.file),
                               ", but not in both"),
                        {pass("--header", " if both are"), pass("--no-header", " if neither is")}};
    }
  }
  if ((request.selection.files_may_differ || (has_other_names(request) && !request.copying)) && named &&
      finds_all_by_name(request) && have_same_uses(layout, first))
    return std::nullopt;
  if (differ_in_index(layout, first)) {
    if (!request.copying && use_same_names(layout, first)) return std::nullopt;
    return differs("the way in which pandas stored the index",
                   "save all the files with index=False, or all with index=True");
  }

  if (layout.has_fixed_columns() != first.has_fixed_columns() ||
      (request.copying && layout.format->name() != first.format->name())) {
    if (request.selection.files_may_differ && !named)
      return differs("the format", "pass -H if the first row of the delimited text is a header");
    const Layout& other = layout.is_delimited() ? first : layout;
    return differs("the format", concat("save all the files as ", other.format->name(), ", or none"));
  }
  const char* const same_columns = "give the files of one table the same columns in the same order";
  if (layout.has_names() != first.has_names())
    return differs("the first row", "give all the files a header, or none");
  if (!request.input.header && layout.binding.has(Origin::folder) && may_be_shared_header(layout, first)) {
    return Diagnostic{
        concat("the first row is also that of ", place(first.file), ": ", quote_some(layout.names, 3)),
        {"pass -H if it is a header", "--no-header if it is data"}};
  }
  const bool has_header = layout.has_names() && layout.has_fixed_columns();
  if (has_header && !same_header)
    return differs(first_other_name(layout, first),
                   request.selection.files_may_differ ? "give every column by name" : same_columns);
  const bool same_fields = have_same_fields(layout, first);
  if (layout.has_header && !same_fields)
    return differs("the header's letter case", "pick the columns by number");
  if (!layout.has_names() && (!same_fields || (layout.width != first.width && !request.input.ragged)))
    return differs("the number of columns", same_columns);
  if (request.copying &&
      (Delimiter(layout.dialect) != first.dialect || layout.form.encoding != first.form.encoding))
    return differs("the delimiter or the encoding", "save the files alike, as their rows are copied");
  return std::nullopt;
}

}  // namespace

bool is_identifier_name(std::string_view spelt) {
  // pandas reads its own unnamed index back as "Unnamed: 0", and readr as "...1".
  constexpr auto usual =
      std::to_array<std::string_view>({"id", "idx", "index", "uuid", "unnamed: 0", "level_0", "...1", "_row",
                                       "row.names", "rowname", "rownames"});
  const std::string name = lower_ascii(spelt);
  return std::ranges::count(usual, name) > 0 || name.starts_with("unnamed: 0.") ||
         name.starts_with("__index_level_");
}

bool is_identifier(const Layout& layout, std::size_t column) {
  return is_identifier_name(layout.names[column]) || is_pandas_index(layout, column) ||
         std::ranges::all_of(layout.head_names().first(column + 1), &std::string::empty);
}

void take_width_if_ragged(Layout& layout, const Layout& first, const TableRequest& request) {
  if (!request.input.ragged || !request.adds_fields() || layout.has_names() || first.has_names()) return;
  layout.width = first.width;
  layout.names.resize(first.names.size());
}

void check_agreement(const Layout& layout, const Layout& first, const TableRequest& request) {
  if (const auto what = &layout == &first ? std::nullopt : difference(layout, first, request))
    throw Error(what->at(layout.file, layout.first_line));
  for (const std::string& name : request.new_columns()) {
    if (layout.has_names() && layout.has_fixed_columns() && !find_columns(layout.names, name).empty()) {
      throw Error(layout.file, layout.first_line, concat("the header has a column ", quote(name), " already"),
                  {"name the new one with --into"});
    }
  }
}

}  // namespace stratfold
