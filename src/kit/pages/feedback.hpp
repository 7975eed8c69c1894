#pragma once

#include "kit/kit.hpp"

#include <array>

// What the feedback form asks, on paper and on a playtester's screen alike.

namespace playproof::kit {

/// Answered from 1, which means `low`, to 5.
struct Rating {
    const char *question, *low, *high;
};

inline constexpr std::array feedback_ratings{
    Rating{"Learning the rules was", "hard", "easy"},
    Rating{"The game felt", "too short", "too long"},
    Rating{"The result came from", "luck", "my choices"},
    Rating{"Between my turns I was", "bored", "absorbed"},
    Rating{"I would play again", "never", "right now"},
};

/// Those that are answered in words: the game's own, and then the usual ones.
std::vector<typeset::RichText> feedback_questions(const Kit& kit);

} // namespace playproof::kit
