#include "base/text.hpp"
#include "playtest/causes/causes.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::playtest {
namespace {

/// A replay ends at the first token too many, and the rest of its game tells more.
constexpr std::int64_t decisions_past_a_shortage = 2'000;
/// A script may put down tokens without end, and each new peak costs a look at every pile.
constexpr int most_peaks_noted = 2'000;

/// The tokens that lie on cards in the zones of one name.
struct TokensOnCards {
    std::int64_t count = 0;
    std::string example; ///< one of those cards
};

/// No game says which zones are out of play. But where a kind of token is never put on a card nor
/// taken from one, it has nothing to do.
class TokenWatch : public table::Listener {
public:
    explicit TokenWatch(std::string_view id) : id_(id) {}

    void on(const table::Event& event, const table::MatchState& match) override {
        if (event.kind != table::Event::Kind::tokens) return;
        if (match.catalogue().tokens[event.token]->id != id_) return;
        if (event.holder.kind == table::Holder::Kind::card) {
            handled_in_.insert(place_of(match, table::id<table::CardId>(event.holder.id)));
        }
        const std::int64_t in_use = match.usage().tokens[event.token].in_use;
        if (in_use <= std::max<std::int64_t>(peak_, match.catalogue().tokens[event.token]->total()))
            return;
        if (++peaks_ <= most_peaks_noted) note_peak(match, event.token);
    }

    std::int64_t peak() const { return peak_; }

    /// At the peak, by place.
    std::map<std::string, TokensOnCards> stranded() const {
        std::map<std::string, TokensOnCards> places = at_peak_;
        std::erase_if(places, [&](const auto& place) { return handled_in_.contains(place.first); });
        return places;
    }

private:
    static std::string place_of(const table::MatchState& match, table::CardId card) {
        using Kind = table::ZoneSpec::Kind;
        const table::Table& table = match.table();
        const table::Catalogue& catalogue = match.catalogue();
        while (const auto host = table.zone(table.zone_of(card)).host) card = *host;
        const table::ZoneSpec& spec = catalogue.spec(table.zone_of(card));
        if (spec.kind == Kind::box) return "in the box";
        if (spec.kind == Kind::space)
            return fmt::format("on \"{}\"", catalogue.maps[spec.group].board->id);
        const bool is_pile = spec.kind == Kind::pile;
        return fmt::format(
            "in \"{}\"", (is_pile ? catalogue.spec(catalogue.piles[spec.group].zone) : spec).name);
    }

    void note_peak(const table::MatchState& match, std::uint32_t token) {
        peak_ = match.usage().tokens[token].in_use;
        at_peak_.clear();
        for (const table::TokenPile& pile : match.table().tokens) {
            if (pile.token != token || pile.holder.kind != table::Holder::Kind::card) continue;
            const auto card = table::id<table::CardId>(pile.holder.id);
            TokensOnCards& place = at_peak_[place_of(match, card)];
            place.count += pile.count;
            if (place.example.empty()) place.example = match.catalogue().face(card).label;
        }
    }

    std::string_view id_;
    std::set<std::string> handled_in_;
    std::int64_t peak_ = 0;
    int peaks_ = 0;
    std::map<std::string, TokensOnCards> at_peak_;
};

} // namespace

void name_stranded_tokens(const Game& game, const Replay& replay, const table::Fault& fault,
                          Diagnostic& finding) {
    const Deck* token = game.deck(fault.deck);
    if (!token || token->kind != ComponentKind::token) return;
    TokenWatch watch(token->id);
    rules::Match match(game, replay.players);
    TapedChance chance(replay.tape, match);
    match.add_listener(watch);
    match.start(replay.seed);
    for (const std::uint32_t choice : replay.tape.choices) {
        if (!match.over()) match.choose(choice % match.decision().count());
    }
    play_on(match, replay.seed, decisions_past_a_shortage);

    std::int64_t stranded = 0;
    std::vector<std::string> places;
    std::string example;
    for (const auto& [place, tokens] : watch.stranded()) {
        stranded += tokens.count;
        places.push_back(place);
        if (example.empty()) example = tokens.example;
    }
    // They are the cause if the box would have done without them, or if they are most of all.
    const std::int64_t in_play = watch.peak() - stranded;
    if (stranded == 0 || (in_play > token->total() && in_play > stranded)) return;
    finding.notes.push_back(fmt::format(
        "likely cause: tokens stay on cards that are out of play. In one game, {} of the {} in use "
        "lay on cards {}, such as {}",
        thousands(stranded), thousands(watch.peak()), listed(places, "and"), example));
    finding.hint = fmt::format("take them off a card as it leaves play, with "
                               "game.tokens.{}:take_all(card); if they are meant to stay, {}",
                               token->id, finding.hint);
    finding.details.set("stranded", stranded);
}

} // namespace playproof::playtest
