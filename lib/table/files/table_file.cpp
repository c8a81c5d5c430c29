#include "table/files/table_file.hpp"

#include <numeric>

#include "base/io/threads.hpp"
#include "table/files/read_layout.hpp"
#include "table/lint/advice.hpp"

namespace stratfold {

TableFile::TableFile(const std::string& path, const TableRequest& request, std::uint32_t first_chunk,
                     Observer& observer)
    : file_(path, request.copies_rows), request_(request), first_chunk_(first_chunk) {
  file_.watch(observer);
  layout_ = read_layout(source_.emplace(file_, request.decoding()), request);
  watches_quotes_ =
      layout_ && layout_->dialect.character == "\t" && layout_->dialect.quoting == Quoting::in_line;
  may_be_decimals_ = layout_ && request.beside && request.beside->character == ";" &&
                     std::ranges::any_of(request.uses, &ColumnUse::inherited) &&
                     may_be_decimal_commas(*layout_);
}

void TableFile::read_chunks(const std::function<void(std::size_t, const Chunk&, Schedule&)>& work) {
  const Tuning& tuning = request_.tuning;
  Schedule schedule;
  ChunkReader chunks(*source_, layout_->dialect, tuning.chunk_bytes, schedule);
  // A thread is started for each chunk that there may be, and none for a small input.
  const std::size_t chunks_at_most =
      layout_->head_is_whole || file_.seekable()
          ? std::max<std::size_t>(file_.size(), layout_->head.size()) / tuning.chunk_bytes + 1
          : tuning.threads;
  // Each thread needs about a kilobyte for each column in use.
  const std::size_t affordable = 1 + 65'536 / (layout_->fields.size() + 1);
  run_side_by_side(std::min({tuning.threads, chunks_at_most, affordable}), [&](std::size_t thread) {
    Chunk chunk;
    try {
      while (chunks.next(chunk)) work(thread, chunk, schedule);
    } catch (...) {
      schedule.fail(chunk.number);
    }
  });
  schedule.rethrow();
}

void TableFile::end_chunk(const Chunk& chunk, const Records& records, bool all_regular) {
  if (watches_quotes_) open_quotes_.see(chunk.text, static_cast<std::uint32_t>(chunk.number), all_regular);
  const std::lock_guard lock(mutex_);
  if (chunk_lines_.size() <= chunk.number) chunk_lines_.resize(chunk.number + 1);
  chunk_lines_[chunk.number] = records.lines();
}

void TableFile::close() {
  source_.reset();
  watches_quotes_ = false;
  if (layout_) std::string().swap(layout_->head);
  if (request_.copies_rows) file_.check_unchanged();
  file_.rest();
}

void TableFile::reopen(Observer& observer) {
  file_.rewind();
  if (!layout_) return;
  file_.watch(observer);
  Decoding checked = request_.decoding();
  checked.must_restore = false;
  source_.emplace(file_, checked);
  source_->skip(layout_->data_position - source_->position());
}

std::uint64_t TableFile::line_of(Place place) const {
  return std::accumulate(chunk_lines_.begin(), chunk_lines_.begin() + (place.chunk - first_chunk_),
                         layout_->data_line + place.line);
}

Diagnostic TableFile::locate(const RowError& error) const {
  if (!error.diagnostic.file.empty()) return error.diagnostic;
  const std::uint64_t line = line_of(error.place);
  return advise_on_row(error.diagnostic, *layout_, request_, error.record, line).at(name(), line);
}

std::optional<Diagnostic> TableFile::doubt(Doubt kind) const {
  if (!layout_) return std::nullopt;
  if (kind == titles && layout_->title_lines > 0) {
    return Diagnostic{concat("skipped ", count_of(layout_->title_lines, "title line"),
                             " above the header at ", place(name(), layout_->first_line))};
  }
  if (kind == header && (layout_->header_in_doubt || layout_->header_may_be_numbers)) {
    return Diagnostic{
        concat("the first row looks like a header, but is read as data: ", quote_some(layout_->names, 3)),
        {"pass -H", "--no-header"},
        name(),
        layout_->first_line};
  }
  if (kind == commas && may_be_decimals_) {
    return Diagnostic{
        concat("lines such as ", quote(layout_->names[0] + ',' + layout_->names[1]),
               " are read as two columns"),
        {pass("--decimal-comma", " if each is one number"), pass("--pred", " to confirm the column")},
        name(),
        layout_->first_line};
  }
  if (const auto opening = kind == open_quote ? open_quotes_.first_closed() : std::nullopt) {
    return Diagnostic{concat("a later line closes the quote of ", quote(layout_->form.to_utf8(opening->text)),
                             ", but each line is read as a row"),
                      {pass("--quotes", " if they are one field"), {"--no-quotes if not", "--no-quotes"}},
                      name(),
                      line_of({first_chunk_ + opening->place.chunk, opening->place.line})};
  }
  return std::nullopt;
}

}  // namespace stratfold
