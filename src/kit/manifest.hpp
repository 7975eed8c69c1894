#pragma once

#include "base/files/output_files.hpp"
#include "kit/print_list.hpp"

namespace playproof::kit {

constexpr std::string_view manifest_name = "manifest.json";

/// What a card said when it was printed.
struct CardWords {
    Value fields = Value::Map{};  ///< as the game is written
    Value printed = Value::Map{}; ///< those that were translated, or that a spreadsheet formatted
};

/// Identical copies of a card, as they were printed.
struct ManifestCard {
    std::string deck, id, name, language;
    int count = 0;
    std::string part;        ///< the name of its part of the kit
    std::string front, back; ///< fingerprints of how they look; `back` may be empty
    /// The same without any numbering. Empty where that makes no difference.
    std::string unnumbered_front, unnumbered_back;
    /// Null for a net, and in a manifest that does not record them.
    std::shared_ptr<const CardWords> words;
    /// Where each side lies on the sheets, as changes/sheet_spots.hpp writes it; or empty.
    std::string front_at, back_at;
    std::string size; ///< "63.5 x 88.9 mm"; empty in a manifest that does not record it
};

struct WrittenFile {
    std::string name;
    std::uint32_t checksum = 0;
    /// The `state_of` the game that it shows, where that was worked out.
    std::string state;
};

/// What a print leaves behind: the cards that are now on the table, and the files that it wrote.
struct Manifest {
    std::string game, version;
    std::vector<ManifestCard> cards;
    std::vector<WrittenFile> files;
    /// Each is nothing in a manifest that does not record it. See changes/rule_changes.hpp.
    Value options, options_by_players, rulebooks;

    bool lists(const std::string& file) const;
};

WrittenFile stage_file(const fs::path& folder, std::string name, std::string_view bytes,
                       OutputFiles& files);

/// Changes with the game's files, its variants and options, and the look of any of its cards.
std::string state_of(const Kit& kit, const PrintList& all);

ManifestCard record_of(const PrintEntry& entry);
/// With the words of each.
std::vector<ManifestCard> records_of(const Game& game, const PrintList& entries);
/// That of a face as a manifest has it, less any numbering.
std::string look_of(const face::FacePtr& face);
std::string manifest_text(const Manifest& manifest);
/// From the file, or the folder that holds it. Throws a Failure if that is no manifest.
Manifest read_manifest(fs::path path);
/// That of the last print into the folder. It is empty if none can be read there.
Manifest last_manifest(const fs::path& folder);

struct Changes {
    PrintList to_print;
    /// With one entry for all copies of a card.
    std::vector<ManifestCard> to_put_in, to_take_out;
};

/// Cards match by their deck and their look, so a new id alone is no change.
Changes changes_since(const Game& game, std::vector<ManifestCard> earlier, const PrintList& entries,
                      bool backs_matter);

/// Stages the removal of the earlier run's files that this one does not replace, and names them.
/// A file that has changed since is somebody's work, and stays.
std::vector<std::string> remove_stale_files(const fs::path& folder, const Manifest& earlier,
                                            const Manifest& now, OutputFiles& files);

} // namespace playproof::kit
