#include "cli/command.hpp"

#include "base/files/outside_files.hpp"
#include "base/platform.hpp"
#include "base/strategy_name.hpp"
#include "base/terminal.hpp"
#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

namespace playproof::cli {
namespace {

Value::Entry read_setting(const std::string& typed) {
    const auto equals = typed.find('=');
    if (equals == std::string::npos) {
        throw Failure(Code::usage, fmt::format("--set {} gives no value", typed), {},
                      "write --set option=value, such as --set hand_size=4");
    }
    const std::string_view value = trim(std::string_view(typed).substr(equals + 1));
    const std::string name(trim(typed.substr(0, equals)));
    if (value.starts_with('[') || value.starts_with('"')) {
        Diagnostics not_toml;
        const auto source = std::make_shared<Source>("--set", fmt::format("value = {}", value));
        const auto root = parse_toml(source, not_toml);
        if (root && root->find("value")) return {name, root->find("value")->to_value()};
    }
    return {name, guess_value(value)};
}

Value read_header(const std::optional<std::string>& typed) {
    if (!typed) return {};
    if (*typed == "no" || *typed == "none") return false;
    if (*typed == "yes") return true;
    if (Value simple = guess_value(*typed); !simple.is_text()) return simple;
    Value names;
    for (const std::string& name : split(*typed, ',')) names.push(trim(name));
    return names;
}

/// "name,cost" lists the columns to read, and "cost=text,notes=skip" gives some their types.
Value read_columns(const std::optional<std::string>& typed) {
    if (!typed) return {};
    Value names = Value::List{};
    Value types;
    for (const std::string& item : split(*typed, ',')) {
        const std::size_t equals = item.rfind('=');
        if (equals == std::string::npos) {
            names.push(trim(item));
        } else {
            types.set(trim(item.substr(0, equals)), trim(item.substr(equals + 1)));
        }
    }
    if (types.is_nothing()) return names;
    if (names.list().empty()) return types;
    throw Failure(
        Code::usage, "--columns takes either names or types, not both", {},
        "write --columns name,cost to read only those, or --columns cost=text,notes=skip");
}

} // namespace

Arguments::Arguments(std::map<std::string, std::vector<std::string>> values)
    : values_(std::move(values)) {}

bool Arguments::has(const std::string& name) const { return !all(name).empty(); }

std::vector<std::string> Arguments::all(const std::string& name) const {
    const auto found = values_.find(name);
    return found == values_.end() ? std::vector<std::string>() : found->second;
}

std::optional<std::string> Arguments::text(const std::string& name) const {
    return has(name) ? std::optional(all(name).front()) : std::nullopt;
}

std::optional<std::int64_t> Arguments::whole(const std::string& name, std::int64_t min,
                                             std::int64_t max) const {
    const auto typed = text(name);
    return typed ? std::optional(whole_flag(name, *typed, min, max)) : std::nullopt;
}

std::int64_t whole_flag(const std::string& name, const std::string& typed, std::int64_t min,
                        std::int64_t max) {
    const auto number = parse_whole(replace_all(typed, "_", ""));
    if (number && *number >= min && *number <= max) return *number;
    throw Failure(Code::usage, fmt::format("--{} cannot be \"{}\"", name, typed), {},
                  fmt::format("give a whole number from {} to {}", min, max));
}

app::Request Arguments::request() const {
    app::Request request;
    request.game = text("GAME").value_or("");
    request.selection.variants = all("variant");
    for (const std::string& typed : all("set")) {
        request.selection.settings.push_back(read_setting(typed));
    }
    request.table = {.sheet = text("sheet"),
                     .count_column = text("count-column"),
                     .encoding = text("encoding"),
                     .delimiter = text("delimiter"),
                     .header = read_header(text("header")),
                     .range = text("range"),
                     .columns = read_columns(text("columns"))};
    for (const Flag& flag : finished_flags()) {
        if (const auto typed = text(flag.name))
            request.finished.push_back({replace_all(flag.name, "-", "_"), *typed});
    }
    if (const auto folder = text("output")) request.output = folder->empty() ? "." : *folder;
    if (const auto players = whole("players", 1, 32)) request.players = static_cast<int>(*players);
    request.games = whole("games", 1, 1'000'000'000);
    request.seed = static_cast<std::uint64_t>(
        whole("seed", 0, std::numeric_limits<std::int64_t>::max()).value_or(1));
    request.jobs = static_cast<int>(whole("jobs", 1, 256).value_or(platform::core_count()));
    request.strict = has("strict");
    request.confine = has("confine");
    request.json = has("json");
    request.colour = wants_colour(stdout);
    // Files that the user names are no part of the game, so --confine lets them be read.
    for (const char* flag : {"bots", "ladder"}) {
        for (const std::string& bot : split(text(flag).value_or(""), ',')) {
            if (const auto file = strategy_file(trim(bot))) not_the_games(*file);
        }
    }
    if (const auto profile = text("profile")) not_the_games(*profile);
    return request;
}

std::vector<Flag> Command::all_flags() const {
    std::vector<Flag> all = flags;
    const auto add = [&](Flag flag) {
        if (std::ranges::count(all, flag.name, &Flag::name) == 0) all.push_back(std::move(flag));
    };
    add({"json", "", "write the result as JSON"});
    if (std::ranges::count(operands, "GAME", &Operand::name) == 0) return all;
    add({"annotations", "", "repeat the findings as GitHub annotations"});
    add({"junit", "", "write the findings as a JUnit report, in place of the result"});
    add({"output", "DIR", "the folder to write to (default: out/<game>)", {}, false, 'o'});
    add({"variant", "NAME", "apply a variant of the game; repeatable", {}, true});
    add({"set", "OPTION=VALUE", "change an option, or a deck/card.field; repeatable", {}, true});
    add({"players", "N", "only this player count"});
    add({"games", "N", "games to play at each player count"});
    add({"seed", "N", "the same seed gives the same games (default: 1)"});
    add({"jobs", "N", "cores to use (default: all)", {}, false, 'j'});
    add({"strict", "", "let warnings fail too"});
    add(confine_flag());
    for (Flag& flag : table_flags()) add(std::move(flag));
    for (Flag& flag : finished_flags()) add(std::move(flag));
    return all;
}

std::vector<Flag> table_flags() {
    return {{"sheet", "NAME", "for a spreadsheet: read only this sheet"},
            {"range", "CELLS", "for a spreadsheet: where the table is, such as B3:H40 or B3:H"},
            {"header", "ROW", "for a spreadsheet: the headings' row, false, or names: a,b,c"},
            {"columns", "LIST", "for a spreadsheet: those to read, a,b,c, or types: cost=text"},
            {"count-column", "NAME", "for a spreadsheet: the column of copies, or none"},
            {"encoding", "NAME", "for a CSV file: its encoding, such as windows-1252"},
            {"delimiter", "CHAR", "for a CSV file: what separates cells, such as ; or tab"}};
}

std::vector<Flag> finished_flags() {
    return {{"size", "SIZE", "for finished cards: their size once cut, such as poker or 63x88mm"},
            {"source-bleed", "LENGTH", "for finished cards: the bleed that they have, or 0"},
            {"make-bleed", "WAY", "for finished cards: how to make the bleed that they lack",
             app::component_key_choices("make_bleed")},
            {"source-deck", "NAME", "for finished cards: read only this one of their decks"},
            {"source-pages", "PAGES", "for a PDF: the pages that hold cards, such as 3-10"},
            {"source-grid", "GRID", "for a PDF: the columns and rows on a page, such as 3x3"},
            {"source-gap", "LENGTHS", "for a PDF: between the cards of that grid, such as 2mm,4mm"},
            {"source-corner", "LENGTHS", "for a PDF: where that grid starts, such as 10mm,15mm"},
            {"source-backs", "WHERE", "for a PDF: where it has its backs",
             app::component_key_choices("source_backs")}};
}

Flag confine_flag() {
    return {"confine", "", "refuse files from outside the game's folder, for a stranger's game"};
}

Operand game_operand() {
    return {"GAME",
            "a game's folder or game.toml, a spreadsheet, a folder of card pictures, or a PDF"};
}

app::Outcome with_project(const Arguments& arguments, Diagnostics& diagnostics,
                          const std::function<app::Outcome(const app::Project&)>& job) {
    const auto project = app::open_project(arguments.request(), diagnostics);
    if (!project) return {};
    app::Outcome outcome = job(*project);
    app::settle_findings(*project, diagnostics);
    return outcome;
}

} // namespace playproof::cli
