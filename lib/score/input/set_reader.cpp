#include "score/input/set_reader.hpp"

#include <algorithm>

namespace stratfold {

// Of two spellings of one label in a row, the first in byte order stays.
const RowSets& SetReader::read_lists(const LabelSets& column, const ScoredRows& batch, Spelling spelling,
                                     LabelNumbers& numbers) {
  const std::vector<std::string>& labels = column.labels();
  while (numbers_.size() < labels.size())
    numbers_.push_back(numbers.emplace(spelling.form(labels[numbers_.size()]), numbers.size()).first->second);

  start(batch);
  std::vector<SetMember>& all = sets_.members;
  batch.for_each_known([&](std::size_t row) {
    const std::ptrdiff_t begin = std::ssize(all);
    for (const std::uint32_t id : column.of(row)) all.push_back({numbers_[id], id + 1});
    std::sort(all.begin() + begin, all.end(), [&](const SetMember& a, const SetMember& b) {
      return a.label != b.label ? a.label < b.label : labels[a.spelling - 1] < labels[b.spelling - 1];
    });
    all.erase(std::unique(all.begin() + begin, all.end(),
                          [](const SetMember& a, const SetMember& b) { return a.label == b.label; }),
              all.end());
    sets_.ends[row] = static_cast<std::uint32_t>(all.size());
    sets_.missing[row] = column.is_missing(row);
  });
  return finish();
}

const StringList& SetReader::spellings_of_lists(const std::vector<std::string>& labels) {
  spellings_ = {};
  spellings_.push_back(missing_value(""));
  for (const std::string& label : labels) spellings_.push_back(make_key({label}));
  return spellings_;
}

const StringList& SetReader::spellings_of_columns(const std::vector<std::string>& labels) {
  spellings_of_lists(labels);
  for (std::size_t column = 1; column <= labels.size(); ++column)
    spellings_.push_back(missing_value(std::to_string(column)));
  return spellings_;
}

void SetReader::start(const ScoredRows& batch) {
  sets_.members.clear();
  sets_.ends.assign(batch.size, 0);
  sets_.missing.assign(batch.size, 0);
}

// The rows that are not scored get empty sets.
const RowSets& SetReader::finish() {
  for (std::size_t row = 1; row < sets_.ends.size(); ++row)
    sets_.ends[row] = std::max(sets_.ends[row], sets_.ends[row - 1]);
  return sets_;
}

}  // namespace stratfold
