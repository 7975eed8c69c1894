#include "layout/block.hpp"

namespace playproof::layout {
namespace {

/// A shape is its element's panel, with nothing in it.
class NoContent : public Content {
public:
    explicit NoContent(std::optional<double> proportion) : proportion_(proportion) {}

    Appetite appetite() const override {
        return proportion_ ? Appetite::scaling : Appetite::filling;
    }
    Size measure(Size room, double /*shrink*/) override {
        return proportion_ ? largest_within(room, *proportion_) : Size();
    }
    void draw(const Rect& /*box*/, double /*shrink*/, Items& /*items*/) override {}

private:
    std::optional<double> proportion_;
};

std::unique_ptr<Content> make_shape(Attributes& attributes) {
    return std::make_unique<NoContent>(attributes.has_own("shape") ? Panel(attributes).proportion()
                                                                   : std::nullopt);
}

} // namespace

const ElementType& shape_element() {
    static const ElementType type{.name = "shape",
                                  .own_keys = {{"colour", &form::paint}},
                                  .is_background = true,
                                  .make = make_shape};
    return type;
}

} // namespace playproof::layout
