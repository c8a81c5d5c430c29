// Joins by position: the file of partners is read a row at a time, in step with the table.
#include "score/pairing/join.hpp"
#include "score/pairing/order_watch.hpp"

namespace stratfold {
namespace {

Cure match_by_key() {
  return pass("--on", " with a key column to match the rows by");
}

Cures cures_for_count(bool header_is_likely) {
  return {header_is_likely ? "if the first row is a header, make it the name that -p asks for"
                           : "check that the files belong together",
          match_by_key()};
}

bool is_empty_line(const Batch& batch, std::size_t row) {
  const std::optional<std::string_view> text = batch.text(row);
  return text && trim(*text).empty();
}

class PositionJoin final : public Join {
 public:
  PositionJoin(std::unique_ptr<PartnerFile> file, const JoinTarget& target)
      : file_(std::move(file)), own_(target.table), order_(target, file_->table()) {}

  const PartnerColumns& columns() const override { return file_->columns(); }
  std::unique_ptr<Partners> partners(const Batch& /*batch*/) override {
    return std::make_unique<Follower>(*this);
  }

  void finish(Observer& observer) override {
    const std::uint64_t matched = rows_ - held_;
    std::optional<Place> first_extra;
    std::string extra;
    std::uint64_t count = matched;
    while (std::exchange(held_, false) || next_row()) {
      skipped_gap_ |= is_gap();
      if (is_gap()) continue;
      count = rows_;
      if (first_extra) continue;
      if (shape_ == Shape::bad) throw Error(diagnose_row());
      extra = quote(batch_->show(row_));
      first_extra = batch_->place(row_);
    }
    if (row_follows_gap_ && skipped_gap_) throw Error(own_.at(diagnose_gaps(), own_gap_.value()));
    const std::string counts = concat("there are ", count_of(count, "prediction"), ", but ",
                                      count_of(matched, "row"), " of actuals");
    if (first_extra && own_gap_) {
      throw Error(own_.at(
          {"this empty row is not counted, so " + counts, {"write NA in it if it is a row", match_by_key()}},
          *own_gap_));
    }
    if (first_extra) {
      const Table& table = file_->table();
      throw Error(table.at({concat(counts, ", so ", extra, " is left over"),
                            cures_for_count(count == matched + 1 && !table.layout()->has_names())},
                           *first_extra));
    }
    file_->report(notes_, observer);
    order_.finish(observer);
  }

  void rewind() override {
    file_->table().rewind();
    file_index_.reset();
    own_gap_.reset();
    rows_ = 0;
    row_follows_gap_ = skipped_gap_ = false;
  }

 private:
  class Follower final : public Partners {
   public:
    explicit Follower(PositionJoin& join) : join_(join), width_(join.columns().size()) {}

    bool match(const Batch& batch) override {
      values_.clear();
      faults_.clear();
      places_.resize(batch.size());
      fatal_.reset();
      for (std::size_t row = 0; row < batch.size(); ++row) {
        const bool paired = !fatal_ && pair(batch, row);
        for (std::size_t i = 0; i < width_; ++i)
          values_.push_back(paired ? join_.values_->value(*join_.batch_, i, join_.row_) : absent_field);
      }
      values_.pad();
      return fatal_ || !faults_.empty();
    }

    Vector values(std::size_t index) const override {
      return Vector::of_texts(values_.slices(index, width_));
    }

    const Diagnostic* fault(std::size_t row) const override {
      if (fatal_ && row >= fatal_->first) throw RowError(fatal_->second);
      const auto found = std::ranges::lower_bound(faults_, row, {}, &Fault::first);
      return found != faults_.end() && found->first == row ? &found->second : nullptr;
    }

    Diagnostic locate(Diagnostic what, std::size_t row) const override {
      return join_.file_->at(std::move(what), places_[row]);
    }

   private:
    using Fault = std::pair<std::size_t, Diagnostic>;

