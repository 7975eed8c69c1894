#pragma once

#include "bots/history.hpp"

namespace playproof::bots {

/// Which hidden cards a card that was seen later is taken to be mixed up with.
enum class Mixing : std::uint8_t {
    always,  ///< all that it lay with; a game that reads them by position may refuse many worlds
    choices, ///< those that it was chosen from
    none,
};

/// The cards that hidden steps must give for the seat to see again what it saw. Without them,
/// almost every imagined game would have to be thrown away.
struct Constraints {
    std::vector<std::optional<table::CardId>> card; ///< by step
    std::vector<std::vector<table::CardId>> avoid;  ///< by step: needed where they are
    std::vector<std::vector<table::CardId>> kept;   ///< by shuffle: needed by constrained steps
    /// Nothing is left open: only the real game fits what the seat saw.
    bool is_certain = true;

    /// Follows each seen card backwards. Where the seat cannot tell which of several hidden cards
    /// it was, `salt` decides. It goes back only to `from`, and says nothing of earlier steps.
    void trace(const History& history, HistoryMark from, std::size_t cards, Mixing mixing,
               std::uint64_t salt);

private:
    void trace_move(const CardEvent& event, Mixing mixing, std::uint64_t salt);
    void trace_shuffle(const CardEvent& event, Mixing mixing, std::uint64_t salt);

    /// By real card: the one that must be in its place, at the point that the trace has reached.
    std::vector<std::optional<table::CardId>> wanted_;
    std::vector<bool> in_place_;
};

} // namespace playproof::bots
