#include "parquet/spellers.hpp"

#include <arrow/extension_type.h>
#include <arrow/util/decimal.h>

#include <array>
#include <charconv>
#include <cmath>

#include "base/io/text_source.hpp"
#include "base/text/escapes.hpp"
#include "parquet/scalars.hpp"
#include "parquet/times.hpp"
#include "table/records/raw_field.hpp"

namespace stratfold {
namespace {

enum class Notation : std::uint8_t { raw_field, json };

Speller speller_for(Decoded values, Notation notation);

std::int64_t units_per_second(arrow::TimeUnit::type unit) {
  return std::array<std::int64_t, 4>{1, 1'000, 1'000'000, 1'000'000'000}.at(unit);
}

std::int64_t units_per_second(const arrow::Array& times) {
  const arrow::DataType& type = *times.type();
  return units_per_second(type.id() == arrow::Type::TIMESTAMP
                              ? static_cast<const arrow::TimestampType&>(type).unit()
                              : static_cast<const arrow::TimeType&>(type).unit());
}

std::size_t count_leaves(const arrow::DataType& type) {
  if (type.id() == arrow::Type::EXTENSION)
    return count_leaves(*static_cast<const arrow::ExtensionType&>(type).storage_type());
  std::size_t leaves = type.num_fields() == 0;
  for (const auto& field : type.fields()) leaves += count_leaves(*field->type());
  return leaves;
}

// Makes the speller of one array. Its functions are for values that are not null.
class SpellerMaker {
 public:
  SpellerMaker(Decoded values, Notation notation) : values_(values), json_(notation == Notation::json) {}

  Speller make() const {
    using arrow::Type;
    switch (values_.array.type_id()) {
      case Type::NA:
        return [null = null_text()](std::int64_t /*index*/, std::string& text) { text += null; };
      case Type::BOOL:
        return or_null([&array = as<arrow::BooleanArray>()](std::int64_t index, std::string& text) {
          text += array.Value(index) ? "true" : "false";
        });
      case Type::INT8:
        return integers<std::int8_t>();
      case Type::INT16:
        return integers<std::int16_t>();
      case Type::INT32:
        return integers<std::int32_t>();
      case Type::INT64:
        return integers<std::int64_t>();
      case Type::UINT8:
        return integers<std::uint8_t>();
      case Type::UINT16:
        return integers<std::uint16_t>();
      case Type::UINT32:
        return integers<std::uint32_t>();
      case Type::UINT64:
        return integers<std::uint64_t>();
      case Type::HALF_FLOAT:
        return floats(
            [bits = stored<std::uint16_t>()](std::int64_t index) { return widen_half(bits[index]); });
      case Type::FLOAT:
        return floats([numbers = stored<float>()](std::int64_t index) { return numbers[index]; });
      case Type::DOUBLE:
        return floats([numbers = stored<double>()](std::int64_t index) { return numbers[index]; });
      case Type::DECIMAL128:
        return decimals<arrow::Decimal128>();
      case Type::DECIMAL256:
        return decimals<arrow::Decimal256>();
      case Type::DATE32:
        return quoted([days = stored<std::int32_t>()](std::int64_t index, std::string& text) {
          append_date(text, days[index]);
        });
      case Type::TIME32:
        return times_of_day<std::int32_t>();
      case Type::TIME64:
        if (const LeafMeaning* const meant = meaning(protocol::in_units); meant && meant->duration_unit)
          return durations(*meant->duration_unit);
        return times_of_day<std::int64_t>();
      case Type::TIMESTAMP:
        return timestamps();
      case Type::STRING:
      case Type::BINARY:
        return bytes(as<arrow::BinaryArray>());
      case Type::FIXED_SIZE_BINARY:
        return bytes(as<arrow::FixedSizeBinaryArray>());
      case Type::EXTENSION:
        return extension();
      case Type::LIST:
        return sequences('[', within(&arrow::ListArray::values), ']');
      case Type::MAP:
        return sequences('{', map_entries(), '}');
      case Type::STRUCT:
        return structs();
      default:
        throw Error(
            concat("a column in use has the type ", values_.array.type()->ToString(), ", which has no text"),
            {"name another column"});
    }
  }

 private:
  template <class Array>
  const Array& as() const {
    return static_cast<const Array&>(values_.array);
  }

  template <class Value>
  const Value* stored() const {
    return values_.array.data()->GetValues<Value>(1);
  }

  // Of a leaf; null unless the form has this flag.
  const LeafMeaning* meaning(protocol::Form flag) const {
    return (values_.form & flag) != 0 ? values_.meanings.front() : nullptr;
  }

