// Reading values: text, missing marks, numbers, and the warnings about odd ones.
#include <boost/test/unit_test.hpp>

#include "support/cases.hpp"

namespace stratfold::testing {
namespace {

// The rows of each class.
const std::string counts = "strat-pct -p 100 --plain ";
const std::string mae = "fold-mae -p p -a a --plain ";

BOOST_FIXTURE_TEST_SUITE(values, Cases)

BOOST_AUTO_TEST_CASE(encodings) {
  const std::string table = "вид;n\nёж;1\nуж;2\nёж;3\n";
  const std::string report = "100\tуж\t1\t1\n100\tёж\t2\t2\n";
  const std::string tool = "strat-pct -p 100 -N -c вид";
  check({
      {tool, "\ufeff" + table, report},
      {"iconv -f UTF-8 -t UTF-16LE | " + tool, "\ufeff" + table, report},
      {"iconv -f UTF-8 -t UTF-16BE | " + tool, "\ufeff" + table, report},
      refusal("iconv -f UTF-8 -t CP1251 | " + tool, table, "<stdin>:1: ...--encoding..."),
      refusal("iconv -f UTF-8 -t UTF-16LE | " + tool, table, "<stdin>: ...--encoding UTF-16LE..."),
      refusal(counts + "-c y", "y,n\na,1\ncaf\xe9,2\n",
              "<stdin>:3: 'caf\\xe9' is not UTF-8; ...--encoding..."),
      {counts + "-c y", "y,n\na,caf\xe9\n", "1\n"},
      // The second byte of this Shift JIS letter is a vertical bar.
      {"strat-pct -p 100 -N -c y --encoding SHIFT_JIS", "y|n\n\x83\x7c|1\n", "100\tポ\t1\t1\n"},
  });
  for (const std::string name : {"CP1251", "KOI8-R", "UTF-16BE", "UTF-32LE", "GB18030"})
    check({{"iconv -f UTF-8 -t " + name + " | " + tool + " --encoding " + name, table, report}});
}

BOOST_AUTO_TEST_CASE(values_are_trimmed_and_composed) {
  check({
      {"strat-pct -p 100 -N -c y", "y,n\n e\u0301 ,1\n\"é\t\",2\né,3\n", "100\té\t3\t3\n"},
      {counts + "-c é -l e\u0301", "e\u0301,n\né,1\n", "1\n"},
  });
}

BOOST_AUTO_TEST_CASE(other_formats_are_named) {
  check({
      refusal(counts, "\x1f\x8b\x08", "<stdin>: the gzip stream is cut short; ..."),
      refusal(counts, "PK\x03\x04\x14",
              "<stdin>: this is a zip archive or an xlsx workbook, not text; ...CSV..."),
      {counts + "-c PAR1", "PAR1,PAR2\na,b\n", "1\n"},
  });
}

BOOST_AUTO_TEST_CASE(default_missing_marks) {
  for (const std::string mark :
       {"NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "\\N", "<NA>", ""}) {
    check({
        warning(counts + "-c y", "y,n\na,1\n" + mark + ",2\n", "1\n", "1 row takes no part..."),
        warning(mae, "p,a\n1,3\n1," + mark + "\n", "2.0000\n", "1 row takes no part..."),
    });
  }
  for (const std::string mark : {"-", "?", ".", "None"}) {
    check({
        warning(mae, "p,a\n1,3\n1," + mark + "\n", "2.0000\n", "1 row takes no part...(1 '" + mark + "')..."),
        {counts + "--allow mark -c y", "y,n\na,1\n" + mark + ",2\n", "1 1\n"},
    });
  }
  check({warning(counts + "-c y", "y,n\nNA,1\na,2\n,3\nNA,4\n", "1\n",
                 "3 rows take no part...(1 empty, 2 'NA')...")});
}

BOOST_AUTO_TEST_CASE(what_can_be_missing) {
  const std::string folds = "f,p,a\n1,0,1\nNA,0,5\n";
  check({
      warning(counts + "--na x", "NA\nx\nNA\n", "2\n", "1 row takes no part...(1 'x')..."),
      {counts + "-l EU,NA", "NA\nEU\nNA\n", "1 2\n"},
      warning(counts + "-c y,z", "y,z\na,b\na,NA\n", "1\n", "1 row takes no part..."),
      warning(mae + "--na -99", "p;a\n1;3\n1;-99,0\n1;-990e-1\n", "2.0000\n",
              "2 rows take no part...(2 '-99')..."),
      refusal(mae + "--na -99", "p,a\n1,NA\n", "<stdin>:2: ...'NA' is not a number...--na..."),
      {"fold-mae -p p -a a -g g -N", "g,p,a\nNA,0,1\n", "NA\t1\t1.0000\n"},
      {mae + "-f f", folds, "3.0000\n"},
      warning(mae + "-f f --per-fold", folds, "1.0000\n", "1 row takes no part..."),
      warning(mae + "-f f --unweighted", folds, "1.0000\n", "1 row takes no part..."),
      warning(mae, "p,a\n0,1\nNA,NA\n", "1.0000\n", "1 row takes no part..."),
      refusal(mae, "p,a\n0,1\nNA,2\n", "<stdin>:3: the prediction in column 'p' is missing; fill it in..."),
  });
}

BOOST_AUTO_TEST_CASE(numbers_are_exact) {
  for (const auto& [text, size] : {std::pair{"+.5", "1/2"},
                                   {"5.", "5"},
                                   {"-007", "7"},
                                   {"1E+2", "100"},
                                   {"25e-3", "1/40"},
                                   {"\" 0.1\"", "1/10"},
                                   {"-0", "0"},
                                   {"18446744073709551616.5", "36893488147419103233/2"}}) {
    check({{mae + "--exact", "p,a\n0," + std::string(text) + "\n", std::string(size) + "\n"}});
  }
}

BOOST_AUTO_TEST_CASE(other_numbers_name_the_cause_and_the_cure) {
  for (const auto& [text, cure] : {std::pair{"inf", "exact value"},
                                   {"12 kg", "unit"},
                                   {"1,234", "--decimal-comma"},
                                   {"1,234.5", "thousands"},
                                   {"#DIV/0!", "spreadsheet"},
                                   {"(3)", "minus"},
                                   {"0x10", "remove"}}) {
    check(
        {refusal(mae, "p\ta\n0\t" + std::string(text) + "\n",
                 "<stdin>:2: in column 'a', '" + std::string(text) + "' is not a number..." + cure + "...")});
  }
}

BOOST_AUTO_TEST_CASE(a_typeset_minus_is_a_minus_in_numbers_alone) {
  check({{mae, "p,a\n\u22121,1\n\"\u22122.5e\u22121\",0.75\n", "1.5000\n"},
         {"strat-pct --allow spelling -p 100 -c y --plain", "y,x\n\u22121,a\n-1,b\n", "1 1\n"}});
}

BOOST_AUTO_TEST_CASE(a_column_may_mix_spellings_in_any_order) {
  const std::vector<std::string> spellings{"12.5",
                                           "1.25e1",
                                           "\"12.5\"",
                                           " 12.50",
                                           "+1.250000000000000000e+01",
                                           "\" 12.5 \" ",
                                           "125E-1",
                                           "12.50000000000000000000"};
  for (const std::size_t run : {1U, 2U, 7U, 300U}) {
    std::string table = "a,p\r\n";
    for (std::size_t row = 0; row < 3000; ++row)
      table += "0," + spellings[row / run % spellings.size()] + "\r\n";
    check({{"fold-score -p p -a a -m bias,max-error --exact --plain", table, "25/2 25/2\n"}});
  }
}

// Numbers that are alike are parsed and summed by short cuts, and MAE alone has a loop of its own.
BOOST_AUTO_TEST_CASE(one_odd_number_among_prices_changes_nothing_else) {
  const std::string scores = "STRATFOLD_CHUNK_BYTES=300 fold-score -q -p p -a a -g g --exact -m mae";
  for (const std::string odd : {"1.25", "1.5", "-42949672.97", "92233720368547758.07", "1e30", "NA"}) {
    std::string table = "g,p,a\n";
    for (int row = 0; row < 400; ++row) {
      table += std::to_string(row % 7) + ',' + std::to_string(row * row % 101 - 50) + ".75,";
      table += (row % 150 == 0 ? odd : std::to_string(row % 13) + ".05") + '\n';
    }
    check({{scores, table, output(scores + ",bias | cut -f1-3", table)}});
  }
}

BOOST_AUTO_TEST_CASE(decimal_commas) {
  check({
      {mae, "p;a\n0,5;2\n1;1,25\n", "0.8750\n"},
      {mae, "p;a\n0.5;2\n1;1.25\n", "0.8750\n"},
      doubt(mae, "p;a\n0,5;0\n1.5;0\n",
            "<stdin>:3: the point of '1.5' ...its column has decimal commas; pass --decimal-comma...",
            "decimal")
          .unless_allowed("1.0000\n"),
      refusal(mae, "p;a\n1.234,5;0\n", "<stdin>:2: ...--decimal-comma..."),
      {mae + "--decimal-comma", "p;a\n1.234,5;1 000\n1\u00a0000;1.000\n", "117.2500\n"},
      {"fold-mae -p 1 -a 2 --plain --decimal-comma", "1,5 2,25\n", "0.7500\n"},
      {mae + "--decimal-comma -d ,", "p,a\n\"1,5\",2\n", "0.5000\n"},
      refusal(mae + "--decimal-comma", "p;a\n12.5;0\n",
              "<stdin>:2: ...'12.5' is not a number under --decimal-comma..."),
  });
}

BOOST_AUTO_TEST_CASE(names_that_are_numbers_with_a_decimal_comma) {
  const std::string table = "g;p;a\n1.500;0;1\n1,5;0;2\n1500;0;5\n1,500;0;6\n";
  const std::string flags = " --decimal-comma --loose";
  check({
      {"strat-pct -p 100 -N -c g" + flags, table, "100\t1,5\t2\t2\n100\t1.500\t2\t2\n"},
      {"strat-pct -p 100 -N -c g -l '1 500,1\\,50'" + flags, table, "100\t1 500\t2\t2\n100\t1,50\t2\t2\n"},
      {mae + "-g g --query 1.500" + flags, table, "3.0000\n"},
      {"fold-mae -p p -a a -g g --partial" + flags + " | fold-mae --merge --loose --plain --query 1.500",
       table, "3.0000\n"},
      {"fold-score -p p -a a -m f1 --positive 1500 --plain" + flags, "p;a\n1.500;1 500\n1,5;1,500\n",
       "1.0000\n"},
      {"strat-fold -k 2 --no-strata --keep-together g" + flags +
           " | cut -d ';' -f 4 | xargs | grep -cE '1 2 1 2|2 1 2 1'",
       table, "1\n"},
      {counts + "--decimal-comma", "1.500\n1,5\n", "1 1\n"},
      doubt(counts + "--decimal-comma", "1.500\n1500\n", "...'1.500' (1 row) and '1500'...--loose...",
            "spelling")
          .unless_allowed("1 1\n"),
      doubt(mae + "--decimal-comma", "id;p;a\n1;1 000;1 000\n2;500;500\nSum;1 500;1 500\n", "...totals...",
            "totals")
          .unless_allowed("0.0000\n"),
  });
}

BOOST_AUTO_TEST_CASE(points_that_may_group_thousands) {
  const std::string grouped = "p;a\n1.200;1.150\n900;950\n";
  const std::string first = "fold-score -m mean -p 1 --plain";
  check(
      {doubt(mae, grouped, "<stdin>:2: the point of '1.150' ...", "decimal").unless_allowed("25.0250\n"),
       {mae + "--decimal-comma", grouped, "50.0000\n"},
       {mae, "p;a\n1.200;1.150\n0.900;0.950\n", "0.0500\n"},
       {mae, "p;a\n1.200;1.200\n900;900\n1500;1500\n", "0.0000\n"},
       doubt(first, "1,9\n2,5\n", "<stdin>:1: lines such as '1,9' ...", "decimal").unless_allowed("1.5000\n"),
       {first + " --decimal-comma", "1,9\n2,5\n", "2.2000\n"},
       {"fold-score -m mean -p 2 --plain", "1,9\n2,5\n", "7.0000\n"}});
}

BOOST_AUTO_TEST_CASE(marks_that_na_leaves_out) {
  check({doubt(counts + "-c y --na x", "y,n\na,1\n,2\n", "the label '' (1 row) ...", "mark")
             .unless_allowed("1 1\n"),
         {counts + "-q -c y --na x,", "y,n\na,1\n,2\n", "1\n"},
         {counts, "+\n-\n-\nNone\n", "1 2 1\n"}});
}

BOOST_AUTO_TEST_CASE(a_split_doubts_another_spelling_of_a_listed_label) {
  const std::string split = "strat-split -q -c y -p 100 -l 1,2 --skip-bad --only valid";
  check({doubt(split, "y\n1.0\n2\n", "the label '1.0' is listed as '1'; ...", "spelling")
             .unless_allowed("y\n2\n"),
         {split + " --loose", "y\n1.0\n2\n", "y\n1.0\n2\n"}});
}

BOOST_AUTO_TEST_CASE(spellings_of_one_name) {
  const std::string groups = "g,p,a\nrome,0,1\nRome,0,3\n";
  check({
      doubt(counts, "ёж\nЁж\n", "...'Ёж' (1 row) and 'ёж'...--loose...", "spelling").unless_allowed("1 1\n"),
      {counts, "1\n1.0\n", "2\n"},
      doubt(mae + "-g g", groups, "the groups 'Rome' (1 row) and 'rome'...--loose...", "spelling")
          .unless_allowed("3.0000\n1.0000\n"),
      {"strat-pct -p 100 -N --loose", "ёж\n1.0\nЁж\n1\n1e0\n", "100\t1\t3\t3\n100\tЁж\t2\t2\n"},
      {counts + "--loose -l dog,cat", "Cat\nCAT\ndog\n", "1 2\n"},
      {"fold-mae -p p -a a -g g -N --loose --query rome", groups, "Rome\t2\t2.0000\n"},
  });
}

BOOST_AUTO_TEST_CASE(probable_slips) {
  for (const std::string slip : {"yes.", "yes\u200b", "yes\u00a0", "ｙｅｓ", "yes!", "yes)"}) {
    check({doubt(counts, repeat("yes\n", 20) + slip + "\n",
                 "the labels 'yes' (20 rows) and ...; pass --words to merge them", "spelling")
               .unless_allowed("20 1\n")});
  }
  for (const std::string mark : {"-", "?"}) {
    const std::string input = "a\na\n" + mark + "\n";
    check({
        doubt(counts, input, "...'" + mark + "' (1 row)...--na...--labels...", "mark")
            .unless_allowed("1 2\n"),
        {counts + "--na x", input, "1 2\n"},
        {counts + "-l 'a," + mark + "'", input, "2 1\n"},
    });
  }
}

BOOST_AUTO_TEST_CASE(totals_and_measurements) {
  check({
      doubt(counts + "-c y", "y,n\na,1\na,2\nTotal,3\n", "<stdin>:4: ...looks like totals...", "totals")
          .unless_allowed("1 2\n"),
      doubt(mae, "id;p;a\nx;1;2\ny;1;2\nИтого:;2;4\n\n", "<stdin>:4: ...looks like totals...", "totals")
          .unless_allowed("1.3333\n"),
      doubt(mae, "id,p,a\nx,1,2\ny,1,2\nz,1,2\n,3,6\n", "<stdin>:5: ...looks like totals...", "totals")
          .unless_allowed("1.5000\n"),
      {"seq -f %g.5 40 | " + counts, "", repeat("1 ", 39) + "1\n"},
  });
}

BOOST_AUTO_TEST_CASE(a_summary_of_all_the_numbered_queries) {
  const std::string score = "fold-score -N -m mean -p 3 -g 1";
  const std::string queries = "map\t1\t0.2\nP_5\t1\t0.4\nmap\t2\t0.4\nP_5\t2\t0.8\n";
  check({doubt(score, queries + "map\tall\t0.3\nP_5\tall\t0.6\n", "<stdin>:6: the last row, ...", "totals"),
         {score, queries, "P_5\t2\t0.6000\nmap\t2\t0.3000\n"},
         {score, "map\tall\t0.2\nmap\t1\t0.2\nmap\t2\t0.2\nmap\tall\t0.6\n", "map\t4\t0.3000\n"},
         {score, "map\tnone\t0.2\nmap\tsome\t0.2\nmap\tall\t0.5\n", "map\t3\t0.3000\n"}});
}

BOOST_AUTO_TEST_CASE(totals_under_other_words) {
  check({
      doubt(counts + "-c y", "y,n\na,1\na,2\nTotal 2026,3\n", "<stdin>:4: ...looks like totals...", "totals")
          .unless_allowed("1 2\n"),
      doubt(counts + "-c y", "y,n\na,1\na,2\nAll,3\n", "<stdin>:4: ...looks like totals...", "totals")
          .unless_allowed("1 2\n"),
      doubt(mae, "id,p,a\n1,1,2\n2,1,4\nMean,1,3\n", "<stdin>:4: ...looks like totals...", "totals")
          .unless_allowed("2.0000\n"),
      refusal(mae, "p,a\n1,2\nTotal,6\n",
              "<stdin>:3: ...is not a number; remove the row if it holds totals, or ..."),
  });
}

BOOST_AUTO_TEST_CASE(what_only_looks_like_data) {
  check({
      doubt(counts + "-c y", " y \n---\n a\n(1 rows)\n",
            "the label '(1 rows)' looks like a line of Markdown or psql; ...", "totals")
          .unless_allowed("1 1 1\n"),
      doubt(mae, "p;a\n1.500;2,5\n",
            "<stdin>:2: the point of '1.500' ...another column has decimal commas; pass --decimal-comma...",
            "decimal")
          .unless_allowed("1.0000\n"),
      warning(counts + "--uniq-c", "  5 NA\n  2 a\n", "2\n", "5 rows take no part ...(5 'NA')..."),
      refusal(counts + "-c x", "\"x\"\n\"1\" \"a\"\n\"2\" \"b\"\n",
              "<stdin>:2: ...; pass --row-names, which reads this input, or ..."),
      refusal(counts + "-c 2026", "2025,2026\na,b\n",
              "<stdin>:1: there is no column 2026; write name:2026 ..."),
      refusal(mae, "p,a\n\"1,5\",2\n", "<stdin>:2: ...pass --decimal-comma -d ',' ..."),
      refusal(mae, "p,a\n3.25-,2\n", "<stdin>:2: ...leading minus..."),
      refusal(mae, "p,a\n１２,2\n", "<stdin>:2: ...full-width..."),
  });
}

BOOST_AUTO_TEST_CASE(clean_files_draw_no_warning) {
  check({
      {mae, "p;a\n1.25;2,5\n", "1.2500\n"},
      {counts, repeat("A\n", 9) + "A*\n", "9 1\n"},
      {counts, "c0\n" + repeat("c1\nc2\n", 20), "1 20 20\n"},
      {counts, repeat("B\n", 9) + "B+\nB-\n", "9 1 1\n"},
      {counts, repeat("C\n", 9) + "C#\nC++\n", "9 1 1\n"},
      {counts, "<=50K\n>50K\n<=50K\n", "2 1\n"},
      {counts, repeat("5\n", 9) + "-5\n.5\n", "1 1 9\n"},
      {counts, "rare\n" + repeat("usual\n", 9), "1 9\n"},
      {counts, "partial\ntotal\npartial\ntotal\n", "2 2\n"},
      {counts + "-c y", "id,y\n1,good\n2,poor\n3,average\n", "1 1 1\n"},
      {counts + "-c y", "id,y\n" + repeat("1,good\n", 12000) + repeat("2,average\n", 50), "50 12000\n"},
      {"for i in 1 2 3; do seq 12; done | " + counts, "", repeat("3 ", 11) + "3\n"},
      {mae + "-g g", "g,p,a\n-,0,1\nNone,0,2\n", "1.0000\n2.0000\n"},
  });
}

BOOST_AUTO_TEST_CASE(messages_stay_short_and_harmless) {
  std::string noisy = "y,n\n";
  for (int i = 0; i < 3000; ++i)
    noisy += "k" + std::to_string(i) + ",1\nK" + std::to_string(i) + ",1\nNA,1\nshort\n";
  const Outcome warned = run(counts + "-c y --skip-bad --loose", noisy);
  BOOST_TEST(matches(warned.err, repeat("strat-pct: warning: ...\n", 2)), warned.err);
  BOOST_TEST(warned.err.size() < 1000U);
  BOOST_TEST(run(counts + "-c y --skip-bad --loose -q", noisy) == (Outcome{warned.out, "", 0}));

  const Outcome refused = run(counts + "-q -l a -c y", "y,n\n\"\x1b[2J\n" + repeat("я", 9000) + "\",1\n");
  BOOST_TEST(matches(refused.err, "strat-pct: <stdin>:2: label '\\x1b[2J\\nяя...\n"), refused.err);
  BOOST_TEST(refused.err.size() < 500U);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
