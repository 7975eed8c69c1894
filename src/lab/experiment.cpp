#include "lab/experiment.hpp"

#include "base/interrupt.hpp"
#include "base/parallel.hpp"
#include "base/terminal.hpp"
#include "base/text.hpp"
#include "game/select.hpp"

#include <algorithm>
#include <cmath>

namespace playproof::lab {
namespace {

/// Large enough that making a match and a ledger for each slice costs little.
constexpr double work_per_slice = 60'000;
constexpr std::int64_t progress_steps = 10'000;

/// A thinking bot takes thousands of times as long over an endless game.
constexpr std::int64_t waste_allowed_at_random = 2'000'000;
constexpr std::int64_t waste_allowed_in_thought = 20'000;

/// With a challenger, each seat has its own plan, of every so-many games.
Result play_slice(const Experiment& experiment, playtest::Plan plan) {
    Diagnostics checked_before;
    std::optional<Game> changed;
    if (!experiment.settings.empty()) {
        changed = with_settings(*experiment.game, experiment.settings, checked_before);
    }
    const Game& game = changed ? *changed : *experiment.game;
    const int turns = experiment.challenger ? experiment.players : 1;
    Watch watch = experiment.watch;
    watch.most_wasted = experiment.most_wasted();
    Result result;
    for (int turn = 0; turn < std::min<std::int64_t>(turns, plan.games); ++turn) {
        std::optional<table::Seat> seat;
        if (experiment.challenger) {
            seat = table::id<table::Seat>((plan.first_game + turn) % turns);
            plan.bots.assign(static_cast<std::size_t>(turns), experiment.bots.front());
            plan.bots[table::index(*seat)] = *experiment.challenger;
        }
        plan.shard = {turn + 1, turns};
        const auto observe = [&](rules::Match& match) {
            return std::make_unique<Recorder>(match, watch, plan, seat, result);
        };
        try {
            result.effort += playtest::run_games(game, plan, observe).front().effort;
        } catch (const Abandoned&) {
            break;
        }
    }
    if (!experiment.kept.empty()) {
        result.ledger.keep_only(experiment.kept);
        result.tally.reset();
    }
    return result;
}

/// One experiment's slices, joined in their order so that timing cannot move its early end.
struct Strand {
    Result joined;
    std::int64_t next_round = 0;
    std::map<std::int64_t, Result> waiting;
    bool ended = false;

    void join(std::int64_t most_wasted, bool across_gaps) {
        while (!ended && !waiting.empty() && (across_gaps || waiting.contains(next_round))) {
            joined.merge(waiting.begin()->second);
            waiting.erase(waiting.begin());
            ++next_round;
            ended = joined.wasted >= most_wasted;
        }
    }
};

/// Slices are numbered round by round, and a round has one of each experiment.
class Slicer {
public:
    Slicer(const std::vector<Experiment>& experiments, const Schedule& schedule)
        : experiments_(experiments), schedule_(schedule), width_(std::ssize(experiments)) {
        std::int64_t most_games = 1;
        for (const Experiment& each : experiments) {
            work_ += static_cast<double>(each.games) * each.work_per_game;
            most_games = std::max(most_games, each.games);
        }
        const double rounds = std::ceil(work_ / work_per_slice / static_cast<double>(width_));
        rounds_ = std::llround(std::clamp(rounds, 1.0, static_cast<double>(most_games)));
        strands_.resize(experiments.size());
        if (schedule.seconds) deadline_ = playtest::seconds_from_now(*schedule.seconds);
        if (!schedule.progress.empty()) {
            progress_.emplace(schedule.progress, progress_steps, Progress::Shown::percent);
        }
    }

    void leave_out(std::size_t experiment) { strands_[experiment].ended = true; }

    Results run() {
        parallel_for(static_cast<std::size_t>(schedule_.jobs), schedule_.jobs,
                     [&](std::size_t, int) { work(); });
        Results results;
        for (std::size_t at = 0; at < experiments_.size(); ++at) {
            Strand& strand = strands_[at];
            strand.join(experiments_[at].most_wasted(), true);
            if (strand.ended) {
                results.end = std::max(results.end, playtest::RunEnd::too_many_endless);
            } else if (must_stop() && strand.joined.games() < experiments_[at].games) {
                results.end = playtest::RunEnd::out_of_time;
            }
            results.of.push_back(std::move(strand.joined));
        }
        if (stop_requested()) results.end = playtest::RunEnd::interrupted;
        return results;
    }

private:
    void work() {
        try {
            while (!must_stop()) {
                const std::int64_t slice = next_++;
                if (slice >= rounds_ * width_ && !fills_the_time()) return;
                play(slice / width_, static_cast<std::size_t>(slice % width_));
            }
        } catch (...) {
            failed_ = true;
            throw;
        }
    }

    bool fills_the_time() {
        const std::scoped_lock lock(lock_);
        return schedule_.fills_the_time && !std::ranges::all_of(strands_, &Strand::ended);
    }

