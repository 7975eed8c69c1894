#include "playtest/tally.hpp"

#include "playtest/coverage/probes.hpp"
#include "playtest/matchups.hpp"

#include <algorithm>

namespace playproof::playtest {
namespace {

constexpr std::string_view fate_digits = "0123456789abcdef";

void add_sides(Tally& tally, const table::Result& result, double weight) {
    for (const table::Team& team : result.teams) {
        if (team.seats.empty()) continue;
        const double win = team_win(result, team);
        TeamTally& sums = tally.teams[team.name];
        sums.win.add(win, weight);
        sums.won.add(win > 0 ? 1 : 0, weight);
    }
    for (const table::Tag& tag : result.tags) {
        if (!tag.group.empty() && !tag.seats.empty()) ++tally.tag_groups[tag.group][tag.name];
    }
    for (const Meeting& meeting : meetings_of(result)) {
        tally.matchups[meeting.name].add(meeting.win, meeting.weight * weight);
    }
}

void add_ending(Tally& tally, const rules::Match& match, double weight) {
    const table::Result& result = match.result();
    const bool finished = match.status() == table::Status::finished;
    for (std::size_t at = 0; at < tally.seats.size(); ++at) {
        const auto seat = table::id<table::Seat>(at);
        const double win = finished ? result.win(seat) : 0;
        tally.seats[at].win.add(win, weight);
        if (!finished) continue;
        if (win > 0) tally.seats[at].won.add(1, weight);
        if (!result.scores.empty()) tally.seats[at].score.add(result.scores[at], weight);
        for (const table::Tag& tag : result.tags) {
            if (!tag.seats.has(seat)) continue;
            tally.tags[tag.name].add(win, weight);
            tally.tags_won[tag.name].add(win > 0 ? 1 : 0, weight);
        }
    }
    if (!finished) return;
    add_sides(tally, result, weight);
    tally.no_winner.add(result.winners.empty() ? 1 : 0, weight);
    if (!result.reason.empty()) tally.endings[result.reason].add(1, weight);
}

void add_components(Tally& tally, const rules::Match& match, double weight) {
    const table::Catalogue& catalogue = match.catalogue();
    const table::Usage& usage = match.usage();
    std::size_t token = 0, die = 0;
    for (std::size_t at = 0; at < usage.components.size(); ++at) {
        std::int64_t most = usage.components[at].most_in_use;
        const Deck& deck = catalogue.game->decks[at];
        if (deck.kind == ComponentKind::token) most += usage.tokens[token++].peak;
        if (deck.kind == ComponentKind::die && die < usage.dice.size()) {
            most = usage.dice[die].most_at_once;
            tally.rolls[deck.id].add(static_cast<double>(usage.dice[die++].rolled), weight);
        }
        tally.in_use[at].add(most, weight);
    }
    for (std::size_t at = 0; at < usage.cards.size(); ++at) {
        const table::CardUse& use = usage.cards[at];
        tally.fates.bits[at] |=
            (use.left_box ? left_the_box : 0) | (use.seen_by.empty() ? 0 : was_seen) |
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
        using Kind = table::ZoneSpec::Kind;
        if (least < 0 || spec.kind == Kind::pile || spec.kind == Kind::space) continue;
        PileTally& pile = tally.piles[spec.name];
        pile.least_left.add(least, weight);
        pile.reshuffles.add(reshuffles, weight);
    }
}

void add_supplies(Tally& tally, const rules::Match& match, double weight) {
    for (const table::PilesSpec& piles : match.catalogue().piles) {
        NamedSums<SupplyTally>& sums = tally.supplies[match.catalogue().spec(piles.zone).name];
        for (std::size_t at = 0; at < piles.values.size(); ++at) {
            const table::ZoneUse& use = match.usage().zones[table::index(piles.pile(at))];
            if (use.most == 0) continue;
            SupplyTally& pile = sums[piles.values[at].to_text()];
            pile.ran_out.add(use.least == 0 ? 1 : 0, weight);
            pile.left.add(static_cast<double>(match.table().zone(piles.pile(at)).cards.size()),
                          weight);
        }
    }
}

void add_spaces(Tally& tally, const rules::Match& match) {
    std::size_t at = 0;
    for (const table::MapSpec& map : match.catalogue().maps) {
        for (std::size_t space = 0; space < map.spaces.size(); ++space, ++at) {
            const table::ZoneUse& use = match.usage().zones[table::index(map.zone(space))];
            if (use.most > 0 || use.had_tokens) tally.spaces.bits[at] |= left_the_box;
        }
    }
}

void add_extreme(Distribution& extremes, std::int64_t value, double weight) {
    std::int64_t step = 1;
    while (std::abs(value / step) >= 1000) step *= 10;
    extremes.moments.add(static_cast<double>(value), weight);
    extremes.weights[(value / step + (value % step > 0 ? 1 : 0)) * step].add(weight);
}

void add_counters(Tally& tally, const rules::Match& match, double weight) {
    const std::vector<table::CounterSpec>& specs = match.catalogue().counters;
    const std::vector<table::CounterUse>& uses = match.usage().counters;
    const std::size_t declared = std::min(specs.size(), uses.size());
    for (std::size_t at = 0; at < declared;) {
        CounterTally& counter = tally.counters[specs[at].name];
        const std::size_t end = std::min(declared, at + (specs[at].owner ? tally.seats.size() : 1));
        table::CounterUse range = uses[at];
        bool changed = false;
        for (; at < end; ++at) {
            range = {std::min(range.least, uses[at].least), std::max(range.most, uses[at].most)};
            changed = changed || uses[at].least != uses[at].most;
        }
        add_extreme(counter.height, range.most, weight);
        add_extreme(counter.depth, -range.least, weight);
        counter.changed += changed ? 1 : 0;
    }
}

} // namespace

void CardFates::merge(const CardFates& other) {
    bits.resize(std::max(bits.size(), other.bits.size()));
    for (std::size_t at = 0; at < other.bits.size(); ++at) bits[at] |= other.bits[at];
}

Value CardFates::save() const {
    std::string digits;
    for (const std::uint8_t fate : bits) digits += fate_digits[fate];
    return digits;
}

CardFates CardFates::load(const Stored& stored) {
    CardFates fates;
    for (const char digit : stored.text()) {
        if (fate_digits.find(digit) == std::string_view::npos) stored.reject("hexadecimal digits");
        fates.bits.push_back(static_cast<std::uint8_t>(fate_digits.find(digit)));
    }
    return fates;
}

Tally::Tally(const Game& game, int player_count)
    : players(player_count), seats(static_cast<std::size_t>(player_count)),
      in_use(game.decks.size()) {
    for (const Deck& deck : game.decks) {
        fates.bits.resize(fates.bits.size() + deck.total());
        spaces.bits.resize(spaces.bits.size() + deck.spaces.size());
    }
}

void Tally::add(const rules::Match& match, const GameId& game, std::optional<double> probability) {
    const double weight = probability.value_or(1);
    const table::Result& result = match.result();
    decisions.add(static_cast<double>(result.decisions), weight);
    forced.add(static_cast<double>(result.forced), weight);
    options.add(static_cast<double>(result.options), weight);
    rounds.add(static_cast<double>(result.rounds), weight);
    add_ending(*this, match, weight);
    ++games_with_whole_wins;
    for (const table::Record& record : result.records) {
        const int line = probed_line(record.name);
        (line > 0 ? probes[line] : records[record.name]).add(record.value, weight);
    }
    add_components(*this, match, weight);
    add_piles(*this, match, weight);
    add_supplies(*this, match, weight);
    add_spaces(*this, match);
    add_counters(*this, match, weight);
    for (const table::RuleUse& rule : match.usage().rules) {
        rules[rule.id].add(static_cast<double>(rule.count), weight);
    }
    if (!match.faults().empty()) faults.add(match, game, probability);
}

bool Tally::ran_away() const {
    const auto is_costly = [](const auto& entry) { return entry.second.shortest.fault.costly; };
    return cutoff.last_game() && (games() == 0 || std::ranges::any_of(faults.all(), is_costly));
}

Value Tally::save() const {
    Value::Map saved = save_sums(*this).map();
    saved.insert(saved.begin(), {"players", players});
    if (effort.decisions > 0) {
        saved.push_back({"imagined", effort.decisions});
        saved.push_back({"fallbacks", effort.fallbacks});
    }
    return saved;
}

Tally Tally::load(const Stored& stored, const Game& game, int players) {
    Tally tally(game, static_cast<int>(stored["players"].whole(players, players)));
    const std::size_t cards = tally.fates.bits.size(), spaces = tally.spaces.bits.size();
    load_sums(stored, tally);
    if (stored["imagined"].present()) {
        runs::load_sums(stored["imagined"], tally.effort.decisions);
        runs::load_sums(stored["fallbacks"], tally.effort.fallbacks);
    }
    if (tally.fates.bits.size() != cards) stored["fates"].reject("a digit for each card");
    if (tally.spaces.bits.size() != spaces) stored["spaces"].reject("a digit for each space");
    return tally;
}

std::vector<Batch> Plan::batches(const Game& game) const {
    std::vector<Batch> all;
    for (const int players : player_counts) {
        all.push_back({.game = &game,
                       .players = players,
                       .bots = bots,
                       .seed = seed,
                       .games = games,
                       .first_game = first_game});
    }
    return all;
}

std::vector<Tally> blank_tallies(const Game& game, const Plan& plan) {
    std::vector<Tally> tallies;
    for (const int players : plan.player_counts) tallies.emplace_back(game, players);
    return tallies;
}

std::vector<Tally> tally_games_cautiously(const Game& game, const Plan& plan) {
    return tally_cautiously<Tally>(game, plan,
                                   [&](const Plan& part) { return tally_games(game, part); });
}

std::vector<Tally> tally_games(const Game& game, const Plan& plan) {
    return sum_batches(plan.batches(game), plan.schedule, blank_tallies(game, plan),
                       [](std::size_t, rules::Match& match, Tally& total) {
                           return std::make_unique<TallyObserver>(match, total);
                       });
}

} // namespace playproof::playtest
