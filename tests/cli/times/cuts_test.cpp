// time-split and time-fold: where they cut, and where the rows go. The plans here follow from CUTS BY TIME in
// stratfold-spec(7), and may never change.
#include "support/cases.hpp"
#include "support/samples.hpp"

namespace stratfold::testing {
namespace {

// Every day from 1 January 2023 to 31 March 2024.
std::string every_day() {
  std::string table = "t\n";
  int month = 0;
  for (const int days : {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31, 31, 29, 31}) {
    for (int day = 1; day <= days; ++day)
      table += text(2023 + month / 12, month % 12 < 9 ? "-0" : "-", month % 12 + 1, day < 10 ? "-0" : "-",
                    day, '\n');
    ++month;
  }
  return table;
}

const std::string split_plan = "time-split -t t --plan -N ";
const std::string fold_plan = "time-fold -t t --plan -N ";
const std::string tied = "t\n5\n1\n4\n2\n4\n3\n4\n6\n2\n0\n";
const std::string four_rows = "t,x\n3,c\n1,a\n4,d\n2,b\n";

BOOST_FIXTURE_TEST_SUITE(time_cuts, Cases)

BOOST_AUTO_TEST_CASE(in_rows) {
  check({
      {split_plan + "-p 29", tied, "train\t8\t0\t4\nvalid\t2\t5\t6\n"},
      {split_plan + "-m 3", tied, "train\t5\t0\t3\nvalid\t5\t4\t6\n"},
      // The ties that swell the last part do not move the cut before it.
      {split_plan + "--part a=3rows,b=3rows", tied, "train\t4\t0\t2\na\t1\t3\t3\nb\t5\t4\t6\n"},
      {split_plan + "--part old=80%,new=1/5", tied, "old\t8\t0\t4\nnew\t2\t5\t6\n"},
      {split_plan + "-m 2 --gap 1row --rest past", tied, "past\t5\t0\t3\nvalid\t2\t5\t6\n"},
      {fold_plan + "-k 2", "t\n1\n2\n3\n4\n5\n6\n7\n",
       "1\ttrain\t3\t1\t3\n1\tvalid\t2\t4\t5\n2\ttrain\t5\t1\t5\n2\tvalid\t2\t6\t7\n"},
      {fold_plan + "-k 1 --horizon 2rows --gap 1row --window 2rows", tied,
       "1\ttrain\t3\t2\t3\n1\tvalid\t2\t5\t6\n"},
  });
}

BOOST_AUTO_TEST_CASE(in_durations) {
  const std::string days = every_day();
  check({
      {split_plan + "--part valid=1month,test=1month --gap 7days", days,
       "train\t389\t2023-01-01\t2024-01-24\nvalid\t22\t2024-02-01\t2024-02-22\ntest\t31\t2024-03-01\t2024-03-"
       "31\n"},
      // From 31 March a month leads back to the leap day, and another to 29 January.
      {split_plan + "--part a=1month,b=1month,c=1day", days,
       "train\t393\t2023-01-01\t2024-01-28\na\t31\t2024-01-29\t2024-02-28\nb\t31\t2024-02-29\t2024-03-30\n"
       "c\t1\t2024-03-31\t2024-03-31\n"},
      {split_plan + "--part a=1year,b=32days", days,
       "train\t58\t2023-01-01\t2023-02-27\na\t366\t2023-02-28\t2024-02-28\nb\t32\t2024-02-29\t2024-03-31\n"},
      {fold_plan + "-k 2 --horizon 2weeks --gap 3rows --window 1month", days,
       "1\ttrain\t29\t2024-02-01\t2024-02-29\n1\tvalid\t14\t2024-03-04\t2024-03-17\n"
       "2\ttrain\t29\t2024-02-15\t2024-03-14\n2\tvalid\t14\t2024-03-18\t2024-03-31\n"},
      {split_plan + "--part v=1h", "t\n1969-12-31T22:59:59.999\n1969-12-31T23:00\n1969-12-31T23:59:59\n",
       "train\t1\t1969-12-31T22:59:59.999\t1969-12-31T22:59:59.999\nv\t2\t1969-12-31T23:00:00\t1969-12-31T23:"
       "59:59\n"},
      {split_plan + "--part v=1.5", "t\n-3\n-1.6\n-1.5\n-0.25\n", "train\t2\t-3\t-1.6\nv\t2\t-1.5\t-0.25\n"},
      {split_plan + "--part v=1year --allow short", days,
       "train\t365\t2023-01-01\t2023-12-31\nv\t91\t2024-01-01\t2024-03-31\n"},
      {split_plan + "--part v=1month --allow zone",
       "t\n2024-01-31T23:30-02:00\n2024-02-01T00:30+02:00\n2024-02-29T00:00Z\n",
       "train\t1\t2024-01-31T22:30:00Z\t2024-01-31T22:30:00Z\nv\t2\t2024-02-01T01:30:00Z\t2024-02-"
       "29T00:00:00Z\n"},
      {split_plan + "--part v=1month | cut -f2", "t\n2024-01-15T23:30-02:00\n2024-02-20T00:30+02:00\n",
       "1\n1\n"},
  });
}

BOOST_AUTO_TEST_CASE(in_quarters) {
  const std::string quarters = "t\n2021Q1\n2021-Q2\n2021 Q3\n";
  const std::string plan = "train\t2\t2021-01-01\t2021-04-01\nv\t1\t2021-07-01\t2021-07-01\n";
  check({
      {split_plan + "--part v=1quarter", quarters, plan},
      {split_plan + "--part v=from:2021Q3", quarters, plan},
      {split_plan + "--part v=2quarters", every_day(),
       "train\t273\t2023-01-01\t2023-09-30\nv\t183\t2023-10-01\t2024-03-31\n"},
  });
}

BOOST_AUTO_TEST_CASE(with_a_step) {
  const std::string valid = " | grep valid | cut -f3-";
  check({
      {fold_plan + "-k 2 --horizon 3rows --step 2rows", tied,
       "1\ttrain\t5\t0\t3\n1\tvalid\t3\t4\t4\n2\ttrain\t5\t0\t3\n2\tvalid\t5\t4\t6\n"},
      {fold_plan + "-k 3 --horizon 2 --step 1" + valid, tied, "4\t3\t4\n4\t4\t5\n2\t5\t6\n"},
      // The ends step back from 1 April, and each start is measured from its own end.
      {fold_plan + "-k 3 --horizon 1week --step 1month" + valid, every_day(),
       "7\t2024-01-25\t2024-01-31\n7\t2024-02-23\t2024-02-29\n7\t2024-03-25\t2024-03-31\n"},
      {fold_plan + "-k 2 --horizon 1month --step 1day" + valid, every_day(),
       "31\t2024-02-29\t2024-03-30\n31\t2024-03-01\t2024-03-31\n"},
      {fold_plan + "-k 2 --horizon 1row --step 1% --allow empty" + valid, tied, "1\t6\t6\n1\t6\t6\n"},
      refusal("time-fold --horizon 3rows --step 1day", "",
              "--step '1day' and the horizon '3rows' are of different kinds; ...", 2),
      refusal("time-fold --step 1day", "", "...different kinds; pass --horizon ...", 2),
      refusal("time-fold --horizon 3days --step 1", "", "the span '1' is for times that are plain numbers...",
              2),
      refusal("time-fold --step 0rows", "", "--step '0rows' would make all folds the same; ...", 2),
  });
}

// The one step of 0.6 hides within a bucket of the first pass's histogram.
BOOST_AUTO_TEST_CASE(one_long_step_among_many_makes_the_last_unit_full) {
  const auto table = [](int lacking) {
    std::string times = "t\n";
    for (int tenths = 4; tenths <= 30'004; tenths += 3)
      times += tenths == lacking ? "" : text(tenths / 10, '.', tenths % 10, '\n');
    return times;
  };
  const std::string split = "time-split -t t --part v=10 > /dev/null";
  check({warning(split, table(0), "", "the times stop at 3000.4, ..."), {split, table(15'007), ""}});
}

BOOST_AUTO_TEST_CASE(at_given_times) {
  check({
      {split_plan + "--part a=from:2024-02,b=from:2024-02-29T00:00:01 --gap 1day", every_day(),
       "train\t395\t2023-01-01\t2024-01-30\na\t28\t2024-02-01\t2024-02-28\nb\t31\t2024-03-01\t2024-03-31\n"},
      {split_plan + "--time-format %s --part a=from:1970-01-01T01:00:04+01 | cut -f2", tied, "5\n5\n"},
      {split_plan + "--part a=from:4", tied, "train\t5\t0\t3\na\t5\t4\t6\n"},
      refusal(split_plan + "--part a=from:2024-01-02", "t\n2024-01-01T10:00Z\n",
              "...has no offset from UTC..."),
      refusal(split_plan + "--part a=from:2024-01-02", tied,
              "...is a date, but times such as '5' are plain numbers..."),
  });
}

BOOST_AUTO_TEST_CASE(an_empty_part_is_named_and_nothing_is_written) {
  check({
      refusal("time-split -t t -m 10", tied, "<stdin>: the part 'train' would be empty: ...; hold out less"),
      refusal("time-split -t t --part a=1row,b=3rows", tied,
              "<stdin>: the part 'a' would be empty: ...equal times..."),
      refusal("time-split -t t --part a=1,b=1 --gap 1", tied,
              "<stdin>: the part 'a' would be empty: the gap..."),
      refusal("time-fold -t t -k 3 --horizon 1", "t\n1\n5\n7\n",
              "<stdin>: the part 'valid' of fold 2 would be empty: ..."),
      {"time-split -t t -m 10 -o out 2> /dev/null; ls", tied, ""},
  });
}

BOOST_AUTO_TEST_CASE(command_lines_that_no_input_could_suit) {
  check({
      refusal("time-split", "", "no part is given...", 2),
      refusal("time-split -p 10 -m 1", "", "--percent and --size contradict...", 2),
      refusal("time-split -p 100", "", "the part 'train' would be empty: 100% is held out...", 2),
      refusal("time-split -m 0", "", "the part 'valid' would be empty: its span is '0'...", 2),
      refusal("time-split -m 3days", "", "-m '3days' has a unit...", 2),
      refusal("time-split --part a=2024-01-01", "", "--part '2024-01-01' is a time, not a span...", 2),
      refusal("time-split --part a=10%,b=7days", "",
              "--part has '10%' and '7days', which are of different kinds...", 2),
      refusal("time-split --part a=1day,b=from:2024-01-01", "",
              "--part has '1day' and 'from:2024-01-01', which are of...", 2),
      refusal("time-split --part a=from:5,b=from:4", "", "'from:4' is not later than 'from:5'...", 2),
      refusal("time-split --part train=1day", "",
              "'train' names both a part and the rows before all parts...", 2),
      refusal("time-split --part a=1day --gap 3", "",
              "the span '3' is for times that are plain numbers, but '1day'...", 2),
      refusal("time-split -m 1 --json", "", "--json is for the plan...", 2),
      refusal("time-split -m 1 --plan -o out", "", "--plan does not work with --output...", 2),
      refusal("time-split -m 1 --only test", "", "there is no part 'test'...", 2),
      refusal("time-split -m 1 --time-format %Q", "", "--time-format has no code '%Q'...", 2),
      refusal("time-fold -k 0", "", "--folds '0' is not possible...", 2),
      refusal("time-fold --train 6", "", "there is no fold 6...", 2),
      refusal("time-fold --train 1 --valid 1", "", "--train and --valid contradict...", 2),
      refusal("time-fold --window 0days", "", "the part 'train' would be empty: its span is '0days'...", 2),
      refusal("time-fold --horizon 1.5days", "", "--horizon '1.5days' is not a span...", 2),
      refusal("time-fold --force", "", "--force is for the files of -o...", 2),
  });
}

BOOST_AUTO_TEST_CASE(destinations) {
  const std::string split = "time-split -q -t t -m 1 --gap 1 ";
  const std::string folds = "time-fold -t t -k 2 --horizon 1 --window 2 ";
  check({
      {split + "--into s", four_rows + "NA,n\n", "t,x,s\n3,c,NA\n1,a,train\n4,d,valid\n2,b,train\nNA,n,NA\n"},
      {split + "--except valid", four_rows, "t,x\n1,a\n2,b\n"},
      {split + "-o s && grep -r , s | sort", four_rows,
       "s/train.csv:1,a\ns/train.csv:2,b\ns/train.csv:t,x\ns/unlabelled.csv:3,c\ns/unlabelled.csv:t,x\n"
       "s/valid.csv:4,d\ns/valid.csv:t,x\n"},
      {split + "--plan --json", four_rows,
       "{\"part\":\"train\",\"n\":2,\"first\":1,\"last\":2}\n{\"part\":\"valid\",\"n\":1,\"first\":4,"
       "\"last\":4}\n"},
      {folds + "--into f", four_rows,
       "t,x,f1,f2\n3,c,valid,train\n1,a,train,NA\n4,d,NA,valid\n2,b,train,train\n"},
      {folds + "--plan --json | tail -n 1", four_rows,
       "{\"fold\":2,\"part\":\"valid\",\"n\":1,\"first\":4,\"last\":4}\n"},
      {folds + "--train 2", four_rows, "t,x\n3,c\n2,b\n"},
      {folds + "--valid 1", four_rows, "t,x\n3,c\n"},
      {folds + "-q -o f && ls f && cat f/train-2.csv", four_rows + "NA,n\n",
       "train-1.csv\ntrain-2.csv\nvalid-1.csv\nvalid-2.csv\nt,x\n3,c\n2,b\n"},
      {"time-fold -q -t t -k 1", "{\"t\":2}\n{\"t\":null}\n{\"t\":1}\n",
       "{\"t\":2,\"fold1\":\"valid\"}\n{\"t\":null,\"fold1\":null}\n{\"t\":1,\"fold1\":\"train\"}\n"},
      {"gzip | " + folds + "--valid 2", four_rows, "t,x\n4,d\n"},
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
