#include "layout/file/keys.hpp"

#include "base/text.hpp"
#include "face/geometry.hpp"
#include "game/built_in.hpp"
#include "layout/values.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::layout {
namespace {

template <auto read>
bool readable(const Value& value) {
    return read(value).has_value();
}

bool is_scalar(const Value& value) { return !value.is_list() && !value.is_map(); }
bool is_text_value(const Value& value) { return value.is_text(); }
bool is_positive(const Value& value) {
    return read_number(value) > 0.0 && read_number(value) <= 1000.0;
}
bool is_fraction(const Value& value) {
    return read_number(value) >= 0.0 && read_number(value) <= 1.0;
}
bool is_size(const Value& value) { return read_size_range(value, 60_mm).has_value(); }
bool is_path(const Value& value) { return value.is_text() && parse_svg_path(value.text()); }

bool is_view(const Value& value) {
    return value.is_list() && value.list().size() == 2 &&
           std::ranges::all_of(value.list(),
                               [](const Value& side) { return read_number(side) > 0.0; });
}

bool is_curve(const Value& value) { return value == "top" || value == "bottom" || is_path(value); }
bool is_mask(const Value& value) {
    return value.is_text() || (value.is_map() && read_paint(value));
}
bool is_bullet(const Value& value) { return value.is_text() && value.text().size() <= 40; }
bool is_halo(const Value& value) { return read_halo(value, {}).has_value(); }
bool are_ids(const Value& value) { return std::ranges::all_of(as_list(value), is_text_value); }

const Form edge_form{R"(a length, "bleed" or "safe")", "edge | measure", readable<read_edge>,
                     R"("5mm")"};
const Form bullet_form{"card text of up to 40 bytes", "string", is_bullet, R"(":star:")"};

} // namespace

