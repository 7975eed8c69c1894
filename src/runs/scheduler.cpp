#include "runs/scheduler.hpp"

#include "base/interrupt.hpp"
#include "base/parallel.hpp"
#include "base/random.hpp"
#include "base/terminal.hpp"
#include "base/text.hpp"
#include "game/select.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace playproof::runs {
namespace {

/// Large enough that making a match and an observer for each slice costs little.
constexpr double work_per_slice = 60'000;
/// Without an estimate of work. Random games are so quick that a slice has several.
constexpr std::int64_t most_games_per_slice = 64;
constexpr std::int64_t progress_steps = 10'000;

bool is_past(const std::optional<Deadline>& deadline, std::chrono::seconds grace = {}) {
    return stop_requested() || (deadline && std::chrono::steady_clock::now() >= *deadline + grace);
}

std::optional<Game> changed_game(const Batch& batch) {
    if (batch.settings.empty()) return std::nullopt;
    Diagnostics checked_before;
    return with_settings(*batch.game, batch.settings, checked_before);
}

Bots seated_bots(const Batch& batch, std::size_t challenger_seat) {
    if (!batch.challenger) return batch.bots;
    Bots seats(static_cast<std::size_t>(batch.players), batch.bots.front());
    seats[challenger_seat] = *batch.challenger;
    return seats;
}

/// One worker's match and bots, for one batch.
struct ObservedMatch {
    ObservedMatch(const Batch& batch, std::size_t challenger_seat)
        : changed(changed_game(batch)), match(changed ? *changed : *batch.game, batch.players),
          lineup(seated_bots(batch, challenger_seat), match), is_slow(!batch.plays_at_random()) {}

    /// False if the game was given up.
    bool play(const GameId& game, const std::optional<Deadline>& deadline) {
        observer->beginning(game);
        if (stepwise) {
            lineup.begin(game.seed);
            match.start(game.seed);
            while (!match.over()) {
                const std::size_t choice = lineup.choose();
                if (is_slow && is_past(deadline, std::chrono::seconds(1))) return false;
                observer->deciding(match, choice);
                match.choose(choice);
            }
        } else {
            lineup.play(game.seed);
        }
        observer->ended(match, game);
        return true;
    }

    /// Of the game just played, for the cut-off.
    std::int64_t cost() const {
        return lineup.met_a_runaway() ? cost_of_a_runaway
                                      : Cutoff::cost_of(match, lineup.thought());
    }

    std::unique_ptr<Observer> observer; // before the match, so that it outlives it
    std::optional<Game> changed;
    rules::Match match;
    bots::Lineup lineup;
    bool is_slow;
    bool stepwise = false;
};

/// By the batch's position and the challenger's seat.
using OpenMatches = std::map<std::pair<std::size_t, std::size_t>, ObservedMatch>;

/// Games are numbered from the batch's first.
struct BatchProgress {
    PlayedBatch played;
    std::atomic<std::int64_t> last_game = Stored::largest; ///< as the cut-off has it so far
    std::int64_t games = 0;
    std::int64_t latest_game = -1;
};

/// Games are played in slices, and a round has one slice of each batch.
///
/// If the work is estimated, slices are long, shards take whole slices in turn, and a worker makes
/// a match for each slice, so that thousands of batches need little memory. If not, slices are
/// short, shards take single games in turn, and a worker keeps its matches.
class Scheduler {
public:
    Scheduler(const std::vector<Batch>& batches, const Schedule& schedule,
              const Collector& collector)
        : batches_(batches), schedule_(schedule), collector_(collector), states_(batches.size()),
          open_(static_cast<std::size_t>(std::max(schedule.jobs, 1))) {
        std::int64_t most_games = 1;
        for (std::size_t at = 0; at < batches.size(); ++at) {
            states_[at].played.cutoff = Cutoff(batches[at].allowance);
            work_ += static_cast<double>(batches[at].games) * batches[at].work_per_game;
            most_games = std::max(most_games, batches[at].games);
        }
        const auto width = std::ssize(batches);
        const std::int64_t share = schedule.shard.share_of(most_games);
        if (is_estimated()) {
            const double rounds = std::ceil(work_ / work_per_slice / static_cast<double>(width));
            rounds_ = std::llround(std::clamp(rounds, 1.0, static_cast<double>(most_games)));
        } else {
            const std::int64_t fair = share * width / (std::ssize(open_) * 16);
            if (std::ranges::all_of(batches, &Batch::plays_at_random)) {
                step_ = std::clamp<std::int64_t>(fair, 1, most_games_per_slice);
            }
            rounds_ = 1 + (share + step_ - 2) / step_;
        }
        if (schedule.progress.empty()) return;
        progress_.emplace(schedule.progress, is_estimated() ? progress_steps : share * width,
                          is_estimated() ? Progress::Shown::percent : Progress::Shown::count);
    }

