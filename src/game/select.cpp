#include "game/select.hpp"

#include "base/key_reader.hpp"
#include "base/text.hpp"
#include "game/board.hpp"
#include "game/counts.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof {
namespace {

std::string_view deck_of(std::string_view target) { return target.substr(0, target.find('/')); }

/// The count of a die as a whole is the number of dice, and that of a face its number of sides.
bool counts_dice(const Deck& deck, const CardChange& change, const Field& field) {
    return deck.kind == ComponentKind::die && change.target == deck.id && field.name == "count";
}

/// `cards` finds those of `game`.
void apply_change(Game& game, CardFinder& cards, const CardChange& change) {
    Diagnostics checked_before;
    Deck& deck = *std::ranges::find(game.decks, deck_of(change.target), &Deck::id);
    for (const Card* found : cards.find(change.target, {}, checked_before)) {
        for (const Field& field : change.fields) {
            if (const Space* space = as_space(deck, *found)) {
                set_space_field(deck.spaces[static_cast<std::size_t>(space - deck.spaces.data())],
                                field, checked_before);
            } else if (counts_dice(deck, change, field)) {
                deck.dice.count = static_cast<int>(field.value.whole());
            } else {
                set_card_field(deck.cards[static_cast<std::size_t>(found - deck.cards.data())],
                               field);
            }
        }
    }
}

void apply_variant(Game& game, const Variant& variant) {
    for (const Option& change : variant.options) {
        Option& option = *std::ranges::find(game.options, change.name, &Option::name);
        option.value = change.value;
        option.by_players = change.by_players;
    }
    CardFinder cards(game);
    for (const CardChange& change : variant.cards) apply_change(game, cards, change);
}

/// A command line cannot tell 3 from "3", so an option of text takes whatever was typed.
Value suited_to(const Option& option, const Value& typed) {
    const bool only_as_text = option.objection_to(typed) && !option.objection_to(typed.to_text());
    return only_as_text ? typed.to_text() : typed;
}

void set_option(Game& game, const std::string& name, const Value& typed, Diagnostics& diagnostics) {
    const auto option = std::ranges::find(game.options, name, &Option::name);
    if (option == game.options.end()) {
        diagnostics.refuse(Code::unknown_option, fmt::format("the game has no option \"{}\"", name),
                           game.place, suggest(name, names_of(game.options, &Option::name)));
        return;
    }
    const Value value = suited_to(*option, typed);
    if (!check_option_value(*option, value, option->place, diagnostics)) return;
    option->value = value;
    option->by_players.clear();
}

void apply_setting(Game& game, const Value::Entry& setting, Diagnostics& diagnostics) {
    const auto dot = setting.key.find('.');
    if (dot == std::string::npos) {
        set_option(game, setting.key, setting.value, diagnostics);
        return;
    }
    const std::string name = setting.key.substr(dot + 1);
    const CardChange change{setting.key.substr(0, dot), {}, {{name, name, setting.value}}};
    CardFinder cards(game);
    if (check_change(game, cards, change, diagnostics)) apply_change(game, cards, change);
}

/// A change may not turn a number that the rules add up into text.
template <typename Cards>
bool check_field_change(const Deck& deck, const Cards& cards, const Field& field,
                        const std::vector<std::string>& keys, Diagnostics& diagnostics) {
    bool known = false;
    for (const Card& card : cards) {
        const Field* old = card.field(field.name);
        if (old && (!old->value.is_number() || field.value.is_number())) return true;
        known = known || old;
    }
    if (known) {
        report_wrong_type({field.value, field.place, field.name}, "a number", diagnostics);
        return false;
    }
    return check_field_name(deck, field.name, field.place, keys, diagnostics);
}

bool check_space_change(const Deck& board, const Space& space, const SpaceFinder& spaces,
                        const Field& field, Diagnostics& diagnostics) {
    if (!is_space_key(field.name)) {
        return check_field_change(board, board.spaces, field,
                                  {"x", "y", "links", "one_way", "count"}, diagnostics);
    }
    if (board.tiling != Tiling::free && (field.name == "x" || field.name == "y")) {
        diagnostics.refuse(Code::bad_value, "a cell of a grid cannot be moved", field.place,
                           "remove its x and y");
        return false;
    }
    Space changed;
    bool sound = set_space_field(changed, field, diagnostics);
    for (const WrittenLink& link : changed.written_links)
        sound &= spaces.follow(space, link, diagnostics).has_value();
    return sound;
}

void leave_out_absent(Deck& deck, Diagnostics& diagnostics) {
    std::erase_if(deck.cards, [](const Card& card) { return card.count == 0; });
    drop_absent_spaces(deck);
    if (deck.kind == ComponentKind::die && !diagnostics.refused())
        check_sides(deck, deck.place, diagnostics);
}

} // namespace

