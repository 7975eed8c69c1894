#include "audit/condition.hpp"

#include "audit/cell_findings.hpp"
#include "audit/wording.hpp"
#include "base/name_index.hpp"
#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::audit {
namespace {

constexpr std::int64_t most_instructions_in_all = 500'000'000;

/// Nothing, past either end.
const Term& term_at(const std::vector<Term>& terms, std::size_t at) {
    static const Term none;
    return at < terms.size() ? terms[at] : none;
}

bool is_one_of(const Term& term, std::initializer_list<std::string_view> signs) {
    return term.kind == Term::Kind::other && std::ranges::count(signs, term.typed) > 0;
}

bool needs_numbers(const Term& term) {
    return is_one_of(term, {"<", "<=", ">", ">=", "+", "-", "*", "/", "//", "%", "^"});
}

/// Whether a comparison may start after this term, or end before it.
bool is_boundary(const Term& term) {
    return term.typed.empty() || is_one_of(term, {"(", ")", "and", "or"});
}

[[noreturn]] void refuse_field(const std::string& name, const Condition& condition,
                               const KnownFields& known) {
    const std::vector<std::string> names = known.names();
    throw Failure(Code::unknown_field, "no card has a field " + in_quotes(name), condition.place,
                  nearest(name, names)
                      ? suggest(name, names)
                      : suggest(name, names) + "; a text needs quotes, as in type == 'Land'");
}

void check_compared_value(const Term& field, const Term& sign, const Term& value,
                          const Condition& condition, const KnownFields::Known& known) {
    const auto refuse = [&](const std::string& hint) {
        throw Failure(Code::bad_value,
                      fmt::format("no card has {} as its {}", brief(value.typed), field.meaning),
                      condition.place, hint);
    };
    if (value.kind != Term::Kind::text) {
        if (!known.has_numbers && known.texts.contains(value.typed)) {
            refuse(fmt::format("it is text there, so put it in quotes: '{}'", value.typed));
        }
        return;
    }
    if (known.texts.contains(value.meaning)) return;
    if (trim(value.meaning).empty()) {
        refuse(fmt::format("a blank cell is nil: write {} {} nil", field.meaning, sign.typed));
    }
    if (known.has_lists)
        refuse(fmt::format("it is a list; search it with {}:find({})", field.meaning,
                           brief(value.typed)));
    if (known.has_numbers && parse_number(value.meaning)) refuse("write a number without quotes");
    const std::vector<std::string> texts =
        NameIndex({known.texts.begin(), known.texts.end()}).candidates(value.meaning);
    // `text ~= 'TODO'` forbids a value that no card should have.
    if (sign.typed == "~=" && !nearest(value.meaning, texts)) return;
    refuse(texts.empty() ? "it holds no text" : brief(suggest(value.meaning, texts), 400));
}

void check_comparisons(const std::vector<Term>& terms, const Condition& condition,
                       const KnownFields& known) {
    for (std::size_t at = 1; at + 1 < terms.size(); ++at) {
        if (!is_one_of(terms[at], {"==", "~="})) continue;
        const bool field_first = terms[at - 1].kind == Term::Kind::field;
        const Term& field = terms[field_first ? at - 1 : at + 1];
        const Term& value = terms[field_first ? at + 1 : at - 1];
        if (field.kind != Term::Kind::field) continue;
        if (is_one_of(term_at(terms, at - 2), {"not"})) {
            throw Failure(Code::bad_expression, "not applies only to the word after it",
                          condition.place,
                          "put the comparison in brackets, or write ~= for \"is not\"");
        }
        if (!is_boundary(term_at(terms, at - 2)) || !is_boundary(term_at(terms, at + 2))) continue;
        const Term& other = term_at(terms, at + 3);
        if (is_one_of(term_at(terms, at + 2), {"or"}) && is_boundary(term_at(terms, at + 4)) &&
            (other.kind == Term::Kind::text || parse_number(other.typed))) {
            throw Failure(Code::bad_expression,
                          fmt::format("\"or {}\" holds for every card", brief(other.typed)),
                          condition.place,
                          fmt::format("name the field again: or {} {} {}", field.meaning,
                                      terms[at].typed, brief(other.typed)));
        }
        check_compared_value(field, terms[at], value, condition, *known.find(field.meaning));
    }
}

/// Whether the term at `at` is the text of `field:find('+1/+1')`. Lua would take its signs for a
/// pattern and find nothing, so it is looked for as it stands, unless it is clearly a pattern.
bool is_plain_search(const std::vector<Term>& terms, std::size_t at) {
    const Term& sought = term_at(terms, at);
    return sought.kind == Term::Kind::text && term_at(terms, at - 4).kind == Term::Kind::field &&
           term_at(terms, at - 3).typed == ":" && term_at(terms, at - 2).typed == "find" &&
           term_at(terms, at + 1).typed == ")" &&
           sought.meaning.find_first_of("%^") == std::string::npos &&
           !sought.meaning.ends_with('$');
}

/// `Mana Cost < 3`, where the field is named as in the sheet.
void refuse_headings(const std::vector<Term>& terms, const Condition& condition,
                     const KnownFields& known) {
    for (std::size_t at = 0; at < terms.size(); ++at) {
        std::string heading = terms[at].typed;
        for (std::size_t next = at + 1;
             terms[at].kind == Term::Kind::name && term_at(terms, next).kind == Term::Kind::name &&
             next < at + 4;
             ++next) {
            heading += ' ' + terms[next].typed;
            if (!known.find(field_name(heading))) continue;
            throw Failure(Code::unknown_field, "no card has a field " + in_quotes(heading),
                          condition.place, "in a condition it is " + field_name(heading));
        }
    }
}

/// `text:find('Flying')`, where what is looked for is plain words and so no pattern.
void check_searches(const std::vector<Term>& terms, const Condition& condition,
                    const KnownFields& known) {
    for (std::size_t at = 0; at + 4 < terms.size(); ++at) {
        const Term& sought = terms[at + 4];
        const bool is_search = terms[at].kind == Term::Kind::field && terms[at + 1].typed == ":" &&
                               (terms[at + 2].typed == "find" || terms[at + 2].typed == "match") &&
                               sought.kind == Term::Kind::text;
        // `not text:find('TODO')` forbids what no card should have.
        if (!is_search || is_one_of(term_at(terms, at - 1), {"not"}) ||
            is_one_of(term_at(terms, at + 6), {"=="}) ||
            (!is_plain_search(terms, at + 4) &&
             sought.meaning.find_first_of("^$()%.[]*+-?") != std::string::npos)) {
            continue;
        }
        const KnownFields::Known& field = *known.find(terms[at].meaning);
        const auto holds_it = [&](const std::string& text) {
            return text.find(sought.meaning) != std::string::npos;
        };
        if (field.has_numbers || field.has_lists || std::ranges::any_of(field.texts, holds_it))
            continue;
        throw Failure(
            Code::bad_value,
            fmt::format("no card's {} holds {}", terms[at].meaning, in_quotes(sought.meaning)),
            condition.place, "check its spelling and its capitals");
    }
}

std::string as_number(const std::string& lua) {
    return fmt::format("(tonumber({} or '') or 0/0)", lua);
}

/// A blank is nil, which Lua refuses to order, add or search. So where it is used in those ways it
/// becomes a number that compares with none, or an empty text.
std::string lua_of_field(const std::vector<Term>& terms, std::size_t at, const KnownFields& known,
                         Condition& condition) {
    const std::string& name = terms[at].meaning;
    const Term& before = term_at(terms, at - 1);
    const Term& after = term_at(terms, at + 1);
    std::string lookup = fmt::format("card[{}]", Value(name).to_toml());
    if (condition.fields.empty()) condition.first_field = name;
    condition.fields.insert(name);
    if (is_one_of(after, {":"})) return fmt::format("text_of({})", lookup);
    if (is_one_of(after, {".", "["})) return fmt::format("({} or {{}})", lookup);
    if (is_one_of(before, {"#"})) return fmt::format("({} or '')", lookup);
    if (!known.find(name)->has_numbers || (!needs_numbers(before) && !needs_numbers(after))) {
        return lookup;
    }
    condition.numbers.insert(name);
    return as_number(lookup);
}

/// Whether `risk.high > 2` begins at that term. A blank there is no more an error than any other.
bool is_nested_number(const std::vector<Term>& terms, std::size_t at) {
    const Term& after = term_at(terms, at + 3);
    return terms[at].kind == Term::Kind::field && is_one_of(term_at(terms, at + 1), {"."}) &&
           at + 2 < terms.size() && !is_one_of(after, {".", "[", ":", "("}) &&
           (needs_numbers(term_at(terms, at - 1)) || needs_numbers(after));
}

} // namespace

