#include "rules/scenario_moves.hpp"

#include "base/text.hpp"
#include "rules/scenario_cards.hpp"
#include "table/view.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::rules {
namespace {

/// Its label, and whatever else a designer might call it.
std::vector<std::string> names_of_part(const MatchState& match, OptionPart part) {
    const Catalogue& catalogue = match.catalogue();
    part.key = {};
    std::vector<std::string> names{option_label(match, {&part, 1}, std::nullopt)};
    if (part.kind == OptionPart::Kind::card) {
        const CardFace& face = catalogue.face(id<CardId>(part.id));
        names.insert(names.end(),
                     {face.card->title(), face.card->id, face.deck->id + "/" + face.card->id});
    }
    if (part.kind == OptionPart::Kind::zone) {
        const ZoneSpec& zone = catalogue.spec(id<ZoneId>(part.id));
        names.push_back(zone.name);
        if (zone.kind == ZoneSpec::Kind::space) {
            const MapSpec& map = catalogue.maps[zone.group];
            names.push_back(map.spaces[zone.member].label);
            names.push_back(map.board->id + "/" + zone.name);
        }
        if (zone.kind == ZoneSpec::Kind::pile) {
            const std::vector<Value>& values = catalogue.piles[zone.group].values;
            if (zone.member < values.size()) names.push_back(values[zone.member].to_text());
        }
    }
    if (part.kind == OptionPart::Kind::face) names.push_back(catalogue.die_faces[part.id].card->id);
    if (part.kind == OptionPart::Kind::player) names.push_back(std::to_string(part.id + 1));
    if (part.kind == OptionPart::Kind::flag) names.emplace_back(part.id != 0 ? "true" : "false");
    if (part.kind == OptionPart::Kind::stop) names.insert(names.end(), {"pass", "done"});
    return names;
}

bool part_has_fields(const Catalogue& catalogue, const OptionPart& part, const Value::Map& wanted) {
    if (part.kind == OptionPart::Kind::card || part.kind == OptionPart::Kind::face) {
        const Card& card = part.kind == OptionPart::Kind::card
                               ? *catalogue.face(id<CardId>(part.id)).card
                               : *catalogue.die_faces[part.id].card;
        return has_fields(card.fields, card.id, wanted);
    }
    if (part.kind != OptionPart::Kind::zone) return false;
    const ZoneSpec& zone = catalogue.spec(id<ZoneId>(part.id));
    return zone.kind == ZoneSpec::Kind::space &&
           has_fields(*catalogue.maps[zone.group].spaces[zone.member].fields, zone.name, wanted);
}

bool part_fits(const MatchState& match, const OptionPart& part, const Value& move) {
    if (move.is_map()) return part_has_fields(match.catalogue(), part, move.map());
    const std::string label = lower(move.to_text());
    return std::ranges::any_of(names_of_part(match, part),
                               [&](const std::string& name) { return lower(name) == label; });
}

std::string open_label(const MatchState& match, std::size_t option) {
    return option_label(match, match.decision().options[option], std::nullopt);
}

bool option_fits(const MatchState& match, std::size_t option, const Value& move) {
    const std::span<const OptionPart> parts = match.decision().options[option];
    if (move.is_text()) {
        const std::string label = lower(move.text());
        return lower(open_label(match, option)) == label || lower(match.label(option)) == label ||
               (parts.size() == 1 && part_fits(match, parts[0], move));
    }
    // Each item takes a part of its own.
    std::vector<OptionPart> left(parts.begin(), parts.end());
    for (const Value& item : move.is_list() ? move.list() : Value::List{move}) {
        const auto found = std::ranges::find_if(
            left, [&](const OptionPart& part) { return part_fits(match, part, item); });
        if (found == left.end()) return false;
        left.erase(found);
    }
    return true;
}

std::optional<std::size_t> option_named(const MatchState& match, const Value& move) {
    const std::size_t count = match.decision().count();
    for (std::size_t option = 0; option < count && move.is_text(); ++option) {
        if (open_label(match, option) == move.text()) return option;
    }
    for (std::size_t option = 0; option < count; ++option) {
        if (option_fits(match, option, move)) return option;
    }
    // One part's name will do where it tells an option from all the others.
    std::vector<std::size_t> with_part;
    for (std::size_t option = 0; option < count && count > 1 && move.is_text(); ++option) {
        if (option_fits(match, option, Value::List{move})) with_part.push_back(option);
    }
    return with_part.size() == 1 ? std::optional(with_part[0]) : std::nullopt;
}

/// Where all the options are cards: that the game has no such card at all.
std::optional<Mistake> missing_from_game(const MatchState& match, const Value& move) {
    const std::vector<OptionPart>& parts = match.decision().options.parts;
    const auto cards = std::ranges::count(parts, OptionPart::Kind::card, &OptionPart::kind);
    const auto stops = std::ranges::count(parts, OptionPart::Kind::stop, &OptionPart::kind);
    if (cards == 0 || cards + stops != std::ssize(parts)) return std::nullopt;
    if (move.is_text()) {
        const bool is_stop = lower(move.text()) == "pass" || lower(move.text()) == "done";
        return is_stop ? std::nullopt : missing_card(match.catalogue(), move.text());
    }
    for (const auto& [field, value] : move.is_map() ? move.map() : Value::Map{}) {
        if (auto missing = missing_value(match.catalogue(), field, value)) return missing;
    }
    return std::nullopt;
}

} // namespace

std::size_t ScenarioMoves::choose(const MatchState& match) {
    const Decision& decision = match.decision();
    if (decision.seat != last_mover_) last_mover_.reset();
    if (!used_up()) {
        if (const auto option = option_named(match, moves_[next_])) {
            ++next_;
            last_mover_ = decision.seat;
            return *option;
        }
    }
    if (decision.count() > 1) return pause;
    const bool has_nothing_to_do = decision.options.parts.size() == 1 &&
                                   decision.options.parts[0].kind == OptionPart::Kind::stop;
    return !used_up() || makes_forced_moves_ || last_mover_ || has_nothing_to_do ? 0 : pause;
}

std::string ScenarioMoves::describe_next() const {
    return fmt::format("move {}, {}", next_ + 1, moves_[next_].to_toml());
}

std::string ScenarioMoves::hint(const MatchState& match) const {
    std::vector<std::string> labels;
    for (std::size_t option = 0; option < match.decision().count(); ++option) {
        std::string label = fmt::format("\"{}\"", open_label(match, option));
        if (std::ranges::find(labels, label) == labels.end()) labels.push_back(std::move(label));
    }
    std::string hint = "the options are " + listed(labels, "and");
    if (used_up()) return hint;
    const std::optional<Mistake> missing = missing_from_game(match, moves_[next_]);
    if (missing) hint += "; " + missing->message;
    if (missing && missing->hint.starts_with("did you mean")) return hint + ": " + missing->hint;
    const auto close = nearest(moves_[next_].to_toml(), labels);
    return close && !missing && labels.size() > 2
               ? fmt::format("did you mean {}? If not: {}", *close, hint)
               : hint;
}

} // namespace playproof::rules
