#pragma once

#include "app/project.hpp"
#include "kit/print_run.hpp"

namespace playproof::app {

using kit::PrintOptions;

/// The options as they apply to this project: a bare spreadsheet gets only its cards.
PrintOptions options_for(const Project& project, PrintOptions options);
/// Settles the findings, and says whether they let the print be written.
bool may_write(const Project& project, const kit::PrintRun& run, Diagnostics& diagnostics);
/// Stages the print if it may be written. The JSON's "printed" says whether it was.
Outcome stage_print(const Project& project, kit::PrintRun& run, OutputFiles& files,
                    Diagnostics& diagnostics);

Outcome print(const Project& project, const PrintOptions& options, Diagnostics& diagnostics);

/// What `PrintOptions::only` may hold.
std::vector<std::string> kit_part_kinds();

/// The values that a key of `[print]` may have; none if it is not a choice.
std::vector<std::string> print_key_choices(std::string_view key);
/// Refuses the mistakes in `[print]`.
void check_print_settings(const Game& game, Diagnostics& diagnostics);

struct SheetPreviews {
    struct Page {
        std::string title;
        face::FacePtr face;
    };

    std::vector<Page> pages;
    bool low_ink = false, guides = false; ///< how `[print]` has them painted
    bool would_print = true;              ///< no finding stops `print`
};

/// The sheets of components and the findings that `print` would give, from the same run, with
/// nothing written. It shares the composer's faces.
SheetPreviews sheet_previews(const Project& project, const layout::Composer& composer,
                             const std::string& language, Diagnostics& diagnostics);

} // namespace playproof::app
