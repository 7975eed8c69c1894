#pragma once

#include "layout/compose/attributes.hpp"
#include "typeset/paragraph.hpp"

namespace playproof::layout {

/// An element's text keys: how its text is set and drawn.
class TextSetter {
public:
    /// Reports a font that is missing.
    explicit TextSetter(const Attributes& attributes);

    const SizeRange& sizes() const { return sizes_; }
    /// Takes the size that the element has on all of the deck's cards, or helps to find it.
    void share_size(const Element& element);
    void set_vertical() { style_.vertical = true; }
    /// Reads "2RR" as symbols, where all of a text can be read so.
    void read_pips() { reads_pips_ = true; }
    /// Nothing for text that is blank. What is past `most_bytes` gives way to an ellipsis.
    std::optional<Paragraph> paragraph(std::string_view filled_text, bool bold = false,
                                       std::size_t most_bytes = SIZE_MAX) const;
    /// Draws it with its outline and shadow, and reports characters that no font has.
    void draw(Paragraph& paragraph, Length size, const Rect& box, Items& items,
              const std::optional<Colour>& colour = {}) const;
    /// Reports a `text-overflow`.
    void report_overflow(Size needed, Size room) const;
    void report_cut() const;

private:
    void check_font() const;
    void read_typography(const Attributes& attributes);
    RichText read_words(std::string_view filled_text) const;

    Scope& scope_;
    std::shared_ptr<const Origin> origin_;
    Place font_place_, text_place_;
    SizeRange sizes_;
    TextStyle style_;
    Paint colour_;
    std::string case_;
    bool balances_ = false, prints_minus_ = false, curls_quotes_ = false, reads_pips_ = false;
    bool explains_ = true;
    std::optional<bool> styles_keywords_;
    std::optional<std::string> bullet_;
    const Element* shares_size_ = nullptr;
    SizeRange own_sizes_; ///< as the layout gives them
    std::optional<Colour> outline_, shadow_;
    RelativeLength outline_width_, shadow_offset_;
};

} // namespace playproof::layout
