// Works out a table's layout from its first bytes.
#pragma once

#include <optional>

#include "base/io/text_source.hpp"
#include "table/csv/guess/sample.hpp"
#include "table/records/layout.hpp"
#include "table/records/request.hpp"

namespace stratfold {

// Steps over skipped lines, blank ones, comments and a sep= line. The layout has its file, its head, and the
// place where that starts.
Layout read_head(TextSource& source, const TableRequest& request);
// Makes the head so many of the source's next bytes.
void peek_head(TextSource& source, std::size_t size, Layout& layout);
// Makes the head several times longer; false if it is whole, or as long as the longest row.
bool grow_head(TextSource& source, Layout& layout);

// Makes a layout that has its head one of delimited text, and consumes no input. Returns false if there is no
// row at all. Throws HeadError.
bool guess_table(TextSource& source, Layout& layout, const TableRequest& request);

// A quick way to what guess_table would find, for a later file that starts with the same plain header as the
// first and has only regular rows in its head. False, with the layout as it was, for any other.
bool guess_like_first(Layout& layout, const Layout& first, const TableRequest& request);

struct HeadError : Failure {
  HeadError(Diagnostic what, std::size_t where) : Failure(std::move(what)), at(where) {}
  std::size_t at;  // in the head
};

// Whether the row has the layout's width, and values that its columns take.
bool row_is_good(const SampleRow& row, const Layout& layout, const TableRequest& request);
// Whether all the rows in the head do.
bool head_is_good(const Layout& layout, const TableRequest& request);

}  // namespace stratfold
