#include "game/option.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof {

std::string PlayerRange::to_text() const {
    return min == max ? std::to_string(min) : fmt::format("{}-{}", min, max);
}

const Value& Option::for_players(std::optional<int> players) const {
    for (const ForPlayers& entry : by_players) {
        if (players && entry.players.holds(*players)) return entry.value;
    }
    return value;
}

std::optional<std::string> Option::objection_to(const Value& candidate) const {
    if (!choices.empty()) {
        if (std::ranges::find(choices, candidate) != choices.end()) return std::nullopt;
        std::vector<std::string> allowed;
        allowed.reserve(choices.size());
        for (const Value& choice : choices) allowed.push_back(choice.to_toml());
        return "it takes " + listed(allowed);
    }
    const bool whole_for_decimal = candidate.is_whole() && value.is_number();
    if (candidate.kind() == value.kind() || whole_for_decimal) return std::nullopt;
    return fmt::format("it takes {}, like its default of {}", value.kind_name(), value.to_toml());
}

} // namespace playproof
