#include "base/text.hpp"
#include "layout/elements/picture_content.hpp"

namespace playproof::layout {
namespace {

PicturePtr find_icon(const Attributes& attributes, const Traced& icon) {
    Scope& scope = attributes.scope();
    std::string name(trim(icon.value.to_text()));
    if (name.size() > 2 && name.starts_with(':') && name.ends_with(':'))
        name = name.substr(1, name.size() - 2);
    if (name.find('.') == std::string::npos)
        return scope.resolver().icon(name, attributes.origin_of("icon", icon), true);
    return named_picture(attributes, "icon", icon);
}

std::unique_ptr<Content> make_icon(Attributes& attributes) {
    const Traced icon = attributes.traced("icon");
    if (!is_true(icon.value)) return nullptr;
    attributes.attribute_to(icon);
    PicturePtr picture = find_icon(attributes, icon);
    if (!picture) return nullptr;
    const Box box = read_box(attributes.value("box")).value_or(Box());
    const bool takes_box =
        !attributes.has_own("size") &&
        (box.across.is_sized() || box.down.is_sized() || attributes.has_own("grow"));
    return std::make_unique<PictureContent>(attributes, std::move(picture), "contain",
                                            takes_box ? std::nullopt
                                                      : std::optional(attributes.size()));
}

} // namespace

const ElementType& icon_element() {
    static const std::vector<Key> own{
        {"icon", form::content, "The name of one of the game's or the built-in icons, or a file.",
         Needed{R"(icon = "...")"}},
        {"size", form::size, "Its height, where the box does not give one.",
         Otherwise{"the inherited `size`"}},
        {"colour", form::colour, "What `currentColor` is in an SVG.",
         Otherwise{"the inherited `colour`"}},
        {"tint", form::colour, "Paints the whole picture in one colour, keeping its transparency."},
        {"flip", form::choice, "Mirrors the picture.", OneOf{"horizontal vertical both none"}},
        {"optional", form::choice,
         "`true` leaves it out if its file is missing, and so does `warn`, with a warning.",
         OneOf{"true false warn"}, Default{false}}};
    static const ElementType type{"icon", element_keys(own), make_icon};
    return type;
}

} // namespace playproof::layout
