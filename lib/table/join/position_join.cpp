// Joins by position: the joined file is read a row at a time, in step with the table.
#include "table/files/members_seen.hpp"
#include "table/join/join.hpp"
#include "table/join/order_watch.hpp"

namespace stratfold {
namespace {

Cure match_by_key() {
  return pass("--on", " with a key column to match the rows by");
}

class PositionJoin final : public Join {
 public:
  explicit PositionJoin(std::unique_ptr<JoinedFile> joined) : joined_(std::move(joined)) {}

  const Layout& layout() const override { return joined_->layout(); }
  const TableFile* file() const override { return &file_; }

  void prepare(Layout& own, const Layout& first, Observer& /*observer*/) override {
    if (&own == &first) {
      order_.emplace(*joined_, first);
      records_ = layout().format->records(layout(), layout(), joined_->request);
      chunks_ = &file_.start(schedule_);
    }
    if (own.width == 1) own.dialect.keeps_blank_lines = true;  // they are still no rows, but they are seen
    order_->start_file(own);
  }

  std::unique_ptr<Partners> partners(const Layout& own) override {
    return std::make_unique<Follower>(*this, own);
  }

  void finish(const TableFiles& own, Observer& observer) override {
    const std::uint64_t matched = rows_ - held_;
    std::optional<std::uint64_t> line;
    std::string extra;
    std::uint64_t count = matched;
    while (std::exchange(held_, false) || next_row()) {
      skipped_gap_ |= is_gap();
      if (is_gap()) continue;
      if (!line && shape_ == Shape::bad) throw Error(diagnose_row());
      if (!line) extra = quote(layout().form.to_utf8(records_->text(row_)));
      if (!line) line = line_;
      count = rows_;
    }
    MembersSeen members;
    members.add(*records_, layout());
    members.require(layout(), joined_->request, observer);
    if (row_follows_gap_ && skipped_gap_) throw Error(own.at(diagnose_gaps(), own_gap_.value()));
    const std::string counts = concat("there are ", count_of(count, "prediction"), ", but ",
                                      count_of(matched, "row"), " of actuals");
    if (line && own_gap_) {
      throw Error(own.at(
          {"this empty row is not counted, so " + counts, {"write NA in it if it is a row", match_by_key()}},
          *own_gap_));
    }
    if (line) {
      throw Error(file_.name(), *line, concat(counts, ", so ", extra, " is left over"),
                  count_cures(count == matched + 1 && !layout().has_names()));
    }
    joined_->warn(notes_, observer);
    order_->finish(own, observer);
  }

 private:
  class Follower final : public Partners {
   public:
    Follower(PositionJoin& join, const Layout& own) : join_(join), own_(own) {}

    bool match(const Records& records) override {
      records_ = &records;
      join_.order_->start_own(records);
      values_.clear();
      faults_.clear();
      lines_.assign(records.size(), 0);
      fatal_.reset();
      for (std::size_t row = 0; row < records.size(); ++row) {
        const bool paired = !fatal_ && pair(row);
        for (std::size_t i = 0; i < join_.values_; ++i)
          values_.push_back(paired ? join_.fields_[i][join_.row_] : absent_field);
      }
      values_.pad();
      return fatal_ || !faults_.empty();
    }

    Slices field(std::size_t index) const override { return values_.slices(index, join_.values_); }

    const Diagnostic* fault(std::size_t row) const override {
      if (fatal_ && row >= fatal_->first) throw RowError(fatal_->second);
      const auto found = std::ranges::lower_bound(faults_, row, {}, &Fault::first);
      return found != faults_.end() && found->first == row ? &found->second : nullptr;
    }

    Diagnostic locate(Diagnostic what, std::size_t row) const override {
      return join_.joined_->at_line(std::move(what), lines_[row]);
    }

   private:
    using Fault = std::pair<std::size_t, Diagnostic>;

