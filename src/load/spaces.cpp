#include "base/files/read_file.hpp"
#include "base/text.hpp"
#include "game/board.hpp"
#include "load/readers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace playproof::load {
namespace {

std::vector<Draft> spaces_from_table(Game& game, const Node& spaces, Diagnostics& diagnostics) {
    spreadsheet::ReadOptions settings{.count_column = "none", .place = spaces.place};
    std::optional<std::string> source;
    if (spaces.is_table()) {
        KeyReader keys(spaces, space_source_keys, "spaces", diagnostics);
        keys.require("source", R"(source = "spaces.csv"; or list them: spaces = [{ id = "..." }])");
        source = keys.text("source");
        settings.sheet = keys.text("sheet");
        settings.range = keys.text("range");
        settings.encoding = keys.text("encoding");
        settings.delimiter = keys.text("delimiter");
        if (const Node* header = keys.written("header")) settings.header = header->to_value();
        if (const Node* columns = keys.written("columns")) settings.columns = columns->to_value();
        // The note on how a table was read offers this setting too. It has only the one value.
        keys.choice("count_column");
        if (!source || !keys.check_unknown_keys()) return {};
    } else {
        source = spaces.value.text();
    }
    game.files.push_back(resolve_path(spaces.place, *source));
    auto found = spreadsheet::read_card_tables(game.files.back(), settings, diagnostics);
    if (found.size() > 1) {
        diagnostics.refuse(Code::ambiguous_sheet,
                           fmt::format("\"{}\" has tables on {} sheets", *source, found.size()),
                           spaces.place,
                           fmt::format("say which: spaces = {{ source = {}, sheet = {} }}",
                                       Value(*source).to_toml(), Value(found[0].name).to_toml()));
    }
    if (found.size() != 1) return {};
    std::vector<Draft> drafts;
    for (spreadsheet::Row& row : found.front().rows)
        drafts.push_back({std::move(row.fields), row.place, true});
    return drafts;
}

std::vector<Draft> read_space_drafts(Game& game, const Deck& board, const Node& spaces,
                                     Diagnostics& diagnostics) {
    if (spaces.is_table() || spaces.value.is_text())
        return spaces_from_table(game, spaces, diagnostics);
    if (!spaces.is_list()) {
        report_wrong_type(spaces, "a list of spaces, or the path of a spreadsheet", diagnostics);
    } else if (spaces.children.empty() && !spaces.is_partial && board.spaces.empty()) {
        diagnostics.refuse(Code::empty_deck, fmt::format("\"{}\" has no spaces", board.id),
                           spaces.place, R"(add one: spaces = [{ id = "harbour" }])");
    }
    std::vector<Draft> drafts;
    for (const Node& space : spaces.children) {
        if (space.is_table()) {
            drafts.push_back({read_fields(space, diagnostics), space.place});
        } else {
            diagnostics.refuse(Code::wrong_type, "a space should be a table", space.place,
                               R"(write it as { id = "harbour", links = ["mill"] })");
        }
    }
    for (Draft& draft : drafts) {
        for (Field& field : draft.fields) {
            if (is_space_key(lower(field.name))) field.name = lower(field.name);
        }
    }
    return drafts;
}

/// Links need an id that the designer can foresee, so none is ever made unique for them.
std::optional<Field> space_id(const Draft& draft, Diagnostics& diagnostics) {
    if (const Field* own = find_field(draft.fields, "id")) {
        Field id = *own;
        if (id.value.is_whole() || draft.from_table) id.value = trim(own->text());
        return check_id({id.value, id.place, "id"}, diagnostics) ? std::optional(id) : std::nullopt;
    }
    const std::string id = slug(Card{.fields = draft.fields}.title());
    if (!id.empty()) return Field{"id", "id", id, draft.place};
    diagnostics.refuse(Code::missing_key, "this space has neither an id nor a name", draft.place,
                       draft.from_table ? "fill in its cell in a column headed id or name"
                                        : R"(add id = "...", which links and rules call it by)");
    return std::nullopt;
}

/// Any name is allowed for a field, so a misspelt `links` would quietly link nothing.
void warn_of_lookalike_key(const std::vector<Draft>& drafts, Diagnostics& diagnostics) {
    for (const Draft& draft : drafts) {
        for (const Field& field : draft.fields) {
            const std::string name = lower(field.name);
            const bool means_links = name == "link" || name == "neighbours" ||
                                     name == "neighbors" ||
                                     std::ranges::is_permutation(name, std::string_view("links"));
            const char* meant = means_links ? "links" : name == "oneway" ? "one_way" : nullptr;
            if (!meant || find_field(draft.fields, meant)) continue;
            diagnostics.warn(
                Code::unreachable_space,
                fmt::format("\"{}\" is an ordinary field, so it links nothing", field.label),
                field.place, fmt::format("call it {}, or give it a name less like that", meant));
            return;
        }
    }
}

void fill_space(Space& space, Draft draft, Diagnostics& diagnostics) {
    space.place = draft.place;
    for (Field& field : draft.fields) {
        if (field.name != "id") set_space_field(space, std::move(field), diagnostics);
    }
}

/// The rows of a round grid differ in length, so the one that was asked for is spelt out.
std::string hint_for_cell(const Deck& board, const std::string& id) {
    const auto row_of = [](const std::string& cell) {
        return cell.substr(std::min(cell.find_first_of("0123456789"), cell.size()));
    };
    std::vector<std::string> row;
    for (const Space& cell : board.spaces) {
        if (row_of(cell.id) == row_of(id)) row.push_back(cell.id);
    }
    const std::string start = "a cell's id is its column and row";
    return row.empty() ? fmt::format(R"({}, from "{}" to "{}")", start, board.spaces.front().id,
                                     board.spaces.back().id)
                       : fmt::format(R"({}, and row {} runs from "{}" to "{}")", start, row_of(id),
                                     row.front(), row.back());
}

void change_cells(Deck& board, std::vector<Draft> drafts, Diagnostics& diagnostics) {
    const SpaceFinder cells(board);
    std::unordered_map<std::size_t, Place> changed;
    for (Draft& draft : drafts) {
        const auto id = space_id(draft, diagnostics);
        if (!id) continue;
        const auto cell = cells.find(lower(id->value.text()));
        if (!cell) {
            diagnostics.refuse(
                Code::unknown_space,
                fmt::format(R"(the grid of "{}" has no cell "{}")", board.id, id->value.text()),
                id->place, hint_for_cell(board, id->value.text()));
        } else if (const auto [first, is_new] = changed.emplace(*cell, id->place); !is_new) {
            report_duplicate_id(id->value.text(), id->place, first->second, diagnostics);
        } else if (find_field(draft.fields, "x") || find_field(draft.fields, "y")) {
            diagnostics.refuse(Code::bad_value, "a cell of a grid cannot be moved", draft.place,
                               "remove its x and y");
        } else {
            fill_space(board.spaces[*cell], std::move(draft), diagnostics);
        }
    }
}

/// Clockwise from the top, with neighbours 1 apart.
void stand_in_a_ring(std::vector<Space>& spaces) {
    const auto count = static_cast<double>(spaces.size());
    const double step = 2 * std::numbers::pi / count;
    const double radius = count < 2 ? 0 : 0.5 / std::sin(step / 2);
    double angle = 0;
    for (Space& space : spaces) {
        // Rounded, so that a game's fingerprint does not depend on the last digit of a sine.
        space.x = std::round(radius * (1 + std::sin(angle)) * 1e4) / 1e4;
        space.y = std::round(radius * (1 - std::cos(angle)) * 1e4) / 1e4;
        angle += step;
    }
}

void add_spaces(Deck& board, std::vector<Draft> drafts, Diagnostics& diagnostics) {
    const bool are_placed = std::ranges::any_of(drafts, [](const Draft& draft) {
        return find_field(draft.fields, "x") || find_field(draft.fields, "y");
    });
    std::unordered_map<std::string, Place> taken;
    for (Draft& draft : drafts) {
        const auto id = space_id(draft, diagnostics);
        if (!id) continue;
        const std::string& name = id->value.text();
        if (const auto [first, is_new] = taken.emplace(name, id->place); !is_new) {
            report_duplicate_id(name, id->place, first->second, diagnostics);
            diagnostics.all().back().hint = "give each space its own id";
            continue;
        }
        const bool has_x = find_field(draft.fields, "x"), has_y = find_field(draft.fields, "y");
        if (are_placed && !(has_x && has_y)) {
            diagnostics.refuse(Code::missing_key,
                               fmt::format("the space \"{}\" has no {}", name,
                                           has_x   ? "y"
                                           : has_y ? "x"
                                                   : "x and y"),
                               draft.place, "give x and y to every space of a board, or to none");
        }
        Space& space = board.spaces.emplace_back();
        space.id = space.design = name;
        fill_space(space, std::move(draft), diagnostics);
    }
    if (!are_placed) stand_in_a_ring(board.spaces);
}

} // namespace

