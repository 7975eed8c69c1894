#include "base/terminal.hpp"
#include "base/text.hpp"
#include "playtest/component_findings.hpp"
#include "playtest/need.hpp"
#include "report/check_sections.hpp"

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
        if (deck.kind == ComponentKind::aid) continue;
        auto& row = rows.emplace_back(std::vector{deck.id, thousands(deck.total())});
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
    if (playtest.games() == 0) return {};
    std::string remarks;
    for (std::size_t at = 0; at < game.decks.size(); ++at) {
        const playtest::Need need = playtest::need_of(playtest.runs, at);
        if (game.decks[at].kind != ComponentKind::token || need.most == 0) continue;
        remarks += "Tokens: " + printable(playtest::advise(game.decks[at], need)) + ".\n";
    }
    if (style.details) {
        for (const playtest::Tally& run : playtest.runs) {
            remarks += idle_cards(game, run.fates, " with " + counted(run.players, "player"));
        }
    } else if (playtest.stopped() < playtest.games()) {
        remarks += idle_cards(game, playtest.fates, "");
    }
    return in_use_table(game, playtest, style) + piles_table(playtest, style) + remarks +
           (style.details && !remarks.empty() ? "\n" : "");
}

} // namespace playproof::report
