#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

namespace playproof {

struct CutPath;

/// How a component is cut out. It fills the component's size; a hex has points on the longer axis.
class Shape {
public:
    /// All but `card` are tiles. `custom` is the designer's own outline.
    enum Kind : std::uint8_t { card, round, square, hex, oblong, custom };

    Shape(Kind kind = card) : kind_(kind) {}
    explicit Shape(CutPath outline);

    Kind kind() const { return kind_; }
    /// Null unless it is `custom`.
    const CutPath* outline() const { return outline_.get(); }
    bool is_rectangular() const { return kind_ == card || kind_ == square || kind_ == oblong; }
    /// As layouts see it: one of `shape_names`, or "outline".
    std::string_view name() const;

    /// As seen from behind.
    Shape mirrored() const;
    /// By a quarter.
    Shape turned(bool clockwise) const;

    bool operator==(const Shape& other) const;
    bool operator==(Kind other) const { return kind_ == other; }

private:
    Kind kind_ = card;
    std::shared_ptr<const CutPath> outline_;
};

/// As a game file writes them, in the order of `Shape::Kind`.
constexpr std::string_view shape_names = "card round square hex oblong";

} // namespace playproof
