#pragma once

#include "playtest/fault_tally.hpp"
#include "runs/sums.hpp"

namespace playproof::playtest {

/// What became of one printed copy in any game: a set of these bits.
enum CardFate : std::uint8_t { left_the_box = 1, was_seen = 2, was_offered = 4, was_chosen = 8 };

/// By CardId, or by space.
struct CardFates {
    std::vector<std::uint8_t> bits;

    void merge(const CardFates& other);
    Value save() const;
    static CardFates load(const Stored& stored);
};

struct SeatTally {
    Moments win;   ///< over all games, so that one that was stopped is nobody's
    Moments score; ///< over those that finished with scores
    Moments won;   ///< 1 for each game that it won, alone or not

    static auto fields() {
        return std::tuple{SumField{"win", &SeatTally::win}, SumField{"score", &SeatTally::score},
                          SumField{"won", &SeatTally::won, {}, added_later}};
    }
};

/// A zone that cards are dealt from, over the games in which they were. The players' zones of one
/// name are one pile: the emptiest of them, and the reshuffles of them all.
struct PileTally {
    Moments least_left;
    Moments reshuffles;

    static auto fields() {
        return std::tuple{SumField{"least_left", &PileTally::least_left},
                          SumField{"reshuffles", &PileTally::reshuffles}};
    }
};

/// One pile of a `game:piles`, over the games in which it held a card.
struct SupplyTally {
    Moments ran_out; ///< 1 or 0
    Moments left;    ///< at the end

    static auto fields() {
        return std::tuple{SumField{"ran_out", &SupplyTally::ran_out},
                          SumField{"left", &SupplyTally::left}};
    }
};

/// The counters of one name. For those of the players, a game counts the highest and the lowest.
struct CounterTally {
    /// The highest value, and the lowest with its sign turned, so that each is a need. Their
    /// histograms round up to three digits, which keeps them small.
    Distribution height, depth;
    std::int64_t changed = 0; ///< games in which one did

    std::int64_t most() const { return static_cast<std::int64_t>(height.moments.max()); }
    std::int64_t least() const { return -static_cast<std::int64_t>(depth.moments.max()); }

    static auto fields() {
        return std::tuple{SumField{"height", &CounterTally::height},
                          SumField{"depth", &CounterTally::depth},
                          SumField{"changed", &CounterTally::changed}};
    }
};

/// Over the finished games in which the team had a member.
struct TeamTally {
    Moments win; ///< its share, where it won together with other teams or players
    Moments won; ///< 1 or 0

    static auto fields() {
        return std::tuple{SumField{"win", &TeamTally::win}, SumField{"won", &TeamTally::won}};
    }
};

/// By group and tag: the games that had it.
using TagGroups = NamedSums<NamedSums<std::int64_t>>;

/// All that `check` keeps of the games at one player count.
struct Tally : PlayedBatch {
    Tally(const Game& game, int player_count);

    /// A `probability` marks a history of an exhaustive walk.
    void add(const rules::Match& match, const GameId& game,
             std::optional<double> probability = std::nullopt);

    Value save() const;
    static Tally load(const Stored& stored, const Game& game, int players);

    std::int64_t games() const { return decisions.count(); }
    std::int64_t finished() const { return no_winner.count(); }
    /// Whether it was cut off by a runaway, or left unplayed because other player counts were.
    bool ran_away() const;
    /// False if any of its games are from a shard that did not count whole wins.
    bool has_whole_wins() const { return games_with_whole_wins == games(); }
    /// The share of all games that weigh this much together.
    double share(double weight) const { return games() > 0 ? weight / decisions.weight() : 0; }

    int players = 0;
    /// Its games are every history there is, each weighed by its probability.
    bool exhaustive = false;
    /// Bots were to play, but these random games ran away first.
    bool is_random_instead = false;

    Moments decisions, forced, options, rounds; ///< over all games, finished or not
    Moments no_winner;                          ///< 1 or 0 for each finished game
    std::vector<SeatTally> seats;
    NamedSums<Moments> endings;  ///< by reason
    NamedSums<Moments> records;  ///< over the games that set it
    NamedSums<Moments> tags;     ///< the split win of each seat that had it
    NamedSums<Moments> tags_won; ///< 1 or 0 for each such seat
    std::int64_t games_with_whole_wins = 0;
    NamedSums<TeamTally> teams;
    TagGroups tag_groups;
    NamedSums<Moments> matchups; ///< by `matchup_name`: see `Meeting`

