// The scanner, its kernels and the cutter, against nothing but the plain parser.
#include "table/csv/scanner.hpp"

#include <boost/test/unit_test.hpp>
#include <numeric>
#include <set>

#include "split/methods/random.hpp"
#include "table/csv/cutter.hpp"

namespace stratfold::testing {

BOOST_AUTO_TEST_SUITE(scanner)

namespace {

template <class T>
T any_of(Random& random, std::initializer_list<T> choices) {
  return choices.begin()[random.below(choices.size())];
}

// Mostly sound rows in a random dialect, with more or fewer stray bytes.
struct OddText {
  explicit OddText(Random& random) {
    const auto delimiter = any_of<Delimiter>(
        random, {{Separation::character, ","}, {Separation::character, "\t"}, {Separation::blanks, ""}, {}});
    dialect = {delimiter, any_of(random, {Quoting::off, Quoting::rfc, Quoting::rfc, Quoting::in_line}),
               any_of<std::string>(random, {"", "", "#", "§"})};
    width = delimiter.separation == Separation::none ? 1 : 1 + random.below(4);
    dialect.keeps_blank_lines = width == 1 && random.below(2) == 0;
    spare_delimiter = random.below(2) == 0;
    const std::string between = delimiter.character.empty() ? " " : delimiter.character;
    const auto oddness = any_of<std::uint64_t>(random, {2, 20, 500});
    const auto line_end = any_of<std::string>(random, {"\n", "\r\n", "\r", "\r\r\n"});
    for (std::uint64_t rows = 1 + random.below(random.below(30) == 0 ? 3000 : 40); rows > 0; --rows) {
      if (random.below(oddness) == 0)
        text += any_of<std::string>(random, {"#", "§", "©"}) + between + "\"x\n";
      for (std::size_t column = 0; column < width; ++column) {
        if (column > 0) text += between;
        text += any_of<std::string>(random, {"a", "bcdefg", "", "\"h\"", "\"i\"\"" + between + "\""});
        if (random.below(oddness) == 0)
          text += any_of<std::string>(
              random, {between, between, "7\"", " ", "\n", "\n \n", "#", between + "\"\r\n#j\""});
      }
      text += line_end;
    }
  }

