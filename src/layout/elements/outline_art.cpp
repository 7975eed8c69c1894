#include "layout/elements/outline_art.hpp"

#include "base/text.hpp"
#include "face/svg/cut_line.hpp"
#include "game/outline.hpp"
#include "layout/elements/picture_content.hpp"
#include "layout/elements/placed_content.hpp"

namespace playproof::layout {

std::unique_ptr<Content> outline_art(const Attributes& attributes, const Traced& file,
                                     const PicturePtr& picture) {
    const Deck& deck = attributes.scope().deck();
    const CutPath* cut = deck.shape.outline();
    if (!cut || cut->file.empty()) return nullptr;
    const Value box = attributes.value("box");
    if (box != Value("trim") && box != Value("bleed")) return nullptr;
    if (std::error_code unused; !fs::equivalent(picture->path, cut->file, unused)) return nullptr;

    ImageItem image{picture};
    // Unless it names one layer.
    if (const std::string typed(trim(file.value.to_text()));
        typed.ends_with(".svg") || typed.ends_with(".SVG")) {
        Traced shown = file;
        shown.value = typed + '#' + std::string(face::all_but_cut_line);
        image.picture = named_picture(attributes, "file", shown);
    }
    if (!image.picture) return nullptr;
    attributes.scope().resolver().report_faults(*attributes.origin(), *image.picture);
    const Size size = deck.size;
    image.box = {size.width * cut->page.x.pt(), size.height * cut->page.y.pt(),
                 size.width * cut->page.width.pt(), size.height * cut->page.height.pt()};
    image.colour = read_paint(attributes.value("colour")).value_or(Paint{black}).brush.average();
    image.tint = read_colour(attributes.value("tint"));

    // No box can give it more bleed than it was drawn with.
    auto origin = std::make_shared<Origin>(*attributes.origin());
    origin->allowed.push_back(Code::short_bleed);
    GroupItem laid{.items = {{std::move(image), origin}},
                   .clip =
                       Path::rectangle(Rect{{}, {}, size.width, size.height}.grown(full_bleed))};
    if (attributes.scope().request().side == Side::back)
        laid.transform = Transform::scale(-1, 1).then(Transform::move({size.width, {}}));
    return std::make_unique<PlacedContent>(Item{std::move(laid), origin});
}

} // namespace playproof::layout
