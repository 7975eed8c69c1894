#include "kit/print_run.hpp"
#include "base/text.hpp"
#include "kit/changes/rule_changes.hpp"
#include "kit/changes/sheet_spots.hpp"
#include "kit/wording.hpp"
#include "preflight/preflight.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <set>

namespace playproof::kit {
namespace {

/// The terminal shows only the first few of a code, so a whole rulebook goes before one card.
void put_widest_untranslated_first(Diagnostics& diagnostics) {
    std::vector<Diagnostic*> places;
    std::vector<Diagnostic> found;
    for (Diagnostic& finding : diagnostics.all()) {
        if (finding.code != Code::missing_translation) continue;
        places.push_back(&finding);
        found.push_back(finding);
    }
    std::ranges::stable_sort(found, {}, [](const Diagnostic& finding) {
        return std::pair(finding.severity == Severity::note,
                         finding.details.find("card") != nullptr);
    });
    for (std::size_t at = 0; at < found.size(); ++at) *places[at] = std::move(found[at]);
}

} // namespace

PrintRun::PrintRun(layout::Composer composer, PrintOptions options, fs::path folder,
                   Diagnostics& diagnostics)
    : options_(std::move(options)), folder_(std::move(folder)), composer_(std::move(composer)),
      kit_(composer_, options_.settings, options_.language, diagnostics),
      cards_(chosen_cards(kit_, options_.choice)) {
    if (options_.only.empty() && (options_.since || !options_.choice.is_everything())) {
        options_.only = component_kinds();
    }
}

void PrintRun::prepare(bool all_languages, int jobs) {
    kit_.jobs = jobs;
    Diagnostics& diagnostics = kit_.diagnostics;
    if (diagnostics.refused()) return;
    last_ = last_manifest(folder_);
    std::optional<Manifest> since;
    if (options_.since) since = read_manifest(*options_.since);
    is_since_last_ = since && manifest_text(*since) == manifest_text(last_);
    run_preflight(all_languages, jobs);
    lay_out(since);
    put_widest_untranslated_first(diagnostics);
    if (parts_.empty() && !since && diagnostics.count(Severity::error) == 0) {
        diagnostics.refuse(Code::usage,
                           fmt::format("the game has no {} to print", listed(options_.only)), {},
                           "`playproof cards` lists its components");
    }
}

bool PrintRun::is_wanted(const std::string& part) const {
    return options_.only.empty() || std::ranges::count(options_.only, part) > 0;
}

void PrintRun::run_preflight(bool all_languages, int jobs) {
    if (all_languages) return preflight::check_cards(composer_, {}, jobs, kit_.diagnostics);
    preflight::check_cards(composer_, {{kit_.language()}, cards_}, jobs, kit_.diagnostics);
    preflight::PreflightOptions aids{.languages = kit_.languages()};
    std::erase(aids.languages, kit_.language());
    for (const Deck& deck : kit_.game.decks) {
        if (deck.kind != ComponentKind::aid) continue;
        for (const Card& card : deck.cards) {
            if (std::ranges::count(cards_, &card) > 0) aids.cards.push_back(&card);
        }
    }
    if (aids.languages.empty() || aids.cards.empty()) return;
    preflight::check_cards(composer_, aids, jobs, kit_.diagnostics);
}

/// Moves the earlier cards that this print says nothing about into the new manifest, and returns
/// the others.
std::vector<ManifestCard> PrintRun::carry_over(const Manifest& earlier, const PrintList& entries) {
    std::set<std::pair<std::string, std::string>> chosen;
    for (const PrintEntry& entry : entries)
        chosen.emplace(entry.deck->id,
                       entry.part == ComponentPart::nets ? record_of(entry).id : entry.card->id);
    const Choice& choice = options_.choice;
    const bool whole_decks = choice.cards.empty() && choice.condition.empty();
    std::vector<ManifestCard> replaced;
    for (const ManifestCard& card : earlier.cards) {
        const bool is_chosen =
            whole_decks ? choice.has_deck(card.deck) : chosen.contains({card.deck, card.id});
        (is_chosen && is_wanted(card.part) ? replaced : manifest_.cards).push_back(card);
    }
    return replaced;
}

void PrintRun::lay_out(const std::optional<Manifest>& since) {
    const PrintList all = make_print_list(kit_, cards_);
    PrintList entries = all;
    std::erase_if(entries, [&](auto& entry) { return !is_wanted(kind_of(entry.part).name); });
    note_unprinted_fields(kit_, entries);
    note_untranslated_names(kit_);
    manifest_ = {kit_.game.name, kit_.game.version, records_of(kit_.game, entries)};
    manifest_.options = kit_.game.option_values(std::nullopt);
    manifest_.options_by_players = options_by_players(kit_.game);
    const bool keeps_rulebooks = !since && !is_wanted("rulebook") && !is_wanted("booklet") &&
                                 last_.game == manifest_.game && last_.rulebooks.is_map();
    manifest_.rulebooks = keeps_rulebooks ? last_.rulebooks : rulebook_fingerprints(kit_);
    if (!since) {
        if (last_.game == manifest_.game) carry_over(last_, entries);
        parts_ = make_parts(kit_, all, options_.only);
        return;
    }
    if (since->game != manifest_.game) {
        kit_.diagnostics.warn(
            Code::other_game,
            fmt::format(R"(this is a print of "{}", not of "{}")", since->game, manifest_.game),
            place_of_file(*options_.since),
            "unless the game was renamed, give --since a manifest of its own");
    }
    const std::vector<ManifestCard> replaced = carry_over(*since, entries);
    const bool backs_matter = std::ranges::any_of(kit_.game.decks, [&](const Deck& deck) {
        return sides_of(deck, kit_.settings) != sheet::Sides::fronts;
    });
    changes_ = changes_since(kit_.game, replaced, entries, backs_matter);
    notes_ = release_notes(kit_, *since, manifest_, replaced, entries, *changes_);
    parts_ = make_parts(kit_, changes_->to_print, options_.only);
    std::error_code ignored;
    const fs::path& given = *options_.since;
    notes_.earlier_folders = {fs::is_directory(given, ignored) ? given : given.parent_path(),
                              folder_};
    if (!notes_.cards.empty() || !notes_.options.empty() || !notes_.rulebooks.empty())
        parts_.push_back(changes_part(kit_, *since, notes_, *changes_));
}

/// A print of only a part keeps the other files of a whole kit while they still show this game.
void PrintRun::record_or_keep_whole_kit() {
    const bool is_whole_kit = options_.only.empty();
    std::vector<WrittenFile> others = last_.files;
    std::erase_if(others,
                  [&](auto& file) { return file.state.empty() || manifest_.lists(file.name); });
    if (!is_whole_kit && (changes_ || others.empty())) return;
    const std::string state = state_of(kit_, make_print_list(kit_, chosen_cards(kit_, {})));
    for (WrittenFile& file : manifest_.files) {
        if (options_.choice.is_everything()) file.state = state;
    }
    for (const WrittenFile& file : others) {
        if (!is_whole_kit && file.state == state) manifest_.files.push_back(file);
    }
}

std::vector<fs::path> PrintRun::targets() const {
    std::vector<fs::path> paths{folder_ / manifest_name};
    for (const KitPart& part : parts_) paths.push_back(folder_ / part.file_name());
    for (const auto& report : reports_) paths.push_back(folder_ / report.first);
    return paths;
}

Summary PrintRun::stage(OutputFiles& files, bool colour) {
    files.expect(targets());
    manifest_.files = write_parts(kit_, parts_, folder_, files);
    record_sheet_spots(kit_, parts_, manifest_.files, manifest_.cards);
    for (const auto& [name, bytes] : reports_) {
        manifest_.files.push_back(stage_file(folder_, name, bytes, files));
    }
    record_or_keep_whole_kit();
    // Asked twice, --since leaves the sheets and the list of its first answer.
    if (is_since_last_ && last_.lists("changes.pdf") && parts_.empty())
        manifest_.files = last_.files;
    files.write(folder_ / manifest_name, manifest_text(manifest_));
    return summarise(remove_stale_files(folder_, last_, manifest_, files), colour);
}

} // namespace playproof::kit
