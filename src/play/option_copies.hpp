#pragma once

#include "table/view.hpp"

#include <map>

namespace playproof::play {

/// A `distinct` decision offers one card for all its copies. This finds the others: those that the
/// viewer sees beside it, with nothing on them, and that are not on offer themselves.
class OptionCopies {
public:
    /// Of the pending decision.
    OptionCopies(const table::MatchState& match, const table::View& view);

    /// Their positions in the card's zone. None unless the option is one card.
    std::span<const std::size_t> others(std::span<const table::OptionPart> option) const;

private:
    std::map<table::CardId, std::vector<std::size_t>> others_;
};

} // namespace playproof::play
