#include "base/owned.hpp"
#include "base/text.hpp"
#include "layout/block.hpp"

#include <fmt/core.h>
#include <qrencode.h>

namespace playproof::layout {
namespace {

/// The clear margin that the standard asks for, in squares.
constexpr int quiet_zone = 4;
/// Phones fail on smaller squares than this.
constexpr Length smallest_square = 0.25_mm;

/// The dark squares, a point each, and the width of the whole with its margin.
std::pair<Path, int> qr_squares(std::string_view text) {
    const Owned<QRcode, QRcode_free> code(
        QRcode_encodeString8bit(std::string(text).c_str(), 0, QR_ECLEVEL_M));
    if (!code) {
        throw Failure(Code::bad_value,
                      fmt::format("a QR code cannot hold {}", counted(std::ssize(text), "byte")),
                      {}, "give it 1 to 2,331 bytes; a short link scans best");
    }
    Path path;
    const auto is_dark = [&](int x, int y) {
        return x < code->width && (code->data[y * code->width + x] & 1U) != 0;
    };
    for (int y = 0; y < code->width; ++y) {
        for (int x = 0; x < code->width; ++x) {
            const int start = x;
            while (is_dark(x, y)) ++x;
            if (x > start) {
                path.append(Path::rectangle({1_pt * (start + quiet_zone), 1_pt * (y + quiet_zone),
                                             1_pt * (x - start), 1_pt}));
            }
        }
    }
    return {std::move(path), code->width + 2 * quiet_zone};
}

ShapeItem squares_in(const std::pair<Path, int>& squares, const Rect& box, Colour colour) {
    const double scale = box.width.pt() / squares.second;
    return {squares.first.transformed(
                Transform::scale(scale, scale).then(Transform::move({box.x, box.y}))),
            colour};
}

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

    Appetite appetite() const override { return Appetite::scaling; }
    Size measure(Size room, double /*shrink*/) override { return largest_within(room, 1); }

    void draw(const Rect& box, double shrink, Items& items) override {
        const Rect square = aligned(measure(box.size(), shrink), box, share_left_, share_above_);
        auto kept = std::make_shared<Origin>(*origin_);
        kept->is_qr_code = true;
        if (kept->low_ink == LowInk::convert) kept->low_ink = LowInk::keep;
        if (has_paper_) items.push_back({ShapeItem{Path::rectangle(square), white}, kept});
        items.push_back({squares_in(squares_, square, colour_), kept});
        if (square.width >= smallest_square * squares_.second) return;
        scope_.wording().report(*origin_, Severity::warning, Code::low_resolution,
                                "this QR code is too fine to scan",
                                fmt::format("make it at least {} wide, or its text shorter",
                                            to_text(smallest_square * squares_.second)));
    }

private:
    Scope& scope_;
    std::shared_ptr<const Origin> origin_;
    std::pair<Path, int> squares_;
    Colour colour_;
    double share_left_, share_above_;
    bool has_paper_;
};

std::unique_ptr<Content> make_qr(Attributes& attributes) {
    const Traced text = attributes.traced("text");
    if (!is_true(text.value)) return nullptr;
    attributes.attribute_to(text);
    try {
        return std::make_unique<QrContent>(attributes, text.value.to_text());
    } catch (const Failure& failure) {
        attributes.scope().wording().report(*attributes.origin(), failure);
        return nullptr;
    }
}

} // namespace

Item qr_code(std::string_view text, const Rect& box, Colour colour) {
    return {squares_in(qr_squares(text), aligned(largest_within(box.size(), 1), box, 0.5, 0.5),
                       colour)};
}

const ElementType& qr_element() {
    static const ElementType type{.name = "qr",
                                  .own_keys = {{"text", &form::text}, {"colour", &form::colour}},
                                  .needed_key = "text",
                                  .make = make_qr};
    return type;
}

} // namespace playproof::layout
