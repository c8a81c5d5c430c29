// Limits, failing input and output, and terminals.
#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <array>
#include <boost/test/unit_test.hpp>
#include <csignal>
#include <cstdlib>
#include <future>
#include <utility>

#include "support/cases.hpp"

namespace stratfold::testing {
namespace {

// A sanitizer reserves far more address space than any cap.
bool can_cap_memory() {
  const char* sanitizer = std::getenv("STRATFOLD_SANITIZE");
  return sanitizer == nullptr || std::string_view(sanitizer) == "none";
}

// Starts a command whose input never ends, so that its source dies of a closed pipe.
std::string capped(const std::string& kilobytes = "1000000") {
  return "set +o pipefail; " + (can_cap_memory() ? "ulimit -v " + kilobytes + "; " : "");
}

// A pipe whose reading end commands inherit.
class Feed {
 public:
  explicit Feed(int read_flags) {
    BOOST_REQUIRE(pipe(ends_.data()) == 0);
    fcntl(ends_[0], F_SETFL, read_flags);
    fcntl(ends_[1], F_SETFD, FD_CLOEXEC);
  }
  Feed(const Feed&) = delete;
  Feed& operator=(const Feed&) = delete;
  ~Feed() {
    end();
    close(ends_[0]);
  }

  std::string redirection() const { return " <&" + std::to_string(ends_[0]); }
  void send(std::string_view bytes) const {
    BOOST_TEST(write(ends_[1], bytes.data(), bytes.size()) == std::ssize(bytes));
  }
  bool is_drained() const {
    int waiting = 0;
    return ioctl(ends_[0], FIONREAD, &waiting) != 0 || waiting == 0;
  }
  void end() { close(std::exchange(ends_[1], -1)); }

 private:
  std::array<int, 2> ends_{};
};

class Terminal {
 public:
  Terminal() : master_(posix_openpt(O_RDWR | O_NOCTTY)) {
    BOOST_REQUIRE(master_ >= 0 && grantpt(master_) == 0 && unlockpt(master_) == 0);
    name_ = ptsname(master_);
    slave_ = open(name_.c_str(), O_RDWR | O_NOCTTY);
  }
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  ~Terminal() {
    close(slave_);
    close(master_);
  }

  const std::string& name() const { return name_; }

