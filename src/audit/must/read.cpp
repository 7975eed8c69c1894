#include "audit/must/must.hpp"
#include "audit/wording.hpp"
#include "base/key_reader.hpp"
#include "base/text.hpp"
#include "game/must_keys.hpp"

#include <fmt/core.h>

namespace playproof::audit {
namespace {

class MustReader {
public:
    MustReader(const Game& game, const Deck& deck, Conditions& conditions, Diagnostics& diagnostics)
        : deck_(deck), known_(game, {&deck}), conditions_(conditions), diagnostics_(diagnostics) {}

    Musts read() {
        KeyReader keys(deck_.must, must_keys, "must", diagnostics_);
        refuse_unknown_keys(keys);
        // Choices come first, since a condition may name one that no card has yet.
        std::vector<std::pair<const Node*, FieldMust*>> fields;
        for (const Node* table : keys.items("fields")) {
            attempt(diagnostics_, [&] { fields.emplace_back(table, &read_field(*table)); });
        }
        for (const auto& field : fields)
            attempt(diagnostics_, [&] { read_presence(*field.first, *field.second); });
        for (const Node* text : limited_items(keys, "every")) {
            attempt(diagnostics_, [&] { musts_.every.push_back(read_condition(*text)); });
        }
        for (const Node* table : limited_items(keys, "odds"))
            attempt(diagnostics_, [&] { read_odds(*table); });
        return std::move(musts_);
    }

private:
    void refuse_unknown_keys(KeyReader& keys) {
        const std::size_t first = diagnostics_.all().size();
        keys.check_unknown_keys();
        std::size_t at = first;
        for (const Node& child : deck_.must.children) {
            if (must_keys.find(child.key)) continue;
            Diagnostic& refusal = diagnostics_.all()[at++];
            if (!known_.find(child.key)) continue;
            refusal.hint = fmt::format("a field goes under fields: fields.{} = {{ ... }}",
                                       toml_key(child.key));
        }
    }

    std::vector<const Node*> limited_items(KeyReader& keys, std::string_view key) {
        const Node* list = keys.written(key);
        return list && list->holds_at_most(most_musts, "item", diagnostics_)
                   ? keys.items(key)
                   : std::vector<const Node*>();
    }

    Condition read_condition(const Node& text) {
        return conditions_.read(text.value.text(), text.place, known_);
    }

    static void check_order(std::optional<double> min, std::optional<double> max, KeyReader& keys) {
        if (!min || !max || *min <= *max) return;
        throw Failure(Code::bad_value, "min is above max, so nothing is allowed",
                      keys.place_of("min"), "swap the two");
    }

    FieldMust& read_field(const Node& table) {
        const std::string name = known_.find(table.key) ? table.key : field_name(table.key);
        if (!known_.find(name)) {
            throw Failure(
                Code::unknown_field,
                fmt::format("no card of \"{}\" has a field {}", deck_.id, in_quotes(table.key)),
                table.key_place, suggest(table.key, known_.names()));
        }
        if (musts_.fields.contains(name)) {
            throw Failure(Code::duplicate_field, fmt::format("\"{}\" is declared twice", name),
                          table.key_place, "join the two");
        }
        KeyReader keys(table, must_field_keys, "must.fields." + table.key, diagnostics_);
        keys.check_unknown_keys();
        FieldMust must{.place = table.key_place, .unique = keys.flag("unique")};
        if (const Node* min = keys.node("min")) must.min = min->value.number();
        if (const Node* max = keys.node("max")) must.max = max->value.number();
        check_order(must.min, must.max, keys);
        if (const auto better = keys.choice("better")) must.better = static_cast<Better>(*better);
        if (const Node* choices = keys.node("choices")) {
            if (choices->children.empty()) {
                throw Failure(Code::bad_value, "choices is empty, so nothing is allowed",
                              choices->place, "list the values, or remove this key");
            }
            must.choices = choices->to_value().list();
            for (const Value& choice : *must.choices) known_.add(name, choice);
        }
        return musts_.fields[name] = std::move(must);
    }

    void read_presence(const Node& table, FieldMust& must) {
        const Node* present = KeyReader(table, must_field_keys, "", diagnostics_).node("present");
        if (!present) return;
        if (present->value.is_flag()) {
            must.present = present->value.flag();
        } else {
            must.present_if = read_condition(*present);
        }
    }

    static std::optional<double> read_chance(const Node* node) {
        if (!node) return std::nullopt;
        std::optional<double> chance;
        if (node->value.is_number()) chance = node->value.number();
        if (const std::string text = node->value.to_text(); text.ends_with('%')) {
            chance = parse_number(trim(text.substr(0, text.size() - 1)));
            if (chance) *chance /= 100;
        }
        if (chance && *chance >= 0 && *chance <= 1) return chance;
        throw Failure(Code::bad_value,
                      fmt::format("{} is no chance", brief(node->to_value().to_toml())),
                      node->place, R"(write a percentage such as "80%", or a number from 0 to 1)");
    }

    void read_wish(KeyReader& keys, Draw& draw) {
        keys.require_needed();
        keys.check_unknown_keys();
        const auto at_least = keys.whole("at_least");
        const auto at_most = keys.whole("at_most");
        const CountRange count =
            count_range(at_least, at_most, keys.whole("exactly"), keys.place_of("of"));
        if (const Node* of = keys.node("of")) draw.wishes.push_back({read_condition(*of), count});
    }

    void read_odds(const Node& table) {
        const std::size_t faults = diagnostics_.all().size();
        KeyReader keys(table, must_odds_keys, "must.odds", diagnostics_);
        OddsMust must{{.cards = static_cast<int>(keys.whole("draw").value_or(1)),
                       .turns = static_cast<int>(keys.whole("turn").value_or(1)),
                       .per_turn = static_cast<int>(keys.whole("per_turn").value_or(1)),
                       .place = keys.place_of("of")}};
        read_wish(keys, must.draw);
        if (const Node* second = keys.node("and")) {
            KeyReader second_keys(*second, must_hand_keys, "and", diagnostics_);
            read_wish(second_keys, must.draw);
        }
        must.min = read_chance(keys.written("min"));
        must.max = read_chance(keys.written("max"));
        check_order(must.min, must.max, keys);
        if (!must.max) keys.require("min", R"(min = "80%", or a max: the chance to hold it to)");
        if (diagnostics_.all().size() > faults || must.draw.wishes.empty()) return;
        check_draw(must.draw);
        musts_.odds.push_back(std::move(must));
    }

    const Deck& deck_;
    KnownFields known_;
    Conditions& conditions_;
    Diagnostics& diagnostics_;
    Musts musts_;
};

} // namespace

const FieldMust& Musts::field(const std::string& name) const {
    static const FieldMust nothing_asked;
    const auto found = fields.find(name);
    return found == fields.end() ? nothing_asked : found->second;
}

bool declares_musts(const Deck& deck) {
    return !deck.must.is_table() || !deck.must.children.empty();
}

Musts read_musts(const Game& game, const Deck& deck, Conditions& conditions,
                 Diagnostics& diagnostics) {
    if (!declares_musts(deck) || !check_form(deck.must, form::table, diagnostics)) return {};
    // A deck whose cards could not be read has been reported, and has no fields to check against.
    const Deck* written = game.written ? game.written->deck(deck.id) : &deck;
    if (!written || written->cards.empty()) return {};
    return MustReader(game, deck, conditions, diagnostics).read();
}

} // namespace playproof::audit
