#pragma once

#include "kit/drawing/drawing.hpp"
#include "kit/parts.hpp"
#include "kit/text/pagination.hpp"

namespace playproof::kit {

struct TextTable {
    /// The first is the heading, unless all its cells are empty.
    std::vector<std::vector<typeset::RichText>> rows;
    std::vector<typeset::Align> aligns; ///< one for each column
};

/// A component's face or a picture file, and its caption.
struct Illustration {
    face::FacePtr face;
    face::PicturePtr picture;
    typeset::RichText caption;
    bool is_to_scale = false; ///< with the others of its row that are
};

/// Sets running text in the kit's style, and breaks it into pages.
class Typesetter {
public:
    /// `scale` is of the usual size of type.
    Typesetter(const Kit& kit, Size page, int columns, std::string language, double scale = 1);

    /// Where the text that follows was written, for any fault in it.
    void at(Place place) { place_ = std::move(place); }
    /// A band across the page, with smaller lines above and below the title.
    void title(const std::string& above, const typeset::RichText& text, const std::string& below);
    void heading(int level, const typeset::RichText& text);
    /// Names the title or heading that was just added, so that links may lead to it.
    void anchor(const std::string& name);
    /// A line of a list of contents, which leads to that anchor.
    void contents_line(int depth, const typeset::RichText& text, const std::string& anchor,
                       std::size_t page);
    /// An item of a list has a depth from 1, and on its first paragraph a marker: a number, or "•".
    void paragraph(const typeset::RichText& text, int depth = 0, const std::string& marker = {});
    void rule();
    void table(const TextTable& table);
    void figures(const std::vector<Illustration>& row);
    /// Something that the caller drew, `width()` wide.
    void add_drawing(face::Items items, Length height, Length space);
    /// Everything between these goes on a tinted panel.
    void begin_box();
    void end_box();

    Length width() const;
    /// The pages, each with a footer that has `name` and its number.
    KitPart finish(const std::string& name);

private:
    struct TableGrid;

    typeset::TextStyle styled(typeset::TextStyle style) const;
    typeset::TextBlock set(const typeset::RichText& text, typeset::TextStyle style,
                           Length width) const;
    /// Returns the index of its first strip.
    std::size_t add_lines(const typeset::TextBlock& block, Length indent, Length space);
    TableGrid measure(const TextTable& table, Length size) const;
    void add_row(const TextTable& table, std::size_t row, const TableGrid& grid);
    /// Makes the headings just before run across the page, with what they introduce.
    void span_headings();

    const Kit& kit_;
    Theme theme_;
    Columns columns_;
    std::string language_;
    Length size_; ///< of body text
    Place place_;
    std::vector<Strip> strips_;
    std::optional<std::size_t> box_start_;
    /// How many strips there were when the last box, and the last row of pictures, ended.
    std::size_t box_end_ = 0, figures_end_ = 0;
};

/// The margins of the kit's text pages and forms.
Rect text_area(Size page);

} // namespace playproof::kit
