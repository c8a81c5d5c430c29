#include "table/rows/table.hpp"

#include "base/io/threads.hpp"
#include "base/text/nearest.hpp"
#include "table/files/agreement.hpp"
#include "table/join/join.hpp"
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

Table::Table(TableRequest request, Observer& observer) : request_(std::move(request)), observer_(observer) {
  if (request_.files.empty()) request_.files = {"-"};
  if (std::ranges::count(request_.joined_files, "-") + (std::ranges::count(request_.files, "-") > 0) > 1)
    throw UsageError("standard input can be only one of the files", {"name a file for the other"});
  if (!request_.joined_files.empty() && request_.join_keys.empty()) request_.tuning.threads = 1;
  own_request_ = request_for_file(request_, 0);
}

Table::~Table() = default;

void Table::read(const Pass& pass) {
  Readers readers(threads());
  for (std::size_t index = 0; index < request_.files.size(); ++index) {
    read_before_ ? read_again(index, pass, readers) : read_first(index, pass, readers);
    inputs_[index].close();
  }
  std::vector<std::size_t> working;
  for (std::size_t thread = 0; thread < readers.size(); ++thread) {
    if (!readers[thread]) continue;
    working.push_back(thread);
    if (!read_before_) notes_.merge(readers[thread]->notes());
  }
  if (!std::exchange(read_before_, true) && first_) end_first_pass();
  run_side_by_side(working.size(), [&](std::size_t i) {
    readers[working[i]]->end_reading();
    if (pass.finish) pass.finish(working[i], *readers[working[i]]);
    readers[working[i]].reset();
  });
}

void Table::read_first(std::size_t index, const Pass& pass, Readers& readers) {
  const std::uint32_t first_chunk = inputs_.empty() ? 0 : inputs_.back().end_of_chunks();
  TableFile& input = inputs_.emplace_back(request_.files[index], own_request_, first_chunk, observer_);
  Layout* const own = input.layout();
  if (!own) return;
  if (!first_) first_ = &input;
  check_agreement(*own, *layout(), own_request_);
  if (first_ == &input) open_joins(*own);
  if (own->has_members && joins_.empty()) request_.spelling.decimal_comma = false;
  if (first_ == &input && pass.begin) pass.begin();
  if (own->header_in_doubt && request_.copies_rows) {
    throw Error(input.name(), own->first_line, "the first row looks like a header",
                {"pass -H if it is one", "--no-header if it is data"});
  }
  for (const auto& join : joins_) join->prepare(*own, *layout(), observer_);
  if (!joins_.empty()) input.bytes().watch(observer_);

  std::optional<RowError> fault;
  try {
    read_rows(index, pass, readers);
  } catch (const RowError& error) {
    fault = error;
  }
  if (const std::optional<RowError> first = first_fault(std::move(fault))) throw Error(input.locate(*first));
  for (const auto& rows : readers) {
    if (rows && rows->is_in(*own)) members_.add(rows->records(), *own);
  }
  if (!own->has_members) note_totals(input, readers);
}

void Table::read_again(std::size_t index, const Pass& pass, Readers& readers) {
  inputs_[index].reopen(observer_);
  if (!inputs_[index].layout()) return;
  try {
    read_rows(index, pass, readers);
  } catch (const RowError&) {
    throw_changed(inputs_[index].name());
  }
}

void Table::open_joins(Layout& own) {
  for (const std::string& path : request_.joined_files) {
    TableRequest request = joins_.empty() ? request_for_file(request_, 1, own.foreign_fields)
                                          : request_for_file(request_, joins_.size() + 1);
    request.beside = own.dialect;
    joins_.push_back(
        (request_.join_keys.empty() ? join_by_position : join_by_key)(path, std::move(request), observer_));
    const Layout& joined = joins_.back()->layout();
    if (own.has_members) {
      // What neither head has may be in a later row.
      for (const ForeignField& field : joined.foreign_fields) member_column(own, field.name);
      resolve_columns(own, own_request_);
    } else if (!joined.foreign_fields.empty()) {
      std::vector<std::string> names = own.names;
      names.insert(names.end(), joined.names.begin(), joined.names.end());
      const std::string& name = joined.foreign_fields.front().name;
      throw Error(own.file, own.first_line,
                  concat("no column is called ", quote(name), ", here or in ", place(joined.file)),
                  {did_you_mean(name, names).value_or("pick one of " + quote_some(names, 30))});
    }
  }
}

