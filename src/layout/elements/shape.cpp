#include "layout/compose/block.hpp"

namespace playproof::layout {
namespace {

/// A shape is its element's panel, with nothing in it.
class NoContent : public Content {
public:
    explicit NoContent(std::optional<double> proportion) : proportion_(proportion) {}

    Sizing sizing() const override { return proportion_ ? Sizing::scaling : Sizing::filling; }
    Size measure(Size room, double /*shrink*/) override {
        return proportion_ ? largest_within(room, *proportion_) : Size();
    }
    void draw(const Rect& /*box*/, double /*shrink*/, Items& /*items*/) override {}

private:
    std::optional<double> proportion_;
};

std::unique_ptr<Content> make_shape(Attributes& attributes) {
    return std::make_unique<NoContent>(
        attributes.has_own("shape") ? ElementPanel(attributes).proportion() : std::nullopt);
}

} // namespace

const ElementType& shape_element() {
    static const std::vector<Key> own{
        {"colour", form::paint, "The same as `fill`, or for a line `stroke`."}};
    static const ElementType type{
        .name = "shape", .keys = element_keys(own), .make = make_shape, .is_background = true};
    return type;
}

} // namespace playproof::layout
