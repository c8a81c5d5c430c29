// Rows are never lost or changed, whichever way they are written out.
#include <algorithm>

#include "support/cases.hpp"
#include "support/samples.hpp"

namespace stratfold::testing {
namespace {

struct Dialect {
  std::string flags;
  Strings separators;
  std::string joiner;  // before the new column
  Strings notes;       // what a column that is not in use may hold
};

const std::vector<Dialect> dialects{
    {"-d ,",
     {","},
     ",",
     {"", " x ", "\"a,b\"", "\"two\nlines\"", "\"c\r\nd\"", "\"\"\"\"", "5\" nail", "щи"}},
    {"-d ';'", {";"}, ";", {"", "1,5", "\"a;b\"", "\"two\nlines\"", "щи"}},
    {"-d '|' --no-quotes", {"|"}, "|", {"", "\"open", "shut\"", "\\", "щи"}},
    {"-d tab", {"\t"}, "\t", {"", "\"open", "\"shut\"", "a, b", "щи"}},
    {"-d tab --quotes", {"\t"}, "\t", {"", "\"a\tb\"", "\"two\nlines\""}},
    {"-d blank", {" ", "   ", "\t", " \t"}, " ", {"x", "\"a b\"", "it's", "щи"}},
    {"-d §", {"§"}, "§", {"", "\"a§b\"", "°", "щи"}},
};

struct Encoding {
  std::string name;
  std::string bom;
  std::string flags;
};

const std::vector<Encoding> encodings{
    {"UTF-8", "", ""},
    {"UTF-8", "\ufeff", ""},
    {"UTF-16LE", "\ufeff", ""},
    {"UTF-16BE", "\ufeff", ""},
    {"UTF-16BE", "", "--encoding UTF-16BE"},
    {"CP1251", "", "--encoding cp1251"},
    {"CP932", "", "--encoding cp932"},
};

// Headed "id y note".
struct Sample {
  std::string header;
  std::string line_end;
  Strings rows;
  std::vector<bool> labelled;
  std::string file;
};

Sample random_sample(const Dialect& dialect, Dice& dice) {
  Sample sample;
  sample.header = text("id", dialect.joiner, "y", dialect.joiner, "note");
  sample.line_end = dice.pick({"\n", "\r\n", "\r"});
  sample.file = sample.header;
  for (std::size_t id = 0, rows = dice.between(10, 120); id < rows; ++id) {
    const std::string label = id < 4 ? "да" : dice.pick({"да", "нет", "maybe", "NA"});
    const std::string separator = dice.pick(dialect.separators);
    const std::string note = dice.below(20) == 0 ? std::string(700, 'x') : dice.pick(dialect.notes);
    sample.rows.push_back(text(id, separator, label, separator, note));
    sample.labelled.push_back(label != "NA");
    if (dice.below(15) == 0) sample.file += sample.line_end;
    sample.file += sample.line_end + sample.rows.back();
  }
  if (dice.below(2) == 0) sample.file += sample.line_end;
  return sample;
}

// Requires the output to be the sample with one more column, and returns that column.
Strings new_column(const std::string& output, const std::string& bom, const Sample& sample,
                   const Dialect& dialect) {
  Strings column;
  std::size_t at = 0;
  const auto take = [&](const std::string& row) {
    const std::string start = row + dialect.joiner;
    BOOST_TEST_REQUIRE(output.substr(at, start.size()) == start);
    const std::size_t end = output.find(sample.line_end, at += start.size());
    BOOST_TEST_REQUIRE(end != std::string::npos);
    std::string value = output.substr(at, end - at);
    at = end + sample.line_end.size();
    return value;
  };
  BOOST_TEST(take(bom + sample.header) == "new");
  for (const std::string& row : sample.rows) column.push_back(take(row));
  BOOST_TEST(at == output.size());
  return column;
}

void check_round_trip(const Cases& shell, const Dialect& dialect, const Encoding& encoding, Dice& dice) {
  const Sample sample = random_sample(dialect, dice);
  shell.output("iconv -f UTF-8 -t " + encoding.name + " > in.dat", encoding.bom + sample.file);
  const std::string tool = dice.pick({"strat-fold -k 2", "strat-split --part 1=40% --rest 2"});
  const std::string method = dice.pick({"", "", "--key id", "--key id", "--keep-together id"});
  const std::string split = text(tool, " -q -c y ", method, ' ', dialect.flags, ' ', encoding.flags);
  const auto tuned = [&] {
    const std::string source = dice.pick({"cat in.dat | ", "< in.dat "});
    const std::string chunk_bytes = dice.pick({"1", "7", "64", "1000"});
    return text(source, "STRATFOLD_CHUNK_BYTES=", chunk_bytes, ' ', split, " -j ", dice.between(1, 4));
  };
  const std::string decode = " | iconv -t UTF-8 -f " + encoding.name;
  BOOST_TEST_INFO_SCOPE(split << " in " << encoding.name);

  const std::string whole = shell.output(split + " -j 1 --into new in.dat" + decode);
  shell.check({{tuned() + " --into new" + decode, "", whole}});
  const Strings column = new_column(whole, encoding.bom, sample, dialect);
  const auto part = [&](const std::string& name) {
    std::string table = encoding.bom + sample.header + sample.line_end;
    for (std::size_t i = 0; i < column.size(); ++i) {
      if (column[i] == name) table += sample.rows[i] + sample.line_end;
    }
    return table;
  };
  for (std::size_t i = 0; i < column.size(); ++i)
    BOOST_TEST((sample.labelled[i] ? column[i] == "1" || column[i] == "2" : column[i] == "NA"));
  shell.check({{tuned() + " --only 1" + decode, "", part("1")}});
  shell.check({{tuned() + " --except 1" + decode, "", part("2")}});
  shell.check({{"rm -rf out; " + tuned() + " -o out && cat out/*1.*" + decode, "", part("1")}});
  shell.check({{"cat out/*2.*" + decode, "", part("2")}});
  if (std::count(column.begin(), column.end(), "NA") > 0)
    shell.check({{"cat out/unlabelled.*" + decode, "", part("NA")}});
}

BOOST_FIXTURE_TEST_SUITE(copied_rows, Cases)

BOOST_AUTO_TEST_CASE(keep_their_bytes_in_every_dialect_and_encoding) {
  Dice dice(1);
  for (const Dialect& dialect : dialects) {
    for (const Encoding& encoding : encodings) check_round_trip(*this, dialect, encoding, dice);
  }
}

const std::string hold_out_all = "strat-split -c y -p 100";

BOOST_AUTO_TEST_CASE(a_chunk_may_hold_no_row) {
  check({{"STRATFOLD_CHUNK_BYTES=4 " + hold_out_all + " -j 1", "y,x\na,1\na,longer than a chunk\n",
          "y,x,split\na,1,valid\na,longer than a chunk,valid\n"}});
}

BOOST_AUTO_TEST_CASE(keep_their_own_line_ends) {
  check({{hold_out_all, "y,x\r\na,1\na,2\r\na,3", "y,x,split\r\na,1,valid\na,2,valid\r\na,3,valid\r\n"}});
}

BOOST_AUTO_TEST_CASE(other_columns_are_never_decoded) {
  check({{hold_out_all, "y,x\na,\xff\xc3\n", "y,x,split\na,\xff\xc3,valid\n"}});
}

BOOST_AUTO_TEST_CASE(labels_are_copied_as_typed) {
  check({{hold_out_all, "y,x\n e\u0301 ,1\n\"é\",2\n", "y,x,split\n e\u0301 ,1,valid\n\"é\",2,valid\n"}});
}

BOOST_AUTO_TEST_CASE(one_column_gains_a_tab) {
  check({{"strat-split -p 100", "on time\non time\n", "on time\tvalid\non time\tvalid\n"}});
}

BOOST_AUTO_TEST_CASE(lines_that_are_no_rows_are_not_copied) {
  check({messages(hold_out_all + " --skip 1", "skipped\nTitle\n\ny,x,z\na,1,1\n\ny,x,z\na,2,2\n",
                  "y,x,z,split\na,1,1,valid\na,2,2,valid\n",
                  {"warning: ...title...", "warning: ...repeated header..."})});
}

BOOST_AUTO_TEST_CASE(several_files_are_one_table) {
  write("a.csv", "y,x\na,1");
  write("b.csv", "\ufeffy,x\na,2\n");
  write("c.csv", "y;x\na;3\n");
  check({{hold_out_all + " a.csv b.csv", "", "y,x,split\na,1,valid\na,2,valid\n"}});
  check({refusal(hold_out_all + " a.csv c.csv", "", "...c.csv:1: ...delimiter...")});
}

BOOST_AUTO_TEST_CASE(a_row_that_takes_no_part_gets_na) {
  check({messages(hold_out_all + " --labels a --skip-bad", "y,x\na,1\n,2\n,\nb,3\na\n",
                  "y,x,split\na,1,valid\n,2,NA\n,,NA\nb,3,NA\na,,NA\n",
                  {"warning: ...2 bad rows...<stdin>:5...", "warning: 1 row takes no part..."})});
}

BOOST_AUTO_TEST_CASE(the_new_column_lines_up) {
  check({{hold_out_all + " --ragged", "y,x,z\na,1,2\na\n", "y,x,z,split\na,1,2,valid\na,,,valid\n"}});
  check({{hold_out_all + " --row-names", "y x\nr1 a 1\n", "y x split\nr1 a 1 valid\n"}});
  const std::string long_row = "y,x\na,1\na,2,3\n";
  check({refusal(hold_out_all + " --ragged", long_row, "...<stdin>:3: ...-o...")});
  check({{hold_out_all + " --ragged -o out && cat out/valid.csv", long_row, long_row}});
}

BOOST_AUTO_TEST_CASE(the_new_column_has_a_name_of_its_own) {
  check({refusal(hold_out_all, "y,split\na,1\n", "...<stdin>:1: ...--into...")});
  check({{hold_out_all + " --into a,b", "y,split\na,1\n", "y,split,\"a,b\"\na,1,valid\n"}});
  check({{"strat-fold -c y -k 2 --repeats 2 | sed -n 1p", "y,x\na,1\na,2\n", "y,x,fold1,fold2\n"}});
}

BOOST_AUTO_TEST_CASE(a_likely_header_is_not_split_as_a_row) {
  check({refusal("strat-split -c 1 -p 50", "kind,size\na,1\na,2\na,3\na,4\n", "...-H...--no-header...")});
}

BOOST_AUTO_TEST_CASE(json_lines_gain_a_member) {
  check({{hold_out_all + " -q --skip-bad", "{\"y\":\"a\"} \r\n{\"x\":{}}\n{ }\n[1]\n{\"y\":\"a\"}",
          "{\"y\":\"a\",\"split\":\"valid\"} \r\n{\"x\":{},\"split\":null}\n{ \"split\":null}\n[1]\n"
          "{\"y\":\"a\",\"split\":\"valid\"}\r\n"},
         {"strat-fold -q -c y -k 2 --repeats 2 | tr 2 1", "{\"y\":7}\n{\"y\":7}\n{}\n",
          repeat("{\"y\":7,\"fold1\":1,\"fold1\":1}\n", 2) + "{\"fold1\":null,\"fold1\":null}\n"},
         refusal(hold_out_all, "{\"y\":\"a\"}\n{\"y\":\"a\",\"split\":1}\n", "<stdin>:2: ...--into...")});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
