#pragma once

#include "support/pdf.hpp"

#include <fmt/core.h>

#include <cmath>

namespace playproof::test {

/// A game in a temporary folder, with two layouts that show a card's name: "front.toml" on the
/// card's `colour`, and "back.toml", which prints it after a "b".
struct PrintedGame {
    Folder folder;

    explicit PrintedGame(const std::string& components, const std::string& about = "") {
        const auto layout = [](std::string_view fill, std::string_view text) {
            return fmt::format("[[element]]\ntype = 'shape'\nbox = 'bleed'\nfill = \"{}\"\n"
                               "[[element]]\ntype = 'text'\ntext = '{}'\nsize = '7pt'\n"
                               "align = 'centre'\n",
                               fill, text);
        };
        folder.write("front.toml", layout("{card.colour or '#ffe0a0'}", "{name}"));
        folder.write("back.toml", layout("#c0e0ff", "b{name}"));
        rewrite(components, about);
    }

    void rewrite(const std::string& components, const std::string& about = "") const {
        folder.write("game.toml", fmt::format("[game]\nname = 'Trial'\nversion = '2.1'\n{}\n{}",
                                              about, components));
    }

    Run attempt(std::vector<std::string> flags = {}, const std::string& command = "print") const {
        flags.insert(flags.begin(), {command, ".", "-o", "out", "--json"});
        return run_playproof(flags, folder.path());
    }

    /// Fails the test unless it works.
    Value print(std::vector<std::string> flags = {}) const {
        const Run result = attempt(std::move(flags));
        REQUIRE_MESSAGE(result.exit_code == 0, result.out, result.err);
        return result.json();
    }

    Pdf cards(std::vector<std::string> flags = {}) const {
        flags.insert(flags.end(), {"--only", "cards"});
        print(flags);
        return pdf("cards");
    }

    Pdf pdf(const std::string& name) const { return Pdf(folder / "out" / (name + ".pdf")); }
    bool has(const std::string& name) const { return fs::exists(folder / "out" / name); }
};

/// Cards named `id`1, `id`2... `keys` are further lines of the deck.
inline std::string numbered_deck(const std::string& id, int count, const std::string& keys = "") {
    std::string text =
        fmt::format("[[deck]]\nid = '{}'\nlayout = 'front.toml'\n{}\ncards = [", id, keys);
    for (int card = 1; card <= count; ++card) {
        text += fmt::format("{{ name = '{}{}', value = {} }},", id, card, card);
    }
    return text + "]\n";
}

inline const std::string with_backs = "back = 'back.toml'";

inline bool close_to(Length a, Length b, Length by = 0.2_mm) {
    return std::abs((a - b).mm()) <= by.mm();
}

/// Fails the test unless it is there once.
inline Rect place_of_word(const std::vector<Word>& words, const std::string& text) {
    std::vector<Rect> found;
    for (const Word& word : words) {
        if (word.text == text) found.push_back(word.box);
    }
    REQUIRE_MESSAGE(found.size() == 1, text, " is there ", found.size(), " times");
    return found.front();
}

/// The one finding with that code, after checking how the run ended.
inline Value only_finding(const Run& result, int exit_code, std::string_view code) {
    CHECK_MESSAGE(result.exit_code == exit_code, result.out, result.err);
    const Value::List found = findings(result.json(), code);
    REQUIRE_MESSAGE(found.size() == 1, result.out);
    return found.front();
}

} // namespace playproof::test
