#pragma once

#include "table/event.hpp"
#include "table/routes.hpp"

#include <set>
#include <utility>

namespace playproof::table {

/// Makes every change to a game, keeps its counts, and tells the listeners. What the rules may not
/// do, it refuses by throwing a `Mistake`.
class Dealer : public MatchState {
public:
    static constexpr std::size_t on_top = SIZE_MAX;

    /// With every card in its box.
    Dealer(const Game& game, int players);
    Dealer(const Dealer&) = delete;
    Dealer& operator=(const Dealer&) = delete;

    // Cards and tokens, in dealer_cards.cpp.

    ZoneId add_zone(ZoneSpec spec);
    /// Before its zones are added. Returns its place in `Catalogue::piles`.
    std::uint32_t add_piles(PilesSpec piles);
    ZoneId zone_on(CardId card);
    bool is_box(ZoneId zone) const { return index(zone) < state_.usage.components.size(); }
    const std::vector<CardId>& cards_in(ZoneId zone) const { return state_.table.zone(zone).cards; }
    /// Has chance fix which card is at a position of a shuffled zone.
    CardId card_at(ZoneId zone, std::size_t position);
    void fix_order(ZoneId zone) {
        const Zone& cards = state_.table.zone(zone);
        if (cards.undrawn_from < cards.undrawn_to) card_at_all(zone);
    }
    void move(CardId card, ZoneId to, std::size_t position = on_top, Spot spot = {});
    /// The commonest move, compiled on its own.
    void move_to_top(CardId card, ZoneId to);
    /// To the top, in order.
    void move_all(ZoneId from, ZoneId to);
    /// Moves the top card of a zone that has one.
    CardId deal(ZoneId from, ZoneId to);
    /// At once, each zone's cards go to the next zone, and those of the last to the first.
    void pass_round(std::span<const ZoneId> ring);
    void shuffle(ZoneId zone);
    void show(CardId card, Seats seats);
    void set_seen_by(ZoneId zone, Seats seats);
    /// Takes them if `count` is negative.
    void put_tokens(std::uint32_t token, Holder holder, std::int64_t count);
    /// Negative if more are in use than the box has.
    std::int64_t tokens_left(std::uint32_t token) const;

    /// It lasts until the next call.
    const Reach& reach_from(ZoneId space, std::span<const char> open = {}) {
        return routes_.from(catalogue_, space, open);
    }

    // Counters and teams.

    CounterId add_counter(CounterSpec spec);
    /// True if that takes it past one of its bounds for the first time.
    bool set_counter(CounterId counter, std::int64_t value);
    /// Replaces the members of any team of that name. They leave the teams that they were in.
    void form_team(std::string_view name, Seats seats, Seats seen_by);

    // Chance.

    /// Below `draw.outcomes`. A draw with one outcome is no chance event.
    std::uint32_t draw(const Draw& draw);
    /// From 1.
    std::int64_t roll(std::int64_t sides, Seats seen_by);
    /// The faces last until that die is next rolled.
    std::span<const std::uint32_t> roll_dice(std::uint32_t die, std::int64_t count, Seats seen_by);
    /// Below `count`. Only observers read `options`, so without any they need not be filled in.
    std::size_t pick(std::size_t count, const Options& options, Seats seen_by);
    void reseed(std::uint64_t seed) { state_.luck = Random(seed); }

    // Decisions.

    /// Begins the next decision. The caller replaces the options that are returned.
    Options& pose(Seat seat, std::string_view prompt, bool secret, bool simultaneous,
                  Picking picking = {});
    /// Whoever may choose from the box looks through it, unless it was shuffled to hide its order.
    void show_offered_box_cards();
    /// Of the posed options that look the same to the seat, keeps the first.
    void drop_copies();
    /// Likewise for cards that are not posed. The result lasts until the next call.
    std::span<const CardId> without_copies(std::span<const CardId> cards, Seat seat);
    void take(std::size_t option);
    /// Takes one of `count` options without posing them. They begin with `cards`, and hold no
    /// other.
    std::size_t take_at_random(Random& stream, Seat seat, std::size_t count,
                               std::span<const CardId> cards);
    std::size_t answer() const { return state_.tape.choices.back(); }
    /// Where in the script's list the answer to a posed decision is; past its end for a pass.
    std::size_t answered_item() const {
        const std::vector<std::uint32_t>& items = state_.decision.options.items;
        if (items.empty()) return answer();
        return answer() < items.size() ? items[answer()] : most_options;
    }

