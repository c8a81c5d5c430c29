#include "table/parquet/file.hpp"

#include <algorithm>
#include <map>

#include "base/io/scratch_file.hpp"
#include "base/text/nearest.hpp"
#include "base/text/unicode.hpp"
#include "table/columns/identity.hpp"
#include "table/jsonl/object_reader.hpp"
#include "table/parquet/batch.hpp"
#include "table/parquet/records.hpp"

namespace stratfold {
namespace {

// Nothing unless the schema has just these columns, and in another order.
std::optional<protocol::Schema> in_order_of(const protocol::Schema& schema,
                                            std::span<const std::string> names) {
  if (names.size() != schema.columns.size() || same_names(names, schema.columns)) return std::nullopt;
  std::multimap<std::string_view, std::size_t> places;
  for (std::size_t place = 0; place < names.size(); ++place) places.emplace(names[place], place);
  std::vector<std::size_t> place_of_column;
  for (const std::string& name : schema.columns) {
    const auto [place, end] = places.equal_range(name);
    if (place == end) return std::nullopt;
    place_of_column.push_back(place->second);
    places.erase(place);
  }
  protocol::Schema ordered = schema;
  ordered.columns.assign(names.begin(), names.end());
  for (protocol::Leaf& leaf : ordered.leaves) leaf.column = place_of_column[leaf.column];
  std::ranges::stable_sort(ordered.leaves, {}, &protocol::Leaf::column);
  return ordered;
}

}  // namespace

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
  if (size_ <= small_file_bytes) Helper::start(tuning.helpers, file.name());
  Helper helper;
  helper.order(file.name(), protocol::Order::describe, {}, descriptor());
  std::string body;
  helper.receive(body);
  auto description = protocol::unpack<protocol::Description>(body);
  for (std::string& column : description.schema.columns) column = to_nfc(column);
  for (std::string& column : description.schema.index_columns) column = to_nfc(column);
  schema_ = std::make_shared<protocol::Schema>(std::move(description.schema));
  rows_ = description.rows;
  range_index_ = std::move(description.range_index);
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

std::vector<std::string> ParquetFile::names() const {
  std::vector<std::string> names = schema_->columns;
  if (range_index_ && range_index_->identifies_rows() &&
      find_columns(names, range_index_->column_name()).empty())
    names.emplace_back(range_index_->column_name());
  return names;
}

bool ParquetFile::is_range_index(const std::string& name) const {
  return range_index_ && fold_case(name) == fold_case(range_index_->column_name());
}

Layout ParquetFile::layout(const TableRequest& request, const Layout* first) {
  if (first && first->has_fixed_columns() && first->has_names()) {
    if (auto ordered = in_order_of(*schema_, first->head_names()))
      schema_ = std::make_shared<protocol::Schema>(std::move(*ordered));
    if (const ParquetFile* const other = first->parquet; other && *other->schema_ == *schema_)
      schema_ = other->schema_;
  }
  Layout layout{
      .format = this, .parquet = this, .file = file_.name(), .names = schema_->columns, .data_line = 1};
  layout.dialect.quoting = Quoting::off;
  layout.width = layout.names.size();
  try {
    layout.binding = bind_columns(layout, request, first);
  } catch (const ColumnError& error) {
    throw Error(explain(error, layout, request).at(layout.file));
  }
  for (const Field& field : layout.binding.fields) {
    const Leaves leaves = source_of(*schema_, layout, field, request).leaves;
    // The bytes of such an integer are as good a key as its digits.
    if (request.selection.uses[field.use].type != ColumnUse::Type::identity &&
        std::ranges::any_of(leaves, &protocol::Leaf::is_wide_integer))
      throw Error(protocol::diagnose_wide_integers(layout.names[field.column]).at(layout.file));
  }
  return layout;
}

// If a name in use leads into a struct that lacks its last part, the members help more than the columns do.
Diagnostic ParquetFile::explain(const ColumnError& error, Layout& layout, const TableRequest& request) const {
  for (const ColumnUse& use : request.selection.uses) {
    for (const ColumnRef& ref : use.columns) {
      if (!ref.name || use.take == ColumnUse::Take::none) continue;
      const std::vector<std::string> members = members_near(*schema_, *ref.name);
      if (members.empty() || find_path(layout, *ref.name)) continue;
      Cures cures{"name one of " + quote_some(members, 30)};
      if (const auto question = did_you_mean(*ref.name, members)) cures.insert(cures.begin(), *question);
      return {concat("no column is called ", quote(*ref.name)), std::move(cures)};
    }
  }
  return error.diagnostic;
}

int ParquetFile::begin_pass(Observer& observer) const {
  if (!copy_.is_open()) file_.rewind();
  observer.start(file_.name(), size_);
  return descriptor();
}

std::unique_ptr<BatchStream> ParquetFile::read(const Layout& layout, const TableRequest& request,
                                               Observer& observer) {
  begin_pass(observer);
  if (!reads_whole_rows_)
    reads_whole_rows_ = request.selection.compares_rows || has_missing_key(layout, request);
  std::vector<FieldSource> sources;
  sources.reserve(layout.binding.fields.size() + 1);
  for (const Field& field : layout.binding.fields)
    sources.push_back(source_of(*schema_, layout, field, request));
  if (*reads_whole_rows_) {
    sources.push_back({.columns = whole_row(*schema_, layout, request)});
    for (const protocol::Leaf& leaf : schema_->leaves) sources.back().leaves.push_back(&leaf);
  }
  return read_sources(sources);
}

std::unique_ptr<BatchStream> ParquetFile::read_sources(std::span<const FieldSource> sources) const {
  return std::make_unique<BatchStream>(file_.name(), descriptor(), order_to_read(*schema_, sources, tuning_));
}

// A split places a row without a key by all of its values. Looking through one column of the key costs less
// than decoding every column in case there is such a row.
bool ParquetFile::has_missing_key(const Layout& layout, const TableRequest& request) const {
  const auto key = std::ranges::find_if(layout.binding.fields, [&](const Field& field) {
    return field.use < request.selection.uses.size() &&
           request.selection.uses[field.use].type == ColumnUse::Type::identity;
  });
  if (!request.copying || key == layout.binding.fields.end()) return false;
  Layout of_key = layout;
  of_key.binding.fields = {*key};
  of_key.binding.spread_arrays.clear();
  const std::unique_ptr<Records> keys = records(of_key, of_key, request);
  const std::unique_ptr<BatchStream> stream =
      read_sources(std::array{source_of(*schema_, layout, *key, request)});
  std::string scratch;
  for (Chunk chunk; stream->next(chunk);) {
    for (keys->start(chunk, 0); keys->next();) {
      const Vector raw = keys->field(0);
      for (std::size_t row = 0, rows = keys->size(); row < rows; ++row) {
        if (is_surely_missing(raw[row]) ||
            request.values.missing.in_text_column(normal_value(raw[row], layout, scratch)))
          return true;
      }
    }
  }
  return false;
}

std::optional<std::size_t> ParquetFile::find_path(Layout& layout, const std::string& name) const {
  const auto column = static_cast<std::size_t>(std::ranges::find(layout.names, name) - layout.names.begin());
  if (column < layout.names.size()) return column;
  if (leaves_of_path(*schema_, name).empty() && leaves_of_class_name(*schema_, name).empty() &&
      !is_range_index(name))
    return std::nullopt;
  layout.names.push_back(name);
  return column;
}

std::optional<std::size_t> ParquetFile::array_length(const Layout& layout, const std::string& name) const {
  Leaves leaves = leaves_of_path(*schema_, name + ".0");
  std::erase_if(leaves, [](const protocol::Leaf* leaf) { return leaf->path.empty(); });
  if (leaves.empty()) return std::nullopt;
  Layout probed = layout;
  probed.binding.fields.clear();
  probed.binding.spread_arrays = {{name, 0}};
  const TableRequest request;
  ObjectReader objects(probed, request, {});
  ColumnBatch batch(*schema_);
  const std::unique_ptr<BatchStream> stream =
      read_sources(std::array{FieldSource{name, leaves, columns_of(leaves, protocol::as_stored)}});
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
  return parquet_records(*schema_, layout, request);
}

}  // namespace stratfold