  // Whether the text appears before the terminal has been silent for a minute.
  bool shows(std::string_view text) {
    std::array<char, 256> bytes{};
    pollfd waiting{master_, POLLIN, 0};
    while (shown_.find(text) == std::string::npos) {
      const ssize_t count = poll(&waiting, 1, 60'000) == 1 ? read(master_, bytes.data(), bytes.size()) : 0;
      if (count <= 0) return false;
      shown_.append(bytes.data(), static_cast<std::size_t>(count));
    }
    return true;
  }

  std::string all_shown() {
    BOOST_REQUIRE(write(slave_, "$", 1) == 1 && shows("$"));
    return shown_.substr(0, shown_.size() - 1);
  }

 private:
  int master_;
  int slave_ = -1;
  std::string name_;
  std::string shown_;
};

std::future<Outcome> start(const Shell& shell, const std::string& command) {
  return std::async(std::launch::async, [&shell, command] { return shell.run(command); });
}

BOOST_FIXTURE_TEST_SUITE(operating_system, Cases)

BOOST_AUTO_TEST_CASE(the_limit_on_a_record) {
  const auto record_of = [](const std::string& bytes) {
    return capped() + "{ printf 'y,n\\na,1\\nb,'; head -c $((" + bytes +
           " - 2)) /dev/zero | tr '\\0' x; echo; } | " + "strat-pct -p 100 -c y --plain";
  };
  check({
      {record_of("(64 << 20)"), "", "1 1\n"},
      refusal(record_of("(64 << 20) + 1"), "", "<stdin>:3: ...64 MiB..."),
  });
}

BOOST_AUTO_TEST_CASE(the_limit_on_columns) {
  const std::string row = repeat("a,", 999'999) + "b";
  check({
      {capped() + "strat-count -m 1 -c 1000000 -N", row + "\n", "1\tb\t1\t1\n"},
      refusal(capped() + "strat-count -m 1 -c 1", row + ",c\n", "<stdin>:1: ...1,000,000 columns..."),
  });
}

BOOST_AUTO_TEST_CASE(the_limits_on_a_number) {
  const std::string mae = "fold-mae -p p -a a --plain --exact";
  check({
      {mae, "p,a\n0," + repeat("7", 1000) + "\n", repeat("7", 1000) + "\n"},
      {mae, "p,a\n0,1e1000\n", "1" + repeat("0", 1000) + "\n"},
      {mae, "p,a\n0,1e-1000\n", "1/1" + repeat("0", 1000) + "\n"},
      refusal(mae, "p,a\n0," + repeat("7", 1001) + "\n", "<stdin>:2: ...1,000 digits..."),
      refusal(mae, "p,a\n0,1e1001\n", "<stdin>:2: ...exponent..."),
      refusal(mae, "p,a\n0,1e-1001\n", "<stdin>:2: ...exponent..."),
      refusal(mae, "p,a\n0,1e18446744073709551617\n", "<stdin>:2: ...exponent..."),
  });
}

BOOST_AUTO_TEST_CASE(the_limit_on_folds) {
  const std::string mae = " | fold-mae -f 1 -p 2 -a 3 --unweighted --plain";
  check({
      {"seq -f %g,1,3 10000" + mae, "", "2.0000\n"},
      refusal("seq -f %g,1,3 10001" + mae, "", "<stdin>: ...the limit is 10,000..."),
  });
}

BOOST_AUTO_TEST_CASE(endless_or_binary_input) {
  std::string binary;
  for (unsigned i = 0; i < 5000; ++i) binary += static_cast<char>(i * 37 % 251);
  const std::string endless_line = capped() + "tr '\\0' x < /dev/zero | ";
  check({
      refusal(endless_line + "strat-pct -p 5", "", "<stdin>:1: ...64 MiB..."),
      refusal(endless_line + "strat-pct", "", "<stdin>:1: ...64 MiB..."),
      refusal(capped() + "{ cat; yes some,words; } | strat-pct -p 5 -c y", "y,n\na,1\nb,\"",
              "<stdin>:3: ...64 MiB..."),
      refusal(capped() + "strat-pct -p 5 /dev/zero", "", "/dev/zero: this is binary data..."),
      refusal(capped() + "strat-pct -p 5", binary, "<stdin>: this is binary data..."),
      refusal(capped() + "fold-mae", binary, "<stdin>: this is binary data..."),
  });
}

BOOST_AUTO_TEST_CASE(running_out_of_memory) {
  if (!can_cap_memory()) return skip("a sanitizer cannot run under a cap on memory");
  for (const std::string threads : {"1", "4"})
    check({refusal(capped("100000") + "seq 1 inf | strat-pct -p 5 -j " + threads, "", "out of memory; ...")});
}

BOOST_AUTO_TEST_CASE(many_threads_and_many_columns_fit_a_capped_address_space) {
  if (!can_cap_memory()) return skip("memory cannot be capped under a sanitizer");
  write("wide", repeat(repeat("a,", 99'999) + "b\n", 3));
  check({
      {capped() + "yes a,1 | head -n 500000 | STRATFOLD_CHUNK_BYTES=4096 strat-split -j 64 -c 1 -p 20 --only "
                  "valid | wc -l",
       "", "100000\n"},
      {capped("250000") + "strat-pct -j 64 -c 1- -p 100 --plain wide", "", "3\n"},
  });
}

BOOST_AUTO_TEST_CASE(compressed_input_that_is_endless_cut_or_followed_by_garbage) {
  for (const std::string format : {"gzip", "zstd"}) {
    output("seq -f a,%g 100000 | " + format + " > packed");
    const std::string split = " | strat-split -c 1 -p 20";
    check({
        refusal(capped() + "tr '\\0' x < /dev/zero | " + format + " -1 | strat-pct -p 5", "",
                "<stdin>:1: ...64 MiB..."),
        {capped("200000") + "cat packed packed | strat-pct -c 1 -p 100 --plain", "", "200000\n"},
        refusal("head -c -1 packed" + split, "", "<stdin>:...: the " + format + " stream is cut short; ..."),
        refusal("echo a,0 | cat packed -" + split, "",
                "<stdin>:100001: ...followed by bytes that are not " + format + "; ..."),
        refusal("head -c -1 packed" + split + " -o parts", "",
                "<stdin>:...: the " + format + " stream is cut short; ..."),
        {"test ! -e parts", "", ""},
    });
  }
}

BOOST_AUTO_TEST_CASE(a_zstd_window_that_does_not_fit) {
  output("echo a | zstd --long=31 > packed");
  check({{"strat-pct -p 100 --plain packed", "", "1\n"}});
  if (!can_cap_memory()) return skip("memory cannot be capped under a sanitizer");
  check({refusal(capped() + "strat-pct -p 5 packed", "",
                 "packed: the zstd stream needs more memory for its window ...")});
}

BOOST_AUTO_TEST_CASE(input_that_arrives_byte_by_byte) {
  for (const int flags : {0, O_NONBLOCK}) {
    Feed feed(flags);
    auto outcome = start(*this, "strat-count -m 2 -c y -N" + feed.redirection());
    for (const char byte : std::string_view("\ufeffy,n\r\n\"ё\"\"ж\",1\r\nb,\"2\r\n\"\r\n")) {
      feed.send({&byte, 1});
      while (!feed.is_drained() &&
             outcome.wait_for(std::chrono::milliseconds(1)) != std::future_status::ready) {
      }
    }
    feed.end();
    BOOST_TEST(outcome.get() == (Outcome{"2\tb\t1\t1\n2\tё\"ж\t1\t1\n", "", 0}));
  }
}

BOOST_AUTO_TEST_CASE(input_that_cannot_be_read) {
  write("good", "a\n");
  check({
      refusal("strat-pct -p 5 good absent", "", "absent: cannot open: No such file or directory; ..."),
      refusal("mkdir folder; strat-pct -p 5 folder", "", "folder: the folder has no files..."),
      refusal("fold-mae folder", "", "folder: cannot read: Is a directory; ..."),
      refusal("strat-pct -p 5 <&-", "", "<stdin>: cannot read: ..."),
      refusal("strat-pct -p 5 0> write-only", "", "<stdin>: cannot read: ..."),
  });
}

BOOST_AUTO_TEST_CASE(a_file_without_permission) {
  // Root reads any file, unless it gives up that power.
  const std::string as_user = geteuid() == 0 ? "setpriv --bounding-set -dac_override,-dac_read_search " : "";
  if (run("echo a > locked; chmod 0 locked; " + as_user + "test ! -r locked").status != 0)
    return skip("no file is unreadable here");
  check({refusal(as_user + "strat-pct -p 5 locked", "", "locked: cannot open: Permission denied; ...")});
}

BOOST_AUTO_TEST_CASE(output_that_cannot_be_written) {
  const std::string full = "standard output: cannot write: No space left on device; ...";
  const std::string long_report = "seq -f k%g 50000 > labels; strat-pct -p 5 labels";
  check({
      refusal("strat-pct -p 5 > /dev/full", "a\n", full),
      refusal("fold-mae > /dev/full", "1 1\na run 1 2 3\nrun\n", full),
      refusal("strat-count --help > /dev/full", "", full),
      refusal(long_report + " > /dev/full", "", full),
      refusal("strat-pct -p 5 >&-", "a\n", "standard output: cannot write: ..."),
      {long_report + " | head -c 7", "", "percent", "", 128 + SIGPIPE},
      {"trap '' PIPE; " + long_report + " | head -c 7", "", "percent", "", 128 + SIGPIPE},
  });
}

BOOST_AUTO_TEST_CASE(a_report_escapes_control_characters_only_on_a_terminal) {
  Terminal terminal;
  const std::string command = "fold-mae -N -g g -p p -a a";
  const std::string rows = "g,p,a\nx\x1by,1,2\n";
  check({{command, rows, "x\x1by\t1\t1.0000\n"}, {command + " > " + terminal.name(), rows, ""}});
  BOOST_TEST(terminal.shows("x\\x1by\t1\t1.0000"));
}

BOOST_AUTO_TEST_CASE(usage_when_the_input_is_a_terminal) {
  const Terminal terminal;
  for (const std::string tool : tool_names) {
    check({{"timeout 60 " + tool + " < " + terminal.name() + " 2> usage", "", "", "", 2}});
    BOOST_CHECK_MESSAGE(read("usage").starts_with("Usage: " + tool), read("usage"));
    BOOST_TEST(read("usage").size() < 600U);
  }
}

// The silent runs start first, and their input lasts until the other has shown progress.
BOOST_AUTO_TEST_CASE(progress_shows_only_on_a_terminal) {
  const std::string tool = "strat-count -m 1 --plain";
  const Shell quiet_shell;
  const Shell logged_shell;
  Terminal quiet_terminal;
  Terminal terminal;
  std::array<std::future<Outcome>, 3> outcomes;
  {
    const std::array feeds{Feed(0), Feed(0), Feed(0)};
    for (const Feed& feed : feeds) feed.send("a\na\n");
    outcomes = {start(quiet_shell, tool + " -q 2> " + quiet_terminal.name() + feeds[0].redirection()),
                start(logged_shell, tool + feeds[1].redirection()),
                start(*this, tool + " 2> " + terminal.name() + feeds[2].redirection())};
    BOOST_TEST(terminal.shows("\x1b[K\rstrat-count: read 0 MB of <stdin>"));
  }
  for (auto& outcome : outcomes) BOOST_TEST(outcome.get() == (Outcome{"1\n", "", 0}));
  BOOST_TEST(terminal.all_shown().ends_with("\r\x1b[K"));
  BOOST_TEST(quiet_terminal.all_shown() == "");
}

BOOST_AUTO_TEST_CASE(an_interrupt_erases_the_progress_line_and_writes_nothing) {
  for (const std::string command :
       {"strat-count -m 1", "strat-split -p 20 -o parts", "time-split -t 1 -p 20"}) {
    BOOST_TEST_CONTEXT(command) {
      Terminal terminal;
      std::future<Outcome> outcome;
      {
        const Feed feed(0);
        feed.send("1\n2\n");
        outcome =
            start(*this, "echo $$ > ../pid; exec " + command + " 2> " + terminal.name() + feed.redirection());
        BOOST_REQUIRE(terminal.shows(" MB of <stdin>"));
        BOOST_REQUIRE(kill(std::stoi(read("../pid")), SIGINT) == 0);
        outcome.wait_for(std::chrono::minutes(1));
      }
      BOOST_TEST(outcome.get() == (Outcome{"", "", 128 + SIGINT}));
      BOOST_TEST(terminal.all_shown().ends_with("\r\x1b[K"));
      check({{"ls -A", "", ""}});
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
