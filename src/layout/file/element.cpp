#include "layout/file/element.hpp"

namespace playproof::layout {
namespace {

KeySet with_others(KeySet set, const KeySet& others) {
    for (const Key& key : others.keys) {
        if (!set.find(key.name)) set.keys.push_back(key);
    }
    return set;
}

} // namespace

KeySet element_keys(std::vector<Key> own) { return with_others({"", std::move(own)}, common_keys); }

KeySet styled_element_keys(std::vector<Key> own) {
    return with_others(element_keys(std::move(own)), style_keys);
}

std::span<const ElementType* const> element_types() {
    static const ElementType* const types[] = {
#define ELEMENT(name) &name##_element(),
#include "layout/elements/types.inc"
#undef ELEMENT
    };
    return types;
}

} // namespace playproof::layout
