#include "table/records/selection.hpp"

namespace stratfold {
namespace {

class SelectedRecords final : public Records {
 public:
  SelectedRecords(std::unique_ptr<Records> all, std::size_t fields, SelectRecords select,
                  std::size_t most_rows)
      : all_(std::move(all)), select_(std::move(select)), most_rows_(most_rows), fields_(fields) {}

  void start(const Chunk& chunk, std::uint32_t chunk_number) override {
    waiting_ = {};
    all_->start(chunk, chunk_number);
  }
  std::uint32_t lines() const override { return all_->lines(); }

  bool next() override {
    while (waiting_.empty()) {
      if (!all_->next()) return false;
      selected_.clear();
      select_(*all_, selected_);
      waiting_ = selected_;
    }
    rows_ = waiting_.first(std::min(waiting_.size(), most_rows_));
    waiting_ = waiting_.subspan(rows_.size());
    for (std::size_t index = 0; index < fields_.size(); ++index) gather(all_->field(index), fields_[index]);
    return true;
  }

  std::size_t size() const override { return rows_.size(); }
  Slices field(std::size_t index) const override { return fields_[index].slices(); }
  Slices texts() const override {
    gather(all_->texts(), texts_);
    return texts_.slices();
  }
  std::string_view text(std::size_t record) const override { return all_->text(rows_[record]); }
  Place place(std::size_t record) const override { return all_->place(rows_[record]); }

  bool all_regular() const override { return all_->all_regular(); }
  bool is_regular(std::size_t record) const override { return all_->is_regular(rows_[record]); }
  Shape shape(std::size_t record) const override { return all_->shape(rows_[record]); }
  Diagnostic fault(std::size_t record) const override { return all_->fault(rows_[record]); }
  bool all_append() const override { return all_->all_append(); }
  Insertion insertion(std::size_t record) const override { return all_->insertion(rows_[record]); }

  const std::vector<std::string_view>& fields_in_use(std::string_view text) override {
    return all_->fields_in_use(text);
  }
  const std::vector<std::string_view>& all_fields(std::string_view text) override {
    return all_->all_fields(text);
  }
  std::span<const Member> members(std::string_view text) override { return all_->members(text); }
  bool has_seen(std::size_t index) const override { return all_->has_seen(index); }

 private:
  struct Gathered {
    const char* text = nullptr;
    std::vector<std::uint32_t> separators;  // around each piece

    Slices slices() const { return {text, separators.data(), 2, 1}; }
  };

  void gather(const Slices& from, Gathered& into) const {
    into.text = from.text;
    into.separators.clear();
    for (const std::uint32_t row : rows_) {
      const std::uint32_t* const before = from.separators + row * from.stride;
      into.separators.insert(into.separators.end(), {before[0], before[from.length]});
    }
  }

  std::unique_ptr<Records> all_;
  SelectRecords select_;
  std::size_t most_rows_;
  std::vector<std::uint32_t> selected_;     // of the batch of all_
  std::span<const std::uint32_t> rows_;     // those of them in this batch
  std::span<const std::uint32_t> waiting_;  // for the next ones
  std::vector<Gathered> fields_;
  mutable Gathered texts_;
};

}  // namespace

std::unique_ptr<Records> select_records(std::unique_ptr<Records> all, std::size_t fields,
                                        SelectRecords select, std::size_t most_rows) {
  return std::make_unique<SelectedRecords>(std::move(all), fields, std::move(select), most_rows);
}

}  // namespace stratfold
