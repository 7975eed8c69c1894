#pragma once

#include "finished/pdf/cells.hpp"

namespace playproof::finished {

struct Pair {
    const Cell* front = nullptr;
    const Cell* back = nullptr;
    std::optional<Mirror> mirror; ///< nothing if the two are not printed back to back
};

struct Pairing {
    Backs backs = Backs::none;
    std::vector<Pair> pairs; ///< one for each front, in order
    std::string reason;      ///< for people
    bool is_sure = true;
};

/// `duplex` is what the file asks of the print dialog. Throws a Failure if the backs are not where
/// the settings say.
Pairing pair_backs(const std::vector<CardPage>& pages, const std::string& duplex,
                   const Settings& settings, Diagnostics& diagnostics);

/// How the back of a front that lies so must lie, for both to have the same top.
int turn_behind(int front, Mirror mirror);

} // namespace playproof::finished
