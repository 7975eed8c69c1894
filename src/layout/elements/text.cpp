#include "layout/compose/block.hpp"
#include "layout/compose/text_setter.hpp"

#include <algorithm>
#include <utility>

namespace playproof::layout {
namespace {

class TextContent : public Content {
public:
    TextContent(const Attributes& attributes, TextSetter setter, Paragraph paragraph,
                std::string text)
        : origin_(attributes.origin()), setter_(std::move(setter)),
          paragraph_(std::move(paragraph)), share_above_(attributes.share_before("valign", 0)),
          may_split_(attributes.word("wrap") == "anywhere"),
          may_cut_(attributes.value("cut") == true), text_(std::move(text)) {}

    Sizing sizing() const override { return Sizing::wrapping; }
    bool may_be_cut() const override { return may_cut_; }
    const Origin* main_text() const override { return origin_.get(); }

    Size measure(Size room, double shrink) override {
        const Length size = setter_.sizes().at(shrink);
        paragraph_.style().split_words = false;
        const Size whole_words = paragraph_.measure(size, room.width);
        // Only a word that shrinking cannot save is split.
        const Length narrowest = whole_words.width * (setter_.sizes().min / size);
        if (!may_split_ || narrowest <= room.width + fit_tolerance) return whole_words;
        paragraph_.style().split_words = true;
        return paragraph_.measure(size, room.width);
    }

    /// The blank above the first line and below the last may stick out of the box.
    bool fits(Size room, double shrink) override {
        const double blank = std::max(paragraph_.style().line_height - 1.1, 0.0);
        return Content::fits({room.width, room.height + setter_.sizes().at(shrink) * blank},
                             shrink);
    }

    void draw(const Rect& box, double shrink, Items& items) override {
        const Size needed = measure(box.size(), shrink);
        const bool is_tight = needed.height > box.height;
        const Rect place =
            aligned({box.width, needed.height}, box, 0, is_tight ? 0.5 : share_above_);
        const bool overflows = !fits(box.size(), shrink) && !ink_fits(place, box, shrink);
        if (overflows && std::exchange(may_cut_, false) && cut_to(box.size(), shrink)) {
            setter_.report_cut();
            return draw(box, shrink, items);
        }
        if (overflows) setter_.report_overflow(needed, box.size());
        setter_.draw(paragraph_, setter_.sizes().at(shrink),
                     overflows ? aligned(place.size(), box, 0, share_above_) : place, items);
    }

private:
    /// Keeps as much of the text as fits. False if not even its first letter does.
    bool cut_to(Size room, double shrink) {
        const bool wraps = paragraph_.style().wrap;
        const auto keep = [&](std::size_t bytes) {
            paragraph_ = setter_.paragraph(text_, false, bytes).value();
            paragraph_.style().wrap = wraps;
        };
        std::size_t kept = 0, too_many = longest_text;
        while (too_many - kept > 1) {
            const std::size_t middle = (kept + too_many) / 2;
            keep(middle);
            (fits(room, shrink) ? kept : too_many) = middle;
        }
        keep(kept > 0 ? kept : longest_text);
        return kept > 0;
    }

    /// A number needs no room for descenders.
    bool ink_fits(const Rect& place, const Rect& box, double shrink) {
        const TextBlock block =
            paragraph_.set(setter_.sizes().at(shrink), {place.x, place.y}, place.width);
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
    TextSetter setter_;
    Paragraph paragraph_;
    double share_above_;
    bool may_split_, may_cut_;
    std::string text_;
};

std::unique_ptr<Content> make_text(Attributes& attributes) {
    std::string text = attributes.scope().print(*attributes.node("text"), *attributes.origin());
    if (std::ranges::all_of(text, [](unsigned char c) { return c <= ' '; })) return nullptr;
    TextSetter setter(attributes);
    auto paragraph = setter.paragraph(text);
    if (!paragraph) return nullptr;
    paragraph->style().wrap = attributes.value("wrap") != false;
    return std::make_unique<TextContent>(attributes, std::move(setter), std::move(*paragraph),
                                         std::move(text));
}

} // namespace

const ElementType& text_element() {
    static const std::vector<Key> own{
        {"text", form::content, "[Card text](card-text.md), with `{...}` filled in.",
         Needed{R"(text = "...")"}},
        {"wrap", form::choice,
         "`false` keeps each typed line whole. `anywhere` also splits a word, such as a link, that "
         "no shrinking would fit.",
         OneOf{"true false anywhere"}, Default{true}},
        {"cut", form::flag,
         "`true` cuts a text that does not fit and ends it with \u2026, so that `text-overflow` is "
         "only a warning.",
         Default{false}}};
    static const ElementType type{"text", styled_element_keys(own), make_text};
    return type;
}

} // namespace playproof::layout
