#include <fcntl.h>
#include <pthread.h>
#include <unistd.h>
#include <atomic>
#include <boost/test/unit_test.hpp>
#include <csignal>
#include <thread>

#include "base/io/cpu_quota.hpp"
#include "base/io/staged_files.hpp"
#include "base/io/text_source.hpp"
#include "support/in_memory.hpp"
#include "support/shell.hpp"

namespace stratfold::testing {

BOOST_AUTO_TEST_SUITE(input_and_output)

namespace {

// Keeps sending this thread a signal whose handler does not restart system calls.
class Interrupter {
 public:
  Interrupter() {
    struct sigaction action {};
    action.sa_handler = [](int) {};
    sigaction(SIGUSR1, &action, &old_);
    thread_ = std::thread([this, target = pthread_self()] {
      while (!stopped_) {
        pthread_kill(target, SIGUSR1);
        std::this_thread::sleep_for(std::chrono::microseconds(50));
      }
    });
  }
  ~Interrupter() {
    stopped_ = true;
    thread_.join();
    std::signal(SIGUSR1, SIG_IGN);  // drops one that is still on its way
    sigaction(SIGUSR1, &old_, nullptr);
  }

 private:
  struct sigaction old_ {};
  std::atomic<bool> stopped_ = false;
  std::thread thread_;
};

std::string numbered_lines(int count) {
  std::string text;
  for (int i = 0; i < count; ++i) text += concat(i, '\n');
  return text;
}

void pause_briefly() {
  std::this_thread::sleep_for(std::chrono::microseconds(500));
}

}  // namespace

BOOST_AUTO_TEST_CASE(reads_and_writes_survive_signals_and_short_counts) {
  const std::string text = numbered_lines(40'000);
  constexpr std::size_t piece = 4001;
  for (const int flags : {0, O_NONBLOCK}) {
    std::array<int, 2> ends{};
    BOOST_REQUIRE(pipe2(ends.data(), flags) == 0);
    const Descriptor reader(ends[0]);
    const Descriptor writer(ends[1]);
    std::string received(text.size(), '\0');
    const Interrupter interrupter;

    std::thread slow_writer([&] {
      for (std::size_t at = 0; at < text.size(); at += piece, pause_briefly())
        write_fully(writer.get(), text.substr(at, piece), "pipe");
    });
    BOOST_TEST(read_fully(reader.get(), received.data(), received.size(), std::nullopt, "pipe") ==
               text.size());
    slow_writer.join();
    BOOST_TEST((received == text));

    received.assign(text.size(), '\0');
    std::thread slow_reader([&] {
      for (std::size_t at = 0; at < text.size(); at += piece, pause_briefly()) {
        read_fully(reader.get(), &received[at], std::min(piece, text.size() - at), std::nullopt, "pipe");
      }
    });
    write_fully(writer.get(), text, "pipe");
    slow_reader.join();
    BOOST_TEST((received == text));
  }
}

BOOST_AUTO_TEST_CASE(lines_end_in_three_ways_wherever_the_buffer_ends) {
  for (std::size_t length = 250; length < 260; ++length) {
    InputFile file(MemoryFile(std::string(length, 'x') + "\r\na\rb\n\nc").path());
    TextSource source(file, {});
    std::string seen;
    while (const auto line = source.read_line())
      seen += concat(line->size(), source.line_was_ended() ? ' ' : '.');
    BOOST_TEST(seen == concat(length, " 1 1 0 1."));
  }
}

BOOST_AUTO_TEST_CASE(bytes_that_an_encoding_forbids_come_back_unchanged) {
  const std::string bytes(
      "a\0\0\xd8"
      "b\0c",
      7);  // a lone surrogate, and half a unit
  std::string text;
  Transcoder("UTF-16LE", Transcoder::Direction::decode).convert(bytes, true, text);
  BOOST_TEST(text ==
             "a\xff"
             "00\xff"
             "d8b\xff"
             "63");
  std::string restored;
  Transcoder("UTF-16LE", Transcoder::Direction::encode).convert(text, true, restored);
  BOOST_TEST(restored == bytes);
}

BOOST_FIXTURE_TEST_CASE(a_commit_that_fails_halfway_brings_the_old_files_back, Shell) {
  write("a", "old");
  {
    StagedFiles files(path("."), {"a", "b", "no-such-folder/c"});
    files[0].write("new");
    BOOST_CHECK_THROW(files.commit(true), Error);
  }
  BOOST_TEST(run("ls -A; cat a").out == "a\nold");
}

BOOST_FIXTURE_TEST_CASE(a_file_that_appears_before_the_commit_is_not_replaced, Shell) {
  {
    StagedFiles files(path("."), {"a", "b"});
    write("b", "theirs");
    BOOST_CHECK_THROW(files.commit(false), Error);
  }
  BOOST_TEST(run("ls -A; cat b").out == "b\ntheirs");
}

BOOST_AUTO_TEST_CASE(encoded_pieces_can_be_joined_in_any_way) {
  Transcoder encoder("ISO-2022-KR", Transcoder::Direction::encode);
  std::string bytes = encoder.opening();
  for (const char* line : {"가\n", "a\n", "나\n"}) encoder.convert(line, true, bytes);
  BOOST_TEST(bytes ==
             "\x1b$)C\x0e"
             "0!\x0f\na\n\x0e"
             "3*\x0f\n");
}

BOOST_AUTO_TEST_CASE(a_character_that_iconv_replaces_is_an_error) {
  std::string bytes;
  BOOST_CHECK_THROW(Transcoder("ASCII//TRANSLIT", Transcoder::Direction::encode).convert("é", true, bytes),
                    Error);
}

BOOST_FIXTURE_TEST_CASE(the_tightest_cpu_quota_counts_rounded_up, Shell) {
  const auto quota = [this] { return cpu_quota(path(".")).value_or(0); };
  BOOST_TEST(quota() == 0U);
  BOOST_REQUIRE(run("mkdir -p proc/self sys/fs/cgroup/{pod/job,cpu}").status == 0);
  write("proc/self/cgroup", "0::/pod/job\n");
  write("sys/fs/cgroup/pod/job/cpu.max", "max 100000\n");
  BOOST_TEST(quota() == 0U);
  write("sys/fs/cgroup/pod/cpu.max", "250000 100000\n");
  write("sys/fs/cgroup/cpu.max", "800000 100000\n");
  BOOST_TEST(quota() == 3U);

  write("proc/self/cgroup", "5:cpuset:/\n4:cpu,cpuacct:/docker/1\n");
  write("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
  write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
  BOOST_TEST(quota() == 0U);
  write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "50000\n");
  BOOST_TEST(quota() == 1U);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace stratfold::testing
