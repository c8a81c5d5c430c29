// The columns of folders name=value, as a split writes them into its rows.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "split/write/arrangers.hpp"
#include "table/rows/table.hpp"

namespace stratfold {

// Those that are to be written, but for any that the file has itself.
std::vector<std::string> lacking_folder_columns(const Table& table, const Layout& layout);
// None for a value that is missing, or that the file's path lacks. Throws Error for one that is not UTF-8.
std::vector<std::optional<std::string>> folder_values(const Layout& layout,
                                                      std::span<const std::string> names);

// For each file of a table of text: the new fields of its rows. Throws Error if one cannot be written.
std::vector<std::string> folder_fields(const Table& table);

// Appends a row of `text` to `rows`, with these fields in it. Its span and insertion become those of the
// copy.
void copy_with_fields(const char* text, std::string_view fields, std::string_view padding, RowSpan& span,
                      Insertion& insertion, std::string& rows);

}  // namespace stratfold
