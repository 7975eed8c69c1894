#include "layout/block.hpp"
#include "layout/lettering.hpp"

#include <algorithm>

namespace playproof::layout {
namespace {

class TextContent : public Content {
public:
    TextContent(const Attributes& attributes, Lettering lettering, Paragraph paragraph)
        : origin_(attributes.origin()), lettering_(std::move(lettering)),
          paragraph_(std::move(paragraph)), share_above_(attributes.share_before("valign", 0)),
          may_split_(attributes.word("wrap") == "anywhere") {}

    Appetite appetite() const override { return Appetite::wrapping; }
    const Origin* main_text() const override { return origin_.get(); }

    Size measure(Size room, double shrink) override {
        const Length size = lettering_.sizes().at(shrink);
        paragraph_.style().split_words = false;
        const Size whole_words = paragraph_.measure(size, room.width);
        // Only a word that shrinking cannot save is split.
        const Length narrowest = whole_words.width * (lettering_.sizes().min / size);
        if (!may_split_ || narrowest <= room.width + fit_tolerance) return whole_words;
        paragraph_.style().split_words = true;
        return paragraph_.measure(size, room.width);
    }

    /// The blank above the first line and below the last may stick out of the box.
    bool fits(Size room, double shrink) override {
        const double blank = std::max(paragraph_.style().line_height - 1.1, 0.0);
        return Content::fits({room.width, room.height + lettering_.sizes().at(shrink) * blank},
                             shrink);
    }

    void draw(const Rect& box, double shrink, Items& items) override {
        const Size needed = measure(box.size(), shrink);
        const bool is_tight = needed.height > box.height;
        const Rect place =
            aligned({box.width, needed.height}, box, 0, is_tight ? 0.5 : share_above_);
        const bool overflows = !fits(box.size(), shrink) && !ink_fits(place, box, shrink);
        if (overflows) lettering_.report_overflow(needed, box.size());
        lettering_.draw(paragraph_, lettering_.sizes().at(shrink),
                        overflows ? aligned(place.size(), box, 0, share_above_) : place, items);
    }

private:
    /// A number needs no room for descenders.
    bool ink_fits(const Rect& place, const Rect& box, double shrink) {
        const TextBlock block =
            paragraph_.set(lettering_.sizes().at(shrink), {place.x, place.y}, place.width);
        for (const TextBlock::Line& line : block.lines) {
            for (const Item& item : line.items) {
                const Rect ink = item.bounds();
                if (ink.y < box.y - fit_tolerance || ink.bottom() > box.bottom() + fit_tolerance)
                    return false;
            }
        }
        return block.width <= box.width + fit_tolerance;
    }

    std::shared_ptr<const Origin> origin_;
    Lettering lettering_;
    Paragraph paragraph_;
    double share_above_;
    bool may_split_;
};

std::unique_ptr<Content> make_text(Attributes& attributes) {
    const std::string text =
        attributes.scope().print(*attributes.node("text"), *attributes.origin());
    if (std::ranges::all_of(text, [](unsigned char c) { return c <= ' '; })) return nullptr;
    Lettering lettering(attributes);
    auto paragraph = lettering.paragraph(text);
    if (!paragraph) return nullptr;
    return std::make_unique<TextContent>(attributes, std::move(lettering), std::move(*paragraph));
}

} // namespace

const ElementType& text_element() {
    static const ElementType type{
        .name = "text",
        .own_keys = {{"text", &form::text}, {"wrap", &form::choice, "true false anywhere"}},
        .needed_key = "text",
        .takes_style = true,
        .make = make_text};
    return type;
}

} // namespace playproof::layout
