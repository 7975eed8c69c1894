#pragma once

// The layout stage turns a card into a measured face. file/ reads layout files and checks them
// before there is a card; compose/ works one out for a card; elements/ has a file for each type of
// element, with its keys and how it is drawn.

#include "game/game.hpp"
#include "layout/placed_element.hpp"
#include "typeset/rich_text.hpp"

namespace playproof::layout {

using namespace typeset;

class LayoutCache;
class ThreadTools;
struct LaidPage;
struct PageRequest;

enum class Side : std::uint8_t { front, back };

struct FaceRequest {
    const Deck* deck = nullptr;
    const Card* card = nullptr; ///< one of `deck->cards` itself, not a copy
    Side side = Side::front;
    std::string language;              ///< empty for the game's own; a card's `lang` overrides it
    int copy = 0;                      ///< from 0; matters only where `Face::differs_by_copy`
    const PageRequest* page = nullptr; ///< set by `Composer::page`
};

/// A back is cut in the mirror image of its front.
inline Shape shape_of(const FaceRequest& request) {
    return request.side == Side::back ? request.deck->shape.mirrored() : request.deck->shape;
}

/// What `{name}` means in a text outside a layout, and where to report its faults.
struct TextSource {
    Place place;
    std::string language;
    Fields names; ///< looked up before the game's options
};

/// Makes the faces of one game, which must outlive it. Each thread needs its own.
class Composer {
public:
    explicit Composer(const Game& game);
    Composer(Composer&& other) noexcept;
    Composer& operator=(Composer&& other) noexcept;
    ~Composer();

    /// One for another thread. They share layouts, pictures and finished faces.
    Composer another() const;
    const Game& game() const;

    /// Null for the back of a card that has none. Faults are in the face's `findings`, and the
    /// face shows all that could be made. Asking again is cheap.
    FacePtr face(const FaceRequest& request);
    /// For holding any number of faces at once. It looks the same and has the same fingerprint, but
    /// past the first few thousand its items are deferred, and it has no findings.
    FacePtr face_to_hold(const FaceRequest& request);

    /// A page of the kit, which is no card: see layout/page.hpp.
    LaidPage page(const PageRequest& request);

    /// For moving them on the live page.
    std::vector<PlacedElement> placed_elements(const FaceRequest& request);
    /// The face with a small version stamp at its foot. Take fingerprints before stamping.
    FacePtr stamped(const FacePtr& face, std::string_view stamp);
    /// Whether a condition, such as "cost > 2", holds for the card. Throws a Failure if it is
    /// malformed or names a field that no card has. A card that lacks a field does not match.
    bool holds(std::string_view condition, const Deck& deck, const Card& card);

    /// Reads card text: emphasis, line breaks, icons and names.
    RichText card_text(std::string_view text, const TextSource& source, Diagnostics& diagnostics);
    /// Fills in its names, and leaves it card text.
    std::string with_names(std::string_view text, const TextSource& source,
                           Diagnostics& diagnostics);
    /// Fills in only icons and names, for text whose emphasis is already known, as in Markdown.
    RichText fill_in(const Span& span, const TextSource& source, Diagnostics& diagnostics);
    /// Each keyword and its reminder, in alphabetical order.
    std::vector<std::pair<RichText, RichText>> glossary(const std::string& language,
                                                        Diagnostics& diagnostics);
    /// The colours, fonts and icons that the game's styles, symbols and keywords get wrong.
    const Diagnostics& vocabulary_mistakes() const;
    /// Breaks text into lines of at most `width`, and aligns them within it.
    TextBlock set(const RichText& text, const TextStyle& style, Length width);

    /// The game's icon of that name, else the built-in one, else null. Throws as `picture` does.
    PicturePtr icon(std::string_view name);
    /// `read_picture`, once for each file.
    PicturePtr picture(const fs::path& path, const Place& named_at = {});
    /// Those of the game's font files that are no fonts.
    std::vector<fs::path> unreadable_fonts() const;
    /// Every layout and picture file read or looked for so far, for a watcher.
    std::vector<fs::path> files() const;

private:
    struct Remaker;

    explicit Composer(std::shared_ptr<LayoutCache> cache);

    std::unique_ptr<ThreadTools> tools_;
    std::shared_ptr<Remaker> remaker_;
};

} // namespace playproof::layout