    // The result.

    /// Returns its number.
    std::int64_t begin_round();
    void cite(std::string_view rule);
    /// The figure of that name, which starts at 0.
    double& record(std::string_view name);
    void tag(Seat seat, std::string_view name, std::string_view group = {});
    /// For the scores and the reason to be written in, before `finish`.
    Result& ending() { return state_.result; }
    void finish(Seats winners);

    Observers& observers() { return observers_; }
    bool is_heard() const { return !observers_.listeners.empty(); }
    /// Whether listeners or the seats' `Memory` need to know the options of a decision or a pick.
    bool is_watched() const { return is_heard() || remembers_; }
    void tell(const Event& event);
    /// All have made their simultaneous choices.
    void reveal_choices();
    /// False while the rules' top level runs.
    bool in_game() const { return in_game_; }
    /// Rises with each list that the script makes, and goes back with a snapshot.
    std::uint32_t next_list_number() { return ++state_.lists_made; }

protected:
    const State& state() const { return state_; }
    void set_state(const State& state) { state_ = state; }
    void set_status(Status status) { state_.status = status; }
    void end_top_level() { in_game_ = true; }
    /// In every game that begins from that state.
    void keep_memory(State& fresh);
    Fault& add_fault(Fault fault) { return state_.faults.emplace_back(std::move(fault)); }

    /// Until the game is as far again, it follows its own tape, and the listeners hear nothing.
    void retrace_from(const State& start);
    bool is_retracing() const { return retraced_.has_value(); }
    void stop_retracing() { retraced_.reset(); }
    std::optional<std::size_t> retraced_choice() const {
        if (!retraced_ || state_.tape.choices.size() >= retraced_->choices.size()) return {};
        return retraced_->choices[state_.tape.choices.size()] % state_.decision.count();
    }

private:
    struct Route;

    /// Counts what one decision does with cards. A card in several options is offered once.
    struct OfferCounter {
        CardUse* uses;
        std::uint64_t* last_offered;
        std::uint64_t offer;
        Seats seat;

        void offered(std::size_t card) const {
            if (std::exchange(last_offered[card], offer) == offer) return;
            ++uses[card].offered;
            uses[card].offered_to |= seat;
        }
        void chosen(std::size_t card) const {
            ++uses[card].chosen;
            uses[card].chosen_by |= seat;
        }
    };

    void card_at_all(ZoneId zone);
    void draw_into(ZoneId zone, std::size_t position);
    static void take_out(CardId card, Zone& zone, ZoneUse& use);
    [[noreturn]] void refuse_draw() const;
    void refuse_circle(CardId card, ZoneId to) const;
    /// The pile of `to` that takes the card, where `to` is piles or one of them.
    ZoneId pile_for(CardId card, ZoneId to) const;
    void sort_all(ZoneId from, ZoneId to);
    /// Whether the seat can tell what an offered card is.
    bool knows_offer(CardId card, Seat seat) const;
    void carry(CardId card, ZoneId to, std::size_t position, Spot spot);
    void insert(CardId card, ZoneId to, std::size_t position);
    void count_component(CardId card, const Route& route);
    void arrive(CardId card, const Route& route, bool was_on_top, Spot spot);
    void uncover_top(ZoneId zone);
    OfferCounter count_offer_to(Seat seat) {
        return {state_.usage.cards.data(), last_offered_.data(), ++offers_, Seats(seat)};
    }
    void count_decision(std::size_t option, std::size_t count);
    /// A copy that lasts as long as the match.
    std::string_view keep_name(std::string_view name);
    /// The entry of that name, added if it is new.
    template <typename Entry>
    Entry& named(std::vector<Entry>& entries, std::string_view Entry::*key, std::string_view name);

