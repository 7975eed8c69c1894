#pragma once

#include "bots/learned/restriction.hpp"
#include "training/lesson.hpp"

namespace playproof::training {

/// A game at one player count.
struct Course {
    const Game* game = nullptr;
    int players = 0;
    double work_per_decision = 1;    ///< that the rules take
    double work_per_game = 1;        ///< likewise, of a random one
    std::int64_t most_decisions = 0; ///< a game that goes on for longer is given up, as lost by all
    bool has_counters = false;
};

/// Plays a few random games to fill in the rest of a course. Nothing if none of them finishes or
/// has a choice to make, and then there is nothing to learn from.
std::optional<Course> survey(const Game& game, int players);

/// Who plays beside the pupil, and how.
struct Company {
    /// Takes all seats but one, which goes round. Null if the pupil takes them all.
    const Model* rival = nullptr;
    /// Beside a rival, the pupil keeps to one of these in each game; without, in some games.
    std::vector<bots::Restriction> restrictions;
    std::vector<bots::Restriction> bars_on_all;
};

/// What one spell of practice is to be.
struct Exercise {
    std::uint64_t seed = 0;
    /// It ends with the game in which either of these is reached.
    std::int64_t decisions = 0, games = 0;
    /// If not, the pupil plays as well as it can and nothing is learnt.
    bool is_lesson = true;
    float advantage_spread = 1;
    float curiosity = 0; ///< the weight of keeping its options open
    float foresight =
        1; ///< how much a move is judged by what came of it, and not by the next value
};

/// Plays one course with a model, and works out how the model should change (actor-critic, with
/// generalised advantage estimation). Give each thread its own.
class Practice : rules::Policy {
public:
    Practice(const Course& course, const Model& pupil, const Company& company);

    /// The lesson depends only on the exercise and the models.
    void run(const Exercise& exercise, Lesson& lesson);

private:
    /// One of the pupil's decisions.
    struct Move {
        bots::Glance glance;
        Row layer;
        table::Seat seat{};
        std::size_t chosen = 0;
        float value = 0;
    };

    std::size_t choose(const table::MatchState& match) override;
    void play_game(Lesson& lesson);
    void pick_restraint();
    std::vector<float> rewards(Lesson& lesson);
    void learn_from_game(std::vector<float> ahead, Lesson& lesson);
    void learn_from(const Move& move, float advantage);

    const Course& course_;
    const Model& model_;
    const Company& company_;
    rules::Match match_;
    bots::Learner pupil_;
    std::optional<bots::Learner> rival_;
    Slopes slopes_;
    bots::Restraint house_;
    Row value_slope_;

    // Of the exercise or the game under way.
    Exercise exercise_;
    Random random_;
    table::Seat own_seat_{}; ///< the pupil's beside a rival, and the one that is restrained
    double waywardness_ = 0; ///< how often the other seats choose at random
    std::optional<bots::Restraint> restraint_;
    std::vector<Move> moves_; ///< the first `made_` of them
    std::size_t made_ = 0, signals_ = 0;
    std::vector<std::uint32_t> options_;
    std::vector<double> scores_;
};

} // namespace playproof::training
