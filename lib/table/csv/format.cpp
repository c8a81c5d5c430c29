#include "table/csv/format.hpp"

#include "table/csv/guess/later_header.hpp"
#include "table/csv/scanner.hpp"
#include "table/csv/width.hpp"

namespace stratfold {
namespace {

std::vector<std::size_t> positions_in_use(const Layout& layout) {
  std::vector<std::size_t> positions;
  positions.reserve(layout.binding.fields.size());
  for (const Field& field : layout.binding.fields) positions.push_back(layout.position_of(field));
  return positions;
}

class CsvRecords final : public Records, private RecordTexts {
 public:
  CsvRecords(const Layout& layout, const TableRequest& request)
      : layout_(layout),
        request_(request),
        scanner_(layout.dialect, layout.width, layout.has_header && !request.adds_fields(),
                 positions_in_use(layout), request.input.tuning.kernel),
        later_header_(layout),
        needed_width_(needed_width(layout)) {
    if (const auto part = part_column(layout, request)) part_position_ = *part + layout.row_name_fields;
  }

  void start(const Chunk& chunk, std::uint32_t chunk_number) override { scanner_.start(chunk, chunk_number); }
  bool next() override { return scanner_.next(); }
  std::uint32_t lines() const override { return scanner_.lines(); }
  std::uint64_t count_rows(const Chunk& chunk, std::uint32_t chunk_number) override {
    std::uint64_t rows = 0;
    try {
      for (start(chunk, chunk_number); next();) rows += rows_in_batch();
    } catch (const RowError&) {
      return rows;  // reading the chunk will throw this, unless a value before it is bad
    }
    return rows;
  }
  std::size_t size() const override { return scanner_.size(); }
  Vector field(std::size_t index) const override { return Vector::of_texts(scanner_.column(index)); }
  const RecordTexts* texts() const override { return this; }
  std::string show(std::size_t record) const override { return std::string(text(record)); }
  Slices with_line_ends() const override { return scanner_.records(); }
  Place place(std::size_t record) const override { return scanner_.place(record); }

  bool all_regular() const override { return scanner_.all_regular(); }
  bool is_regular(std::size_t record) const override { return scanner_.field_count(record) == layout_.width; }

  // Rows that are paired by position ask this of every record, and most show by their first byte.
  Shape shape(std::size_t record) const override {
    return is_regular(record) && later_header_.rules_out(*scanner_.records()[record].data())
               ? Shape::sound
               : examine(record);
  }

  [[gnu::noinline]] Shape examine(std::size_t record) const {
    const std::string_view line = text(record);
    if (is_blank_record(line, layout_.dialect))
      return layout_.dialect.keeps_blank_lines && request_.selection.keeps_blank_lines() ? Shape::sound
                                                                                         : Shape::blank;
    const LaterHeader::Kind header = later_header_.kind_of(line);
    if (header == LaterHeader::Kind::repeated) return Shape::header;
    if (header == LaterHeader::Kind::reordered) {
      throw RowError(place(record),
                     {"the header recurs with its names in another order, so the rows below would be misread",
                      {"put the columns in one order before joining the files"}});
    }
    const std::size_t count = scanner_.field_count(record);
    if (count == layout_.width && is_alphanumeric(line.front())) return Shape::sound;
    const bool bare = is_bare_record(line, layout_.dialect);
    const bool fits = bare || has_right_width(line, count);
    if (request_.adds_fields() && count > layout_.width && (fits || request_.input.skip_bad)) {
      throw RowError(
          place(record),
          {concat("the row has ", count, " fields, not ", layout_.width,
                  ", so a new column would not line up"),
           request_.copying->folder_columns.empty()
               ? Cures{"write a file for each part with -o", {"print one with --only", "--only"}}
               : Cures{"give every row the fields of the header"}},
          request_.input.ragged ? std::string_view() : line);  // a ragged table needs no other dialect
    }
    return bare && request_.selection.empty_rows != EmptyRows::all ? Shape::bare
           : fits                                                  ? Shape::sound
                                                                   : Shape::bad;
  }

  Diagnostic fault(std::size_t record) const override {
    return diagnose_width(text(record), scanner_.field_count(record), layout_, request_);
  }

  bool all_append() const override { return all_regular(); }
  Insertion insertion(std::size_t record) const override {
    return {.lacking = static_cast<std::uint32_t>(layout_.width -
                                                  std::min(scanner_.field_count(record), layout_.width))};
  }

