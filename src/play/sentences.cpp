#include "play/sentences.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::play {
namespace {

using ZoneKind = table::ZoneSpec::Kind;

/// The sentence for a choice at that prompt, such as "{who} bought {what}." for "Buy". "Take a
/// card" may have that of "Take".
const std::string* sentence_for(const Names& names, std::string_view prompt,
                                std::string_view blanks) {
    for (const std::string_view stem : {prompt, prompt.substr(0, prompt.rfind(" a "))}) {
        const bool is_one_noun = std::ranges::count(prompt.substr(stem.size()), ' ') <= 2;
        const std::string* found =
            names.phrases().find(fmt::format("{}: {{who}} {}", stem, blanks));
        if (found && is_one_noun) return found;
    }
    return nullptr;
}

/// What a rival does not see of a choice is only counted: even a label may name a hidden card.
std::string chosen_things(const Names& names, const Step& step, std::span<const Things> options) {
    std::vector<std::optional<table::FaceId>> cards;
    std::vector<std::string> parts;
    for (const Things& option : options) {
        const auto hidden = std::ranges::count_if(option, &Thing::is_hidden_card);
        if (hidden > 0 && !step.is_own) {
            cards.resize(cards.size() + static_cast<std::size_t>(hidden));
        } else if (option.size() == 1 && option[0].face && option[0].key.empty()) {
            cards.push_back(option[0].face);
        } else {
            parts.push_back(names.option(option));
        }
    }
    if (!cards.empty()) parts.insert(parts.begin(), names.cards(cards));
    return names.phrases().list(parts);
}

std::string tell_choice(const Names& names, const Step& step) {
    if (step.is_retold) return {};
    const std::string who = names.player(*step.seat), prompt = names.text(step.text);
    std::span<const Things> options = step.options;
    if (is_stop(options.back())) options = options.first(options.size() - 1);
    if (options.empty()) {
        return step.is_forced
                   ? names.say("{who} had no move for “{prompt}”, and had to pass.",
                               {{"who", who}, {"prompt", prompt}})
                   : names.say("{who} passed on “{prompt}”.", {{"who", who}, {"prompt", prompt}});
    }
    const bool is_open = step.is_own || std::ranges::none_of(options[0], &Thing::is_hidden_card);
    const std::string blanks = options.size() == 1 && is_open ? blanks_of(options[0]) : "";
    const std::string* own = sentence_for(names, step.text, blanks.empty() ? "{what}" : blanks);
    if (own && !blanks.empty()) return fill_with(names, *own, options[0], who);
    const std::string what = chosen_things(names, step, options);
    const Phrasebook::Blanks said{{"who", who}, {"what", what}, {"prompt", prompt}};
    if (own) return fill_blanks(*own, said);
    return step.text.ends_with('?') ? names.say("{who} answered “{prompt}” with {what}.", said)
                                    : names.say("{who} chose {what} for “{prompt}”.", said);
}

std::string cards_of(const Names& names, const Step& step) {
    std::vector<std::optional<table::FaceId>> faces;
    for (const ToldCard& card : step.cards) faces.push_back(card.face);
    faces.resize(static_cast<std::size_t>(step.number));
    return names.cards(faces);
}

std::string tell_move(const Names& names, const Step& step) {
    const table::ZoneSpec& source = names.catalogue().spec(step.from.zone);
    const table::ZoneSpec& target = names.catalogue().spec(step.to.zone);
    if (step.from.zone == step.to.zone && source.kind == ZoneKind::space) return {};
    const std::string cards = cards_of(names, step), from = names.place(step.from);
    std::string to = names.place(step.to);
    if (const table::Spot spot = step.cards[0].is_at; spot.width > 0) {
        to = names.say("{name} ({which})",
                       {{"name", to}, {"which", names.square({spot.x, spot.y})}});
    }
    const std::optional<table::Seat> owner = target.owner ? target.owner : source.owner;
    const std::string who = owner ? names.player(*owner) : "", zone = names.zone(step.to.zone);
    const Phrasebook::Blanks said{
        {"who", who}, {"cards", cards}, {"from", from}, {"to", to}, {"zone", zone}};
    const bool is_from_stock = source.seen_by == table::Visibility::nobody;
    if (source.kind == ZoneKind::box && target.seen_by == table::Visibility::owner)
        return names.say("{who} got {cards}.", said);
    if (source.kind == ZoneKind::box || step.from.zone == step.to.zone)
        return names.say("{cards} went to {to}.", said);
    if (is_from_stock && target.seen_by == table::Visibility::owner)
        return names.say("{who} drew {cards}.", said);
    if (is_for_discards(target) && source.owner && source.owner == owner) {
        return names.say("{who} discarded {cards}.", said);
    }
    if (is_from_stock && !target.owner && step.cards[0].is_up) {
        return names.say("{cards} turned up from {from}.", said);
    }
    if (target.owner && !source.owner && target.columns == 0)
        return names.say("{who} got {cards} from {from}.", said);
    if (target.owner && source.owner == target.owner && target.columns == 0) {
        return names.say("{who} moved {cards} to “{zone}”.", said);
    }
    return names.say("{cards} went from {from} to {to}.", said);
}

std::string tell_shown(const Names& names, const Step& step) {
    const table::Seats all = table::Seats::first(names.catalogue().players);
    if ((step.seats & all).empty()) return {};
    const std::string who = names.players(step.seats), cards = cards_of(names, step),
                      place = names.place(step.to);
    const Phrasebook::Blanks said{{"who", who}, {"cards", cards}, {"place", place}};
    return (step.seats & all) == all ? names.say("Everyone saw {cards} in {place}.", said)
                                     : names.say("{who} saw {cards} in {place}.", said);
}

std::string tell_counters(const Names& names, const Step& step) {
    std::vector<std::string> parts;
    for (const auto& [counter, before, after] : step.counters) {
        const table::CounterSpec& spec = names.catalogue().counters[table::index(counter)];
        const std::string name = names.word(spec.name), was = counter_value(names, spec, before),
                          now = counter_value(names, spec, after);
        const Phrasebook::Blanks said{{"counter", name}, {"was", was}, {"now", now}};
        parts.push_back(spec.is_flag     ? names.say("“{counter}” became {now}", said)
                        : after > before ? names.say("{counter} rose from {was} to {now}", said)
                                         : names.say("{counter} fell from {was} to {now}", said));
    }
    const std::string changes = names.phrases().list(parts);
    if (!step.seat) return names.say("The {changes}.", {{"changes", changes}});
    return names.say("{who}’s {changes}.",
                     {{"who", names.player(*step.seat)}, {"changes", changes}});
}

std::string tell_tokens(const Names& names, const Step& step) {
    const Thing& held = step.options[0][0];
    const std::string holder =
        held.is_hidden_card() ? names.say("a face-down card") : names.thing(held);
    const std::string tokens = fmt::format(
        "{} ×{}", names.component(*names.catalogue().tokens[step.token]), std::abs(step.number));
    const std::string n = std::to_string(step.tokens_now);
    const Phrasebook::Blanks said{{"holder", holder}, {"tokens", tokens}, {"n", n}};
    return step.number > 0 ? names.say("{holder} got {tokens}, making {n}.", said)
                           : names.say("{holder} lost {tokens}, leaving {n}.", said);
}

std::string tell_rolls(const Names& names, const Step& step) {
    const table::Catalogue& catalogue = names.catalogue();
    std::vector<std::string> faces;
    for (const std::int64_t side : step.rolls) {
        faces.push_back(step.die
                            ? names.die_face(catalogue.die_faces[step.die->first_face + side - 1])
                            : std::to_string(side));
    }
    const std::string shown = names.phrases().list(faces);
    return faces.size() == 1 ? names.say("The die showed {faces}.", {{"faces", shown}})
                             : names.say("The dice showed {faces}.", {{"faces", shown}});
}

std::string tell_team(const Names& names, const Step& step) {
    const std::string team = names.word(step.text), who = names.players(step.seats);
    const Phrasebook::Blanks said{{"team", team}, {"who", who}};
    if (step.is_own) {
        return step.seats.empty() ? names.say("Team {team} has nobody left.", said)
                                  : names.say("Team {team} is {who}.", said);
    }
    return step.seats.empty() ? names.say("You left team {team}.", said)
                              : names.say("You joined team {team}.", said);
}

std::string as_sentence(std::string text) {
    const bool is_open = !text.empty() && is_ascii(text.substr(text.size() - 1)) &&
                         std::string_view(".!?:").find(text.back()) == std::string_view::npos;
    if (is_open) text += '.';
    return text;
}

std::string tell_plainly(const Names& names, const Step& step) {
    using Kind = table::Event::Kind;
    const bool was_said = !step.text.empty() &&
                          (step.kind == Kind::moved || step.kind == Kind::shown) &&
                          sentence_for(names, step.text, "{what}");
    if (was_said) return {};
    switch (step.kind) {
    case Kind::round: return names.say("Round {n}", {{"n", std::to_string(step.number)}});
    case Kind::rule: return names.rule(step.text);
    case Kind::chose: return tell_choice(names, step);
    case Kind::moved: return tell_move(names, step);
    case Kind::shown: return tell_shown(names, step);
    case Kind::counter: return tell_counters(names, step);
    case Kind::tokens: return tell_tokens(names, step);
    case Kind::rolled: return tell_rolls(names, step);
    case Kind::team: return tell_team(names, step);
    case Kind::shuffled:
        return names.say("The cards in {place} were shuffled.",
                         {{"place", names.place(step.from)}});
    case Kind::picked:
        return names.say("Chance picked {what}.", {{"what", names.option(step.options[0])}});
    default: return as_sentence(names.text(step.text));
    }
}

} // namespace

