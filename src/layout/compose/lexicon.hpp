#pragma once

#include "game/game.hpp"
#include "typeset/markup.hpp"

namespace playproof::layout {

class LayoutCache;

/// The game's vocabulary with its colours, fonts and icons looked up.
class Lexicon {
public:
    explicit Lexicon(LayoutCache& cache);

    const typeset::Markup& markup() const { return markup_; }
    /// Those to look for in that language: its own first, then the game's.
    const std::vector<Keyword>& keywords(const std::string& language) const;
    typeset::Span style_of(const Keyword& keyword) const;
    /// Null if it has none.
    face::PicturePtr icon_of(const Keyword& keyword) const;
    const Diagnostics& mistakes() const { return mistakes_; }

private:
    std::optional<face::Colour> colour_of(const TypedText& typed);
    face::PicturePtr find_icon(LayoutCache& cache, const TypedText& typed);
    void add_styles(LayoutCache& cache);
    void add_symbol(LayoutCache& cache, const Symbol& symbol);

    const Game& game_;
    typeset::Markup markup_;
    std::map<std::string, std::vector<Keyword>> translated_;
    std::map<std::string, face::PicturePtr> keyword_icons_;
    Diagnostics mistakes_;
};

} // namespace playproof::layout
