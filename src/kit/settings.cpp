#include "kit/settings.hpp"

#include "base/key_reader.hpp"
#include "base/text.hpp"
#include "face/geometry.hpp"
#include "game/built_in.hpp"
#include "game/select.hpp"
#include "kit/sell_sheet_keys.hpp"
#include "sheet/label_sheet.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::kit {
namespace {

const Form length_form{.schema = "length"};
const Form labels_form{.schema = "string | table", .table = &sheet::template_keys};
const KeySet score_pad_keys{"score_pad", {{"rows", form::texts, "The name of each row."}}};
const Form score_pad_form{.schema = "boolean | table", .table = &score_pad_keys};
const Form sell_sheet_form{.schema = "boolean | table", .table = &sell_sheet_keys};
const Form amount_form{.schema = "number | string"};
constexpr SuchAs page_layout_names{built_in_page_layouts};
const KeySet page_layout_keys{
    "page_layouts",
    {{"cover", form::text, "The cover's layout.", page_layout_names},
     {"box", form::text, "The layout of the box's six panels.", page_layout_names},
     {"score_pad", form::text, "The score pad's layout.", page_layout_names},
     {"feedback", form::text, "The feedback form's layout.", page_layout_names},
     {"sell_sheet", form::text, "The sell sheet's layout.", page_layout_names},
     {"title_band", form::text,
      "The layout of the band that heads the rulebook and the release notes.", page_layout_names}}};

} // namespace

const KeySet sell_sheet_keys{
    "sell_sheet",
    {{"pitch", form::text, "A paragraph on how it plays."},
     {"hooks", form::texts, "What sets it apart: a line for each point."},
     {"minutes", amount_form, R"(How long a game takes: `30`, or `"30-45"`.)"},
     {"age", form::whole, "The youngest player's age.", Between{1, 99}},
     {"contact", form::text, "How to reach you.", Otherwise{"the game's `credit`"}},
     {"link", form::text, "A web address, printed with its QR code."}}};

const KeySet print_keys{
    "print",
    {{"paper", form::text, "[A paper](#paper), or a size such as `200x300mm`.",
      SuchAs{sheet::paper_names}, Default{"a4"}},
     {"sides", form::text, "How [backs](#backs) are printed.", OneOf{"fronts duplex fold"},
      Otherwise{"`duplex` for a file that has backs, else `fronts`"}},
     {"flip", form::text, "The edge over which the printer turns a sheet.", OneOf{"long short"},
      Default{"long"}},
     {"orientation", form::text, "`portrait`, `landscape`, or `best` for the one that fits most.",
      OneOf{"best portrait landscape"}, Default{"best"}},
     {"template", labels_form,
      "A [label or pre-cut sheet](parts.md#label-and-pre-cut-sheets), for every component of its "
      "size.",
      SuchAs{sheet::template_names}},
     {"marks", form::text, "The cutting marks.", OneOf{"crosses lines none"}, Default{"crosses"}},
     {"margin", length_form, "The least distance from a card to the paper's edge.", Between{0, 100},
      Default{"5mm"}},
     {"gap", length_form, "The distance between cards.", Between{0, 100},
      Otherwise{"none, or twice `bleed`"}},
     {"bleed", length_form, "How far each picture runs past its cut, up to `0.125in`.",
      Between{0, face::full_bleed.mm()}, Otherwise{"half the gap; 1 mm round the outside"}},
     {"offset_x", length_form, "[Moves the backs](#calibration) right, by up to 10 mm.",
      Between{-10, 10}, Default{0}},
     {"offset_y", length_form, "Moves the backs down, by up to 10 mm.", Between{-10, 10},
      Default{0}},
     {"low_ink", form::flag, "Prints any layout as dark on white, with the same geometry.",
      Default{false}},
     {"guides", form::flag,
      "Draws the trim (red), bleed (blue) and safe zone (green). Cards move apart to show the "
      "bleed, unless `gap` or `bleed` is set.",
      Default{false}},
     {"stamp", form::flag,
      "Prints the version small on each card's bottom edge. Without a version, it prints a code "
      "that changes with the card.",
      Default{false}},
     {"max_dpi", form::whole,
      "[Pictures](#large-pictures) that are finer than this are brought down to it.",
      Between{36, 9600}, Default{600}},
     {"small", form::flag, "Makes [small files](#large-pictures), for mail and for upload limits.",
      Default{false}},
     {"thickness", length_form,
      "Of one card with any sleeve, for the box. Measure a stack and divide.", Between{0.05, 5},
      Default{"0.32mm"}},
     {"accent", form::text,
      "The colour of headings, the cover and the box. It is darkened if too pale to read.",
      Default{"#1f4e5f"}},
     {"heading_font", form::text, "The font of titles and headings.", Default{"Noto Serif Bold"}},
     {"cover", form::texts,
      R"(Cards such as `"prizes/hex"` to show: five on the cover, the first three on the box.)",
      Otherwise{"a sample"}},
     {"tuck_box", form::flag, "`false` leaves the box out.", Default{true}},
     {"feedback", form::flag, "`false` leaves the feedback form out.", Default{true}},
     {"score_pad", score_pad_form, "`false` leaves it out, and `{ rows = [...] }` names its rows.",
      Default{true}, Otherwise{"six unnamed rows"}},
     {"questions", form::texts, "Your own questions, put before the form's usual ones."},
     {"art", form::text, "A picture for the cover, the front of the box and the sell sheet."},
     {"sell_sheet", sell_sheet_form,
      "`false` leaves it out, and a table says [what it holds](#the-sell-sheet).",
      Otherwise{"`true` for a game with an `about`"}},
     {"layouts", form::table,
      "[Your own layout](kit-layouts.md) for `cover`, `box`, `score_pad`, `feedback`, `sell_sheet` "
      "or `title_band`.",
      page_layout_keys}}};

