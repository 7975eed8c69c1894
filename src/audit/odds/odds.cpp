#include "audit/odds/odds.hpp"

#include "audit/wording.hpp"
#include "base/text.hpp"
#include "game/must_keys.hpp"

#include <fmt/core.h>

namespace playproof::audit {
namespace {

std::string count_text(CountRange count) {
    if (count.most == 0) return "no card";
    if (count.least == count.most) return "exactly " + counted(count.least, "card");
    if (count.most == CountRange::unlimited) return "at least " + counted(count.least, "card");
    if (count.least == 0) return "at most " + counted(count.most, "card");
    return fmt::format("{} to {} cards", count.least, count.most);
}

void sort_cards(Odds& odds, Conditions& conditions) {
    const std::vector<Wish>& wishes = odds.draw.wishes;
    std::set<std::string> numbers;
    for (const Wish& wish : wishes) {
        numbers.insert(wish.condition.numbers.begin(), wish.condition.numbers.end());
    }
    Mix& mix = odds.mix;
    for (const Deck* deck : odds.decks) {
        for (const Card& card : deck->cards) {
            const bool first = conditions.holds(wishes[0].condition, card);
            const bool second = wishes.size() > 1 && conditions.holds(wishes[1].condition, card);
            (first    ? second ? mix.both : mix.only_first
             : second ? mix.only_second
                      : mix.neither) += card.count;
            for (const std::string& field : numbers) {
                if (!value_in(card, field).is_number()) odds.without_number[field] += card.count;
            }
        }
    }
}

} // namespace

std::string Wish::to_text() const {
    return fmt::format("{} with {}", count_text(count), brief(condition.text, 200));
}

std::string Draw::wishes_text() const {
    return wishes[0].to_text() + (wishes.size() > 1 ? ", and " + wishes[1].to_text() : "");
}

CountRange count_range(std::optional<std::int64_t> at_least, std::optional<std::int64_t> at_most,
                       std::optional<std::int64_t> exactly, const Place& place) {
    if (exactly && (at_least || at_most)) {
        throw Failure(Code::bad_value, "an exact count leaves no room for a least or a most", place,
                      "give either the one or the others");
    }
    if (exactly) at_least = at_most = exactly;
    const CountRange range{static_cast<int>(at_least.value_or(at_most ? 0 : 1)),
                           static_cast<int>(at_most.value_or(CountRange::unlimited))};
    if (range.least <= range.most) return range;
    throw Failure(Code::bad_value,
                  fmt::format("no count is at least {} and at most {}", range.least, range.most),
                  place, "swap the two");
}

void check_draw(const Draw& draw) {
    const int seen = draw.seen_by(draw.turns);
    if (seen > most_cards_drawn) {
        throw Failure(Code::too_large,
                      fmt::format("{} are drawn in all, which is past the limit of {}",
                                  counted(seen, "card"), most_cards_drawn),
                      draw.place, "ask about fewer cards or turns");
    }
    for (const Wish& wish : draw.wishes) {
        if (wish.count.least <= seen) continue;
        throw Failure(Code::bad_value,
                      fmt::format("a draw of {} cannot hold {}", seen, count_text(wish.count)),
                      draw.place, "draw more cards, or ask for fewer");
    }
}

Odds work_out_odds(Draw draw, const std::vector<const Deck*>& decks, Conditions& conditions) {
    Odds odds{std::move(draw), decks};
    const Draw& asked = odds.draw;
    sort_cards(odds, conditions);
    const int total = odds.mix.total();
    const int seen = asked.seen_by(asked.turns);
    if (seen > total) {
        throw Failure(
            Code::bad_value,
            fmt::format("{} cannot be drawn from {}", counted(seen, "card"), thousands(total)),
            asked.place, "ask about fewer cards or turns; the odds know of no reshuffle");
    }
    const CountRange second = asked.wishes.size() > 1 ? asked.wishes[1].count : CountRange();
    for (int turn = 1; turn <= asked.turns; ++turn) {
        odds.by_turn.push_back(
            chance_of(odds.mix, asked.seen_by(turn), asked.wishes[0].count, second));
    }
    for (std::size_t wish = 0; wish < asked.wishes.size(); ++wish) {
        odds.by_count.push_back(hypergeometric(total, odds.matching(wish), seen));
    }
    return odds;
}

} // namespace playproof::audit
