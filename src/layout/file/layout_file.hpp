#pragma once

#include "game/game.hpp"
#include "layout/file/element.hpp"

#include <set>

namespace playproof::layout {

/// What reading a layout needs to know.
struct LayoutContext {
    const Deck& deck;                         ///< what `auto` adapts to
    const std::set<std::string>& field_names; ///< with their labels: braces may hold any of them
    Diagnostics& diagnostics;                 ///< of this layout alone
    bool is_page = false;                     ///< of the kit, and not a card's
    std::vector<fs::path> files;              ///< filled with those read or looked for
};

/// A layout file with all that it extends merged in, each part as a TOML table.
struct MergedLayout {
    Node style, palette, definitions;
    std::vector<Node> elements;
    /// With a base or a line missing, checking what is left would only draw false complaints.
    bool is_whole = true;
};

MergedLayout merge_layout(const LayoutRef& layout, LayoutContext& context);
/// Null if it was refused.
std::shared_ptr<const Layout> read_layout(const LayoutRef& layout, LayoutContext& context);

/// Gives `table` the keys of `changes`, in place of any that it has.
void overlay(Node& table, const Node& changes);
/// The value of a key that holds text, or "".
std::string text_of(const Node& table, std::string_view key);

bool is_built_in(const Place& place);

} // namespace playproof::layout
