#pragma once

#include "base/toml.hpp"
#include "layout/file/keys.hpp"

#include <set>
#include <span>

namespace playproof::layout {

class Attributes;
class Content;

/// Each is defined in its own file under elements/, and listed in elements/types.inc.
struct ElementType {
    std::string_view name;
    KeySet keys; ///< its own, then the common ones, then any text keys
                 /// What it shows for one card; null if that is nothing.
    std::unique_ptr<Content> (*make)(Attributes& attributes) = nullptr;
    /// Without a box it fills the bleed, rather than the safe zone.
    bool is_background = false;
    /// Others may name it as their `parent`, as they may a group.
    bool is_parent = false;
};

/// These, and the common ones that they do not replace.
KeySet element_keys(std::vector<Key> own);
/// The same, and the text keys.
KeySet styled_element_keys(std::vector<Key> own);

#define ELEMENT(name) const ElementType& name##_element();
#include "layout/elements/types.inc"
#undef ELEMENT

std::span<const ElementType* const> element_types();

/// An `[[element]]`, after `extends` and `like`.
struct Element {
    const ElementType* type = nullptr;
    std::string name; ///< its id, or else its type
    Node keys;
    Node inherited; ///< from `[style]` and its groups
    std::vector<Element> children;
    bool flows = false; ///< it is or holds a text with `around`
};

struct Layout {
    Value palette = Value::Map{};
    Node definitions;
    std::vector<Element> elements;
    std::set<std::string> obstacles; ///< the ids that any `around` names
    bool shares_sizes = false;       ///< it has a text with `same_size`
};

} // namespace playproof::layout