KnownFields::KnownFields(const Game& game, const std::vector<const Deck*>& decks) {
    const auto add_cards = [&](const Deck& deck) {
        for (const Card& card : deck.cards) {
            if (!card.field("id")) add("id", card.id);
            for (const Field& field : card.fields) add(field.name, field.value);
        }
    };
    add("count", 1);
    for (const Deck* deck : decks) {
        add_cards(*deck);
        if (const Deck* written = game.written ? game.written->deck(deck->id) : nullptr) {
            add_cards(*written);
        }
        for (const Variant& variant : game.variants) {
            for (const CardChange& change : variant.cards) {
                if (change.target.substr(0, change.target.find('/')) != deck->id) continue;
                for (const Field& field : change.fields) {
                    if (!is_reserved_field(field.name)) add(field.name, field.value);
                }
            }
        }
    }
}

void KnownFields::add(const std::string& field, const Value& value) {
    Known& known = fields_[field];
    known.has_numbers = known.has_numbers || value.is_number();
    known.has_lists = known.has_lists || value.is_list() || value.is_map();
    if (value.is_text() && !is_blank(value)) known.texts.insert(value.text());
}

const KnownFields::Known* KnownFields::find(const std::string& field) const {
    const auto found = fields_.find(field);
    return found == fields_.end() ? nullptr : &found->second;
}

