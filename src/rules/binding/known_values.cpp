#include "rules/binding/known_values.hpp"

#include "base/lua_text.hpp"
#include "base/text.hpp"
#include "script/values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

namespace playproof::rules {
namespace {

/// Each is compared with every value of its field.
constexpr std::size_t most_values_judged = 200;

using Texts = std::set<std::string, std::less<>>;

/// What is wrong with looking for one value.
struct Doubt {
    std::string message, hint;
    std::string meant;
    bool is_plain_slip = false;
};

struct FieldValues {
    std::string_view noun; ///< of the first thing that has the field
    Texts texts;
    Texts others; ///< its numbers and flags, as they are typed
    std::map<std::string, std::optional<Doubt>, std::less<>> judged;
};

std::string without_digits(std::string text) {
    std::erase_if(text, [](char c) { return c >= '0' && c <= '9'; });
    return text;
}

/// Whether the two are too alike to be different words. A short word or a changed first letter
/// makes another real one too easily: "bat" and "rat", "witch" and "watch".
bool is_slip_of_the_hand(std::string_view typed, std::string_view known) {
    const std::string one = slug(typed), other = slug(known);
    if (one == other) return lower(trim(typed)) == lower(trim(known)) || one.size() >= 5;
    const auto start =
        static_cast<std::size_t>(std::ranges::mismatch(one, other).in1 - one.begin());
    if (start == 0 || std::max(one.size(), other.size()) < 6) return false;
    std::string_view left = std::string_view(one).substr(start);
    std::string_view right = std::string_view(other).substr(start);
    while (!left.empty() && !right.empty() && left.back() == right.back()) {
        left.remove_suffix(1);
        right.remove_suffix(1);
    }
    if (left.size() + right.size() == 1) return true;
    if (left.size() != right.size()) return false;
    if (left.size() == 2) return left[0] == right[1] && left[1] == right[0];
    // "Tower A" and "Tower B" differ by a word of their own.
    return left.size() == 1 && one.size() >= 7 && one[start - 1] != '-';
}

/// Every value that a card, face or space has in any version of the game.
class KnownValues {
public:
    static KnownValues& of(Engine& engine) {
        auto& known = engine.part<KnownValues>();
        if (!std::exchange(known.is_filled_, true)) known.fill(engine);
        return known;
    }

    /// Null if there is nothing to say.
    const Doubt* doubt(std::string_view field, std::string_view text, bool is_number);
    bool has_field(std::string_view name) const { return fields_.contains(name); }
    std::size_t times_written(std::string_view text) const {
        const auto found = written_.find(text);
        return found == written_.end() ? 0 : found->second;
    }

private:
    void fill(const Engine& engine);
    void add_game(const Game& game);
    void add_teams(const std::vector<LuaWord>& words);
    void add(std::string_view noun, const std::string& field, const Value& value);
    void add_elsewhere(const Value& value);
    std::optional<Doubt> misspelling(const FieldValues& values, std::string_view text) const;