    std::vector<PlayedBatch> run() {
        std::vector<std::size_t> chosen(batches_.size());
        std::iota(chosen.begin(), chosen.end(), 0);
        play_all(chosen);
        // A worker may have played on while another met the game at which a batch is cut off.
        std::erase_if(chosen, [&](std::size_t at) {
            return states_[at].latest_game <= states_[at].last_game || must_stop();
        });
        for (const std::size_t at : chosen) {
            collector_.discard(at);
            states_[at].games = 0;
            states_[at].played.effort = {};
        }
        play_all(chosen);
        std::vector<PlayedBatch> played;
        for (std::size_t at = 0; at < batches_.size(); ++at) {
            played.push_back(states_[at].played);
            played.back().end = end_of(batches_[at], states_[at]);
        }
        return played;
    }

private:
    bool is_estimated() const { return work_ > 0; }
    bool must_stop() const { return failed_ || is_past(schedule_.deadline); }

    void play_all(const std::vector<std::size_t>& chosen) {
        if (chosen.empty()) return;
        // A script that always runs away is found by one game, not by one for each worker.
        const std::int64_t opening = is_estimated() ? 0 : 1;
        play_rounds(chosen, 0, opening);
        play_rounds(chosen, opening, schedule_.fills_the_time ? Stored::largest : rounds_);
        for (OpenMatches& matches : open_) close(matches);
    }

    void play_rounds(const std::vector<std::size_t>& chosen, std::int64_t from, std::int64_t to) {
        if (from >= to) return;
        const auto width = std::ssize(chosen);
        std::atomic<std::int64_t> next = from * width;
        parallel_for(open_.size(), schedule_.jobs, [&](std::size_t, int worker) {
            for (std::int64_t slice = next++; slice / width < to && !must_stop(); slice = next++) {
                const std::int64_t round = slice / width;
                const auto is_cut_off = [&](std::size_t at) {
                    return first_game_of(at, round) > states_[at].last_game;
                };
                if (std::ranges::all_of(chosen, is_cut_off)) return;
                try {
                    play_slice(chosen[slice % width], round, open_[worker]);
                } catch (...) {
                    failed_ = true;
                    throw;
                }
            }
        });
    }

    std::int64_t first_game_of(std::size_t at, std::int64_t round) const {
        if (!is_estimated())
            return schedule_.shard.index_of(round == 0 ? 0 : 1 + (round - 1) * step_);
        const std::int64_t games = batches_[at].games;
        return round / rounds_ * games + (round % rounds_ * games + rounds_ - 1) / rounds_;
    }

    void play_slice(std::size_t at, std::int64_t round, OpenMatches& matches) {
        const Batch& batch = batches_[at];
        BatchProgress& state = states_[at];
        const Shard& shard = schedule_.shard;
        const std::int64_t first = first_game_of(at, round);
        const std::int64_t end = std::min(first_game_of(at, round + 1),
                                          schedule_.fills_the_time ? Stored::largest : batch.games);
        // By the slice's own number, so that a shard has a fair part of every batch.
        const std::int64_t number = std::min(first, round) + static_cast<std::int64_t>(at);
        if (first >= end || (is_estimated() && number % shard.count != shard.number - 1)) return;
        const std::int64_t stride = is_estimated() ? 1 : shard.count;
        const std::uint64_t seed =
            Random::derive(batch.seed, static_cast<std::uint64_t>(batch.players));
        ObservedMatch* current = nullptr;
        std::int64_t games = 0;
        for (std::int64_t game = first; game < end; game += stride, ++games) {
            if (game > state.last_game || must_stop()) break;
            const std::int64_t index = batch.first_game + game;
            if (!current || batch.challenger) current = &match_for(at, index, matches);
            const GameId id{index, Random::derive(seed, static_cast<std::uint64_t>(index))};
            if (!current->play(id, schedule_.deadline)) break;
            if (const std::int64_t cost = current->cost(); cost > 0) {
                const std::scoped_lock lock(lock_);
                state.played.cutoff.add(game, cost);
                state.last_game = state.played.cutoff.last_game().value_or(Stored::largest);
            }
        }
        if (is_estimated()) close(matches);
        const std::scoped_lock lock(lock_);
        state.games += games;
        if (games > 0)
            state.latest_game = std::max(state.latest_game, first + (games - 1) * stride);
        if (progress_) show_progress(batch, (end - first + stride - 1) / stride);
    }

