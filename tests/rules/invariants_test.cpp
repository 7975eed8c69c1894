#include "support/sketch.hpp"
#include "table/dealer.hpp"

#include <functional>

using namespace playproof;
using namespace playproof::table;

namespace {

/// A table with a pile, a grid, a card on a card, and tokens.
class LaidTable : public Dealer {
public:
    static constexpr CardId ant{0}, bee{1}, cat{2}, pawn{3};

    explicit LaidTable(const Game& game) : Dealer(game, 2) {
        end_top_level();
        pile = add_zone({.name = "pile", .seen_by = Visibility::nobody});
        grid = add_zone({.name = "grid", .columns = 3, .rows = 1});
        move(ant, grid, on_top, {1, 1, 1, 1});
        move(cat, grid, on_top, {2, 1, 2, 1});
        move(bee, zone_on(ant));
        move(pawn, pile);
        put_tokens(0, {}, 2);
        add_counter({.name = "ready", .is_flag = true});
        form_team("red", Seats(Seat{0}), {});
        form_team("blue", Seats(Seat{1}), {});
    }

    std::string broken_after(const std::function<void(State&)>& corrupt) const {
        State copy = state();
        corrupt(copy);
        const char* broken = broken_invariant({catalogue(), copy});
        return broken ? broken : "";
    }

    ZoneId pile{}, grid{};
};

} // namespace

TEST_CASE("each way to corrupt a table is caught") {
    const Game game = test::sketch("function play() end");
    const LaidTable laid(game);
    const std::size_t pile = index(laid.pile), grid = index(laid.grid), on_ant = grid + 1;
    const std::pair<std::function<void(State&)>, std::string> corruptions[] = {
        {[](State&) {}, ""},
        {[&](State& s) { s.table.zones[pile].cards.clear(); }, "a card is in no zone"},
        {[&](State& s) { s.table.zones[pile].cards.push_back(laid.pawn); }, "a card is extra"},
        {[](State& s) { s.table.cards[3].zone = {}; }, "a card names another zone than its own"},
        {[&](State& s) { s.table.zones[pile].undrawn_to = 2; },
         "the undrawn cards are not in their zone"},
        {[](State& s) { s.table.cards[0].spot.x = 3; },
         "a card overlaps another, or its grid's edge"},
        {[](State& s) { s.table.cards[2].spot.x = 3; },
         "a card overlaps another, or its grid's edge"},
        {[](State& s) { s.table.cards[0].spot = {}; },
         "a card has a spot outside a grid, or none in one"},
        {[](State& s) { s.table.cards[0].carries.reset(); },
         "a zone lies on a card that does not carry it"},
        {[&](State& s) { s.table.cards[2].carries = id<ZoneId>(on_ant); },
         "a card carries another's zone"},
        {[&](State& s) {
             s.table.zones[on_ant].host = laid.bee;
             std::swap(s.table.cards[0].carries, s.table.cards[1].carries);
         },
         "a card lies on itself"},
        {[](State& s) { ++s.usage.components[0].out; }, "a component's cards are miscounted"},
        {[](State& s) { ++s.usage.components[1].in_use; }, "a component's cards are miscounted"},
        {[](State& s) { s.table.tokens[0].count = 0; }, "a pile of tokens is empty"},
        {[](State& s) { s.table.tokens[0].count = 1; }, "tokens are miscounted"},
        {[](State& s) { s.table.counters[0] = 1; }, "a counter is outside its measured range"},
        {[](State& s) { s.usage.counters[0].most = 2; }, "a flag holds a number"},
        {[](State& s) { s.result.teams[0].seats = Seats::first(2); }, "a seat is in two teams"},
    };
    for (const auto& [corrupt, broken] : corruptions) CHECK(laid.broken_after(corrupt) == broken);
}

TEST_CASE("any run of moves, deals, shuffles and swaps keeps the invariants") {
    const Game game = test::sketch("function play() end");
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        LaidTable laid(game);
        Random random(seed);
        for (const CardId card : {laid.ant, laid.bee, laid.cat}) laid.move(card, laid.pile);
        const ZoneId zones[] = {laid.pile, ZoneId{0}, ZoneId{1}, laid.zone_on(laid.ant)};
        const auto any_card = [&] { return id<CardId>(1 + random.below(6)); };
        laid.move(laid.ant, laid.grid, Dealer::on_top, {1, 1, 1, 1});
        for (int step = 0; step < 200; ++step) {
            const ZoneId from = zones[random.below(4)], to = zones[random.below(4)];
            const CardId card = any_card();
            switch (random.below(4)) {
            case 0: laid.move(card, to, random.below(4)); break;
            case 1: laid.move_all(from, to); break;
            case 2: laid.shuffle(from); break;
            default:
                if (!laid.cards_in(from).empty()) laid.deal(from, to);
            }
            REQUIRE(laid.broken_after([](State&) {}) == "");
        }
    }
}
