#include "layout/elements/finished_content.hpp"
#include "layout/elements/outline_art.hpp"
#include "layout/elements/picture_content.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::layout {
namespace {

bool mentions(const Node& node, const std::string& name) {
    return (node.value.is_text() && node.value.text().find(name) != std::string::npos) ||
           std::ranges::any_of(node.children,
                               [&](const Node& child) { return mentions(child, name); });
}

bool mentions(const std::vector<Element>& elements, const std::string& name) {
    return std::ranges::any_of(elements, [&](const Element& element) {
        return mentions(element.keys, name) || mentions(element.children, name);
    });
}

/// The key's value, or else the field that goes with the picture's own: `art_focus` for `art`.
Value framing(const Attributes& attributes, const Traced& file, const std::string& key) {
    if (attributes.has_own(key)) return attributes.value(key);
    TextResolver& resolver = attributes.scope().resolver();
    const Field* field = file.field ? resolver.field(file.field->name + '_' + key) : nullptr;
    if (!field || !is_true(field->value)) return {};
    // A layout that reads the field itself has its own use for it.
    const Layout& layout = attributes.scope().layout();
    if (mentions(layout.elements, field->name) || mentions(layout.definitions, field->name))
        return {};
    const Key& rule = image_element().keys.at(key);
    if (suits(rule, field->value)) return field->value;
    // Only a note, since a game may have a column of that name for some purpose of its own.
    resolver.report(
        {attributes.origin()->element, attributes.origin()->place, field->name, field->place},
        Severity::note, Code::bad_value,
        fmt::format("\"{}\" cannot be {}, so it is not used", field->name, field->value.to_toml()),
        fmt::format("write {}, such as {}", rule.form->wanted, rule.form->example));
    return {};
}

std::unique_ptr<Content> make_image(Attributes& attributes) {
    const Traced file = attributes.traced("file");
    if (!is_true(file.value)) return nullptr;
    attributes.attribute_to(file);
    const std::string fit = attributes.word("fit");
    const bool is_card = fit == "card";
    if (auto card = is_card ? pdf_card_content(attributes) : nullptr) return card;
    PicturePtr picture = named_picture(attributes, "file", file);
    if (!picture) return nullptr;
    if (auto art = outline_art(attributes, file, picture)) return art;
    if (auto card = is_card ? finished_content(attributes, picture) : nullptr) return card;
    auto content = std::make_unique<PictureContent>(attributes, std::move(picture),
                                                    is_card ? "cover" : fit, std::nullopt);
    if (fit == "cover") {
        content->frame(read_focus(framing(attributes, file, "focus")),
                       read_zoom(framing(attributes, file, "zoom")).value_or(1));
    }
    for (const char* key : {"focus", "zoom"}) {
        if (fit == "cover" || !attributes.has_own(key)) continue;
        attributes.scope().resolver().report(
            {attributes.origin()->element, attributes.node(key)->place}, Severity::error,
            Code::bad_value, fmt::format("\"{}\" does nothing with fit = \"{}\"", key, fit),
            "remove one of the two");
    }
    return content;
}

} // namespace

const ElementType& image_element() {
    static const std::vector<Key> own{
        {"file", form::content, R"(A PNG, JPEG, WebP, TIFF, GIF or SVG: `"art/{id}.png"`.)",
         Needed{R"(file = "...")"}},
        {"fit", form::choice,
         "`cover` fills the box and crops, `contain` shows it all, and `stretch` distorts. "
         "`card` takes it as a [finished face](finished-cards.md#a-picture-as-a-layout).",
         OneOf{"cover contain stretch card"}, Default{"cover"}},
        {"focus", form::focus,
         R"(The [point of it](art.md#focus-and-zoom) to keep in view: `"30% 40%"` or `"top"`.)",
         Otherwise{"`art_focus`, for the field `art`"}},
        {"zoom", form::zoom, "Enlarges it, from 1 to 20 times.",
         Otherwise{"`art_zoom`, for the field `art`"}},
        {"recolour", form::recolouring,
         R"([Replaces an SVG's colours](art.md#layers-and-colours): `{ "#ff0000" = "{tone}" }`.)"},
        {"colour", form::colour, "What `currentColor` is in an SVG.",
         Otherwise{"the inherited `colour`"}},
        {"tint", form::colour, "Paints the whole picture in one colour, keeping its transparency."},
        {"flip", form::choice, "Mirrors the picture.", OneOf{"horizontal vertical both none"}},
        {"optional", form::choice,
         "`true` leaves it out if the file is missing, and so does `warn`, with a warning.",
         OneOf{"true false warn"}, Default{false}}};
    static const ElementType type{
        .name = "image", .keys = element_keys(own), .make = make_image, .is_background = true};
    return type;
}

} // namespace playproof::layout
