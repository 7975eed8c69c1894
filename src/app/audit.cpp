#include "app/audit.hpp"

#include "app/thumbnails.hpp"
#include "audit/report/report.hpp"
#include "base/diagnostic_output.hpp"
#include "base/json.hpp"
#include "base/terminal.hpp"
#include "base/text.hpp"
#include "game/counts.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::app {
namespace {

struct AuditPictures {
    std::size_t count;
    double longest_side; ///< in pixels
};

constexpr AuditPictures full_audit_pictures{120, 260};
constexpr AuditPictures kit_audit_pictures{36, 180};

std::string audit_page(const audit::Audit& audit, AuditPictures budget, layout::Composer& composer,
                       int jobs) {
    std::vector<layout::FaceRequest> faces;
    for (const audit::PicturedCard& each : audit::cards_to_picture(audit, budget.count)) {
        faces.push_back({each.deck, each.card});
    }
    std::vector<std::string> files = draw_thumbnails(faces, budget.longest_side, composer, jobs);
    audit::Pictures pictures;
    for (std::size_t at = 0; at < faces.size(); ++at) {
        if (!files[at].empty()) pictures[faces[at].card] = std::move(files[at]);
    }
    return audit::audit_html(audit, pictures);
}

std::vector<const Deck*> decks_to_draw_from(const Game& game, const std::vector<std::string>& ids) {
    std::vector<const Deck*> decks = audit::decks_named(game, ids);
    std::vector<std::string> found;
    for (const Deck* deck : decks) {
        if (deck->kind == ComponentKind::die) {
            throw Failure(Code::usage,
                          fmt::format("\"{}\" is a die, which is rolled and not drawn", deck->id),
                          {}, "name a deck, or a kind of token");
        }
        found.push_back(deck->id);
    }
    if (!ids.empty() || decks.size() == 1) return decks;
    throw Failure(
        Code::usage,
        fmt::format("the game has {} to draw from", decks.empty() ? "no deck" : "several decks"),
        {},
        decks.empty()
            ? "name a component with --deck"
            : fmt::format("add --deck with {}; repeat it for decks that are shuffled together",
                          listed(found)));
}

/// A misspelt type is not counted with the others, which the asker should know.
void report_slips_in(const audit::Odds& odds, const Game& game, Diagnostics& diagnostics) {
    audit::AuditRequest request;
    for (const Deck* deck : odds.decks) request.decks.push_back(deck->id);
    const audit::Audit audit = audit::audit_game(game, request);
    for (const Diagnostic& finding : audit.findings.all()) {
        const bool is_of_a_cell = finding.code != Code::outclassed &&
                                  finding.code != Code::off_curve &&
                                  finding.code != Code::same_name;
        const auto reads_it = [&](const audit::Wish& wish) {
            return wish.condition.fields.contains(finding.details["field"].to_text());
        };
        if (is_of_a_cell && !finding.is_accepted &&
            std::ranges::any_of(odds.draw.wishes, reads_it)) {
            diagnostics.add(finding);
        }
    }
}

} // namespace

Outcome run_audit(const Project& project, const audit::AuditRequest& request,
                  Diagnostics& diagnostics) {
    const fs::path page = project.output / audit_page_name;
    const fs::path data = project.output / "audit.json";
    const audit::Audit audit = audit::audit_game(project.game, request);
    check_counts(project.game, diagnostics);
    diagnostics.append(audit.findings);
    settle_findings(project, diagnostics);
    if (diagnostics.refused()) return {};

    OutputFiles files(project.output_folder());
    files.expect({page, data});
    layout::Composer composer(project.game);
    files.write(page, audit_page(audit, full_audit_pictures, composer, project.request.jobs));
    note_outside_files(diagnostics);
    Value json = audit::audit_json(audit);
    json.set("findings", to_findings(diagnostics));
    files.write(data, to_json(json));
    files.commit(diagnostics);
    json.set("page", page.string());
    return {
        audit::audit_text(audit, project.request.colour) +
            fmt::format("The charts are in {}, with JSON beside it.\n", printable(page.string())),
        std::move(json)};
}

Outcome answer_odds(const Project& project, const OddsQuestion& question, bool colour,
                    Diagnostics& diagnostics) {
    const Game& game = project.game;
    const std::vector<const Deck*> decks = decks_to_draw_from(game, question.decks);
    audit::Conditions conditions(game);
    const audit::KnownFields known(game, decks);
    audit::Draw draw{
        .cards = question.draw, .turns = question.turns, .per_turn = question.per_turn};
    for (const OddsQuestion::Wish& wish : question.wishes) {
        draw.wishes.push_back({conditions.read(wish.condition, {}, known),
                               audit::count_range(wish.at_least, wish.at_most, wish.exactly, {})});
    }
    audit::check_draw(draw);
    const audit::Odds odds = audit::work_out_odds(std::move(draw), decks, conditions);
    report_slips_in(odds, game, diagnostics);
    return {audit::odds_text(odds, colour), Value::Map{{"format", audit::audit_format},
                                                       {"game", game.name},
                                                       {"odds", audit::odds_json(odds)}}};
}

std::string kit_audit_html(const Project& project, layout::Composer& composer) {
    return audit_page(audit::audit_game(composer.game(), {}), kit_audit_pictures, composer,
                      project.request.jobs);
}

std::string live_audit_html(const Project& project) {
    layout::Composer composer(project.game);
    return audit_page(audit::audit_game(project.game, {}), full_audit_pictures, composer,
                      project.request.jobs);
}

} // namespace playproof::app
