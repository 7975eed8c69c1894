#include "base/files/read_file.hpp"
#include "base/text.hpp"
#include "support/support.hpp"

#include <algorithm>
#include <regex>

// Follows a page of the manual as a reader would. A code block with title="PATH" is written to that
// file, or for a diff applied to it. A console block's commands are run, and must print its lines
// exactly, figures and all.

using namespace playproof;
using namespace playproof::test;

namespace {

using Lines = std::vector<std::string>;

void apply_diff(const Folder& folder, const std::string& file, const Lines& diff) {
    std::string before;
    std::string after;
    for (const std::string& line : diff) {
        const std::string text = (line.empty() ? "" : line.substr(1)) + '\n';
        if (!line.starts_with('+')) before += text;
        if (!line.starts_with('-')) after += text;
    }
    const std::string text = folder.read(file);
    CHECK_CONTAINS(text, before);
    folder.write(file, replace_all(text, before, after));
}

/// Returns the number of commands.
int run_console(const Folder& folder, const Lines& session) {
    int commands = 0;
    std::string printed;
    Lines left;
    for (const std::string& line : session) {
        if (line.starts_with("$ playproof ")) {
            const Run run = run_playproof(split(line.substr(12), ' '), folder.path());
            printed = run.err + run.out;
            left = split(printed, '\n');
            ++commands;
        } else if (!line.empty() && trim(line) != "...") {
            const auto found = std::ranges::find(left, line);
            CHECK_MESSAGE(found != left.end(), line, "\nis not next in:\n", printed);
            if (found != left.end()) left.erase(left.begin(), found + 1);
        }
    }
    return commands;
}

/// Returns the number of commands.
int follow_page(const std::string& page, const Folder& folder) {
    const std::regex fence("```([a-z]+)(?: title=\"(.+)\")?");
    const Lines lines = split(read_bytes(repository() / "docs" / page), '\n');
    int commands = 0;
    for (auto line = lines.begin(); line != lines.end(); ++line) {
        std::smatch opening;
        if (!std::regex_match(*line, opening, fence)) continue;
        const auto end = std::find(line, lines.end(), "```");
        REQUIRE(end != lines.end());
        const Lines block(line + 1, end);
        if (opening[1] == "console") {
            commands += run_console(folder, block);
        } else if (opening[1] == "diff") {
            apply_diff(folder, opening[2], block);
        } else if (opening[2].matched) {
            folder.write(opening[2].str(), join(block, "\n") + '\n');
        }
        line = end;
    }
    return commands;
}

} // namespace

TEST_CASE("the tutorial ends in a clean check") {
    const Folder folder;
    CHECK(follow_page("tutorial.md", folder) >= 5);
    const Run run = run_playproof({"check", "auction", "--strict"}, folder.path());
    CHECK(run.exit_code == 0);
    CHECK(run.err == "");
}

TEST_CASE("each example of a finding gives that finding") {
    const Folder folder;
    CHECK(follow_page("findings.md", folder) >= 15);
}

TEST_CASE("the game of effects, triggers and modules is built as its page says") {
    const Folder folder;
    CHECK(follow_page("effects.md", folder) >= 2);
}

TEST_CASE("the examples of scenarios pass") {
    const Folder folder;
    follow_page("tutorial.md", folder);
    CHECK(follow_page("scenarios.md", folder) >= 1);
}
