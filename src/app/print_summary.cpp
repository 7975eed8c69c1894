#include "app/print_summary.hpp"

#include "base/terminal.hpp"
#include "base/text.hpp"

#include <fmt/core.h>

namespace playproof::app {
namespace {

std::string pieces_text(const kit::KitPart& part, const kit::Settings& settings) {
    const std::string noun = part.name.substr(0, part.name.size() - 1);
    return counted(part.pieces, noun) + ", " + kit::how_to_print(part.sides, settings.sheet.flip);
}

/// Said only of a part that is not on the paper that was chosen.
std::string page_size_text(const kit::KitPart& part, const sheet::Paper& paper) {
    const Size page = part.pages.front().size;
    if (page == paper.size || page == paper.size.turned()) return "";
    return ", on pages of " + to_text(page);
}

void list_changed_cards(Outcome& outcome, std::string_view key, std::string_view heading,
                        const std::vector<kit::ManifestCard>& cards) {
    Value::List list;
    std::vector<std::vector<std::string>> rows;
    for (const kit::ManifestCard& card : cards) {
        list.emplace_back(Value::Map{{"deck", card.deck},
                                     {"id", card.id},
                                     {"name", card.name},
                                     {"language", card.language},
                                     {"count", card.count}});
        rows.push_back({fmt::format("{} x", card.count), printable(card.name),
                        printable(card.deck + '/' + card.id)});
    }
    outcome.json.set(key, std::move(list));
    if (!rows.empty()) outcome.text += fmt::format("{}:\n{}", heading, text_table(rows, "r"));
}

} // namespace

Outcome summarise_print(const Project& project, const kit::Settings& settings,
                        const std::vector<kit::KitPart>& parts,
                        const std::optional<kit::Changes>& changes,
                        const std::vector<std::string>& removed) {
    Value::List files;
    std::vector<std::vector<std::string>> rows;
    for (const kit::KitPart& part : parts) {
        files.emplace_back(
            Value::Map{{"name", part.file_name()},
                       {"path", (project.output / part.file_name()).string()},
                       {"title", part.title},
                       {"pages", part.pages.size()},
                       {"pieces", part.pieces},
                       {"sides", kit::sides_names()[static_cast<std::size_t>(part.sides)]}});
        rows.push_back({part.file_name(), counted(std::ssize(part.pages), "page"),
                        (part.pieces == 0 ? part.title : pieces_text(part, settings)) +
                            page_size_text(part, settings.sheet.paper)});
    }
    Outcome outcome{.json = Value::Map{{"printed", true},
                                       {"output", project.output.string()},
                                       {"manifest", (project.output / kit::manifest_name).string()},
                                       {"files", std::move(files)},
                                       {"removed", Value::List(removed.begin(), removed.end())}}};
    if (rows.empty()) {
        outcome.text = "No card has changed, so there is nothing to print.\n";
    } else {
        const sheet::Paper& paper = settings.sheet.paper;
        const std::string folder = printable(project.output.string());
        outcome.text =
            fmt::format("Wrote {}, to print {}at 100%:\n{}",
                        styled(folder, Style::strong, project.request.colour),
                        paper.fits_the_card ? "" : "on " + paper.name + ' ', text_table(rows, "l"));
    }
    if (changes) {
        list_changed_cards(outcome, "take_out", "Take out of the sleeves", changes->to_take_out);
        list_changed_cards(outcome, "put_in", "Put in", changes->to_put_in);
    }
    if (!removed.empty()) {
        outcome.text += fmt::format("Removed what an earlier print left: {}.\n",
                                    printable(join(removed, ", ")));
    }
    return outcome;
}

} // namespace playproof::app