namespace {

class SettingsReader {
public:
    explicit SettingsReader(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

    /// Each table overrides those before it.
    void read(const Node& table) {
        KeyReader keys(table, print_keys, "[print]", diagnostics_);
        read_sheet(keys);
        read_extras(keys);
        keys.check_unknown_keys();
    }

    Settings finish() {
        sheet::PageSetup& sheet = settings_.sheet;
        settings_.tile_gap =
            gap_.value_or(bleed_.value_or(settings_.guides ? face::full_bleed : 1.5_mm) * 2);
        settings_.tile_bleed = bleed_.value_or(face::full_bleed);
        if (!bleed_ && ((settings_.guides && !gap_) || sheet.paper.fits_the_card)) {
            bleed_ = face::full_bleed;
        }
        sheet.gap = gap_.value_or(bleed_.value_or(Length()) * 2);
        sheet.hex_gap = sheet.paper.fits_the_card ? gap_.value_or(Length()) : sheet.gap;
        sheet.bleed = bleed_.value_or(std::clamp(sheet.gap / 2, sheet.bleed, face::full_bleed));
        if (sheet.paper.fits_the_card && settings_.sides == sheet::Sides::fold) {
            diagnostics_.refuse(Code::bad_value, "a page that is one card cannot be folded",
                                sides_place_, "choose another paper, or duplex or fronts");
        }
        return settings_;
    }

private:
    template <typename Enum>
    static void choose(KeyReader& keys, std::string_view key, Enum& chosen) {
        if (const auto index = keys.choice(key)) chosen = static_cast<Enum>(*index);
    }

    template <typename Target>
    void measure(KeyReader& keys, std::string_view key, Target& to) {
        const Node* node = keys.node(key);
        if (!node) return;
        const std::string typed = node->value.to_text();
        const auto length = parse_length(typed);
        if (!length) {
            diagnostics_.refuse(Code::bad_value, fmt::format("\"{}\" must be a length", key),
                                node->place,
                                fmt::format("give a unit (mm, cm, in or pt): {} = \"{}mm\"", key,
                                            parse_number(typed) ? typed : "5"));
            return;
        }
        const auto [least, most] = print_keys.at(key).range.value();
        if (*length >= 1_mm * least - sheet::tolerance &&
            *length <= 1_mm * most + sheet::tolerance) {
            to = *length;
            return;
        }
        diagnostics_.refuse(Code::bad_value,
                            fmt::format("\"{}\" cannot be {:g} mm", key, length->mm()), node->place,
                            fmt::format("use a length from {:g}mm to {:g}mm", least, most));
    }

    void read_paper(KeyReader& keys) {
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

    void read_sheet(KeyReader& keys) {
        sheet::PageSetup& sheet = settings_.sheet;
        read_paper(keys);
        if (const auto index = keys.choice("sides")) {
            settings_.sides = static_cast<sheet::Sides>(*index);
            sides_place_ = keys.place_of("sides");
        }
        if (const Node* labels = keys.node("template"))
            settings_.labels = sheet::read_template(*labels, diagnostics_);
        choose(keys, "flip", sheet.flip);
        choose(keys, "orientation", sheet.orientation);
        choose(keys, "marks", settings_.marks);
        measure(keys, "margin", sheet.margin);
        measure(keys, "gap", gap_);
        measure(keys, "bleed", bleed_);
        measure(keys, "offset_x", sheet.offset.x);
        measure(keys, "offset_y", sheet.offset.y);
        settings_.low_ink = keys.flag("low_ink").value_or(settings_.low_ink);
        settings_.guides = keys.flag("guides").value_or(settings_.guides);
        settings_.stamp = keys.flag("stamp").value_or(settings_.stamp);
        settings_.max_dpi = static_cast<int>(keys.whole("max_dpi").value_or(settings_.max_dpi));
        settings_.small = keys.flag("small").value_or(settings_.small);
    }

    std::vector<Node> lines_of(KeyReader& keys, std::string_view key, std::string_view noun) {
        constexpr std::size_t most_lines = 500;
        std::vector<Node> lines;
        const Node* list = keys.written(key);
        if (list && !list->holds_at_most(most_lines, noun, diagnostics_)) return lines;
        for (const Node* line : keys.items(key)) lines.push_back(*line);
        return lines;
    }

    void read_score_pad(const Node& pad) {
        if (pad.value.is_flag()) {
            settings_.score_pad = pad.value.flag();
        } else if (pad.is_table()) {
            KeyReader keys(pad, score_pad_keys, "score_pad", diagnostics_);
            settings_.score_rows = lines_of(keys, "rows", "row");
            keys.check_unknown_keys();
        } else {
            report_wrong_type(pad, "false, or { rows = [\"Gold\", \"Bonus\"] }", diagnostics_);
        }
    }

    void read_minutes(const Node& minutes) {
        const std::string typed = replace_all(minutes.value.to_text(), "–", "-");
        const std::vector<std::string> ends = split(typed, '-');
        const auto is_amount = [](const std::string& end) {
            return parse_whole(trim(end)).value_or(0) > 0;
        };
        if (ends.empty() || ends.size() > 2 || !std::ranges::all_of(ends, is_amount))
            return report_wrong_type(minutes, R"(a number, or a range such as "30-45")",
                                     diagnostics_);
        settings_.sell_sheet.minutes = replace_all(replace_all(typed, " ", ""), "-", "–");
    }

    void read_sell_sheet(const Node& sheet) {
        SellSheet& facts = settings_.sell_sheet;
        facts.is_wanted = sheet.is_table() || sheet.value == true;
        if (sheet.value.is_flag()) return;
        if (!sheet.is_table())
            return report_wrong_type(sheet, "false, or { pitch = \"...\" }", diagnostics_);
        KeyReader keys(sheet, sell_sheet_keys, "[print.sell_sheet]", diagnostics_);
        if (const Node* pitch = keys.node("pitch")) facts.pitch = {*pitch};
        facts.hooks = lines_of(keys, "hooks", "hook");
        if (const Node* minutes = keys.node("minutes")) read_minutes(*minutes);
        if (const auto age = keys.whole("age")) facts.age = std::to_string(*age);
        facts.contact = keys.text("contact").value_or("");
        facts.link = keys.text("link").value_or("");
        keys.check_unknown_keys();
    }

    void read_layouts(const Node& table) {
        KeyReader keys(table, page_layout_keys, "[print.layouts]", diagnostics_);
        const auto read_one = [&](std::string_view key, LayoutRef& layout) {
            if (const auto name = keys.text(key))
                layout = LayoutRef::named(*name, keys.place_of(key));
        };
        PageLayouts& layouts = settings_.layouts;
        read_one("cover", layouts.cover);
        read_one("box", layouts.box);
        read_one("score_pad", layouts.score_pad);
        read_one("feedback", layouts.feedback);
        read_one("sell_sheet", layouts.sell_sheet);
        if (keys.node("title_band")) read_one("title_band", layouts.title_band.emplace());
        keys.check_unknown_keys();
    }

    void read_extras(KeyReader& keys) {
        measure(keys, "thickness", settings_.thickness);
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
        for (const Node* card : keys.items("cover")) settings_.cover.push_back(*card);
        settings_.tuck_box = keys.flag("tuck_box").value_or(settings_.tuck_box);
        settings_.feedback = keys.flag("feedback").value_or(settings_.feedback);
        if (const Node* pad = keys.node("score_pad")) read_score_pad(*pad);
        if (const Node* art = keys.node("art")) settings_.art = *art;
        if (const Node* sheet = keys.node("sell_sheet")) read_sell_sheet(*sheet);
        if (const Node* layouts = keys.node("layouts")) read_layouts(*layouts);
        if (keys.written("questions"))
            settings_.questions = lines_of(keys, "questions", "question");
    }

    Diagnostics& diagnostics_;
    Settings settings_;
    std::optional<Length> gap_, bleed_;
    Place sides_place_;
};

} // namespace

Settings read_settings(const Game& game, const Value::Map& flags, Diagnostics& diagnostics) {
    SettingsReader reader(diagnostics);
    Node defaults;
    for (const Key& key : print_keys.keys) {
        if (key.fallback.is_nothing()) continue;
        defaults.children.push_back({.value = key.fallback, .key = std::string(key.name)});
    }
    reader.read(defaults);
    reader.read(game.print);
    Node typed;
    for (const auto& flag : flags) typed.children.push_back({.value = flag.value, .key = flag.key});
    reader.read(typed);
    Settings settings = reader.finish();
    settings.sides_is_flag = typed.find("sides") != nullptr;
    for (const Node& card : settings.cover) {
        CardFinder(game.written ? *game.written : game)
            .find(card.value.text(), card.place, diagnostics);
    }
    return settings;
}

std::optional<sheet::Sides> sides_of(const Deck& deck, const Settings& settings) {
    return deck.sides && !settings.sides_is_flag ? deck.sides : settings.sides;
}

std::vector<std::string> sides_names() { return print_keys.at("sides").choices; }
std::vector<std::string> flip_names() { return print_keys.at("flip").choices; }

} // namespace playproof::kit
