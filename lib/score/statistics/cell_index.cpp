#include "score/statistics/cell_index.hpp"

#include <utility>

namespace stratfold {

StringList CellIndex::take_keys(const KeySchema& schema, const IdNames& names) {
  ids_ = {};
  StringList keys;
  std::string key;
  for (const auto& ids : std::exchange(keys_, {})) {
    key.clear();
    names.append_segment(ids[0], key);
    for (std::size_t field = 0; field < schema.size(); ++field) {
      if (names.segment_fields + field > 0) key += field_separator;
      const std::uint32_t id = ids[field + 1];
      if (schema[field] == KeyField::number) {
        key += id == no_number ? "NA" : std::to_string(id);
      } else {
        const StringList* const labels = schema[field] == KeyField::actual ? names.actual
                                         : schema[field] == KeyField::base ? names.base
                                                                           : names.predicted;
        key += (*labels)[id];
      }
    }
    keys.push_back(key);
  }
  return keys;
}

}  // namespace stratfold