    std::vector<Distribution> in_use; ///< as `Game::decks`: the most at once; of dice, in one roll
    CardFates fates;
    /// Of every board in turn. One that held a card or token has `left_the_box`.
    CardFates spaces;
    NamedSums<PileTally> piles;
    NamedSums<NamedSums<SupplyTally>> supplies; ///< by the name of a `game:piles`, and the value
    NamedSums<CounterTally> counters;
    NamedSums<Moments> rolls; ///< by die: how many were rolled

    NamedSums<Moments> rules;               ///< times cited, over the games that cited it
    std::map<std::int64_t, Moments> probes; ///< by line: the games that reached it
    FaultTally faults;

    static auto fields() {
        return std::tuple{
            SumField{"waste", &Tally::cutoff},
            SumField{"decisions", &Tally::decisions},
            SumField{"forced", &Tally::forced},
            SumField{"options", &Tally::options},
            SumField{"rounds", &Tally::rounds},
            SumField{"no_winner", &Tally::no_winner},
            SumField{"seats", &Tally::seats},
            SumField{"endings", &Tally::endings},
            SumField{"records", &Tally::records},
            SumField{"tags", &Tally::tags},
            SumField{"tags_won", &Tally::tags_won, {}, added_later},
            SumField{"games_with_whole_wins", &Tally::games_with_whole_wins, {}, added_later},
            SumField{"teams", &Tally::teams, {}, added_later},
            SumField{"tag_groups", &Tally::tag_groups, {}, added_later},
            SumField{"matchups", &Tally::matchups, {}, added_later},
            SumField{"in_use", &Tally::in_use},
            SumField{"fates", &Tally::fates},
            SumField{"spaces", &Tally::spaces, {}, added_later},
            SumField{"piles", &Tally::piles},
            SumField{"supplies", &Tally::supplies, {}, added_later},
            SumField{"counters", &Tally::counters, {}, added_later},
            SumField{"rolls", &Tally::rolls, {}, added_later},
            SumField{"rules", &Tally::rules},
            SumField{"probes", &Tally::probes, {"line", "games"}},
            SumField{"faults", &Tally::faults}};
    }
};

class TallyObserver : public Observer {
public:
    TallyObserver(const rules::Match& match, Tally& total)
        : tally_(*match.catalogue().game, match.players()), total_(total) {}

    void ended(const rules::Match& match, const GameId& game) override { tally_.add(match, game); }
    void add_to_total() override { merge_sums(total_, tally_); }

    std::int64_t games() const { return tally_.games(); }

private:
    Tally tally_;
    Tally& total_;
};

/// Where the games of a plan were played.
enum class PlayedIn : std::uint8_t { this_process, shards, shards_with_other_games };

/// The same games at each of some player counts.
struct Plan {
    std::vector<int> player_counts;
    std::int64_t games = 2'000;  ///< at each player count, over all shards
    std::int64_t first_game = 0; ///< to carry on where an earlier plan ended
    std::uint64_t seed = 1;
    Bots bots;
    Schedule schedule;
    PlayedIn played_in = PlayedIn::this_process;

    std::vector<Batch> batches(const Game& game) const;
};

/// One for each of the plan's player counts.
std::vector<Tally> blank_tallies(const Game& game, const Plan& plan);
/// Plays the plan, and gives a tally for each of its player counts.
std::vector<Tally> tally_games(const Game& game, const Plan& plan);

/// A script that runs away takes up to seconds at each player count. So this plays two counts at a
/// time, and leaves the rest unplayed once endless games have cost as much as two runaways.
/// `play` takes a plan, and gives a `Run` for each of its counts.
template <std::derived_from<Tally> Run, typename Play>
std::vector<Run> tally_cautiously(const Game& game, const Plan& plan, const Play& play) {
    std::vector<Run> runs;
    std::int64_t cost = 0;
    const std::vector<int>& counts = plan.player_counts;
    while (runs.size() < counts.size() && cost < 2 * cost_of_a_runaway) {
        Plan part = plan;
        part.player_counts = {counts[runs.size()]};
        if (runs.size() + 1 < counts.size()) part.player_counts.push_back(counts[runs.size() + 1]);
        for (Run& run : play(part)) cost += runs.emplace_back(std::move(run)).cutoff.total_cost();
    }
    while (runs.size() < counts.size()) {
        Run& unplayed = runs.emplace_back(game, counts[runs.size()]);
        unplayed.end = RunEnd::too_many_endless;
        unplayed.cutoff.add(0, cost_of_a_runaway);
    }
    return runs;
}

/// `tally_games` in that way.
std::vector<Tally> tally_games_cautiously(const Game& game, const Plan& plan);

} // namespace playproof::playtest
