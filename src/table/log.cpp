#include "table/log.hpp"

#include "base/text.hpp"
#include "table/view.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::table {
namespace {

constexpr std::size_t most_entries = 100'000;
constexpr std::size_t most_named = 13;
constexpr std::size_t most_bytes = std::size_t{16} << 20U;

std::string tell_tokens(const Event& event, const MatchState& match, std::optional<Seat> viewer) {
    const Holder holder = event.holder;
    std::string place;
    if (holder.kind == Holder::Kind::card) place = card_label(match, id<CardId>(holder.id), viewer);
    if (holder.kind == Holder::Kind::zone) place = zone_label(match, id<ZoneId>(holder.id), viewer);
    if (holder.kind == Holder::Kind::player) place = seat_label(id<Seat>(holder.id));
    return fmt::format("{}: {:+} {}, now {}", place, event.number,
                       match.catalogue().tokens[event.token]->name,
                       match.table().tokens_on(event.token, holder));
}

std::string tell_counter(const Event& event, const MatchState& match) {
    const CounterSpec& counter = match.catalogue().counters[index(event.counter)];
    const std::string change =
        counter.is_flag ? "" : fmt::format("{:+}, ", event.number - event.before);
    return fmt::format("{}: {}now {}", counter_label(counter), change,
                       counter_text(counter, event.number));
}

std::string tell_team(const Event& event, const MatchState& match, std::optional<Seat> viewer) {
    const Team& team = match.result().teams[event.number];
    if (!viewer || team.seen_by.has(*viewer)) {
        return describe_team({team.name, team.seats, true}, match.players());
    }
    return fmt::format("{} {} team {}", seat_label(*viewer),
                       team.seats.has(*viewer) ? "joins" : "leaves", team.name);
}

std::string tell_roll(const Event& event, const MatchState& match) {
    if (!event.die) return fmt::format("a d{} shows {}", event.sides, event.number);
    return fmt::format("{} shows {}", event.die->name,
                       match.catalogue().die_faces[event.die->first_face + event.number - 1].label);
}

std::string tell_ending(const MatchState& match) {
    const Result& result = match.result();
    const std::vector<std::string> winners = seat_labels(result.winners, match.players());
    std::string text = winners.empty()
                           ? "nobody wins"
                           : listed(winners, "and") + (winners.size() > 1 ? " win" : " wins");
    for (const Team& team : result.teams) {
        if (winners.empty() || team.seats != result.winners) continue;
        text = fmt::format("team {} ({}) wins", team.name, listed(winners, "and"));
    }
    if (!result.reason.empty()) text += ": " + result.reason;
    std::vector<std::string> scores;
    for (const double score : result.scores) scores.push_back(fmt::format("{}", score));
    return scores.empty() ? text : fmt::format("{} (scores {})", text, join(scores, ", "));
}

/// For an event that needs no entry but its own; empty if there is nothing to tell.
std::string tell_event(const Event& event, const MatchState& match, std::optional<Seat> viewer) {
    using Kind = Event::Kind;
    switch (event.kind) {
    case Kind::round: return fmt::format("round {}", event.number);
    case Kind::rule:
    case Kind::note: return std::string(event.text);
    case Kind::shuffled: return zone_label(match, event.from, viewer) + " is shuffled";
    case Kind::rolled: return tell_roll(event, match);
    case Kind::counter: return tell_counter(event, match);
    case Kind::team: return tell_team(event, match, viewer);
    case Kind::picked:
        return "chance picks " + option_label(match, (*event.options)[event.number], viewer);
    case Kind::tokens: return tell_tokens(event, match, viewer);
    case Kind::finished: return tell_ending(match);
    case Kind::shown: {
        const std::vector<std::string> seats = seat_labels(event.seen_by, match.players());
        return fmt::format("{} in {} is shown to {}", match.catalogue().face(event.card).label,
                           zone_label(match, match.table().zone_of(event.card), viewer),
                           std::ssize(seats) == match.players() ? "all"
                           : seats.empty()                      ? "nobody"
                                                                : listed(seats, "and"));
    }
    case Kind::fault: {
        // The message may name hidden cards.
        const Fault& fault = match.faults().back();
        return viewer && !fault.fatal ? ""
                                      : fmt::format("{}: {}", name_of(fault.code), fault.message);
    }
    default: return {};
    }
}

} // namespace

