#include "base/text.hpp"
#include "game/select.hpp"
#include "load/readers.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::load {
namespace {

/// "4", "2-4" or "5+".
std::optional<PlayerRange> parse_player_range(const std::string& typed) {
    std::string text = replace_all(typed, "–", "-");
    if (text.ends_with('+'))
        text = fmt::format("{}-{}", text.substr(0, text.size() - 1), most_players);
    const auto ends = split(text, '-');
    const auto min = parse_whole(trim(ends.front()));
    const auto max = parse_whole(trim(ends.back()));
    if (ends.size() > 2 || !min || !max || *min < 1 || *min > *max || *max > most_players) {
        return std::nullopt;
    }
    return PlayerRange{static_cast<int>(*min), static_cast<int>(*max)};
}

void refuse_player_range(const std::string& typed, const Place& place, Diagnostics& diagnostics) {
    diagnostics.refuse(
        Code::bad_value, fmt::format("\"{}\" is not a number or range of players", typed), place,
        fmt::format(R"(write the smaller first, from 1 to {}: "4" or "2-4")", most_players));
}

void read_by_players(const Game& game, Option& option, const Node& table,
                     Diagnostics& diagnostics) {
    option.by_players.clear();
    for (const Node& entry : table.children) {
        const auto range = parse_player_range(entry.key);
        if (!range) {
            refuse_player_range(entry.key, entry.key_place, diagnostics);
            continue;
        }
        const auto overlaps = [&](PlayerRange other) {
            return range->min <= other.max && other.min <= range->max;
        };
        if (std::ranges::any_of(option.by_players, overlaps, &Option::ForPlayers::players)) {
            diagnostics.refuse(Code::bad_value,
                               fmt::format("\"{}\" overlaps an earlier range", entry.key),
                               entry.key_place, "give each player count one value");
        } else if (game.players.max > 0 && !overlaps(game.players)) {
            diagnostics.warn(Code::unused_option,
                             fmt::format("the game is never played by {}", entry.key),
                             entry.key_place, "it is for " + game.players.to_text() + " players");
        }
        if (check_option_value(option, entry.to_value(), entry.place, diagnostics)) {
            option.by_players.push_back({*range, entry.to_value()});
        }
    }
}

Option read_option(const Game& game, const Node& node, Diagnostics& diagnostics) {
    Option option{.name = node.key, .value = node.to_value(), .place = node.place};
    if (!node.is_table()) return option;
    KeyReader keys(node, option_keys, fmt::format("the option \"{}\"", node.key), diagnostics);
    keys.require_needed();
    const Node* usual = keys.written("default");
    option.value = usual ? usual->to_value() : Value();
    option.about = keys.text("about").value_or("");
    if (const Node* choices = keys.node("choices")) option.choices = choices->to_value().list();
    const Node* by_players = keys.node("by_players");
    if (usual && check_option_value(option, option.value, usual->place, diagnostics) &&
        by_players) {
        read_by_players(game, option, *by_players, diagnostics);
    }
    keys.check_unknown_keys();
    return option;
}

std::optional<Option> read_option_change(const Game& game, const Node& node,
                                         Diagnostics& diagnostics) {
    const Option* declared = game.option(node.key);
    if (!declared) {
        std::vector<std::string> names;
        for (const Option& option : game.options) names.push_back(option.name);
        diagnostics.refuse(Code::unknown_option,
                           fmt::format("the game has no option \"{}\"", node.key), node.key_place,
                           names.empty() ? "declare it under [options]" : suggest(node.key, names));
        return std::nullopt;
    }
    if (declared->value.is_nothing()) return std::nullopt;
    Option change = *declared;
    change.by_players.clear();
    const Node* usual = &node;
    if (node.find("default") || node.find("by_players")) {
        KeyReader keys(node, option_change_keys, fmt::format("the option \"{}\"", node.key),
                       diagnostics);
        usual = keys.written("default");
        if (const Node* by_players = keys.node("by_players")) {
            read_by_players(game, change, *by_players, diagnostics);
        }
        keys.check_unknown_keys();
    }
    if (usual && check_option_value(*declared, usual->to_value(), usual->place, diagnostics))
        change.value = usual->to_value();
    return change;
}

} // namespace

std::optional<PlayerRange> read_players(const Node& node, Diagnostics& diagnostics) {
    std::string typed = node.to_value().to_text();
    if (node.is_table()) {
        KeyReader keys(node, player_keys, "players", diagnostics);
        keys.require_needed();
        const auto min = keys.whole("min");
        const auto max = keys.whole("max");
        keys.check_unknown_keys();
        if (!min || !max) return std::nullopt;
        typed = fmt::format("{}-{}", *min, *max);
    }
    const auto range = typed.ends_with('+') ? std::nullopt : parse_player_range(typed);
    if (!range) refuse_player_range(typed, node.place, diagnostics);
    return range;
}

void read_options(Game& game, KeyReader& root, Diagnostics& diagnostics) {
    for (const Node* node : root.items("options")) {
        if (node->key.empty() || node->key.find_first_of("./= ") != std::string::npos) {
            diagnostics.refuse(Code::bad_value,
                               fmt::format("\"{}\" cannot name an option", node->key),
                               node->key_place, "use letters, digits and underscores: hand_size");
        }
        game.options.push_back(read_option(game, *node, diagnostics));
    }
}

void read_variants(Game& game, KeyReader& root, Diagnostics& diagnostics) {
    CardFinder finder(game);
    for (const Node* node : root.items("variants")) {
        KeyReader keys(*node, variant_keys, fmt::format("[variants.{}]", node->key), diagnostics);
        Variant variant{.name = node->key, .about = keys.text("about").value_or("")};
        variant.place = node->key_place;
        for (const Node* option : keys.items("options")) {
            auto change = read_option_change(game, *option, diagnostics);
            if (change) variant.options.push_back(std::move(*change));
        }
        for (const char* key : {"cards", "tokens", "dice", "spaces"}) {
            for (const Node* entry : keys.items(key)) {
                CardChange change{entry->key, entry->key_place, read_fields(*entry, diagnostics)};
                if (check_change(game, finder, change, diagnostics))
                    variant.cards.push_back(std::move(change));
            }
        }
        keys.check_unknown_keys();
        game.variants.push_back(std::move(variant));
    }
}

} // namespace playproof::load
