#pragma once

#include "kit/text/typesetter.hpp"

namespace playproof::kit {

/// Fills in what a rulebook or a page quotes from the game, in one language. What it cannot find is
/// an error.
class GameFacts {
public:
    /// `reader` is what findings call the one who quotes: "the rulebook".
    GameFacts(const Kit& kit, std::string language, std::string reader);

    /// The span with its icons, options, counts and cards' fields filled in.
    typeset::RichText fill_in(const typeset::Span& span, const Place& place) const;
    /// A count, or else card text. Nothing for a name that is no reference.
    std::optional<Value> quote(const std::string& name, const Place& place) const;
    /// For "card:deck/card", "back:deck/card", "piece:deck/card" or a picture file.
    std::optional<Illustration> figure(const std::string& target, const Place& place) const;

private:
    std::optional<int> count(const std::string& path, const Place& place) const;
    std::optional<std::string> about_game(const std::string& key, const Place& place) const;
    std::string card_field(const std::string& name, const Place& place) const;
    std::string by_players(const Option& option) const;
    /// In the game as written, so that a variant may leave a card out. Null if there is none.
    const Deck* written_deck(const std::string& id, const Place& place) const;
    const Card* written_card(const std::string& target, const Place& place) const;
    void report_unknown(std::string_view what, const std::string& name,
                        const std::vector<std::string>& known, const Place& place) const;

    const Kit& kit_;
    const Game& written_;
    std::string language_, reader_;
};

} // namespace playproof::kit
