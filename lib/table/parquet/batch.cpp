#include "table/parquet/batch.hpp"

#include "base/text/escapes.hpp"

namespace stratfold {
namespace {

template <class Item>
const Item* take_items(std::string_view& body, std::size_t count) {
  const auto* const items = reinterpret_cast<const Item*>(body.data());
  body = body.substr(protocol::padded(count * sizeof(Item)));
  return items;
}

Decimals::Values take_decimals(std::string_view& body, const protocol::ColumnHead& head, Slices texts,
                               std::size_t rows) {
  Decimals::Values decimals{.scale = head.scale, .texts = texts, .are_floats = head.are_floats};
  if (head.content == protocol::Content::short_decimals) {
    decimals.short_units = take_items<std::int32_t>(body, rows);
  } else {
    decimals.units = take_items<std::int64_t>(body, rows);
    decimals.scales = take_items<std::int8_t>(body, rows);
  }
  return decimals;
}

}  // namespace

void ColumnBatch::start(std::string_view body) {
  present_.clear();
  ++serial_;
  rows_ = body.empty() ? 0 : *take_items<std::uint32_t>(body, 1);
  while (!body.empty()) {
    const protocol::ColumnHead head = *take_items<protocol::ColumnHead>(body, 1);
    std::vector<Values>& of_form = values_.at(head.form);
    of_form.resize(schema_.columns.size() + 1);
    Values& values = of_form.at(head.column);
    values.content = head.content;
    values.text_count = head.texts;
    const auto* const separators = take_items<std::uint32_t>(body, head.texts + 1);
    values.texts = {take_items<char>(body, head.text_bytes), separators, 1, 1};
    values.codes =
        head.content == protocol::Content::codes ? take_items<std::uint16_t>(body, rows_) : nullptr;
    if (values.has_numbers()) {
      if (!values.numbers) values.numbers = std::make_unique<Values::Numbers>();
      values.numbers->all.assign(take_decimals(body, head, values.texts, rows_), rows_);
    }
    present_.push_back({head.column, head.form});
  }
}

std::string_view ColumnBatch::value(FormedColumn column, std::size_t row) const {
  const Values& values = values_[column.form][column.number];
  return values.has_numbers() ? values.numbers->all[row]
                              : values.texts[values.codes ? values.codes[row] : row];
}

Vector ColumnBatch::values(FormedColumn column, std::size_t first_row, std::size_t rows) {
  const Values& values = values_[column.form][column.number];
  if (values.codes)
    return Vector::dictionary(values.texts, values.text_count, serial_, values.codes + first_row);
  if (!values.has_numbers()) return Vector::of_texts(values.texts.from(first_row));
  values.numbers->some.assign(values.numbers->all.values().from(first_row), rows);
  return Vector::of_decimals(values.numbers->some);
}

std::string_view ColumnBatch::as_object(const std::vector<FormedColumn>& nested_columns, std::size_t row) {
  object_ = '{';
  for (const FormedColumn column : nested_columns) {
    if (object_.size() > 1) object_ += ',';
    append_json(object_, schema_.columns[column.number]);
    (object_ += ':') += value(column, row);
  }
  const std::size_t size = (object_ += '}').size();
  object_.append(1 + chunk_padding, '\n');
  return std::string_view(object_).substr(0, size);
}

}  // namespace stratfold
