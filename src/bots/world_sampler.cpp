#include "bots/world_sampler.hpp"

#include <algorithm>

namespace playproof::bots {

using namespace rules;

namespace {

/// Up to this many steps, worlds come from plain rejection, which favours none.
constexpr std::size_t short_history = 48;
/// From this many of the seat's decisions on, worlds keep checkpoints.
constexpr std::size_t long_game = 18;
/// What has stayed hidden for this many steps is not looked into again.
constexpr std::size_t longest_doubt = 512;
constexpr int independent_tries = 24;
constexpr int tries_for_the_first = 400, tries_for_each = 30, tries_for_progress = 20;
constexpr int tries_from_a_checkpoint = 24;
/// Mending gives up after this many changes in a row that got no further.
constexpr int patience = 60;
/// The worlds of one decision replay about this many steps between them, at most.
constexpr std::size_t replay_budget = 3'000;
/// Each decision adds to a bot's credit, so its cost is linear even where no world ever fits.
constexpr std::int64_t most_credit = 400'000, credit_per_decision = 20'000;

} // namespace

void WorldSampler::forget() {
    history_.forget();
    hypotheses_.clear();
    widest_mixing_ = Mixing::always;
}

bool WorldSampler::is_certain() {
    const std::size_t steps = history_.steps().size();
    if (steps > certain_at_.steps + longest_doubt) return false;
    effort_->options += static_cast<std::int64_t>(steps - certain_at_.steps);
    constraints_.trace(history_, certain_at_, match_.catalogue().cards.size(),
                       steps <= short_history ? widest_mixing_ : Mixing::choices, 0);
    if (constraints_.is_certain) certain_at_ = history_.marks().back();
    return constraints_.is_certain;
}

std::span<const Snapshot* const> WorldSampler::worlds(const Snapshot& real, std::size_t wanted,
                                                      Random& random, BotEffort& effort) {
    random_ = &random;
    effort_ = &effort;
    const Tape tape = match_.tape();
    effort.steps += static_cast<std::int64_t>(history_.catch_up(tape));
    if (history_.marks().size() == 1) {
        certain_at_ = {};
        credit_ = most_credit;
        for (Hypothesis& hypothesis : hypotheses_) hypothesis.checkpoints.clear();
    }
    worlds_.clear();
    if (is_certain()) {
        worlds_.push_back(&real);
        return worlds_;
    }

    ++effort.decisions;
    credit_ = std::min(credit_ + credit_per_decision, most_credit);
    wanted =
        std::min(wanted, std::max<std::size_t>(replay_budget / (history_.steps().size() + 1), 4));
    hypotheses_.resize(wanted);
    snapshots_.resize(std::max(snapshots_.size(), wanted));
    int tries_left = tries_for_the_first;
    furthest_ = 0;
    for (; worlds_.size() < wanted && find_world(hypotheses_[worlds_.size()], tries_left);
         tries_left += tries_for_each) {
        match_.save(snapshots_[worlds_.size()]);
        worlds_.push_back(&snapshots_[worlds_.size()]);
    }
    effort.worlds += std::ssize(worlds_);
    effort.fallbacks += worlds_.empty() ? 1 : 0;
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
    const std::vector<HistoryMark>& marks = history_.marks();
    const std::size_t passed =
        hypothesis.checkpoints.empty() ? 0 : hypothesis.checkpoints.back().mark + 1;
    from_ = passed == 0 ? HistoryMark() : marks[passed - 1];
    constraints_.trace(history_, from_, match_.catalogue().cards.size(), hypothesis.mixing,
                       hypothesis.salt);

    std::ranges::move(stops_, std::back_inserter(spare_));
    stops_.clear();
    if (marks.size() < long_game) return;
    // Now, and 2, 6, 14 or more decisions back.
    for (std::size_t back = 0; passed + back < marks.size(); back = 2 * back + 2) {
        if (spare_.empty()) spare_.emplace_back();
        stops_.insert(stops_.begin(), std::move(spare_.back()))->mark = marks.size() - 1 - back;
        spare_.pop_back();
    }
}

bool WorldSampler::try_hypothesis(Hypothesis& hypothesis, int& tries_left) {
    --tries_left;
    ++effort_->tries;
    const Checkpoint* from =
        hypothesis.checkpoints.empty() ? nullptr : &hypothesis.checkpoints.back();
    const bool arrived = replay_.run(from, stops_, hypothesis.guesses, *random_);
    const auto read = static_cast<std::int64_t>(history_.steps().size() - from_.steps);
    effort_->steps += replay_.length();
    credit_ -= replay_.length() + read / 16;
    if (credit_ < 0) tries_left = 0;
    if (arrived) keep_checkpoints(hypothesis);
    return arrived;
}

void WorldSampler::keep_checkpoints(Hypothesis& hypothesis) {
    std::vector<Checkpoint>& kept = hypothesis.checkpoints;
    std::ranges::move(stops_, std::back_inserter(kept));
    stops_.clear();
    // One goes if that leaves a gap no wider than the way from there to the present.
    const std::size_t now = history_.marks().size() - 1;
    for (std::size_t at = kept.size(); at-- > 2;) {
        if (kept[at].mark - kept[at - 2].mark > now - kept[at].mark) continue;
        const auto gone = kept.begin() + static_cast<std::ptrdiff_t>(at) - 1;
        spare_.push_back(std::move(*gone));
        kept.erase(gone);
    }
}

/// From the latest, and then from ever earlier ones. Those that it gives up on are dropped.
bool WorldSampler::go_on_from_a_checkpoint(Hypothesis& hypothesis) {
    while (!hypothesis.checkpoints.empty() && credit_ >= 0) {
        go_on_with(hypothesis);
        int tries_left = tries_from_a_checkpoint;
        if (mend(hypothesis, tries_left)) return true;
        spare_.push_back(std::move(hypothesis.checkpoints.back()));
        hypothesis.checkpoints.pop_back();
    }
    return false;
}

bool WorldSampler::find_world(Hypothesis& hypothesis, int& tries_left) {
    Hypothesis fresh;
    if (history_.steps().size() <= short_history) {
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
        if (go_on_from_a_checkpoint(hypothesis)) return true;
        if (credit_ < 0) return false;
        go_on_with(hypothesis);
        if (mend(hypothesis, tries_left)) return true;
    }
    for (int attempt = 0; tries_left > 0 && credit_ >= 0; ++attempt) {
        begin_hypothesis(fresh, attempt % 2 == 0 ? Mixing::choices : Mixing::none);
        if (!mend(fresh, tries_left)) continue;
        hypothesis = std::move(fresh);
        return true;
    }
    return false;
}

/// Changes one guess at a time, keeping each change after which the game gets at least as far.
bool WorldSampler::mend(Hypothesis& hypothesis, int& tries_left) {
    if (try_hypothesis(hypothesis, tries_left)) return true;
    const std::span<Guess> open = std::span(hypothesis.guesses).subspan(from_.steps);
    std::vector<Guess> best(open.begin(), open.end());
    std::vector<CardId> suspects = replay_.suspects();
    std::uint32_t reached = replay_.reached();
    for (int stuck = 0; stuck < patience && tries_left > 0; ++stuck) {
        if (!change_a_guess(hypothesis.guesses, reached, suspects)) break;
        if (try_hypothesis(hypothesis, tries_left)) return true;
        if (replay_.reached() < reached) {
            std::ranges::copy(best, open.begin());
            continue;
        }
        if (replay_.reached() > reached) stuck = 0;
        if (replay_.reached() > furthest_) {
            furthest_ = replay_.reached();
            tries_left += tries_for_progress;
        }
        best.assign(open.begin(), open.end());
        suspects = replay_.suspects();
        reached = replay_.reached();
    }
    return false;
}

bool WorldSampler::change_a_guess(std::vector<Guess>& guesses, std::uint32_t before,
                                  const std::vector<CardId>& suspects) {
    Random& random = *random_;
    const std::vector<Step>& steps = history_.steps();
    const auto any_of = [&](const auto& list) {
        return list[random.below(static_cast<std::uint32_t>(list.size()))];
    };
    std::vector<std::uint32_t> open, blamed, draws, doubtful;
    for (std::uint32_t step = from_.steps; step < steps.size(); ++step) {
        const bool is_draw = steps[step].track == Step::card && !constraints_.card[step];
        if (is_draw) draws.push_back(step);
        if (step > before) continue;
        // A constrained choice is seldom the one at fault.
        if (steps[step].is_hidden && constraints_.card[step]) {
            (random.below(8) == 0 ? open : doubtful).push_back(step);
        } else if (is_draw || steps[step].is_hidden) {
            open.push_back(step);
        }
        if (is_draw && guesses[step].card &&
            std::ranges::count(suspects, *guesses[step].card) > 0) {
            blamed.push_back(step);
        }
    }
    // Then the wrong cards came before the checkpoint.
    if (from_.steps > 0 && !suspects.empty() && blamed.empty()) return false;
    if (open.empty()) open = doubtful;
    if (open.empty()) return false;
    std::uint32_t step = any_of(open);
    if (!blamed.empty() && random.below(4) != 0) {
        step = any_of(blamed);
    } else if (random.below(4) != 0) {
        // What is revealed mostly tells of what was hidden just before.
        std::size_t back = 1;
        while (back < open.size() && random.below(3) != 0) ++back;
        step = open[open.size() - back];
    }
    Guess& guess = guesses[step];
    guess.number = static_cast<std::uint32_t>(random.next());
    guess.is_loose = constraints_.card[step] && !guess.is_loose;
    if (steps[step].track != Step::card) return true;
    const std::uint32_t other = any_of(draws);
    if (other != step && steps[other].shuffle == steps[step].shuffle && random.below(3) != 0) {
        std::swap(guess.card, guesses[other].card);
    } else {
        guess.card.reset();
    }
    return true;
}

} // namespace playproof::bots
