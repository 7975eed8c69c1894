#pragma once

#include "base/diagnostic.hpp"

#include <optional>

namespace playproof {

/// A TOML value that knows where it was written. Children are in the file's order.
struct Node {
    /// A scalar, or an empty list or map that gives the kind of `children`.
    Value value = Value::Map{};
    Place place;
    std::string key; ///< empty for the root and for a list's items
    Place key_place;
    std::vector<Node> children;
    /// Its file has broken lines that were left out, so a key that it lacks may have been written.
    bool is_partial = false;

    bool is_table() const { return value.is_map(); }
    bool is_list() const { return value.is_list(); }
    const Node* find(std::string_view child_key) const;
    /// The whole subtree, without places.
    Value to_value() const;
    /// Refuses a table or list with more children, each of which is a `noun`.
    bool holds_at_most(std::size_t most, std::string_view noun, Diagnostics& diagnostics) const;
};

/// Reports every syntax error it can. Lines that are broken alone are left out of the result, so
/// that the rest can still be checked; nothing is returned when the damage is wider.
std::optional<Node> parse_toml(const SourcePtr& source, Diagnostics& diagnostics);

} // namespace playproof
