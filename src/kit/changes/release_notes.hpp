#pragma once

// What `--since` tells the players: what changed on each card, and how it looked before.

#include "kit/parts.hpp"

namespace playproof::kit {

/// Of a field or an option, as printed. A value that was not there is nothing.
struct ValueChange {
    std::string name;
    Value was, now;
    PlayerRange players{0, 0}; ///< those that it is for, where an option has `by_players`
};

/// One design that is new, gone or different.
struct CardChangeNote {
    /// With the count of all its copies. One of the two may be missing.
    std::optional<ManifestCard> was, now;
    std::vector<ValueChange> fields;
    bool front_differs = false, back_differs = false;
    /// Of the side that differs. Either may be null.
    face::FacePtr old_face, new_face;
    /// `old_face` has the old words, but today's layout and art.
    bool is_redrawn = false;

    const ManifestCard& card() const { return now ? *now : *was; }
    /// As it was printed, so perhaps translated.
    std::string title() const;
    /// Whether it looks different, and there is no more to say.
    bool is_only_look() const { return was && now && fields.empty() && was->count == now->count; }
};

struct ReleaseNotes {
    std::vector<ValueChange> options;
    std::vector<std::string> rulebooks;    ///< the languages of those to print again
    std::vector<CardChangeNote> cards;     ///< in the game's order, and then those that are gone
    std::vector<fs::path> earlier_folders; ///< where the earlier sheets may be
};

/// `replaced` are those of the earlier cards that `entries` take the place of.
ReleaseNotes release_notes(const Kit& kit, const Manifest& earlier, const Manifest& now,
                           const std::vector<ManifestCard>& replaced, const PrintList& entries,
                           const Changes& changes);

/// Gives `old_face` to those notes, where the earlier card can be shown.
void find_earlier_faces(const Kit& kit, const Manifest& earlier,
                        const std::vector<CardChangeNote*>& notes);

/// Those that it could not draw just as they were, it takes from the earlier sheets, if they are in
/// one of the folders and unchanged.
void cut_from_earlier_sheets(const Game& game, const std::vector<fs::path>& folders,
                             const std::vector<CardChangeNote*>& notes);

/// Words the notes: for paper in the kit's language, or without a kit in English.
class NoteWriter {
public:
    explicit NoteWriter(const Kit* kit = nullptr) : kit_(kit) {}

    /// "cost 2 to 3".
    std::string phrase(const ValueChange& change) const;
    /// One for each thing that changed.
    std::vector<std::string> phrases(const CardChangeNote& note) const;
    /// "Baker: cost 2 to 3".
    std::string line(const std::string& title, const CardChangeNote& note) const;
    /// That a rulebook has changed. `language` is left out where it is empty.
    std::string rulebook_line(const std::string& language) const;

private:
    std::string say(std::string_view phrase, Phrasebook::Blanks blanks = {}) const;

    const Kit* kit_;
};

/// The notes with their pictures, and what is left to do at the table.
KitPart changes_part(const Kit& kit, const Manifest& earlier, ReleaseNotes notes,
                     const Changes& changes);

} // namespace playproof::kit
