#pragma once

#include "bots/observation.hpp"

#include "base/random.hpp"
#include "rules/match.hpp"

#include <map>
#include <optional>

namespace playproof::bots {

/// Thinking through every decision of an endless game would take hours. So once a game has gone on
/// for far longer than random ones do, bots repeat their earlier choices until it ends or meets its
/// limit. Random choices would instead end a game that good play drags out, and hide that fault.
class Patience {
public:
    explicit Patience(rules::Match& match) : match_(match) {}

    void begin() { habits_.clear(); }
    /// At a decision, after `thought` in this game. It leaves the match as it was.
    bool is_spent(std::int64_t thought);
    /// Notes the answer to the pending decision.
    void remember(std::size_t option);
    /// The seat's last answer to this prompt, if that is on offer; else any.
    std::size_t repeat(Random& random) const;

private:
    struct Habit {
        std::size_t position = 0;
        Hash option = 0;
    };

    /// The decisions of the longest of a few random games that finish; nothing if all are endless.
    std::optional<std::int64_t> usual_length();

    rules::Match& match_;
    std::optional<std::int64_t> decisions_allowed_;
    std::map<std::pair<table::Seat, Hash>, Habit> habits_; ///< by seat and prompt
};

} // namespace playproof::bots