    bool is_filled_ = false;
    std::map<std::string, FieldValues, std::less<>> fields_;
    Texts in_game_file_;                                      ///< in any field or option
    std::map<std::string, std::size_t, std::less<>> written_; ///< the texts of the rules
    std::size_t judged_ = 0;
};

void KnownValues::add_elsewhere(const Value& value) {
    if (value.is_text()) in_game_file_.insert(value.text());
    if (value.is_list()) {
        for (const Value& item : value.list()) add_elsewhere(item);
    }
}

void KnownValues::add(std::string_view noun, const std::string& field, const Value& value) {
    FieldValues& values = fields_.try_emplace(field, FieldValues{noun}).first->second;
    if (value.is_text()) values.texts.insert(value.text());
    if (value.is_number() || value.is_flag()) values.others.insert(value.to_toml());
    add_elsewhere(value);
}

void KnownValues::add_game(const Game& game) {
    const auto add_design = [&](std::string_view noun, const Card& design) {
        add(noun, "id", design.id);
        for (const Field& field : design.fields) add(noun, field.name, field.value);
    };
    for (const Deck& deck : game.decks) {
        for (const Card& card : deck.cards) {
            add_design(deck.kind == ComponentKind::die ? "face" : "card", card);
        }
        for (const Space& space : deck.spaces) add_design("space", space);
    }
    for (const Option& option : game.options) add_elsewhere(option.value);
    for (const Variant& variant : game.variants) {
        for (const CardChange& change : variant.cards) {
            for (const Field& field : change.fields) add("card", field.name, field.value);
        }
    }
}

void KnownValues::fill(const Engine& engine) {
    const Game& game = *engine.catalogue().game;
    add_game(game);
    if (game.written) add_game(*game.written);
    const std::vector<LuaWord> words = lua_words(engine.rules_text());
    for (const LuaWord& word : words) {
        if (word.kind == LuaWord::Kind::text) ++written_[std::string(word.text)];
    }
    if (!has_field("team")) add_teams(words);
}

/// What `p.team` can be, unless the rules work out a team's name.
void KnownValues::add_teams(const std::vector<LuaWord>& words) {
    Texts teams;
    for (std::size_t at = 0; at + 4 < words.size(); ++at) {
        if (!words[at].is(":") || !words[at + 1].is("team") || !words[at + 2].is("(")) continue;
        if (words[at + 3].kind != LuaWord::Kind::text || !words[at + 4].is(",")) return;
        teams.emplace(words[at + 3].text);
    }
    if (!teams.empty()) fields_.emplace("team", FieldValues{"player", std::move(teams)});
}

std::optional<Doubt> KnownValues::misspelling(const FieldValues& values,
                                              std::string_view text) const {
    if (values.texts.empty() && values.others.contains(text)) {
        return Doubt{.hint = fmt::format("write {}, without quotes", text),
                     .is_plain_slip = times_written(text) > 0};
    }
    // "level 4" is no slip for "level 3".
    const std::string letters = without_digits(std::string(text));
    std::vector<std::string> rivals;
    for (const std::string& known : values.texts) {
        if (std::abs(std::ssize(known) - std::ssize(text)) > 3) continue;
        if (without_digits(known) == letters) return std::nullopt;
        rivals.push_back(known);
    }
    const std::optional<std::string> close = nearest(text, rivals);
    if (!close) return std::nullopt;
    return Doubt{.hint = fmt::format("did you mean \"{}\"?", *close),
                 .meant = *close,
                 .is_plain_slip =
                     !in_game_file_.contains(text) && is_slip_of_the_hand(text, *close)};
}

const Doubt* KnownValues::doubt(std::string_view field, std::string_view text, bool is_number) {
    const auto found = fields_.find(field);
    if (found == fields_.end()) return nullptr;
    FieldValues& values = found->second;
    if (is_number ? !values.others.empty() || !values.texts.contains(text)
                  : values.texts.contains(text)) {
        return nullptr;
    }
    // A text that the script puts together is expected to miss at times.
    if (!is_number && times_written(text) == 0 && !in_game_file_.contains(text)) return nullptr;
    auto judged = values.judged.find(text);
    if (judged == values.judged.end()) {
        if (judged_ == most_values_judged) return nullptr;
        ++judged_;
        std::optional<Doubt> verdict =
            is_number
                ? Doubt{.hint = fmt::format("there it is a text; write \"{}\", in quotes", text)}
                : misspelling(values, text);
        if (verdict) {
            verdict->message = fmt::format("no {0} has the {1} {3}{2}{3}", values.noun, field, text,
                                           is_number ? "" : "\"");
        }
        judged = values.judged.emplace(text, std::move(verdict)).first;
    }
    return judged->second ? &*judged->second : nullptr;
}

void describe_doubt(Fault& fault, const Doubt& doubt, std::string_view field,
                    std::string_view text) {
    // A line that names both spellings is meant to take either.
    const std::string_view line = fault.place.source->line(fault.place.line);
    const bool names_both =
        !doubt.meant.empty() && (line.find('"' + doubt.meant + '"') != std::string_view::npos ||
                                 line.find('\'' + doubt.meant + '\'') != std::string_view::npos);
    fault.message = doubt.message;
    fault.hint = doubt.hint;
    fault.deck = text;
    fault.field = field;
    fault.is_doubtful = !doubt.is_plain_slip || names_both;
}

/// Whether the text at `at` ends a comparison such as `card.kind == "gold"`.
bool ends_comparison(const std::vector<LuaWord>& words, std::size_t at) {
    if (at < 4 || words[at].kind != LuaWord::Kind::text) return false;
    const bool goes_on = at + 1 < words.size() && (words[at + 1].is("..") || words[at + 1].is(":"));
    return (words[at - 1].is("==") || words[at - 1].is("~=")) && words[at - 3].is(".") &&
           !words[at - 4].is("state") && !words[at - 4].is("options") && !goes_on;
}

} // namespace

[[gnu::noinline]] void check_tested_value(lua_State* lua, std::string_view field, int value) {
    const bool is_number = lua_isinteger(lua, value) != 0;
    if (!is_number && lua_type(lua, value) != LUA_TSTRING) return;
    Engine& engine = Engine::of(lua);
    const std::string number = is_number ? std::to_string(lua_tointeger(lua, value)) : "";
    const std::string_view text = is_number ? number : script::string_at(lua, value);
    if (const Doubt* doubt = KnownValues::of(engine).doubt(field, text, is_number)) {
        engine.report(
            lua, Code::unknown_value,
            [&](Fault& fault) { describe_doubt(fault, *doubt, field, text); }, {}, text);
    }
}

bool is_printed_field(Engine& engine, std::string_view name) {
    return KnownValues::of(engine).has_field(name);
}

void check_compared_values(Engine& engine) {
    struct Comparison {
        std::string_view field, text;
        Fault fault;
    };
    std::vector<Comparison> comparisons;
    std::map<std::string_view, std::size_t> times_compared;
    const RuleFiles files(*engine.catalogue().game);
    for (const RuleFiles::File& file : files.all()) {
        const std::vector<LuaWord> words = lua_words(file.source->text());
        for (std::size_t at = 0; at < words.size(); ++at) {
            if (!ends_comparison(words, at) || words[at].text.find('\\') != std::string_view::npos)
                continue;
            ++times_compared[words[at].text];
            comparisons.push_back({words[at - 2].text,
                                   words[at].text,
                                   {.code = Code::unknown_value,
                                    .place = {file.source, file.source->line_at(words[at].at)},
                                    .fatal = false,
                                    .module = file.module}});
        }
    }
    for (auto& [field, text, fault] : comparisons) {
        KnownValues& known = KnownValues::of(engine);
        // A text that the script also writes elsewhere may be in a table of its own.
        const bool is_written_elsewhere = known.times_written(text) > times_compared[text];
        if (is_written_elsewhere && field != "team") continue;
        const Doubt* doubt = known.doubt(field, text, false);
        if (!doubt || engine.faults().size() == most_comparisons_told) continue;
        describe_doubt(fault, *doubt, field, text);
        fault.is_doubtful = fault.is_doubtful || is_written_elsewhere;
        engine.refuse_game(std::move(fault));
    }
}

} // namespace playproof::rules
