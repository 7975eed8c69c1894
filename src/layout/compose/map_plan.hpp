#pragma once

// Where a board's spaces and links go within a box. It is geometry alone.

#include "face/geometry.hpp"

#include <optional>

namespace playproof::layout {

/// In the order of the key `space_shape`.
enum class SpaceShape : std::uint8_t { circle, square, hex };

struct MapSettings {
    SpaceShape shape = SpaceShape::circle; ///< a grid's cells have their own
    std::optional<Length> size;
    /// The x and y that lie on the box's left, top, right and bottom edges.
    std::optional<std::array<double, 4>> area;
    double share_left = 0.5, share_above = 0.5; ///< of the room left over
};

class MapPlan {
public:
    /// The board has spaces.
    MapPlan(const Deck& board, const MapSettings& settings, const Rect& box);

    /// Of a space, from side to side.
    Length size() const { return size_; }
    Point centre(std::size_t space) const { return centres_[space]; }
    face::Path outline(std::size_t space) const;
    /// The box for what a space holds.
    Rect inside(std::size_t space) const;
    bool is_in_the_box(std::size_t space) const;
    /// Two spaces that overlap, if any do.
    std::optional<std::pair<std::size_t, std::size_t>> overlap() const;
    /// Whether they are cells that share a side or a corner.
    bool touch(std::size_t a, std::size_t b) const;

    struct Route {
        std::vector<Point> points;          ///< from the edge of one space to that of the other
        std::optional<std::size_t> through; ///< a space that it could not be bent round
    };
    /// Straight, unless another space is in the way. Adds the spaces that it looked at to `work`.
    Route route(std::size_t from, std::size_t to, std::int64_t& work) const;

private:
    void place(const MapSettings& settings);
    /// From the centre of a space, as a share of the way to its edge.
    double reach(Point centre, Point point) const;
    std::optional<std::size_t> obstacle(const std::vector<Point>& line, std::size_t from,
                                        std::size_t to, std::int64_t& work) const;

    const Deck& board_;
    Rect box_;
    SpaceShape shape_;
    Length size_;
    std::vector<Point> centres_;
    std::vector<std::size_t> from_the_left_;
};

} // namespace playproof::layout
