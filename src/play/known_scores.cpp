#include "play/known_scores.hpp"

#include "bots/world_sampler.hpp"

namespace playproof::play {
namespace {

constexpr int trial_games = 4, moments_per_trial = 4;
constexpr std::size_t worlds_per_moment = 6;
constexpr std::size_t longest_trial = 1'000;
/// In imagined decisions. No further trial game is begun past it.
constexpr std::int64_t effort_for_trials = 60'000;

std::vector<std::size_t> choices_at_random(rules::Match& match, std::uint64_t seed,
                                           Random& random) {
    std::vector<std::size_t> choices;
    for (match.start(seed); !match.over() && choices.size() < longest_trial;) {
        choices.push_back(random.below(static_cast<std::uint32_t>(match.decision().count())));
        match.choose(choices.back());
    }
    return choices;
}

} // namespace

KnownScores::KnownScores(const Game& game, int players) {
    rules::Match match(game, players);
    Random random(1);
    for (int trial = 0; trial < trial_games && effort_ < effort_for_trials; ++trial) {
        if (!match.has_running_score() || (!knows_own_ && !knows_others_)) return;
        const std::uint64_t seed = random.next();
        const std::vector<std::size_t> choices = choices_at_random(match, seed, random);
        if (!match.faults().empty() && match.faults().back().costly) effort_ = effort_for_trials;
        match.start(seed);
        std::size_t made = 0;
        for (int moment = 0; moment < moments_per_trial && !choices.empty(); ++moment) {
            // Somewhere in each quarter, so that the seats take turns at it.
            const auto within = random.below(static_cast<std::uint32_t>(choices.size()));
            const std::size_t until = (choices.size() * moment + within) / moments_per_trial;
            while (made < until) match.choose(choices[made++]);
            compare_with_imagined(match, random);
        }
    }
}

void KnownScores::compare_with_imagined(rules::Match& match, Random& random) {
    std::vector<double> real, imagined;
    if (!knows_own_ && !knows_others_) return;
    if (!match.running_scores(real)) {
        knows_own_ = knows_others_ = false;
        return;
    }
    const table::Seat viewer = match.decision().seat;
    bots::WorldSampler sampler(match, viewer);
    bots::BotEffort effort;
    rules::Snapshot room;
    const rules::Lookahead lookahead(match, room);
    const auto worlds = sampler.worlds(room, worlds_per_moment, random, effort);
    if (worlds.empty()) knows_others_ = false;
    for (const rules::Snapshot* world : worlds) {
        match.restore(*world);
        const bool failed = match.running_scores_in_place(imagined).has_value();
        for (std::size_t seat = 0; seat < real.size(); ++seat) {
            if (!failed && imagined[seat] == real[seat]) continue;
            (seat == table::index(viewer) ? knows_own_ : knows_others_) = false;
        }
    }
    effort_ += effort.steps;
}

Scores KnownScores::of(rules::Match& match, table::Viewpoint viewer) const {
    std::vector<double> real;
    if (match.over() || (!viewer.sees_all() && !knows_own_ && !knows_others_) ||
        !match.running_scores(real)) {
        return {};
    }
    Scores scores(real.begin(), real.end());
    if (viewer.sees_all()) return scores;
    for (std::size_t seat = 0; seat < scores.size(); ++seat) {
        // An onlooker at a shared screen may be that seat, or any other.
        const bool is_known = viewer.is(table::id<table::Seat>(seat)) ? knows_own_
                              : viewer.sees(~table::Seats(table::id<table::Seat>(seat)))
                                  ? knows_others_
                                  : knows_own_ && knows_others_;
        if (!is_known) scores[seat].reset();
    }
    // A hidden counter is secret even if a good memory could work it out, and may be the score.
    for (const table::CounterSpec& counter : match.catalogue().counters) {
        if (viewer.sees(counter.seen_by)) continue;
        for (std::size_t seat = 0; seat < scores.size(); ++seat) {
            if (!counter.owner || table::index(*counter.owner) == seat) scores[seat].reset();
        }
    }
    return scores;
}

} // namespace playproof::play
