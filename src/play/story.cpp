#include "play/story.hpp"

#include <algorithm>

namespace playproof::play {
namespace {

using Happening = table::Event::Kind;

constexpr std::size_t most_steps = 1'000;
constexpr std::size_t longest_run = 200;

/// Whether a card that the viewer saw move was face up to them before it did.
bool was_face_up(const table::MatchState& match, const table::Event& event,
                 table::Viewpoint viewer) {
    const table::Zone& source = match.table().zone(event.from);
    return viewer.sees(source.seen_by) || source.top_shows ||
           !viewer.sees(match.table().seeing(event.card));
}

} // namespace

void Story::on(const table::Event& event, const table::MatchState& match) {
    switch (event.kind) {
    case Happening::drawn: return;
    case Happening::chose: return add_choice(event, match);
    case Happening::moved: return add_card(event, match);
    case Happening::revealed:
        for (Step& choice : std::exchange(unrevealed_, {})) keep_choice(std::move(choice), match);
        return;
    case Happening::shuffled:
        std::erase_if(chosen_, [&](const auto& each) {
            return match.table().zone_of(each.first) == event.from;
        });
        std::erase_if(put_by_, [&](const auto& each) {
            return match.table().zone_of(each.first) == event.from;
        });
        break;
    default: break;
    }
    if (!viewer_.sees(event.seen_by)) return;
    switch (event.kind) {
    case Happening::shown: return add_card(event, match);
    case Happening::counter: return add_counter(event, match);
    case Happening::tokens: return add_tokens(event, match);
    case Happening::rolled: return add_roll(event);
    default: return add_other(event, match);
    }
}

std::size_t Story::news_begin() const {
    return std::max(begin(), last_own_move_.value_or(first_move_.value_or(end())));
}

std::optional<table::Seat> Story::put_by(table::CardId card) const {
    const auto found = put_by_.find(card);
    return found == put_by_.end() ? std::nullopt : std::optional(found->second);
}

Step& Story::add(Happening kind) {
    if (steps_.size() == most_steps) {
        steps_.pop_front();
        ++dropped_;
    }
    named_by_run_.clear();
    is_run_open_ = true;
    return steps_.emplace_back(Step{kind});
}

Step* Story::open_run(Happening kind) {
    return is_run_open_ && steps_.back().kind == kind ? &steps_.back() : nullptr;
}

void Story::add_choice(const table::Event& event, const table::MatchState& match) {
    const table::Decision& decision = match.decision();
    const bool is_own = viewer_.is(decision.seat) || viewer_.sees_all();
    // The viewer may be sent the story now, so what was told must not grow.
    is_run_open_ = false;
    if (!first_move_) first_move_ = end();
    if (!is_own && decision.secret) return;
    Step choice{.kind = Happening::chose,
                .seat = decision.seat,
                .text = table::shortened(decision.prompt),
                .options = {things_of(match, decision.options[event.number], viewer_)},
                // That a rival had no choice would tell of their hand.
                .is_forced = is_own && decision.count() == 1,
                .is_own = is_own};
    if (!is_own && decision.simultaneous) return unrevealed_.push_back(std::move(choice));

    const bool is_a_move = decision.count() > 1 || !is_stop(choice.options[0]);
    if (is_own && is_a_move) last_own_move_ = end();
    if (decision.picking.picked > 0 && last_pick_ && *last_pick_ >= begin() &&
        step(*last_pick_).options.size() < longest_run) {
        Step& earlier = steps_[*last_pick_ - dropped_];
        choice.options.insert(choice.options.begin(), earlier.options.begin(),
                              earlier.options.end());
        earlier.options.clear();
    }
    choice.is_retold = decision.picking.picked + 1 < decision.picking.most &&
                       !is_stop(choice.options.back()) && choice.options.size() < longest_run;
    last_pick_ = end();
    keep_choice(std::move(choice), match);
}

void Story::keep_choice(Step choice, const table::MatchState& match) {
    for (const Things& option : choice.options) {
        for (const Thing& thing : option) {
            if (thing.kind != table::OptionPart::Kind::card) continue;
            chosen_[table::id<table::CardId>(thing.id)] = {end(), match.result().decisions};
        }
    }
    add(Happening::chose) = std::move(choice);
}

void Story::add_card(const table::Event& event, const table::MatchState& match) {
    const table::Table& lying = match.table();
    const table::Catalogue& catalogue = match.catalogue();
    const bool moves = event.kind == Happening::moved, is_seen = viewer_.sees(event.seen_by);
    const table::ZoneId to = lying.zone_of(event.card), from = moves ? event.from : to;
    const table::Spot spot = lying.cards[table::index(event.card)].spot;
    // A card that is named says itself which pile is its own.
    const auto place = [&](table::ZoneId zone) {
        return whereabouts_of(match, is_seen ? catalogue.whole_of(zone) : zone, viewer_);
    };
    const table::Seats seats = moves ? table::Seats() : event.seen_by;
    const Step* choice = open_run(Happening::chose);
    const bool fills_a_square = choice && spot.width > 0 && square_of(choice->options.back());
    const std::string prompt = fills_a_square ? choice->text : "";
    Step* run = open_run(event.kind);
    if (!run || run->from.zone != place(from).zone || run->to.zone != place(to).zone ||
        run->seats != seats || spot.width > 0) {
        run = &add(event.kind);
        run->from = place(from);
        run->to = place(to);
        run->seats = seats;
    }
    const auto face = is_seen ? std::optional(catalogue.face_id(event.card)) : std::nullopt;
    const auto was_at = spots_.extract(event.card);
    if (spot.width > 0) spots_[event.card] = spot;
    ++run->number;
    if (run->cards.size() < longest_run) {
        run->cards.push_back({face, from, to,
                              moves ? is_seen && was_face_up(match, event, viewer_) : false,
                              viewer_.sees(lying.seeing(event.card)),
                              was_at ? was_at.mapped() : table::Spot(), spot});
    }
    follow_choice(*run, event.card, face, match);
    if (fills_a_square) run->text = prompt;
    if (!moves) return;
    put_by_.erase(event.card);
    if (const auto owner = catalogue.spec(from).owner; owner && is_seen)
        put_by_[event.card] = *owner;
}

/// A chosen card is named only if it turns up alone, or with others that were chosen. Among the
/// rest of a hand, which of them it was is still a secret.
void Story::follow_choice(Step& run, table::CardId card, std::optional<table::FaceId> face,
                          const table::MatchState& match) {
    // Room for the others to choose at the same time, and for a question about its target.
    const std::int64_t recent = match.result().decisions - match.players() - 2;
    const auto chosen = chosen_.extract(card);
    const bool was_chosen =
        chosen && chosen.mapped().step >= begin() && chosen.mapped().decision >= recent;
    if (!was_chosen || (run.number > 1 && run.text.empty())) {
        run.text.clear();
        for (const auto& [choice, named] : std::exchange(named_by_run_, {}))
            set_chosen_face(choice, named, {});
        return;
    }
    const std::size_t choice = chosen.mapped().step;
    run.text = step(choice).text;
    const auto is_unnamed = [&](const Thing& thing) {
        return thing.is_hidden_card() && thing.id == table::index(card);
    };
    const auto holds_it = [&](const Things& option) {
        return std::ranges::any_of(option, is_unnamed);
    };
    if (!face || std::ranges::none_of(step(choice).options, holds_it)) return;
    set_chosen_face(choice, card, face);
    named_by_run_.emplace_back(choice, card);
}

void Story::set_chosen_face(std::size_t step, table::CardId card,
                            std::optional<table::FaceId> face) {
    for (Things& option : steps_[step - dropped_].options) {
        for (Thing& thing : option) {
            if (thing.kind == table::OptionPart::Kind::card && thing.id == table::index(card))
                thing.face = face;
        }
    }
}

void Story::add_counter(const table::Event& event, const table::MatchState& match) {
    const std::optional<table::Seat> owner =
        match.catalogue().counters[table::index(event.counter)].owner;
    Step* run = open_run(Happening::counter);
    if (!run || run->seat != owner ||
        std::ranges::count(run->counters, event.counter, &CounterChange::counter) > 0) {
        run = &add(Happening::counter);
        run->seat = owner;
    }
    run->counters.push_back({event.counter, event.before, event.number});
}

void Story::add_tokens(const table::Event& event, const table::MatchState& match) {
    using Held = table::Holder::Kind;
    using Part = table::OptionPart;
    const Part::Kind kind = event.holder.kind == Held::card   ? Part::Kind::card
                            : event.holder.kind == Held::zone ? Part::Kind::zone
                                                              : Part::Kind::player;
    // A card that was chosen as a target, and then falls, was not played.
    if (kind == Part::Kind::card) chosen_.erase(table::id<table::CardId>(event.holder.id));
    Step& step = add(Happening::tokens);
    step.options = {{thing_of(match, {kind, event.holder.id}, viewer_)}};
    step.number = event.number;
    step.token = event.token;
    step.tokens_now = match.table().tokens_on(event.token, event.holder);
}

void Story::add_roll(const table::Event& event) {
    Step* run = open_run(Happening::rolled);
    if (!run || run->die != event.die || run->number != event.sides ||
        run->rolls.size() == longest_run) {
        run = &add(Happening::rolled);
        run->die = event.die;
        run->number = event.sides;
    }
    run->rolls.push_back(event.number);
}

void Story::add_other(const table::Event& event, const table::MatchState& match) {
    // A fault's message may name hidden cards, and the results table tells the ending.
    if (event.kind == Happening::finished ||
        (event.kind == Happening::fault && !viewer_.sees_all()))
        return;
    if (event.kind == Happening::round && !first_move_) first_move_ = end();
    Step& step = add(event.kind);
    if (event.kind == Happening::round) step.number = event.number;
    if (event.kind == Happening::shuffled) step.from = whereabouts_of(match, event.from, viewer_);
    if (event.kind == Happening::picked) {
        step.options = {things_of(match, (*event.options)[event.number], viewer_)};
    }
    step.text = table::shortened(event.kind == Happening::fault ? match.faults().back().message
                                                                : event.text);
    if (event.kind != Happening::team) return;
    const table::Team& team = match.result().teams[event.number];
    step.text = team.name;
    step.seats = viewer_.knows_of(team);
    step.is_own = viewer_.sees(team.seen_by);
}

} // namespace playproof::play
