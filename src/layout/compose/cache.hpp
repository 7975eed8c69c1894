#pragma once

#include "layout/compose/game_pictures.hpp"
#include "layout/compose/lexicon.hpp"
#include "layout/compose/placements.hpp"
#include "layout/composer.hpp"
#include "layout/file/element.hpp"

#include <mutex>
#include <set>

namespace playproof::typeset {
class FontCatalogue;
}

namespace playproof::layout {

/// What is counted once for each deck.
struct DeckFacts {
    std::vector<std::string> field_names;
    std::vector<int> cards_before; ///< copies before each card; one more entry holds the total
};

struct LoadedLayout {
    std::shared_ptr<const Layout> layout; ///< null if it was refused
    Diagnostics mistakes;
};

/// What is remembered of a face that there was no room to keep.
struct FaceSummary {
    std::uint64_t fingerprint = 0, unnumbered = 0;
    bool differs_by_copy = false;
};

/// All that one game's composers share. Any thread may call it.
class LayoutCache {
public:
    explicit LayoutCache(const Game& game);
    ~LayoutCache();

    const Game& game() const { return game_; }
    /// The name and the label of every field that any card has.
    const std::set<std::string>& field_names() const { return field_names_; }

    const DeckFacts& facts(const Deck& deck);
    const LoadedLayout& layout(const LayoutRef& layout, const Deck& deck);
    const LoadedLayout& page_layout(const LayoutRef& layout);
    /// What a page of that size is laid out as: a deck of one card, without fields.
    const Deck& page_deck(Size size);
    const FontCatalogue& fonts();

    const Lexicon& lexicon();
    /// Those of a layout's deck in one language, which `survey` finds the first time.
    const TextSizes& shared_sizes(const Layout& layout, const std::string& language,
                                  const std::function<TextSizes()>& survey);
    /// "frame.svg#metal" is one layer of that file.
    PicturePtr picture(const fs::path& named, const Place& named_at,
                       const std::vector<std::pair<Colour, Colour>>& recolouring = {});
    PicturePtr icon(std::string_view name);
    std::vector<std::string> icon_names() const;
    std::vector<fs::path> files();

    using FaceKey = std::tuple<const Card*, Side, std::string, int>;
    FacePtr finished(const FaceKey& key);
    std::optional<FaceSummary> summary(const FaceKey& key);
    /// The face itself while there is room, and after that its summary.
    void keep(const FaceKey& key, const FacePtr& face);

private:
    struct LoadedPicture {
        std::once_flag once;
        PicturePtr picture;
        std::optional<Diagnostic> fault;
    };

    LoadedPicture& slot(const std::string& key);

    const Game& game_;
    GamePictures game_pictures_{game_};
    std::set<std::string> field_names_;
    std::once_flag fonts_once_;
    std::unique_ptr<FontCatalogue> fonts_;
    std::once_flag lexicon_once_;
    std::unique_ptr<Lexicon> lexicon_;

    std::mutex lock_;
    Deck any_page_;
    std::map<std::pair<Length, Length>, Deck> page_decks_;
    std::map<const Deck*, DeckFacts> facts_;
    std::map<std::pair<std::string, const Deck*>, LoadedLayout> layouts_;
    std::map<std::string, LoadedPicture> pictures_;
    std::map<std::pair<const Layout*, std::string>, std::pair<std::once_flag, TextSizes>> sizes_;
    std::map<FaceKey, FacePtr> faces_;
    std::map<FaceKey, FaceSummary> summaries_;
    std::set<fs::path> files_;
};

} // namespace playproof::layout
