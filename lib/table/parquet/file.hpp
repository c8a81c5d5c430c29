// A Parquet file as a table. The helper decodes it; nothing here knows the format's bytes.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/io/input_file.hpp"
#include "table/parquet/helper.hpp"
#include "table/parquet/paths.hpp"
#include "table/records/records.hpp"

namespace stratfold {

// One pass over some leaves of a file.
class BatchStream {
 public:
  BatchStream(const std::string& name, int file, const protocol::ReadOrder& order);

  // Fills the chunk, but for its number. False at the end.
  bool next(Chunk& chunk);

 private:
  Helper helper_;
  bool ended_ = false;
};

// It is also the format of its own layout, since paths and arrays are found in its schema.
class ParquetFile final : public RecordFormat {
 public:
  // Reads the footer. The file must outlive this.
  ParquetFile(InputFile& file, const Tuning& tuning);

  // Files whose schemas are equal share the one of the table's first file.
  const protocol::Schema& columns() const { return *schema_; }
  std::uint64_t size() const { return size_; }
  std::uint64_t rows() const { return rows_; }
  const std::optional<protocol::RangeIndex>& range_index() const { return range_index_; }
  // The columns, and then a range index that identifies the rows.
  std::vector<std::string> names() const;
  // If the table's first file has the same columns, they take its order. Throws Error if a column in use is
  // not there.
  Layout layout(const TableRequest& request, const Layout* first);

  // Begins a pass: opens the file again if need be, and tells the observer. The result is for the helper.
  int begin_pass(Observer& observer) const;
  // A pass for records() of this layout.
  std::unique_ptr<BatchStream> read(const Layout& layout, const TableRequest& request, Observer& observer);

  std::string_view name() const override { return "Parquet"; }
  std::string_view extension(const Layout& /*layout*/) const override { return ".parquet"; }
  std::optional<std::size_t> find_path(Layout& layout, const std::string& name) const override;
  std::optional<std::size_t> array_length(const Layout& layout, const std::string& name) const override;
  std::unique_ptr<Records> records(const Layout& layout, const Layout& first,
                                   const TableRequest& request) const override;

 private:
  void copy_to_scratch();
  int descriptor() const;
  bool is_range_index(const std::string& name) const;
  Diagnostic explain(const ColumnError& error, Layout& layout, const TableRequest& request) const;
  std::unique_ptr<BatchStream> read_sources(std::span<const FieldSource> sources) const;
  bool has_missing_key(const Layout& layout, const TableRequest& request) const;

  InputFile& file_;
  Tuning tuning_;
  Descriptor copy_;  // of a pipe, or of what was compressed
  std::uint64_t size_;
  std::shared_ptr<const protocol::Schema> schema_;
  std::uint64_t rows_ = 0;
  std::optional<protocol::RangeIndex> range_index_;
  std::optional<bool> reads_whole_rows_;
};

}  // namespace stratfold
