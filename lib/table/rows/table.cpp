#include "table/rows/table.hpp"

#include "base/io/threads.hpp"
#include "table/join/joins.hpp"
#include "table/lint/totals.hpp"

namespace stratfold {
namespace {

template <class... Arguments>
std::function<void(Arguments...)> in_turn(const std::function<void(Arguments...)>& first,
                                          const std::function<void(Arguments...)>& second) {
  if (!first || !second) return first ? first : second;
  return [first, second](Arguments... arguments) {
    first(arguments...);
    second(arguments...);
  };
}

const UnmatchedRows::Row* first_unmatched(const std::vector<std::unique_ptr<Rows>>& readers) {
  const UnmatchedRows::Row* first = nullptr;
  for (const std::unique_ptr<Rows>& rows : readers) {
    const auto* const own = rows && rows->unmatched().first() ? &*rows->unmatched().first() : nullptr;
    if (own && (!first || own->error.place < first->error.place)) first = own;
  }
  return first;
}

// To count a whole group as wrong, when it was never run, would answer another question.
Diagnostic diagnose_unmatched(const UnmatchedRows::Row& row,
                              const std::vector<std::unique_ptr<Rows>>& readers) {
  Diagnostic what = row.error.diagnostic;
  const auto has_partner_beside = [&](const std::unique_ptr<Rows>& rows) {
    return rows && rows->unmatched().has_partner_beside(row, rows->keys());
  };
  if (!row.group || std::ranges::any_of(readers, has_partner_beside)) return what;
  what.problem += concat(", nor for any other row of ", quote_key(*row.group));
  what.cures = {"run the model on that group", "take the group out of the input"};
  return what;
}

}  // namespace

Pass both(const Pass& first, const Pass& second) {
  return {in_turn(first.add, second.add), in_turn(first.end_chunk, second.end_chunk),
          in_turn(first.finish, second.finish), in_turn(first.begin, second.begin)};
}

Table::Table(TableRequest request, Observer& observer)
    : request_(with_joined_files_in_place(std::move(request))),
      observer_(observer),
      files_(own_request_, observer),
      joins_(std::make_unique<Joins>(request_, own_request_, files_)) {
  if (request_.files.empty()) request_.files = {"-"};
  if (std::ranges::count(request_.joined_files, "-") + (std::ranges::count(request_.files, "-") > 0) > 1)
    throw UsageError("standard input can be only one of the files", {"name a file for the other"});
  if (!request_.joined_files.empty() && request_.join_keys.empty()) request_.tuning.threads = 1;
  own_request_ = request_for_file(request_, 0);
}

Table::~Table() = default;

void Table::read(const Pass& pass) {
  Readers readers(threads());
  rows_numbered_ = 0;
  for (std::size_t index = 0; index < files_.size(); ++index) {
    read_before_ ? read_again(index, pass, readers) : read_first(index, pass, readers);
    files_[index].end_pass();
    files_[index].drop_head();
    files_.load_ahead();
  }
  std::vector<std::size_t> working;
  for (std::size_t thread = 0; thread < readers.size(); ++thread) {
    if (!readers[thread]) continue;
    working.push_back(thread);
    if (!read_before_) notes_.merge(readers[thread]->notes());
  }
  if (!std::exchange(read_before_, true) && layout()) end_first_pass(readers);
  run_side_by_side(working.size(), [&](std::size_t i) {
    readers[working[i]]->end_reading();
    if (pass.finish) pass.finish(working[i], *readers[working[i]]);
    readers[working[i]].reset();
  });
}

void Table::read_first(std::size_t index, const Pass& pass, Readers& readers) {
  TableFile& input = files_.open(index);
  Layout* const own = input.layout();
  if (!own) return;
  if (own == layout()) begin(index, pass);
  input.check_header(observer_);
  for (const auto& join : joins_->all()) join->prepare(*own, *layout(), observer_);
  if (!joins_->all().empty()) input.bytes().watch(observer_);

  std::optional<RowError> fault;
  try {
    read_rows(index, pass, readers);
  } catch (const RowError& error) {
    fault = error;
  }
  if (const std::optional<RowError> first = first_fault(std::move(fault), readers))
    throw Error(files_[file_index(first->place)].locate(*first));
  note_file(*own, readers);
}

void Table::read_again(std::size_t index, const Pass& pass, Readers& readers) {
  if (!files_[index].layout()) return;
  try {
    read_rows(index, pass, readers);
  } catch (const RowError&) {
    throw_changed(files_[index].name());
  }
}

// What the first file's head settles holds for the later files too.
void Table::begin(std::size_t first_file, const Pass& pass) {
  const Layout& first = *layout();
  for (const SpreadArray& array : first.spread_arrays)
    own_request_.uses[array.use].array_length = array.length;
  joins_->open(first_file, observer_);
  if (!first.is_delimited() && request_.joined_files.empty()) request_.spelling.decimal_comma = false;
  first_sources_ = joins_->sources_of(files_[first_file]);
  if (pass.begin) pass.begin();
}

void Table::read_rows(std::size_t index, const Pass& pass, Readers& readers) {
  TableFile& input = files_[index];
  const Layout& own = *input.layout();
  const std::vector<ColumnSource> sources = joins_->sources_of(input);
  input.read_chunks([&](std::size_t thread, const Chunk& chunk, Schedule& schedule) {
    if (!readers[thread]) readers[thread] = std::make_unique<Rows>(request_);
    Rows& rows = *readers[thread];
    if (!rows.is_in(own))
      rows.start_file(own, index, joins_->records_of(input), sources, joins_->partners_of(input));
    std::uint64_t rows_before = 0;
    if (request_.numbers_rows) {
      const std::uint64_t count = rows.count_rows(chunk, input.number_of(chunk));
      const auto take_numbers = [&] { rows_before = std::exchange(rows_numbered_, rows_numbered_ + count); };
      if (!schedule.in_order(Step::number, chunk.number, take_numbers)) return;
    }
    rows.start_chunk(chunk, input.number_of(chunk), rows_before);
    bool all_regular = true;
    while (rows.next()) {
      all_regular &= rows.records().all_regular();
      pass.add(thread, rows);
    }
    if (pass.end_chunk) pass.end_chunk(thread, {chunk, own, schedule});
    input.end_chunk(chunk, rows.records(), all_regular);
  });
}

// A repeated key does not stop the threads, since one of them may yet meet an earlier repetition.
std::optional<RowError> Table::first_fault(std::optional<RowError> fault, const Readers& readers) const {
  for (const auto& join : joins_->all()) {
    if (std::optional<RowError> repeated = join->repeated_key();
        repeated && (!fault || repeated->place <= fault->place))
      fault = std::move(repeated);
  }
  const UnmatchedRows::Row* const unmatched = first_unmatched(readers);
  if (fault && unmatched && unmatched->error.place < fault->place) return unmatched->error;
  return fault;
}

void Table::note_file(const Layout& own, const Readers& readers) {
  const Rows::LastRow* last = nullptr;
  for (const auto& rows : readers) {
    if (!rows || !rows->is_in(own)) continue;
    members_.add(rows->records(), own);
    if (rows->last_row() && (!last || last->place < rows->last_row()->place)) last = &*rows->last_row();
  }
  if (last && own.is_delimited() && looks_like_totals(last->text, own, request_.uses))
    totals_.merge({1, last->place, {quote(own.form.to_utf8(last->text))}});
}

void Table::end_first_pass(const Readers& readers) {
  members_.require(*layout(), own_request_, observer_);
  for (const auto& join : joins_->all()) join->doubt_keys(files_, observer_);
  if (const UnmatchedRows::Row* const row = first_unmatched(readers)) {
    observer_.stop_if_in_doubt();
    throw Error(at(diagnose_unmatched(*row, readers), row->error.place));
  }
  for (const auto& join : joins_->all()) join->finish(files_, observer_);

  bool has_titles = false;
  for (std::size_t index = 0; index < files_.size(); ++index) {
    files_[index].check_reading(observer_);
    has_titles = has_titles || files_[index].warn_of_titles(observer_);
  }
  for (const auto& join : joins_->all()) {
    if (!join->file()) continue;
    join->file()->check_reading(observer_);
    join->file()->warn_of_titles(observer_);
  }
  notes_.report([this](const Diagnostic& what, Place place) { return at(what, place); }, observer_);
  if (totals_.count > 0) {
    observer_.doubt(Doubt::totals, at({concat("the last row, ", totals_.what.problem, ", looks like totals"),
                                       {"remove it if it is"}},
                                      totals_.first));
  }
}

const std::vector<std::string>& Table::model_names() const {
  return joins_->model_names();
}

std::uint64_t Table::absent_keys(std::size_t model) const {
  const std::optional<std::size_t> join = joins_->join_of_model(model);
  return join && *join < notes_.absent_keys.size() ? notes_.absent_keys[*join] : 0;
}

void Table::each_file(const std::function<void(TableFile&)>& work) {
  for (std::size_t index = 0; index < files_.size(); ++index) {
    if (files_[index].layout()) work(files_[index]);
  }
}

std::vector<BoundField> Table::fields_of_use(std::size_t use) const {
  std::vector<BoundField> fields;
  for (const ColumnSource& source : first_sources_) {
    if (source.use == use) fields.push_back(source.field);
  }
  return fields;
}

std::size_t Table::key_fields(IfMissing kind) const {
  std::size_t count = 0;
  for (std::size_t use = 0; use < request_.uses.size(); ++use) {
    if (request_.uses[use].in_key && request_.uses[use].type == ColumnUse::Type::text &&
        request_.uses[use].if_missing == kind)
      count += fields_of_use(use).size();
  }
  return count;
}

std::string Table::name() const {
  const std::string& first = files_[0].name();
  return files_.size() == 1 ? first : concat(first, " and the other files");
}

}  // namespace stratfold
