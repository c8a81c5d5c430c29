#include "score/pairing/matcher.hpp"

#include <algorithm>

namespace stratfold {

std::vector<ColumnSource> paired_sources(std::span<const ColumnSource> own, const Joins& joins,
                                         const JoinUses& uses) {
  std::vector<ColumnSource> sources(own.begin(), own.end());
  std::size_t unbound = 0;
  std::size_t vectors = own.size();
  for (const std::unique_ptr<Join>& join : joins) {
    for (ColumnSource brought : join->columns().sources()) {
      brought.vector += vectors;
      if (brought.use == uses.predictions) sources.push_back(brought);
      if (uses.is_scored(brought.use)) continue;
      while (sources[unbound].field.layout) ++unbound;
      sources[unbound] = brought;
    }
    vectors += join->columns().size();
  }
  std::ranges::stable_sort(sources, {}, &ColumnSource::use);
  return sources;
}

void Matcher::start_file(const Batch& batch, Rows& rows) {
  rows_ = &rows;
  partners_.clear();
  join_of_vector_.clear();
  for (const std::unique_ptr<Join>& join : joins_) {
    join_of_vector_.resize(join_of_vector_.size() + join->columns().size(), partners_.size());
    partners_.push_back(join->partners(batch));
  }
  const std::vector<ColumnSource> sources = paired_sources(batch.sources(), joins_, target_.uses);
  const auto borrowed = std::ranges::find_if(sources, [&](const ColumnSource& source) {
    return source.vector >= batch.sources().size() && source.use != target_.uses.predictions;
  });
  if (borrowed != sources.end()) borrowed_ = borrowed->field;
  rows.start_file(batch, sources);
}

void Matcher::decode(Batch& batch, Rows& rows) {
  if (!rows.is_in(batch.layout())) start_file(batch, rows);
  any_fault_ = false;
  for (std::size_t join = 0; join < joins_.size(); ++join) {
    any_fault_ |= partners_[join]->match(batch);
    for (std::size_t index = 0; index < joins_[join]->columns().size(); ++index)
      batch.add_vector(partners_[join]->values(index));
  }
  rows.decode(batch, this);
  if (borrowed_ && !partners_.front()->all_matched()) settle_borrowed(rows);
  for (std::size_t join = 0; join < joins_.size() && target_.uses.keys; ++join) note_partners(join);
}

const Diagnostic* Matcher::fault(std::size_t row) const {
  for (const std::unique_ptr<Partners>& partners : partners_) {
    if (const Diagnostic* const what = partners->fault(row)) return what;
  }
  return nullptr;
}

std::optional<Diagnostic> Matcher::locate(std::size_t vector, std::size_t row,
                                          const std::function<Diagnostic()>& diagnose) {
  const std::size_t join = join_of_vector_[vector - rows_->batch().sources().size()];
  const auto located = [&] { return partners_[join]->locate(diagnose(), row); };
  if (partners_[join]->is_matched(row) || target_.table.request().input.skip_bad) return located();
  keep_unmatched(row, join, located);
  return std::nullopt;
}

void Matcher::keep_unmatched(std::size_t row, std::size_t join, const std::function<Diagnostic()>& diagnose) {
  const Place place = rows_->batch().place(row);
  if (unmatched_ && unmatched_->error.place <= place) return;
  unmatched_ = {RowError(place, diagnose()), join, std::nullopt};
  const KeyCoder& groups = rows_->keys();
  if (groups.columns() > 0 && !borrowed_) groups.append_key(groups.ids()[row], unmatched_->group.emplace());
}

// A group or a fold that the partners bring is unknown for a row without one.
void Matcher::settle_borrowed(Rows& rows) {
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (partners_.front()->is_matched(row)) continue;
    const RowStatus status = rows.status(row);
    if (status == RowStatus::idle || status == RowStatus::dropped) continue;
    const auto diagnose = [&] {
      Diagnostic what = partners_.front()->locate({}, row);
      what.problem += concat(", and so no value in ", borrowed_->describe());
      return what;
    };
    if (status == RowStatus::full)
      target_.table.request().input.skip_bad ? rows.reject_judged(row, diagnose())
                                             : keep_unmatched(row, 0, diagnose);
    rows.set_aside(row);
  }
}

void Matcher::note_partners(std::size_t join) {
  const Partners& partners = *partners_[join];
  const bool all_matched = partners.all_matched();
  const KeyCoder& groups = rows_->keys();
  if (all_matched && groups.columns() == 0) return;
  has_partner_[join].resize(groups.size());
  for (std::size_t row = 0; row < rows_->size(); ++row) {
    const bool is_matched = all_matched || partners.is_matched(row);
    has_partner_[join][groups.ids()[row]] |= is_matched;
    absent_keys_[join] += !is_matched && rows_->status(row) == RowStatus::full;
  }
}

bool Matcher::has_partner_beside(const UnmatchedRow& row) const {
  for (std::uint32_t id = 0; id < has_partner_[row.join].size(); ++id) {
    if (!has_partner_[row.join][id]) continue;
    std::string group;
    rows_->keys().append_key(id, group);
    if (group == row.group) return true;
  }
  return false;
}

const UnmatchedRow* first_unmatched(std::span<const Matcher> matchers) {
  const UnmatchedRow* first = nullptr;
  for (const Matcher& matcher : matchers) {
    const std::optional<UnmatchedRow>& own = matcher.unmatched();
    if (own && (!first || own->error.place < first->error.place)) first = &*own;
  }
  return first;
}

// To count a whole group as wrong, when it was never run, would answer another question.
Diagnostic diagnose_unmatched(const UnmatchedRow& row, std::span<const Matcher> matchers) {
  Diagnostic what = row.error.diagnostic;
  if (!row.group ||
      std::ranges::any_of(matchers, [&](const Matcher& matcher) { return matcher.has_partner_beside(row); }))
    return what;
  what.problem += concat(", nor for any other row of ", quote_key(*row.group));
  what.cures = {"run the model on that group", "take the group out of the input"};
  return what;
}

}  // namespace stratfold
