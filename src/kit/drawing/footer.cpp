#include "kit/drawing/drawing.hpp"

#include <fmt/core.h>

namespace playproof::kit {
namespace {

constexpr Length ruler_room = 62_mm;

/// Ends at `right`. It is in inches on paper that is measured in them.
void draw_ruler(Drawing& drawing, const Kit& kit, Length right, const sheet::Paper& paper) {
    const bool in_inches = paper.size.width == 8.5_in || paper.size.width == 11_in;
    const Length length = in_inches ? 2_in : 50_mm;
    const int steps = in_inches ? 8 : 10;
    const Length left = right - length;
    const Length base = sheet::footer_height - 0.4_mm;
    face::Path path = face::Path::line({left, base}, {right, base});
    for (int step = 0; step <= steps; ++step) {
        const Length x = left + length * step / steps;
        const bool is_whole = step % (in_inches ? 4 : 2) == 0;
        path.move_to({x, base}).line_to({x, base - (is_whole ? 2_mm : 1_mm)});
    }
    drawing.stroke(std::move(path), Theme::ink, 0.15_mm);
    drawing.fitted(plain(in_inches ? kit.say("2 in") : "50 mm"),
                   aligned(Theme::body(5.5_pt, Theme::muted), typeset::Align::right),
                   {left - 10_mm, {}, 9_mm, sheet::footer_height});
}

} // namespace

bool Drawing::footer(const sheet::SheetSide& side, const std::string& what,
                     const sheet::Paper* own_paper) {
    const auto strip = sheet::footer_strip(side);
    if (!strip) return false;
    const Size size = strip->sideways ? strip->area.size().turned() : strip->area.size();
    const bool has_ruler = size.width > ruler_room * 2;
    const sheet::Paper& paper = own_paper ? *own_paper : kit_.settings.sheet.paper;
    const std::string paper_name =
        paper.name == "A4 or Letter" ? kit_.say("A4 or Letter") : paper.name;
    Drawing words(kit_);
    typeset::TextStyle style = aligned(Theme::body(6_pt, Theme::muted), typeset::Align::left);
    style.line_height = 1.2;
    style.wrap = false;
    words.fitted({{.text = kit_.title(), .bold = true},
                  {.text = fmt::format(" · {} · {}", what,
                                       kit_.say("{paper} at 100%", {{"paper", paper_name}}))}},
                 style, {{}, {}, size.width - (has_ruler ? ruler_room : Length()), size.height});
    if (has_ruler) draw_ruler(words, kit_, size.width, paper);
    add(words.take(), centred_on(size, strip->area.centre(), strip->sideways ? -90 : 0));
    return true;
}

pdf::Page blank_reverse(const Kit& kit, Size size) {
    Drawing drawing(kit);
    drawing.fitted(
        plain(kit.say("This side is left empty, so that the next page starts a new sheet.")),
        aligned(Theme::body(6_pt, Theme::muted), typeset::Align::centre),
        {size.width * 0.1, size.height - 8_mm, size.width * 0.8, 3_mm});
    return drawing.page(size);
}

std::string page_name(const Kit& kit, std::string_view title, std::size_t index,
                      std::size_t count) {
    return kit.say(
        "{title}, page {n} of {pages}",
        {{"title", title}, {"n", std::to_string(index + 1)}, {"pages", std::to_string(count)}});
}

} // namespace playproof::kit
