// The first stage of reading: one file's bytes as a layout and chunks of whole records.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/io/input_file.hpp"
#include "table/files/schedule.hpp"
#include "table/records/chunk.hpp"
#include "table/records/layout.hpp"

namespace stratfold {

class Source {
 public:
  virtual ~Source() = default;

  // Called once, first. Empty for a file with no header and no rows. `first` is that of the table's first
  // file, if this is a later one.
  virtual std::optional<Layout> read_layout(const TableRequest& request, const Layout* first) = 0;

  // Begins a pass at the first row. Only now are the layout's fields final, since some may be added to be
  // watched.
  virtual void start(const Layout& layout, Schedule& schedule) = 0;
  // On any thread. Numbers the chunks from 0, even one for which it throws. False once the input is over or a
  // chunk has failed.
  virtual bool next(Chunk& chunk) = 0;
  // No more threads than this are started for the pass.
  virtual std::size_t most_chunks(const Layout& layout) const = 0;
  // Ends a pass, maybe early, and frees what it needed.
  virtual void close() = 0;
};

// Chooses by the file's first bytes. The arguments must outlive the result.
std::unique_ptr<Source> open_source(InputFile& file, const TableRequest& request, Observer& observer);

// The names of the columns, in a file of which nothing else is known.
std::vector<std::string> read_names(InputFile& file, const TableRequest& request);

}  // namespace stratfold
