#pragma once

#include "face/face.hpp"

#include <functional>

namespace playproof::preflight {

using namespace face;

/// Looks over one face that a layout made, for what would misprint. Each element gets each finding
/// once.
class FaceCheck {
public:
    FaceCheck(const Face& face, Diagnostics& findings);

    const Face& face() const { return face_; }
    const std::vector<Leaf>& leaves() const { return leaves_; }
    /// The lines that are there to be read: not shadows, nor large faint letters.
    const std::vector<const Leaf*>& texts() const { return texts_; }

    /// Whether a picture has paint in much of that part of the face.
    using PaintProbe = std::function<bool(const Leaf& picture, const Rect& part)>;

    /// Safe zone, sizes, resolution, bleed and overlaps.
    void check_geometry(Length bleed, Length safe, const PaintProbe& has_paint);
    void warn(const Leaf& leaf, Code code, std::string message, std::string hint);

private:
    void report(const Origin& origin, Severity severity, Code code, std::string message,
                std::string hint);
    void check_text(const Leaf& leaf, const Path& safe_zone, Length safe);
    void check_symbol(const Leaf& leaf);
    void check_resolution(const Leaf& leaf);
    void check_bleed(const Leaf& leaf, Length bleed, const PaintProbe& has_paint);
    void check_overlaps();

    const Face& face_;
    Diagnostics& findings_;
    std::vector<Leaf> leaves_;
    std::vector<const Leaf*> texts_;
    std::vector<std::string> reported_;
};

/// Whether the box's corners are all inside.
bool lies_within(const Rect& box, const Path& outline);
bool is_all_emoji(const TextItem& text);

} // namespace playproof::preflight
