#pragma once

// Which pictures of a folder are cards, of which deck, and with which back. It goes by names alone.

#include "base/diagnostic.hpp"

#include <optional>

namespace playproof::finished {

struct NamedCard {
    std::string name;
    int count = 1;
    fs::path front, back; ///< no back is an empty path
};

struct NamedDeck {
    std::string name;
    std::vector<NamedCard> cards;
    std::string backs; ///< how they were found, for people
};

struct NamedFolder {
    std::vector<NamedDeck> decks;
    std::vector<fs::path> folders;
};

/// Throws a Failure if names contradict one another, or there are too many.
NamedFolder read_names(const fs::path& folder, const Place& named_at, Diagnostics& diagnostics);

} // namespace playproof::finished
