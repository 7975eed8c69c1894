#include "serve/story_scene.hpp"

#include "play/sentences.hpp"

#include <algorithm>

namespace playproof::serve {
namespace {

using StepKind = table::Event::Kind;

constexpr std::size_t most_log_lines = 300;
constexpr std::size_t most_news = 150, most_cards_in_news = 600;

const char* line_kind(const play::Step& step) {
    switch (step.kind) {
    case StepKind::round: return "round";
    case StepKind::rule: return "rule";
    case StepKind::chose: return "choice";
    case StepKind::fault: return "fault";
    default: return "event";
    }
}

/// Whose line it is, for its colour.
std::optional<table::Seat> seat_of(const play::Step& step, const table::Catalogue& catalogue) {
    if (step.kind != StepKind::moved) return step.seat;
    const std::optional<table::Seat> taker = catalogue.spec(step.to.zone).owner;
    return taker ? taker : catalogue.spec(step.from.zone).owner;
}

Value told_cards(const play::Step& step, ScenePictures& pictures) {
    Value cards = Value::List{};
    for (const play::ToldCard& card : step.cards) {
        cards.push(Value::Map{{"face", card.face ? pictures.card(*card.face) : Value()},
                              {"back", card.face ? pictures.back(*card.face) : Value()},
                              {"from", table::index(card.from)},
                              {"to", table::index(card.to)},
                              {"was_up", card.was_up},
                              {"is_up", card.is_up},
                              {"was_at", spot_entry(card.was_at)},
                              {"is_at", spot_entry(card.is_at)}});
    }
    return cards;
}

Value told_tokens(const play::Step& step, const play::Names& names, ScenePictures& pictures) {
    const play::Thing& holder = step.options[0][0];
    const bool is_player = holder.kind == table::OptionPart::Kind::player;
    const bool is_card = holder.kind == table::OptionPart::Kind::card;
    const Deck& token = *names.catalogue().tokens[step.token];
    return Value::Map{{"name", names.component(token)},
                      {"picture", pictures.token(token)},
                      {"count", step.number},
                      {"seat", is_player ? Value(holder.id + 1) : Value()},
                      {"zone", is_player ? Value() : Value(table::index(holder.where.zone))},
                      {"position", is_card ? Value(holder.position) : Value()},
                      {"design", holder.face ? Value(table::index(*holder.face)) : Value()}};
}

Value told_roll(const play::Step& step, const play::Names& names, ScenePictures& pictures) {
    const table::Catalogue& catalogue = names.catalogue();
    Value faces = Value::List{};
    for (const std::int64_t side : step.rolls) {
        faces.push(step.die
                       ? pictures.die_face(catalogue.die_faces[step.die->first_face + side - 1])
                       : Value::Map{{"label", std::to_string(side)}, {"picture", Value()}});
    }
    const std::string name = step.die ? names.component(*catalogue.game->deck(step.die->id)) : "";
    return Value::Map{{"name", name}, {"sides", step.number}, {"faces", std::move(faces)}};
}

Value news_entry(const play::Step& step, const play::Names& names, ScenePictures& pictures) {
    Value entry = Value::Map{};
    if (step.kind == StepKind::moved) entry.set("moved", told_cards(step, pictures));
    if (step.kind == StepKind::shown) entry.set("shown", told_cards(step, pictures));
    if (step.kind == StepKind::shuffled) entry.set("shuffled", table::index(step.from.zone));
    if (step.kind == StepKind::tokens) entry.set("tokens", told_tokens(step, names, pictures));
    if (step.kind == StepKind::rolled) entry.set("rolled", told_roll(step, names, pictures));
    if (step.kind != StepKind::counter) return entry;
    Value counters = Value::List{};
    for (const auto& [counter, before, after] : step.counters) {
        counters.push(
            Value::Map{{"id", table::index(counter)}, {"before", before}, {"after", after}});
    }
    return entry.set("counters", std::move(counters));
}

/// The latest steps that fit, and none from before a run that was cut short.
std::size_t first_to_play_out(const play::Story& story) {
    std::size_t first = story.end(), cards = 0;
    for (; first > story.news_begin() && story.end() - first < most_news; --first) {
        const play::Step& step = story.step(first - 1);
        cards += step.cards.size();
        if (cards > most_cards_in_news ||
            (!step.cards.empty() && step.number > std::ssize(step.cards)))
            break;
    }
    return first;
}

} // namespace

void add_story(Value& scene, const play::Story& story, const play::Names& names,
               ScenePictures& pictures) {
    const std::size_t first =
        std::max(story.begin(), story.end() - std::min(story.end(), most_log_lines));
    Value lines = Value::List{};
    for (std::size_t at = first; at < story.end(); ++at) {
        const play::Step& step = story.step(at);
        const bool is_idle_heading = step.kind == StepKind::rule && at + 1 < story.end() &&
                                     story.step(at + 1).kind == StepKind::rule;
        std::string text = is_idle_heading ? "" : play::tell(names, step);
        if (text.empty()) continue;
        lines.push(Value::Map{{"kind", line_kind(step)},
                              {"text", std::move(text)},
                              {"step", at},
                              {"forced", step.is_forced && !step.options.empty() &&
                                             play::is_stop(step.options.front())},
                              {"seat", seat_number(seat_of(step, names.catalogue()))}});
    }
    Value news = Value::List{};
    for (std::size_t at = first_to_play_out(story); at < story.end(); ++at) {
        news.push(std::move(news_entry(story.step(at), names, pictures).set("step", at)));
    }
    scene.set("log", std::move(lines)).set("log_start", first);
    scene.set("news", std::move(news)).set("new_from", story.news_begin()).set("told", story.end());
}

} // namespace playproof::serve
