#include "game/board.hpp"

#include "base/key_reader.hpp"
#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <unordered_set>

namespace playproof {
namespace {

constexpr double farthest_position = 1e6;

bool read_position(const Field& field, double& position, Diagnostics& diagnostics) {
    if (field.value.is_number() && std::abs(field.value.number()) <= farthest_position) {
        position = field.value.number();
        return true;
    }
    diagnostics.refuse(
        Code::bad_value, fmt::format("\"{}\" cannot be {}", field.name, field.value.to_toml()),
        field.place, "write a number without a unit, from -1,000,000 to 1,000,000, such as 2.5");
    return false;
}

/// A list, or one text or cell with commas, semicolons or line breaks between the ids.
std::optional<std::vector<std::string>> linked_ids(const Field& field) {
    std::vector<std::string> ids;
    if (field.value.is_map() || field.value.is_flag()) return std::nullopt;
    if (field.value.is_list()) {
        for (const Value& item : field.value.list()) {
            if (!item.is_text() && !item.is_whole()) return std::nullopt;
            ids.push_back(item.to_text());
        }
        return ids;
    }
    const std::string text = replace_all(replace_all(field.text(), ";", ","), "\n", ",");
    for (const std::string& part : split(text, ',')) {
        if (!trim(part).empty()) ids.emplace_back(trim(part));
    }
    return ids;
}

bool read_links(Space& space, const Field& field, Diagnostics& diagnostics) {
    const auto ids = linked_ids(field);
    if (!ids) {
        diagnostics.refuse(
            Code::wrong_type, fmt::format("\"{}\" should be a list of spaces' ids", field.name),
            field.place, fmt::format(R"(write it as {} = ["harbour", "mill"])", field.name));
        return false;
    }
    const bool one_way = field.name == "one_way";
    std::erase_if(space.written_links, [&](const WrittenLink& link) {
        return !link.by_grid && link.one_way == one_way;
    });
    for (const std::string& id : *ids)
        space.written_links.push_back({id, one_way, false, field.place});
    return true;
}

/// All that is written about one pair of spaces.
struct Crossing {
    bool by_grid = false, both_ways = false;
    bool onwards = false, backwards = false; ///< one way, from the earlier space or to it
};

} // namespace

bool is_space_key(std::string_view name) {
    return name == "x" || name == "y" || name == "links" || name == "one_way" || name == "count";
}

bool set_space_field(Space& space, Field field, Diagnostics& diagnostics) {
    if (field.name == "x") return read_position(field, space.x, diagnostics);
    if (field.name == "y") return read_position(field, space.y, diagnostics);
    if (field.name == "links" || field.name == "one_way")
        return read_links(space, field, diagnostics);
    if (field.name != "count") {
        set_field(space.fields, std::move(field));
        return true;
    }
    if (field.value != 0 && field.value != 1) {
        diagnostics.refuse(Code::bad_value,
                           fmt::format("a space's count cannot be {}", field.value.to_toml()),
                           field.place,
                           "0 leaves the space out and 1 keeps it; give a field of your own "
                           "another name");
        return false;
    }
    space.count = field.value == 1 ? 1 : 0;
    return true;
}

SpaceFinder::SpaceFinder(const Deck& board)
    : board_(board), ids_(names_of(board.spaces, &Space::id)) {
    for (std::size_t at = 0; at < board.spaces.size(); ++at)
        indexes_.emplace(board.spaces[at].id, at);
}

std::optional<std::size_t> SpaceFinder::find(const std::string& id) const {
    auto found = indexes_.find(id);
    if (found != indexes_.end()) return found->second;
    found = indexes_.find(slug(id));
    if (found == indexes_.end() || lower(board_.spaces[found->second].title()) != lower(id))
        return std::nullopt;
    return found->second;
}

std::optional<std::size_t> SpaceFinder::follow(const Space& from, const WrittenLink& link,
                                               Diagnostics& diagnostics) const {
    const auto to = find(link.to);
    if (to && board_.spaces[*to].id != from.id) return to;
    if (to) {
        diagnostics.refuse(Code::bad_value, fmt::format("\"{}\" is linked to itself", from.id),
                           link.place, "name the space that the link leads to, or remove it");
        return std::nullopt;
    }
    const auto words = split(link.to, ' ');
    const bool lacks_commas =
        words.size() > 1 && std::ranges::all_of(words, [&](auto& word) { return !!find(word); });
    diagnostics
        .refuse(Code::unknown_space,
                fmt::format(R"("{}" is linked to "{}", which is not a space of "{}")", from.id,
                            link.to, board_.id),
                link.place,
                lacks_commas ? "put commas between the ids: " + join(words, ", ")
                             : suggest(link.to, ids_.candidates(link.to)))
        .details.set("deck", board_.id)
        .set("card", from.id);
    return std::nullopt;
}

void link_spaces(Deck& board, Diagnostics& diagnostics) {
    std::int64_t written = 0;
    for (Space& space : board.spaces) {
        space.links.clear();
        written += std::ssize(space.written_links);
    }
    if (written > most_links) {
        diagnostics.refuse(
            Code::too_large,
            fmt::format("\"{}\" has more than {}", board.id, counted(most_links, "link")),
            board.place, "write each link at one end only, or split the board");
        for (Space& space : board.spaces) space.written_links.clear();
        return;
    }
    const SpaceFinder finder(board);
    std::map<std::pair<std::size_t, std::size_t>, Crossing> crossings;
    for (std::size_t from = 0; from < board.spaces.size(); ++from) {
        for (const WrittenLink& link : board.spaces[from].written_links) {
            const auto to = finder.follow(board.spaces[from], link, diagnostics);
            if (!to) continue;
            Crossing& crossing = crossings[std::minmax(from, *to)];
            bool& one_way = from < *to ? crossing.onwards : crossing.backwards;
            (link.by_grid ? crossing.by_grid : link.one_way ? one_way : crossing.both_ways) = true;
        }
    }
    // The pairs are in order, so each space's links come out in order too.
    for (const auto& [ends, crossing] : crossings) {
        const bool one_way = crossing.onwards != crossing.backwards;
        const bool by_grid = crossing.by_grid && !one_way;
        if (!one_way || crossing.onwards)
            board.spaces[ends.first].links.push_back({ends.second, one_way, by_grid});
        if (!one_way || crossing.backwards)
            board.spaces[ends.second].links.push_back({ends.first, one_way, by_grid});
    }
}

void drop_absent_spaces(Deck& board) {
    if (board.spaces.empty()) return;
    const SpaceFinder finder(board);
    for (Space& space : board.spaces) {
        std::erase_if(space.written_links, [&](const WrittenLink& link) {
            const auto to = finder.find(link.to);
            return !to || board.spaces[*to].count == 0;
        });
    }
    std::erase_if(board.spaces, [](const Space& space) { return space.count == 0; });
    Diagnostics checked_before;
    link_spaces(board, checked_before);
}

const Space* as_space(const Deck& deck, const Card& card) {
    if (deck.spaces.empty()) return nullptr;
    const std::less<const Card*> is_before;
    if (is_before(&card, &deck.spaces.front()) || is_before(&deck.spaces.back(), &card))
        return nullptr;
    return static_cast<const Space*>(&card);
}

std::vector<std::string> all_field_names(const Deck& deck) {
    std::vector<std::string> names = deck.field_names();
    std::unordered_set<std::string> seen(names.begin(), names.end());
    for (const Space& space : deck.spaces) {
        for (const Field& field : space.fields) {
            if (seen.insert(field.name).second) names.push_back(field.name);
        }
    }
    return names;
}

} // namespace playproof
