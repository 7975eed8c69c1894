#pragma once

#include "support/support.hpp"

#include <set>

namespace playproof::test {

/// A game in cards/, run as its users run it.
class ShippedGame {
public:
    explicit ShippedGame(std::string_view name) : folder_(repository() / "cards" / name) {}

    Run run(const std::string& command, std::vector<std::string> flags = {}) const {
        flags.insert(flags.begin(),
                     {command, folder_.string(), "--json", "-o", output_.path().string()});
        return run_playproof(flags);
    }

    /// Prints, and returns the words of one PDF with no white space, as lines may break anywhere.
    std::string printed(std::vector<std::string> flags, const fs::path& pdf = "cards.pdf") const {
        const Run printing = run("print", std::move(flags));
        REQUIRE_MESSAGE(printing.exit_code == 0, printing.out);
        std::string text = test::run({"pdftotext", "-raw", (output_ / pdf).string(), "-"}).out;
        std::erase_if(text, [](char c) { return c == ' ' || c == '\n'; });
        return text;
    }

private:
    fs::path folder_;
    Folder output_;
};

/// The codes of a result's errors and warnings: sorted, once each, with spaces between.
inline std::string faults_in(const Value& result) {
    std::set<std::string> found;
    for (const Value& finding : result["findings"].list()) {
        if (finding["severity"] != "note") {
            found.insert(finding["code"].text());
        }
    }
    std::string joined;
    for (const std::string& code : found) {
        joined += joined.empty() ? code : " " + code;
    }
    return joined;
}

/// The copies in a deck of the `cards` command's result; with a field, only those with that value.
inline std::int64_t copies_in(const Value& result, std::string_view deck_id,
                              std::string_view field = {}, const Value& value = {}) {
    std::int64_t copies = 0;
    for (const Value& deck : result["decks"].list()) {
        for (const Value& card : deck["cards"].list()) {
            if (deck["id"] == deck_id && (field.empty() || card["fields"][field] == value)) {
                copies += card["count"].whole();
            }
        }
    }
    return copies;
}

} // namespace playproof::test
