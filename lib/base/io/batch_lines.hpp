// The lines of a batch input: counts, then as many records and queries as they declare.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/diag/diagnostic.hpp"
#include "base/exact/integer.hpp"
#include "base/io/text_source.hpp"
#include "base/text/missing.hpp"

namespace stratfold {

struct BatchInput {
  std::string path;
  std::optional<MissingMarks> missing;  // in place of the format's own mark
};

// What messages call the counts that head a batch.
constexpr std::string_view record_count = "the number of records";
constexpr std::string_view query_count = "the number of queries";

class BatchLines {
 public:
  // `table_flag` is what makes the tool read a table instead, for the errors that suggest the input is one.
  BatchLines(const std::string& path, std::string_view table_flag, Observer& observer);

  // The next line that is not blank, without outer blanks; valid until the next call.
  std::optional<std::string_view> next();
  // The same, for item `index` (from 0) of `count` that must be there.
  std::string_view expect(std::string_view item, const Integer& index, const Integer& count);
  // A line of whole numbers, one for each of `names`.
  std::vector<Integer> counts(const std::vector<std::string_view>& names, std::string_view cure = {});
  void expect_end(std::string_view items, const Integer& count);

  const std::string& name() const { return file_.name(); }
  std::uint64_t line() const { return source_.lines(); }
  // At the current line.
  Error error(std::string problem, Cures cures) const;

 private:
  InputFile file_;
  TextSource source_;
  std::string_view table_flag_;
  std::uint64_t filled_lines_ = 0;
};

// Removes and returns the first blank-separated word of text that has no outer blanks.
std::string_view take_word(std::string_view& text);
std::vector<std::string_view> words_of(std::string_view text);

}  // namespace stratfold
