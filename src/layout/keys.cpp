#include "layout/keys.hpp"

#include "base/text.hpp"
#include "face/geometry.hpp"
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
bool is_flag_value(const Value& value) { return value.is_flag(); }
bool is_list_value(const Value& value) { return value.is_list(); }
bool is_anything(const Value& /*value*/) { return true; }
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

const Form edge_form{R"(a length, "bleed" or "safe")", R"("5mm")", readable<read_edge>};

Keys box_keys() {
    static const Key keys[] = {{"left", &edge_form},     {"right", &edge_form},
                               {"top", &edge_form},      {"bottom", &edge_form},
                               {"width", &form::length}, {"height", &form::length},
                               {"x", &form::length},     {"y", &form::length}};
    return keys;
}

Keys size_keys() {
    static const Key keys[] = {{"max", &form::length}, {"min", &form::length}};
    return keys;
}

Keys gradient_keys() {
    static const Key keys[] = {{"colours", &form::texts},
                               {"stops", &form::texts},
                               {"angle", &form::number},
                               {"radial", &form::flag}};
    return keys;
}

} // namespace

namespace form {
const Form name{"a name in quotes", R"("title")", is_text_value};
const Form text{
    .wanted = "text", .example = R"("{name}")", .accepts = is_anything, .may_be_empty = true};
const Form texts{"a list", R"(["...", "..."])", is_list_value};
const Form expression{
    .wanted = "an expression", .accepts = is_anything, .is_expression = true, .may_be_empty = true};
const Form choice{"one of a few words", "", is_scalar};
const Form choices{"one of a few words, or a list of them", "", is_anything};
const Form flag{"true or false", "true", is_flag_value};
const Form number{"a number", "90", readable<read_number>};
const Form positive{"a number above 0", "1.2", is_positive};
const Form fraction{"a number from 0 to 1", "0.5", is_fraction};
const Form length{"a length in mm, cm, in, pt or %", R"("5mm")", readable<read_measure>};
const Form lengths{"a list of lengths", R"(["2mm", "1mm"])", readable<read_measures>};
const Form sides{"one, two or four lengths", R"("2mm")", readable<read_sides>};
const Form box{
    "a box with at most two of left, right and width (or x and width), and likewise down",
    R"({ left = "5mm", right = "5mm", top = "5mm", height = "9mm" })", readable<read_box>, "box",
    box_keys};
const Form size{"a length, or a max and a smaller min", R"({ max = "12pt", min = "8pt" })", is_size,
                "size", size_keys};
const Form colour{"a colour", R"("#b8860b")", readable<read_colour>};
const Form paint{"a colour or a gradient", R"("#b8860b")", readable<read_paint>, "gradient",
                 gradient_keys};
const Form points{"a list of points", R"([["50%", 0], ["100%", "100%"], [0, "100%"]])",
                  readable<read_points>};
const Form path{"SVG path data", R"("M0 0 H100 V100 Z")", is_path};
const Form view{"a width and a height", "[100, 100]", is_view};
} // namespace form

std::vector<std::string> Key::choice_list() const {
    return choices.empty() ? std::vector<std::string>() : split(choices, ' ');
}

bool Key::accepts(const Value& value) const {
    if (!form->accepts(value)) return false;
    if (choices.empty()) return true;
    const std::vector<std::string> words = choice_list();
    return std::ranges::all_of(as_list(value), [&](const Value& item) {
        return std::ranges::find(words, item == "center" ? "centre" : item.to_text()) !=
               words.end();
    });
}

std::string Key::hint_for(const Value& value) const {
    if (!choices.empty()) return suggest(value.to_text(), choice_list());
    const std::string typed = value.to_text();
    if (const std::string with_unit = typed + (form == &form::size ? "pt" : "mm");
        accepts(with_unit)) {
        return fmt::format("give it a unit: {} = \"{}\"", name, with_unit);
    }
    if (accepts('#' + typed)) return fmt::format("start it with #: \"#{}\"", typed);
    return fmt::format("write {}, such as {} = {}", form->wanted, name, form->example);
}

Keys common_keys() {
    static const Key keys[] = {
        {"type", &form::name},
        {"id", &form::name},
        {"parent", &form::name},
        {"like", &form::name},
        {"before", &form::name},
        {"when", &form::expression},
        {"repeat", &form::expression},
        {"box", &form::box},
        {"rotate", &form::number},
        {"opacity", &form::fraction},
        {"grow", &form::number},
        {"padding", &form::sides},
        {"align", &form::choice, "left centre right start justify spread"},
        {"valign", &form::choice, "top middle bottom spread"},
        {"low_ink", &form::choice, "keep hide"},
        {"allow", &form::choices,
         "overlapping-text hidden-text low-contrast outside-safe-zone small-text short-bleed "
         "low-resolution missing-translation unknown-icon unknown-name empty-value"},
        {"shape", &form::choice, "rectangle ellipse circle hex diamond triangle star line cut"},
        {"points", &form::points},
        {"path", &form::path},
        {"view", &form::view},
        {"radius", &form::sides},
        {"fill", &form::paint},
        {"stroke", &form::paint},
        {"stroke_width", &form::length},
        {"dash", &form::lengths},
    };
    return keys;
}

Keys style_keys() {
    static const Key keys[] = {
        {"font", &form::name},
        {"size", &form::size},
        {"colour", &form::paint},
        {"line_height", &form::positive},
        {"paragraph_gap", &form::length},
        {"letter_spacing", &form::length},
        {"case", &form::choice, "upper lower none"},
        {"balance", &form::flag},
        {"minus", &form::flag},
        {"outline", &form::colour},
        {"outline_width", &form::length},
        {"shadow", &form::colour},
        {"shadow_offset", &form::length},
        {"icon_scale", &form::positive},
        {"icon_colour", &form::colour},
    };
    return keys;
}

const Key* find_key(Keys keys, std::string_view name) {
    const auto found = std::ranges::find(keys, name, &Key::name);
    return found == keys.end() ? nullptr : &*found;
}

} // namespace playproof::layout