void Table::read_rows(std::size_t index, const Pass& pass, Readers& readers) {
  TableFile& input = inputs_[index];
  const Layout& own = *input.layout();
  const std::vector<ColumnSource> sources = sources_of(own);
  input.read_chunks([&](std::size_t thread, const Chunk& chunk, Schedule& schedule) {
    if (!readers[thread]) readers[thread] = std::make_unique<Rows>(request_);
    Rows& rows = *readers[thread];
    if (!rows.is_in(own)) {
      std::vector<std::unique_ptr<Partners>> partners;
      partners.reserve(joins_.size());
      for (const auto& join : joins_) partners.push_back(join->partners(own));
      rows.start_file(own, *layout(), index, sources, std::move(partners));
    }
    rows.start_chunk(chunk, input.number_of(chunk));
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
  for (const auto& join : joins_) {
    if (std::optional<RowError> repeated = join->repeated_key();
        repeated && (!fault || repeated->place <= fault->place))
      fault = std::move(repeated);
  }
  return fault;
}

void Table::note_totals(const TableFile& input, const Readers& readers) {
  const Rows::LastRow* last = nullptr;
  for (const auto& rows : readers) {
    if (!rows || !rows->last_row() || !rows->is_in(*input.layout())) continue;
    if (!last || last->place < rows->last_row()->place) last = &*rows->last_row();
  }
  if (last && looks_like_totals(last->text, *input.layout(), request_.uses))
    totals_.merge({1, last->place, {quote(input.layout()->form.to_utf8(last->text))}});
}

void Table::end_first_pass() {
  members_.require(*layout());
  try {
    for (const auto& join : joins_) join->finish(observer_);
  } catch (const RowError& error) {
    throw Error(at(error.diagnostic, error.place));
  }
  for (const TableFile::Doubt kind :
       {TableFile::titles, TableFile::header, TableFile::open_quote, TableFile::commas}) {
    std::optional<Diagnostic> doubt;
    for (auto input = inputs_.begin(); input != inputs_.end() && !doubt; ++input) doubt = input->doubt(kind);
    if (doubt) observer_.warn(*doubt);
    for (const auto& join : joins_) {
      if (const auto joined = join->file().doubt(kind)) observer_.warn(*joined);
    }
  }
  notes_.warn([this](Place place) { return locate(place); }, !request_.spelling.decimal_comma, observer_);
  if (totals_.count > 0) {
    observer_.warn(concat(locate(totals_.first), ": the last row, ", totals_.what.problem,
                          ", looks like totals, but is read as data"),
                   {"remove it if it is not"});
  }
}

std::vector<ColumnSource> Table::sources_of(const Layout& layout) const {
  std::vector<ColumnSource> sources;
  const auto add = [&](const Layout& from, std::size_t file, std::size_t index) {
    const Field& field = from.fields[index];
    if (field.use < request_.uses.size()) sources.push_back({field.use, file, index, {&from, field.column}});
  };
  // The first joined file has the foreign fields in the same order, among its own.
  auto foreign = layout.foreign_fields.begin();
  for (std::size_t index = 0, joined = 0; index <= layout.fields.size(); ++index) {
    for (; foreign != layout.foreign_fields.end() && foreign->before == index; ++foreign) {
      while (joins_[0]->layout().fields[joined].use != foreign->use) ++joined;
      add(joins_[0]->layout(), 1, joined++);
    }
    if (index < layout.fields.size()) add(layout, 0, index);
  }
  for (std::size_t file = 1; file <= joins_.size(); ++file) {
    const Layout& joined = joins_[file - 1]->layout();
    for (std::size_t index = 0; index < joined.fields.size(); ++index) {
      const std::size_t use = joined.fields[index].use;
      if (use < request_.uses.size() && request_.uses[use].file == file) add(joined, file, index);
    }
  }
  if (!joins_.empty()) std::ranges::stable_sort(sources, {}, &ColumnSource::use);
  return sources;
}

std::vector<BoundField> Table::fields_of_use(std::size_t use) const {
  std::vector<BoundField> fields;
  if (!first_) return fields;
  for (const ColumnSource& source : sources_of(*layout())) {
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

const TableFile& Table::file_of(Place place) const {
  return *std::find_if(inputs_.rbegin(), inputs_.rend(), [&](const TableFile& candidate) {
    return candidate.layout() && candidate.first_chunk() <= place.chunk;
  });
}

std::string Table::locate(Place place) const {
  return stratfold::place(file_of(place).name(), file_of(place).line_of(place));
}

Diagnostic Table::at(const Diagnostic& diagnostic, Place place) const {
  return diagnostic.at(file_of(place).name(), file_of(place).line_of(place));
}

std::string Table::name() const {
  const std::string& first = inputs_.front().name();
  return inputs_.size() == 1 ? first : concat(first, " and the other files");
}

}  // namespace stratfold
