// Lines that are nearly JSON are read alike in any chunks, and a line that takes a new member is still one
// object.
#include <array>

#include "fuzz.hpp"
#include "support/in_memory.hpp"
#include "table/columns/label_sets.hpp"
#include "table/jsonl/object_reader.hpp"

namespace stratfold::testing {
namespace {

// Random bytes are seldom JSON, so the high ones stand for its tokens.
std::string spell_out(std::string_view input) {
  constexpr auto tokens = std::to_array<std::string_view>(
      {"{\"y\":", ",\"y\":", "{\"m\":", ",\"m\":", ",\"m.y\":", ",\"new\":", "\"a\"", "1.5", "null", "NaN",
       "[", "]", "}", "}\n", "\\u00e9", "\xff"});
  std::string text = "{\"y\":1,\"m\":{\"y\":2}}\n";
  for (const char c : input) {
    const auto byte = static_cast<unsigned char>(c);
    byte < 0x80 ? text += c : text += tokens[byte % tokens.size()];
  }
  return text;
}

void add_a_member_to_each(const Batch& batch) {
  const RecordTexts& records = batch.texts();
  ObjectReader reader;
  for (std::size_t row = 0; row < batch.size(); ++row) {
    const Insertion insertion = records.insertion(row);
    if (batch.shape(row) == Shape::blank || !insertion.possible) continue;
    std::string line(records.text(row));
    line.insert(line.size() - insertion.tail, std::string_view(",\"new\":1").substr(insertion.omitted));
    const std::size_t size = line.size();
    line.append(chunk_padding, '\n');
    const auto before = reader.members(records.text(row));
    const auto after = reader.members(std::string_view(line).substr(0, size));
    require(!before || (after && after->size() == before->size() + 1 && after->back().name == "new"));
  }
}

}  // namespace

void fuzz_one(std::string_view input) {
  TableRequest request;
  const unsigned flags = choose(input, 64);
  const std::size_t chunk_bytes = 1 + choose(input, 64);
  request.input.skip_bad = flags & 1;
  if (flags & 2) request.copying = {{"new"}};
  declare<TextColumn>(request,
                      {.columns = {parse_column("m.y")}, .if_missing = IfMissing::keep, .in_key = true});
  if (flags & 4) {
    request.values.set_separator = SetSeparator{{Separation::character, ","}};
    declare<SeparatedLabels>(request, {.columns = {parse_column("y")}, .if_missing = IfMissing::unlabelled});
  } else if (flags & 8) {
    declare<NumberColumn>(request, {.columns = {parse_column("y")}, .if_missing = IfMissing::unknown});
  }
  if (flags & 16) declare<IdentityColumn>(request, {.columns = {parse_column("y"), parse_column("m")}});
  if (flags & 32)
    declare<TextColumn>(request, {.columns = {parse_column("y.1")}, .in_key = true, .may_be_absent = true});
  const MemoryFile file(spell_out(input));
  request.files = {file.path()};
  const Reading whole = read_table(request);
  request.input.tuning.chunk_bytes = chunk_bytes;
  require(read_table(request) == whole);
  if (!whole.error.empty()) return;

  Capture capture;
  Table(request, capture).read({.add = [](std::size_t /*thread*/, const Rows& rows) {
    add_a_member_to_each(rows.batch());
    for (std::size_t row = 0; row < rows.size(); ++row) {
      if (rows.status(row) != RowStatus::full) continue;
      rows.whole_row(row);
      rows.batch().members(row);
    }
  }});
}

}  // namespace stratfold::testing