  std::string_view null_text() const { return json_ ? "null" : null_field; }

  Speller or_null(auto spell) const {
    if (values_.array.null_count() == 0) return spell;
    return
        [&array = values_.array, null = null_text(), spell](std::int64_t index, std::string& text) mutable {
          if (array.IsValid(index)) return spell(index, text);
          text += null;
        };
  }

  // For texts that need no escapes.
  Speller quoted(auto spell) const {
    if (!json_) return or_null(spell);
    return or_null([spell](std::int64_t index, std::string& text) mutable {
      spell(index, text += '"');
      text += '"';
    });
  }

  template <class Integer>
  Speller integers() const {
    if (const LeafMeaning* const meant = meaning(protocol::by_class_name);
        meant && !meant->class_names.empty())
      return class_names(stored<Integer>(), meant->class_names);
    if (const LeafMeaning* const meant = meaning(protocol::in_units);
        meant && std::is_same_v<Integer, std::int64_t>) {
      if (meant->duration_unit) return durations(*meant->duration_unit);
      if (!meant->period_frequency.empty()) return periods(Periods(meant->period_frequency));
    }
    return or_null([numbers = stored<Integer>()](std::int64_t index, std::string& text) {
      std::array<char, 24> digits{};
      text +=
          std::string_view(digits.data(), std::to_chars(digits.begin(), digits.end(), numbers[index]).ptr);
    });
  }

  // Hugging Face numbers a missing class -1.
  Speller class_names(const auto* numbers, const std::vector<std::string>& names) const {
    return or_null([numbers, &names, json = json_, null = null_text(), scratch = std::string()](
                       std::int64_t index, std::string& text) mutable {
      const auto number = numbers[index];
      if (std::cmp_equal(number, -1)) {
        text += null;
      } else if (std::cmp_less(number, 0) || std::cmp_greater_equal(number, names.size())) {
        throw Error(concat("a column in use has the class ", std::to_string(number), ", but ",
                           count_of(names.size(), "name")),
                    {"use its numbers, without .name"});
      } else if (const std::string& name = names[static_cast<std::size_t>(number)]; json) {
        append_json(text, name);
      } else {
        text += text_field(name, scratch);
      }
    });
  }

  Speller durations(arrow::TimeUnit::type unit) const {
    return or_null(
        [counts = stored<std::int64_t>(), units = units_per_second(unit)](
            std::int64_t index, std::string& text) { append_seconds(text, counts[index], units); });
  }

  Speller periods(Periods periods) const {
    return quoted([ordinals = stored<std::int64_t>(), periods](std::int64_t index, std::string& text) {
      append_timestamp(text, periods.start_of(ordinals[index]));
    });
  }

  Speller floats(auto value_at) const {
    return or_null([value_at, json = json_](std::int64_t index, std::string& text) {
      const auto value = value_at(index);
      if (!json || std::isfinite(value)) return append_float(text, value);
      text += std::isnan(value) ? "NaN" : value < 0 ? R"("-inf")" : R"("inf")";
    });
  }

  template <class Decimal>
  Speller decimals() const {
    const auto scale = static_cast<const arrow::DecimalType&>(*values_.array.type()).scale();
    return or_null([&array = as<arrow::FixedSizeBinaryArray>(), scale](std::int64_t index,
                                                                       std::string& text) {
      append_decimal(text, Decimal(array.GetValue(index)).ToIntegerString(), static_cast<std::size_t>(scale));
    });
  }

  template <class Count>
  Speller times_of_day() const {
    return quoted([counts = stored<Count>(), units = units_per_second(values_.array)](std::int64_t index,
                                                                                      std::string& text) {
      append_time_of_day(text, Instant::of(counts[index], units));
    });
  }

  Speller timestamps() const {
    const std::int64_t units = units_per_second(values_.array);
    const std::int64_t* const counts = stored<std::int64_t>();
    if (units_per_second(values_.in_seconds) == units)
      return instants([=](std::int64_t index) { return Instant::of(counts[index], units); });
    const std::int64_t* const seconds = values_.in_seconds.data()->GetValues<std::int64_t>(1);
    return instants([=](std::int64_t index) {
      const std::uint64_t fraction = static_cast<std::uint64_t>(counts[index]) -
                                     static_cast<std::uint64_t>(seconds[index]) * 1'000'000'000;
      return Instant{seconds[index], static_cast<std::int64_t>(fraction)};
    });
  }

