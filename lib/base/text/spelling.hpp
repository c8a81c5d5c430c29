// What the punctuation and digits of a label say about it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace stratfold {

// The label without quotes, brackets and sentence marks around it. What tells A+ from A, or <=50K from 50K,
// stays.
std::string_view without_stray_punctuation(std::string_view label);

// The label without any punctuation at its end, if that leaves a word; a grade such as AA+ or a name such as
// C# is returned whole.
std::string_view word_before_punctuation(std::string_view label);

// With a hyphen for each minus sign, U+2212, as typeset tables have it.
std::string with_ascii_minus(std::string_view text);

// Whether it looks like a list as Python, numpy, JSON or psql writes one: [], [1, 2], [1 2], ['a'], {a,b},
// ('a', 'b') or (1,). A bin such as (0, 5), a label such as {x} and an object do not.
bool is_written_list(std::string_view text);

// Whether a column's name has id as its last word, as id, doc_id, PassengerId and docID do.
bool is_id_name(std::string_view name);

// Sorts names in byte order, or as numbers when all are integers.
void sort_folds(std::vector<std::string>& names);

}  // namespace stratfold