    ObservedMatch& match_for(std::size_t at, std::int64_t game, OpenMatches& matches) const {
        const Batch& batch = batches_[at];
        const auto seat = static_cast<std::size_t>(batch.challenger ? game % batch.players : 0);
        ObservedMatch& found = matches.try_emplace({at, seat}, batch, seat).first->second;
        if (!found.observer) {
            found.observer = collector_.observe(at, found.match);
            found.stepwise = found.observer->watches_decisions();
        }
        return found;
    }

    void close(OpenMatches& matches) {
        for (auto& [key, each] : matches) {
            const std::scoped_lock lock(lock_);
            each.observer->add_to_total();
            states_[key.first].played.effort += each.lineup.effort();
        }
        matches.clear();
    }

    void show_progress(const Batch& batch, std::int64_t games) {
        if (!is_estimated()) return progress_->advance(games);
        work_done_ += static_cast<double>(games) * batch.work_per_game;
        double share = schedule_.fills_the_time ? 0 : work_done_ * schedule_.shard.count / work_;
        if (schedule_.deadline) {
            const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start_;
            share = std::max(share, spent / (*schedule_.deadline - start_));
        }
        const std::int64_t steps = std::llround(std::min(share, 1.0) * progress_steps);
        progress_->advance(steps - std::exchange(steps_shown_, steps));
    }

    RunEnd end_of(const Batch& batch, const BatchProgress& state) const {
        const std::int64_t planned = schedule_.fills_the_time ? Stored::largest : batch.games;
        if (state.last_game < planned - 1) return RunEnd::too_many_endless;
        if (state.games >= batch.games || !must_stop()) return RunEnd::complete;
        return stop_requested() ? RunEnd::interrupted : RunEnd::out_of_time;
    }

    const std::vector<Batch>& batches_;
    const Schedule& schedule_;
    const Collector& collector_;
    Deadline start_ = std::chrono::steady_clock::now();
    double work_ = 0;
    std::int64_t rounds_ = 1;
    std::int64_t step_ = 1; ///< the games of a slice, if the work is not estimated
    std::atomic<bool> failed_ = false;
    std::mutex lock_; ///< over the states, the observers' totals and the progress
    std::vector<BatchProgress> states_;
    std::vector<OpenMatches> open_; ///< by worker
    double work_done_ = 0;
    std::int64_t steps_shown_ = 0;
    std::optional<Progress> progress_;
};

} // namespace

bool are_random(const Bots& bots) {
    return std::ranges::all_of(bots, [](const bots::BotSpec& bot) { return bot.kind == "random"; });
}

bool need_a_model(const Bots& bots) { return std::ranges::any_of(bots, bots::is_trained); }

void give_model(Bots& bots, const std::shared_ptr<const bots::Model>& model) {
    for (bots::BotSpec& bot : bots) {
        if (bots::is_trained(bot)) bot.model = model;
    }
}

Game with_settings(const Game& game, const Value::Map& settings, Diagnostics& diagnostics) {
    Selection selection = game.selection;
    selection.settings.insert(selection.settings.end(), settings.begin(), settings.end());
    return select(game, selection, diagnostics);
}

std::string name_of(const Bots& bots) {
    if (are_alike(bots)) return bots.empty() ? "random" : bots.front().name;
    std::vector<std::string> names;
    for (const bots::BotSpec& bot : bots) names.push_back(bot.name);
    return join(names, ",");
}

bool are_alike(const Bots& bots) {
    return std::ranges::all_of(
        bots, [&](const bots::BotSpec& bot) { return bot.name == bots.front().name; });
}

std::vector<PlayedBatch> play_batches(const std::vector<Batch>& batches, const Schedule& schedule,
                                      const Collector& collector) {
    return Scheduler(batches, schedule, collector).run();
}

} // namespace playproof::runs
