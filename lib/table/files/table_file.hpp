// One file of a table: its bytes, its layout, and the line of each place in it.
#pragma once

#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "table/files/source.hpp"
#include "table/lint/open_quotes.hpp"
#include "table/records/records.hpp"

namespace stratfold {

class TableFile {
 public:
  // Reads up to the first data row. Its chunks are numbered from `first_chunk`. The request must outlive it.
  // `first` is as for Source::read_layout.
  TableFile(std::string path, const TableRequest& request, std::uint32_t first_chunk, Observer& observer,
            const Layout* first = nullptr);

  // For any thread, before the file's turn: reads all of a small regular file, of the same format as the
  // first, into the first chunk_count() of `chunks`. Null for any other, and for one with a fault or a
  // warning, which the constructor will report in its turn.
  static std::unique_ptr<TableFile> load(const std::string& path, const TableRequest& request,
                                         Observer& observer, const Layout& first, std::deque<Chunk>& chunks);
  // The turn of such a file has come.
  void reach(std::uint32_t first_chunk, Observer& observer);

  InputFile& bytes() { return file_; }
  const InputFile& bytes() const { return file_; }
  // As it is opened, and as messages have it.
  const std::string& path() const { return path_; }
  const std::string& name() const { return file_.name(); }
  // Null if there is no row and no header.
  Layout* layout() { return layout_ ? &*layout_ : nullptr; }
  const Layout* layout() const { return layout_ ? &*layout_ : nullptr; }

  // A pass that gives each chunk to one of the request's threads. Rethrows the first failure in the file.
  void read_chunks(const std::function<void(std::size_t thread, const Chunk&, Schedule&)>& work);
  // A pass in which the caller takes the chunks.
  Source& start(Schedule& schedule);
  // The chunk's number among those of all the table's files.
  std::uint32_t number_of(const Chunk& chunk) const {
    return static_cast<std::uint32_t>(first_chunk_ + chunk.number);
  }
  // Call once all the chunk's records have been read.
  void end_chunk(const Chunk& chunk, std::uint32_t lines, bool all_regular);
  // Call after each whole pass.
  void end_pass();
  // The head is needed only for advice on bad rows.
  void drop_head();

  // These three are known once the file has been loaded or read.
  std::size_t chunk_count() const { return chunk_lines_.size(); }
  std::uint32_t end_of_chunks() const { return first_chunk_ + static_cast<std::uint32_t>(chunk_count()); }
  // Whether load() would hold all of it.
  bool is_small() const;
  // All earlier chunks must have ended. It takes constant time once a pass has ended.
  std::uint64_t line_of(Place place) const;
  // With its file and line, and with any better cure that the head suggests.
  Diagnostic locate(const RowError& error) const;

  // Throws Error if the first row is read as data, but looks like a header.
  void check_header(Observer& observer) const;
  // Once the file has been read: throws Error if a field may have been torn into rows, and doubts a list of
  // numbers that was read as two columns.
  void check_reading(Observer& observer) const;
  // Returns whether any were skipped.
  bool warn_of_titles(Observer& observer) const;
  // Once it has been read: whether it is delimited text of one chunk, which no pass or check will need again.
  bool has_nothing_to_tell() const;

 private:
  TableFile(std::string path, const TableRequest& request);
  void find_layout(Observer& observer, const Layout* first);

  std::string path_;
  InputFile file_;
  const TableRequest& request_;
  std::unique_ptr<Source> source_;
  std::optional<Layout> layout_;
  std::uint32_t first_chunk_ = 0;
  std::mutex mutex_;
  // The lines in each chunk; once the first pass has ended, the lines before each.
  std::vector<std::uint64_t> chunk_lines_;
  std::uint64_t chunk_bytes_ = 0;  // in those that have ended
  bool was_read_ = false;
  bool watches_quotes_ = false;
  bool may_be_decimals_ = false;
  OpenQuotes open_quotes_;
};

}  // namespace stratfold
