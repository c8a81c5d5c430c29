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
  if (!std::exchange(read_before_, true) && layout()) end_first_pass();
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
  if (own->header_in_doubt && request_.copies_rows) {
    throw Error(input.name(), own->first_line, "the first row looks like a header",
                {"pass -H if it is one", "--no-header if it is data"});
  }
  for (const auto& join : joins_->all()) join->prepare(*own, *layout(), observer_);
  if (!joins_->all().empty()) input.bytes().watch(observer_);

  std::optional<RowError> fault;
  try {
    read_rows(index, pass, readers);
  } catch (const RowError& error) {
    fault = error;
  }
  if (const std::optional<RowError> first = first_fault(std::move(fault)))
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
  for (std::size_t index = 0; index < own_request_.uses.size(); ++index) {
    ColumnUse& use = own_request_.uses[index];
    if (!use.only_if_single || !use.columns.empty()) continue;
    if (std::ranges::count(first.fields, index, &Field::use) > 0) use.single_name = first.names.front();
    if (!use.single_name) use.take = ColumnUse::Take::none;
  }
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
      rows.start_file(own, *layout(), index, joins_->records_of(input), sources, joins_->partners_of(input));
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
std::optional<RowError> Table::first_fault(std::optional<RowError> fault) const {
  for (const auto& join : joins_->all()) {
    if (std::optional<RowError> repeated = join->repeated_key();
        repeated && (!fault || repeated->place <= fault->place))
      fault = std::move(repeated);
  }
  return fault;
}

void Table::note_file(const Layout& own, const Readers& readers) {
  const Rows::LastRow* last = nullptr;
  for (const auto& rows : readers) {
    if (!rows || !rows->is_in(own)) continue;
    members_.add(rows->records(), own);
    if (rows->contents_seen()) compared_members_.add(*rows->contents_seen(), own);
    if (rows->last_row() && (!last || last->place < rows->last_row()->place)) last = &*rows->last_row();
  }
  if (last && own.is_delimited() && looks_like_totals(last->text, own, request_.uses))
    totals_.merge({1, last->place, {quote(own.form.to_utf8(last->text))}});
}

void Table::end_first_pass() {
  members_.require(*layout(), own_request_, observer_);
  for (const auto& join : joins_->all()) join->finish(files_, observer_);
  for (const TableFile::Doubt kind :
       {TableFile::titles, TableFile::header, TableFile::open_quote, TableFile::commas}) {
    std::optional<Diagnostic> doubt;
    for (std::size_t index = 0; index < files_.size() && !doubt; ++index) doubt = files_[index].doubt(kind);
    if (doubt) observer_.warn(*doubt);
    for (const auto& join : joins_->all()) {
      if (const auto joined = join->file() ? join->file()->doubt(kind) : std::nullopt)
        observer_.warn(*joined);
    }
  }
  if (const std::optional<Diagnostic> difference = compared_members_.difference())
    observer_.warn(*difference);
  notes_.warn([this](Place place) { return locate(place); }, !request_.spelling.decimal_comma, observer_);
  if (totals_.count > 0) {
    observer_.warn(concat(locate(totals_.first), ": the last row, ", totals_.what.problem,
                          ", looks like totals, but is read as data"),
                   {"remove it if it is not"});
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