bool check_reserved_field(const Game& game, const Field& field, Diagnostics& diagnostics) {
    const Node node{field.value, field.place, field.name};
    if (field.name == "count") return read_whole(node, 0, most_cards, diagnostics).has_value();
    if (!check_form(node, form::text, diagnostics)) return false;
    const std::string& text = field.value.text();
    if (field.name != "lang" || std::ranges::count(game.languages, text) > 0) return true;
    diagnostics.refuse(Code::bad_value, fmt::format("\"{}\" is not a language of this game", text),
                       field.place,
                       suggest(text, game.languages) + "; or add it to languages under [game]");
    return false;
}

bool check_field_name(const Deck& deck, const std::string& name, const Place& place,
                      const std::vector<std::string>& others, Diagnostics& diagnostics) {
    std::vector<std::string> names = all_field_names(deck);
    names.insert(names.end(), others.begin(), others.end());
    // A deck without cards has been reported already.
    if (deck.cards.empty() || std::ranges::count(names, name) > 0) return true;
    diagnostics.refuse(
        Code::unknown_field,
        fmt::format(R"(no {} of "{}" has a field "{}")", listed_noun(deck), deck.id, name), place,
        suggest(name, names));
    return false;
}

bool check_option_value(const Option& option, const Value& value, const Place& place,
                        Diagnostics& diagnostics) {
    const auto objection = option.objection_to(value);
    if (objection) {
        diagnostics.refuse(Code::bad_value,
                           fmt::format("\"{}\" cannot be {}", option.name, value.to_toml()), place,
                           *objection);
    }
    return !objection;
}

bool check_change(const Game& game, CardFinder& cards, const CardChange& change,
                  Diagnostics& diagnostics) {
    const std::vector<const Card*> found = cards.find(change.target, change.place, diagnostics);
    if (found.empty()) return false;
    const Deck& deck = *game.deck(deck_of(change.target));
    bool sound = true;
    for (const Field& field : change.fields) {
        if (const Space* space = as_space(deck, *found.front())) {
            sound &= check_space_change(deck, *space, cards.spaces(deck), field, diagnostics);
        } else if (counts_dice(deck, change, field)) {
            sound &= read_whole({field.value, field.place, field.name}, 0, most_dice, diagnostics)
                         .has_value();
        } else if (is_reserved_field(field.name)) {
            sound &= check_reserved_field(game, field, diagnostics);
        } else {
            sound &= check_field_change(deck, deck.cards, field,
                                        {"count", "layout", "back", "lang"}, diagnostics);
        }
    }
    return sound;
}

Game select(const Game& game, const Selection& selection, Diagnostics& diagnostics) {
    const auto written = game.written ? game.written : std::make_shared<const Game>(game);
    Game chosen = *written;
    chosen.written = written;
    chosen.selection = selection;
    for (const std::string& name : selection.variants) {
        const auto variant = std::ranges::find(written->variants, name, &Variant::name);
        if (variant != written->variants.end()) {
            apply_variant(chosen, *variant);
            continue;
        }
        diagnostics.refuse(Code::unknown_variant,
                           fmt::format("the game has no variant \"{}\"", name), game.place,
                           suggest(name, names_of(written->variants, &Variant::name)));
    }
    for (const Value::Entry& setting : selection.settings) {
        apply_setting(chosen, setting, diagnostics);
    }
    for (Deck& deck : chosen.decks) leave_out_absent(deck, diagnostics);
    refuse_too_many_cards(chosen, diagnostics);
    return chosen;
}

} // namespace playproof
