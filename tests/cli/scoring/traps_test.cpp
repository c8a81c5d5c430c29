// Inputs that are scored, but probably not as the user meant; and clean ones that look a little like them.
#include <boost/test/unit_test.hpp>

#include "support/cases.hpp"

namespace stratfold::testing {
namespace {

const std::string accuracy = "fold-score -d tab -p 1 -a 2 --no-header --plain -m accuracy ";

BOOST_FIXTURE_TEST_SUITE(traps, Cases)

BOOST_AUTO_TEST_CASE(one_column_on_both_sides) {
  check({doubt("fold-mae -p y -a 2 --plain", "id,y\n1,2\n",
               "...both column 'y'...perfect; pass --pred-file...", "column")
             .unless_allowed("0.0000\n")});
}

BOOST_AUTO_TEST_CASE(scores_for_a_metric_of_labels) {
  check({doubt(accuracy, "1\t1\n0\t0\n1\t1\n0.9\t1\n", "1 of 4 predictions ...'0.9'...--threshold...", "kind")
             .unless_allowed("0.7500\n"),
         {accuracy, "1\t1\n1.5\t1.5\n2.5\t1\n", "0.6667\n"},
         refusal(accuracy + "-m auc --positive 1", "", "accuracy needs labels...--threshold...", 2)});
}

BOOST_AUTO_TEST_CASE(sets_for_a_metric_of_labels) {
  check({doubt(accuracy, "a;b\ta\nb\tb\n", "labels such as 'a;b' look like sets...--multi ';'...", "kind")
             .unless_allowed("0.5000\n"),
         doubt(accuracy, "red big\tbig red\n", "...--multi blank...", "kind").unless_allowed("0.0000\n"),
         {accuracy, "very good\tgood\ngood\tgood\n", "0.5000\n"},
         {accuracy, "2,5\t2,5\n2\t5\n", "0.5000\n"}});
}

BOOST_AUTO_TEST_CASE(true_and_false_against_one_and_zero) {
  const std::string mixed = "1\tTrue\n0\tFalse\n1.0\tfalse\n1\tTrue\n";
  const std::string recall = "fold-score -d tab -p 1 -a 2 --no-header --loose --exact -N -m recall ";
  check({Case{accuracy, "1\tTrue\n", "1.0000\n"},
         {recall + "--average none", mixed, "False\t2\t1/2\nTrue\t2\t1\n"},
         {recall + "--positive 0", mixed, "4\t1/2\n"},
         {recall + "--average none -l 1,0", mixed, "1\t2\t1\n0\t2\t1/2\n"},
         {accuracy + "--allow kind", mixed + "2\tTrue\n", "0.0000\n"},
         {"fold-mae -d tab -g 1 -p 2 -a 3 --no-header --loose --plain", "1\t1\t2\ntrue\t1\t3\n",
          "1.0000\n2.0000\n"}});
}

BOOST_AUTO_TEST_CASE(a_mistyped_metric) {
  check({refusal(accuracy + "-m logloss", "", "there is no metric 'logloss'; did you mean 'log-loss'?", 2),
         refusal(accuracy + "-m gini", "", "there is no metric 'gini'; pick from mae, ...", 2)});
}

BOOST_AUTO_TEST_CASE(a_matrix_has_a_limit) {
  const std::string labels = "seq 2001 | sed 's/.*/c&,c&/' | fold-score --no-header -p 1 -a 2 --confusion";
  check({refusal(labels + " --pretty", "", "<stdin>: a matrix of 2001 labels ...; drop --pretty..."),
         {labels + " -N | wc -l", "", "2001\n"}});
}

BOOST_AUTO_TEST_CASE(sets_in_brackets) {
  const std::string input = "y,p\n\"['a', 'b']\",['a']\n";
  const std::string accuracy = "fold-score -a y -p p -m accuracy --plain";
  check({
      doubt(accuracy, input, "labels such as '['a', 'b']' look like sets, ...; pass --multi list if they are",
            "kind")
          .unless_allowed("0.0000\n"),
      doubt(accuracy + " --multi ';'", "y,p\n\"[1, 2]\",\"[1, 2]\"\n",
            "<stdin>:2: the brackets and quotes of '[1, 2]' ...; use --multi list", "kind")
          .unless_allowed("1.0000\n"),
      {accuracy + " --multi ,", "y,p\n\"[a],[b]\",\"[b],[a]\"\n", "1.0000\n"},
  });
}

BOOST_AUTO_TEST_CASE(sets_in_braces_and_tuples) {
  const std::string accuracy = "fold-score -a y -p p -m accuracy --plain";
  for (const std::string rows : {"{a,b}\t{b,a}\n{c}\t{c}\n", "{'a', 'b'}\t{'b', 'a'}\nset()\tset()\n",
                                 "('a', 'b')\t('b', 'a')\n()\t()\n", "(1, 2)\t(2, 1)\n(3,)\t(3,)\n"}) {
    const std::string input = "y\tp\n" + rows;
    check({doubt(accuracy, input, "...; pass --multi list if they are", "kind").unless_allowed("0.5000\n"),
           doubt(accuracy + " --multi , --allow spelling", input, "<stdin>:2: ...; use --multi list", "kind"),
           {accuracy + " --multi list", input, "1.0000\n"}});
  }
  for (const std::string label : {"(0, 5]", "(0, 5)", "{x}", "{}", "(none)", "{'a': 1, 'b': 2}", "{a},{b}"}) {
    std::string input = "y\tp\n";
    input.append(label).append("\t").append(label).append("\nz\tz\n");
    check({{accuracy, input, "1.0000\n"}, {accuracy + " --multi '|'", input, "1.0000\n"}});
  }
}

BOOST_AUTO_TEST_CASE(classes_of_probabilities) {
  const std::string input = "y,dog,cat\ndog,.9,.1\ncat,.2,.8\n";
  const std::string accuracy = "fold-score -a y --probs dog,cat -m accuracy";
  check({
      doubt(accuracy + " --plain -l cat,dog", input,
            "column 'dog' is taken for the probability of 'cat'; ...", "column")
          .unless_allowed("0.0000\n"),
      {accuracy + " --plain -l dog,cat", input, "1.0000\n"},
      refusal(accuracy + " --partial | fold-score --merge -m accuracy -l cat,dog", input,
              "<stdin>: the classes of the states are 'dog', 'cat', ..."),
      refusal("fold-score -a y --probs p_a,p_b -m brier", "y,p_a,p_b\na,.9,.1\n",
              "<stdin>:2: ...; pass --labels with the classes ..."),
      warning("fold-score -a y -p p --positive 1 -m log-loss --plain", "y,p\n1,1.85e-17\n", "36.0437\n",
              "...1.85e-17..."),
  });
}

BOOST_AUTO_TEST_CASE(a_failed_requirement_shows_the_difference) {
  check({messages("fold-mae -a y -p p --plain --require 'mae<=0.5'", "y,p\n0,0.50000001\n", "0.5000\n",
                  {"the requirement 'mae<=0.5' is not met: it is 0.50000001"}, 3)});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
