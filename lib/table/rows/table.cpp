#include "table/rows/table.hpp"

#include <atomic>

#include "base/io/threads.hpp"
#include "table/parquet/file.hpp"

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

// Standard input, if there are none.
const std::vector<std::string>& fill_sources(TableRequest& request) {
  if (request.files.empty()) request.files = {"-"};
  return request.files;
}

// A helper takes as long to start as a hundred small files take to read, and about 20 MB.
TableRequest with_helpers(TableRequest request, std::size_t files) {
  Tuning& tuning = request.input.tuning;
  tuning.helpers = std::min({tuning.threads, 1 + files / 64, std::size_t{4}});
  return request;
}

// Where a later file has a column of the first.
std::size_t find_watched(Layout& own, const Layout& first, std::size_t column) {
  const std::string name = first.names[column];
  if (!own.has_fixed_columns()) return own.format->find_path(own, name).value();
  if (!own.has_names() || same_names(own.head_names(), first.head_names())) return column;
  if (const std::vector<std::size_t> found = find_columns(own.names, name); !found.empty())
    return found.front();
  if (const std::optional<std::size_t> index = own.format->find_path(own, name)) return *index;
  throw Error(own.file, own.first_line,
              concat("the header lacks the column ", quote(name), " of ", place(first.file)),
              {"give the files of one table the same columns"});
}

// The same for its range index, which a later file may lack.
BoundColumn find_watched_range(Layout& own, const Layout& first) {
  const std::string name(first.parquet->range_index().value().column_name());
  const std::optional<std::size_t> column = own.format->find_path(own, name);
  return {Field::watched, column ? Origin::field : Origin::unbound, column.value_or(0)};
}

}  // namespace

Pass both(const Pass& first, const Pass& second) {
  return {in_turn(first.add, second.add), in_turn(first.end_chunk, second.end_chunk),
          in_turn(first.finish, second.finish), in_turn(first.begin, second.begin)};
}

Rows& Decoders::operator[](std::size_t thread) {
  if (!by_thread_[thread]) by_thread_[thread] = std::make_unique<Rows>(values_, request_);
  return *by_thread_[thread];
}

Notes Decoders::notes() const {
  Notes all;
  for (const std::unique_ptr<Rows>& rows : by_thread_) {
    if (rows) all.merge(rows->notes());
  }
  return all;
}

void Decoders::finish(const Pass& pass) {
  std::vector<std::size_t> working;
  for (std::size_t thread = 0; thread < by_thread_.size(); ++thread) {
    if (by_thread_[thread]) working.push_back(thread);
  }
  run_side_by_side(working.size(), [&](std::size_t i) {
    const std::unique_ptr<Rows> rows = std::move(by_thread_[working[i]]);
    rows->end_reading();
    if (pass.finish) pass.finish(working[i], *rows);
  });
}

// Where next_batch() stands.
struct Table::Cursor {
  std::size_t next_file = 0;
  TableFile* file = nullptr;
  std::optional<Schedule> schedule;
  Source* chunks = nullptr;
  Readers readers;
  Chunk chunk;
  bool in_chunk = false;
  bool has_ended = false;
};

Table::Table(TableRequest request, Observer& observer)
    : paths_(list_files(fill_sources(request))),
      request_(with_helpers(with_folder_columns(std::move(request), paths_), paths_.size())),
      computed_(request_.selection, input_name(paths_.front().path)),
      observer_(observer),
      files_(paths_, request_, observer),
      values_(request_.values) {}

Table::~Table() {
  if (cursor_ && cursor_->chunks) cursor_->chunks->close();
}

const Layout* Table::open() {
  if (std::exchange(is_open_, true)) return layout();
  std::size_t first = 0;
  while (first < files_.size() && !files_.open(first).layout()) files_[first++].end_pass();
  if (!layout()) return nullptr;
  if (!layout()->has_fixed_columns() && !layout()->binding.unbound_names.empty()) bind_late_members();
  if (!layout()->is_delimited()) values_.spelling.decimal_comma = false;
  first_sources_ = computed_.sources_of(*layout());
  return layout();
}

// An optional name is a member of JSON Lines if any row of any file has it, so that the answer does not
// depend on the order of the rows.
void Table::bind_late_members() {
  const std::vector<std::string> names = layout()->binding.unbound_names;
  std::vector<std::atomic<bool>> found(names.size());
  const Scan search{.add =
                        [&](std::size_t /*thread*/, const Batch& batch) {
                          for (std::size_t i = 0; i < found.size(); ++i) {
                            if (batch.has_seen(batch.layout().binding.fields.size() - found.size() + i))
                              found[i] = true;
                          }
                        },
                    .is_preliminary = true};
  for (std::size_t index = 0; index < files_.size(); ++index) {
    TableFile& file = files_.open(index);
    if (!file.layout()) continue;
    Layout& own = *file.layout();
    for (const std::string& name : names) own.binding.watch(own.format->find_path(own, name).value());
    Readers readers(threads());
    scan_file(file, index, search, readers);
    file.end_pass();
  }
  std::vector<std::string> members;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (found[i]) members.push_back(names[i]);
  }
  files_.bind_again(members);
}

