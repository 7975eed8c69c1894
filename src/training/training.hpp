#pragma once

#include "training/practice.hpp"

#include <chrono>

// Makes the model that `learned` and `expert` play by, from games that it plays against itself.
// Games are played in spells of a fixed size and their lessons are added in a fixed order, so one
// seed gives one model at any number of jobs.

namespace playproof::training {

/// A default training: about half a minute of one core.
constexpr double usual_work = 20e6;

/// Training ends at the first of these that is set and reached.
struct Budget {
    /// In units of about a microsecond. It is counted from what the games did, never by a clock.
    /// A simple game uses less.
    std::optional<double> work;
    std::optional<std::int64_t> games;
    std::optional<double> seconds;
};

struct TrainingPlan {
    std::vector<Course> courses; ///< at least one
    Budget budget{usual_work};
    std::uint64_t seed = 1;
    int jobs = 1;
    const Model* earlier = nullptr; ///< to go on from
    Company company;
    std::string progress; ///< the label of a progress line; empty for none
};

/// Those of the game's player counts at which there is something to learn.
std::vector<Course> courses_of(const Game& game, int jobs);

/// The share of what a few games show that the model has rows for.
double known_share(const Model& model, const Course& course);

/// After a Ctrl-C that a `GracefulStop` caught, it gives what it has.
Model train(const TrainingPlan& plan);

} // namespace playproof::training
