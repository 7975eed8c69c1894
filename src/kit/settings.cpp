#include "kit/settings.hpp"

#include "base/table_reader.hpp"
#include "base/text.hpp"
#include "face/geometry.hpp"
#include "game/select.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::kit {
namespace {

class SettingsReader {
public:
    explicit SettingsReader(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

    /// Each table overrides those before it.
    void read(const Node& table) {
        TableReader keys(table, "[print]", diagnostics_);
        read_sheet(keys);
        read_extras(keys);
        keys.finish();
    }

    Settings finish() {
        sheet::Settings& sheet = settings_.sheet;
        settings_.tile_gap =
            gap_.value_or(bleed_.value_or(settings_.guides ? face::full_bleed : 1.5_mm) * 2);
        settings_.tile_bleed = bleed_.value_or(face::full_bleed);
        if (!bleed_ && ((settings_.guides && !gap_) || sheet.paper.fits_the_card)) {
            bleed_ = face::full_bleed;
        }
        sheet.gap = gap_.value_or(bleed_.value_or(Length()) * 2);
        sheet.bleed = bleed_.value_or(std::clamp(sheet.gap / 2, sheet.bleed, face::full_bleed));
        if (sheet.paper.fits_the_card && settings_.sides == sheet::Sides::fold) {
            diagnostics_.refuse(Code::bad_value, "a page that is one card cannot be folded",
                                sides_place_, "choose another paper, or duplex or fronts");
        }
        return settings_;
    }

private:
    template <typename Enum>
    static void choose(TableReader& keys, std::string_view key,
                       const std::vector<std::string>& names, Enum& chosen) {
        if (const auto index = keys.choice(key, names)) chosen = static_cast<Enum>(*index);
    }

    template <typename Target>
    void measure(TableReader& keys, std::string_view key, Length least, Length most, Target& to) {
        const auto length = keys.length(key);
        if (!length) return;
        if (*length >= least - sheet::tolerance && *length <= most + sheet::tolerance) {
            to = *length;
            return;
        }
        diagnostics_.refuse(
            Code::bad_value, fmt::format("\"{}\" cannot be {:g} mm", key, length->mm()),
            keys.place_of(key),
            fmt::format("use a length from {:g}mm to {:g}mm", least.mm(), most.mm()));
    }

    void read_paper(TableReader& keys) {
        const auto typed = keys.text("paper");
        if (!typed) return;
        const auto paper = sheet::parse_paper(*typed);
        // PDF allows no page above 200 inches.
        if (paper && paper->size.height <= 200_in) {
            settings_.sheet.paper = *paper;
            return;
        }
        diagnostics_.refuse(
            Code::bad_value, fmt::format("there is no paper \"{}\"", *typed),
            keys.place_of("paper"),
            fmt::format("use {}, or a size such as 200x300mm", join(sheet::paper_names(), ", ")));
    }

    void read_sheet(TableReader& keys) {
        sheet::Settings& sheet = settings_.sheet;
        read_paper(keys);
        if (const auto index = keys.choice("sides", sides_names())) {
            settings_.sides = static_cast<sheet::Sides>(*index);
            sides_place_ = keys.place_of("sides");
        }
        choose(keys, "flip", flip_names(), sheet.flip);
        choose(keys, "orientation", orientation_names(), sheet.orientation);
        choose(keys, "marks", mark_names(), settings_.marks);
        measure(keys, "margin", {}, 100_mm, sheet.margin);
        measure(keys, "gap", {}, 100_mm, gap_);
        measure(keys, "bleed", {}, face::full_bleed, bleed_);
        measure(keys, "offset_x", -10_mm, 10_mm, sheet.offset.x);
        measure(keys, "offset_y", -10_mm, 10_mm, sheet.offset.y);
        settings_.low_ink = keys.flag("low_ink").value_or(settings_.low_ink);
        settings_.guides = keys.flag("guides").value_or(settings_.guides);
        settings_.stamp = keys.flag("stamp").value_or(settings_.stamp);
    }

    void read_score_pad(const Node& pad) {
        if (pad.value.is_flag()) {
            settings_.score_pad = pad.value.flag();
        } else if (pad.is_table()) {
            TableReader keys(pad, "score_pad", diagnostics_);
            for (const Node* row : keys.texts("rows")) settings_.score_rows.push_back(*row);
            keys.finish();
        } else {
            report_wrong_type(pad, "false, or { rows = [\"Gold\", \"Bonus\"] }", diagnostics_);
        }
    }

    void read_extras(TableReader& keys) {
        measure(keys, "thickness", 0.05_mm, 5_mm, settings_.thickness);
        if (const auto typed = keys.text("accent")) {
            const auto colour = face::parse_colour(*typed);
            if (colour && colour->alpha == 1) {
                settings_.accent = *colour;
            } else {
                diagnostics_.refuse(Code::bad_value,
                                    fmt::format("\"{}\" is not a solid colour", *typed),
                                    keys.place_of("accent"), "write accent = \"#7a3b1e\"");
            }
        }
        if (const auto font = keys.text("heading_font")) {
            settings_.heading_font = *font;
            settings_.heading_font_place = keys.place_of("heading_font");
        }
        for (const Node* card : keys.texts("cover")) settings_.cover.push_back(*card);
        settings_.tuck_box = keys.flag("tuck_box").value_or(settings_.tuck_box);
        settings_.feedback = keys.flag("feedback").value_or(settings_.feedback);
        if (const Node* pad = keys.any("score_pad")) read_score_pad(*pad);
        for (const Node* each : keys.texts("questions")) settings_.questions.push_back(*each);
    }

    Diagnostics& diagnostics_;
    Settings settings_;
    std::optional<Length> gap_, bleed_;
    Place sides_place_;
};

} // namespace

Settings read_settings(const Game& game, const Value::Map& flags, Diagnostics& diagnostics) {
    SettingsReader reader(diagnostics);
    reader.read(game.print);
    Node typed;
    for (const auto& flag : flags) typed.children.push_back({.value = flag.value, .key = flag.key});
    reader.read(typed);
    Settings settings = reader.finish();
    for (const Node& card : settings.cover) {
        find_cards(game.written ? *game.written : game, card.value.text(), card.place, diagnostics);
    }
    return settings;
}

std::vector<std::string> sides_names() { return {"fronts", "duplex", "fold"}; }
std::vector<std::string> flip_names() { return {"long", "short"}; }
std::vector<std::string> orientation_names() { return {"best", "portrait", "landscape"}; }
std::vector<std::string> mark_names() { return {"crosses", "lines", "none"}; }

} // namespace playproof::kit
