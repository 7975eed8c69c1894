#include "preflight/preflight.hpp"

#include "base/parallel.hpp"
#include "base/terminal.hpp"
#include "base/text.hpp"
#include "game/accept.hpp"
#include "layout/findings.hpp"
#include "preflight/face_check.hpp"
#include "preflight/left_off.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

namespace playproof::preflight {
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
                if (options.left_out.contains(&card)) continue;
                requests.push_back({&deck, &card, layout::Side::front, language});
                if (card.back) requests.push_back({&deck, &card, layout::Side::back, language});
            }
        }
    }
    return requests;
}

void check_face(layout::Composer& composer, render::Painter& painter, layout::FaceRequest request,
                const PreflightOptions& options, Diagnostics& findings,
                std::vector<std::string>& left_off) {
    const FacePtr face = composer.face(request);
    left_off = face->left_off;
    for (const Diagnostic& finding : face->findings) findings.add(finding);
    Diagnostics seen;
    try {
        FaceCheck(*face, painter, seen).run(options.bleed, options.safe);
    } catch (const Failure& failure) {
        seen.add(failure.diagnostic());
    }
    for (Diagnostic& finding : seen.all()) layout::name_the_card(finding, composer.game(), request);
    findings.append(seen);
    // The last copy has the longest number.
    if (face->differs_by_copy && request.copy == 0) {
        request.copy = request.card->count - 1;
        check_face(composer, painter, request, options, findings, left_off);
    }
}

/// One fault of a layout shows on every card, and one fault of a card in every language. Each is
/// reported once, with a count of the other cards. `found` has the findings of each request.
void report_once(const std::vector<layout::FaceRequest>& requests,
                 const std::vector<Diagnostics>& found, Diagnostics& diagnostics) {
    struct FaultGroup {
        std::size_t index = 0; ///< of its first finding, in `diagnostics`
        std::set<std::string> cards;
    };
    std::map<std::string, FaultGroup> faults;
    for (std::size_t at = 0; at < requests.size(); ++at) {
        for (const Diagnostic& finding : found[at].all()) {
            const std::string key =
                fmt::format("{} {} {} {} {} {}", severity_name(finding.severity),
                            name_of(finding.code), finding.place.to_text(), finding.place.column,
                            requests[at].deck->id, finding.message);
            const auto [fault, is_new] =
                faults.try_emplace(key, FaultGroup{diagnostics.all().size()});
            if (is_new) diagnostics.add(layout::with_card_title(finding, requests[at]));
            fault->second.cards.insert(requests[at].card->id);
        }
    }
    for (const auto& [key, fault] : faults) {
        if (fault.cards.size() < 2) continue;
        Diagnostic& first = diagnostics.all()[fault.index];
        first.notes.push_back("and the same on " +
                              counted(std::ssize(fault.cards) - 1, "other card"));
        first.details.set("cards", Value::List(fault.cards.begin(), fault.cards.end()));
    }
}

} // namespace

void check_cards(layout::Composer& composer, const PreflightOptions& options, int jobs,
                 Diagnostics& diagnostics) {
    for (const fs::path& file : composer.unreadable_fonts()) {
        diagnostics.error(Code::missing_font,
                          fmt::format("\"{}\" cannot be read as a font", file.string()),
                          place_of_file(file), "copy the TTF or OTF file again, or remove it");
    }
    diagnostics.append(composer.vocabulary_mistakes());
    const std::vector<layout::FaceRequest> requests = faces_to_check(composer.game(), options);
    jobs = std::max(1, std::min(jobs, static_cast<int>(requests.size() / faces_worth_a_thread)));
    std::vector<render::Painter> painters(static_cast<std::size_t>(jobs));
    std::vector<layout::Composer> others;
    while (others.size() + 1 < painters.size()) others.push_back(composer.another());

    std::vector<Diagnostics> found(requests.size());
    std::vector<std::vector<std::string>> left_off(requests.size());
    Progress progress("Preflight", std::ssize(requests));
    parallel_for(requests.size(), jobs, [&](std::size_t index, int worker) {
        check_face(worker == 0 ? composer : others[worker - 1], painters[worker], requests[index],
                   options, found[index], left_off[index]);
        // Before faults are joined, so that accepting one card does not accept those like it.
        apply_acceptances(composer.game(), found[index]);
        progress.advance();
    });
    report_once(requests, found, diagnostics);
    note_left_off(requests, left_off, diagnostics);
}

} // namespace playproof::preflight