  Dialect dialect;
  std::size_t width;
  bool spare_delimiter;
  std::string text;
};

using Told = std::vector<std::string>;

// Each record's line, number of fields, text and fields; then the number of lines, or where the fault is.
Told parsed_records(const OddText& odd, std::set<std::size_t>& ends) {
  Told records;
  Record record;
  std::uint32_t line = 0;
  for (std::size_t at = 0; at < odd.text.size(); at = record.next) {
    parse_record(odd.text, at, odd.dialect, record);
    if (record.fault != RecordFault::none) {
      records.push_back(concat("fault on ", count_lines(odd.text.substr(0, record.fault_at))));
      return records;
    }
    ends.insert(record.next);
    const std::uint32_t first_line =
        std::exchange(line, line + count_lines(odd.text.substr(at, record.next - at)));
    if (is_comment_record(record.text, odd.dialect) ||
        (is_blank_record(record.text, odd.dialect) && !odd.dialect.keeps_blank_lines))
      continue;
    if (odd.spare_delimiter && record.fields.size() == odd.width + 1 && record.fields.back().empty())
      record.fields.pop_back();
    std::string& told = records.emplace_back(concat(first_line, '|', record.fields.size(), '|', record.text));
    record.fields.resize(odd.width);
    for (const std::string_view field : record.fields) told += concat('|', trim(field));
  }
  records.push_back(concat(line, " lines"));
  return records;
}

std::string_view without_return(std::string_view text) {
  return text.substr(0, text.size() - text.ends_with('\r'));
}

Told scanned_records(const OddText& odd, const Kernel& kernel) {
  std::vector<std::size_t> columns(odd.width);
  std::iota(columns.begin(), columns.end(), 0U);
  Scanner scanner(odd.dialect, odd.width, odd.spare_delimiter, columns, kernel);
  const std::string padded = odd.text + std::string(chunk_padding, '"');
  scanner.start({.text = std::string_view(padded).substr(0, odd.text.size())}, 0);
  Told records;
  try {
    while (scanner.next()) {
      for (std::size_t record = 0; record < scanner.size(); ++record) {
        const std::string_view text = without_return(scanner.records()[record]);
        if (is_blank_record(text, odd.dialect) && !odd.dialect.keeps_blank_lines) continue;
        const std::size_t count = scanner.field_count(record);
        std::string& told = records.emplace_back(concat(scanner.place(record).line, '|', count, '|', text));
        for (const std::size_t column : columns)
          told += concat('|', trim(without_return(scanner.column(column)[record])));
        if (scanner.all_regular() && count != odd.width) told += " is not regular";
      }
    }
    records.push_back(concat(scanner.lines(), " lines"));
  } catch (const RowError& error) {
    records.push_back(concat("fault on ", error.place.line));
  }
  return records;
}

WindowIndex index_with(const Kernel& kernel, std::string text, std::vector<std::uint32_t>& separators) {
  const auto size = static_cast<std::uint32_t>(text.size());
  text.resize(size + chunk_padding, '"');
  separators.resize(size + block_bytes);
  const WindowIndex index =
      kernel.index(text.data(), 0, size, {false, ',', true, true, '\0'}, separators.data());
  separators.resize(index.separators);
  return index;
}

}  // namespace

BOOST_AUTO_TEST_CASE(every_kernel_finds_the_records_fields_and_lines_of_the_plain_parser) {
  Random random(31);
  for (int round = 0; round < 1000; ++round) {
    const OddText odd(random);
    std::set<std::size_t> ends;
    const Told expected = parsed_records(odd, ends);
    for (const Kernel& kernel : available_kernels()) {
      BOOST_TEST_INFO("round " << round << ", " << kernel.name);
      BOOST_TEST_REQUIRE(scanned_records(odd, kernel) == expected, boost::test_tools::per_element());
    }
  }
}

// Such text has a loop of its own, which must hand over at any byte.
BOOST_AUTO_TEST_CASE(text_without_quotes_returns_or_empty_fields_may_end_anywhere) {
  Random random(33);
  OddText odd(random);
  odd.dialect = {{Separation::character, ","}, Quoting::rfc};
  odd.width = 2;
  for (const std::string rest : {"\"x,y\"\n", "\r\n", ",,,,,,,\n", "\n\n"}) {
    for (std::string plain; plain.size() < 700; plain += "a,b\nc,de\nfgh,ij\nk,l\nm"[plain.size() % 21]) {
      odd.text = concat(plain, rest, plain, "z\n");
      std::set<std::size_t> ends;
      const Told expected = parsed_records(odd, ends);
      for (const Kernel& kernel : available_kernels()) {
        BOOST_TEST_INFO(plain.size() << " bytes, " << kernel.name);
        BOOST_TEST_REQUIRE(scanned_records(odd, kernel) == expected, boost::test_tools::per_element());
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(a_cut_is_at_the_last_record_end) {
  Random random(32);
  for (int round = 0; round < 1000; ++round) {
    const OddText odd(random);
    std::set<std::size_t> ends{0};
    parsed_records(odd, ends);
    for (int cut = 0; cut < 20; ++cut) {
      const std::string_view text = std::string_view(odd.text).substr(0, random.below(*ends.rbegin() + 1));
      BOOST_TEST_INFO("round " << round << ", " << text.size() << " bytes");
      BOOST_TEST_REQUIRE(last_record_end(text, odd.dialect) ==
                         *--ends.upper_bound(without_return(text).size()));
    }
  }
}

// Were a kernel to stop at once, the tests above would pass on the plain parser alone.
BOOST_AUTO_TEST_CASE(kernels_take_quotes_and_crlf_themselves_and_stop_only_at_an_odd_record) {
  const std::string sound = std::string(61, 'a') + ",\"b,\"\"\r\n\"\r\nc,\"\"\r\n";
  for (const Kernel& kernel : available_kernels()) {
    if (!kernel.index) continue;
    for (const std::string more : {"", "27\",d\n"}) {
      std::vector<std::uint32_t> separators;
      const WindowIndex index = index_with(kernel, sound + more, separators);
      BOOST_TEST(index.end == (more.empty() ? 78U : 80U));
      BOOST_TEST((index.quoted_line_ends == 1 && index.records == 2), kernel.name);
      BOOST_TEST(separators == (std::vector<std::uint32_t>{61, 71, 73, 77}),
                 boost::test_tools::per_element());
    }
  }
}

BOOST_AUTO_TEST_CASE(short_records_among_many_wanted_columns_come_in_small_batches) {
  const std::string text = [] {
    std::string lines;
    while (lines.size() < 200) lines += "a\n";
    return lines + std::string(chunk_padding, '\0');
  }();
  std::vector<std::size_t> columns(30'000);
  std::iota(columns.begin(), columns.end(), 0U);
  Scanner scanner({{Separation::character, ","}}, columns.size(), false, columns,
                  available_kernels().front());
  scanner.start({.text = std::string_view(text).substr(0, 200)}, 0);
  std::uint32_t records = 0;
  for (; scanner.next(); records += static_cast<std::uint32_t>(scanner.size())) {
    BOOST_TEST(scanner.size() < 20U);
    BOOST_TEST(scanner.place(0).line == records);
  }
  BOOST_TEST(records == 100U);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stratfold::testing