std::string tell(const Names& names, const Step& step) {
    std::string text = tell_plainly(names, step);
    if (text.ends_with("!.") || text.ends_with("?.")) text.pop_back();
    const auto opens_it = [&](const Sitter& sitter) {
        return !sitter.name.empty() && text.starts_with(sitter.name);
    };
    if (!text.empty() && text[0] >= 'a' && text[0] <= 'z' &&
        std::ranges::none_of(names.sitters(), opens_it)) {
        text[0] = static_cast<char>(text[0] - 'a' + 'A');
    }
    return text;
}

bool is_for_discards(const table::ZoneSpec& zone) {
    return lower(zone.name).starts_with("discard");
}

std::string counter_value(const Names& names, const table::CounterSpec& counter,
                          std::int64_t value) {
    if (!counter.is_flag) return std::to_string(value);
    return value != 0 ? names.say("yes") : names.say("no");
}

std::string how_many(const Names& names, const table::Picking& picking) {
    if (picking.most == 0) return {};
    const std::string n = std::to_string(picking.picked), next = std::to_string(picking.picked + 1),
                      least = std::to_string(picking.least), most = std::to_string(picking.most);
    const Phrasebook::Blanks said{{"n", n}, {"next", next}, {"least", least}, {"most", most}};
    if (picking.is_ordering)
        return names.say("Choose which comes next: place {next} of {most}.", said);
    if (picking.least == picking.most) return names.say("Choose {most}: {n} so far.", said);
    return picking.least == 0 ? names.say("Choose up to {most}: {n} so far.", said)
                              : names.say("Choose {least} to {most}: {n} so far.", said);
}

} // namespace playproof::play
