#include "layout/tracks.hpp"

#include "base/name_index.hpp"
#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::layout {

std::optional<TrackRange> track_range(const Game& game, const std::string& counter,
                                      const Place& named_at, Diagnostics& diagnostics) {
    const auto refuse = [&](const std::string& why, std::string hint) -> Diagnostic& {
        Diagnostic& refusal = diagnostics.refuse(
            Code::unknown_counter, fmt::format("there is no track for \"{}\": {}", counter, why),
            named_at, std::move(hint));
        refusal.details.set("counter", counter);
        return refusal;
    };
    const std::string example =
        fmt::format("game:counter_each({}, {{ max = 30 }})", Value(counter).to_toml());
    if (!game.rules) {
        refuse("the game has no rules to declare it",
               "add rules = \"rules.lua\" under [game], and in that file " + example);
        return std::nullopt;
    }
    if (!game.counters) {
        refuse("the rules fail as they are read", "`playproof check` says where");
        return std::nullopt;
    }
    const auto found = std::ranges::find(*game.counters, counter, &CounterRange::name);
    if (found == game.counters->end()) {
        refuse("the rules declare no such counter",
               game.counters->empty()
                   ? "declare it at the top of the rules: " + example
                   : suggest(counter, names_of(*game.counters, &CounterRange::name)));
        return std::nullopt;
    }
    const std::int64_t start = found->start.value_or(0);
    const std::int64_t first = found->min.value_or(std::min<std::int64_t>(start, 0));
    const double steps =
        static_cast<double>(found->max.value_or(first)) - static_cast<double>(first) + 1;
    if (found->start && found->max && steps <= most_track_steps)
        return TrackRange{first, *found->max, start};
    Diagnostic& refusal =
        !found->start ? refuse("it is true or false, not a number", "print a token for it instead")
        : !found->max
            ? refuse("the counter has no max", "give it one where it is declared: { max = 30 }")
            : refuse(fmt::format("a track has at most {}", counted(most_track_steps, "step")),
                     "lower its max, or count it with tokens");
    refusal.notes.push_back("declared at " + found->place.to_text());
    return std::nullopt;
}

} // namespace playproof::layout
