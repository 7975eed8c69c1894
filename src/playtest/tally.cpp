#include "playtest/tally.hpp"

#include "playtest/probes.hpp"

namespace playproof::playtest {
namespace {

void add_ending(Tally& tally, const rules::Match& match, double weight) {
    const table::Result& result = match.result();
    const bool finished = match.status() == table::Status::finished;
    for (std::size_t at = 0; at < tally.seats.size(); ++at) {
        const auto seat = table::id<table::Seat>(at);
        const double win = finished ? result.win(seat) : 0;
        tally.seats[at].win.add(win, weight);
        if (!finished) continue;
        if (!result.scores.empty()) tally.seats[at].score.add(result.scores[at], weight);
        for (const table::Tag& tag : result.tags) {
            if (tag.seats.has(seat)) tally.tags[tag.name].add(win, weight);
        }
    }
    if (!finished) return;
    tally.no_winner.add(result.winners.empty() ? 1 : 0, weight);
    if (!result.reason.empty()) tally.endings[result.reason].add(1, weight);
}

void add_components(Tally& tally, const rules::Match& match, double weight) {
    const table::Catalogue& catalogue = match.catalogue();
    const table::Usage& usage = match.usage();
    std::size_t token = 0;
    for (std::size_t at = 0; at < usage.components.size(); ++at) {
        std::int64_t most = usage.components[at].most_in_use;
        if (catalogue.game->decks[at].kind == ComponentKind::token) {
            most += usage.tokens[token++].peak;
        }
        tally.in_use[at].add(most, weight);
    }
    for (std::size_t at = 0; at < usage.cards.size(); ++at) {
        const table::CardUse& use = usage.cards[at];
        tally.fates[at] |= (use.left_box ? left_the_box : 0) |
                           (use.seen_by.empty() ? 0 : was_seen) |
                           (use.offered > 0 ? was_offered : 0) | (use.chosen > 0 ? was_chosen : 0);
    }
}

void add_piles(Tally& tally, const rules::Match& match, double weight) {
    const std::vector<table::ZoneSpec>& specs = match.catalogue().zones;
    const std::vector<table::ZoneUse>& uses = match.usage().zones;
    const std::size_t declared = std::min(specs.size(), uses.size());
    for (std::size_t at = tally.in_use.size(); at < declared;) {
        // The zones of one `zone_each` lie side by side.
        const table::ZoneSpec& spec = specs[at];
        const std::size_t end = std::min(declared, at + (spec.owner ? tally.seats.size() : 1));
        std::int32_t least = -1;
        std::int32_t reshuffles = 0;
        for (; at < end; ++at) {
            const table::ZoneUse& use = uses[at];
            if (use.dealt > 0 && (least < 0 || use.least < least)) least = use.least;
            reshuffles += use.reshuffles;
        }
        if (least < 0) continue;
        PileTally& pile = tally.piles[spec.name];
        pile.least_left.add(least, weight);
        pile.reshuffles.add(reshuffles, weight);
    }
}

template <typename Figure>
void merge_each(std::vector<Figure>& ours, const std::vector<Figure>& theirs) {
    for (std::size_t at = 0; at < ours.size(); ++at) ours[at].merge(theirs[at]);
}

} // namespace

void SeatTally::merge(const SeatTally& other) {
    win.merge(other.win);
    score.merge(other.score);
}

void PileTally::merge(const PileTally& other) {
    least_left.merge(other.least_left);
    reshuffles.merge(other.reshuffles);
}

Tally::Tally(const Game& game, int player_count)
    : players(player_count), seats(static_cast<std::size_t>(player_count)),
      in_use(game.decks.size()) {
    for (const Deck& deck : game.decks) fates.resize(fates.size() + deck.total());
}

void Tally::add(const rules::Match& match, const GameId& game, std::optional<double> probability) {
    const double weight = probability.value_or(1);
    const table::Result& result = match.result();
    decisions.add(static_cast<double>(result.decisions), weight);
    forced.add(static_cast<double>(result.forced), weight);
    options.add(static_cast<double>(result.options), weight);
    rounds.add(static_cast<double>(result.rounds), weight);
    add_ending(*this, match, weight);
    for (const table::Record& record : result.records) {
        const int line = probed_line(record.name);
        (line > 0 ? probes[line] : records[record.name]).add(record.value, weight);
    }
    add_components(*this, match, weight);
    add_piles(*this, match, weight);
    for (const table::RuleUse& rule : match.usage().rules) {
        rules[rule.id].add(static_cast<double>(rule.count), weight);
    }
    if (!match.faults().empty()) faults.add(match, game, probability);
}

void Tally::merge(const Tally& other) {
    end = std::max(end, other.end);
    waste.merge(other.waste);
    decisions.merge(other.decisions);
    forced.merge(other.forced);
    options.merge(other.options);
    rounds.merge(other.rounds);
    no_winner.merge(other.no_winner);
    merge_each(seats, other.seats);
    endings.merge(other.endings);
    records.merge(other.records);
    tags.merge(other.tags);
    merge_each(in_use, other.in_use);
    for (std::size_t at = 0; at < fates.size(); ++at) fates[at] |= other.fates[at];
    piles.merge(other.piles);
    rules.merge(other.rules);
    for (const auto& [line, games] : other.probes) probes[line].merge(games);
    faults.merge(other.faults);
}

Tally tally_of(const Game& game, const Run& run) {
    Tally tally(game, run.players);
    for (const auto& observer : run.observers) {
        tally.merge(dynamic_cast<const TallyObserver&>(*observer).tally);
    }
    tally.end = run.end;
    tally.waste = run.waste;
    return tally;
}

std::vector<Tally> tally_games(const Game& game, const Plan& plan) {
    const auto observe = [](rules::Match& match) { return std::make_unique<TallyObserver>(match); };
    std::vector<Tally> tallies;
    for (const Run& run : run_games(game, plan, observe)) tallies.push_back(tally_of(game, run));
    return tallies;
}

} // namespace playproof::playtest
