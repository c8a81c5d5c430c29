#include "base/state/table_lines.hpp"

#include <vector>

#include "base/text/ascii.hpp"

namespace stratfold {

void write_table_lines(const std::optional<KeyShape>& shape, const MissingCounts& missing,
                       std::uint64_t skipped, StateWriter& writer) {
  if (shape) {
    std::vector<std::string> fields{"shape", std::to_string(shape->names), shape->fold ? "1" : "0"};
    if (shape->decimal_comma) fields.emplace_back("comma");
    writer.write(fields);
  }
  for (const auto& [mark, count] : missing)
    writer.write({"missing", std::to_string(count), escape_field(mark)});
  if (skipped > 0) writer.write({"skipped", std::to_string(skipped)});
}

bool TableLines::take(const StateLine& line) {
  const std::optional<std::uint64_t> count = line.size() < 2 ? std::nullopt : parse_count(line[1]);
  if (!count) return false;
  if (line[0] == "shape") {
    const bool decimal_comma = line.size() == 4 && line[3] == "comma";
    if (*count > max_columns || (line.size() != 3 && !decimal_comma) || (line[2] != "0" && line[2] != "1"))
      return false;
    const KeyShape own{*count, line[2] == "1", decimal_comma};
    agree_ = agree_ && shape.value_or(own) == own;
    shape = own;
    return true;
  }
  if (line[0] == "skipped" && line.size() == 2) {
    skipped += *count;
    return true;
  }
  const auto mark = line[0] == "missing" && line.size() == 3 ? unescape_field(line[2]) : std::nullopt;
  if (mark) missing[*mark] += *count;
  return mark.has_value();
}

void TableLines::note_key_fields(std::size_t count) {
  agree_ = agree_ && key_fields_.value_or(count) == count;
  key_fields_ = count;
}

void TableLines::finish(const std::string& source, Observer& observer) const {
  if (!agree_ || (key_fields_ && (!shape || *key_fields_ != shape->fields()))) {
    throw Error(
        source, 0,
        "the states do not fit together: their label, group or fold columns differ, or their --decimal-comma",
        {"make them all with the same flags"});
  }
  if (skipped > 0) observer.warn(concat("the shards skipped ", count_of(skipped, "bad row")));
}

}  // namespace stratfold
