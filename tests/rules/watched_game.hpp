#pragma once

#include "base/text.hpp"
#include "rules/play_body.hpp"
#include "table/log.hpp"
#include "table/view.hpp"

namespace playproof::test {

/// One game, begun, with what each of the first two seats is told of it.
struct WatchedGame {
    explicit WatchedGame(Game to_play, int players = 2)
        : game(std::move(to_play)), match(game, players) {
        for (table::Log& log : logs) match.add_listener(log);
        match.start(1);
    }

    /// To seat 1 or 2; 0 hides nothing.
    std::string told(int seat) const {
        std::string text;
        for (const table::LogEntry& entry : logs.at(seat).entries()) text += entry.text + '\n';
        return text;
    }
    std::string seen(int seat) const {
        const auto viewer =
            seat == 0 ? std::nullopt : std::optional(table::id<table::Seat>(seat - 1));
        return join(table::describe_table(match, viewer), "\n");
    }
    std::string offered() const {
        std::vector<std::string> labels;
        for (std::size_t option = 0; option < match.decision().count(); ++option) {
            labels.push_back(match.label(option));
        }
        return join(labels, "; ");
    }

    Game game;
    rules::Match match;
    std::vector<table::Log> logs{table::Log(), table::Log(table::Seat{0}),
                                 table::Log(table::Seat{1})};
};

/// The fault of a script that is only that top level, which must be found before any play.
inline std::string fault_of_declaring(const std::string& top, std::string_view more_toml = {}) {
    const Game game =
        sketch("\n" + top + "\nfunction play() game:finish { winners = {} } end", more_toml);
    rules::Match match(game, 2);
    return match.load_fault() ? first_fault(match) : "";
}

} // namespace playproof::test
