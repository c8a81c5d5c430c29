// Joins by position: the joined file is read a row at a time, in step with the table.
#include "base/text/unicode.hpp"
#include "table/files/members_seen.hpp"
#include "table/join/join.hpp"
#include "table/join/join_keys.hpp"

namespace stratfold {
namespace {

Cure match_by_key() {
  return pass("--on", " with a key column to match the rows by");
}

// The name of the first column, unless that is scored.
std::optional<std::string> leading_name(const Layout& layout, const TableRequest& request) {
  const auto is_scored = [&](const Field& field) {
    return field.column == 0 && field.use < request.uses.size() &&
           (request.uses[field.use].file > 0 || request.uses[field.use].if_missing == IfMissing::unknown);
  };
  if (!layout.has_names() || layout.width == 0 || layout.names[0].empty() ||
      std::ranges::any_of(layout.fields, is_scored))
    return std::nullopt;
  return fold_case(layout.names[0]);
}

class PositionJoin final : public Join {
 public:
  using Join::Join;

  void prepare(Layout& own, const Layout& first, Observer& /*observer*/) override {
    if (&own == &first) {
      const std::optional<std::string> name = leading_name(layout(), request_);
      compares_ = name && name == leading_name(own, request_);
      if (compares_) add_guard(*file_.layout(), layout().names[0]);
      records_ = layout().format->records(layout(), layout(), request_);
      guards_.emplace(layout(), values_, request_);
      chunks_.emplace(file_.source(), layout().dialect, request_.tuning.chunk_bytes, schedule_);
    }
    if (own.width == 1) own.dialect.keeps_blank_lines = true;  // they are still no rows, but they are seen
    if (compares_ && !has_guard(own)) add_guard(own, first.names[0]);
  }

  std::unique_ptr<Partners> partners(const Layout& own) override {
    return std::make_unique<Follower>(*this, own);
  }

  void finish(Observer& observer) override {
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
    members.require(layout());
    if (row_follows_gap_ && skipped_gap_) throw RowError(own_gap_.value(), diagnose_gaps());
    const std::string counts = concat("there are ", count_of(count, "prediction"), ", but ",
                                      count_of(matched, "row"), " of actuals");
    if (line && own_gap_) {
      throw RowError(*own_gap_, {"this empty row is not counted, so " + counts,
                                 {"write NA in it if it is a row", match_by_key()}});
    }
    if (line) {
      throw Error(file_.name(), *line, concat(counts, ", so ", extra, " is left over"),
                  count_cures(count == matched + 1 && !layout().has_names()));
    }
    notes_.warn([&](Place at) { return place(file_.name(), file_.line_of(at)); }, false, observer);
  }

 private:
  class Follower final : public Partners {
   public:
    Follower(PositionJoin& join, const Layout& own)
        : join_(join), own_(own), guards_(own, own.fields.size() - join.compares_, join.request_) {}

    bool match(const Records& records) override {
      records_ = &records;
      guards_.start(records);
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
      if (fatal_ && row >= fatal_->first) throw RowError(records_->place(fatal_->first), fatal_->second);
      const auto found = std::ranges::lower_bound(faults_, row, {}, &Fault::first);
      return found != faults_.end() && found->first == row ? &found->second : nullptr;
    }

    Diagnostic locate(Diagnostic what, std::size_t row) const override {
      return join_.at_line(std::move(what), lines_[row]);
    }

   private:
    using Fault = std::pair<std::size_t, Diagnostic>;

    // Returns whether the joined file's row in hand has values for this record.
    bool pair(std::size_t row) {
      const Shape shape = records_->shape(row);
      if (shape == Shape::bare || (shape == Shape::blank && own_.width == 1 && !own_.has_members &&
                                   trim(records_->text(row)).empty()))
        join_.pass_gap(records_->place(row));
      if (shape != Shape::sound && shape != Shape::bad) return false;
      if (!join_.next_partner()) {
        fatal_.emplace(row, join_.diagnose_end(own_));
        return false;
      }
      lines_[row] = join_.line_;
      if (join_.skipped_gap_ && join_.own_gap_) {
        fatal_.emplace(row, join_.diagnose_gaps());
      } else if (join_.shape_ == Shape::bad) {
        faults_.emplace_back(row, join_.diagnose_row());
      } else if (join_.compares_ && shape == Shape::sound &&
                 guards_.key(row) != join_.guards_->key(join_.row_)) {
        fatal_.emplace(row, diagnose_order(row));
      }
      return join_.shape_ != Shape::bad;
    }

    Diagnostic diagnose_order(std::size_t row) {
      const std::string& name = own_.names[0];
      const Spelling& spelling = join_.request_.spelling;
      const bool alike =
          spelling.loose_form(guards_.key(row)) == spelling.loose_form(join_.guards_->key(join_.row_));
      Diagnostic what{concat(printable(name, 40), " is ", guards_.show(row), " here, but ",
                             join_.guards_->show(join_.row_), " at ", place(join_.file_.name(), join_.line_),
                             ", so the rows may not be in one order"),
                      {pass("--on", concat(' ', quote(name), " to match them by it"))}};
      if (alike) what.cures.insert(what.cures.begin(), pass("--loose", " if these are the same"));
      return what;
    }

    PositionJoin& join_;
    const Layout& own_;
    JoinKeys guards_;
    const Records* records_ = nullptr;
    SliceBuffer values_;
    std::vector<std::uint64_t> lines_;
    std::vector<Fault> faults_;
    std::optional<Fault> fatal_;
  };

  // The guard is a first column that must agree; it is the last field, of no use.
  bool has_guard(const Layout& layout) const {
    return !layout.fields.empty() && layout.fields.back().use == request_.uses.size();
  }

  void add_guard(Layout& layout, const std::string& name) const {
    layout.fields.push_back({request_.uses.size(), layout.has_members ? member_column(layout, name) : 0});
  }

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
      throw Error(locate(error));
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
    guards_->start(*records_);
    return true;
  }

  Diagnostic diagnose_row() const {
    const RowError error(records_->place(row_), records_->fault(row_), records_->text(row_));
    return request_.skip_bad ? error.diagnostic.at(file_.name(), line_) : locate(error);
  }

  Diagnostic diagnose_end(const Layout& own) const {
    Diagnostic what{concat("this is row ", rows_ + 1, ", but ", place(file_.name()), " has only ",
                           count_of(rows_, "prediction")),
                    count_cures(false)};
    if (own.header_in_doubt)
      what.cures.insert(what.cures.begin(), "if the first row is a header, give its name to -a");
    return what;
  }

  static Cures count_cures(bool header_is_likely) {
    return {header_is_likely ? "if the first row is a header, make it the name that -p asks for"
                             : "check that the files belong together",
            match_by_key()};
  }

  const std::size_t values_ = layout().fields.size();
  bool compares_ = false;
  std::unique_ptr<Records> records_;
  std::optional<JoinKeys> guards_;
  Schedule schedule_;
  std::optional<ChunkReader> chunks_;
  Chunk chunk_;
  bool in_chunk_ = false;
  bool all_regular_ = true;
  std::uint64_t chunk_line_ = layout().data_line;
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

std::unique_ptr<Join> join_by_position(const std::string& path, TableRequest request, Observer& observer) {
  return std::make_unique<PositionJoin>(path, std::move(request), observer);
}

}  // namespace stratfold