void Log::on(const Event& event, const MatchState& match) {
    if (is_full_ || event.kind == Event::Kind::drawn) return;
    if (event.kind == Event::Kind::moved) return add_move(event, match);
    if (event.kind == Event::Kind::chose) return add_choice(event, match);
    if (event.kind == Event::Kind::revealed) {
        entries_.insert(entries_.end(), unrevealed_.begin(), unrevealed_.end());
        unrevealed_.clear();
        route_.clear();
    }
    if (viewer_ && !event.seen_by.has(*viewer_)) return;
    std::string text = tell_event(event, match, viewer_);
    if (!text.empty()) add(event, match, std::move(text));
}

void Log::add(const Event& event, const MatchState& match, std::string text) {
    route_.clear();
    text = shortened(text);
    bytes_ += text.size();
    entries_.push_back({event.kind, std::move(text), std::nullopt, match.result().rounds,
                        match.result().decisions});
    is_full_ = entries_.size() >= most_entries || bytes_ >= most_bytes;
    if (!is_full_) return;
    entries_.back().kind = Event::Kind::note;
    entries_.back().text = "the rest is too long to tell";
}

void Log::add_move(const Event& event, const MatchState& match) {
    const bool is_named = !viewer_ || event.seen_by.has(*viewer_);
    // A card that is named says itself which pile is its own.
    const auto place = [&](ZoneId zone) {
        return zone_label(match, is_named ? match.catalogue().whole_of(zone) : zone, viewer_);
    };
    std::string route = fmt::format("{} -> {}", place(event.from), place(event.to));
    if (const Spot spot = match.table().cards[index(event.card)].spot; spot.width > 0) {
        route += fmt::format(" at x {} y {}", spot.x, spot.y);
    }
    if (route != route_) {
        add(event, match, {});
        if (is_full_) return;
        route_ = std::move(route);
        moved_.clear();
        moved_unseen_ = 0;
    }
    if (is_named && moved_.size() < most_named) {
        moved_.push_back(match.catalogue().face(event.card).label);
    } else {
        ++moved_unseen_;
    }
    std::string cards = join(moved_, ", ");
    if (moved_unseen_ > 0) {
        cards += moved_.empty() ? counted(moved_unseen_, "card")
                                : fmt::format(" and {} more", moved_unseen_);
    }
    entries_.back().text = fmt::format("{}: {}", cards, route_);
}

void Log::add_choice(const Event& event, const MatchState& match) {
    const Decision& decision = match.decision();
    const bool is_rival = viewer_ && *viewer_ != decision.seat;
    if (is_rival && decision.secret) return;
    const std::span<const OptionPart> option = decision.options[event.number];
    const auto is_hidden = [&](const OptionPart& part) {
        return part.kind == OptionPart::Kind::card &&
               !match.table().seeing(id<CardId>(part.id)).has(*viewer_);
    };
    // Neither a hidden card's position nor a label that may name it is told to a rival.
    const bool hides_a_card = is_rival && std::ranges::any_of(option, is_hidden);
    add(event, match,
        fmt::format("{}, {}: {}", seat_label(decision.seat), decision.prompt,
                    hides_a_card ? "a hidden card" : option_label(match, option, viewer_)));
    entries_.back().seat = decision.seat;
    if (!is_rival || !decision.simultaneous) return;
    unrevealed_.push_back(std::move(entries_.back()));
    entries_.pop_back();
}

} // namespace playproof::table
