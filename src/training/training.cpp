#include "training/training.hpp"

#include "base/interrupt.hpp"
#include "base/parallel.hpp"
#include "base/terminal.hpp"
#include "training/optimiser.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace playproof::training {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::int64_t progress_steps = 1'000;
/// The spells of one step are played side by side, so this many cores can be used.
constexpr std::size_t spells_per_step = 8;
constexpr std::int64_t decisions_per_spell = 200, most_games_per_spell = 1'000;
constexpr float first_rate = 0.003F, steps_to_warm_up = 20;
/// Some starts settle on a poor plan, so several are tried and the best goes on. The rest are
/// shares of the budget.
constexpr std::uint64_t starts = 3;
constexpr double each_start = 0.07, each_try_out = 0.01;
/// A model with few rows has little to learn.
constexpr double games_per_row = 250, fewest_rows = 100;

/// How much of its budget a training has used.
class Meter {
public:
    explicit Meter(const TrainingPlan& plan) : budget_(plan.budget) {
        if (!plan.progress.empty()) {
            progress_.emplace(plan.progress, progress_steps, Progress::Shown::percent);
        }
    }

    void add(std::span<const Lesson> lessons, std::size_t rows) {
        for (const Lesson& lesson : lessons) {
            work_ += lesson.work;
            games_ += static_cast<double>(lesson.games);
        }
        if (budget_.work) {
            const double enough = games_per_row * std::max(static_cast<double>(rows), fewest_rows);
            used_ = std::max(
                {used_, work_ / *budget_.work, games_ / enough * usual_work / *budget_.work});
        }
        if (budget_.games) used_ = std::max(used_, games_ / static_cast<double>(*budget_.games));
        if (budget_.seconds) {
            const std::chrono::duration<double> spent = Clock::now() - start_;
            used_ = std::max(used_, spent.count() / *budget_.seconds);
        }
        const std::int64_t steps = std::llround(std::min(used_, 1.0) * progress_steps);
        if (progress_) progress_->advance(steps - std::exchange(shown_, steps));
    }

    double used() const { return used_; }
    bool is_below(double share) const { return used_ < share && !stop_requested(); }
    std::int64_t games() const { return std::llround(games_); }

private:
    Budget budget_;
    Clock::time_point start_ = Clock::now();
    double work_ = 0, games_ = 0, used_ = 0;
    std::optional<Progress> progress_;
    std::int64_t shown_ = 0;
};

/// Shares spells of practice among the cores.
class Classroom {
public:
    Classroom(const TrainingPlan& plan, const Model& pupil, Company company, std::uint64_t seed)
        : plan_(plan), pupil_(pupil), company_(std::move(company)), seed_(seed),
          lessons_(spells_per_step),
          desks_(std::min(lessons_.size(), static_cast<std::size_t>(std::max(plan.jobs, 1)))) {}

    /// Each spell is that exercise, with a seed and a course of its own.
    std::span<const Lesson> practise(const Exercise& exercise) {
        parallel_for(lessons_.size(), plan_.jobs, [&](std::size_t spell, int worker) {
            const std::uint64_t number = spells_ + spell;
            const std::size_t course = number % plan_.courses.size();
            auto& desk = desks_[static_cast<std::size_t>(worker)];
            if (desk.size() >= most_open && !desk.contains(course))
                desk.erase(std::prev(desk.end()));
            Practice& practice =
                desk.try_emplace(course, plan_.courses[course], pupil_, company_).first->second;
            Exercise own = exercise;
            own.seed = Random::derive(seed_, number);
            practice.run(own, lessons_[spell]);
        });
        spells_ += lessons_.size();
        return lessons_;
    }

private:
    /// The courses that one thread keeps ready.
    static constexpr std::size_t most_open = 24;

    const TrainingPlan& plan_;
    const Model& pupil_;
    Company company_;
    std::uint64_t seed_;
    std::uint64_t spells_ = 0;
    std::vector<Lesson> lessons_;
    std::vector<std::map<std::size_t, Practice>> desks_; ///< by worker, then by course
};

/// The decisions that one seat makes in a game.
float length_of(std::span<const Lesson> lessons) {
    double decisions = 1, seats = 1;
    for (const Lesson& lesson : lessons) {
        decisions += static_cast<double>(lesson.decisions);
        seats += lesson.seats;
    }
    return static_cast<float>(decisions / seats);
}

/// One model in training.
class Pupil {
public:
    Pupil(const TrainingPlan& plan, std::uint64_t seed)
        : plan_(plan), seed_(seed), model_(plan.earlier ? *plan.earlier : Model()),
          optimiser_(model_, seed) {}
    Pupil(const Pupil&) = delete;
    Pupil& operator=(const Pupil&) = delete;
    ~Pupil() = default;

