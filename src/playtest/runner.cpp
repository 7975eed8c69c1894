#include "playtest/runner.hpp"

#include "base/interrupt.hpp"
#include "base/parallel.hpp"
#include "base/random.hpp"
#include "base/terminal.hpp"

#include <algorithm>

namespace playproof::playtest {
namespace {

/// Random games are so quick that workers take several at a time.
constexpr std::int64_t most_games_per_turn = 64;

/// One worker's place at one player count.
struct Station {
    Station(const Game& game, int players, const Plan& plan, const MakeObserver& make_observer)
        : match(game, players), lineup(plan.bots, match) {
        observer = make_observer(match);
        stepwise = observer->watches_decisions();
    }

    void play(const GameId& game) {
        observer->beginning(game);
        if (!stepwise) return lineup.play(game.seed);
        lineup.begin(game.seed);
        match.start(game.seed);
        while (!match.over()) {
            const std::size_t choice = lineup.choose();
            observer->deciding(match, choice);
            match.choose(choice);
        }
    }

    std::unique_ptr<Observer> observer; // first, so that it outlives the match
    rules::Match match;
    bots::Lineup lineup;
    bool stepwise = false;
    std::int64_t games = 0;
    std::int64_t latest = -1;
};

/// All the workers' games at one player count. Games count from the plan's first.
struct Lane {
    int players = 0;
    std::vector<std::unique_ptr<Station>> stations; ///< by worker
    std::atomic<std::int64_t> last_game = Stored::largest;
    std::mutex waste_lock;
    Waste waste;
};

class Runner {
public:
    Runner(const Game& game, const Plan& plan, const MakeObserver& make_observer)
        : game_(game), plan_(plan), make_observer_(make_observer),
          share_(plan.shard.share_of(plan.games)), lanes_(plan.player_counts.size()) {
        for (std::size_t at = 0; at < lanes_.size(); ++at) {
            lanes_[at].players = plan.player_counts[at];
            lanes_[at].stations.resize(static_cast<std::size_t>(std::max(plan.jobs, 1)));
        }
        if (!plan.progress.empty()) progress_.emplace(plan.progress, share_ * std::ssize(lanes_));
    }

    std::vector<Run> run() {
        std::vector<Lane*> all;
        for (Lane& lane : lanes_) all.push_back(&lane);
        // A script that always runs away is found by one game, not by one for each worker.
        play(all, 0, std::min<std::int64_t>(share_, 1));
        play(all, 1, share_);
        std::vector<Run> runs;
        for (Lane& lane : lanes_) {
            if (went_too_far(lane)) {
                for (auto& station : lane.stations) station.reset();
                play({&lane}, 0, share_);
            }
            runs.push_back(close(lane));
        }
        return runs;
    }

private:
    /// Takes the lanes in turn, so that each has its share if the run is stopped.
    void play(const std::vector<Lane*>& lanes, std::int64_t from, std::int64_t to) {
        if (from >= to) return;
        const auto width = std::ssize(lanes);
        const std::int64_t fair = (to - from) * width / (std::max(plan_.jobs, 1) * 16);
        const std::int64_t step =
            plan_.plays_at_random() ? std::clamp<std::int64_t>(fair, 1, most_games_per_turn) : 1;
        const std::int64_t turns = (to - from + step - 1) / step * width;
        std::atomic<std::int64_t> next = 0;
        const auto work = [&](std::size_t, int worker) {
            for (std::int64_t turn = next++; turn < turns && !must_stop(); turn = next++) {
                const std::int64_t first = from + turn / width * step;
                const auto is_over = [&](const Lane* lane) { return first > lane->last_game; };
                if (std::ranges::all_of(lanes, is_over)) return;
                try {
                    play_some(*lanes[turn % width], worker, first, std::min(first + step, to));
                } catch (...) {
                    next = turns;
                    throw;
                }
            }
        };
        const std::int64_t workers = std::clamp<std::int64_t>(plan_.jobs, 1, turns);
        parallel_for(static_cast<std::size_t>(workers), plan_.jobs, work);
    }

    void play_some(Lane& lane, int worker, std::int64_t from, std::int64_t to) {
        std::unique_ptr<Station>& station = lane.stations[static_cast<std::size_t>(worker)];
        for (std::int64_t nth = from; nth < to && !must_stop(); ++nth) {
            const std::int64_t game = plan_.shard.index_of(nth);
            if (game > lane.last_game) break;
            if (!station) {
                station = std::make_unique<Station>(game_, lane.players, plan_, make_observer_);
            }
            const std::int64_t index = plan_.first_game + game;
            const GameId id{index, game_seed(plan_.seed, lane.players, index)};
            station->play(id);
            if (const std::int64_t cost = Waste::of(station->match); cost > 0) {
                const std::scoped_lock lock(lane.waste_lock);
                lane.waste.add(game, cost);
                lane.last_game = lane.waste.last_game().value_or(Stored::largest);
            }
            station->observer->ended(station->match, id);
            ++station->games;
            station->latest = std::max(station->latest, game);
        }
        if (progress_) progress_->advance(to - from);
    }

    bool must_stop() const {
        return stop_requested() ||
               (plan_.deadline && std::chrono::steady_clock::now() >= *plan_.deadline);
    }

    /// Whether a worker played on while another met the game that ends the run.
    bool went_too_far(const Lane& lane) const {
        return !must_stop() && std::ranges::any_of(lane.stations, [&](const auto& station) {
            return station && station->latest > lane.last_game;
        });
    }

    Run close(Lane& lane) const {
        Run run{.players = lane.players, .waste = lane.waste};
        for (auto& station : lane.stations) {
            if (!station) continue;
            run.games += station->games;
            run.effort += station->lineup.effort();
            run.observers.push_back(std::move(station->observer));
            station.reset();
        }
        if (run.games == share_) return run;
        run.end = lane.waste.last_game() ? RunEnd::too_many_endless
                  : stop_requested()     ? RunEnd::interrupted
                                         : RunEnd::out_of_time;
        return run;
    }

    const Game& game_;
    const Plan& plan_;
    const MakeObserver& make_observer_;
    std::int64_t share_;
    std::vector<Lane> lanes_;
    std::optional<Progress> progress_;
};

} // namespace

bool Plan::plays_at_random() const {
    return std::ranges::all_of(bots, [](const bots::BotSpec& bot) { return bot.kind == "random"; });
}

std::uint64_t game_seed(std::uint64_t run_seed, int players, std::int64_t game) {
    return Random::derive(Random::derive(run_seed, static_cast<std::uint64_t>(players)),
                          static_cast<std::uint64_t>(game));
}

std::vector<Run> run_games(const Game& game, const Plan& plan, const MakeObserver& make_observer) {
    if (plan.player_counts.empty()) return {};
    return Runner(game, plan, make_observer).run();
}

} // namespace playproof::playtest
