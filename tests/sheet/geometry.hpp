#pragma once

#include "base/random.hpp"
#include "sheet/sheet.hpp"
#include "support/support.hpp"

#include <cmath>

namespace playproof::test {

inline bool near(Length a, Length b) { return std::abs((a - b).mm()) < 0.003; }
inline bool near(Point a, Point b) { return near(a.x, b.x) && near(a.y, b.y); }

inline bool within(Rect inner, Rect outer) {
    outer = outer.grown(0.003_mm);
    return inner.x >= outer.x && inner.y >= outer.y && inner.right() <= outer.right() &&
           inner.bottom() <= outer.bottom();
}

inline bool overlap(Rect a, Rect b) {
    a = a.grown(-0.003_mm);
    return a.x < b.right() && b.x < a.right() && a.y < b.bottom() && b.y < a.bottom();
}

inline Length any_length(Random& random, Length least, Length most) {
    return least + (most - least) * random.fraction();
}

inline sheet::PageSetup any_settings(Random& random) {
    const std::vector<std::string> names{"a4", "letter", "both", "a3", "legal", "tabloid"};
    sheet::PageSetup settings{.paper = *sheet::parse_paper(names[random.below(6)])};
    if (random.below(3) == 0) {
        const Length width = any_length(random, 100_mm, 400_mm);
        settings.paper.size = {width, width + any_length(random, 1_mm, 200_mm)};
    }
    settings.sides = static_cast<sheet::Sides>(random.below(3));
    settings.flip = static_cast<sheet::Flip>(random.below(2));
    settings.orientation = static_cast<sheet::Orientation>(random.below(3));
    settings.margin = any_length(random, {}, 15_mm);
    settings.bleed = any_length(random, {}, 4_mm);
    if (random.below(2) == 0) settings.gap = any_length(random, {}, 8_mm);
    if (random.below(4) == 0) {
        settings.offset = {any_length(random, -3_mm, 3_mm), any_length(random, -3_mm, 3_mm)};
    }
    return settings;
}

} // namespace playproof::test
