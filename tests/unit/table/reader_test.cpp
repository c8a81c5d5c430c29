#include <boost/test/unit_test.hpp>

#include "split/methods/random.hpp"
#include "support/in_memory.hpp"
#include "table/csv/record_parser.hpp"

namespace stratfold::testing {

BOOST_AUTO_TEST_SUITE(reader)

namespace {

using Values = std::vector<std::string>;

template <class T>
T pick(Random& random, std::initializer_list<T> choices) {
  return choices.begin()[random.below(choices.size())];
}

// Writes random values in a random dialect, and remembers what a reader must make of them.
class TableWriter {
 public:
  explicit TableWriter(Random& random) : random_(random) {
    delimiter_ = pick<Delimiter>(random, {{Separation::character, ","},
                                          {Separation::character, ";"},
                                          {Separation::character, "\t"},
                                          {Separation::character, "，"},
                                          {Separation::blanks, ""},
                                          {}});
    quotes_ = pick<std::optional<bool>>(random, {std::nullopt, std::nullopt, true, false});
    quoting_ = Dialect::of(delimiter_, quotes_).quoting;
    line_end_ = pick<std::string>(random, {"\n", "\r\n", "\r", ""});
    oddness_ = pick<std::uint64_t>(random, {3, 50, 100'000});
    const std::size_t width = delimiter_.separation == Separation::none ? 1 : 1 + random.below(5);
    for (std::uint64_t count = 1 + random.below(random.below(8) == 0 ? 900 : 40); count > 0; --count)
      add_row(width);
    if (random.below(2) == 0) text_.resize(text_.find_last_not_of("\r\n") + 1);
    if (random.below(4) == 0) {
      std::string wide = "\xff\xfe";
      Transcoder("UTF-16LE", Transcoder::Direction::encode).convert(text_, true, wide);
      text_ = wide;
    }
  }

  const std::string& text() const { return text_; }

  TableRequest request(const std::string& path) const {
    TableRequest request{.files = {path},
                         .input = {.delimiter = delimiter_, .header = false, .quotes = quotes_},
                         .selection = {all_columns()}};
    return request;
  }

  Reading expected(const std::string& path) const {
    Reading reading{rows_};
    for (const std::uint32_t line : lines_) reading.places.push_back(place(path, line));
    return reading;
  }

 private:
  bool odd() { return random_.below(oddness_) == 0; }

  void add_row(std::size_t width) {
    lines_.push_back(line_);
    const std::size_t begin = text_.size();
    Values& values = rows_.emplace_back();
    for (std::size_t column = 0; column < width; ++column) {
      if (column > 0)
        text_ += delimiter_.separation == Separation::blanks ? pick<std::string>(random_, {" ", "\t", "   "})
                                                             : delimiter_.character;
      const bool padded = odd();
      if (padded) text_ += ' ';
      values.push_back(add_field(column == 0 || delimiter_.separation == Separation::blanks));
      if (padded) text_ += ' ';
    }
    const std::string end = line_end_.empty() ? pick<std::string>(random_, {"\n", "\r\n", "\r"}) : line_end_;
    text_ += odd() ? end + pick<std::string>(random_, {"", "  "}) + end : end;
    line_ += count_lines(std::string_view(text_).substr(begin));
  }

  std::string add_field(bool must_be_filled) {
    const bool quoted = quoting_ != Quoting::off && random_.below(2) == 0;
    std::string value;
    if (must_be_filled || random_.below(5) > 0) {
      value = "v";
      for (std::uint64_t length = random_.below(random_.below(20) == 0 ? 80 : 6); length > 0; --length) {
        if (!quoted || random_.below(3) > 0) {
          // Within a line, a bare quote may close another field's; elsewhere it is text.
          value += quoting_ != Quoting::in_line && odd()
                       ? "\""
                       : pick<std::string>(random_, {"a", "1", "я", "日", "😀"});
        } else {
          value += quoting_ == Quoting::rfc && random_.below(2) == 0
                       ? pick<std::string>(random_, {"\n", "\r\n", "\r"})
                       : pick<std::string>(random_, {"\"", " x", delimiter_.character + "x"});
        }
      }
    }
    if (quoted) text_ += '"';
    for (const char c : value) text_.append(quoted && c == '"' ? 2 : 1, c);
    if (quoted) text_ += '"';
    return value;
  }

  Random& random_;
  Delimiter delimiter_;
  std::optional<bool> quotes_;
  Quoting quoting_;
  std::string line_end_;  // empty for a mixture
  std::uint64_t oddness_;
  std::string text_;
  std::uint32_t line_ = 1;
  std::vector<Values> rows_;
  std::vector<std::uint32_t> lines_;
};

Tuning random_tuning(Random& random, const Kernel& kernel, std::size_t text_bytes) {
  const std::size_t chunk_bytes = pick<std::size_t>(random, {1, 2, 3, 1 + random.below(200), 5000, 1 << 18});
  return {1 + random.below(3), kernel, std::max(chunk_bytes, text_bytes / 1500)};
}

}  // namespace

BOOST_AUTO_TEST_CASE(every_kernel_reads_what_was_written_in_any_dialect_and_chunk_size) {
  Random random(15);
  for (int round = 0; round < 250; ++round) {
    const TableWriter writer(random);
    const MemoryFile file(writer.text());
    TableRequest request = writer.request(file.path());
    for (const Kernel& kernel : available_kernels()) {
      request.input.tuning = random_tuning(random, kernel, writer.text().size());
      const Reading reading = read_table(request);
      BOOST_REQUIRE_MESSAGE(reading == writer.expected(file.path()),
                            "round " << round << ", " << kernel.name << ": " << reading.error);
    }
  }
}

BOOST_AUTO_TEST_CASE(every_kernel_makes_the_same_of_damaged_text_as_the_plain_parser) {
  Random random(16);
  int errors = 0;
  for (int round = 0; round < 400; ++round) {
    const TableWriter writer(random);
    std::string text = writer.text();
    for (std::uint64_t edits = 1 + random.below(3); edits > 0; --edits) {
      text[random.below(text.size())] = pick(random, {'"', '"', ',', '\n', '\r', '\t', ' ', 'x'});
    }
    const MemoryFile file(text);
    TableRequest request = writer.request(file.path());
    request.input.skip_bad = random.below(2) == 0;
    request.input.tuning = {1, available_kernels().back(), 1 << 20};
    const Reading plain = read_table(request);
    errors += !plain.error.empty();
    for (const Kernel& kernel : available_kernels()) {
      request.input.tuning = random_tuning(random, kernel, text.size());
      const Reading reading = read_table(request);
      BOOST_REQUIRE_MESSAGE(reading == plain, "round " << round << ", " << kernel.name << ": "
                                                       << reading.error << " against " << plain.error);
    }
  }
  BOOST_TEST((errors > 50 && errors < 380));
}

BOOST_AUTO_TEST_CASE(a_record_may_be_longer_than_many_chunks) {
  std::string field;
  while (field.size() < 300'000) field += "x,1\n";
  const MemoryFile file("a,1\nb,\"" + field + "x\"\nc,3\n");
  TableRequest request{.files = {file.path()},
                       .input = {.delimiter = Delimiter{Separation::character, ","}},
                       .selection = {all_columns()}};
  request.input.tuning.threads = 3;
  request.input.tuning.chunk_bytes = 5000;
  const Reading reading = read_table(request);
  BOOST_TEST((reading.rows == std::vector<Values>{{"a", "1"}, {"b", field + "x"}, {"c", "3"}}));
  BOOST_TEST(reading.places.back() == place(file.path(), 75'003));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stratfold::testing
