// One file of a table: its bytes, its layout, and the line of each place in it.
#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "table/files/chunks.hpp"
#include "table/lint/open_quotes.hpp"
#include "table/records/records.hpp"

namespace stratfold {

class TableFile {
 public:
  // Reads up to the first data row. Its chunks are numbered from `first_chunk`. The request must outlive it.
  TableFile(const std::string& path, const TableRequest& request, std::uint32_t first_chunk,
            Observer& observer);

  InputFile& bytes() { return file_; }
  const InputFile& bytes() const { return file_; }
  const std::string& name() const { return file_.name(); }
  const TableRequest& request() const { return request_; }
  // Null if there is no row and no header.
  Layout* layout() { return layout_ ? &*layout_ : nullptr; }
  const Layout* layout() const { return layout_ ? &*layout_ : nullptr; }
  // From the first data row on.
  TextSource& source() { return *source_; }

  // Gives each chunk to one of the request's threads. Rethrows the first failure in the file.
  void read_chunks(const std::function<void(std::size_t thread, const Chunk&, Schedule&)>& work);
  // As a Place has it.
  std::uint32_t number_of(const Chunk& chunk) const {
    return static_cast<std::uint32_t>(first_chunk_ + chunk.number);
  }
  // Call once all the chunk's records have been read.
  void end_chunk(const Chunk& chunk, const Records& records, bool all_regular);
  // Frees what only reading needs.
  void close();
  // Goes back to the first data row.
  void reopen(Observer& observer);

  std::uint32_t first_chunk() const { return first_chunk_; }
  std::uint32_t end_of_chunks() const {
    return first_chunk_ + static_cast<std::uint32_t>(chunk_lines_.size());
  }
  // All earlier chunks must have ended.
  std::uint64_t line_of(Place place) const;
  // With its file and line, and with any better cure that the head suggests.
  Diagnostic locate(const RowError& error) const;

  // A warning about what may have been misread.
  enum Doubt : std::uint8_t { titles, header, open_quote, commas };
  std::optional<Diagnostic> doubt(Doubt kind) const;

 private:
  InputFile file_;
  const TableRequest& request_;
  std::optional<TextSource> source_;
  std::optional<Layout> layout_;
  std::uint32_t first_chunk_;
  std::mutex mutex_;
  std::vector<std::uint32_t> chunk_lines_;
  bool watches_quotes_ = false;
  bool may_be_decimals_ = false;
  OpenQuotes open_quotes_;
};

}  // namespace stratfold
