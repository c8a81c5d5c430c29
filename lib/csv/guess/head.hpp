// What the head of a file says about the rest: its dialect, its header, and where the columns in use are.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "csv/guess/sample.hpp"
#include "io/text_source.hpp"
#include "records/columns.hpp"
#include "records/request.hpp"

namespace stratfold {

struct Layout {
  TextForm form;
  Dialect dialect;
  DecimalMark decimal_mark = DecimalMark::point;

  bool has_header = false;
  std::vector<std::string> names;  // the header's, or else the first row's values
  std::size_t row_name_fields = 0;
  std::size_t width = 0;  // fields in a data row, a row name included
  std::vector<Field> fields;
  bool header_in_doubt = false;  // the first row is read as data, but looks like a header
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

  std::size_t position_of(const Field& field) const { return field.column + row_name_fields; }
  Sample sample() const { return {head, head_is_whole, dialect, form}; }
};

// Reads up to the first data row. Empty for a file with no rows at all.
std::optional<Layout> read_layout(TextSource& source, const TableRequest& request);

// The names in the header of a file of which nothing else is known.
std::vector<std::string> read_header(TextSource& source, TableRequest request);

// Sets what depends on the dialect: the header, the width and the fields. Returns the index of the first
// data row in the sample. Throws ColumnError.
std::size_t arrange(Layout& layout, const Sample& sample, const TableRequest& request);

}  // namespace stratfold
