#pragma once

#include "kit/print_list.hpp"
#include "pdf/document.hpp"

namespace playproof::kit {

/// The colours and type of the kit's own pages.
struct Theme {
    explicit Theme(const Settings& settings);

    static constexpr face::Colour ink = face::Colour::rgb(0x1D1D22);
    static constexpr face::Colour muted = face::Colour::rgb(0x62626B);
    static constexpr face::Colour rule = face::Colour::rgb(0xC4C4CB);
    std::string heading_font;
    face::Colour accent;          ///< dark enough to read on white
    face::Colour tint;            ///< behind text
    face::Colour solid, on_solid; ///< a filled panel and its text; with low ink, white and accent

    static typeset::TextStyle body(Length size, face::Colour colour = ink);
    static typeset::TextStyle strong(Length size, face::Colour colour = ink);
    typeset::TextStyle display(Length size, face::Colour colour) const;
    /// Small and spaced out.
    static typeset::TextStyle label(face::Colour colour);
};

/// The font that stands for a heading's in that language.
std::string font_in(const std::string& font, const std::string& language);
typeset::TextStyle aligned(typeset::TextStyle style, typeset::Align align);
typeset::RichText plain(std::string text);

/// `Composer::set`, which also reports any character that no font has.
typeset::TextBlock set_text(const Kit& kit, const typeset::RichText& text,
                            const typeset::TextStyle& style, Length width, const Place& place = {});

/// Collects the items of a page, or of a part of one.
class Drawing {
public:
    explicit Drawing(const Kit& kit) : kit_(kit) {}

    /// Wraps from the top left of `at`, and returns the height.
    Length text(const typeset::RichText& text, const typeset::TextStyle& style, Point at,
                Length width);
    /// In the middle of the box's height, and as much smaller as it takes to fit.
    void fitted(const typeset::RichText& text, typeset::TextStyle style, Rect box);
    void fill(face::Path path, face::Colour colour);
    void stroke(face::Path path, face::Colour colour, Length width,
                std::vector<Length> dashes = {});
    void line(Point from, Point to, face::Colour colour = Theme::rule, Length width = 0.2_mm);
    /// A picture of a component, with its outline.
    void component(const face::FacePtr& face, const face::Transform& transform);
    /// Dark on a light line, so that it shows on any picture.
    void cut_line(const face::Path& path);
    /// A few of the cards, spread like a hand in the middle of `box`.
    void fan(const PrintList& entries, std::size_t most, Rect box);
    /// The game, its version, `what` the page is, and a ruler that shows a scaled print. False if
    /// the margins have no room for it. `own_paper` is for a page that is not on the kit's.
    bool footer(const sheet::SheetSide& side, const std::string& what,
                const sheet::Paper* own_paper = nullptr);
    void add(face::Items items, const face::Transform& transform = {}, face::Path clip = {});

    face::Items take() { return std::move(items_); }
    face::FacePtr face(Size size);
    pdf::Page page(Size size) { return {size, {{face(size)}}}; }

private:
    const Kit& kit_;
    face::Items items_;
};

/// Those that `[print] cover` names, or else a sample.
std::vector<const PrintEntry*> cover_entries(const Kit& kit, const PrintList& entries,
                                             std::size_t most);

/// Maps a box of `size` to `place`, turned clockwise about its centre.
face::Transform centred_on(Size size, Point place, double degrees = 0, double scale = 1);

/// Follows a one-sided page in a document that is printed on both sides.
pdf::Page blank_reverse(const Kit& kit, Size size);

/// "Cards, page 3 of 24". `title` is in the kit's language already.
std::string page_name(const Kit& kit, std::string_view title, std::size_t index, std::size_t count);

} // namespace playproof::kit
