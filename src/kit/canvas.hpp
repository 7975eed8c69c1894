#pragma once

#include "kit/job.hpp"

namespace playproof::kit {

/// The colours and type of the kit's own pages.
struct Look {
    explicit Look(const Settings& settings);

    static constexpr layout::Colour ink = layout::Colour::rgb(0x1D1D22);
    static constexpr layout::Colour muted = layout::Colour::rgb(0x62626B);
    static constexpr layout::Colour rule = layout::Colour::rgb(0xC4C4CB);
    std::string heading_font;
    layout::Colour accent;          ///< dark enough to read on white
    layout::Colour tint;            ///< behind text
    layout::Colour solid, on_solid; ///< a filled panel and its text; with low ink, white and accent

    static layout::TextStyle body(Length size, layout::Colour colour = ink);
    static layout::TextStyle strong(Length size, layout::Colour colour = ink);
    layout::TextStyle display(Length size, layout::Colour colour) const;
    /// Small and spaced out.
    static layout::TextStyle label(layout::Colour colour);
};

layout::TextStyle aligned(layout::TextStyle style, layout::Align align);
layout::RichText plain(std::string text);

/// `Composer::set`, which also reports any character that no font has.
layout::TextBlock set_text(const Job& job, const layout::RichText& text,
                           const layout::TextStyle& style, Length width, const Place& place = {});

/// Collects the items of a page, or of a part of one.
class Canvas {
public:
    explicit Canvas(const Job& job) : job_(job) {}

    /// Wraps from the top left of `at`, and returns the height.
    Length text(const layout::RichText& text, const layout::TextStyle& style, Point at,
                Length width);
    /// In the middle of the box's height, and as much smaller as it takes to fit.
    void fitted(const layout::RichText& text, layout::TextStyle style, Rect box);
    void fill(layout::Path path, layout::Colour colour);
    void stroke(layout::Path path, layout::Colour colour, Length width,
                std::vector<Length> dashes = {});
    void line(Point from, Point to, layout::Colour colour = Look::rule, Length width = 0.2_mm);
    void icon(std::string_view name, Rect box, layout::Colour colour);
    /// A picture of a component, with its outline.
    void component(const layout::FacePtr& face, const layout::Transform& transform);
    void add(layout::Items items, const layout::Transform& transform = {}, layout::Path clip = {});

    layout::Items take() { return std::move(items_); }
    layout::FacePtr face(Size size);

private:
    const Job& job_;
    layout::Items items_;
};

/// Maps a box of `size` to `place`, turned clockwise about its centre.
layout::Transform centred_on(Size size, Point place, double degrees = 0, double scale = 1);

} // namespace playproof::kit
