#include "rules/scenario_moves.hpp"

#include "base/text.hpp"
#include "table/view.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::rules {
namespace {

/// Its label, and whatever else a designer might call it.
std::vector<std::string> names_of_option(const MatchState& match, std::size_t option) {
    const std::span<const OptionPart> parts = match.decision().options[option];
    std::vector<std::string> names{option_label(match, parts, std::nullopt), match.label(option)};
    if (parts.size() != 1) return names;
    const OptionPart& part = parts[0];
    if (part.kind == OptionPart::Kind::card) {
        const CardFace& face = match.catalogue().face(id<CardId>(part.id));
        names.insert(names.end(),
                     {face.card->title(), face.card->id, face.deck->id + "/" + face.card->id});
    }
    if (part.kind == OptionPart::Kind::zone)
        names.push_back(match.catalogue().spec(id<ZoneId>(part.id)).name);
    if (part.kind == OptionPart::Kind::player) names.push_back(std::to_string(part.id + 1));
    if (part.kind == OptionPart::Kind::flag) names.emplace_back(part.id != 0 ? "true" : "false");
    if (part.kind == OptionPart::Kind::stop) names.insert(names.end(), {"pass", "done"});
    return names;
}

std::optional<std::size_t> option_named(const MatchState& match, const std::string& label) {
    const std::size_t count = match.decision().count();
    for (std::size_t option = 0; option < count; ++option) {
        if (names_of_option(match, option).front() == label) return option;
    }
    for (std::size_t option = 0; option < count; ++option) {
        for (const std::string& name : names_of_option(match, option)) {
            if (lower(name) == lower(label)) return option;
        }
    }
    return std::nullopt;
}

} // namespace

std::size_t ScenarioMoves::choose(const MatchState& match) {
    const Decision& decision = match.decision();
    if (decision.seat != last_mover_) last_mover_.reset();
    if (!used_up()) {
        if (const auto option = option_named(match, labels_[next_])) {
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
    return fmt::format("move {}, \"{}\"", next_ + 1, labels_[next_]);
}

std::string ScenarioMoves::hint(const MatchState& match) const {
    std::vector<std::string> labels;
    for (std::size_t option = 0; option < match.decision().count(); ++option) {
        std::string label = fmt::format("\"{}\"", names_of_option(match, option).front());
        if (std::ranges::find(labels, label) == labels.end()) labels.push_back(std::move(label));
    }
    return "the options are " + listed(labels, "and");
}

} // namespace playproof::rules
