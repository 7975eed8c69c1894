#include "kit/print_run.hpp"

#include "base/terminal.hpp"
#include "base/text.hpp"

#include <fmt/core.h>

namespace playproof::kit {
namespace {

std::string pieces_text(const KitPart& part, const Settings& settings) {
    const std::string noun = part.name.substr(0, part.name.size() - 1);
    return counted(part.pieces, noun) + ", " + how_to_print(part.sides, settings.sheet.flip);
}

/// Said only of a part that is not on the paper that was chosen.
std::string page_size_text(const KitPart& part, const sheet::Paper& paper) {
    const Size page = part.pages.front().size;
    if (page == paper.size || page == paper.size.turned()) return "";
    return ", on pages of " + to_text(page);
}

/// With its language, where that is not the one that was printed.
std::string name_and_language(const Kit& kit, const std::string& name, const ManifestCard& card) {
    return card.language == kit.language() ? name : fmt::format("{} ({})", name, card.language);
}

void list_changed_cards(Summary& summary, const Kit& kit, std::string_view key,
                        std::string_view heading, const std::vector<ManifestCard>& cards) {
    Value::List list;
    std::vector<std::vector<std::string>> rows;
    for (const ManifestCard& card : cards) {
        list.emplace_back(Value::Map{{"deck", card.deck},
                                     {"id", card.id},
                                     {"name", card.name},
                                     {"language", card.language},
                                     {"count", card.count}});
        rows.push_back({fmt::format("{} x", card.count),
                        printable(name_and_language(kit, card.name, card)),
                        printable(card.deck + '/' + card.id)});
    }
    summary.json.set(key, std::move(list));
    if (!rows.empty()) summary.text += fmt::format("{}:\n{}", heading, text_table(rows, "r"));
}

Value change_json(const ValueChange& change) {
    Value json = Value::Map{{"name", change.name}, {"was", change.was}, {"now", change.now}};
    if (change.players.max > 0) json.set("players", change.players.to_text());
    return json;
}

/// The terminal leaves out the cards that only look different, once there are many.
void list_release_notes(Summary& summary, const Kit& kit, const ReleaseNotes& notes) {
    constexpr int most_looks_listed = 10;
    const NoteWriter writer;
    Value::List options, cards;
    std::string text;
    for (const ValueChange& change : notes.options) {
        options.push_back(change_json(change));
        text += "  " + printable(writer.phrase(change)) + '\n';
    }
    for (const std::string& language : notes.rulebooks) {
        text += "  " + writer.rulebook_line(language == kit.language() ? "" : language) +
                " with --only rulebook\n";
    }
    summary.json.set("changed_rulebooks",
                     Value::List(notes.rulebooks.begin(), notes.rulebooks.end()));
    int looks = 0;
    for (const CardChangeNote& note : notes.cards) {
        const std::string line =
            writer.line(name_and_language(kit, note.title(), note.card()), note);
        if (!note.is_only_look() || ++looks <= most_looks_listed)
            text += "  " + printable(line) + '\n';
        Value::List fields;
        for (const ValueChange& change : note.fields) fields.push_back(change_json(change));
        cards.emplace_back(Value::Map{{"deck", note.card().deck},
                                      {"id", note.card().id},
                                      {"language", note.card().language},
                                      {"text", line},
                                      {"copies_were", note.was ? note.was->count : 0},
                                      {"copies_now", note.now ? note.now->count : 0},
                                      {"fields", std::move(fields)}});
    }
    if (looks > most_looks_listed)
        text +=
            fmt::format("  and {} more with a new look\n", thousands(looks - most_looks_listed));
    if (!text.empty()) summary.text += "What changed:\n" + text;
    summary.json.set("changed_options", std::move(options)).set("changed_cards", std::move(cards));
}

} // namespace

/// What the print wrote and removed, and with `--since` what is left to do at the table.
Summary PrintRun::summarise(const std::vector<std::string>& removed, bool colour) const {
    const Settings& settings = kit_.settings;
    Value::List files;
    std::vector<std::vector<std::string>> rows;
    for (const KitPart& part : parts_) {
        files.emplace_back(
            Value::Map{{"name", part.file_name()},
                       {"path", (folder_ / part.file_name()).string()},
                       {"title", part.title},
                       {"pages", part.pages.size()},
                       {"pieces", part.pieces},
                       {"sides", sides_names()[static_cast<std::size_t>(part.sides)]}});
        rows.push_back({part.file_name(), counted(std::ssize(part.pages), "page"),
                        (part.pieces == 0 ? part.title : pieces_text(part, settings)) +
                            page_size_text(part, settings.sheet.paper)});
    }
    Summary summary{.json = Value::Map{{"printed", true},
                                       {"output", folder_.string()},
                                       {"manifest", (folder_ / manifest_name).string()},
                                       {"files", std::move(files)},
                                       {"removed", Value::List(removed.begin(), removed.end())}}};
    if (rows.empty()) {
        summary.text = "No card has changed, so there is nothing to print.\n";
    } else {
        const sheet::Paper& paper = settings.sheet.paper;
        const std::string folder = printable(folder_.string());
        summary.text =
            fmt::format("Wrote {}, to print {}at 100%:\n{}", styled(folder, Style::strong, colour),
                        paper.fits_the_card ? "" : "on " + paper.name + ' ', text_table(rows, "l"));
    }
    if (changes_) {
        list_release_notes(summary, kit_, notes_);
        list_changed_cards(summary, kit_, "take_out", "Take out of the sleeves",
                           changes_->to_take_out);
        list_changed_cards(summary, kit_, "put_in", "Put in", changes_->to_put_in);
    }
    if (!removed.empty()) {
        summary.text += fmt::format("Removed what an earlier print left: {}.\n",
                                    printable(join(removed, ", ")));
    }
    Value::List reports;
    for (const auto& report : reports_) {
        reports.emplace_back((folder_ / report.first).string());
        summary.text += fmt::format("Report: {}\n", printable(reports.back().text()));
    }
    summary.json.set("reports", std::move(reports));
    return summary;
}

} // namespace playproof::kit