    /// Until that share of the budget is used. With `cools`, its steps and its curiosity shrink on
    /// the way there.
    void study(Meter& meter, double until, bool cools) {
        Classroom room(plan_, model_, plan_.company, Random::derive(seed_, ++terms_));
        Exercise exercise{.decisions = decisions_per_spell, .games = most_games_per_spell};
        if (terms_ == 1) get_ready(room, exercise, meter);
        const double from = meter.used();
        // Values mislead where much of a game's state lies in its script's variables.
        const bool has_counters = plan_.courses.front().has_counters;
        for (int steps = 1; meter.is_below(until); ++steps) {
            const auto cooled =
                static_cast<float>(cools ? (meter.used() - from) / (until - from) : 0);
            const float warmth = std::min(1.0F, static_cast<float>(steps) / steps_to_warm_up);
            exercise.advantage_spread = optimiser_.advantage_spread();
            // Both are set for a whole game, whatever its length.
            exercise.curiosity = std::clamp(1.3F / length_, 0.025F, 0.3F) * (1 - 0.65F * cooled);
            exercise.foresight =
                std::clamp(1 - (has_counters ? 0.7F : 0.3F) / length_, 0.7F, 0.99F);
            const std::span<const Lesson> lessons = room.practise(exercise);
            optimiser_.step(lessons, first_rate * warmth * (1 - 0.9F * cooled));
            meter.add(lessons, model_.keys().size());
            length_ += (length_of(lessons) - length_) / 100;
        }
    }

    Model& model() { return model_; }

private:
    void get_ready(Classroom& room, const Exercise& exercise, Meter& meter) {
        // The first games tell whether the game is co-operative, and so what a lead is.
        std::span<const Lesson> lessons = room.practise(exercise);
        for (const Lesson& lesson : lessons) model_.reward.is_cooperative &= !lesson.is_divided;
        meter.add(lessons, Model::most_rows);
        lessons = room.practise(exercise);
        optimiser_.get_ready(lessons);
        meter.add(lessons, Model::most_rows);
        length_ = length_of(lessons);
    }

    const TrainingPlan& plan_;
    std::uint64_t seed_;
    Model model_;
    Optimiser optimiser_;
    std::uint64_t terms_ = 0;
    float length_ = 1;
};

/// The mean reward of a model among others like `rival`, until that share of the budget is used.
double try_out(const TrainingPlan& plan, Model model, const Model& rival,
               const bots::Reward& reward, Meter& meter, double until) {
    model.reward = reward;
    Classroom room(plan, model,
                   {.rival = reward.is_cooperative ? nullptr : &rival,
                    .bars_on_all = plan.company.bars_on_all},
                   plan.seed);
    double games = 0, sum = 0;
    do {
        const std::span<const Lesson> lessons =
            room.practise({.decisions = 500, .games = most_games_per_spell, .is_lesson = false});
        for (const Lesson& lesson : lessons) {
            games += lesson.rewards;
            sum += lesson.reward_sum;
        }
        meter.add(lessons, model.keys().size());
    } while (meter.is_below(until));
    return sum / games;
}

std::unique_ptr<Pupil> best_start(const TrainingPlan& plan, Meter& meter) {
    std::unique_ptr<Pupil> best;
    const auto reward_of = [&](Pupil& one, Pupil& other) {
        return try_out(plan, one.model(), other.model(), best->model().reward, meter,
                       meter.used() + each_try_out);
    };
    for (std::uint64_t start = 0; start < starts && (!best || meter.is_below(0.5)); ++start) {
        auto pupil = std::make_unique<Pupil>(plan, Random::derive(plan.seed, start));
        pupil->study(meter, meter.used() + each_start, false);
        if (best) {
            const double newcomer = reward_of(*pupil, *best);
            if (newcomer <= reward_of(*best, *pupil)) continue;
        }
        best = std::move(pupil);
    }
    return best;
}

} // namespace

std::vector<Course> courses_of(const Game& game, int jobs) {
    std::vector<std::optional<Course>> surveyed(game.players.max - game.players.min + 1);
    parallel_for(surveyed.size(), jobs, [&](std::size_t at, int) {
        surveyed[at] = survey(game, game.players.min + static_cast<int>(at));
    });
    std::vector<Course> courses;
    for (const std::optional<Course>& course : surveyed) {
        if (course) courses.push_back(*course);
    }
    return courses;
}

double known_share(const Model& model, const Course& course) {
    const Company alone;
    Lesson lesson;
    Practice(course, model, alone).run({.decisions = 2'000, .games = 50}, lesson);
    const auto known = std::ranges::count_if(lesson.changes, [&](const Lesson::Change& change) {
        return model.find(change.key) != Model::no_row;
    });
    return static_cast<double>(known) / static_cast<double>(lesson.changes.size());
}

Model train(const TrainingPlan& plan) {
    Meter meter(plan);
    std::unique_ptr<Pupil> best =
        plan.earlier ? std::make_unique<Pupil>(plan, plan.seed) : best_start(plan, meter);
    best->study(meter, 1, true);
    Model& model = best->model();
    model.games = (plan.earlier ? plan.earlier->games : 0) + meter.games();
    return std::move(model);
}

} // namespace playproof::training