    // Returns whether the partners' row in hand has values for this row.
    bool pair(const Batch& batch, std::size_t row) {
      const Shape shape = batch.shape(row);
      const Layout& own = batch.layout();
      if (shape == Shape::bare ||
          (shape == Shape::blank && own.width == 1 && own.is_delimited() && is_empty_line(batch, row)))
        join_.pass_gap(batch.place(row));
      if (shape != Shape::sound && shape != Shape::bad) return false;
      if (!join_.next_partner()) {
        fatal_.emplace(row, RowError(batch.place(row), join_.diagnose_end()));
        return false;
      }
      places_[row] = join_.batch_->place(join_.row_);
      if (join_.skipped_gap_ && join_.own_gap_) {
        fatal_.emplace(row, RowError(batch.place(row), join_.diagnose_gaps()));
      } else if (join_.shape_ == Shape::bad) {
        faults_.emplace_back(row, join_.diagnose_row());
      } else if (shape == Shape::sound) {
        if (auto error = join_.order_.compare(batch, row, *join_.batch_, join_.row_))
          fatal_.emplace(row, std::move(*error));
      }
      return join_.shape_ != Shape::bad;
    }

    PositionJoin& join_;
    const std::size_t width_;
    SliceBuffer values_;
    std::vector<Place> places_;
    std::vector<Fault> faults_;
    std::optional<std::pair<std::size_t, RowError>> fatal_;
  };

  // A gap is a row of bare delimiters, or a blank line in a list. A gap of the table is no row, and a gap of
  // the partners at the same place is passed with it. Gaps at different places leave the order in doubt.
  bool is_gap() const { return shape_ == Shape::bare || is_empty_line(*batch_, row_); }

  void pass_gap(Place place) {
    held_ = (held_ || next_row()) && !is_gap();
    if (held_ && !own_gap_) own_gap_ = place;
  }

  bool next_partner() {
    row_follows_gap_ = own_gap_.has_value();
    if (!std::exchange(held_, false) && !next_row()) return false;
    while (shape_ == Shape::bare) {
      skipped_gap_ = true;
      if (!next_row()) return false;
    }
    return true;
  }

  bool next_row() {
    try {
      do {
        if ((!batch_ || ++row_ == batch_->size()) && !next_batch()) return false;
        shape_ = batch_->shape(row_);
        if (shape_ == Shape::header) notes_.repeated_headers.merge({1, batch_->place(row_), {}});
      } while (shape_ == Shape::blank || shape_ == Shape::header);
    } catch (const RowError& error) {
      throw Error(file_->table().locate(error));
    }
    rows_ += shape_ != Shape::bare;
    return true;
  }

  bool next_batch() {
    row_ = 0;
    batch_ = file_->table().next_batch();
    if (batch_ && std::exchange(file_index_, batch_->file()) != batch_->file()) {
      columns().check_like(batch_->layout());
      values_.emplace(columns(), *batch_);
    }
    return batch_;
  }

  Diagnostic diagnose_gaps() const {
    return {concat("this file and ", place(file_->table().name()),
                   " have empty rows in different places, so the rows cannot be matched in order"),
            {"write NA in those that are rows, and remove the others", match_by_key()}};
  }

  Diagnostic diagnose_row() const {
    const Table& table = file_->table();
    const RowError error(batch_->place(row_), batch_->fault(row_), batch_->text(row_).value_or(""));
    return table.request().input.skip_bad ? table.at(error.diagnostic, error.place) : table.locate(error);
  }

  Diagnostic diagnose_end() const {
    return {concat("this is row ", rows_ + 1, ", but ", place(file_->table().name()), " has only ",
                   count_of(rows_, "prediction")),
            cures_for_count(false)};
  }

  std::unique_ptr<PartnerFile> file_;
  const Table& own_;
  OrderWatch order_;
  const Batch* batch_ = nullptr;
  std::optional<std::size_t> file_index_;
  std::optional<PartnerColumns::Reader> values_;  // of that file

  std::size_t row_ = 0;  // in hand
  Shape shape_ = Shape::blank;
  bool held_ = false;  // it has no partner yet
  std::uint64_t rows_ = 0;
  std::optional<Place> own_gap_;  // the table's first that has no partner
  bool row_follows_gap_ = false;
  bool skipped_gap_ = false;  // of the partners
  Notes notes_;
};

}  // namespace

std::unique_ptr<Join> join_by_position(std::unique_ptr<PartnerFile> file, const JoinTarget& target) {
  return std::make_unique<PositionJoin>(std::move(file), target);
}

}  // namespace stratfold
