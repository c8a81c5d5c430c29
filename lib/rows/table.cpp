#include "rows/table.hpp"

#include <numeric>

#include "csv/guess/head.hpp"
#include "io/threads.hpp"
#include "lint/advice.hpp"
#include "lint/totals.hpp"

namespace stratfold {

Table::Table(TableRequest request, Observer& observer) : request_(std::move(request)), observer_(observer) {
  if (request_.files.empty()) request_.files = {"-"};
}

void Table::read(const Pass& pass) {
  Readers readers(threads());
  for (std::size_t index = 0; index < request_.files.size(); ++index) {
    read_before_ ? read_again(index, pass, readers) : read_first(index, pass, readers);
    if (request_.copies_rows) inputs_[index].file.check_unchanged();
    inputs_[index].file.rest();
  }
  std::vector<std::size_t> working;
  for (std::size_t thread = 0; thread < readers.size(); ++thread) {
    if (!readers[thread]) continue;
    working.push_back(thread);
    if (!read_before_) notes_.merge(readers[thread]->notes());
  }
  run_side_by_side(working.size(), [&](std::size_t i) {
    readers[working[i]]->end_reading();
    if (pass.finish) pass.finish(working[i], *readers[working[i]]);
    readers[working[i]].reset();
  });
  if (!std::exchange(read_before_, true)) warn();
}

void Table::read_first(std::size_t index, const Pass& pass, Readers& readers) {
  Input& input = inputs_.emplace_back(Input{InputFile(request_.files[index], request_.copies_rows),
                                            std::nullopt, static_cast<std::uint32_t>(chunk_lines_.size())});
  input.file.watch(observer_);
  TextSource source(input.file, request_.decoding());
  input.layout = read_layout(source, request_);
  if (!input.layout) return;
  if (!first_) first_ = &input;
  check_agreement(input);
  for (const std::string& name : request_.new_columns) {
    if (input.layout->has_header && !find_columns(input.layout->names, name).empty()) {
      throw Error(input.file.name(), input.layout->first_line,
                  concat("the header has a column ", quote(name), " already"),
                  {"name the new one with --into"});
    }
  }
  if (first_ == &input && pass.begin) pass.begin();
  if (input.layout->header_in_doubt && request_.copies_rows) {
    throw Error(input.file.name(), input.layout->first_line,
                "the first row looks like a header; pass -H if it is one, or --no-header if it is data");
  }
  try {
    read_rows(index, source, pass, readers);
  } catch (const RowError& error) {
    const std::uint64_t line = line_of(error.place).second;
    throw Error(advise_on_row(error.diagnostic, *input.layout, request_, error.record, line)
                    .at(input.file.name(), line));
  }
  note_totals(input, readers);
  std::string().swap(input.layout->head);
}

void Table::read_again(std::size_t index, const Pass& pass, Readers& readers) {
  Input& input = inputs_[index];
  input.file.rewind();
  if (!input.layout) return;
  input.file.watch(observer_);
  Decoding checked = request_.decoding();
  checked.must_restore = false;
  TextSource source(input.file, checked);
  source.skip(input.layout->data_position - source.position());
  try {
    read_rows(index, source, pass, readers);
  } catch (const RowError&) {
    throw_changed(input.file.name());
  }
}

void Table::check_agreement(const Input& input) const {
  const Layout& first = *first_->layout;
  const Layout& layout = *input.layout;
  const auto fail = [&](std::string_view what, std::string_view cure) {
    return Error(input.file.name(), layout.first_line,
                 concat(what, " from that of ", place(first_->file.name()), "; ", cure));
  };
  if (layout.has_header
          ? !same_names(layout.names, first.names)
          : layout.fields != first.fields ||
                (layout.width != first.width && (!request_.ragged || !request_.new_columns.empty()))) {
    throw fail(layout.has_header ? concat("the header (", quote_some(layout.names, 8), ") differs")
                                 : "the number of columns differs",
               "files of one table need the same columns in the same order");
  }
  if (layout.fields != first.fields)
    throw fail("the header's letter case differs", "pick the columns by number");
  if (request_.copies_rows &&
      (layout.dialect != first.dialect || layout.form.encoding != first.form.encoding)) {
    throw fail("the delimiter or the encoding differs",
               "rows are copied as they are, so save the files alike");
  }
}

void Table::read_rows(std::size_t index, TextSource& source, const Pass& pass, Readers& readers) {
  const Input& input = inputs_[index];
  const std::vector<ColumnSource> sources = sources_of(*input.layout);
  Schedule schedule;
  ChunkReader chunks(source, input.layout->dialect, request_.tuning.chunk_bytes, schedule);
  const auto read_chunk = [&](std::size_t thread, const Chunk& chunk) {
    Rows& rows = *readers[thread];
    const auto number = static_cast<std::uint32_t>(input.first_chunk + chunk.number);
    rows.start_chunk(chunk, number);
    while (rows.next()) pass.add(thread, rows);
    if (pass.end_chunk) pass.end_chunk(thread, {chunk, *input.layout, schedule});
    const std::lock_guard lock(chunk_lines_mutex_);
    if (chunk_lines_.size() <= number) chunk_lines_.resize(std::size_t{number} + 1);
    chunk_lines_[number] = rows.records().lines();
  };
  // A thread is started for each chunk that there may be, and none for a small input.
  const std::size_t chunk_bytes = request_.tuning.chunk_bytes;
  const std::size_t chunks_at_most =
      input.layout->head_is_whole || input.file.seekable()
          ? std::max<std::size_t>(input.file.size(), input.layout->head.size()) / chunk_bytes + 1
          : threads();
  // Each thread needs about a kilobyte for each column in use.
  const std::size_t affordable = 1 + 65'536 / (sources.size() + 1);
  run_side_by_side(std::min({threads(), chunks_at_most, affordable}), [&](std::size_t thread) {
    Chunk chunk;
    try {
      if (!readers[thread]) readers[thread] = std::make_unique<Rows>(request_);
      readers[thread]->start_file(*input.layout, *first_->layout, index, sources, {});
      while (chunks.next(chunk)) read_chunk(thread, chunk);
    } catch (...) {
      schedule.fail(chunk.number);
    }
  });
  schedule.rethrow();
}

void Table::note_totals(const Input& input, const Readers& readers) {
  const Rows::LastRow* last = nullptr;
  for (const auto& rows : readers) {
    if (!rows || !rows->last_row() || rows->last_row()->place.chunk < input.first_chunk) continue;
    if (!last || last->place < rows->last_row()->place) last = &*rows->last_row();
  }
  if (last && looks_like_totals(last->text, *input.layout, request_.uses))
    totals_.merge({1, last->place, {quote(input.layout->form.to_utf8(last->text))}});
}

void Table::warn() const {
  const auto first_with = [&](auto test) -> const Input* {
    const auto found = std::find_if(inputs_.begin(), inputs_.end(),
                                    [&](const Input& input) { return input.layout && test(*input.layout); });
    return found == inputs_.end() ? nullptr : &*found;
  };
  if (const Input* input = first_with([](const Layout& layout) { return layout.title_lines > 0; })) {
    observer_.warn(concat("skipped ", count_of(input->layout->title_lines, "title line"),
                          " above the header at ", place(input->file.name(), input->layout->first_line)));
  }
  if (const Input* input = first_with([](const Layout& layout) { return layout.header_in_doubt; })) {
    observer_.warn(
        concat(place(input->file.name(), input->layout->first_line),
               ": the first row looks like a header, but is read as data; pass -H or --no-header"));
  }
  notes_.warn([this](Place place) { return locate(place); }, !request_.spelling.decimal_comma, observer_);
  if (totals_.count > 0) {
    observer_.warn(concat(locate(totals_.first), ": the last row, ", totals_.what.problem,
                          ", looks like totals, but is read as data; remove it if it is not"));
  }
}

std::vector<ColumnSource> Table::sources_of(const Layout& layout) const {
  std::vector<ColumnSource> sources;
  for (const Field& field : layout.fields)
    sources.push_back({field.use, 0, sources.size(), {&layout, field.column}});
  return sources;
}

std::vector<BoundField> Table::fields_of_use(std::size_t use) const {
  std::vector<BoundField> fields;
  if (!first_) return fields;
  for (const ColumnSource& source : sources_of(*first_->layout)) {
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

std::pair<const Table::Input&, std::uint64_t> Table::line_of(Place place) const {
  const Input& input = *std::find_if(inputs_.rbegin(), inputs_.rend(), [&](const Input& candidate) {
    return candidate.layout && candidate.first_chunk <= place.chunk;
  });
  return {input, std::accumulate(chunk_lines_.begin() + input.first_chunk, chunk_lines_.begin() + place.chunk,
                                 input.layout->data_line + place.line)};
}

std::string Table::locate(Place place) const {
  const auto [input, line] = line_of(place);
  return stratfold::place(input.file.name(), line);
}

Diagnostic Table::at(const Diagnostic& diagnostic, Place place) const {
  const auto [input, line] = line_of(place);
  return diagnostic.at(input.file.name(), line);
}

std::string Table::name() const {
  const std::string& first = inputs_.front().file.name();
  return inputs_.size() == 1 ? first : concat(first, " and the other files");
}

}  // namespace stratfold
