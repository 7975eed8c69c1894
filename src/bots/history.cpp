#include "bots/history.hpp"

#include <algorithm>

namespace playproof::bots {

using namespace rules;

namespace {

bool begins_with(const std::vector<std::uint32_t>& whole, const std::vector<std::uint32_t>& start) {
    return whole.size() >= start.size() && std::equal(start.begin(), start.end(), whole.begin());
}

} // namespace

void History::forget() {
    has_begun_ = false;
    observation_ = Observation(seat_);
    marks_.clear();
    steps_.clear();
    tracks_ = {};
    card_events_.clear();
    shuffles_ = 0;
    lost_in_.assign(match_.catalogue().cards.size(), 0);
    shuffled_in_ = lost_in_;
    unspent_.clear();
    unrevealed_.clear();
    last_question_ = 0;
}

std::size_t History::catch_up(const Tape& tape) {
    if (!has_begun_ || !begins_with(tape.choices, tape_.choices) ||
        !begins_with(tape.draws, tape_.draws)) {
        forget();
    }
    const std::size_t known = has_begun_ ? tape_.choices.size() : 0;
    tape_ = tape;
    match_.set_chance(this);
    match_.add_listener(*this);
    if (has_begun_) {
        match_.restore(reached_);
        if (const std::size_t next = choose(match_); next != pause) match_.choose(next, this);
    } else {
        // The top level may have shuffled before anyone was listening.
        const Table& table = match_.table_at_start();
        for (std::size_t zone = 0; zone < table.zones.size(); ++zone) {
            if (table.zones[zone].undrawn_to > 0) note_shuffle(table.zones[zone]);
        }
        match_.start(0, this);
    }
    match_.remove_listener(*this);
    match_.set_chance(nullptr);
    has_begun_ = true;
    match_.save(reached_);
    seen_now_ = observation_.seen_at_decision(match_);
    if (marks_.empty() || marks_.back().steps < steps_.size()) {
        marks_.push_back({static_cast<std::uint32_t>(steps_.size()),
                          static_cast<std::uint32_t>(card_events_.size()), shuffles_});
    }
    return tape.choices.size() - known;
}

Step& History::add_step(Step::Track track) {
    tracks_[track].push_back(static_cast<std::uint32_t>(steps_.size()));
    return steps_.emplace_back(Step{track});
}

/// For the last step, which took one of a rival's or chance's options. `continues` says that it
/// belongs with the step before, as the picks of one `choose_many` do.
void History::note_option(const Options& options, std::size_t taken, bool continues) {
    const std::optional<CardId> card = hidden_card(match_, options[taken], seat_);
    if (!card) return;
    steps_.back().is_hidden = true;
    const ZoneId zone = match_.table().zone_of(*card);
    if (!continues)
        std::erase_if(unspent_, [&](const auto& choice) { return choice.first == zone; });
    unspent_.emplace_back(zone, steps_.size() - 1);
}

std::uint32_t History::draw(const Draw& draw) {
    const std::uint32_t outcome = tape_.draws.at(match_.tape().draws.size());
    if (draw.kind == Draw::Kind::card) return outcome;
    const bool saw = draw.seen_by.has(seat_);
    Step& step = add_step(saw ? Step::open_chance : Step::hidden_chance);
    step.seen_before = observation_.seen();
    step.is_hidden = !saw;
    if (draw.kind == Draw::Kind::roll) {
        if (saw) step.outcome = outcome;
    } else {
        if (saw) step.hash = onlooker_hash(match_, (*draw.options)[outcome], seat_);
        note_option(*draw.options, outcome, false);
        if (!step.is_hidden) step.outcome = outcome;
    }
    return outcome;
}

std::size_t History::choose(const MatchState& match) {
    if (match.tape().choices.size() >= tape_.choices.size()) return pause;
    const std::uint32_t taken = tape_.choices[match.tape().choices.size()];
    const Decision& decision = match.decision();
    const bool is_own = decision.seat == seat_;
    Step& step = add_step(decision.secret && !is_own ? Step::secret_choice : Step::open_choice);
    step.seen_before = observation_.seen_at_decision(match);
    const Hash question =
        mix(hash_of(decision.prompt), decision.simultaneous ? SIZE_MAX : index(decision.seat));
    if (is_own) {
        step.outcome = taken;
    } else {
        const Hash hash = onlooker_hash(match, decision.options[taken], seat_);
        step.is_hidden = decision.secret || decision.simultaneous;
        if (!step.is_hidden) step.hash = hash;
        if (decision.simultaneous && !decision.secret)
            unrevealed_.emplace_back(steps_.size() - 1, hash);
        note_option(decision.options, taken, question == last_question_);
    }
    last_question_ = question;
    return taken;
}

void History::note_shuffle(const Zone& zone) {
    CardEvent noted{.kind = CardEvent::Kind::shuffled, .shuffle = ++shuffles_, .cards = zone.cards};
    for (const CardId card : zone.cards) {
        noted.lost_in.push_back(lost_in(card));
        shuffled_in_[index(card)] = shuffles_;
        lost_in_[index(card)] = zone.seen_by.has(seat_) ? 0 : shuffles_;
    }
    card_events_.push_back(std::move(noted));
}

/// For a card that was moved from that zone, or shown in it.
void History::note_card_event(const Event& event, ZoneId from) {
    CardEvent noted{.card = event.card, .seen = event.seen_by.has(seat_)};
    const Zone& zone = match_.table().zone(from);
    const auto choice = std::ranges::find(unspent_, from, &std::pair<ZoneId, std::uint32_t>::first);
    if (choice != unspent_.end() && event.kind == Event::Kind::moved) {
        noted.step = choice->second;
        noted.left = zone.cards;
        unspent_.erase(choice);
    }
    const std::uint32_t shuffle = lost_in(event.card);
    for (std::size_t at = 0; shuffle != 0 && at < zone.cards.size(); ++at) {
        if (at == zone.undrawn_from && at < zone.undrawn_to) at = zone.undrawn_to;
        if (at < zone.cards.size() && zone.cards[at] != event.card &&
            lost_in(zone.cards[at]) == shuffle) {
            noted.cards.push_back(zone.cards[at]);
        }
    }
    if (noted.seen) lost_in_[index(event.card)] = 0;
    if (noted.seen || noted.step != no_step) card_events_.push_back(std::move(noted));
}

void History::on(const Event& event, const MatchState& match) {
    observation_.see(event, match);
    switch (event.kind) {
    case Event::Kind::drawn:
        add_step(Step::card).shuffle = shuffled_in_[index(event.card)];
        card_events_.push_back({CardEvent::Kind::drawn, event.card, lost_in(event.card) == 0,
                                static_cast<std::uint32_t>(steps_.size() - 1)});
        return;
    case Event::Kind::moved: return note_card_event(event, event.from);
    case Event::Kind::shown: return note_card_event(event, match.table().zone_of(event.card));
    case Event::Kind::shuffled: return note_shuffle(match.table().zone(event.from));
    case Event::Kind::revealed:
        for (const auto& [step, hash] : unrevealed_) steps_[step].hash = hash;
        unrevealed_.clear();
        last_question_ = 0;
        return;
    default: return;
    }
}

} // namespace playproof::bots
