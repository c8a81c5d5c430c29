// A tool declares typed columns, and gets the same batches whatever the format or the file that they are in.
#include <boost/test/unit_test.hpp>

#include "support/in_memory.hpp"
#include "table/columns/written_list.hpp"

namespace stratfold::testing {
namespace {

using Lines = std::vector<std::string>;

// What became of each row that is one: its label and number, or its use.
Lines decode(TableRequest request, IfMissing no_label) {
  declare<TextColumn>(request, {.columns = {parse_column("y")}, .if_missing = no_label, .in_key = true});
  const auto number =
      declare<NumberColumn>(request, {.columns = {parse_column("x")}, .if_missing = IfMissing::unknown});
  Capture capture;
  Table table(request, capture);
  Lines lines;
  Pass pass;
  pass.add = [&](std::size_t /*thread*/, const Rows& rows) {
    for (std::size_t row = 0; row < rows.size(); ++row) {
      std::string key;
      rows.keys().append_key(rows.keys().ids()[row], key);
      if (rows.status(row) == RowStatus::full)
        lines.push_back(concat(key, '=', rows.column(number).value(row)));
      if (rows.status(row) == RowStatus::unknown) lines.push_back(key + " unknown");
      if (rows.status(row) == RowStatus::unlabelled) lines.emplace_back("unlabelled");
      if (rows.status(row) == RowStatus::idle) lines.emplace_back("idle");
    }
  };
  table.read(pass);
  return lines;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(typed_columns)

BOOST_AUTO_TEST_CASE(each_says_what_a_missing_value_does_in_any_format) {
  for (const char* text : {"x,y\n1.50,a\n\n,b\n2,\n", "y x\na 1.50\nb NA\n\"\" 2\n",
                           "{\"x\":1.50,\"y\":\"a\"}\n\n{\"y\":\"b\"}\n{\"y\":\"\",\"x\":2}\n"}) {
    const MemoryFile file(text);
    const TableRequest request{.files = {file.path()}};
    BOOST_TEST(decode(request, IfMissing::unlabelled) == (Lines{"a=1.50", "b unknown", "unlabelled"}));
    BOOST_TEST(decode(request, IfMissing::idle) == (Lines{"a=1.50", "b unknown", "idle"}));
    BOOST_TEST(decode(request, IfMissing::never) == (Lines{"a=1.50", "b unknown", "=2"}));
    BOOST_CHECK_THROW(decode(request, IfMissing::bad), Error);
  }
}

// A split of sets depends on these.
BOOST_AUTO_TEST_CASE(the_items_of_a_printed_list) {
  const auto items_of = [](std::string_view text) {
    std::string items = parse_written_list(text).value_or("none");
    std::ranges::replace(items, item_end, '|');
    return items;
  };
  for (const auto& [text, items] : std::initializer_list<std::pair<std::string_view, std::string_view>>{
           {"[]", ""},
           {"[a, b c]", "a|b c|"},
           {"[b c]", "b c|"},
           {"[ 0  3\n 12]", "0|3|12|"},
           {"[ True False]", "True|False|"},
           {R"(['a,b' "it's"])", "a,b|it's|"},
           {R"(["\u00e9\ud83d\ude00", '\'\xe9\\',])", "é😀|'é\\|"},
           {"[np.int64(3), np.str_('a')]", "3|a|"},
           {"[1.  2.5 -3. ]", "1|2.5|-3|"},
           {"[1., '2.', etc.]", "1|2.|etc.|"},
           {R"({a,"b, c",GO:1})", "a|b, c|GO:1|"},
           {"('a',)", "a|"},
           {"(np.int64(1), 2)", "1|2|"},
           {"set()", ""},
           {"{}", ""},
           {"{'a': 1}", "none"},
           {"{1: 2}", "none"},
           {"[(1, 2)]", "none"},
           {"(0, 5]", "none"},
           {"a", "none"},
           {"[a", "none"},
           {"[[1], [2]]", "none"},
           {"[0 1 ... 9]", "none"},
           {"['a]", "none"},
           {"['a'b]", "none"},
           {R"(["\ud83d"])", "none"},
           {"[a,,b]", "none"}})
    BOOST_TEST(items_of(text) == items);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stratfold::testing
