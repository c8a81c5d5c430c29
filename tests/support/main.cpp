// The main function of every test program. It reports each case by the Test Anything Protocol on standard
// output, so that Meson can tell one skipped case from a skipped program. Failures are told on standard
// error.
#define BOOST_TEST_MODULE stratfold
#define BOOST_TEST_NO_MAIN
#include <boost/test/results_collector.hpp>
#include <boost/test/unit_test.hpp>
#include <iostream>
#include <utility>

#include "support/skip.hpp"

namespace {

namespace test = boost::unit_test;

std::string why_skipped;

class TapReport : public test::test_observer {
 public:
  // After Boost's own observers, one of which is read before it has started if another comes first.
  int priority() override { return 10; }
  void test_unit_finish(const test::test_unit& unit, unsigned long /*elapsed*/) override {
    if (unit.p_type != test::TUT_CASE) return;
    const bool passed = test::results_collector.results(unit.p_id).passed();
    const std::string why = std::exchange(why_skipped, {});
    std::cout << (passed ? "ok " : "not ok ") << ++cases_ << ' ' << unit.full_name()
              << (passed && !why.empty() ? " # SKIP " + why : "") << std::endl;
  }
  void test_finish() override { std::cout << "1.." << cases_ << std::endl; }

 private:
  int cases_ = 0;
};

bool start_tap_report() {
  static TapReport report;
  test::framework::register_observer(report);
  test::unit_test_log.set_stream(std::cerr);
  return init_unit_test();
}

}  // namespace

void stratfold::testing::skip(std::string_view why) {
  why_skipped = why;
}

int main(int argc, char** argv) {
  return test::unit_test_main(start_tap_report, argc, argv);
}
