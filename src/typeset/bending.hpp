#pragma once

#include "typeset/rich_text.hpp"

namespace playproof::typeset {

/// A path that a line of text follows.
class Curve {
public:
    /// Only its first subpath counts.
    explicit Curve(const Path& path);

    Length length() const { return distances_.empty() ? Length() : distances_.back(); }
    /// Lays items along it, letter by letter. Their x is the distance along it, and their y the
    /// distance to its right.
    Items bend(const Items& items) const;

private:
    /// Past its ends it goes straight on.
    Point point_at(Length distance) const;
    /// For something that stands between those two distances.
    Transform placing(Length from, Length to) const;
    void bend_letters(const Item& item, Items& bent) const;

    std::vector<Point> points_;
    std::vector<Length> distances_; ///< to each point
};

} // namespace playproof::typeset
