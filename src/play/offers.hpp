#pragma once

#include "play/names.hpp"
#include "rules/match.hpp"

namespace playproof::play {

/// An option of the pending decision, as it is put to a player.
struct Offer {
    Things things;
    std::string label;
    /// What tells it from options of the same label, such as where its card lies. Often empty.
    std::string detail;
    /// An earlier option for a copy of the same card, which stands for this one too.
    std::optional<std::size_t> same_as;
    /// Where a `distinct` decision left copies out, their positions in the card's zone.
    std::vector<std::size_t> left_out;
    std::size_t copies = 1; ///< that it stands for
};

/// One for each option. The view is the viewer's.
std::vector<Offer> offers_of(const Names& names, const table::MatchState& match,
                             const table::View& view, table::Viewpoint viewer);
/// What lies on a card of the view, and its square: " [Wound ×2] (with Sword)".
std::string describe_load(const Names& names, const table::View& view, const table::CardView& card);
std::string describe_tokens(const Names& names, const std::vector<table::TokenView>& tokens);

/// What a decision among squares is about.
struct Placing {
    table::ZoneId grid{};
    std::optional<table::FaceId>
        face;                  ///< of the card to be put there, if the deciding seat sees it
    int width = 1, height = 1; ///< unless it is turned
};

/// Options say only `x` and `y`, so this tries one, and looks for the card that lands there. It
/// leaves the match as it was.
std::optional<Placing> placing_of(rules::Match& match);

} // namespace playproof::play
