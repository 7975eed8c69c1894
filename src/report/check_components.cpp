#include "base/terminal.hpp"
#include "base/text.hpp"
#include "playtest/component_findings.hpp"
#include "playtest/need.hpp"
#include "report/check_sections.hpp"
#include "report/play_rows.hpp"
#include "table/view.hpp"

#include <fmt/core.h>

namespace playproof::report {
namespace {

std::vector<std::string> titles_by_players(std::vector<std::string> row,
                                           const playtest::Playtest& playtest) {
    for (const playtest::Tally& run : playtest.runs) row.push_back(counted(run.players, "player"));
    return row;
}

std::string in_use_table(const Game& game, const playtest::Playtest& playtest,
                         const CheckStyle& style) {
    Rows rows{titles_by_players({"Most in use", "In the box"}, playtest)};
    bool shows_need = false;
    for (std::size_t at = 0; at < game.decks.size(); ++at) {
        const Deck& deck = game.decks[at];
        if (!deck.is_stock() && deck.kind != ComponentKind::die) continue;
        auto& row = rows.emplace_back(std::vector{deck.id, thousands(deck.pieces())});
        for (const playtest::Tally& run : playtest.runs) {
            row.push_back(about(run.in_use[at].moments.max()));
            if (!style.details) continue;
            const std::optional<std::int64_t> need = playtest::need_of(run, at).shown;
            if (need) row.back() += fmt::format(" ({})", *need);
            shows_need = shows_need || need;
        }
    }
    if (shows_need) {
        rows[0][0] += " (need at 99.9%)";
    } else if (style.details) {
        rows[0][0] +=
            fmt::format(" (a need takes {} games)", thousands(playtest::games_to_show_a_need));
    }
    return headed_table(rows, 'l' + std::string(rows[0].size(), 'r'), style.colour);
}

std::string piles_table(const playtest::Playtest& playtest, const CheckStyle& style) {
    std::set<std::string> names;
    bool reshuffled = false;
    for (const playtest::Tally& run : playtest.runs) {
        for (const auto& [name, pile] : run.piles) {
            names.insert(name);
            reshuffled = reshuffled || pile.reshuffles.max() > 0;
        }
    }
    if (names.empty()) return {};
    Rows rows{titles_by_players({reshuffled ? "Fewest left (reshuffles a game)" : "Fewest left"},
                                playtest)};
    for (const std::string& name : names) {
        auto& row = rows.emplace_back(std::vector{name});
        for (const playtest::Tally& run : playtest.runs) {
            const playtest::PileTally* pile = run.piles.find(name);
            row.push_back(pile ? about(pile->least_left.min()) : "-");
            if (!pile || pile->reshuffles.max() == 0) continue;
            row.back() += fmt::format(" ({})", about(run.share(pile->reshuffles.sum())));
        }
    }
    return headed_table(rows, 'l' + std::string(rows[0].size(), 'r'), style.colour);
}

std::string counters_table(const playtest::Playtest& playtest, const CheckStyle& style) {
    Rows rows{titles_by_players({"Range of counters", "Track"}, playtest)};
    for (const CounterRow& counter : counter_rows(playtest)) {
        auto& row = rows.emplace_back(std::vector{printable(counter.name()), counter.track()});
        row.insert(row.end(), counter.ranges.begin(), counter.ranges.end());
    }
    return headed_table(rows, 'l' + std::string(rows[0].size(), 'r'), style.colour);
}

std::string track_remarks(const playtest::Playtest& playtest, const CheckStyle& style) {
    std::string remarks;
    for (const CounterRow& counter : counter_rows(playtest)) {
        const table::CounterSpec& spec = *counter.spec;
        const playtest::Need need = playtest::need_of(playtest.runs, spec.name);
        // One that the rules stop at its max, or that only falls, needs no advice.
        const bool is_settled = need.most == spec.max || need.most == spec.start;
        if (spec.is_flag || is_settled || (!spec.max && !style.details)) continue;
        remarks += printable(fmt::format("Track of {}: up to {} is enough for {}{} of games.\n",
                                         table::counter_title(spec), thousands(need.advised()),
                                         need.shown ? "" : "at least ", need.advised_share()));
    }
    return remarks;
}

std::string emptied_table(const playtest::Playtest& playtest, const CheckStyle& style) {
    constexpr std::size_t most_piles = 8;
    Rows rows{titles_by_players({"Games in which a pile runs out"}, playtest)};
    const std::vector<EmptiedPile> piles = emptied_piles(playtest);
    for (const EmptiedPile& pile : piles) {
        if (rows.size() > most_piles && !style.details) {
            rows.push_back({fmt::format("{} more in --details", piles.size() - most_piles)});
            break;
        }
        auto& row = rows.emplace_back(1, printable(pile.name));
        for (const double share : pile.shares) row.push_back(percent(share));
    }
    return headed_table(rows, 'l' + std::string(rows[0].size(), 'r'), style.colour);
}

std::string space_remarks(const Game& game, const playtest::Playtest& playtest) {
    std::string remarks;
    for (const Deck& board : game.decks) {
        if (board.spaces.empty()) continue;
        const std::int64_t all = std::ssize(board.spaces);
        const std::int64_t used =
            all - std::ssize(playtest::unused_spaces(game, board, playtest.spaces));
        remarks +=
            printable(fmt::format("Spaces of \"{}\": {} {} held a card or token.\n", board.id,
                                  used == all ? "all" : thousands(used) + " of", thousands(all)));
    }
    return remarks;
}

std::string idle_cards(const Game& game, const playtest::CardFates& fates,
                       const std::string& when) {
    std::string text;
    const auto components = playtest::fates_by_component(game, fates);
    for (std::size_t at = 0; at < components.size(); ++at) {
        if (game.decks[at].kind != ComponentKind::deck) continue;
        const auto add = [&](std::string_view what, const std::vector<const Card*>& cards) {
            std::vector<std::string> titles;
            for (const Card* card : cards) titles.push_back(card->title());
            if (titles.empty()) return;
            text += printable(fmt::format("Never {} in \"{}\"{}: {}.\n", what, game.decks[at].id,
                                          when, listed(titles, "and")));
        };
        add("seen", components[at].never_seen());
        add("played", components[at].never_played());
    }
    return text;
}

} // namespace

std::string components_section(const Game& game, const playtest::Playtest& playtest,
                               const CheckStyle& style) {
    if (playtest.games() == 0 || (playtest.is_blocked() && !style.details)) return {};
    std::string remarks;
    for (std::size_t at = 0; at < game.decks.size(); ++at) {
        const playtest::Need need = playtest::need_of(playtest.runs, at);
        if (game.decks[at].kind != ComponentKind::token || need.most == 0) continue;
        remarks += "Tokens: " + printable(playtest::advise(game.decks[at], need)) + ".\n";
    }
    remarks += track_remarks(playtest, style) + space_remarks(game, playtest);
    if (style.details) {
        for (const playtest::Tally& run : playtest.runs) {
            remarks += idle_cards(game, run.fates, " with " + counted(run.players, "player"));
        }
    } else {
        remarks += idle_cards(game, playtest.fates, "");
    }
    return in_use_table(game, playtest, style) + piles_table(playtest, style) +
           emptied_table(playtest, style) + counters_table(playtest, style) + remarks +
           (style.details && !remarks.empty() ? "\n" : "");
}

} // namespace playproof::report