    Catalogue catalogue_;
    State state_;
    Observers observers_;
    bool in_game_ = false;
    bool remembers_ = false;
    std::set<std::string, std::less<>>
        names_; ///< of records, tags, teams and rules, from every game
    std::uint64_t offers_ = 0;
    std::vector<std::uint64_t> last_offered_; ///< by CardId
    std::vector<std::uint64_t> last_sifted_;  ///< by FaceId
    std::uint64_t sifts_ = 0;
    std::vector<CardId> spare_cards_;
    Routes routes_;
    std::optional<Tape> retraced_;
    // How many events were told since the tape was last this long.
    std::size_t told_at_ = SIZE_MAX, told_since_ = 0, to_skip_ = 0;
};

inline constexpr std::size_t most_draws = 1'000'000;

inline std::uint32_t Dealer::draw(const Draw& draw) {
    if (draw.outcomes == 1) return 0;
    std::vector<std::uint32_t>& made = state_.tape.draws;
    if (!in_game_ || made.size() >= most_draws) refuse_draw();
    std::uint32_t outcome = 0;
    if (retraced_ && made.size() < retraced_->draws.size()) {
        outcome = retraced_->draws[made.size()] % draw.outcomes;
    } else {
        Chance* const chance = observers_.chance;
        outcome = chance ? chance->draw(draw) % draw.outcomes : state_.luck.below(draw.outcomes);
    }
    made.push_back(outcome);
    return outcome;
}

inline std::int64_t Dealer::roll(std::int64_t sides, Seats seen_by) {
    const auto outcomes = static_cast<std::uint32_t>(sides);
    const std::int64_t number = 1 + draw({Draw::Kind::roll, outcomes, {}, nullptr, seen_by});
    if (remembers_) state_.memory.see_roll(outcomes, number, seen_by);
    if (is_heard()) {
        tell({.kind = Event::Kind::rolled, .seen_by = seen_by, .number = number, .sides = sides});
    }
    return number;
}

inline bool Dealer::set_counter(CounterId counter, std::int64_t value) {
    const std::int64_t before = std::exchange(state_.table.counters[index(counter)], value);
    const CounterSpec& spec = catalogue_.counters[index(counter)];
    CounterUse& use = state_.usage.counters[index(counter)];
    bool leaves_track = false;
    if (value < use.least || value > use.most) {
        std::int64_t& furthest = value < use.least ? use.least : use.most;
        leaves_track = spec.holds(furthest) && !spec.holds(value);
        furthest = value;
    }
    if (is_heard() && value != before) {
        tell({.kind = Event::Kind::counter,
              .seen_by = spec.seen_by,
              .number = value,
              .counter = counter,
              .before = before});
    }
    return leaves_track;
}

inline void Dealer::count_decision(std::size_t option, std::size_t count) {
    state_.tape.choices.push_back(static_cast<std::uint32_t>(option));
    if (is_heard()) tell({.kind = Event::Kind::chose, .number = static_cast<std::int64_t>(option)});
    ++state_.result.decisions;
    state_.result.forced += count == 1 ? 1 : 0;
    state_.result.options += static_cast<std::int64_t>(count);
}

[[gnu::always_inline]] inline std::size_t Dealer::take_at_random(Random& stream, Seat seat,
                                                                 std::size_t count,
                                                                 std::span<const CardId> cards) {
    const std::size_t option = count == 1 ? 0 : stream.below(static_cast<std::uint32_t>(count));
    const OfferCounter counter = count_offer_to(seat);
    for (const CardId card : cards) counter.offered(index(card));
    if (option < cards.size()) counter.chosen(index(cards[option]));
    count_decision(option, count);
    return option;
}

} // namespace playproof::table
