#include "face/pdf/page_content.hpp"

namespace playproof::face {

bool is_cut_mark(const Mark& mark, const Rect& card) {
    constexpr Length leeway = 0.45_mm;
    if (mark.kind == Mark::Kind::outline) return mark.is_thin && coincide(mark.box, card, leeway);
    if (mark.kind != Mark::Kind::rule) return false;
    const auto is_on = [&](Length at, Length first, Length last) {
        return std::min(distance_between(at, first), distance_between(at, last)) <= leeway;
    };
    return mark.box.width < mark.box.height ? is_on(mark.box.x, card.x, card.right())
                                            : is_on(mark.box.y, card.y, card.bottom());
}

bool touches(const Rect& a, const Rect& b) {
    return a.x <= b.right() && b.x <= a.right() && a.y <= b.bottom() && b.y <= a.bottom();
}

bool lies_inside(const Rect& inner, const Rect& outer) {
    return outer.x <= inner.x && outer.y <= inner.y && outer.right() >= inner.right() &&
           outer.bottom() >= inner.bottom();
}

bool coincide(const Rect& a, const Rect& b, Length leeway) {
    return lies_inside(a, b.grown(leeway)) && lies_inside(b, a.grown(leeway));
}

} // namespace playproof::face
