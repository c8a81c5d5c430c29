// Neither the kernel, the threads, the chunk size nor a pipe changes what a tool prints.
#include <boost/test/unit_test.hpp>
#include <vector>

#include "support/cases.hpp"

namespace stratfold::testing {
namespace {

// Rows of four fields that add 2 to class a and 1 to class b, with errors of 0.5 each, in 45 lines. One
// quoted field is longer than several small chunks, and every line of it looks like a row.
const std::string block = "a,1.5,1,plain\r\n\"b\",2,2.5,\"" + repeat("c,9,0,\"\"x\"\"\n", 40) +
                          "\"\nNA,1,NA,5\" nail\n\na,\"-1\",-.5,\"\"\n";
constexpr std::size_t blocks = 200;  // well past the sample that the delimiter is found from
const std::string table = "y,p,a,note\n" + repeat(block, blocks);

class Sameness : public Cases {
 public:
  // The case's command ends in the tool's flags.
  void check_every_way(const Case& expected) const {
    for (const std::string& kernel : kernels()) {
      for (const auto& [threads, chunk_bytes] :
           {std::pair{"1", "262144"}, {"1", "61"}, {"2", "4096"}, {"5", "150"}, {"5", "20000"}}) {
        for (const char* source : {"", "cat | "}) {
          Case one = expected;
          one.command = "export STRATFOLD_KERNEL=" + kernel + " STRATFOLD_CHUNK_BYTES=" + chunk_bytes +
                        "; set +o pipefail; " + source + expected.command + " -j " + threads;
          check({one});
        }
      }
    }
  }

  // Those that run on this CPU.
  std::vector<std::string> kernels() const {
    std::vector<std::string> found{"portable", "plain"};
    for (const std::string kernel : {"avx512", "avx2", "sse2", "neon"}) {
      if (run("STRATFOLD_KERNEL=" + kernel + " strat-pct -p 5", "a\n").status != 2) found.push_back(kernel);
    }
    return found;
  }
};

BOOST_FIXTURE_TEST_SUITE(sameness, Sameness)

BOOST_AUTO_TEST_CASE(a_kernel_that_does_not_run_here_is_refused) {
#ifdef __aarch64__
  const std::string foreign = "sse2";
#else
  const std::string foreign = "neon";
#endif
  check({
      refusal("STRATFOLD_KERNEL=" + foreign + " strat-pct -p 5", "a\n",
              "...does not run here; ...portable, plain", 2),
      refusal("STRATFOLD_CHUNK_BYTES=0 strat-pct -p 5", "a\n", "STRATFOLD_CHUNK_BYTES='0' ...", 2),
  });
}

BOOST_AUTO_TEST_CASE(quotas) {
  check_every_way(warning("strat-pct -p 25 -c y -N", table, "25\ta\t400\t100\n25\tb\t200\t50\n",
                          "200 rows take no part...(200 'NA')..."));
}

BOOST_AUTO_TEST_CASE(scores) {
  check_every_way({"fold-mae -p p -a a -g y --exact -N -q", table, "NA\t0\tNA\na\t400\t1/2\nb\t200\t1/2\n"});
}

BOOST_AUTO_TEST_CASE(bare_quotes_between_tabs) {
  check_every_way({"strat-pct -p 100 -c y --plain",
                   "note\ty\n" + repeat("\"opens\ta\n\"x\ty\"\t\"b\"\r\ncloses\"\ta\n", 3000),
                   "6000 3000\n"});
}

BOOST_AUTO_TEST_CASE(the_first_error) {
  const std::string faulty = table + "a,one,1,x\n" + repeat(block + "short\n", 60) + "a,1,1,\"open\n";
  check_every_way(
      refusal("fold-mae -p p -a a", faulty, "<stdin>:9002: in column 'p', 'one' is not a number..."));
}

BOOST_AUTO_TEST_CASE(the_first_skipped_row) {
  check_every_way(warning("strat-pct -p 100 -c y -l a,b,NA --skip-bad --plain",
                          table + repeat("short\n" + block, 50), "500 250 250\n",
                          "skipped 50 bad rows, the first at <stdin>:9002: ..."));
}

BOOST_AUTO_TEST_CASE(an_unclosed_quote) {
  check_every_way(refusal("strat-pct -p 5 -c y", table + "a,1,1,\"open\n" + repeat("a,1,1,x\n", 4000),
                          "<stdin>:9002: the quote that opens here is never closed..."));
}

BOOST_AUTO_TEST_CASE(compression) {
  for (const std::string format : {"gzip", "zstd"}) {
    check_every_way({"fold-mae -p p -a a -g y --exact -N -q", output(format, table),
                     "NA\t0\tNA\na\t400\t1/2\nb\t200\t1/2\n"});
  }
}

// The decompressor runs ahead of the rows.
BOOST_AUTO_TEST_CASE(a_bad_row_comes_before_later_damage) {
  for (const std::string format : {"gzip", "zstd"}) {
    const std::string rows = "x,y\n" + repeat("1,a\n", 200'000);
    const std::string count = "strat-pct -p 50 -c y -j 4";
    check({refusal(count, output(format, rows + "2\n" + repeat("1,a\n", 140'000)) + "junk",
                   "<stdin>:200002: the row has ..."),
           refusal(count, output(format, rows) + "junk",
                   "<stdin>:200002: the " + format + " stream is followed by ...")});
  }
}

BOOST_AUTO_TEST_CASE(an_encoding_with_shifts_and_an_opening) {
  const std::string korean = output("iconv -f UTF-8 -t ISO-2022-KR", "y,x\n" + repeat("가,1\n나,다\n", 300));
  const std::string split = "strat-split -c y -p 20 --encoding iso-2022-kr";
  const std::string expected = output(
      "iconv -f ISO-2022-KR -t UTF-8 | strat-split -c y -p 20 | iconv -f UTF-8 -t ISO-2022-KR", korean);
  check_every_way({split, korean, expected});
}

// Turkish has a decimal comma, and its own lower case of I.
BOOST_AUTO_TEST_CASE(the_locale) {
  if (run("localedef -i tr_TR -f UTF-8 ./tr_TR.UTF-8").status != 0)
    return skip("localedef cannot make a locale; Debian has their sources in the package locales");
  const std::string turkish = "env LOCPATH=\"$PWD\" LC_ALL=tr_TR.UTF-8 ";
  check({{turkish + "printf %.1f 1", "", "1,0"}});
  for (const std::string& locale : {std::string("LC_ALL=C "), std::string("LC_ALL=C.UTF-8 "), turkish}) {
    check({{locale + "fold-mae -p p -a a -g ID --loose -N", "id,p,a\né,0,1.5\nI,0,1e3\nÉ,0,1\ni,0,0\n",
            "I\t2\t500.0000\nÉ\t2\t1.2500\n"},
           {locale + "time-split -t 1 -d none -m 1 --time-format '%d %B %Y' --only valid",
            "2 April 2024\n1 APRIL 2024\n", "2 April 2024\n"}});
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
