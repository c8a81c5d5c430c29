// What the head of a file says about the rest: its format, its header, and where the columns in use are.
#pragma once

#include <string>
#include <vector>

#include "base/io/text_source.hpp"
#include "table/records/columns.hpp"
#include "table/records/request.hpp"

namespace stratfold {

class RecordFormat;

// A format is worked out from so many bytes.
constexpr std::size_t sample_bytes = std::size_t{64} << 10;

struct Layout {
  const RecordFormat* format = nullptr;
  std::string file;
  TextForm form;
  Dialect dialect;
  DecimalMark decimal_mark = DecimalMark::point;
  bool has_header = false;
  bool has_members = false;  // each record names its own fields, and their raw values are in UTF-8
  // The header's, or else the first row's values. Or the members in the head, and then any others in use.
  std::vector<std::string> names;
  std::size_t row_name_fields = 0;
  std::size_t width = 0;  // fields in a data row, a row name included; or members in the head
  std::vector<Field> fields;
  std::vector<ForeignField> foreign_fields;

  bool header_in_doubt = false;        // the first row is read as data, but looks like a header
  bool header_may_be_numbers = false;  // it is read as data, but may be the 0,1,2 of pandas
  bool rows_are_wider = false;         // in the head, every row below the first has more fields than `width`
  bool rows_are_narrower = false;      // or every one has fewer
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

  bool has_names() const { return has_header || has_members; }
  std::size_t position_of(const Field& field) const { return field.column + row_name_fields; }
  // Whether a raw field's bytes need the code page.
  bool is_coded() const { return form.code_page && !has_members; }
  // A raw field's value, in UTF-8 where the encoding allows. It points into `raw` or `scratch`.
  std::string_view value_of(std::string_view raw, std::string& scratch) const;
  // From UTF-8 to text of the table.
  std::string as_text(const std::string& utf8) const;
};

// A raw field may start with an LF, as none in a table's text does, to say what text cannot. The rest is then
// the mark of a value that is missing whatever --na says; or a bracket and a list of items, each ended by
// 0xFF.
constexpr std::string_view absent_field = "\n";
constexpr std::string_view null_field = "\nnull";
constexpr std::string_view nan_field = "\nNaN";
constexpr std::string_view list_start = "\n[";
constexpr char item_end = '\xff';

inline bool is_surely_missing(std::string_view raw) {
  return raw.starts_with(absent_field) && !raw.starts_with(list_start);
}

}  // namespace stratfold
