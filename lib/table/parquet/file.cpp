#include "table/parquet/file.hpp"

#include <algorithm>
#include <numeric>

#include "base/io/scratch_file.hpp"
#include "base/text/unicode.hpp"
#include "table/columns/identity.hpp"
#include "table/jsonl/object_reader.hpp"
#include "table/parquet/batch.hpp"
#include "table/parquet/paths.hpp"
#include "table/parquet/records.hpp"

namespace stratfold {

BatchStream::BatchStream(const std::string& name, int file, const protocol::ReadOrder& order) {
  helper_.order(name, protocol::Order::read, protocol::pack(order), file);
}

bool BatchStream::next(Chunk& chunk) {
  if (ended_) return false;
  const protocol::MessageHead head = helper_.receive(chunk.buffer, chunk_padding);
  chunk.text = std::string_view(chunk.buffer).substr(chunk_padding, head.size);
  chunk.bytes_read = head.progress;
  ended_ = head.answer == protocol::Answer::done;
  return !ended_;
}

ParquetFile::ParquetFile(InputFile& file, const Tuning& tuning)
    : file_(file), tuning_(tuning), size_(file.size()) {
  if (!file.whole_descriptor()) copy_to_scratch();
  Helper helper;
  helper.order(file.name(), protocol::Order::describe, {}, descriptor());
  std::string body;
  helper.receive(body);
  description_ = protocol::unpack<protocol::Description>(body);
  for (std::string& column : description_.columns) column = to_nfc(column);
}

// Parquet is read from its end.
void ParquetFile::copy_to_scratch() {
  file_.keep_no_copy();
  ScratchFile scratch = open_scratch_file("the copy of " + file_.name());
  std::string buffer(std::size_t{256} << 10, '\0');
  size_ = 0;
  for (std::size_t count = buffer.size(); count == buffer.size(); size_ += count) {
    count = file_.read(buffer.data(), buffer.size());
    write_fully(scratch.file.get(), {buffer.data(), count}, scratch.name);
  }
  copy_ = std::move(scratch.file);
}

int ParquetFile::descriptor() const {
  return copy_.is_open() ? copy_.get() : file_.whole_descriptor().value();
}

Layout ParquetFile::layout(const TableRequest& request, const Layout* /*first*/) {
  Layout layout{.format = this, .file = file_.name(), .names = description_.columns, .data_line = 1};
  layout.dialect.quoting = Quoting::off;
  layout.width = layout.names.size();
  try {
    resolve_columns(layout, request);
  } catch (const ColumnError& error) {
    throw Error(error.diagnostic.at(layout.file));
  }
  return layout;
}

int ParquetFile::begin_pass(Observer& observer) const {
  if (!copy_.is_open()) file_.rewind();
  observer.start(file_.name(), size_);
  return descriptor();
}

std::unique_ptr<BatchStream> ParquetFile::read(const Layout& layout, const TableRequest& request,
                                               Observer& observer) {
  begin_pass(observer);
  if (!reads_whole_rows_) reads_whole_rows_ = request.compares_rows || has_missing_key(layout, request);
  if (!*reads_whole_rows_) return read_leaves(leaves_in_use(description_, layout));
  std::vector<int> all(description_.leaves.size());
  std::iota(all.begin(), all.end(), 0);
  return read_leaves(std::move(all));
}

std::unique_ptr<BatchStream> ParquetFile::read_leaves(std::vector<int> leaves) const {
  return std::make_unique<BatchStream>(
      file_.name(), descriptor(),
      protocol::ReadOrder{std::move(leaves), tuning_.threads, tuning_.chunk_bytes});
}

// A split places a row without a key by all of its values. Looking through one column of the key costs less
// than decoding every column in case there is such a row.
bool ParquetFile::has_missing_key(const Layout& layout, const TableRequest& request) const {
  const auto key = std::ranges::find_if(layout.fields, [&](const Field& field) {
    return field.use < request.uses.size() && request.uses[field.use].type == ColumnUse::Type::identity;
  });
  if (!request.copies_rows || key == layout.fields.end()) return false;
  Layout of_key = layout;
  of_key.fields = {*key};
  of_key.spread_arrays.clear();
  const std::unique_ptr<Records> keys = records(of_key, of_key, request);
  const std::unique_ptr<BatchStream> stream = read_leaves(leaves_in_use(description_, of_key));
  std::string scratch;
  for (Chunk chunk; stream->next(chunk);) {
    for (keys->start(chunk, 0); keys->next();) {
      const Slices raw = keys->field(0);
      for (std::size_t row = 0, rows = keys->size(); row < rows; ++row) {
        if (is_surely_missing(raw[row]) ||
            request.missing.in_text_column(normal_value(raw[row], layout, scratch)))
          return true;
      }
    }
  }
  return false;
}

std::optional<std::size_t> ParquetFile::find_path(Layout& layout, const std::string& name) const {
  const auto column = static_cast<std::size_t>(std::ranges::find(layout.names, name) - layout.names.begin());
  if (column < layout.names.size()) return column;
  if (leaves_of_path(description_, name).empty()) return std::nullopt;
  layout.names.push_back(name);
  return column;
}

bool ParquetFile::is_nested(const Layout& /*layout*/, std::size_t column) const {
  return std::ranges::any_of(description_.leaves, [&](const protocol::Leaf& leaf) {
    return leaf.column == column && !leaf.path.empty();
  });
}

std::optional<std::size_t> ParquetFile::array_length(const Layout& layout, const std::string& name) const {
  std::vector<int> leaves = leaves_of_path(description_, name + ".0");
  std::erase_if(leaves,
                [&](int leaf) { return description_.leaves[static_cast<std::size_t>(leaf)].path.empty(); });
  if (leaves.empty()) return std::nullopt;
  Layout probed = layout;
  probed.fields.clear();
  probed.spread_arrays = {{name, 0}};
  const TableRequest request;
  ObjectReader objects(probed, request, {});
  ColumnBatch batch(description_);
  const std::unique_ptr<BatchStream> stream = read_leaves(std::move(leaves));
  for (Chunk chunk; stream->next(chunk);) {
    batch.start(chunk.text);
    for (std::size_t row = 0; row < batch.rows(); ++row) {
      if (const auto found = objects.probe_array(batch.as_object(batch.columns(), row)))
        return found->is_array ? std::optional(found->length) : std::nullopt;
    }
  }
  return std::nullopt;
}

std::unique_ptr<Records> ParquetFile::records(const Layout& layout, const Layout& /*first*/,
                                              const TableRequest& request) const {
  return parquet_records(description_, layout, request);
}

}  // namespace stratfold