  Speller instants(auto instant_at) const {
    if (const LeafMeaning* const meant = meaning(protocol::on_own_clock); meant && !meant->zone.empty()) {
      return quoted(
          [instant_at, clock = ZoneClock(meant->zone)](std::int64_t index, std::string& text) mutable {
            clock.append(text, instant_at(index));
          });
    }
    const bool in_utc = !static_cast<const arrow::TimestampType&>(*values_.array.type()).timezone().empty();
    return quoted([=](std::int64_t index, std::string& text) {
      append_timestamp(text, instant_at(index));
      if (in_utc) text += 'Z';
    });
  }

  Speller bytes(const auto& array) const {
    if (!json_)
      return or_null(
          [&array](std::int64_t index, std::string& text) { append_bytes(text, array.GetView(index)); });
    return or_null([&array, scratch = std::string()](std::int64_t index, std::string& text) mutable {
      const std::string_view value = text_of_bytes(array.GetView(index), scratch);
      check_value_length(value.size());
      append_json(text, value);
    });
  }

  Speller extension() const {
    const auto& array = as<arrow::ExtensionArray>();
    if (array.extension_type()->extension_name() != "arrow.uuid")
      return within(&arrow::ExtensionArray::storage, 0, json_ ? Notation::json : Notation::raw_field);
    const auto& uuids = static_cast<const arrow::FixedSizeBinaryArray&>(*array.storage());
    return quoted(
        [&uuids](std::int64_t index, std::string& text) { append_uuid(text, uuids.GetView(index)); });
  }

  // The speller of an array within this one, after so many of its leaves.
  Speller within(const arrow::Array& part, const arrow::Array& in_seconds, std::size_t leaves_before,
                 Notation notation = Notation::json) const {
    return speller_for({part, in_seconds, values_.form, values_.meanings.subspan(leaves_before)}, notation);
  }

  // The same for the array that `part` gives.
  template <class Array, class Part>
  Speller within(Part (Array::*part)() const, std::size_t leaves_before = 0,
                 Notation notation = Notation::json) const {
    return within(*(as<Array>().*part)(), *(static_cast<const Array&>(values_.in_seconds).*part)(),
                  leaves_before, notation);
  }

  Speller sequences(char opening, const Speller& item, char closing) const {
    return or_null([=, &array = as<arrow::ListArray>()](std::int64_t index, std::string& text) {
      const std::size_t start = text.size();
      text += opening;
      for (std::int64_t first = array.value_offset(index), at = first; at < array.value_offset(index + 1);
           ++at) {
        if (at > first) text += ',';
        item(at, text);
        check_value_length(text.size() - start);
      }
      text += closing;
    });
  }

  // A map is an object, whose names are the texts of its keys.
  Speller map_entries() const {
    return [key = within(&arrow::MapArray::keys),
            value = within(&arrow::MapArray::items, count_leaves(*as<arrow::MapArray>().keys()->type())),
            name = std::string()](std::int64_t index, std::string& text) mutable {
      name.clear();
      key(index, name);
      if (name.starts_with('"')) {
        text += name;
      } else {
        append_json(text, name);
      }
      value(index, text += ':');
    };
  }

  Speller structs() const {
    const auto& array = as<arrow::StructArray>();
    const auto& in_seconds = static_cast<const arrow::StructArray&>(values_.in_seconds);
    std::vector<std::pair<std::string, Speller>> members;
    std::size_t leaves = 0;
    for (int field = 0; field < array.num_fields(); ++field) {
      std::string start = field == 0 ? "" : ",";
      append_json(start, array.type()->field(field)->name());
      members.emplace_back(start + ':', within(*array.field(field), *in_seconds.field(field), leaves));
      leaves += count_leaves(*array.field(field)->type());
    }
    return or_null([members](std::int64_t index, std::string& text) {
      text += '{';
      for (const auto& [start, value] : members) value(index, text += start);
      text += '}';
    });
  }

  Decoded values_;
  bool json_;
};

Speller speller_for(Decoded values, Notation notation) {
  return SpellerMaker(values, notation).make();
}

}  // namespace

Speller make_speller(Decoded values) {
  return speller_for(values, values.array.num_fields() > 0 ? Notation::json : Notation::raw_field);
}

void append_bytes(std::string& text, std::string_view bytes) {
  std::string scratch;
  const std::string_view value = text_of_bytes(bytes, scratch);
  check_value_length(value.size());
  text += text_field(value, scratch);
}

void check_value_length(std::size_t bytes) {
  if (bytes > max_record_bytes)
    throw Error("a value in use expands past the limit of 64 MiB", {"name a column of shorter values"});
}

}  // namespace stratfold
