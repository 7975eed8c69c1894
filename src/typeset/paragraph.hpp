#pragma once

#include "typeset/line_planner.hpp"

#include <map>

namespace playproof::typeset {

/// Rich text in one style, to be tried at several sizes and widths.
class Paragraph {
public:
    Paragraph(Fonts& fonts, RichText text, TextStyle style);

    Size measure(Length size, Length width);
    /// The part of that height which is above its first line, where an outline left no room.
    Length blank_above(Length size, Length width) {
        return size * broken(size, width).lines.front().skipped;
    }
    /// With its top left at `at`.
    TextBlock set(Length size, Point at, Length width,
                  const std::shared_ptr<const Origin>& origin = {});

    /// Makes `set` even out the lines, without adding any.
    void balance() { is_balanced_ = true; }
    TextStyle& style() { return style_; }

    /// What a line must keep clear at its left and right, by how far its letters' top and bottom
    /// are below the top of the text.
    using Outline = std::function<std::pair<Length, Length>(Length top, Length bottom)>;
    /// An empty one makes it a plain block again.
    void flow_in(Outline outline);

private:
    BrokenText& broken(Length size, Length width);
    BrokenText& planned(Length size, double limit);
    Length balanced_width(Length size, Length width);

    Fonts* fonts_;
    RichText text_;
    TextStyle style_;
    bool is_balanced_ = false;
    std::vector<BrokenText> tried_;
    bool needs_planner_ = false;
    Outline outline_;
    std::map<bool, LinePlanner> planners_; ///< by whether words are split
    std::map<std::tuple<Length, double, bool>, BrokenText> planned_;
};

} // namespace playproof::typeset
