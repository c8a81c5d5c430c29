// How the threads of a Table share a pass: the chunks of one file, or small files whole.
#include <algorithm>
#include <atomic>
#include <deque>
#include <utility>

#include "base/io/threads.hpp"
#include "table/lint/totals.hpp"
#include "table/rows/table.hpp"

namespace stratfold {
namespace {

// Each holds a whole file, and they take turns to open one.
constexpr std::size_t most_text_threads = 8;

}  // namespace

void Table::scan(const Scan& scan) {
  open();
  rows_numbered_ = 0;
  for (std::size_t index = 0; index < files_.size(); ++index) {
    TableFile& file = start_file(index);
    Readers readers(threads());
    if (file.layout()) scan_file(file, index, scan, readers);
    end_file(index, std::move(readers), scan.is_preliminary);
    // The files of a table tend to be alike.
    if (!scan.is_preliminary && index + 1 == files_.opened() && file.is_small()) {
      scan_small_files(scan);
      index = files_.opened() - 1;
    }
  }
  if (!scan.is_preliminary && !std::exchange(read_before_, true)) end_first_pass();
}

void Table::scan_file(TableFile& file, std::size_t index, const Scan& scan, Readers& readers) {
  stop_at_fault(scan, [&] {
    try {
      file.read_chunks([&](std::size_t thread, const Chunk& chunk, Schedule& schedule) {
        if (!readers[thread]) readers[thread] = make_reader(index, scan);
        scan_chunk(scan, thread, {chunk, *file.layout(), schedule, chunk.number, *readers[thread]});
      });
    } catch (const RowError&) {
      if (read_before_) throw_changed(file.name());
      throw;
    }
  });
}

// Each thread takes the next file that is not yet open, and reads all of it. That ends before the first file
// that TableFile::load declines.
void Table::scan_small_files(const Scan& scan) {
  const std::size_t first = files_.opened();
  if (!layout() || first == files_.size()) return;
  // Parquet is loaded with the columns in use, and those that are watched are added only in a file's turn.
  const std::size_t most_threads = layout()->parquet ? (watched_.empty() ? request_.input.tuning.helpers : 1)
                                                     : std::min(threads(), most_text_threads);
  if (most_threads == 1) return;

  const std::uint32_t first_chunk = files_[first - 1].end_of_chunks();
  std::atomic<std::size_t> next = first;
  Schedule of_files;
  Schedule of_chunks;
  const auto read_file = [&](std::size_t thread, std::size_t index, std::deque<Chunk>& chunks) {
    std::unique_ptr<TableFile> loaded =
        paths_[index].is_regular ? TableFile::load(paths_[index].path, request_, observer_, *layout(), chunks)
                                 : nullptr;
    const TableFile* file = nullptr;
    of_files.in_order(Step::open, index - first, [&] {
      if (!loaded || files_.opened() < index) return;
      files_.add_loaded(std::move(loaded));
      file = &start_file(index);
    });
    if (!file) return false;
    Readers readers;
    std::uint64_t turn = file->end_of_chunks() - file->chunk_count() - first_chunk;
    try {
      BatchReader& reader = *readers.emplace_back(make_reader(index, scan));
      for (std::size_t chunk = 0; chunk < file->chunk_count(); ++chunk, ++turn)
        scan_chunk(scan, thread, {chunks[chunk], *file->layout(), of_chunks, turn, reader});
    } catch (...) {
      of_chunks.fail(turn);
    }
    if (of_chunks.failed()) return false;
    end_file(index, std::move(readers), false);
    return true;
  };
  run_side_by_side(std::min(most_threads, files_.size() - first), [&](std::size_t thread) {
    std::deque<Chunk> chunks;
    std::size_t index = next++;
    try {
      while (index < files_.size() && read_file(thread, index, chunks)) index = next++;
    } catch (...) {
      of_files.fail(index - first);
    }
  });
  stop_at_fault(scan, [&] { of_chunks.rethrow(); });
  of_files.rethrow();
}

std::unique_ptr<BatchReader> Table::make_reader(std::size_t index, const Scan& scan) {
  return std::make_unique<BatchReader>(
      FileInTable{files_[index], index, source_of(index), *layout(), computed_}, request_,
      scan.make_filter ? scan.make_filter() : RowFilter());
}

void Table::scan_chunk(const Scan& scan, std::size_t thread, const ChunkEnd& work) {
  std::optional<std::uint64_t> rows_before;
  if (request_.selection.numbers_rows && !scan.is_preliminary) {
    const std::uint64_t count = work.reader.count_rows(work.chunk);
    const auto take_numbers = [&] { rows_before = std::exchange(rows_numbered_, rows_numbered_ + count); };
    if (!work.in_order(Step::number, take_numbers)) return;
  }
  work.reader.start(work.chunk, rows_before);
  while (Batch* const batch = work.reader.next()) scan.add(thread, *batch);
  if (scan.end_chunk) scan.end_chunk(thread, work);
}

void Table::stop_at_fault(const Scan& scan, const std::function<void()>& read) {
  std::optional<RowError> fault;
  try {
    read();
  } catch (const RowError& error) {
    fault = error;
  }
  if (scan.end_file) scan.end_file(fault);
  if (fault) throw Error(locate(*fault));
}

void Table::end_file(std::size_t index, Readers readers, bool is_preliminary) {
  TableFile& file = files_[index];
  const BatchReader::LastRow* last = nullptr;
  for (const std::unique_ptr<BatchReader>& reader : readers) {
    if (!reader || is_preliminary || read_before_) continue;
    const std::lock_guard lock(mutex_);
    members_.add(*file.layout(), [&](std::size_t field) { return reader->batch().has_seen(field); });
    if (reader->last_row() && (!last || last->place < reader->last_row()->place)) last = &*reader->last_row();
  }
  if (last && looks_like_totals(last->text, *file.layout(), request_.selection.uses)) {
    const std::lock_guard lock(mutex_);
    totals_.merge({1, last->place, {quote(last->text)}});
  }
  readers.clear();
  file.end_pass();
  if (is_preliminary) return;
  file.drop_head();
  files_.end(index);
}

}  // namespace stratfold
