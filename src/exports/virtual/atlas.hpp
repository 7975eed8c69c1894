#pragma once

#include "exports/export_run.hpp"

namespace playproof::exports {

/// One picture that a virtual table cuts into cards, row by row.
struct Atlas {
    kit::PrintList entries;
    int columns = 0, rows = 0;
    std::string fronts; ///< its file
    std::string backs;  ///< a grid like the fronts', or the one back that all share
    bool backs_are_a_grid = false;
};

/// Writes and lists one deck's atlases, each within 10 x 7 cards and 4096 pixels. The last place of
/// each stays free of cards, since Tabletop Simulator may show it for a hidden one.
std::vector<Atlas> write_atlases(ExportRun& run, const kit::PrintList& entries);

/// Writes and lists a token's or board's sides as pictures of their own, and returns their files.
std::vector<std::pair<std::string, std::string>>
write_tiles(ExportRun& run, const kit::PrintList& entries, bool cut_out);

} // namespace playproof::exports
