#include "app/print.hpp"

#include "app/language.hpp"
#include "app/preflight.hpp"
#include "app/print_summary.hpp"
#include "base/terminal.hpp"
#include "base/text.hpp"
#include "kit/drawing/footer.hpp"
#include "kit/extras.hpp"
#include "kit/parts.hpp"
#include "kit/unprinted_fields.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

namespace playproof::app {
namespace {

bool holds_word(const std::vector<std::string>& words, const std::string& word) {
    return std::ranges::find(words, word) != words.end();
}

/// The manifest of the last print into the folder. One that was damaged counts as none; another
/// program's file of that name is not ours to replace.
kit::Manifest manifest_in(const fs::path& folder) {
    const fs::path path = folder / kit::manifest_name;
    try {
        return kit::read_manifest(path);
    } catch (const Failure& failure) {
        Code code = failure.diagnostic().code;
        if (code != Code::bad_manifest && code != Code::newer_format) return {};
        throw Failure(Code::cannot_write, "this is not a manifest that a print here may replace",
                      place_of_file(path), "move it away, or choose another folder with -o");
    }
}

} // namespace

struct PrintRun::State {
    State(const Project& to_print, PrintOptions asked, Diagnostics& found)
        : project(to_print), options(std::move(asked)), diagnostics(found), composer(project.game),
          settings(kit::read_settings(project.game, options.settings, diagnostics)),
          kit{project.game, settings, composer, diagnostics,
              language_asked(project.game, options.language, diagnostics)},
          choice{options.decks, options.cards, options.condition},
          cards(kit::chosen_cards(kit, choice)) {
        const fs::path& typed = project.request.game;
        const bool is_bare_table =
            fs::is_regular_file(typed) && lower(typed.extension().string()) != ".toml";
        if (options.only.empty() && (is_bare_table || options.since || !choice.is_everything())) {
            options.only = kit::component_kinds();
        }
    }

    bool is_wanted(const std::string& part) const {
        return options.only.empty() || holds_word(options.only, part);
    }

    /// A print of only a part keeps the other files of a whole kit while they still show this game.
    void record_or_keep_whole_kit() {
        const bool is_whole_kit = options.only.empty() && choice.is_everything() && !changes;
        std::vector<kit::WrittenFile> others = last.files;
        std::erase_if(others, [&](const kit::WrittenFile& file) {
            return file.state.empty() ||
                   std::ranges::count(manifest.files, file.name, &kit::WrittenFile::name) > 0;
        });
        if (!is_whole_kit && (changes || others.empty())) return;
        const std::string state =
            kit::state_of(kit, kit::make_print_list(kit, kit::chosen_cards(kit, {})));
        for (kit::WrittenFile& file : manifest.files) {
            if (choice.is_everything()) file.state = state;
        }
        for (const kit::WrittenFile& file : others) {
            if (!is_whole_kit && file.state == state) manifest.files.push_back(file);
        }
    }

    bool can_be_forced() const { return !diagnostics.refused() && (changes || !parts.empty()); }

    bool may_write() const {
        const bool is_fine = settle_findings(project, diagnostics);
        return can_be_forced() && (is_fine || options.force);
    }

    void run_preflight(bool all_languages) {
        if (all_languages) return preflight(project, composer, {}, diagnostics);
        preflight(project, composer, {{kit.language()}, cards}, diagnostics);
        PreflightOptions aids{.languages = kit.languages()};
        std::erase(aids.languages, kit.language());
        for (const Deck& deck : project.game.decks) {
            if (deck.kind != ComponentKind::aid) continue;
            for (const Card& card : deck.cards) {
                if (std::ranges::count(cards, &card) > 0) aids.cards.push_back(&card);
            }
        }
        if (aids.languages.empty() || aids.cards.empty()) return;
        preflight(project, composer, aids, diagnostics);
    }

    /// Moves the earlier cards that this print says nothing about into the new manifest, and
    /// returns the others.
    std::vector<kit::ManifestCard> carry_over(const kit::Manifest& earlier,
                                              const kit::PrintList& entries) {
        std::set<std::pair<std::string, std::string>> chosen;
        for (const kit::PrintEntry& entry : entries) chosen.emplace(entry.deck->id, entry.card->id);
        const bool whole_decks = choice.cards.empty() && choice.condition.empty();
        std::vector<kit::ManifestCard> replaced;
        for (const kit::ManifestCard& card : earlier.cards) {
            const bool is_chosen = whole_decks
                                       ? choice.decks.empty() || holds_word(choice.decks, card.deck)
                                       : chosen.contains({card.deck, card.id});
            (is_chosen && is_wanted(card.part) ? replaced : manifest.cards).push_back(card);
        }
        return replaced;
    }

