// The main function of every test program.
#define BOOST_TEST_MODULE stratfold
#define BOOST_TEST_NO_MAIN
#include <boost/test/unit_test.hpp>
#include <iostream>

#include "support/skip.hpp"

namespace {

constexpr int status_of_a_skip = 77;
bool any_skipped = false;

}  // namespace

void stratfold::testing::skip(std::string_view why) {
  any_skipped = true;
  std::cout << "skipped " << boost::unit_test::framework::current_test_case().full_name() << ": " << why
            << '\n';
}

int main(int argc, char** argv) {
  const int status = boost::unit_test::unit_test_main(init_unit_test, argc, argv);
  return status == 0 && any_skipped ? status_of_a_skip : status;
}
