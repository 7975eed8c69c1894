#include "kit/drawing/drawing.hpp"
#include "kit/parts.hpp"
#include "sheet/poster.hpp"

#include <fmt/core.h>

namespace playproof::kit {
namespace {

using face::Path;

Path target_at(Point centre) {
    constexpr Length arm = 3_mm;
    return Path::ellipse(sheet::centred({arm, arm}, centre))
        .append(Path::line({centre.x - arm, centre.y}, {centre.x + arm, centre.y}))
        .append(Path::line({centre.x, centre.y - arm}, {centre.x, centre.y + arm}));
}

std::string panel_name(int column, int row) {
    return fmt::format("{}{}", column_letters(column + 1), row + 1);
}

/// Pales a strip, and says which page is glued on it.
void draw_glue_strip(Drawing& drawing, const Kit& kit, Rect strip, const std::string& neighbour) {
    drawing.fill(Path::rectangle(strip.grown(-1_mm)), face::white);
    const bool upright = strip.height > strip.width;
    const Size size = upright ? strip.size().turned() : strip.size();
    Drawing label(kit);
    label.fitted(plain(fmt::format("Glue {} here", neighbour)),
                 aligned(Theme::label(Theme::muted), typeset::Align::centre), sheet::whole(size));
    drawing.add(label.take(), centred_on(size, strip.centre(), upright ? -90 : 0));
}

/// In the board's coordinates.
face::Items panel_marks(const Kit& kit, const sheet::Poster& poster, const sheet::PosterPage& panel,
                        const face::Face& board) {
    Drawing drawing(kit);
    const Rect part = panel.part;
    if (panel.column + 1 < poster.columns) {
        draw_glue_strip(drawing, kit, {part.right(), part.y, sheet::glue_strip, part.height},
                        panel_name(panel.column + 1, panel.row));
    }
    if (panel.row + 1 < poster.rows) {
        draw_glue_strip(drawing, kit, {part.x, part.bottom(), part.width, sheet::glue_strip},
                        panel_name(panel.column, panel.row + 1));
    }
    Path lines = face::cut_outline(board.shape, board.trim());
    for (const Point target : poster.targets) {
        if (face::overlap(sheet::centred({6_mm, 6_mm}, target), panel.shown.grown(3_mm)))
            lines.append(target_at(target));
    }
    if (panel.column > 0) lines.append(Path::line({part.x, {}}, {part.x, board.size.height}));
    if (panel.row > 0) lines.append(Path::line({{}, part.y}, {board.size.width, part.y}));
    Drawing marks(kit);
    marks.cut_line(lines);
    drawing.add(marks.take(), {}, Path::rectangle(panel.shown.grown(3_mm)));
    return drawing.take();
}

} // namespace

std::vector<pdf::Page> board_pages(const Kit& kit, const face::FacePtr& face,
                                   const std::string& name) {
    const auto poster = sheet::tile_board(face->size, kit.settings.sheet);
    if (!poster) return {};
    std::vector<pdf::Page> pages;
    for (const sheet::PosterPage& panel : poster->panels) {
        const auto place = face::Transform::move(panel.origin);
        const Rect ink = panel.shown.grown(1_mm);
        Drawing drawing(kit);
        drawing.add(panel_marks(kit, *poster, panel, *face), place);
        drawing.footer({poster->page, {{.ink = place.apply(ink)}}},
                       fmt::format("{} · part {} of {} across, {} down",
                                   page_name(name, pages.size(), poster->panels.size()),
                                   panel_name(panel.column, panel.row), poster->columns,
                                   poster->rows));
        pages.push_back(
            {poster->page,
             {{face, place, Path::rectangle(ink), true}, {drawing.face(poster->page)}}});
    }
    return pages;
}

} // namespace playproof::kit
