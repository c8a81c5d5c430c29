// A Parquet file as a table. The helper decodes it; nothing here knows the format's bytes.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/io/input_file.hpp"
#include "table/parquet/helper.hpp"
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

  const protocol::Description& description() const { return description_; }
  std::uint64_t rows() const { return description_.rows; }
  // The columns that can be named.
  std::vector<std::string> names() const { return description_.columns; }
  // Throws Error if a column in use is not there.
  Layout layout(const TableRequest& request, const Layout* first = nullptr);

  // Begins a pass: opens the file again if need be, and tells the observer. The result is for the helper.
  int begin_pass(Observer& observer) const;
  // A pass for records() of this layout.
  std::unique_ptr<BatchStream> read(const Layout& layout, const TableRequest& request, Observer& observer);

  std::string_view name() const override { return "Parquet"; }
  std::string_view schema() const override { return description_.schema; }
  std::string_view extension(const Layout& /*layout*/) const override { return ".parquet"; }
  std::optional<std::size_t> find_path(Layout& layout, const std::string& name) const override;
  std::optional<std::size_t> array_length(const Layout& layout, const std::string& name) const override;
  bool is_nested(const Layout& layout, std::size_t column) const override;
  std::unique_ptr<Records> records(const Layout& layout, const Layout& first,
                                   const TableRequest& request) const override;

 private:
  void copy_to_scratch();
  int descriptor() const;
  std::unique_ptr<BatchStream> read_leaves(std::vector<int> leaves) const;
  bool has_missing_key(const Layout& layout, const TableRequest& request) const;

  InputFile& file_;
  Tuning tuning_;
  Descriptor copy_;  // of a pipe, or of what was compressed
  std::uint64_t size_;
  protocol::Description description_;
  std::optional<bool> reads_whole_rows_;
};

}  // namespace stratfold
