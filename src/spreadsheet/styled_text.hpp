#pragma once

#include "game/cell_extras.hpp"
#include "spreadsheet/grid.hpp"

namespace playproof::spreadsheet {

/// A cell's text as it is gathered, piece by piece.
class StyledText {
public:
    void add(std::string_view text, const RunStyle& style);
    /// Drops what the whole text shares, and black and white. Those are the look of the sheet,
    /// and a layout has its own.
    void keep_only_contrasts();
    /// Sets the cell's text, tidied, and its runs.
    void write_to(Cell& cell) const;

private:
    struct Piece {
        std::string text;
        RunStyle style;
    };

    std::vector<Piece> pieces_;
};

/// "RRGGBB", after any "#" or two digits of opacity.
std::optional<std::uint32_t> parse_rgb(std::string_view text);

/// The same runs in `to`, which is `from` with some characters dropped or typed breaks made.
std::vector<StyledRun> moved_runs(std::vector<StyledRun> runs, std::string_view from,
                                  std::string_view to);

} // namespace playproof::spreadsheet
