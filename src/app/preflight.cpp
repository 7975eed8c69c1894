#include "app/preflight.hpp"

#include "base/parallel.hpp"
#include "base/terminal.hpp"
#include "base/text.hpp"
#include "game/accept.hpp"
#include "kit/rulebook.hpp"
#include "layout/findings.hpp"
#include "preflight/proofread.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace playproof::app {
namespace {

/// A thread loads its own fonts, which pays only when it has this many faces to make.
constexpr std::size_t faces_worth_a_thread = 150;

bool translates(const Translation& translation, const Deck& deck) {
    const std::vector<std::string> fields = deck.field_names();
    return std::ranges::any_of(translation.cards,
                               [&](const auto& entry) {
                                   return entry.first == deck.id ||
                                          entry.first.starts_with(deck.id + '/');
                               }) ||
           std::ranges::any_of(fields, [&](const std::string& field) {
               return translation.values.contains(field);
           });
}

bool is_pinned_somewhere(const Game& game, const std::string& language) {
    return std::ranges::any_of(game.decks, [&](const Deck& deck) {
        return std::ranges::find(deck.cards, language, &Card::lang) != deck.cards.end();
    });
}

/// A language that is there for some pinned aids asks nothing of the decks that it leaves alone.
std::vector<std::string> languages_of(const Game& game, const Deck& deck) {
    std::vector<std::string> languages = game.languages;
    std::erase_if(languages, [&](const std::string& language) {
        const Translation* translation = game.translation(language);
        return translation && !translates(*translation, deck) &&
               is_pinned_somewhere(game, language);
    });
    return languages;
}

std::vector<layout::FaceRequest> faces_to_check(const Game& game, const PreflightOptions& options) {
    const std::set<const Card*> chosen(options.cards.begin(), options.cards.end());
    std::vector<layout::FaceRequest> requests;
    for (const Deck& deck : game.decks) {
        const auto languages =
            options.languages.empty() ? languages_of(game, deck) : options.languages;
        for (const std::string& language : languages) {
            for (const Card& card : deck.cards) {
                const bool is_repeat = !card.lang.empty() && &language != languages.data();
                if (is_repeat || (!chosen.empty() && !chosen.contains(&card))) continue;
                requests.push_back({&deck, &card, layout::Side::front, language});
                if (card.back) requests.push_back({&deck, &card, layout::Side::back, language});
            }
        }
    }
    return requests;
}

struct Inspector {
    layout::Composer* composer = nullptr;
    std::optional<layout::Composer> own;
    render::Painter painter;

    void inspect(layout::FaceRequest request, const PreflightOptions& options,
                 Diagnostics& findings) {
        const face::FacePtr face = composer->face(request);
        for (const Diagnostic& finding : face->findings) findings.add(finding);
        Diagnostics seen;
        try {
            preflight::proofread(painter, *face, options.bleed, options.safe, seen);
        } catch (const Failure& failure) {
            seen.add(failure.diagnostic());
        }
        for (Diagnostic& finding : seen.all())
            layout::name_the_card(finding, composer->game(), request);
        findings.append(seen);
        // The last copy has the longest number.
        if (face->differs_by_copy && request.copy == 0) {
            request.copy = request.card->count - 1;
            inspect(request, options, findings);
        }
    }
};

/// One fault of a layout shows on every card, and one fault of a card in every language. Each is
/// reported once, with a count of the other cards.
void gather(const std::vector<Diagnostic>& found, Diagnostics& diagnostics) {
    std::map<std::string, std::pair<std::size_t, std::set<std::string>>> firsts;
    for (const Diagnostic& finding : found) {
        const std::size_t after_name = finding.message.find("\": ");
        const std::string key = fmt::format(
            "{} {} {} {} {} {}", severity_name(finding.severity), name_of(finding.code),
            finding.place.to_text(), finding.place.column, finding.details["deck"].to_text(),
            finding.message.substr(after_name == std::string::npos ? 0 : after_name));
        const auto [entry, is_new] =
            firsts.try_emplace(key, diagnostics.all().size(), std::set<std::string>());
        if (is_new) diagnostics.add(finding);
        entry->second.second.insert(finding.details["card"].to_text());
    }
    for (const auto& [key, first] : firsts) {
        const auto& [index, cards] = first;
        if (cards.size() < 2) continue;
        Diagnostic& finding = diagnostics.all()[index];
        finding.notes.push_back("and the same on " + counted(std::ssize(cards) - 1, "other card"));
        finding.details.set("cards", Value::List(cards.begin(), cards.end()));
    }
}

} // namespace

void preflight(const Project& project, Diagnostics& diagnostics) {
    layout::Composer composer(project.game);
    preflight(project, composer, {}, diagnostics);
    if (!project.game.rulebook) return;
    // Setting the rulebook finds its missing pictures and references. The cards in it were seen
    // above.
    Diagnostics found;
    const kit::Settings settings = kit::read_settings(project.game, {}, found);
    kit::rulebook_parts({project.game, settings, composer, found});
    std::erase_if(found.all(), [](const Diagnostic& each) { return each.details.find("card"); });
    found.drop_repeats();
    diagnostics.append(found);
}

void preflight(const Project& project, layout::Composer& composer, const PreflightOptions& options,
               Diagnostics& diagnostics) {
    for (const fs::path& file : composer.unreadable_fonts()) {
        diagnostics.error(Code::missing_font,
                          fmt::format("\"{}\" cannot be read as a font", file.string()),
                          place_of_file(file), "copy the TTF or OTF file again, or remove it");
    }
    const std::vector<layout::FaceRequest> requests = faces_to_check(composer.game(), options);
    const auto jobs =
        std::clamp<std::size_t>(requests.size() / faces_worth_a_thread, 1,
                                static_cast<std::size_t>(std::max(project.request.jobs, 1)));
    std::vector<Inspector> inspectors(jobs);
    for (Inspector& each : inspectors)
        each.composer =
            &each == inspectors.data() ? &composer : &each.own.emplace(composer.another());

    std::vector<Diagnostics> found(requests.size());
    Progress progress("Preflight", std::ssize(requests));
    parallel_for(requests.size(), static_cast<int>(jobs), [&](std::size_t index, int worker) {
        inspectors[static_cast<std::size_t>(worker)].inspect(requests[index], options,
                                                             found[index]);
        progress.advance();
    });
    Diagnostics all;
    for (const Diagnostics& each : found) all.append(each);
    // Before gathering, so that accepting one card does not accept those like it.
    apply_acceptances(project.game, all);
    gather(all.all(), diagnostics);
}

} // namespace playproof::app