std::vector<std::string> KnownFields::names() const {
    std::vector<std::string> names;
    for (const auto& [name, known] : fields_) names.push_back(name);
    return names;
}

Value value_in(const Card& card, const std::string& field) {
    if (const Field* own = filled_field(card, field)) return own->value;
    if (field == "count") return card.count;
    return field == "id" ? Value(card.id) : Value();
}

Conditions::Conditions(const Game& game) : options_(game.option_values(std::nullopt)) {
    lua_.define("text_of", [](const Value::List& given) { return Value(given.at(0).to_text()); });
}

/// Tells the names of fields and options from Lua's own.
void Conditions::name_terms(std::vector<Term>& terms, const Condition& condition,
                            const KnownFields& known) const {
    for (std::size_t at = 0; at < terms.size(); ++at) {
        Term& term = terms[at];
        const bool is_luas = script::Expressions::is_built_in(term.meaning) &&
                             is_one_of(term_at(terms, at + 1), {"(", "."});
        if (term.kind == Term::Kind::name && !is_luas) {
            if (known.find(term.meaning)) {
                term.kind = Term::Kind::field;
            } else if (options_.find(term.meaning)) {
                term.kind = Term::Kind::option;
            } else if (script::Expressions::is_built_in(term.meaning)) {
                // Above all `type`, which would compare Lua's function and hold for no card.
                refuse_field(term.meaning, condition, known);
            }
        }
        if (term.kind == Term::Kind::field && !known.find(term.meaning)) {
            refuse_field(term.meaning, condition, known);
        }
        if (term.kind == Term::Kind::option && !options_.find(term.meaning)) {
            throw Failure(Code::unknown_option, "the game has no option " + in_quotes(term.meaning),
                          condition.place,
                          suggest(term.meaning, options_.is_map()
                                                    ? names_of(options_.map(), &Value::Entry::key)
                                                    : std::vector<std::string>()));
        }
    }
}

