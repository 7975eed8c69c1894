#include "bots/world_sampler.hpp"

#include <algorithm>
#include <map>

namespace playproof::bots {

using namespace rules;

namespace {

/// Up to this many steps, worlds come from plain rejection, which favours none.
constexpr std::size_t short_history = 48;
constexpr int independent_tries = 24;
constexpr int tries_for_the_first = 400, tries_for_each = 30, tries_for_progress = 20;
/// Mending gives up after this many changes in a row that got no further.
constexpr int patience = 60;
/// The worlds of one decision replay about this many steps between them, at most.
constexpr std::size_t replay_budget = 3'000;

} // namespace

void WorldSampler::forget() {
    history_.forget();
    hypotheses_.clear();
    widest_mixing_ = Mixing::always;
}

std::span<const Snapshot* const> WorldSampler::worlds(const Snapshot& real, std::size_t wanted,
                                                      Random& random, BotEffort& effort) {
    random_ = &random;
    effort_ = &effort;
    const Tape tape = match_.tape();
    effort.steps += static_cast<std::int64_t>(history_.catch_up(tape));
    const std::size_t steps = history_.steps().size();
    effort.options += static_cast<std::int64_t>(steps); // each decision reads the whole history
    constraints_.trace(history_, match_.catalogue().cards.size(),
                       steps <= short_history ? widest_mixing_ : Mixing::choices, 0);
    worlds_.clear();
    if (constraints_.is_certain) {
        worlds_.push_back(&real);
        return worlds_;
    }

    ++effort.decisions;
    wanted = std::min(wanted, std::max<std::size_t>(replay_budget / (steps + 1), 4));
    hypotheses_.resize(std::max(hypotheses_.size(), wanted));
    snapshots_.resize(std::max(snapshots_.size(), wanted));
    int tries_left = tries_for_the_first;
    furthest_ = 0;
    for (; worlds_.size() < wanted && find_world(hypotheses_[worlds_.size()], tries_left);
         tries_left += tries_for_each) {
        match_.save(snapshots_[worlds_.size()]);
        worlds_.push_back(&snapshots_[worlds_.size()]);
    }
    effort.worlds += std::ssize(worlds_);
    if (!worlds_.empty()) return worlds_;

    ++effort.fallbacks;
    for (std::size_t world = 0; world < wanted; ++world) {
        match_.restore(real);
        swap_faces();
        match_.save(snapshots_[world]);
        worlds_.push_back(&snapshots_[world]);
    }
    return worlds_;
}

void WorldSampler::begin_hypothesis(Hypothesis& hypothesis, Mixing mixing) {
    hypothesis = {.mixing = mixing, .salt = random_->next()};
    go_on_with(hypothesis);
}

void WorldSampler::go_on_with(Hypothesis& hypothesis) {
    hypothesis.guesses.resize(std::min(hypothesis.guesses.size(), history_.steps().size()));
    while (hypothesis.guesses.size() < history_.steps().size()) {
        hypothesis.guesses.push_back({.number = static_cast<std::uint32_t>(random_->next())});
    }
    constraints_.trace(history_, match_.catalogue().cards.size(), hypothesis.mixing,
                       hypothesis.salt);
}

bool WorldSampler::try_hypothesis(Hypothesis& hypothesis, int& tries_left) {
    --tries_left;
    ++effort_->tries;
    const bool arrived = replay_.run(hypothesis.guesses, *random_);
    effort_->steps += match_.result().decisions;
    return arrived;
}

bool WorldSampler::find_world(Hypothesis& hypothesis, int& tries_left) {
    if (history_.steps().size() <= short_history) {
        Hypothesis fresh;
        for (int attempt = 0; attempt < independent_tries && tries_left > 0; ++attempt) {
            begin_hypothesis(fresh, widest_mixing_);
            if (!try_hypothesis(fresh, tries_left)) continue;
            hypothesis = std::move(fresh);
            return true;
        }
        if (worlds_.empty()) widest_mixing_ = Mixing::choices;
    }
    // The hypothesis that fitted the last decision has most of its guesses right.
    if (!hypothesis.guesses.empty()) {
        if (hypothesis.mixing == Mixing::always) hypothesis.mixing = Mixing::choices;
        go_on_with(hypothesis);
        if (mend(hypothesis, tries_left)) return true;
    }
    for (int attempt = 0; tries_left > 0; ++attempt) {
        begin_hypothesis(hypothesis, attempt % 2 == 0 ? Mixing::choices : Mixing::none);
        if (mend(hypothesis, tries_left)) return true;
    }
    hypothesis.guesses.clear();
    return false;
}

/// Changes one guess at a time, keeping each change after which the game gets at least as far.
bool WorldSampler::mend(Hypothesis& hypothesis, int& tries_left) {
    if (try_hypothesis(hypothesis, tries_left)) return true;
    std::vector<Guess> best = hypothesis.guesses;
    std::vector<CardId> suspects = replay_.suspects();
    std::uint32_t reached = replay_.reached();
    for (int stuck = 0; stuck < patience && tries_left > 0; ++stuck) {
        hypothesis.guesses = best;
        change_a_guess(hypothesis.guesses, reached, suspects);
        if (try_hypothesis(hypothesis, tries_left)) return true;
        if (replay_.reached() < reached) continue;
        if (replay_.reached() > reached) stuck = 0;
        if (replay_.reached() > furthest_) {
            furthest_ = replay_.reached();
            tries_left += tries_for_progress;
        }
        best = hypothesis.guesses;
        suspects = replay_.suspects();
        reached = replay_.reached();
    }
    return false;
}

void WorldSampler::change_a_guess(std::vector<Guess>& guesses, std::uint32_t before,
                                  const std::vector<CardId>& suspects) {
    Random& random = *random_;
    const std::vector<Step>& steps = history_.steps();
    const auto any_of = [&](const auto& list) {
        return list[random.below(static_cast<std::uint32_t>(list.size()))];
    };
    std::vector<std::uint32_t> open, blamed, draws;
    for (std::uint32_t step = 0; step < steps.size(); ++step) {
        const bool is_draw = steps[step].track == Step::card && !constraints_.card[step];
        if (is_draw) draws.push_back(step);
        if (step > before) continue;
        // A constrained choice is seldom the one at fault.
        if (is_draw ||
            (steps[step].is_hidden && (!constraints_.card[step] || random.below(8) == 0))) {
            open.push_back(step);
        }
        if (is_draw && guesses[step].card &&
            std::ranges::count(suspects, *guesses[step].card) > 0) {
            blamed.push_back(step);
        }
    }
    if (open.empty()) return;
    std::uint32_t step = any_of(open);
    if (!blamed.empty() && random.below(4) != 0) {
        step = any_of(blamed);
    } else if (random.below(2) == 0) {
        std::size_t back = 1;
        while (back < open.size() && random.below(3) != 0) ++back;
        step = open[open.size() - back];
    }
    Guess& guess = guesses[step];
    guess.number = static_cast<std::uint32_t>(random.next());
    guess.is_loose = constraints_.card[step] && !guess.is_loose;
    if (steps[step].track != Step::card) return;
    const std::uint32_t other = any_of(draws);
    if (steps[other].shuffle == steps[step].shuffle && random.below(3) != 0) {
        std::swap(guess.card, guesses[other].card);
    } else {
        guess.card.reset();
    }
}

/// The last resort: it leaves the script's own copies of hidden things as they really are.
void WorldSampler::swap_faces() {
    std::map<std::uint32_t, std::vector<CardId>> lost;
    for (std::size_t number = 0; number < match_.catalogue().cards.size(); ++number) {
        const auto card = id<CardId>(number);
        if (history_.lost_in(card) != 0) lost[history_.lost_in(card)].push_back(card);
    }
    for (const auto& [shuffle, cards] : lost) {
        for (auto left = static_cast<std::uint32_t>(cards.size()); left > 1; --left) {
            match_.swap_cards(cards[left - 1], cards[random_->below(left)]);
        }
    }
}

} // namespace playproof::bots
