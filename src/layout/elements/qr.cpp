#include "face/qr_code.hpp"
#include "layout/compose/block.hpp"

#include <fmt/core.h>

namespace playproof::layout {
namespace {

/// Phones fail on smaller squares than this.
constexpr Length smallest_square = 0.25_mm;

class QrContent : public Content {
public:
    QrContent(const Attributes& attributes, std::string_view text)
        : scope_(attributes.scope()), origin_(attributes.origin()), squares_(qr_squares(text)),
          colour_(attributes.has_own("colour")
                      ? read_colour(attributes.value("colour")).value_or(black)
                      : black),
          share_left_(attributes.share_before("align", 0.5)),
          share_above_(attributes.share_before("valign", 0.5)),
          has_paper_(!attributes.has_own("fill")) {}

    Sizing sizing() const override { return Sizing::scaling; }
    Size measure(Size room, double /*shrink*/) override { return largest_within(room, 1); }

    void draw(const Rect& box, double shrink, Items& items) override {
        const Rect square = aligned(measure(box.size(), shrink), box, share_left_, share_above_);
        auto kept = std::make_shared<Origin>(*origin_);
        kept->is_qr_code = true;
        if (kept->low_ink == LowInk::convert) kept->low_ink = LowInk::keep;
        if (has_paper_) items.push_back({ShapeItem{Path::rectangle(square), white}, kept});
        items.push_back({squares_in(squares_, square, colour_), kept});
        if (square.width >= smallest_square * squares_.width) return;
        scope_.resolver().report(*origin_, Severity::warning, Code::low_resolution,
                                 "this QR code is too fine to scan",
                                 fmt::format("make it at least {} wide, or its text shorter",
                                             to_text(smallest_square * squares_.width)));
    }

private:
    Scope& scope_;
    std::shared_ptr<const Origin> origin_;
    QrSquares squares_;
    Colour colour_;
    double share_left_, share_above_;
    bool has_paper_;
};

std::unique_ptr<Content> make_qr(Attributes& attributes) {
    const Traced text = attributes.traced("text");
    if (!is_true(text.value)) return nullptr;
    attributes.attribute_to(text);
    constexpr std::int64_t steps_per_byte = 1'000;
    const std::int64_t steps = steps_per_byte * std::ssize(text.value.to_text());
    if (!attributes.scope().budget().spend(FaceBudget::Use::work, steps,
                                           attributes.origin()->place))
        return nullptr;
    try {
        return std::make_unique<QrContent>(attributes, text.value.to_text());
    } catch (const Failure& failure) {
        attributes.scope().resolver().report(*attributes.origin(), failure);
        return nullptr;
    }
}

} // namespace

const ElementType& qr_element() {
    static const std::vector<Key> own{
        {"text", form::content, "What it holds, with `{...}` filled in.",
         Needed{R"(text = "...")"}},
        {"colour", form::colour, "The colour of its squares.", Otherwise{"black"}}};
    static const ElementType type{"qr", element_keys(own), make_qr};
    return type;
}

} // namespace playproof::layout
