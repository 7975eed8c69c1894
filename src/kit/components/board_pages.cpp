#include "base/text.hpp"
#include "kit/components/sheet_run.hpp"
#include "kit/drawing/drawing.hpp"
#include "sheet/poster.hpp"

#include <fmt/core.h>

#include <algorithm>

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
    label.fitted(plain(kit.say("Glue {part} here", {{"part", neighbour}})),
                 aligned(Theme::label(Theme::muted), typeset::Align::centre), sheet::whole(size));
    drawing.add(label.take(), centred_on(size, strip.centre(), upright ? -90 : 0));
}

/// What is drawn on the board itself, in its coordinates.
face::Items seam_marks(const Kit& kit, const sheet::Poster& poster, const sheet::PosterPage& panel,
                       const face::Face& board) {
    Drawing drawing(kit);
    const Rect part = panel.part;
    if (panel.shown.width > part.width) {
        draw_glue_strip(drawing, kit, {part.right(), part.y, sheet::glue_strip, part.height},
                        panel_name(panel.column + 1, panel.row));
    }
    if (panel.shown.height > part.height) {
        draw_glue_strip(drawing, kit, {part.x, part.bottom(), part.width, sheet::glue_strip},
                        panel_name(panel.column, panel.row + 1));
    }
    Path lines;
    if (!board.shape.is_rectangular()) lines = face::cut_outline(board.shape, board.trim());
    for (const Point target : poster.targets) {
        if (face::overlap({target.x, target.y, {}, {}}, part.grown(sheet::tolerance)))
            lines.append(target_at(target));
    }
    Drawing marks(kit);
    marks.cut_line(lines);
    drawing.add(marks.take(), {}, Path::rectangle(panel.shown.grown(3_mm)));
    return drawing.take();
}

/// For every edge of `shown` but those of its glue strips, which need no cutting.
Path edge_ticks(const sheet::PosterPage& panel, Rect shown, const sheet::SheetSide& side) {
    std::vector columns{shown.x};
    std::vector rows{shown.y};
    if (panel.shown.width == panel.part.width) columns.push_back(shown.right());
    if (panel.shown.height == panel.part.height) rows.push_back(shown.bottom());
    return path_of(sheet::ticks_round(shown, columns, rows, side));
}

/// Whether a fold passes through `from` to `to`, on a side of `length` in so many panels.
bool spans_a_fold(Length from, Length to, Length length, int panels) {
    for (int fold = 1; fold < panels; ++fold) {
        const Length at = length * fold / panels;
        if (from < at && at < to) return true;
    }
    return false;
}

} // namespace

std::vector<pdf::Page> board_pages(const Kit& kit, const Deck& board, const face::FacePtr& face,
                                   const std::string& name) {
    const auto poster =
        sheet::tile_board({face->size, board.panels_across, board.panels_down}, kit.settings.sheet);
    if (!poster) return {};
    std::vector<pdf::Page> pages;
    for (const sheet::PosterPage& panel : poster->panels) {
        const auto place = face::Transform::move(panel.origin);
        const Rect ink = panel.shown.grown(1_mm);
        const sheet::SheetSide side{poster->page, {{.ink = place.apply(ink)}}};
        Drawing drawing(kit);
        drawing.add(seam_marks(kit, *poster, panel, *face), place);
        drawing.cut_line(edge_ticks(panel, place.apply(panel.shown), side));
        drawing.footer(side, page_name(kit, name, pages.size(), poster->panels.size()) + " · " +
                                 kit.say("part {part} of {columns} across, {rows} down",
                                         {{"part", panel_name(panel.column, panel.row)},
                                          {"columns", std::to_string(poster->columns)},
                                          {"rows", std::to_string(poster->rows)}}));
        pages.push_back(
            {poster->page,
             {{face, place, Path::rectangle(ink), true}, {drawing.face(poster->page)}}});
    }
    return pages;
}

void note_text_on_folds(const Kit& kit, const PrintEntry& entry) {
    const Deck& board = *entry.deck;
    if (board.panels_across * board.panels_down == 1) return;
    std::vector<std::string> split_lines;
    for (const face::FacePtr& side : {entry.front, entry.back}) {
        for (const face::Leaf& leaf : side ? face::leaves(*side) : std::vector<face::Leaf>()) {
            const auto* text = std::get_if<face::TextItem>(&leaf.item->what);
            const Rect box = leaf.bounds;
            if (!text ||
                (!spans_a_fold(box.x, box.right(), board.size.width, board.panels_across) &&
                 !spans_a_fold(box.y, box.bottom(), board.size.height, board.panels_down)))
                continue;
            const std::string quoted = fmt::format("\"{}\"", trim(text->text()));
            if (std::ranges::count(split_lines, quoted) == 0) split_lines.push_back(quoted);
        }
    }
    if (split_lines.empty()) return;
    kit.diagnostics
        .note(Code::across_fold,
              fmt::format("a fold of board \"{}\" runs through {}", board.id,
                          listed(split_lines, "and")),
              board.place, "move the text onto one panel, or fold the board another way")
        .details.set("deck", board.id);
}

} // namespace playproof::kit
