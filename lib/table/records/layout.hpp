// What the head of a file says about the rest: its format, its header, and where the columns in use are.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/io/text_source.hpp"
#include "table/records/binding.hpp"
#include "table/records/raw_field.hpp"
#include "table/records/request.hpp"

namespace stratfold {

class ParquetFile;
class RecordFormat;
class TextFormat;

// A format is worked out from so many bytes.
constexpr std::size_t sample_bytes = std::size_t{64} << 10;

struct Layout {
  const RecordFormat* format = nullptr;
  // The same, as whichever of these copies its rows.
  const TextFormat* text_format = nullptr;
  const ParquetFile* parquet = nullptr;

  std::string file;
  TextForm form;
  Dialect dialect;
  DecimalMark decimal_mark = DecimalMark::point;
  bool has_header = false;
  bool is_file_name = false;  // it describes no file, but the column @file, whose outer blanks count
  // The header's, or else the first row's values; or the members in the head. Then any paths in use, such as
  // a.b.
  std::vector<std::string> names;
  std::size_t row_name_fields = 0;
  std::size_t width = 0;                  // fields in a data row, a row name included; or members in the head
  std::vector<std::string> late_members;  // optional names that the head lacks, but some row of the table has
  Binding binding;

  bool header_in_doubt = false;    // the first row is read as data, but looks like a header
  bool rows_are_wider = false;     // in the head, every row below the first has more fields than `width`
  bool rows_are_narrower = false;  // or every one has fewer
  std::size_t title_lines = 0;
  std::vector<std::string> header_signs;  // see find_header_signs

  // As the file has them, for a copy.
  std::string sep_line;  // with its line end
  std::string header_text;
  std::string line_end = "\n";  // the header's or the first row's

  std::uint64_t first_line = 0;     // of the header or the first row
  std::uint64_t data_line = 0;      // of what follows the header
  std::uint64_t data_position = 0;  // the same, as TextSource counts it

  std::string head;  // the first bytes of the table, from which all this was found
  bool head_is_whole = false;

  void set_format(const TextFormat& text);
  // As the format has them.
  bool is_delimited() const;
  bool has_fixed_columns() const;

  bool has_names() const { return has_header || !is_delimited(); }
  // Without the paths.
  std::span<const std::string> head_names() const { return std::span(names).first(width - row_name_fields); }
  std::size_t position_of(const Field& field) const { return field.column + row_name_fields; }
  // A raw field's value. It points into `raw` or `scratch`.
  std::string_view value_of(std::string_view raw, std::string& scratch) const;
};

}  // namespace stratfold