    // Returns whether the joined file's row in hand has values for this record.
    bool pair(std::size_t row) {
      const Shape shape = records_->shape(row);
      if (shape == Shape::bare || (shape == Shape::blank && own_.width == 1 && own_.is_delimited() &&
                                   trim(records_->text(row)).empty()))
        join_.pass_gap(records_->place(row));
      if (shape != Shape::sound && shape != Shape::bad) return false;
      if (!join_.next_partner()) {
        fatal_.emplace(row, RowError(records_->place(row), join_.diagnose_end()));
        return false;
      }
      lines_[row] = join_.line_;
      if (join_.skipped_gap_ && join_.own_gap_) {
        fatal_.emplace(row, RowError(records_->place(row), join_.diagnose_gaps()));
      } else if (join_.shape_ == Shape::bad) {
        faults_.emplace_back(row, join_.diagnose_row());
      } else if (shape == Shape::sound) {
        if (auto error = join_.order_->compare(*records_, row, join_.row_, join_.line_))
          fatal_.emplace(row, std::move(*error));
      }
      return join_.shape_ != Shape::bad;
    }

    PositionJoin& join_;
    const Layout& own_;
    const Records* records_ = nullptr;
    SliceBuffer values_;
    std::vector<std::uint64_t> lines_;
    std::vector<Fault> faults_;
    std::optional<std::pair<std::size_t, RowError>> fatal_;
  };

  // A gap is a row of bare delimiters, or a blank line in a list. The table's are not counted. But one in
  // each file at the same place may well be a row, and at different places they leave the order in doubt.
  bool is_gap() const { return shape_ == Shape::bare || trim(records_->text(row_)).empty(); }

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

  Diagnostic diagnose_gaps() const {
    return {concat("this file and ", place(file_.name()),
                   " have empty rows in different places, so the rows cannot be matched in order"),
            {"write NA in those that are rows, and remove the others", match_by_key()}};
  }

  bool next_row() {
    try {
      do {
        if (++row_ >= size_ && !next_batch()) return false;
        shape_ = records_->shape(row_);
        if (shape_ == Shape::header) notes_.repeated_headers.merge({1, records_->place(row_), {}});
      } while (shape_ == Shape::blank || shape_ == Shape::header);
    } catch (const RowError& error) {
      throw Error(joined_->locate(error));
    }
    rows_ += shape_ != Shape::bare;
    line_ = chunk_line_ + records_->place(row_).line;
    return true;
  }

  bool next_batch() {
    row_ = size_ = 0;
    while (!in_chunk_ || !records_->next()) {
      if (in_chunk_) {
        file_.end_chunk(chunk_, *records_, std::exchange(all_regular_, true));
        chunk_line_ += records_->lines();
      }
      in_chunk_ = chunks_->next(chunk_);
      if (!in_chunk_) return false;
      records_->start(chunk_, file_.number_of(chunk_));
    }
    size_ = records_->size();
    all_regular_ &= records_->all_regular();
    for (std::size_t i = 0; i < values_; ++i) fields_[i] = records_->field(i);
    order_->start_joined(*records_);
    return true;
  }

  Diagnostic diagnose_row() const {
    const RowError error(records_->place(row_), records_->fault(row_), records_->text(row_));
    return joined_->request.skip_bad ? error.diagnostic.at(file_.name(), line_) : joined_->locate(error);
  }

  Diagnostic diagnose_end() const {
    return {concat("this is row ", rows_ + 1, ", but ", place(file_.name()), " has only ",
                   count_of(rows_, "prediction")),
            count_cures(false)};
  }

  static Cures count_cures(bool header_is_likely) {
    return {header_is_likely ? "if the first row is a header, make it the name that -p asks for"
                             : "check that the files belong together",
            match_by_key()};
  }

  Schedule schedule_;
  std::unique_ptr<JoinedFile> joined_;
  TableFile& file_ = joined_->file;
  const std::size_t values_ = joined_->layout().fields.size();
  std::unique_ptr<Records> records_;
  std::optional<OrderWatch> order_;
  Source* chunks_ = nullptr;
  Chunk chunk_;
  bool in_chunk_ = false;
  bool all_regular_ = true;
  std::uint64_t chunk_line_ = joined_->layout().data_line;
  std::vector<Slices> fields_{values_};
  std::size_t size_ = 0;

  std::size_t row_ = 0;  // in hand
  Shape shape_ = Shape::blank;
  std::uint64_t line_ = 0;
  bool held_ = false;  // it has no partner yet
  std::uint64_t rows_ = 0;
  std::optional<Place> own_gap_;  // the table's first that has no partner
  bool row_follows_gap_ = false;
  bool skipped_gap_ = false;  // of the joined file
  Notes notes_;
};

}  // namespace

std::unique_ptr<Join> join_by_position(std::unique_ptr<JoinedFile> joined) {
  return std::make_unique<PositionJoin>(std::move(joined));
}

}  // namespace stratfold
