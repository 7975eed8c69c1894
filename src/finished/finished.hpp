#pragma once

// Finished cards were drawn elsewhere, and come as a folder of pictures or as a PDF. This stage
// finds the cards there: their sizes, counts and backs, and where each lies in its file.

#include "finished/settings.hpp"

namespace playproof::finished {

struct FoundCard {
    std::string name;
    int count = 1;
    LayoutRef front;
    std::optional<LayoutRef> back;
};

struct FoundDeck {
    std::string name;
    Size size;
    Shape shape;
    std::vector<FoundCard> cards;
    /// A choice with no key is only a remark.
    std::vector<ReadingChoice> choices;
};

struct Found {
    std::vector<FoundDeck> decks;   ///< at least one
    std::vector<std::string> names; ///< of all its decks, whether or not `source_deck` chose one
    std::vector<fs::path> files;    ///< and folders
};

bool names_a_pdf(const fs::path& path);
/// The folder's own name, even if it was typed as "." or with a slash at its end.
std::string name_of_folder(const fs::path& folder);
/// Whether a folder without a game file is one of pictures, and not a game that has yet to get one.
bool holds_card_pictures(const fs::path& folder);

/// Of a folder or a PDF. Throws a Failure if there are none, or too little is sure.
Found find_cards(const fs::path& source, const Settings& settings, Diagnostics& diagnostics);
/// Says what was found, with the setting that overrides each choice.
void note_found(const FoundDeck& deck, const fs::path& source, const Settings& settings,
                Diagnostics& diagnostics);

/// For a picture or a PDF that a card names as its layout. Null if there is nothing to say of it.
/// Throws a Failure.
std::shared_ptr<const FinishedFace> face_named(const LayoutRef& layout, Size size,
                                               const Settings& settings);

} // namespace playproof::finished