void Conditions::check_lua(const std::vector<Term>& terms, Condition& condition,
                           const KnownFields& known) {
    script::Evaluated names = lua_.names_in(condition.lua);
    // Without brackets "a, b" would be read as "a".
    condition.lua = '(' + condition.lua + ')';
    if (!names.failed()) names = lua_.names_in(condition.lua);
    if (names.failed()) {
        // What is wrong is best told of the text that the user wrote.
        if (script::Evaluated typed = lua_.names_in(condition.text); typed.failed()) {
            names = std::move(typed);
        }
        throw Failure(
            Code::bad_expression,
            fmt::format("cannot read the condition {}: {}", in_quotes(condition.text), names.error),
            condition.place,
            names.hint.empty() ? "write it as Lua, such as \"cost > 2 and type == 'Spell'\""
                               : names.hint);
    }
    for (const Term& term : terms) {
        if (term.kind == Term::Kind::name && !script::Expressions::is_built_in(term.meaning) &&
            std::ranges::count(names.value.list(), Value(term.meaning)) > 0) {
            refuse_field(term.meaning, condition, known);
        }
    }
}

Condition Conditions::read(std::string_view text, const Place& place, const KnownFields& known) {
    Condition condition{std::string(trim(text)), place};
    if (text.size() > longest_condition) {
        throw Failure(Code::too_large,
                      fmt::format("this condition is past the limit of {} bytes",
                                  thousands(longest_condition)),
                      place, "split it into several");
    }
    std::vector<Term> terms = terms_of(text);
    if (terms.empty()) {
        throw Failure(Code::bad_expression, "this condition is empty", place,
                      "write one such as \"cost > 2 and type == 'Spell'\"");
    }
    refuse_headings(terms, condition, known);
    if (terms.size() == 1 && terms[0].kind == Term::Kind::text) {
        throw Failure(Code::bad_expression,
                      fmt::format("{} alone holds for every card", brief(terms[0].typed)), place,
                      fmt::format("name its field, as in type == {}", brief(terms[0].typed)));
    }
    name_terms(terms, condition, known);
    for (std::size_t at = 0; at < terms.size(); ++at) {
        const Term& term = terms[at];
        condition.has_alternatives |= is_one_of(term, {"or", "not"});
        if (is_nested_number(terms, at)) {
            condition.lua +=
                as_number(lua_of_field(terms, at, known, condition) + '.' + terms[at + 2].typed) +
                ' ';
            at += 2;
            continue;
        }
        condition.lua += term.kind == Term::Kind::field ? lua_of_field(terms, at, known, condition)
                         : term.kind == Term::Kind::option
                             ? fmt::format("options[{}]", Value(term.meaning).to_toml())
                             : term.typed;
        condition.lua += is_plain_search(terms, at) ? ", 1, true " : " ";
    }
    check_lua(terms, condition, known);
    check_comparisons(terms, condition, known);
    check_searches(terms, condition, known);
    return condition;
}

bool Conditions::holds(const Condition& condition, const Card& card) {
    Value fields = Value::Map{};
    std::string lacking;
    for (const std::string& name : condition.fields) {
        Value value = value_in(card, name);
        if (value.is_nothing()) lacking = name;
        fields.set(name, std::move(value));
    }
    const script::Evaluated result =
        lua_.evaluate(condition.lua, [&](std::string_view name) -> std::optional<Value> {
            if (name == "card") return fields;
            return name == "options" ? std::optional(options_) : std::nullopt;
        });
    instructions_ += result.instructions;
    if (instructions_ > most_instructions_in_all) {
        throw Failure(Code::too_large,
                      fmt::format("the conditions take more than {} steps of Lua in all",
                                  thousands(most_instructions_in_all)),
                      condition.place, "make them simpler");
    }
    if (!result.failed())
        return result.value.is_flag() ? result.value.flag() : !is_blank(result.value);
    if (!lacking.empty() && !condition.has_alternatives) return false;
    throw Failure(
        Code::bad_expression,
        fmt::format("the condition {} fails for {}: {}", in_quotes(condition.text), title_of(card),
                    result.error),
        condition.place.source ? condition.place : card.place,
        lacking.empty()
            ? result.hint
            : fmt::format("it has no {0}; say what stands for that: ({0} or 0)", lacking));
}

} // namespace playproof::audit
