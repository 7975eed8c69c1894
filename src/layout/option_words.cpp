#include "layout/option_words.hpp"

#include "typeset/card_text.hpp"

namespace playproof::layout {

Value option_in_words(const Translation& translation, const std::string& option, const Value& value,
                      std::vector<std::string>& missing) {
    if (value.is_list()) {
        Value::List items;
        for (const Value& item : value.list())
            items.push_back(option_in_words(translation, option, item, missing));
        return items;
    }
    if (!value.is_text()) return value;
    const auto words = translation.values.find(option);
    if (words != translation.values.end()) {
        if (const Field* word = find_field(words->second, value.text())) return word->value;
    }
    if (typeset::has_words(value.text())) missing.push_back(value.text());
    return value;
}

} // namespace playproof::layout