  const std::vector<std::string_view>& all_fields(std::size_t record) override {
    parse_record(text(record), 0, layout_.dialect, record_);
    fields_.clear();
    for (std::size_t position = layout_.row_name_fields; position < record_.fields.size(); ++position) {
      if (position != part_position_) fields_.push_back(record_.fields[position]);
    }
    return fields_;
  }

 private:
  // Of regular records with several fields, only a header is no row.
  std::uint64_t rows_in_batch() const {
    const bool is_plain = all_regular() && layout_.width > 1;
    const Slices lines = with_line_ends();
    std::uint64_t rows = 0;
    for (std::size_t record = 0; record < size(); ++record) {
      if (is_plain) {
        rows += later_header_.kind_of(without_carriage_return(lines[record])) != LaterHeader::Kind::repeated;
      } else if (const Shape kind = shape(record); kind != Shape::blank && kind != Shape::header) {
        ++rows;
      }
    }
    return rows;
  }

  bool has_right_width(std::string_view line, std::size_t count) const {
    if (count == layout_.width || (request_.input.ragged && count >= needed_width_)) return true;
    if (count != layout_.width + 1 || !layout_.has_header) return false;
    std::string scratch;
    parse_record(line, 0, layout_.dialect, record_);
    return field_value(record_.fields.back(), layout_.dialect.quoting, scratch).empty();
  }

  const Layout& layout_;
  const TableRequest& request_;
  Scanner scanner_;
  LaterHeader later_header_;
  std::size_t needed_width_;
  std::optional<std::size_t> part_position_;
  mutable Record record_;
  std::vector<std::string_view> fields_;
};

class CsvFormat : public TextFormat {
 public:
  std::string_view name() const override { return "delimited text"; }
  bool is_delimited() const override { return true; }

  std::unique_ptr<Records> records(const Layout& layout, const Layout& /*first*/,
                                   const TableRequest& request) const override {
    return std::make_unique<CsvRecords>(layout, request);
  }

  std::string_view extension(const Layout& layout) const override {
    return layout.dialect.separation != Separation::character ? ".txt"
           : layout.dialect.character == "\t"                 ? ".tsv"
                                                              : ".csv";
  }

  std::string preamble(const Layout& layout, std::span<const std::string> new_columns) const override {
    std::string names;
    for (const std::string& name : new_columns) names += delimiter(layout) + field_value(layout, name, false);
    return concat(layout.form.bom ? utf8_bom : "", layout.sep_line,
                  layout.has_header ? concat(layout.header_text, names, layout.line_end) : "");
  }

  std::string field_start(const Layout& layout, const std::string& /*column*/) const override {
    return delimiter(layout);
  }

  std::string field_value(const Layout& layout, const std::optional<std::string>& text,
                          bool /*is_number*/) const override {
    std::string value = text.value_or("NA");
    const bool blanks = layout.dialect.separation == Separation::blanks;
    const bool has_line_end = std::ranges::any_of(value, is_line_end);
    const bool has_quote = layout.dialect.quoting != Quoting::off && value.find('"') != value.npos;
    const bool is_split = blanks ? value.empty() || value.find_first_of(" \t") != value.npos
                                 : value.find(delimiter(layout)) != value.npos;
    if (!is_split && !has_line_end && !has_quote) return value;
    if (layout.dialect.quoting == Quoting::off ||
        (has_line_end && layout.dialect.quoting == Quoting::in_line)) {
      throw Error(layout.file, 0,
                  concat(quote(value), has_line_end ? " holds a line break" : " holds the delimiter",
                         ", and quotes are off"),
                  {"choose another name"});
    }
    std::string field = "\"";
    for (const char c : value) field.append(c == '"' ? 2 : 1, c);
    return field + '"';
  }

  // Between blanks, an empty field would be no field.
  std::string padding(const Layout& layout) const override {
    return delimiter(layout) + (layout.dialect.separation == Separation::blanks ? "NA" : "");
  }

 private:
  static std::string delimiter(const Layout& layout) {
    if (layout.dialect.separation == Separation::blanks) return " ";
    return layout.dialect.character.empty() ? "\t" : layout.dialect.character;
  }
};

}  // namespace

const TextFormat& csv_format() {
  static const CsvFormat format;
  return format;
}

}  // namespace stratfold