namespace form {
const Form name{"a name in quotes", "string", is_text_value, R"("title")"};
const Form content{"text", "any"};
const Form expression{"an expression", "any"};
const Form choice{"one of a few words", "string", is_scalar};
const Form choices{"one of a few words, or a list of them", "string | [string]"};
const Form number{"a number", "number | string", readable<read_number>, "90"};
const Form positive{"a number above 0", "number | string", is_positive, "1.2"};
const Form fraction{"a number from 0 to 1", "fraction | string", is_fraction, "0.5"};
const Form length{"a length in mm, cm, in, pt or %", "measure", readable<read_length>, R"("5mm")"};
const Form lengths{"a list of lengths", "measure | [measure]", readable<read_lengths>,
                   R"(["2mm", "1mm"])"};
const Form sides{"one, two or four lengths", "measure | [measure]", readable<read_sides>,
                 R"("2mm")"};
const Form box{
    "a box with at most two of left, right and width (or x and width), and likewise down",
    "table | edge | measure",
    readable<read_box>,
    R"({ left = "5mm", right = "5mm", top = "5mm", height = "9mm" })",
    nullptr,
    &box_keys};
const Form size{"a length, or a max and a smaller min", "measure | table", is_size,
                R"({ max = "12pt", min = "8pt" })",     nullptr,           &size_keys};
const Form colour{"a colour", "string", readable<read_colour>, R"("#b8860b")"};
const Form paint{"a colour, a gradient or a texture",
                 "string | table",
                 readable<read_paint>,
                 R"("#b8860b")",
                 nullptr,
                 &gradient_keys};
const Form points{"a list of points", "[any]", readable<read_points>,
                  R"([["50%", 0], ["100%", "100%"], [0, "100%"]])"};
const Form path{"SVG path data", "string", is_path, R"("M0 0 H100 V100 Z")"};
const Form view{"a width and a height", "[any]", is_view, "[100, 100]"};
const Form ids{"an element's id, or a list of them", "string | [string]", are_ids, R"(["badge"])"};
const Form curve{R"("top", "bottom" or SVG path data)", "string", is_curve,
                 R"("M0 100 Q50 0 100 100")"};
const Form features{"up to 32 OpenType tags of four letters", "string | [string]",
                    readable<read_features>, R"("onum, ss01")"};
const Form mask{"a picture's path, a shape's name or a gradient",
                "string | table",
                is_mask,
                R"("art/torn.png")",
                nullptr,
                &gradient_keys};
const Form blur{"a length from 0 to 25mm", "measure", readable<read_blur>, R"("1mm")"};
const Form halo{"true, a colour or a table",
                "boolean | string | table",
                is_halo,
                R"({ colour = "#00000080", blur = "1mm" })",
                nullptr,
                &halo_keys};
const Form focus{"how far across and down the picture, or words such as top left",
                 "string | [string]", readable<read_focus>, R"("30% 40%")"};
const Form zoom{"a number from 1 to 20", "number | string", readable<read_zoom>, "1.5"};
const Form recolouring{"a table of up to 64 colours and what each becomes", "{string}",
                       readable<read_recolouring>, R"({ "#ff0000" = "teal" })"};
} // namespace form

const KeySet layout_file_keys{
    "layout",
    {format_key(1),
     {"extends", form::texts,
      "A built-in layout or a layout file to [build on](#building-on-another-layout), or a list.",
      SuchAs{built_in_layouts}},
     {"style", form::table, "[Text keys](#text) for all elements that lack their own.", style_keys},
     {"palette", form::table, "Your own tables of colours, or of anything else, to look up."},
     {"define", form::table, R"(Your own [names](#expressions): `tone = "{palette.kind[kind]}"`.)"},
     {"element", form::tables, "One thing to draw, over those before it."}}};

const KeySet box_keys{
    "box",
    {{"left", edge_form, R"(The distance in from the left edge, or `"bleed"` or `"safe"`.)"},
     {"right", edge_form, R"(The distance in from the right edge, or `"bleed"` or `"safe"`.)"},
     {"top", edge_form, R"(The distance in from the top edge, or `"bleed"` or `"safe"`.)"},
     {"bottom", edge_form, R"(The distance in from the bottom edge, or `"bleed"` or `"safe"`.)"},
     {"width", form::length, "Its width."},
     {"height", form::length, "Its height."},
     {"x", form::length, "Its centre, from the left."},
     {"y", form::length, "Its centre, from the top."}}};

const KeySet size_keys{"size",
                       {{"max", form::length, "The size to start from."},
                        {"min", form::length, "The smallest that it may shrink to."}}};

const KeySet gradient_keys{
    "gradient",
    {{"colours", form::list, "Two or more colours.", Otherwise{"needed, or `picture`"}},
     {"stops", form::list, "Where each lies, from 0 to 1.", Otherwise{"evenly spread"}},
     {"angle", form::number, "0 runs left to right, and 90 top to bottom.", Default{90}},
     {"radial", form::flag, "`true` runs from the centre outwards.", Default{false}},
     {"picture", form::name, "A [texture](art.md#textures) instead of colours."},
     {"tile", form::length, "The width at which that picture repeats.",
      Otherwise{"it covers the box"}}}};

const KeySet halo_keys{
    "halo",
    {{"colour", form::colour, "Its colour where it is strongest.",
      Otherwise{"half-clear black; white for a glow"}},
     {"blur", form::blur, "How far it fades.", Default{"1mm"}},
     {"spread", form::blur, "How far it reaches before it starts to fade.",
      Otherwise{"0; `0.25mm` for a glow"}},
     {"x", form::length, "How far to the right it lies.", Otherwise{"`0.2mm`; 0 for a glow"}},
     {"y", form::length, "How far down it lies.", Otherwise{"`0.4mm`; 0 for a glow"}}}};

const KeySet common_keys{
    "element",
    {{"type", form::name, "What it is.", Otherwise{"needed"}},
     {"id", form::name, "Its name, for `parent`, `like`, `before` and `extends`."},
     {"parent", form::name, "The id of the [group](#group), map or track that places it."},
     {"like", form::name, "The id of an element to copy: its keys, and a group's children too."},
     {"before", form::name, "The id of an element that it is drawn before."},
     {"when", form::expression, "It is drawn only if this condition holds. `false` removes it."},
     {"repeat", form::expression,
      "A number, list or map, or an expression that gives one. The element is drawn once for each, "
      "with `i` (from 1), `item` and `key`."},
     {"box", form::box, R"([Where it goes](#boxes): a table, `"bleed"`, `"safe"` or one length.)"},
     {"rotate", form::number,
      "Degrees clockwise about the box's centre. At 90 and 270 the content runs along its height.",
      Default{0}},
     {"opacity", form::fraction, "From 0 for invisible to 1 for solid.", Default{1}},
     {"grow", form::number, "In a row or column, its share of the room left over.", Default{0}},
     {"drop", form::number,
      "Above 0, it is left off when its row or column is too full. The highest go first.",
      Default{0}},
     {"padding", form::sides,
      "Room inside the box: a length, `[vertical, horizontal]` or `[top, right, bottom, left]`."},
     {"align", form::choice, "Where the content sits across the box.",
      OneOf{"left centre right start justify spread"},
      Otherwise{"text and groups `left`; others `centre`"}},
     {"valign", form::choice, "Where the content sits down the box.",
      OneOf{"top middle bottom spread"},
      Otherwise{"text, tables and columns `top`; others `middle`"}},
     {"low_ink", form::choice, "With `--low-ink`, `keep` draws it unchanged and `hide` omits it.",
      OneOf{"keep hide"}},
     {"allow", form::choices, "[Findings](preflight.md) that are meant here.",
      OneOf{"overlapping-text hidden-text low-contrast outside-safe-zone small-text short-bleed "
            "low-resolution missing-translation unknown-icon unknown-name empty-value "
            "crowded-spaces"}},
     {"mask", form::mask,
      "It shows only through this picture, gradient or named shape, stretched to its box."},
     {"blur", form::blur, "Blurs it by this length."},
     {"drop_shadow", form::halo, "A soft shadow beneath it: `true`, a colour or a table."},
     {"glow", form::halo, "A glow round it: `true`, a colour or a table."},
     {"blend", form::choice, "How its colours mix with those beneath.",
      OneOf{"normal multiply screen overlay darken lighten colour-dodge colour-burn hard-light "
            "soft-light difference exclusion hue saturation colour luminosity"},
      Default{"normal"}},
     {"shape", form::choice, "Its outline. `cut` is the component's own.",
      OneOf{"rectangle ellipse circle hex diamond triangle star line cut"}, Default{"rectangle"}},
     {"points", form::points,
      R"(A polygon instead: `[["50%", 0], ["100%", "100%"], [0, "100%"]]`.)"},
     {"path", form::path, R"(An SVG path instead: `"M0 0 H100 V80 Q50 120 0 80 Z"`.)"},
     {"view", form::view,
      "The width and height, in the path's units, that are stretched to the box.",
      Default{Value::List{100, 100}}},
     {"radius", form::sides,
      "Rounds the corners: a length, or for a rectangle four, clockwise from the top left. `%` is "
      "of the shorter side."},
     {"fill", form::paint, "A [colour or gradient](#colours) inside it."},
     {"stroke", form::paint, "The colour of a line along its edge."},
     {"stroke_width", form::length, "The width of that line.", Default{"0.3mm"}},
     {"dash", form::lengths, R"(The lengths of its dashes and gaps: `["1mm", "0.5mm"]`.)"}}};

const KeySet style_keys{
    "style",
    {{"font", form::name, "A family, and any of `Bold`, `Italic`, `Light`, `Condensed`...",
      Default{"Noto Sans"}},
     {"size", form::size,
      R"(A length, or `{ max = "12pt", min = "8pt" }` to shrink until it fits.)", Default{"9pt"}},
     {"colour", form::paint, "Of the letters, and of `currentColor` in icons.", Otherwise{"black"}},
     {"line_height", form::positive, "From one line to the next, times the size.", Default{1.25}},
     {"paragraph_gap", form::length, "Room added after each typed line break."},
     {"letter_spacing", form::length, "Room added between letters. `%` is of the size."},
     {"case", form::choice, "Changes the letters' case.", OneOf{"upper lower small-caps none"},
      Default{"none"}},
     {"balance", form::flag, "`true` evens out wrapped lines, so that none is a lone word.",
      Otherwise{"`true` when centred"}},
     {"minus", form::flag, "`true` prints the hyphen of `-2` as a minus sign.", Default{false}},
     {"outline", form::colour, "A colour round the letters."},
     {"outline_width", form::length, "How far it reaches. `%` is of the size.", Default{"6%"}},
     {"shadow", form::colour, "A colour behind the letters."},
     {"shadow_offset", form::length, "How far down and right the shadow lies.", Default{"6%"}},
     {"icon_scale", form::positive, "The height of icons in text, times the size.", Default{1.1}},
     {"icon_colour", form::colour, "The colour of icons in the text.", Otherwise{"`colour`"}},
     {"hyphenate", form::flag,
      "`true` [divides words](typography.md#hyphens-and-justified-text) by the language's rules, "
      "and evens out the spaces.",
      Default{false}},
     {"quotes", form::flag, "`true` prints straight quotes as the language's curled ones.",
      Default{false}},
     {"features", form::features,
      R"(The font's OpenType features to use: `"onum, ss01"`, or `"-liga"` to turn one off.)"},
     {"keywords", form::flag, "`false` leaves [keywords](card-text.md#keywords) unstyled.",
      Otherwise{"`true`, but for a name, title or flavour"}},
     {"reminders", form::flag, "`false` leaves out the keywords' reminders.", Default{true}},
     {"bullet", bullet_form,
      "Card text that marks each `<li>`, and each line that starts with a dash.",
      Otherwise{"a dot, for `<li>` only"}},
     {"divider", form::colour, "The colour of `<hr>`.", Otherwise{"a faint `colour`"}}}};

bool may_be_empty(const Key& key) {
    return std::ranges::count(std::array{&form::content, &form::expression, &form::mask,
                                         &form::halo, &form::focus, &form::zoom},
                              key.form) > 0;
}

bool suits(const Key& key, const Value& value) {
    if (key.form->accepts && !key.form->accepts(value)) return false;
    return key.choices.empty() || std::ranges::all_of(as_list(value), [&](const Value& item) {
               return std::ranges::count(key.choices,
                                         item == "center" ? "centre" : item.to_text()) > 0;
           });
}

std::string hint_for(const Key& key, const Value& value) {
    const std::string typed = value.to_text();
    if (!key.choices.empty()) return suggest(typed, key.choices);
    const std::string with_unit = typed + (key.form == &form::size ? "pt" : "mm");
    if (suits(key, with_unit))
        return fmt::format("give it a unit: {} = \"{}\"", key.name, with_unit);
    if (suits(key, '#' + typed)) return fmt::format("start it with #: \"#{}\"", typed);
    return fmt::format("write {}, such as {} = {}", key.form->wanted, key.name, key.form->example);
}

} // namespace playproof::layout
