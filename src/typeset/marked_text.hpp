#pragma once

// Rich text as Pango takes it: one string, with attributes for its styles, icons and ruby.

#include "typeset/fonts.hpp"
#include "typeset/line_breaking.hpp"

#include <cmath>

namespace playproof::typeset {

/// Holds an icon's place. Unlike U+FFFC it breaks as a letter does, so punctuation stays with the
/// icon, and every font has it.
constexpr char icon_place = '&';
constexpr double icon_side_room = 0.04;
constexpr double ruby_scale = 0.5;
/// The most that Pango's 32-bit widths hold.
constexpr double widest_line = 30'000;

inline double in_ems(int pango_units) { return static_cast<double>(pango_units) / Fonts::em; }
inline int in_pango_units(double ems) { return static_cast<int>(std::lround(ems * Fonts::em)); }

double icon_width(const Span& span, const TextStyle& style);
/// One small line, as inside a pip or above a word.
BrokenText set_apart(Fonts& fonts, Span span, const TextStyle& within);
BrokenText set_ruby(Fonts& fonts, const Span& span, const TextStyle& style);

class MarkedText {
public:
    /// The spans must outlive it.
    MarkedText(Fonts& fonts, const RichText& spans, const TextStyle& style);

    const std::string& text() const { return text_; }
    Object<PangoLayout> layout(Fonts& fonts, const TextStyle& style) const;
    std::vector<std::size_t> span_starts() const;
    const Span& span_at(int offset) const;

private:
    using Start = std::pair<std::size_t, const Span*>;

    void add(PangoAttribute* attribute, std::size_t start, std::size_t end);
    void style_span(Fonts& fonts, const Span& span, const TextStyle& style);
    void lay_wide_letters_down();
    void bind_icons_to_numbers();

    std::string text_;
    std::vector<Start> starts_;
    Owned<PangoAttrList, pango_attr_list_unref> attributes_{pango_attr_list_new()};
};

} // namespace playproof::typeset
