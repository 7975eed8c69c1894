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

void add_run(Result& result, const Game& game, const playtest::Run& run) {
    if (run.games == 0) return;
    Result part{.tally = playtest::tally_of(game, run), .effort = run.effort};
    // A slice ends with its own allowance for endless games, which says nothing of the whole.
    part.tally->waste = {};
    for (const auto& observer : run.observers) {
        result.ledger.merge(dynamic_cast<const Recorder&>(*observer).ledger);
    }
    result.merge(part);
}

/// With a challenger, each seat has its own plan, of every so-many games.
Result play_slice(const Experiment& experiment, playtest::Plan plan) {
    Diagnostics checked_before;
    std::optional<Game> changed;
    if (!experiment.settings.empty()) {
        changed = with_settings(*experiment.game, experiment.settings, checked_before);
    }
    const Game& game = changed ? *changed : *experiment.game;
    const int turns = experiment.challenger ? experiment.players : 1;
    Result result;
    for (int turn = 0; turn < std::min<std::int64_t>(turns, plan.games); ++turn) {
        std::optional<rules::Seat> seat;
        if (experiment.challenger) {
            seat = rules::id<rules::Seat>((plan.first_game + turn) % turns);
            plan.bots.assign(static_cast<std::size_t>(turns), experiment.bots.front());
            plan.bots[rules::index(*seat)] = *experiment.challenger;
        }
        plan.shard = {turn + 1, turns};
        const auto observe = [&](rules::Match& match) {
            return std::make_unique<Recorder>(match, experiment.watch, plan, seat);
        };
        add_run(result, game, playtest::run_games(game, plan, observe).front());
    }
    if (!experiment.kept.empty()) {
        result.ledger.keep_only(experiment.kept);
        result.tally.reset();
    }
    return result;
}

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
        results_.of.resize(experiments.size());
        if (schedule.seconds) deadline_ = playtest::seconds_from_now(*schedule.seconds);
        if (!schedule.progress.empty()) {
            progress_.emplace(schedule.progress, progress_steps, Progress::Shown::percent);
        }
    }

    Results run() {
        parallel_for(static_cast<std::size_t>(schedule_.jobs), schedule_.jobs,
                     [&](std::size_t, int) { work(); });
        for (std::size_t at = 0; at < experiments_.size(); ++at) {
            if (!must_stop() || results_.of[at].games() >= experiments_[at].games) continue;
            results_.end = playtest::RunEnd::out_of_time;
        }
        if (stop_requested()) results_.end = playtest::RunEnd::interrupted;
        return std::move(results_);
    }

private:
    void work() {
        try {
            while (!must_stop()) {
                const std::int64_t slice = next_++;
                if (slice >= rounds_ * width_ && !schedule_.fills_the_time) return;
                play(slice / width_, static_cast<std::size_t>(slice % width_));
            }
        } catch (const Abandoned&) {
            return;
        } catch (...) {
            failed_ = true;
            throw;
        }
    }

    void play(std::int64_t round, std::size_t at) {
        const Experiment& experiment = experiments_[at];
        const std::int64_t first = games_before(experiment, round);
        const std::int64_t games = games_before(experiment, round + 1) - first;
        // By the slice's own number, so that a shard has a fair part of every experiment.
        const std::int64_t number = std::min(first, round) + static_cast<std::int64_t>(at);
        if (games == 0 || number % schedule_.shard.count != schedule_.shard.number - 1) return;
        const Result result = play_slice(experiment, {.player_counts = {experiment.players},
                                                      .games = games,
                                                      .first_game = first,
                                                      .seed = experiment.seed,
                                                      .bots = experiment.bots,
                                                      .deadline = deadline_});
        const std::scoped_lock lock(lock_);
        results_.of[at].merge(result);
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
    Results results_;
    double done_ = 0;
    std::int64_t shown_ = 0;
    std::optional<Progress> progress_;
};

} // namespace

void Result::merge(const Result& other) {
    ledger.merge(other.ledger);
    effort += other.effort;
    if (tally && other.tally) tally->merge(*other.tally);
    if (!tally) tally = other.tally;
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
                              {"imagined", result.effort.decisions},
                              {"fallbacks", result.effort.fallbacks}});
    }
    return saved;
}

void add_saved_results(const playtest::Stored& stored, const std::vector<Experiment>& experiments,
                       Results& results) {
    const std::vector<playtest::Stored> parts = stored.items();
    if (parts.size() != experiments.size()) stored.reject("one for each experiment");
    results.of.resize(parts.size());
    for (std::size_t at = 0; at < parts.size(); ++at) {
        Result part{.ledger = Ledger::load(parts[at]["ledger"])};
        if (const playtest::Stored tally = parts[at]["tally"]; tally.present()) {
            tally["players"].whole(experiments[at].players, experiments[at].players);
            part.tally = playtest::Tally::load(tally, *experiments[at].game);
        }
        part.effort.decisions = parts[at]["imagined"].whole();
        part.effort.fallbacks = parts[at]["fallbacks"].whole();
        results.of[at].merge(part);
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

} // namespace playproof::lab
