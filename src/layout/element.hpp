#pragma once

#include "base/toml.hpp"
#include "layout/keys.hpp"

namespace playproof::layout {

class Attributes;
class Content;

/// One row of the table of element types. Each is defined in its own file under elements/.
struct ElementType {
    std::string_view name;
    std::vector<Key> own_keys;
    std::string_view needed_key;
    bool takes_style = false;
    /// Without a box it fills the bleed, rather than the safe zone.
    bool is_background = false;
    /// What it shows for one card; null if that is nothing.
    std::unique_ptr<Content> (*make)(Attributes& attributes) = nullptr;

    const Key* key(std::string_view key_name) const;
    std::vector<const Key*> all_keys() const;
};

const ElementType& text_element();
const ElementType& image_element();
const ElementType& icon_element();
const ElementType& shape_element();
const ElementType& table_element();
const ElementType& qr_element();
const ElementType& group_element();

std::span<const ElementType* const> element_types();

/// An `[[element]]`, after `extends` and `like`.
struct Element {
    const ElementType* type = nullptr;
    std::string name; ///< its id, or else its type
    Node keys;
    Node inherited; ///< from `[style]` and its groups
    std::vector<Element> children;
};

struct Layout {
    Value palette = Value::Map{};
    Node definitions;
    std::vector<Element> elements;
};

} // namespace playproof::layout
