#pragma once

#include "kit/text/typesetter.hpp"

namespace playproof::kit {

/// Fills in what a rulebook quotes from the game, in one language. What it cannot find is an error.
class GameFacts {
public:
    GameFacts(const Kit& kit, std::string language);

    /// The span with its icons, options, counts and cards' fields filled in.
    typeset::RichText fill_in(const typeset::Span& span, const Place& place) const;
    /// For "card:deck/card", "back:deck/card", "piece:deck/card" or a picture file.
    std::optional<Illustration> figure(const std::string& target, const Place& place) const;

private:
    /// Nothing for a name that is not the rulebook's own, which is left to card text.
    std::optional<typeset::RichText> look_up(const std::string& name, const Place& place) const;
    std::optional<int> count(const std::string& path, const Place& place) const;
    std::optional<std::string> about_game(const std::string& key, const Place& place) const;
    typeset::RichText card_field(const std::string& name, const Place& place) const;
    typeset::RichText by_players(const Option& option) const;
    /// In the game as written, so that a variant may leave a card out. Null if there is none.
    const Deck* written_deck(const std::string& id, const Place& place) const;
    const Card* written_card(const std::string& target, const Place& place) const;
    void report_unknown(std::string_view what, const std::string& name,
                        const std::vector<std::string>& known, const Place& place) const;

    const Kit& kit_;
    const Game& written_;
    std::string language_;
};

} // namespace playproof::kit
