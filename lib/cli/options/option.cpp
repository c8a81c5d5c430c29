#include "cli/options/option.hpp"

namespace stratfold {

Switch::Switch(char short_name, std::string_view long_name, std::string_view about)
    : Option{short_name, long_name, {}, about} {}

Text::Text(char short_name, std::string_view long_name, std::string_view value_name, std::string_view about,
           ValueHint value_hint, std::vector<std::string_view> suggestions)
    : Option{short_name, long_name, value_name, about, value_hint, std::move(suggestions)} {}

Repeated::Repeated(char short_name, std::string_view long_name, std::string_view value_name,
                   std::string_view about, ValueHint value_hint)
    : Option{short_name, long_name, value_name, about, value_hint, {}, true} {}

List::List(char short_name, std::string_view long_name, std::string_view about, ValueHint value_hint,
           std::vector<std::string_view> suggestions)
    : Option{short_name, long_name, "LIST", about, value_hint, std::move(suggestions), true} {}

Count::Count(char short_name, std::string_view long_name, std::string_view value_name, std::string_view about,
             std::uint64_t from, std::uint64_t to)
    : Option{short_name, long_name, value_name, about}, least(from), most(to) {}

}  // namespace stratfold
