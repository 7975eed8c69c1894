// The rules of examples/hearts written straight into C++, with no checks, statistics or hidden
// information: the floor that bench/play and bench/search compare with when they have no peer.
// Usage: plain_hearts hearts|search GAMES

#include <array>
#include <bit>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <string_view>

namespace {

using Cards = std::uint64_t; // thirteen bits for each of clubs, diamonds, hearts and spades

constexpr int playouts_per_decision = 1000;
constexpr Cards suit_of(int card) { return Cards{0x1FFF} << (card / 13 * 13); }
constexpr Cards penalties = suit_of(26) | Cards{1} << 49U;

std::mt19937 luck(1);

int any_of(Cards cards) {
    for (auto skip = luck() % std::popcount(cards); skip > 0; --skip) cards &= cards - 1;
    return std::countr_zero(cards);
}

struct Deal {
    std::array<Cards, 4> hands{};
    std::array<int, 4> points{};
    Cards played = 0, trick = 0;
    int seat = 0, taker = 0, highest = 0;

    Deal() {
        Cards deck = (Cards{1} << 52U) - 1;
        for (int dealt = 0; dealt < 52; ++dealt) {
            const int card = any_of(deck);
            deck ^= Cards{1} << card;
            hands[dealt % 4] |= Cards{1} << card;
            if (card == 0) seat = dealt % 4;
        }
    }

    Cards playable() const {
        const Cards hand = hands[seat];
        const auto if_any = [hand](Cards cards) { return cards != 0 ? cards : hand; };
        if (played == 0) return 1;
        if (trick == 0) return (played & penalties) != 0 ? hand : if_any(hand & ~suit_of(26));
        if (const Cards following = hand & suit_of(highest)) return following;
        return played == trick ? if_any(hand & ~penalties) : hand;
    }

    void play(int card) {
        if (trick == 0 || (card / 13 == highest / 13 && card > highest)) {
            highest = card;
            taker = seat;
        }
        const Cards bit = Cards{1} << card;
        hands[seat] ^= bit;
        played |= bit;
        trick |= bit;
        seat = (seat + 1) % 4;
        if (std::popcount(trick) < 4) return;
        points[taker] +=
            std::popcount(trick & penalties) + 12 * static_cast<int>(trick >> 49U & 1U);
        trick = 0;
        seat = taker;
    }

    bool over() const { return hands[seat] == 0; }

    int first_score() const {
        for (int shooter = 0; shooter < 4; ++shooter) {
            if (points[shooter] == 26) return shooter == 0 ? 26 : 0;
        }
        return 26 - points[0];
    }
};

int best_by_playouts(const Deal& deal) {
    std::array<double, 52> total{}, tries{};
    for (int playout = 0; playout < playouts_per_decision; ++playout) {
        Deal copy = deal;
        const int card = any_of(deal.playable());
        for (copy.play(card); !copy.over();) copy.play(any_of(copy.playable()));
        total[card] += copy.first_score();
        ++tries[card];
    }
    int best = std::countr_zero(deal.playable());
    for (int card = 0; card < 52; ++card) {
        if (total[card] * tries[best] > total[best] * tries[card]) best = card;
    }
    return best;
}

} // namespace

int main(int count, char** arguments) {
    if (count != 3) return 2;
    const bool searches = std::string_view(arguments[1]) == "search";
    const long games = std::atol(arguments[2]);
    double score = 0;
    for (long game = 0; game < games; ++game) {
        Deal deal;
        while (!deal.over()) {
            const bool thinks = searches && deal.seat == 0 && std::popcount(deal.playable()) > 1;
            deal.play(thinks ? best_by_playouts(deal) : any_of(deal.playable()));
        }
        score += deal.first_score();
    }
    std::printf("seat 1 scores %.2f\n", score / static_cast<double>(games));
}
