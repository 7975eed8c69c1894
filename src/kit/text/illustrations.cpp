#include "kit/text/typesetter.hpp"

#include "face/svg/svg.hpp"

#include <algorithm>

namespace playproof::kit {
namespace {

constexpr Length figure_gap = 3_mm;

/// As it would be with all the room in the world: a card at about half its size, and a picture
/// at 150 dpi, or an SVG's own size.
Size natural_size(const Illustration& figure) {
    if (figure.face) {
        const double scale = figure.face->size.width > 40_mm ? 0.55 : 1;
        return {figure.face->size.width * scale, figure.face->size.height * scale};
    }
    const bool is_svg = figure.picture->format == face::Picture::Format::svg;
    const Length unit = 1_in / (is_svg ? 96 : 150);
    return {unit * figure.picture->width, unit * figure.picture->height};
}

/// The largest at which all the pieces that are shown to scale fit.
double common_scale(const std::vector<Illustration>& row, Size room) {
    double scale = 1;
    for (const Illustration& figure : row) {
        if (!figure.is_to_scale) continue;
        const Size size = figure.face->size;
        scale = std::min({scale, natural_size(figure).width / size.width, room.width / size.width,
                          room.height / size.height});
    }
    return scale;
}

/// Once, however often the picture is shown.
void report_svg_faults(const face::Picture& picture, Diagnostics& diagnostics) {
    const face::SvgPicture* svg = face::as_svg(picture);
    if (!svg) return;
    for (const Diagnostic& fault : svg->faults) {
        const std::vector<Diagnostic>& all = diagnostics.all();
        if (std::ranges::find(all, fault.message, &Diagnostic::message) == all.end())
            diagnostics.add(fault);
    }
}

} // namespace

void Typesetter::figures(const std::vector<Illustration>& row) {
    const auto most = static_cast<std::size_t>(std::max(1.0, width() / 24_mm));
    const std::size_t rows = (row.size() + most - 1) / most;
    if (rows == 0) return;
    const std::size_t across = (row.size() + rows - 1) / rows;
    // On a page the size of a card, a taller row would seldom fit under the text before it.
    const double share = columns_.area.height < 90_mm ? 0.33 : 0.45;
    const Size room{(width() + figure_gap) / static_cast<double>(across) - figure_gap,
                    columns_.area.height * share};
    const double common = common_scale(row, room);
    // Pictures stay with the example that they follow.
    if (!strips_.empty() &&
        (box_start_ ? strips_.size() > *box_start_ : box_end_ == strips_.size()))
        strips_.back().keeps_next = true;
    const auto size_of = [&](const Illustration& figure) {
        if (figure.is_to_scale)
            return Size{figure.face->size.width * common, figure.face->size.height * common};
        const Size size = natural_size(figure);
        const double scale = std::min({1.0, room.width / size.width, room.height / size.height});
        return Size{size.width * scale, size.height * scale};
    };
    const auto caption_style =
        styled(aligned(Theme::body(size_ * 0.82, Theme::muted), typeset::Align::centre));
    for (std::size_t first = 0; first < row.size(); first += across) {
        const auto shown = std::span(row).subspan(first, std::min(across, row.size() - first));
        Length tallest, cell = std::min(room.width, 34_mm), bottom;
        for (const Illustration& figure : shown) {
            tallest = std::max(tallest, size_of(figure).height);
            cell = std::max(cell, shown.size() == 1 ? room.width : size_of(figure).width);
        }
        Drawing drawing(kit_);
        Length x = (width() + figure_gap - (cell + figure_gap) * std::ssize(shown)) / 2;
        for (const Illustration& figure : shown) {
            const Size size = size_of(figure);
            const Point centre{x + cell / 2, tallest - size.height / 2};
            if (figure.face) {
                const Size whole = figure.face->size;
                drawing.component(figure.face,
                                  centred_on(whole, centre, 0, size.width / whole.width));
            } else {
                report_svg_faults(*figure.picture, kit_.diagnostics);
                drawing.add({face::contained(figure.picture, sheet::centred(size, centre))});
            }
            if (!figure.caption.empty()) {
                const Point at{x, tallest + 1.2_mm};
                bottom =
                    std::max(bottom, at.y + drawing.text(figure.caption, caption_style, at, cell));
            }
            x += cell + figure_gap;
        }
        add_drawing(drawing.take(), std::max(bottom, tallest) + 1_mm, 3_mm);
    }
    figures_end_ = strips_.size();
}

} // namespace playproof::kit
