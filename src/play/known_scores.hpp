#pragma once

#include "rules/match.hpp"
#include "table/view.hpp"

namespace playproof::play {

/// By seat: nothing where the viewer may not know it. Empty if there is no running score.
using Scores = std::vector<std::optional<double>>;

/// Which running scores a seat may be shown. The script's function sees everything, so its result
/// could give away a hand or a role. Trial games tell whether it depends on anything hidden. The
/// real game plays no part in that, so that a score's absence gives nothing away either.
class KnownScores {
public:
    KnownScores(const Game& game, int players);

    Scores of(rules::Match& match, table::Viewpoint viewer) const;

private:
    /// At the pending decision, for the seat that makes it.
    void compare_with_imagined(rules::Match& match, Random& random);

    bool knows_own_ = true, knows_others_ = true;
    std::int64_t effort_ = 0;
};

} // namespace playproof::play
