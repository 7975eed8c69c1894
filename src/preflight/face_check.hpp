#pragma once

#include "render/painter.hpp"

namespace playproof::preflight {

using namespace face;

/// Looks over one finished face for what would misprint. Each element gets each finding once.
class FaceCheck {
public:
    FaceCheck(const Face& face, render::Painter& painter, Diagnostics& findings);

    /// It paints, coarsely, what lies under and over each text, and throws a Failure for a picture
    /// there that cannot be decoded.
    void run(Length bleed, Length safe);

private:
    void report(const Origin& origin, Severity severity, Code code, std::string message,
                std::string hint);
    void warn(const Leaf& leaf, Code code, std::string message, std::string hint);

    // From where things are.
    void check_text(const Leaf& leaf, const Path& safe_zone, Length safe);
    void check_symbol(const Leaf& leaf);
    void check_resolution(const Leaf& leaf);
    void check_profile(const Leaf& leaf);
    void check_bleed(const Leaf& leaf, Length bleed);
    void check_overlaps();

    // From how they look when painted: legibility.cpp.
    void check_contrast(const Leaf& leaf);
    void check_cover(const Leaf& leaf);
    void check_masks();
    Colour average_of(const Brush& texture);
    /// The colours behind a text's box.
    std::vector<Colour> background(const Leaf& leaf, const Rect& box);
    std::vector<Colour> painted(const Items& items, const render::Painter::Filter& wanted,
                                const Rect& box);
    /// The colours in the box when only those leaves are painted, on nothing.
    std::vector<Colour> sample(std::span<const Leaf* const> only, const Rect& box);
    /// Whether a picture has paint in much of that part of the face.
    bool has_paint(const Leaf& picture, const Rect& part);

    const Face& face_;
    render::Painter& painter_;
    Diagnostics& findings_;
    const std::vector<Leaf> leaves_;
    /// The lines that are there to be read: not shadows, nor large faint letters.
    std::vector<const Leaf*> texts_;
    std::vector<std::string> reported_;
    std::int64_t sampled_ = 0; ///< shapes and pictures painted behind or over a text
};

/// Whether a text reaches past the box round a group that clips it.
bool is_cut_off(const Leaf& text);
/// Whether the box's corners are all inside.
bool lies_within(const Rect& box, const Path& outline);

} // namespace playproof::preflight
