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

}  // namespace

void ColumnBatch::start(std::string_view body) {
  present_.clear();
  ++serial_;
  rows_ = body.empty() ? 0 : *take_items<std::uint32_t>(body, 1);
  while (!body.empty()) {
    const protocol::ColumnHead head = *take_items<protocol::ColumnHead>(body, 1);
    std::vector<Texts>& of_form = texts_.at(head.form);
    of_form.resize(schema_.columns.size() + 1);
    Texts& texts = of_form.at(head.column);
    texts.count = head.texts;
    texts.separators = take_items<std::uint32_t>(body, head.texts + 1);
    texts.codes = head.coded ? take_items<std::uint16_t>(body, rows_) : nullptr;
    texts.text = take_items<char>(body, head.text_bytes);
    present_.push_back({head.column, head.form});
  }
}

std::string_view ColumnBatch::value(FormedColumn column, std::size_t row) const {
  const Texts& texts = texts_[column.form][column.number];
  return Slices{texts.text, texts.separators, 1, 1}[texts.codes ? texts.codes[row] : row];
}

Vector ColumnBatch::values(FormedColumn column, std::size_t first_row) const {
  const Texts& texts = texts_[column.form][column.number];
  const Slices slices{texts.text, texts.separators, 1, 1};
  return texts.codes ? Vector::dictionary(slices, texts.count, serial_, texts.codes + first_row)
                     : Vector::of_texts(slices.from(first_row));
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