    void lay_out(const std::optional<kit::Manifest>& since) {
        const kit::PrintList all = kit::make_print_list(kit, cards);
        kit::PrintList entries = all;
        std::erase_if(entries, [&](auto& entry) { return !is_wanted(kit::part_name(entry.part)); });
        kit::note_unprinted_fields(kit, entries);
        manifest = {project.game.name, project.game.version};
        for (const kit::PrintEntry& entry : entries)
            manifest.cards.push_back(kit::record_of(entry));
        if (!since) {
            if (last.game == manifest.game) carry_over(last, entries);
            parts = kit::make_parts(kit, all, options.only);
            return;
        }
        if (since->game != manifest.game) {
            diagnostics.warn(
                Code::other_game,
                fmt::format(R"(this is a print of "{}", not of "{}")", since->game, manifest.game),
                place_of_file(*options.since),
                "unless the game was renamed, give --since a manifest of its own");
        }
        changes = kit::changes_since(carry_over(*since, entries), entries,
                                     settings.sides != sheet::Sides::fronts);
        parts = kit::make_parts(kit, changes->to_print, options.only);
        if (!changes->to_put_in.empty() || !changes->to_take_out.empty()) {
            parts.push_back(kit::changes_part(kit, *changes));
        }
    }

    const Project& project;
    PrintOptions options;
    Diagnostics& diagnostics;
    layout::Composer composer;
    kit::Settings settings;
    kit::Kit kit;
    kit::Choice choice;
    std::vector<const Card*> cards;
    kit::Manifest last, manifest;
    bool is_since_last = false;
    std::vector<kit::KitPart> parts;
    std::optional<kit::Changes> changes;
    std::map<std::string, std::string> reports;
};

PrintRun::PrintRun(const Project& project, const PrintOptions& options, bool all_languages,
                   Diagnostics& diagnostics)
    : state_(std::make_unique<State>(project, options, diagnostics)) {
    if (diagnostics.refused()) return;
    state_->last = manifest_in(project.output);
    std::optional<kit::Manifest> since;
    if (options.since) since = kit::read_manifest(*options.since);
    state_->is_since_last = since && kit::manifest_text(*since) == kit::manifest_text(state_->last);
    state_->run_preflight(all_languages);
    state_->lay_out(since);
    if (state_->parts.empty() && !since && diagnostics.count(Severity::error) == 0) {
        diagnostics.refuse(Code::usage,
                           fmt::format("the game has no {} to print", listed(state_->options.only)),
                           {}, "`playproof cards` lists its components");
    }
}

PrintRun::~PrintRun() = default;

bool PrintRun::will_write_whole_kit() {
    return state_->options.only.empty() && state_->may_write();
}

layout::Composer& PrintRun::composer() { return state_->composer; }

void PrintRun::add_report(std::string name, std::string bytes) {
    state_->reports[std::move(name)] = std::move(bytes);
}

Outcome PrintRun::stage(OutputFiles& files) {
    State& run = *state_;
    const fs::path& folder = run.project.output;
    if (!run.may_write()) {
        return {run.can_be_forced() ? "Nothing was printed. Fix what is reported, or add --force.\n"
                                    : "Nothing was printed.\n",
                Value::Map{{"printed", false}, {"files", Value::List()}}};
    }
    run.manifest.files = kit::write_parts(run.kit, run.parts, folder, files);
    for (const auto& [name, bytes] : run.reports) {
        run.manifest.files.push_back(kit::stage_file(folder, name, bytes, files));
    }
    run.record_or_keep_whole_kit();
    // Asked twice, --since leaves the sheets and the list of its first answer.
    const bool was_a_swap =
        std::ranges::count(run.last.files, "changes.pdf", &kit::WrittenFile::name) > 0;
    if (run.is_since_last && was_a_swap && run.parts.empty()) run.manifest.files = run.last.files;
    files.write(folder / kit::manifest_name, kit::manifest_text(run.manifest));
    Outcome outcome =
        summarise_print(run.project, run.settings, run.parts, run.changes,
                        kit::remove_stale_files(folder, run.last, run.manifest, files));
    Value::List reports;
    for (const auto& report : run.reports) {
        reports.emplace_back((folder / report.first).string());
        outcome.text += fmt::format("Report: {}\n", printable(reports.back().text()));
    }
    outcome.json.set("reports", std::move(reports));
    return outcome;
}

Outcome print(const Project& project, const PrintOptions& options, Diagnostics& diagnostics) {
    OutputFiles files;
    Outcome outcome = PrintRun(project, options, false, diagnostics).stage(files);
    files.commit();
    return outcome;
}

std::vector<std::string> kit_part_kinds() { return kit::part_kinds(); }

void check_print_settings(const Game& game, Diagnostics& diagnostics) {
    kit::read_settings(game, {}, diagnostics);
}

std::vector<SheetPreview> sheet_previews(const Project& project, layout::Composer& composer,
                                         const std::string& language, Diagnostics& diagnostics) {
    const kit::Settings settings = kit::read_settings(project.game, {}, diagnostics);
    const kit::Kit kit{project.game, settings, composer, diagnostics, language};
    const kit::PrintList entries = kit::make_print_list(kit, kit::chosen_cards(kit, {}));
    std::vector<SheetPreview> previews;
    for (const kit::KitPart& part : kit::make_parts(kit, entries, kit::component_kinds())) {
        for (std::size_t index = 0; index < part.pages.size(); ++index) {
            previews.push_back({kit::page_name(part.title, index, part.pages.size()),
                                kit::face_of(part.pages[index])});
        }
    }
    return previews;
}

} // namespace playproof::app
