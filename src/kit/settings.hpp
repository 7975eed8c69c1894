#pragma once

#include "base/key.hpp"
#include "face/colour.hpp"
#include "game/game.hpp"
#include "sheet/marks.hpp"

namespace playproof::kit {

/// The keys of `[print]`: those about the sheets, then from `thickness` on the rest of the kit.
extern const KeySet print_keys;

/// What the sell sheet says besides the game's own facts.
struct SellSheet {
    /// Nothing means that the kit has one if the game has an `about`.
    std::optional<bool> is_wanted;
    std::vector<Node> pitch; ///< one, or none
    std::vector<Node> hooks;
    std::string minutes, age, contact, link;
};

/// `[print.layouts]`.
struct PageLayouts {
    LayoutRef cover{"cover"}, box{"box"}, score_pad{"score-pad"}, feedback{"feedback"},
        sell_sheet{"sell-sheet"};
    /// At the head of the rulebook and the release notes.
    std::optional<LayoutRef> title_band;
};

/// `[print]`, and the flags that override it. The defaults are those of `print_keys`.
struct Settings {
    /// Its `sides` is chosen for each part: see `sides`.
    sheet::PageSetup sheet;
    /// In place of the sheet's, for tokens and boards, which are cut one by one.
    Length tile_gap, tile_bleed;
    /// Nothing means duplex for a part that has backs, and fronts for one that has none.
    std::optional<sheet::Sides> sides;
    bool sides_is_flag = false; ///< which overrides even a component's own
    /// The label or pre-cut sheet for every component of its size; null for none.
    std::shared_ptr<const LabelSheet> labels;
    sheet::MarkStyle marks = sheet::MarkStyle::crosses;
    bool low_ink = false;
    bool guides = false;
    bool stamp = false;
    int max_dpi = 0;
    bool small = false;
    /// Of one card, with its sleeve if it has one.
    Length thickness;
    face::Colour accent;

    std::string heading_font;
    Place heading_font_place;
    /// The "deck/card" of each card on the cover and the box; empty for a sample.
    std::vector<Node> cover;

    bool tuck_box = true;
    bool score_pad = true;
    bool feedback = true;
    std::vector<Node> score_rows;
    std::vector<Node> questions;
    /// The picture on the cover, the box and the sell sheet.
    std::optional<Node> art;
    SellSheet sell_sheet;
    PageLayouts layouts;
};

/// What was asked for that component. Nothing means duplex if it has backs, else fronts.
std::optional<sheet::Sides> sides_of(const Deck& deck, const Settings& settings);

/// `flags` has the keys of `[print]`. Mistakes in either are refused.
Settings read_settings(const Game& game, const Value::Map& flags, Diagnostics& diagnostics);

// The words for each choice, in the order of its enum.
std::vector<std::string> sides_names();
std::vector<std::string> flip_names();

} // namespace playproof::kit
