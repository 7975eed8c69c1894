#include "kit/components/sheet_run.hpp"
#include "kit/drawing/drawing.hpp"
#include "kit/text/typesetter.hpp"

#include <fmt/core.h>

namespace playproof::kit {
namespace {

constexpr int reach_mm = 10;
/// From the page's centre to each scale. The front's lines run past them.
constexpr Length scale_distance = 24_mm;

std::string signed_number(int number) {
    return number == 0 ? "0" : fmt::format("{}{}", number < 0 ? "−" : "+", std::abs(number));
}

/// `across` is the x scale, which lies above the centre; the y scale lies to its left.
void draw_scale(Drawing& drawing, const Theme& theme, Point centre, bool across) {
    const auto at = [&](Length along, Length out) {
        return across ? Point{centre.x + along, centre.y - scale_distance - out}
                      : Point{centre.x - scale_distance - out, centre.y + along};
    };
    face::Path ticks;
    for (int half = -reach_mm * 2; half <= reach_mm * 2; ++half) {
        const Length along = 0.5_mm * half;
        const Length size = half % 10 == 0 ? 6_mm : half % 2 == 0 ? 4_mm : 2_mm;
        ticks.move_to(at(along, {})).line_to(at(along, size));
        if (half % 10 != 0) continue;
        drawing.fitted(plain(signed_number(half / 2)),
                       aligned(Theme::body(7_pt), typeset::Align::centre),
                       sheet::centred({5_mm, 4_mm}, at(along, 9_mm)));
    }
    drawing.stroke(std::move(ticks), Theme::ink, 0.1_mm);
    drawing.fitted(plain(across ? "x" : "y"),
                   aligned(theme.display(16_pt, theme.accent), typeset::Align::centre),
                   sheet::centred({10_mm, 10_mm}, at(-15_mm, 2_mm)));
}

std::vector<std::string> steps_of(const Kit& kit, bool is_reverse) {
    if (!is_reverse) {
        return {kit.say("Print both pages on one sheet at 100%: {how}. Use the printer and tray "
                        "that you will use for the cards.",
                        {{"how", sides_in_words(kit, sheet::Sides::duplex)}}),
                kit.say("Turn the sheet over, and go on there.")};
    }
    return {
        kit.say("Hold the sheet up to a light, with this side towards you and this text upright."),
        kit.say("The front's upright line shows through the x scale, and its level line through "
                "the y scale. Read both, in millimetres.")};
}

pdf::Page calibration_page(const Kit& kit, bool is_reverse) {
    const Theme theme(kit.settings);
    const Size size = kit.paper();
    const Rect area = text_area(size);
    const Point centre = sheet::whole(size).centre();
    Drawing drawing(kit);
    drawing.fitted(plain(is_reverse ? kit.say("Calibration: back") : kit.say("Calibration: front")),
                   theme.display(22_pt, theme.accent), {area.x, area.y, area.width, 12_mm});
    Length y = area.y + 15_mm;
    int number = is_reverse ? 2 : 0;
    const auto add_step = [&](const std::string& text) {
        drawing.text(plain(fmt::format("{}.", ++number)), Theme::strong(10_pt, theme.accent),
                     {area.x, y}, 6_mm);
        y += drawing.text(plain(text), Theme::body(10_pt), {area.x + 6_mm, y}, area.width - 6_mm) +
             2_mm;
    };
    for (const std::string& step : steps_of(kit, is_reverse)) add_step(step);
    if (is_reverse) {
        for (const bool across : {true, false}) draw_scale(drawing, theme, centre, across);
        y = centre.y + 48_mm;
        add_step(
            kit.say("Pass both readings to every print. For x at +1.5 and y at −0.5 that is:"));
        drawing.fill(face::Path::rectangle({area.x + 6_mm, y, area.width - 6_mm, 10_mm}, 1.5_mm),
                     theme.tint);
        drawing.fitted({{.text = "--offset-x=1.5mm --offset-y=-0.5mm", .font = "Noto Sans Mono"}},
                       Theme::body(10_pt), {area.x + 10_mm, y, area.width - 14_mm, 10_mm});
        drawing.text(
            plain(kit.say("To keep them, write offset_x and offset_y under [print] in game.toml.")),
            Theme::body(10_pt, Theme::muted), {area.x + 6_mm, y + 12_mm}, area.width - 6_mm);
    } else {
        const Length arm = scale_distance + 8_mm;
        drawing.line({centre.x - arm, centre.y}, {centre.x + arm, centre.y}, face::black, 0.3_mm);
        drawing.line({centre.x, centre.y - arm}, {centre.x, centre.y + arm}, face::black, 0.3_mm);
    }
    drawing.footer({size}, page_name(kit, kit.say("Calibration"), is_reverse ? 1 : 0, 2));
    return drawing.page(size);
}

} // namespace

Parts calibration_parts(const Kit& kit, const PrintList& /*entries*/) {
    return {{.pages = {calibration_page(kit, false), calibration_page(kit, true)},
             .sides = sheet::Sides::duplex,
             .advice = kit.say("Only if backs miss their fronts."),
             .in_combined = false}};
}

} // namespace playproof::kit
