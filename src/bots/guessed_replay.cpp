#include "bots/guessed_replay.hpp"

#include <algorithm>

namespace playproof::bots {

using namespace rules;

bool GuessedReplay::run(const Checkpoint* from, std::span<Checkpoint> stops,
                        std::vector<Guess>& guesses, Random& random) {
    guesses_ = &guesses;
    random_ = &random;
    stops_ = stops;
    kept_for_.assign(match_.catalogue().cards.size(), 0);
    shuffle_is_met_.assign(history_.shuffles() + 1, false);
    suspects_.clear();
    reached_ = 0;
    failed_ = arrived_ = false;
    match_.set_chance(this);
    match_.add_listener(*this);
    if (from) {
        observation_ = *from->observation;
        taken_ = from->taken;
        stand_ins_ = from->stand_ins;
        match_.restore(from->world);
    } else {
        observation_ = Observation(seat_);
        taken_ = {};
        stand_ins_.resize(match_.catalogue().cards.size());
        for (std::size_t card = 0; card < stand_ins_.size(); ++card)
            stand_ins_[card] = id<CardId>(card);
    }
    const std::int64_t before = from ? match_.result().decisions : 0;
    if (from) {
        if (const std::size_t next = choose(match_); next != pause) match_.choose(next, this);
    } else {
        match_.start(0, this);
    }
    // Any other pause is at a stop, since a game cannot be saved from inside the rules.
    while (!match_.over() && !failed_ && !stops_.empty()) {
        save(stops_.front());
        stops_ = stops_.subspan(1);
        if (!arrived_) match_.choose(*history_.steps()[reached_].outcome, this);
    }
    match_.remove_listener(*this);
    match_.set_chance(nullptr);
    length_ = match_.result().decisions - before;
    // A game that ended early went wrong before the next open step.
    if (!failed_ && !arrived_) arrives_at(peek(Step::open_choice), 0);
    return arrived_;
}

void GuessedReplay::save(Checkpoint& checkpoint) const {
    match_.save(checkpoint.world);
    checkpoint.observation = observation_;
    checkpoint.stand_ins = stand_ins_;
    checkpoint.taken = taken_;
    --checkpoint.taken[Step::open_choice]; // it is asked again
}

std::uint32_t GuessedReplay::peek(Step::Track track) const {
    const std::vector<std::uint32_t>& steps = history_.track(track);
    return taken_[track] < steps.size() ? steps[taken_[track]] : no_step;
}

std::uint32_t GuessedReplay::take(Step::Track track) {
    const std::uint32_t step = peek(track);
    ++taken_[track];
    return step;
}

bool GuessedReplay::arrives_at(std::uint32_t step, Hash seen) {
    if (failed_) return false;
    const bool is_last = step == no_step;
    reached_ = is_last ? static_cast<std::uint32_t>(history_.steps().size()) : step;
    failed_ = seen != (is_last ? history_.seen_now() : history_.steps()[step].seen_before);
    return !failed_;
}

void GuessedReplay::on(const Event& event, const MatchState& match) {
    observation_.see(event, match);
    if (event.kind != Event::Kind::drawn) return;
    const std::uint32_t step = take(Step::card);
    if (step != no_step && !failed_ && !constraints_.card[step])
        (*guesses_)[step].card = event.card;
}

std::uint32_t GuessedReplay::draw_card(std::span<const CardId> cards) {
    const auto count = static_cast<std::uint32_t>(cards.size());
    const std::uint32_t step = peek(Step::card);
    if (step == no_step) return random_->below(count);
    const std::uint32_t shuffle = history_.steps()[step].shuffle;
    if (!shuffle_is_met_[shuffle]) {
        shuffle_is_met_[shuffle] = true;
        for (const CardId card : constraints_.kept[shuffle])
            kept_for_[index(stand_ins_[index(card)])] = shuffle;
    }
    const auto is_free = [&](CardId card) { return kept_for_[index(card)] != shuffle; };
    std::optional<CardId> wanted = required_at(step);
    if (const auto guess = (*guesses_)[step].card; !wanted && guess && is_free(*guess))
        wanted = guess;
    if (const auto found = wanted ? std::ranges::find(cards, *wanted) : cards.end();
        found != cards.end()) {
        return static_cast<std::uint32_t>(found - cards.begin());
    }
    fitting_.clear();
    for (std::uint32_t outcome = 0; outcome < count; ++outcome) {
        if (is_free(cards[outcome])) fitting_.push_back(outcome);
    }
    if (fitting_.empty()) return random_->below(count);
    return fitting_[random_->below(static_cast<std::uint32_t>(fitting_.size()))];
}

std::optional<CardId> GuessedReplay::required_at(std::uint32_t step) const {
    const std::optional<CardId>& card = constraints_.card[step];
    return card ? std::optional(stand_ins_[index(*card)]) : std::nullopt;
}

void GuessedReplay::accept_a_copy(std::uint32_t step, const Options& options) {
    if (step == no_step || !constraints_.card[step]) return;
    CardId& required = stand_ins_[index(*constraints_.card[step])];
    const Catalogue& catalogue = match_.catalogue();
    for (std::size_t option = 0; option < options.size(); ++option) {
        const std::optional<CardId> copy = hidden_card(match_, options[option], seat_);
        if (!copy || catalogue.face_id(*copy) != catalogue.face_id(required) ||
            match_.table().zone_of(*copy) != match_.table().zone_of(required)) {
            continue;
        }
        std::swap(kept_for_[index(*copy)], kept_for_[index(required)]);
        return std::swap(*std::ranges::find(stand_ins_, *copy), required);
    }
}

std::uint32_t GuessedReplay::take_option(std::uint32_t step, const Options& options) {
    const auto count = static_cast<std::uint32_t>(options.size());
    if (step == no_step || failed_) return random_->below(count);
    const Step& real = history_.steps()[step];
    const Guess& guess = (*guesses_)[step];
    const std::optional<CardId> required = required_at(step);
    fitting_.clear();
    for (std::uint32_t option = 0; option < count; ++option) {
        const std::optional<CardId> card = hidden_card(match_, options[option], seat_);
        if (required && !guess.is_loose && card != required) continue;
        if (real.hash && onlooker_hash(match_, options[option], seat_) != *real.hash) continue;
        const std::vector<CardId>& avoid = constraints_.avoid[step];
        const auto is_it = [&](CardId needed) { return stand_ins_[index(needed)] == card; };
        if (guess.is_loose || std::ranges::none_of(avoid, is_it)) fitting_.push_back(option);
    }
    if (!fitting_.empty()) return fitting_[guess.number % fitting_.size()];
    failed_ = true;
    reached_ = std::max(reached_, step);
    for (std::uint32_t option = 0; option < count; ++option) {
        if (const auto card = hidden_card(match_, options[option], seat_))
            suspects_.push_back(*card);
    }
    return 0;
}

std::uint32_t GuessedReplay::draw(const Draw& draw) {
    if (draw.kind == Draw::Kind::card) return draw_card(draw.cards);
    const bool is_open = draw.seen_by.has(seat_);
    const std::uint32_t step = take(is_open ? Step::open_chance : Step::hidden_chance);
    if (is_open) arrives_at(step, observation_.seen());
    if (step == no_step || failed_) return random_->below(draw.outcomes);
    if (const auto outcome = history_.steps()[step].outcome) return *outcome % draw.outcomes;
    if (draw.kind == Draw::Kind::pick) return take_option(step, *draw.options);
    return (*guesses_)[step].number % draw.outcomes;
}

std::size_t GuessedReplay::choose(const MatchState& match) {
    const Decision& decision = match.decision();
    const bool is_open = !decision.secret || decision.seat == seat_;
    const std::uint32_t step = take(is_open ? Step::open_choice : Step::secret_choice);
    if (is_open && arrives_at(step, observation_.seen_at_decision(match))) {
        arrived_ = step == no_step;
        const bool is_a_stop =
            !stops_.empty() && history_.marks()[stops_.front().mark].steps == step;
        if (arrived_ || is_a_stop) return pause;
        if (decision.seat == seat_) return *history_.steps()[step].outcome;
    }
    if (decision.distinct) accept_a_copy(step, decision.options);
    const std::uint32_t option = take_option(step, decision.options);
    return failed_ ? pause : option;
}

} // namespace playproof::bots
