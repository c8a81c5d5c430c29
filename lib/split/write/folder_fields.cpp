#include "split/write/folder_fields.hpp"

#include "base/text/unicode.hpp"

namespace stratfold {

std::vector<std::string> lacking_folder_columns(const Table& table, const Layout& layout) {
  std::vector<std::string> names = table.request().copying->folder_columns;
  std::erase_if(names, [&](const std::string& name) {
    return layout.has_fixed_columns() ? layout.has_names() && !find_columns(layout.names, name).empty()
                                      : std::ranges::count(layout.head_names(), name) > 0;
  });
  return names;
}

std::vector<std::optional<std::string>> folder_values(const Layout& layout,
                                                      std::span<const std::string> names) {
  const std::vector<FolderColumn> own = folder_columns(layout.file);
  std::vector<std::optional<std::string>> values;
  for (const std::string& name : names) {
    const std::optional<std::size_t> found = find_folder_column(own, name);
    values.push_back(found ? own[*found].value : std::nullopt);
    if (!is_utf8(name + values.back().value_or("")))
      throw Error(layout.file, 0, concat("the folder for ", quote(name), " has a name that is not UTF-8"),
                  {"rename it"});
  }
  return values;
}

std::vector<std::string> folder_fields(const Table& table) {
  std::vector<std::string> by_file(table.files().size());
  if (table.request().copying->folder_columns.empty()) return by_file;
  for (std::size_t file = 0; file < by_file.size(); ++file) {
    const Layout* const layout = table.layout_of(file);
    if (!layout) continue;
    const TextFormat& format = *layout->text_format;
    const std::vector<std::string> names = lacking_folder_columns(table, *layout);
    const std::vector<std::optional<std::string>> values = folder_values(*layout, names);
    for (std::size_t i = 0; i < names.size(); ++i) {
      // Every reader of delimited text takes an empty field for a missing value.
      by_file[file] +=
          !values[i] && layout->is_delimited()
              ? format.padding(*layout)
              : format.field_start(*layout, names[i]) + format.field_value(*layout, values[i], false);
    }
    if (!layout->form.transcoded()) continue;
    std::string tried;  // so that a character that the encoding lacks shows before any output
    Transcoder(layout->form.encoding, Transcoder::Direction::encode).convert(by_file[file], true, tried);
  }
  return by_file;
}

void copy_with_fields(const char* text, std::string_view fields, std::string_view padding, RowSpan& span,
                      Insertion& insertion, std::string& rows) {
  const std::string_view whole(text + span.begin, text + span.last + 1);
  const std::size_t at = without_carriage_return(whole.substr(0, whole.size() - 1)).size() - insertion.tail;
  span.begin = static_cast<std::uint32_t>(rows.size());
  rows += whole.substr(0, at);
  if (insertion.possible) {
    for (; insertion.lacking > 0; --insertion.lacking) rows += padding;
    rows += fields.substr(std::exchange(insertion.omitted, 0));
  }
  rows += whole.substr(at);
  span.last = static_cast<std::uint32_t>(rows.size() - 1);
}

}  // namespace stratfold
