#include "kit/pages/own_lines.hpp"
#include "kit/parts.hpp"
#include "kit/text/typesetter.hpp"

#include <algorithm>

namespace playproof::kit {
namespace {

constexpr Length pad_title = 9_mm;
constexpr Length pad_gap = 9_mm;
constexpr Length least_row = 7_mm;
constexpr int most_columns = 8;

/// A row for names, one for each label, and one for the totals.
void draw_pad(Drawing& drawing, const Kit& kit, std::span<const typeset::RichText> labels,
              Rect box) {
    const Theme theme(kit.settings);
    const int players = kit.game.players.max > 0 ? std::min(kit.game.players.max, most_columns) : 4;
    drawing.fitted(plain(kit.game_name()), theme.display(13_pt, theme.accent),
                   {box.x, box.y, box.width * 0.6, pad_title - 2_mm});
    drawing.fitted(plain("DATE"), aligned(Theme::label(Theme::muted), typeset::Align::right),
                   {box.x, box.y + 2_mm, box.width * 0.76, 4_mm});
    drawing.line({box.x + box.width * 0.77, box.y + 5.5_mm}, {box.right(), box.y + 5.5_mm});

    const Rect grid{box.x, box.y + pad_title, box.width, box.height - pad_title};
    const std::size_t rows = labels.size() + 2;
    const Length row_height = grid.height / static_cast<double>(rows);
    const Length label_width = grid.width * 0.2;
    const face::Path frame = face::Path::rectangle(grid, 1.5_mm);
    Drawing inside(kit);
    for (std::size_t row = 0; row < rows; ++row) {
        const Rect line{grid.x, grid.y + row_height * static_cast<double>(row), grid.width,
                        row_height};
        const bool is_end = row == 0 || row + 1 == rows;
        if (is_end) inside.fill(face::Path::rectangle(line), theme.tint);
        inside.line({line.x, line.y}, {line.right(), line.y});
        inside.fitted(is_end ? plain(row == 0 ? "Player" : "Total") : labels[row - 1],
                      is_end ? Theme::strong(9_pt, theme.accent) : Theme::body(9_pt),
                      {line.x + 2.5_mm, line.y, label_width - 4_mm, line.height});
    }
    for (int column = 0; column < players; ++column) {
        const Length x = grid.x + label_width + (grid.width - label_width) * column / players;
        inside.line({x, grid.y}, {x, grid.bottom()});
    }
    drawing.add(inside.take(), {}, frame);
    drawing.stroke(frame, theme.accent, 0.3_mm);
}

std::vector<typeset::RichText> row_labels(const Kit& kit) {
    auto labels = own_lines(kit, kit.settings.score_rows, &Translation::score_rows, "score_rows");
    if (labels.empty()) labels.resize(6);
    return labels;
}

} // namespace

Parts score_pad_parts(const Kit& kit, const PrintList& /*entries*/) {
    const std::vector<typeset::RichText> all = row_labels(kit);
    const Rect area = text_area(kit.paper());
    const auto most_rows = static_cast<std::size_t>((area.height - pad_title) / least_row) - 2;
    KitPart part{.advice = "Plain paper; a table a game."};
    for (std::size_t first = 0; first < all.size(); first += most_rows) {
        const auto labels = std::span(all).subspan(first, std::min(most_rows, all.size() - first));
        const Length wanted = pad_title + 8_mm * static_cast<double>(labels.size() + 2);
        const int pads =
            std::clamp(static_cast<int>((area.height + pad_gap) / (wanted + pad_gap)), 1, 4);
        const Length step = (area.height + pad_gap) / pads;
        Drawing drawing(kit);
        for (int pad = 0; pad < pads; ++pad) {
            draw_pad(drawing, kit, labels,
                     {area.x, area.y + step * pad, area.width, step - pad_gap});
        }
        draw_page_foot(drawing, kit.paper(), kit.title(), "Score pad");
        part.pages.push_back(drawing.page(kit.paper()));
    }
    return {std::move(part)};
}

} // namespace playproof::kit
