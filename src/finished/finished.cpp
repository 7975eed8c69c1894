#include "finished/finished.hpp"

#include "base/terminal.hpp"
#include "base/text.hpp"
#include "finished/readers.hpp"
#include "finished/sizes.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::finished {

bool names_a_pdf(const fs::path& path) { return lower(path.extension().string()) == ".pdf"; }

std::vector<std::size_t> chosen_decks(const std::vector<std::string>& names, const fs::path& source,
                                      const Settings& settings) {
    const bool takes_all = !settings.deck && (settings.is_bare || names.size() == 1);
    std::vector<std::size_t> chosen;
    for (std::size_t at = 0; at < names.size(); ++at) {
        if (settings.deck == names[at]) return {at};
        if (takes_all || slug(names[at]) == slug(settings.deck.value_or(settings.component)))
            chosen.push_back(at);
    }
    if (takes_all || chosen.size() == 1) return chosen;
    if (settings.deck) {
        throw Failure(Code::unknown_card,
                      fmt::format(R"("{}" has no deck "{}")", source.string(), *settings.deck),
                      settings.place, suggest(*settings.deck, names));
    }
    std::vector<std::string> ways;
    for (const std::string& name : names) ways.push_back(Value(name).to_toml());
    throw Failure(Code::doubtful_cards,
                  fmt::format("\"{}\" holds {} decks", source.string(), names.size()),
                  settings.place, "say which: source_deck = " + listed(ways));
}

ReadingChoice size_choice(Size trim, std::string reason, const Settings& settings) {
    const std::string text = size_text(trim);
    const bool is_preset = !parse_size(text);
    return {"size", text, (is_preset ? to_text(trim) + ", " : "") + std::move(reason), text,
            settings.size.has_value()};
}

ReadingChoice bleed_choice(Length own, const Settings& settings) {
    const char* how = settings.made == MadeBleed::mirror ? "mirroring" : "extending";
    const std::string remark =
        own == Length() ? fmt::format("they have no bleed, so it is made by {} the edge", how)
        : own < 2.9_mm  ? fmt::format("they have some bleed; the rest is made by {} the edge", how)
                        : "they have bleed of their own";
    return {"source_bleed", length_text(own), remark, {}, settings.bleed.has_value()};
}

Found find_cards(const fs::path& source, const Settings& settings, Diagnostics& diagnostics) {
    std::error_code error;
    const bool is_folder = fs::is_directory(source, error);
    if (is_folder && (settings.grid || settings.backs || !settings.pages.empty())) {
        throw Failure(Code::unused_setting,
                      fmt::format("\"{}\" is a folder, which has no pages or grid, and names its "
                                  "backs by their files",
                                  source.string()),
                      settings.place, "those settings are for a PDF; leave them out");
    }
    return is_folder ? find_in_folder(source, settings, diagnostics)
                     : find_in_pdf(source, settings, diagnostics);
}

void note_found(const FoundDeck& deck, const fs::path& source, const Settings& settings,
                Diagnostics& diagnostics) {
    std::int64_t copies = 0;
    for (const FoundCard& card : deck.cards) copies += card.count;
    std::vector<std::vector<std::string>> rows;
    for (const ReadingChoice& choice : deck.choices) {
        rows.push_back(
            {choice.key.empty() ? "" : settings.typed(choice.key, choice.value.to_text()),
             choice.remark});
    }
    const bool has_copies = copies != std::ssize(deck.cards);
    Diagnostic& note = diagnostics.note(
        Code::finished_cards,
        fmt::format(R"("{}" is {}{}, read with these settings; give any of them to change it)",
                    deck.name, counted(copies, "finished card"),
                    has_copies ? " of " + counted(std::ssize(deck.cards), "design") : ""),
        {});
    for (const std::string& line : split(text_table(rows, "", ""), '\n')) {
        if (!trim(line).empty())
            note.notes.push_back(line.substr(0, line.find_last_not_of(' ') + 1));
    }
    note.details.set("source", source.string()).set("name", deck.name).set("cards", copies);
    for (const ReadingChoice& choice : deck.choices) {
        if (!choice.key.empty()) note.details.set(choice.key, choice.value);
    }
}

std::shared_ptr<const FinishedFace> face_named(const LayoutRef& layout, Size size,
                                               const Settings& settings) {
    if (std::error_code error; names_a_pdf(layout.file) && fs::is_regular_file(layout.file, error))
        return std::make_shared<const FinishedFace>(first_page_of(layout, size, settings));
    if (!settings.bleed && settings.made == MadeBleed::mirror) return nullptr;
    return std::make_shared<const FinishedFace>(FinishedFace{settings.bleed, settings.made});
}

} // namespace playproof::finished
