#include "bots/imagination.hpp"

#include "rules/engine.hpp"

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

void Imagination::forget() {
    history_.forget();
    stories_.clear();
    widest_mixing_ = Mixing::always;
}

std::span<const Snapshot* const> Imagination::worlds(const Snapshot& real, std::size_t wanted,
                                                     Random& random, BotEffort& effort) {
    random_ = &random;
    effort_ = &effort;
    const Tape tape = match_.tape();
    effort.steps += static_cast<std::int64_t>(history_.catch_up(tape));
    const std::size_t steps = history_.steps().size();
    pins_.trace(history_, match_.catalogue().cards.size(),
                steps <= short_history ? widest_mixing_ : Mixing::choices, 0);
    worlds_.clear();
    if (pins_.is_certain) {
        worlds_.push_back(&real);
        return worlds_;
    }

    ++effort.decisions;
    wanted = std::min(wanted, std::max<std::size_t>(replay_budget / (steps + 1), 4));
    stories_.resize(std::max(stories_.size(), wanted));
    snapshots_.resize(std::max(snapshots_.size(), wanted));
    int tries_left = tries_for_the_first;
    furthest_ = 0;
    for (; worlds_.size() < wanted && find_world(stories_[worlds_.size()], tries_left);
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

void Imagination::begin_story(Story& story, Mixing mixing) {
    story = {.mixing = mixing, .salt = random_->next()};
    go_on_with(story);
}

void Imagination::go_on_with(Story& story) {
    story.guesses.resize(std::min(story.guesses.size(), history_.steps().size()));
    while (story.guesses.size() < history_.steps().size()) {
        story.guesses.push_back({.number = static_cast<std::uint32_t>(random_->next())});
    }
    pins_.trace(history_, match_.catalogue().cards.size(), story.mixing, story.salt);
}

bool Imagination::try_story(Story& story, int& tries_left) {
    --tries_left;
    ++effort_->tries;
    const bool arrived = trial_.run(story.guesses, *random_);
    effort_->steps += match_.result().decisions;
    return arrived;
}

bool Imagination::find_world(Story& story, int& tries_left) {
    if (history_.steps().size() <= short_history) {
        Story fresh;
        for (int attempt = 0; attempt < independent_tries && tries_left > 0; ++attempt) {
            begin_story(fresh, widest_mixing_);
            if (!try_story(fresh, tries_left)) continue;
            story = std::move(fresh);
            return true;
        }
        if (worlds_.empty()) widest_mixing_ = Mixing::choices;
    }
    // The story that fitted the last decision has most of its guesses right.
    if (!story.guesses.empty()) {
        if (story.mixing == Mixing::always) story.mixing = Mixing::choices;
        go_on_with(story);
        if (mend(story, tries_left)) return true;
    }
    for (int attempt = 0; tries_left > 0; ++attempt) {
        begin_story(story, attempt % 2 == 0 ? Mixing::choices : Mixing::none);
        if (mend(story, tries_left)) return true;
    }
    story.guesses.clear();
    return false;
}

/// Changes one guess at a time, keeping each change after which the game gets at least as far.
bool Imagination::mend(Story& story, int& tries_left) {
    if (try_story(story, tries_left)) return true;
    std::vector<Guess> best = story.guesses;
    std::vector<CardId> suspects = trial_.suspects();
    std::uint32_t reached = trial_.reached();
    for (int stuck = 0; stuck < patience && tries_left > 0; ++stuck) {
        story.guesses = best;
        change_a_guess(story.guesses, reached, suspects);
        if (try_story(story, tries_left)) return true;
        if (trial_.reached() < reached) continue;
        if (trial_.reached() > reached) stuck = 0;
        if (trial_.reached() > furthest_) {
            furthest_ = trial_.reached();
            tries_left += tries_for_progress;
        }
        best = story.guesses;
        suspects = trial_.suspects();
        reached = trial_.reached();
    }
    return false;
}

void Imagination::change_a_guess(std::vector<Guess>& guesses, std::uint32_t before,
                                 const std::vector<CardId>& suspects) {
    Random& random = *random_;
    const std::vector<Step>& steps = history_.steps();
    const auto any_of = [&](const auto& list) {
        return list[random.below(static_cast<std::uint32_t>(list.size()))];
    };
    std::vector<std::uint32_t> open, blamed, draws;
    for (std::uint32_t step = 0; step < steps.size(); ++step) {
        const bool is_draw = steps[step].track == Step::card && !pins_.card[step];
        if (is_draw) draws.push_back(step);
        if (step > before) continue;
        // A pinned choice is seldom the one at fault.
        if (is_draw || (steps[step].is_hidden && (!pins_.card[step] || random.below(8) == 0))) {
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
    guess.is_loose = pins_.card[step] && !guess.is_loose;
    if (steps[step].track != Step::card) return;
    const std::uint32_t other = any_of(draws);
    if (steps[other].shuffle == steps[step].shuffle && random.below(3) != 0) {
        std::swap(guess.card, guesses[other].card);
    } else {
        guess.card.reset();
    }
}

/// The last resort: it leaves the script's own copies of hidden things as they really are.
void Imagination::swap_faces() {
    std::map<std::uint32_t, std::vector<CardId>> lost;
    for (std::size_t number = 0; number < match_.catalogue().cards.size(); ++number) {
        const auto card = id<CardId>(number);
        if (history_.lost_in(card) != 0) lost[history_.lost_in(card)].push_back(card);
    }
    for (const auto& [shuffle, cards] : lost) {
        for (auto left = static_cast<std::uint32_t>(cards.size()); left > 1; --left) {
            match_.engine().swap_cards(cards[left - 1], cards[random_->below(left)]);
        }
    }
}

} // namespace playproof::bots
