#include "layout/element.hpp"

namespace playproof::layout {

std::span<const ElementType* const> element_types() {
    static const ElementType* const types[] = {
        &text_element(),  &image_element(), &icon_element(),  &shape_element(),
        &table_element(), &qr_element(),    &group_element(),
    };
    return types;
}

const Key* ElementType::key(std::string_view key_name) const {
    if (const Key* own = find_key(own_keys, key_name)) return own;
    if (const Key* common = find_key(common_keys(), key_name)) return common;
    return takes_style ? find_key(style_keys(), key_name) : nullptr;
}

std::vector<const Key*> ElementType::all_keys() const {
    std::vector<const Key*> all;
    for (const Keys keys : {Keys(own_keys), common_keys(), style_keys()}) {
        for (const Key& each : keys) {
            if (key(each.name) == &each) all.push_back(&each);
        }
    }
    return all;
}

} // namespace playproof::layout
