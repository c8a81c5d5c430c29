#define BOOST_TEST_MODULE stratfold
#include <boost/test/unit_test.hpp>
