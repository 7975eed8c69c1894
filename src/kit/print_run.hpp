#pragma once

#include "kit/changes/release_notes.hpp"

#include <map>

namespace playproof::kit {

struct PrintOptions {
    /// Overrides `[print]`, by its keys.
    Value::Map settings;
    std::string language; ///< empty for the game's own
    /// The kinds of part to write; empty for the whole kit.
    std::vector<std::string> only;
    Choice choice;
    /// A manifest, or its folder: only what has changed since is printed.
    std::optional<fs::path> since;
    bool force = false; ///< write in spite of errors in the game
};

/// A print in two steps, so that the game can be checked by play between them.
class PrintRun {
public:
    PrintRun(layout::Composer composer, PrintOptions options, fs::path folder,
             Diagnostics& diagnostics);

    /// Lays everything out, and reports all that would misprint. Writes nothing. Preflight covers
    /// the languages that are printed, or with `all_languages` every one.
    void prepare(bool all_languages, int jobs);
    /// Whether there is anything to write, if errors in the game are let pass.
    bool can_write() const { return !kit_.diagnostics.refused() && (changes_ || !parts_.empty()); }
    const PrintOptions& options() const { return options_; }
    const Parts& parts() const { return parts_; }
    const Settings& settings() const { return kit_.settings; }
    /// It has the faces ready.
    layout::Composer& composer() { return composer_; }
    /// A further file of the kit: written with the PDFs, and removed like them once it is stale.
    void add_report(const std::string& name, std::string bytes) {
        reports_[name] = std::move(bytes);
    }
    /// The files that `stage` would write now.
    std::vector<fs::path> targets() const;
    /// Stages the PDFs, the manifest and the removal of an earlier run's other files.
    Summary stage(OutputFiles& files, bool colour);

private:
    bool is_wanted(const std::string& part) const;
    void run_preflight(bool all_languages, int jobs);
    std::vector<ManifestCard> carry_over(const Manifest& earlier, const PrintList& entries);
    void lay_out(const std::optional<Manifest>& since);
    void record_or_keep_whole_kit();
    Summary summarise(const std::vector<std::string>& removed, bool colour) const;

    PrintOptions options_;
    fs::path folder_;
    layout::Composer composer_;
    Kit kit_;
    std::vector<const Card*> cards_;
    Manifest last_, manifest_;
    bool is_since_last_ = false;
    Parts parts_;
    std::optional<Changes> changes_;
    ReleaseNotes notes_;
    std::map<std::string, std::string> reports_;
};

} // namespace playproof::kit
