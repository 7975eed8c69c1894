#pragma once

#include "app/project.hpp"
#include "base/output_files.hpp"
#include "face/face.hpp"

namespace playproof::layout {
class Composer;
}

namespace playproof::app {

struct PrintOptions {
    /// Overrides `[print]`, by its keys.
    Value::Map settings;
    std::string language; ///< empty for the game's own
    /// The kinds of part to write; empty for the whole kit.
    std::vector<std::string> only;
    std::vector<std::string> decks, cards;
    std::string condition;
    /// A manifest, or its folder: only what has changed since is printed.
    std::optional<fs::path> since;
    bool force = false; ///< write in spite of errors in the game
};

/// A print in two steps, so that `build` can check the game between them.
class PrintRun {
public:
    /// Lays everything out, and reports all that would misprint. Writes nothing. Preflight covers
    /// the languages that are printed, or with `all_languages` every one.
    PrintRun(const Project& project, const PrintOptions& options, bool all_languages,
             Diagnostics& diagnostics);
    PrintRun(const PrintRun&) = delete;
    PrintRun& operator=(const PrintRun&) = delete;
    ~PrintRun();

    /// Whether `stage` will write the whole kit. Settles the findings.
    bool will_write_whole_kit();
    /// It has the faces ready.
    layout::Composer& composer();
    /// A further file of the kit: written with the PDFs, and removed like them once it is stale.
    void add_report(std::string name, std::string bytes);

    /// Settles the findings. Unless they stop it, stages the PDFs, the manifest and the removal of
    /// an earlier run's other files. The JSON's "printed" says which it was.
    Outcome stage(OutputFiles& files);

private:
    struct State;
    std::unique_ptr<State> state_;
};

Outcome print(const Project& project, const PrintOptions& options, Diagnostics& diagnostics);

/// What `PrintOptions::only` may hold.
std::vector<std::string> kit_part_kinds();

/// Refuses the mistakes in `[print]`.
void check_print_settings(const Game& game, Diagnostics& diagnostics);

struct SheetPreview {
    std::string title;
    std::shared_ptr<const face::Face> page;
};

/// Every sheet of cards, aids, tokens and boards as `[print]` would have it printed.
std::vector<SheetPreview> sheet_previews(const Project& project, layout::Composer& composer,
                                         const std::string& language, Diagnostics& diagnostics);

} // namespace playproof::app