    void play(std::int64_t round, std::size_t at) {
        const Experiment& experiment = experiments_[at];
        const std::int64_t first = games_before(experiment, round);
        const std::int64_t games = games_before(experiment, round + 1) - first;
        // By the slice's own number, so that a shard has a fair part of every experiment.
        const std::int64_t number = std::min(first, round) + static_cast<std::int64_t>(at);
        const bool is_ours =
            games > 0 && number % schedule_.shard.count == schedule_.shard.number - 1;
        std::unique_lock lock(lock_);
        Result result;
        if (is_ours && !strands_[at].ended) {
            lock.unlock();
            result = play_slice(experiment, {.player_counts = {experiment.players},
                                             .games = games,
                                             .first_game = first,
                                             .seed = experiment.seed,
                                             .bots = experiment.bots,
                                             .deadline = deadline_});
            lock.lock();
        }
        if (!strands_[at].ended) strands_[at].waiting.emplace(round, std::move(result));
        strands_[at].join(experiment.most_wasted(), false);
        if (!is_ours) return;
        done_ += static_cast<double>(games) * experiment.work_per_game;
        show_progress();
    }

    std::int64_t games_before(const Experiment& experiment, std::int64_t round) const {
        return round / rounds_ * experiment.games +
               (round % rounds_ * experiment.games + rounds_ - 1) / rounds_;
    }

    void show_progress() {
        if (!progress_) return;
        double share = schedule_.fills_the_time ? 0 : done_ * schedule_.shard.count / work_;
        if (deadline_) {
            const std::chrono::duration<double> left =
                *deadline_ - std::chrono::steady_clock::now();
            share = std::max(share, 1 - left.count() / *schedule_.seconds);
        }
        const std::int64_t steps = std::llround(std::min(share, 1.0) * progress_steps);
        progress_->advance(steps - std::exchange(shown_, steps));
    }

    bool must_stop() const {
        return failed_ || stop_requested() ||
               (deadline_ && std::chrono::steady_clock::now() >= *deadline_);
    }

    const std::vector<Experiment>& experiments_;
    const Schedule& schedule_;
    std::int64_t width_;
    std::int64_t rounds_ = 1;
    double work_ = 0;
    std::optional<playtest::Deadline> deadline_;
    std::atomic<std::int64_t> next_ = 0;
    std::atomic<bool> failed_ = false;
    std::mutex lock_; ///< over all below
    std::vector<Strand> strands_;
    double done_ = 0;
    std::int64_t shown_ = 0;
    std::optional<Progress> progress_;
};

Result load_result(const playtest::Stored& stored, const Experiment& experiment) {
    Result result{.ledger = Ledger::load(stored["ledger"]), .wasted = stored["wasted"].small()};
    if (const playtest::Stored tally = stored["tally"]; tally.present()) {
        tally["players"].whole(experiment.players, experiment.players);
        result.tally = playtest::Tally::load(tally, *experiment.game);
    }
    result.effort.decisions = stored["imagined"].whole();
    result.effort.fallbacks = stored["fallbacks"].whole();
    return result;
}

} // namespace

std::int64_t Experiment::most_wasted() const {
    const auto is_random = [](const bots::BotSpec& bot) { return bot.kind == "random"; };
    return !challenger && std::ranges::all_of(bots, is_random) ? waste_allowed_at_random
                                                               : waste_allowed_in_thought;
}

std::int64_t Results::games() const {
    std::int64_t total = 0;
    for (const Result& result : of) total += result.games();
    return total;
}

Results run_experiments(const std::vector<Experiment>& experiments, const Schedule& schedule) {
    if (experiments.empty()) return {};
    return Slicer(experiments, schedule).run();
}

Value save_results(const Results& results) {
    Value saved = Value::List{};
    for (const Result& result : results.of) {
        saved.push(Value::Map{{"ledger", result.ledger.save()},
                              {"tally", result.tally ? result.tally->save() : Value()},
                              {"wasted", result.wasted},
                              {"imagined", result.effort.decisions},
                              {"fallbacks", result.effort.fallbacks}});
    }
    return saved;
}

Results join_results(const std::vector<playtest::Stored>& shards,
                     const std::vector<Experiment>& experiments, int jobs) {
    std::vector<Result> joined(experiments.size());
    for (const playtest::Stored& shard : shards) {
        const std::vector<playtest::Stored> parts = shard.items();
        if (parts.size() != experiments.size()) shard.reject("one for each experiment");
        for (std::size_t at = 0; at < parts.size(); ++at) {
            joined[at].merge(load_result(parts[at], experiments[at]));
        }
    }
    // No shard can know where one run would have ended an experiment early. It is short, so it is
    // played again.
    const Schedule schedule{.jobs = jobs};
    if (experiments.empty()) return {};
    Slicer again(experiments, schedule);
    const auto is_whole = [&](std::size_t at) {
        return joined[at].wasted < experiments[at].most_wasted();
    };
    Results results;
    for (std::size_t at = 0; at < joined.size(); ++at) {
        if (is_whole(at)) again.leave_out(at);
        if (!is_whole(at)) results.end = playtest::RunEnd::too_many_endless;
    }
    results.of = results.end == playtest::RunEnd::complete ? joined : again.run().of;
    for (std::size_t at = 0; at < joined.size(); ++at) {
        if (is_whole(at)) results.of[at] = std::move(joined[at]);
    }
    return results;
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

} // namespace playproof::lab
