#pragma once

#include "table/event.hpp"

namespace playproof::table {

/// Handles the table and chance, and tells the listeners. It knows nothing of Lua.
class Dealer {
public:
    static constexpr std::size_t on_top = SIZE_MAX;

    /// With every card in its box.
    Dealer(const Game& game, int players);

    ZoneId add_zone(ZoneSpec spec);
    ZoneId zone_on(CardId card);
    bool is_box(ZoneId zone) const { return index(zone) < state.usage.components.size(); }
    const std::vector<CardId>& cards_in(ZoneId zone) const { return state.table.zone(zone).cards; }

    /// Has chance fix which card is at a position of a shuffled zone.
    CardId card_at(ZoneId zone, std::size_t position);
    void fix_order(ZoneId zone) {
        const Zone& cards = state.table.zone(zone);
        if (cards.undrawn_from < cards.undrawn_to) card_at_all(zone);
    }

    void move(CardId card, ZoneId to, std::size_t position = on_top, Spot spot = {});
    /// The commonest move, compiled on its own.
    void move_to_top(CardId card, ZoneId to);
    /// To the top, in order.
    void move_all(ZoneId from, ZoneId to);
    void shuffle(ZoneId zone);
    /// For imagined games: the two change places, unheard and unknown to the script.
    void swap_cards(CardId first, CardId second);
    void show(CardId card, Seats seats);
    void set_seen_by(ZoneId zone, Seats seats);
    /// Takes them if `count` is negative.
    void put_tokens(std::uint32_t token, Holder holder, std::int64_t count);

    /// Below `draw.outcomes`. A draw with one outcome is no chance event.
    std::uint32_t draw(const Draw& draw);
    bool is_heard() const { return !listeners.empty(); }
    void tell(const Event& event);

    /// Until the game is as far again, it follows its own tape, and the listeners hear nothing.
    void retrace_from(const State& start);
    bool is_retracing() const { return retraced_.has_value(); }
    void stop_retracing() { retraced_.reset(); }
    std::optional<std::size_t> retraced_choice() const {
        if (!retraced_ || state.tape.choices.size() >= retraced_->choices.size()) return {};
        return retraced_->choices[state.tape.choices.size()] % state.decision.count();
    }

    Catalogue catalogue;
    State state;
    Chance* chance = nullptr;
    std::vector<Listener*> listeners;
    bool in_game = false; ///< false while the top level runs

private:
    struct Route;

    void card_at_all(ZoneId zone);
    void draw_into(ZoneId zone, std::size_t position);
    static void take_out(CardId card, Zone& zone, ZoneUse& use);
    void refuse_circle(CardId card, ZoneId to) const;
    void carry(CardId card, ZoneId to, std::size_t position, Spot spot);
    void insert(CardId card, ZoneId to, std::size_t position);
    void arrive(CardId card, const Route& route, bool was_on_top, Spot spot);
    void uncover_top(ZoneId zone);

    std::optional<Tape> retraced_;
    // How many events were told since the tape was last this long.
    std::size_t told_at_ = SIZE_MAX, told_since_ = 0, to_skip_ = 0;
};

} // namespace playproof::table
