#include "layout/elements/picture_content.hpp"

namespace playproof::layout {
namespace {

std::unique_ptr<Content> make_image(Attributes& attributes) {
    const Traced file = attributes.traced("file");
    if (!is_true(file.value)) return nullptr;
    attributes.attribute_to(file);
    PicturePtr picture = named_picture(attributes, "file", file);
    if (!picture) return nullptr;
    return std::make_unique<PictureContent>(attributes, std::move(picture), attributes.word("fit"),
                                            std::nullopt);
}

} // namespace

const ElementType& image_element() {
    static const std::vector<Key> own{
        {"file", form::content, R"(A PNG, JPEG, WebP, TIFF, GIF or SVG: `"art/{id}.png"`.)",
         Needed{R"(file = "...")"}},
        {"fit", form::choice,
         "`cover` fills the box and crops, `contain` shows it all, and `stretch` distorts.",
         OneOf{"cover contain stretch"}, Default{"cover"}},
        {"colour", form::colour, "What `currentColor` is in an SVG.",
         Otherwise{"the inherited `colour`"}},
        {"tint", form::colour, "Paints the whole picture in one colour, keeping its transparency."},
        {"flip", form::choice, "Mirrors the picture.", OneOf{"horizontal vertical both"}},
        {"optional", form::choice,
         "`true` leaves it out if the file is missing, and so does `warn`, with a warning.",
         OneOf{"true false warn"}, Default{false}}};
    static const ElementType type{
        .name = "image", .keys = element_keys(own), .make = make_image, .is_background = true};
    return type;
}

} // namespace playproof::layout
