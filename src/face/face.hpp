#pragma once

// A face is one side of a card, or a page, as measured shapes, lines of glyphs and pictures.
// Layouts make faces, and everything that paints, checks or prints takes them, so neither side
// needs to know the other.

#include "base/diagnostic.hpp"
#include "face/colour.hpp"
#include "face/geometry.hpp"
#include "face/picture.hpp"

#include <atomic>
#include <functional>
#include <variant>

namespace playproof::face {

struct Item;
struct Face;
struct ShapedLine;
using Items = std::vector<Item>;
using FacePtr = std::shared_ptr<const Face>;

struct Stroke {
    Brush brush;
    Length width = 0.3_mm;
    std::vector<Length> dashes;
};

struct ShapeItem {
    Path path;
    Brush fill;
    Stroke stroke;
};

/// One line of glyphs, already placed. Icons in the line are image items of their own.
struct TextItem {
    std::shared_ptr<const ShapedLine> line;
    Point origin; ///< the left end of the baseline
    Length size;
    Brush fill;
    Stroke outline; ///< drawn beneath the fill

    const std::string& text() const;
    /// The box round the marks that it makes.
    Rect ink() const;
};

struct ImageItem {
    PicturePtr picture;
    Rect box;                   ///< the whole picture is stretched to this
    Colour colour = black;      ///< an SVG's `currentColor`
    std::optional<Colour> tint; ///< replaces every colour
    bool is_icon = false;       ///< carries meaning, so low ink keeps it
};

/// A soft shadow or a glow: the outline of what is drawn, blurred, beneath it.
struct Halo {
    Colour colour;
    Length blur;   ///< how far it fades
    Length spread; ///< how far it reaches before it starts to
    Point offset;

    Length reach() const { return blur + spread; }
};

enum class Blend : std::uint8_t {
    normal,
    multiply,
    screen,
    overlay,
    darken,
    lighten,
    colour_dodge,
    colour_burn,
    hard_light,
    soft_light,
    difference,
    exclusion,
    hue,
    saturation,
    colour,
    luminosity
};

/// What is done to a group as a whole: it is blurred, masked, given its halos, and blended.
struct Effects {
    Length blur;
    bool keeps_edges = false; ///< the blur stays within the items' box, and fills it
    /// The group shows where these are opaque. If they are opaque all over, where they are light.
    Items mask;
    std::vector<Halo> halos;
    Blend blend = Blend::normal;
};

struct GroupItem {
    Items items;
    Transform transform;
    Path clip; ///< in the items' own coordinates; empty for none
    double opacity = 1;
    std::shared_ptr<const Effects> effects; ///< null for most
};

/// Another face, with the top left of its trim at the origin, cropped to its outline.
struct FaceItem {
    FacePtr face;
    Transform transform;
    Length bleed;         ///< how much to show beyond the outline
    Length corner_radius; ///< of the outline
};

/// All the items of a face, made again each time that they are needed, so that a print of very many
/// cards does not hold them all. It is the first item of a face that stands for the one it makes.
struct DeferredItems {
    std::function<FacePtr()> make; ///< any thread may call it, while the game exists
    std::uint64_t fingerprint = 0; ///< of the face that it makes
    std::uint64_t unnumbered = 0;  ///< the same without its numbering
};

enum class LowInk : std::uint8_t { convert, keep, hide };

/// The layout element that drew something, and the data that it showed.
struct Origin {
    std::string element; ///< its id, or else its type
    Place place;         ///< in the layout file
    std::string field;   ///< the card's field that it shows, if any
    Place field_place;
    std::vector<Code> allowed;
    LowInk low_ink = LowInk::convert;
    bool is_decoration = false; ///< a text's shadow
    bool is_qr_code = false;
    /// For small print that numbers the card: its words without the numbers.
    std::optional<std::string> unnumbered;
    /// Of an unpainted shape on a page: where a click on it leads, or the name that links call it.
    std::string link, anchor;
};

struct Item {
    std::variant<ShapeItem, TextItem, ImageItem, GroupItem, FaceItem, DeferredItems> what;
    /// Shared by all that one element drew. Null for what no layout made.
    std::shared_ptr<const Origin> origin;

    /// The box round all that it draws.
    Rect bounds() const;
};

/// A face's fingerprints, once they are known. A copy starts without them, since it may be changed.
struct KnownFingerprints {
    KnownFingerprints() = default;
    KnownFingerprints(const KnownFingerprints& /*other*/) noexcept {}
    KnownFingerprints& operator=(const KnownFingerprints& /*other*/) noexcept {
        whole = unnumbered = 0;
        return *this;
    }

    mutable std::atomic<std::uint64_t> whole = 0, unnumbered = 0; ///< 0 until then
};

/// One side of a component, or a whole page: measured, in drawing order, with the top left of the
/// trim at the origin. Any thread may paint it, and it outlives what made it.
struct Face {
    Size size;
    Shape shape = Shape::card;
    Items items;
    /// What went wrong in making it, such as text that does not fit. Preflight reports these.
    std::vector<Diagnostic> findings;
    /// It shows `card_number`, so each copy of the card needs a face of its own.
    bool differs_by_copy = false;
    /// The fields, or else elements, that were dropped for want of room.
    std::vector<std::string> left_off;
    KnownFingerprints known;

    Rect trim() const { return {{}, {}, size.width, size.height}; }
};

/// Changes when what the face shows does, and not with where its files or lines are. It is
/// worked out once, so the face must be finished.
std::uint64_t fingerprint(const Face& face);
/// The same, but blind to small print such as "7/54".
std::uint64_t unnumbered_fingerprint(const Face& face);
std::uint64_t fingerprint(const Items& items);
/// The box round all that they draw.
Rect bounds_of(const Items& items);

/// The face that it stands for, if all its items are deferred; or else itself.
FacePtr made_in_full(const FacePtr& face);

/// A shape, text or image, taken out of its groups.
struct Leaf {
    const Item* item = nullptr;
    Transform transform; ///< to the face's coordinates
    Rect bounds;         ///< on the face, after cropping
    double opacity = 1;
    FacePtr owner;              ///< keeps `item` alive, if it was deferred
    bool is_altered = false;    ///< by a mask, a blur or a blend
    std::optional<Colour> halo; ///< that lies close round it
};

/// In drawing order. The last whose bounds hold a point is what a click there means.
std::vector<Leaf> leaves(const Face& face);

/// The whole picture, as large as fits and centred.
Item contained(PicturePtr picture, const Rect& box, Colour colour = black);

} // namespace playproof::face