std::size_t Table::watch(std::optional<std::size_t> column) {
  watched_.push_back(column);
  return first_sources_.size() + watched_.size() - 1;
}

TableFile& Table::start_file(std::size_t index) {
  TableFile& file = files_.open(index);
  Layout* const own = file.layout();
  if (index < files_started_ || !own) return file;
  files_started_ = index + 1;
  file.check_header(observer_);
  if (own == layout()) file.bytes().watch(observer_);  // another table may have been read since it was opened
  for (const std::optional<std::size_t>& column : watched_) {
    if (column) {
      own->binding.watch(find_watched(*own, *layout(), *column));
    } else {
      own->binding.add(find_watched_range(*own, *layout()));
    }
  }
  return file;
}

void Table::end_first_pass() {
  if (!layout()) return;
  members_.require(*layout(), request_, observer_);
  bool has_titles = false;
  for (std::size_t index = 0; index < files_.size(); ++index) {
    if (!files_.is_kept(index)) continue;
    files_[index].check_reading(observer_);
    has_titles = has_titles || files_[index].warn_of_titles(observer_);
  }
}

void Table::read(const Pass& pass) {
  const bool is_first = !read_before_;
  if (open() && is_first && pass.begin) pass.begin();
  Decoders decoders(values_, request_);
  scan({[&](std::size_t thread, const Batch& batch) {
          Rows& rows = decoders[thread];
          const bool enters_file = !rows.is_in(batch.layout());
          if (enters_file) rows.start_file(batch, batch.sources());
          rows.decode(batch);
          pass.add(thread, rows);
          if (enters_file) files_.enter(thread, batch.file());
        },
        pass.end_chunk});
  if (is_first) report(decoders.notes());
  decoders.finish(pass);
}

void Table::report(Notes notes) {
  notes_ = std::move(notes);
  if (totals_.count > 0) {
    observer_.doubt(Doubt::totals, at({concat("the last row, ", totals_.what.problem, ", looks like totals"),
                                       {"remove it if it is"}},
                                      totals_.first));
  }
  notes_.report([this](const Diagnostic& what, Place place) { return at(what, place); }, observer_);
}

Batch* Table::next_batch() {
  if (!cursor_) cursor_ = std::make_unique<Cursor>();
  Cursor& at = *cursor_;
  for (open(); !at.has_ended;) {
    try {
      if (Batch* const batch = at.in_chunk ? at.readers.front()->next() : nullptr) return batch;
    } catch (const RowError& error) {
      throw Error(locate(error));
    }
    at.in_chunk = at.chunks && at.chunks->next(at.chunk);
    if (at.in_chunk) {
      at.readers.front()->start(at.chunk);
      continue;
    }
    if (at.file) end_file(at.next_file - 1, std::exchange(at.readers, {}), false);
    at.chunks = nullptr;
    if (at.next_file == files_.size()) {
      at.has_ended = true;
      if (!std::exchange(read_before_, true)) end_first_pass();
    } else if (at.file = &start_file(at.next_file++); at.file->layout()) {
      at.readers.push_back(make_reader(at.next_file - 1, {}));
      at.chunks = &at.file->start(at.schedule.emplace());
    }
  }
  return nullptr;
}

void Table::rewind() {
  cursor_.reset();
}

void Table::each_file(const std::function<void(TableFile&)>& work) {
  for (std::size_t index = 0; index < files_.size(); ++index) {
    if (files_[index].layout()) work(files_[index]);
  }
}

Diagnostic Table::locate(const RowError& error) const {
  const std::size_t index = file_index(error.place);
  return files_.is_kept(index) ? files_[index].locate(error) : at(error.diagnostic, error.place);
}

LabelChecks Table::label_checks() const {
  return request_.label_checks(values_.spelling);
}

std::size_t Table::key_fields(IfMissing kind) const {
  return fields_in_key(first_sources_, request_.selection.uses, kind).size();
}

std::vector<std::string> Table::key_names(IfMissing kind) const {
  return names_of(fields_in_key(first_sources_, request_.selection.uses, kind));
}

std::string Table::name() const {
  const std::string& first = request_.files.front() == "-" ? files_[0].name() : request_.files.front();
  return request_.files.size() == 1 ? first : concat(first, " and the other files");
}

}  // namespace stratfold
