#include "table/files/table_file.hpp"

#include <numeric>

#include "base/io/sniff.hpp"
#include "base/io/threads.hpp"
#include "table/lint/advice.hpp"

namespace stratfold {
namespace {

bool fits_in_memory(std::size_t chunks, std::uint64_t bytes) {
  return chunks <= 32 && bytes <= small_file_bytes;
}

// Whether two columns would mislead if each line were one number with a decimal comma. Ids beside whole
// numbers look the same, so it takes a sign: only the numbers before the comma are in use, or the column was
// chosen for a file in which commas are decimal marks.
bool may_read_halves_of_numbers(const Layout& layout, const TableRequest& request) {
  const auto is_meant_for_semicolons = [](const ColumnUse& use) {
    return use.meant_for && use.meant_for->character == ";";
  };
  if (std::ranges::any_of(request.selection.uses, is_meant_for_semicolons)) return true;
  return !layout.has_names() && !request.input.delimiter && layout.binding.fields.size() == 1 &&
         layout.binding.fields[0].column == 0 &&
         request.selection.uses[layout.binding.fields[0].use].type == ColumnUse::Type::number;
}

}  // namespace

TableFile::TableFile(std::string path, const TableRequest& request)
    : path_(std::move(path)), file_(path_, request.is_read_again()), request_(request) {}

TableFile::TableFile(std::string path, const TableRequest& request, std::uint32_t first_chunk,
                     Observer& observer, const Layout* first)
    : TableFile(std::move(path), request) {
  reach(first_chunk, observer);
  find_layout(observer, first);
}

std::unique_ptr<TableFile> TableFile::load(const std::string& path, const TableRequest& request,
                                           Observer& observer, const Layout& first,
                                           std::deque<Chunk>& chunks) {
  try {
    std::unique_ptr<TableFile> file(new TableFile(path, request));
    if (!file->is_small() || is_parquet(file->file_.peek(sniffed_bytes)) != (first.parquet != nullptr))
      return nullptr;
    file->find_layout(observer, &first);
    if (!file->layout_ || file->layout_->header_in_doubt) return nullptr;
    Schedule schedule;
    Source& source = file->start(schedule);
    std::size_t count = 0;
    std::uint64_t bytes = 0;
    // One that proves too large is still read to its end, since a helper that is interrupted must start anew.
    while (source.next(count < chunks.size() ? chunks[count] : chunks.emplace_back())) {
      bytes += chunks[count].text.size();
      count += fits_in_memory(count, bytes);
    }
    source.close();
    file->chunk_lines_.resize(count);
    return fits_in_memory(count, bytes) ? std::move(file) : nullptr;
  } catch (const std::exception&) {
    return nullptr;
  }
}

bool TableFile::is_small() const {
  return std::cmp_less_equal(file_.status().st_size, small_file_bytes) &&
         fits_in_memory(chunk_count(), chunk_bytes_);
}

void TableFile::reach(std::uint32_t first_chunk, Observer& observer) {
  first_chunk_ = first_chunk;
  file_.watch(observer);
}

void TableFile::find_layout(Observer& observer, const Layout* first) {
  // An optional name is looked for in all the rows first, if they name their own fields.
  if (std::ranges::any_of(request_.selection.uses, &ColumnUse::is_optional)) file_.hold();
  source_ = open_source(file_, request_, observer);
  layout_ = source_->read_layout(request_, first);
  file_.end_holding(layout_ && !layout_->has_fixed_columns() &&
                    (first ? *first : *layout_).binding.has(Origin::unbound));
  watches_quotes_ =
      layout_ && layout_->dialect.character == "\t" && layout_->dialect.quoting == Quoting::in_line;
  may_be_decimals_ =
      layout_ && may_read_halves_of_numbers(*layout_, request_) && may_be_decimal_commas(*layout_);
}

void TableFile::read_chunks(const std::function<void(std::size_t, const Chunk&, Schedule&)>& work) {
  Schedule schedule;
  Source& chunks = start(schedule);
  // Each thread needs about a kilobyte for each column in use.
  const std::size_t affordable = 1 + 65'536 / (layout_->binding.fields.size() + 1);
  run_side_by_side(std::min({request_.input.tuning.threads, chunks.most_chunks(*layout_), affordable}),
                   [&](std::size_t thread) {
                     Chunk chunk;
                     try {
                       while (chunks.next(chunk)) work(thread, chunk, schedule);
                     } catch (...) {
                       schedule.fail(chunk.number);
                     }
                   });
  chunks.close();
  schedule.rethrow();
}

Source& TableFile::start(Schedule& schedule) {
  source_->start(*layout_, schedule);
  return *source_;
}

void TableFile::end_chunk(const Chunk& chunk, std::uint32_t lines, bool all_regular) {
  if (was_read_) return;
  if (watches_quotes_) open_quotes_.see(chunk.text, static_cast<std::uint32_t>(chunk.number), all_regular);
  const std::lock_guard lock(mutex_);
  if (chunk_lines_.size() <= chunk.number) chunk_lines_.resize(chunk.number + 1);
  chunk_lines_[chunk.number] = lines;
  chunk_bytes_ += chunk.text.size();
}

void TableFile::end_pass() {
  source_->close();
  if (!std::exchange(was_read_, true))
    std::exclusive_scan(chunk_lines_.begin(), chunk_lines_.end(), chunk_lines_.begin(), std::uint64_t{0});
  if (request_.is_read_again()) file_.check_unchanged();
  file_.release();
}

void TableFile::drop_head() {
  if (layout_) std::string().swap(layout_->head);
}

std::uint64_t TableFile::line_of(Place place) const {
  const auto chunk = chunk_lines_.begin() + (place.chunk - first_chunk_);
  return layout_->data_line + place.line +
         (was_read_ ? *chunk : std::accumulate(chunk_lines_.begin(), chunk, std::uint64_t{0}));
}

Diagnostic TableFile::locate(const RowError& error) const {
  if (!error.diagnostic.file.empty()) return error.diagnostic;
  const std::uint64_t line = line_of(error.place);
  Diagnostic what = advise_on_row(error.diagnostic, *layout_, request_, error.record, line);
  // A list of answers is seldom written by the rules of CSV.
  if (request_.selection.may_be_list && layout_->width == 1 && layout_->is_delimited() &&
      error.record.find('"') != std::string::npos)
    what.cures.insert(what.cures.begin(),
                      pass("--no-quotes", " if neither file puts quotes around its fields"));
  return what.at(name(), line);
}

// A shard may be any piece of a file, and its first row any row.
void TableFile::check_header(Observer& observer) const {
  if (!layout_->header_in_doubt) return;
  const std::string names = quote_some(layout_->names, 3);
  const Cures cures{"pass -H if it is a header", "--no-header if it is data"};
  if (!request_.selection.is_shard || request_.copying)
    throw Error(name(), layout_->first_line, "the first row looks like a header: " + names, cures);
  observer.warn(Diagnostic{"the first row is read as data: " + names, cures}.at(name(), layout_->first_line));
}

void TableFile::check_reading(Observer& observer) const {
  if (const std::optional<OpenQuotes::Opening> opening = open_quotes_.first_closed()) {
    throw Error(
        name(), line_of({first_chunk_ + opening->place.chunk, opening->place.line}),
        concat("a later line closes the quote of ", quote(opening->text)),
        {pass("--quotes", " if the lines are one field"), {"--no-quotes if each is a row", "--no-quotes"}});
  }
  if (!may_be_decimals_) return;
  const Diagnostic doubt{concat("lines such as ", quote(layout_->names[0] + ',' + layout_->names[1]),
                                " are read as two columns"),
                         {pass("--decimal-comma", " if each is one number")}};
  observer.doubt(Doubt::decimal, doubt.at(name(), layout_->first_line));
}

bool TableFile::has_nothing_to_tell() const {
  return !request_.is_read_again() && path_ != "-" && layout_ && layout_->is_delimited() &&
         chunk_lines_.size() <= 1 && layout_->title_lines == 0 && !may_be_decimals_ &&
         !open_quotes_.first_closed();
}

bool TableFile::warn_of_titles(Observer& observer) const {
  if (!layout_ || layout_->title_lines == 0) return false;
  observer.warn(concat("skipped ", count_of(layout_->title_lines, "title line"), " above the header at ",
                       place(name(), layout_->first_line)));
  return true;
}

}  // namespace stratfold