bool allows_spaces(const Deck& board, std::int64_t count, const Place& place,
                   Diagnostics& diagnostics) {
    if (count <= most_spaces) return true;
    diagnostics.refuse(Code::too_large,
                       fmt::format("\"{}\" has {}; the limit is {}", board.id,
                                   counted(count, "space"), thousands(most_spaces)),
                       place, "use fewer, or split the board");
    return false;
}

void read_spaces(Game& game, Deck& board, KeyReader& keys, CardBudget& budget,
                 Diagnostics& diagnostics) {
    if (const Node* grid = keys.node("grid")) read_grid(board, *grid, budget, diagnostics);
    if (keys.written("grid") && board.spaces.empty()) return;
    if (const Node* spaces = keys.written("spaces")) {
        std::vector<Draft> drafts = read_space_drafts(game, board, *spaces, diagnostics);
        CardBudget::Amount amount = amount_of(drafts, {});
        if (board.tiling != Tiling::free) amount.cards = 0;
        if (!allows_spaces(board, std::ssize(drafts), spaces->place, diagnostics) ||
            !budget.take(amount, spaces->place, diagnostics)) {
            return;
        }
        warn_of_lookalike_key(drafts, diagnostics);
        (board.tiling == Tiling::free ? add_spaces : change_cells)(board, std::move(drafts),
                                                                   diagnostics);
    }
    link_spaces(board, diagnostics);
}

} // namespace playproof::load
