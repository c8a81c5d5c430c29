// JSON Lines: when input is taken for it, what its members mean, and how a split writes it back.
#include <boost/test/unit_test.hpp>

#include "support/cases.hpp"
#include "support/samples.hpp"

namespace stratfold::testing {
namespace {

// Each class of the member and its rows.
std::string counted(const std::string& flags) {
  return "strat-pct -p 100 -N " + flags + " | cut -f 2,3";
}

BOOST_FIXTURE_TEST_SUITE(json_lines, Cases)

BOOST_AUTO_TEST_CASE(as_people_save_it) {
  const std::string a = R"({"n": 1, "y": "a"})";
  const std::string b = R"({ "y":"b","n":[{"y":2}] } )";
  for (const std::string& input :
       {join_lines({a, b, a}), text(a, "\r\n", b, "\r\n", a, "\r\n"), text(a, '\r', b, '\r', a),
        text("\n \n", a, "\n\n\t\n", b, '\n', a), text("\xef\xbb\xbf", a, '\n', b, "\n\xef\xbb\xbf", a, '\n'),
        join_lines({a, b, R"({"\u0079":"\u0061"})"}),
        join_lines({a, b, "{\"t\":\"\xff\\q\",\"y\":\" a \"}"})}) {
    check({{counted("-c y"), input, "a\t2\nb\t1\n"}, {"gzip | " + counted("-c y"), input, "a\t2\nb\t1\n"}});
  }
  const std::string input = join_lines({a, b, a});
  check({
      {"iconv -t UTF-16 | " + counted("-c y"), input, "a\t2\nb\t1\n"},
      {"iconv -t cp1251 | zstd | " + counted("-c имя --encoding cp1251"), R"({"имя":"да","n":1})", "да\t1\n"},
      {counted("-c y --skip 1 --comment %"), "made today\n% first\n" + input + "% last\n", "a\t2\nb\t1\n"},
      {counted("-c y --no-header --ragged --decimal-comma"), input, "a\t2\nb\t1\n"},
      {counted("-c y --decimal-comma --loose"), "{\"y\":1.500}\n{\"y\":1.5}\n", "1.5\t2\n"},
      {counted("-c y -H --row-names"), input, "a\t2\nb\t1\n"},
      {counted("-c y"), text(R"({"t":")", repeat("x", 100'000), R"(","y":"a"})"), "a\t1\n"},
      {counted("-c y"), text(R"({"t":)", repeat("[", 5000), repeat("]", 5000), R"(,"y":"a"})"), "a\t1\n"},
  });
}

// They differ in blanks, escapes, the spelling of whole floats, and whether a null is written.
BOOST_AUTO_TEST_CASE(one_table_from_four_writers) {
  write(
      "python",
      join_lines(
          {R"({"id": 1, "q": "a/\u00e9", "tags": ["x", "\u00e9/"], "y": "u", "p": "u", "g": "k", "s": 1.0})",
           R"({"id": 2, "q": "\ud83d\ude00", "tags": [], "y": null, "p": "v", "g": null, "s": 0.25})",
           R"({"id": 3, "q": "b\n", "tags": ["x"], "y": "v", "p": "u", "g": null, "s": 0.5})"}));
  write("pandas",
        join_lines({R"({"id":1,"q":"a\/\u00e9","tags":["x","\u00e9\/"],"y":"u","p":"u","g":"k","s":1.0})",
                    R"({"id":2,"q":"\ud83d\ude00","tags":[],"y":null,"p":"v","g":null,"s":0.25})",
                    R"({"id":3,"q":"b\n","tags":["x"],"y":"v","p":"u","g":null,"s":0.5})"}));
  write("jq", join_lines({R"({"id":1,"q":"a/é","tags":["x","é/"],"y":"u","p":"u","g":"k","s":1})",
                          R"({"id":2,"q":"😀","tags":[],"y":null,"p":"v","g":null,"s":0.25})",
                          R"({"id":3,"q":"b\n","tags":["x"],"y":"v","p":"u","g":null,"s":0.5})"}));
  write("spark", join_lines({R"({"g":"k","id":1,"p":"u","q":"a/é","s":1.0,"tags":["x","é/"],"y":"u"})",
                             R"({"id":2,"p":"v","q":"😀","s":0.25,"tags":[]})",
                             R"({"id":3,"p":"u","q":"b\n","s":0.5,"tags":["x"],"y":"v"})"}));
  const auto leaks = [](const std::string& flags, const std::string& writer) {
    return text("strat-check -q --no-strata ", flags, " python <(cat ", writer, ")",
                " 2>&1 > /dev/null | grep -o '[0-9]* [a-z ]* more than one part'; true");
  };
  for (const std::string writer : {"python", "pandas", "jq", "spark"}) {
    check({
        {"fold-score -q -N -m accuracy -a y -p p -g g " + writer, "", "\t1\t0.0000\nk\t1\t1.0000\n"},
        {"fold-score -q -m brier -a y -p s --positive u --plain " + writer, "", "0.1250\n"},
        {"fold-mae -a s --on q,tags --pred-file python --plain " + writer, "", "0.0000\n"},
        {leaks("--keep-together q,tags", writer), "", "3 keys are in more than one part\n"},
    });
  }
}

BOOST_AUTO_TEST_CASE(lists_and_titles_stay_what_they_were) {
  check({
      {counted(""), "{}\n{\"y\":1}\n{}\n", "{\"y\":1}\t1\n{}\t2\n"},
      {counted(""), "{\"y\":1}\n", "{\"y\":1}\t1\n"},
      {counted("-c y"), "{\"y\":1}\n", "1\t1\n"},
      {counted("-q -c y"), "{\"by\":\"me\"}\nn,y\n1,a\n2,a\n", "a\t2\n"},
      {counted("-d none"), "{\"n\":1,\"y\":1}\n", "{\"n\":1,\"y\":1}\t1\n"},
      refusal("strat-pct -p 9 -c y -d ,", "{\"n\":1,\"y\":1}\n",
              "<stdin>:1: this looks like JSON Lines, ...; drop -d..."),
  });
}

BOOST_AUTO_TEST_CASE(members_are_columns) {
  const std::string input = R"({"id":1,"m":{"y":"in","k":{"z":true}}})"
                            "\n"
                            R"({"m":{"y":"in"},"m.y":"flat","id":2})"
                            "\n";
  check({
      {counted("-c m.y"), input, "flat\t1\nin\t1\n"},
      {counted("-q -c m.k.z"), input, "true\t1\n"},
      {"strat-pct --list-columns", input, "id\nm.y\nm.k.z\n"},
      {counted("-q -c late"), repeat("{\"n\":1,\"m\":2}\n", 9000) + "{\"late\":\"a\"}\n", "a\t1\n"},
      refusal(
          "strat-pct -p 9 -c idd", input,
          "<stdin>: no row has a member 'idd'; did you mean 'id'? If not, name one of 'id', 'm.y', 'm.k.z'"),
      refusal("fold-mae -a id -p guess", input,
              "<stdin>:1: the row has no value for 'guess'; name one of 'id', 'm.y', 'm.k.z'..."),
      refusal("strat-pct -p 9 -c 2", input,
              "<stdin>:1: the members of JSON Lines have no numbers; name one of 'id', ..."),
      refusal("strat-pct -p 9", input,
              "<stdin>:1: the input has 3 columns; pick the label with -c: ...'id'..."),
  });
}

BOOST_AUTO_TEST_CASE(values_keep_their_text) {
  check({
      {"fold-mae -a a -p p --exact --plain", R"({"a":1e-1,"p":"0.30000000000000000001"})",
       "20000000000000000001/100000000000000000000\n"},
      {counted("-q -c y"), "{\"y\":1.0}\n{\"y\":1}\n{\"y\":\"1\"}\n{\"y\":\"\\n[\"}\n", "\\n[\t1\n1\t3\n"},
      warning(counted("-c y --na x"), "{\"y\":\"NA\"}\n{\"y\":null}\n{\"y\":NaN}\n{}\n{\"y\":\"x\"}\n",
              "NA\t1\n", "...4 rows..."),
      {"strat-split -q -c y --multi , -p 50 --only valid,train",
       "{\"y\":[\"a\",1]}\n{\"y\":[]}\n{\"y\":\"a,b\"}\n",
       "{\"y\":[\"a\",1]}\n{\"y\":[]}\n{\"y\":\"a,b\"}\n"},
  });
}

BOOST_AUTO_TEST_CASE(bad_lines) {
  const std::string good = "{\"y\":\"a\",\"n\":1}\n";
  for (const char* line :
       {R"({"y":"a")", R"({"y":"a"} {"y":"b"})", R"({"y":"a"},)", R"({"y":"a",})", R"({"y":"a","n":})",
        R"({"y":"a","n":[1})", R"(["a"])", "a", R"({'y':'a'})", R"({"y":"a"}})", R"({"y":"a})"}) {
    check({refusal("strat-split -p 50 -c y", text(good, line, '\n', good),
                   "<stdin>:2: '...' is not one whole JSON object; ...")});
  }
  const auto refused_value = [&](const std::string& value, const std::string& message) {
    return refusal("strat-pct -p 50 -c y", good + "{\"y\":" + value + "}\n", "<stdin>:2: " + message);
  };
  check({
      refused_value("[1]", "the member 'y' is an array; name one element, as in y.0..."),
      refused_value("{\"z\":1}", "the member 'y' is an object; name a value within it, as in y.NAME..."),
      refused_value(R"("\q")", "the member 'y' has a bad escape; ..."),
      refused_value(R"("\ud800")", "the member 'y' has a bad escape; ..."),
      refused_value("None", "the member 'y' is no JSON value; ..."),
      refused_value("1,\"y\":2", "the member 'y' stands twice; ..."),
      refused_value("\"caf\xe9\"", "'caf\\xe9' is not UTF-8; pass --encoding ..."),
      refusal("strat-pct -p 50 -c y", "// today\n" + good,
              "<stdin>:...; pass --skip 1 if JSON Lines start further down..."),
      refusal("strat-pct -p 50 -c y", good + "# end\n", "<stdin>:2: ...; pass --comment '#' ..."),
      refusal("strat-pct -p 50 -c y -d ,", "[\n {\"y\": 1},\n {\"y\": 2}\n]\n",
              "<stdin>:...: this looks like a JSON array, but is read as a table; drop -d..."),
      refusal("strat-pct -p 50 -c y", "{\n \"y\": 1\n}\n",
              "<stdin>:...: this looks like JSON, but its first line is not one whole object; ..."),
      refusal("cat > a; printf 'y,n\\na,1\\n' > b; strat-pct -p 50 -c y a b", good,
              "b:1: the format differs from that of a; ..."),
  });
}

BOOST_AUTO_TEST_CASE(a_split_adds_a_member) {
  check({
      {"strat-split -q -p 100 -c y --skip-bad",
       "{\"y\":\"a\",\"n\":{}} \r\n\r\n{ }\r\nnot }\r\n{\"y\":[]}\r\n{\"y\":\"a\" }",
       "{\"y\":\"a\",\"n\":{},\"split\":\"valid\"} \r\n{ \"split\":null}\r\nnot "
       "}\r\n{\"y\":[],\"split\":null}\r\n{\"y\":\"a\" ,\"split\":\"valid\"}\r\n"},
      {"strat-fold -k 2 -c y --into 'a\\b' | sort", "{\"y\":1}\n{\"y\":1}\n",
       "{\"y\":1,\"a\\\\b\":1}\n{\"y\":1,\"a\\\\b\":2}\n"},
      {"strat-split -p 50 -c y -o out && cat out/valid.jsonl", "{\"y\":1}\n{\"y\":1}\n", "{\"y\":1}\n"},
      refusal("strat-split -p 50 -c y --skip-bad", "{\"y\":1,\"m\":{\"split\":1}}\n{\"y\":1,\"split\":1}\n",
              "<stdin>:2: the row has a member 'split' already; name the new one with --into..."),
  });
}

BOOST_AUTO_TEST_CASE(an_audit_finds_copies_in_any_order_of_members) {
  const Outcome audit =
      run("strat-check -c y --in m.part --duplicates", R"({"t":"hi","y":1,"m":{"part":"train"}})"
                                                       "\n"
                                                       R"({"m":{"part":"test"},"y":1,"t":"h\u0069"})"
                                                       "\n");
  BOOST_TEST(audit.status == 3);
}

BOOST_AUTO_TEST_CASE(one_table_in_every_format) {
  for (std::size_t seed = 0; seed < 3; ++seed) {
    Dice dice(seed);
    Strings table{"id,y,a,p"};
    Strings objects;
    for (std::size_t row = 0; row < 400; ++row) {
      const std::string id = row > 0 && dice.below(8) == 0 ? "" : text('k', dice.below(150));
      const std::string y = dice.pick({"да", "no", "x y"});
      const std::string a = text(dice.below(9), ".5");
      const std::string p = text(dice.below(9));
      table.push_back(text(id, ',', y, ',', a, ',', p));
      Strings members{text(R"("y":")", y, '"'), "\"a\":" + a, "\"p\": " + p};
      if (!id.empty() || dice.below(2) == 0)
        members.insert(members.begin(), id.empty() ? "\"id\":null" : text(R"("id":")", id, '"'));
      if (row > 0) dice.shuffle(members);
      std::string object;
      for (const std::string& member : members) object += (object.empty() ? "{" : ",") + member;
      objects.push_back(object + '}');
    }
    write("t.csv", join_lines(table));
    write("t.jsonl", join_lines(objects));
    output("gzip -fk t.csv && zstd -qf t.csv t.jsonl");
    for (const std::string job :
         {"strat-pct -p 30 -c y", "fold-mae -q -a a -p p -g y", "strat-split -q -p 30 -c y",
          "strat-split -q -p 30 -c y --key id --allow parted",
          "strat-split -q -p 30 -c y --keep-together id"}) {
      const std::string parts = job.starts_with("strat-split") ? " | grep -oE 'train|valid'" : "";
      const std::string expected = output(text(job, " t.csv", parts));
      for (const char* file : {"t.jsonl", "t.csv.gz", "t.csv.zst", "t.jsonl.zst"})
        BOOST_TEST(output(text("STRATFOLD_CHUNK_BYTES=500 ", job, " -j ", dice.between(1, 4), ' ', file,
                               parts)) == expected,
                   job << ' ' << file);
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace stratfold::testing
