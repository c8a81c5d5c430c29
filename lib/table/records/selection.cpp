#include "table/records/selection.hpp"

namespace stratfold {
namespace {

class SelectedRecords final : public Records {
 public:
  SelectedRecords(std::unique_ptr<Records> all, std::size_t fields, SelectRecords select)
      : all_(std::move(all)), select_(std::move(select)), fields_(fields) {}

  void start(const Chunk& chunk, std::uint32_t chunk_number) override { all_->start(chunk, chunk_number); }
  std::uint32_t lines() const override { return all_->lines(); }

  bool next() override {
    rows_.clear();
    while (rows_.empty()) {
      if (!all_->next()) return false;
      select_(*all_, rows_);
    }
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
  std::vector<std::uint32_t> rows_;
  std::vector<Gathered> fields_;
  mutable Gathered texts_;
};

}  // namespace

std::unique_ptr<Records> select_records(std::unique_ptr<Records> all, std::size_t fields,
                                        SelectRecords select) {
  return std::make_unique<SelectedRecords>(std::move(all), fields, std::move(select));
}

}  // namespace stratfold
