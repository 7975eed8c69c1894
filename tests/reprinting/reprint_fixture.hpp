#pragma once

#include "base/text.hpp"
#include "printing/print_fixture.hpp"

namespace playproof::test {

/// A folder to make finished cards in, and to print them from.
struct Workshop {
    Folder folder;

    /// A command line of another program, as a shell reads it. Fails the test unless it works.
    void make(const std::string& command) const {
        const Run result = run({"sh", "-c", command}, folder.path());
        REQUIRE_MESSAGE(result.exit_code == 0, command, result.err);
    }

    Run attempt(const std::string& words) const {
        std::vector<std::string> arguments = split(words, ' ');
        arguments.emplace_back("--json");
        return run_playproof(arguments, folder.path());
    }

    /// Fails the test unless it works, with no warning.
    Value succeed(const std::string& words) const {
        const Run result = attempt(words + (words.starts_with("new") ? "" : " --strict"));
        REQUIRE_MESSAGE(result.exit_code == 0, words, result.out, result.err);
        return result.json();
    }

    /// The card sheets of `print WORDS`. `reading` is then what it said of its first finished deck.
    Pdf print(const std::string& words) {
        fs::remove_all(folder / "out");
        const Value::List notes = findings(succeed("print " + words + " -o out"), "finished-cards");
        reading = notes.empty() ? Value() : notes.front();
        return Pdf(folder / "out/cards.pdf");
    }

    /// One finding with that code must refuse the command, with `part` in its message or its hint.
    void check_refused(const std::string& words, std::string_view code,
                       std::string_view part) const {
        CAPTURE(words);
        const Value finding = only_finding(attempt(words), 2, code);
        const std::string text = finding["message"].text() + '\n' + finding["hint"].text();
        CHECK_CONTAINS(text, part);
    }

    Value reading;
};

/// Prints each face on a page of its own, whose top left is then 3 mm from the card's.
inline const std::string one_by_one = " --paper card --bleed 3mm";

inline Pixel on_card(const Raster& page, Length x, Length y) {
    return page.at({x + 3_mm, y + 3_mm});
}

} // namespace playproof::test
