#include "rules/calls/effects.hpp"

#include "base/text.hpp"
#include "rules/binding/arguments.hpp"
#include "rules/effect_cell.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <map>

namespace playproof::rules {
namespace {

constexpr std::size_t most_effect_columns = 100, most_unknown_effects_told = 20;
constexpr int any_number_of_parameters = 1'000'000;
/// More than the effects of any cell, so that one number can hold two counts.
constexpr auto per_value_given = static_cast<lua_KContext>(most_effects_in_a_cell) * 2;

struct BoundEffect : WrittenEffect {
    int function = LUA_NOREF; ///< in the registry; none for a keyword
    int parameters = 2;       ///< a keyword may have one value
};

/// What one call of `game:effects` declares. It does not change during play.
struct EffectColumn {
    std::string field;
    const Deck* deck = nullptr; ///< null for all
    int functions = LUA_NOREF;
    std::optional<EffectNames> names;            ///< once it is bound
    std::vector<std::vector<BoundEffect>> cells; ///< as in `all_rows`, so a card's is by FaceId
    std::map<const Card*, std::size_t> numbers;  ///< in `cells`, of those that have effects
    std::set<const Deck*> filled;                ///< the components in which some cell has any
};

struct EffectColumns {
    std::deque<EffectColumn> all;
};

/// Notes the faults of one column. A word that many cells hold is told once.
class CellFaults {
public:
    CellFaults(Engine& engine, const EffectColumn& column) : engine_(engine), column_(column) {}

    void check(const Row& row, const BoundEffect& effect) {
        if (effect.name.empty()) {
            if (!is_new(effect.text)) return;
            add(row, fmt::format("\"{:.80}\" is no effect", effect.text),
                column_.names->hint(effect));
        } else if (effect.values.size() > most_values_of_an_effect ||
                   std::ssize(effect.values) > std::max(effect.parameters - 1, 0) ||
                   (effect.function == LUA_NOREF && !effect.values.empty() &&
                    column_.names->find(effect.values[0].to_text()))) {
            if (!is_new(effect.text)) return;
            add(row,
                fmt::format("\"{:.80}\" gives {} more values than it takes", effect.text,
                            effect.name),
                "put a comma between two effects; a number or word after a name needs a parameter "
                "of its own, as n is in function(card, p, n)");
        }
    }

    void add(const Row& row, const std::string& problem, std::string hint) {
        if (engine_.faults().size() >= most_unknown_effects_told) return;
        engine_.refuse_game(
            {.code = Code::unknown_effect,
             .message = fmt::format("in the {} of {}, {}", column_.field, row.label, problem),
             .hint = std::move(hint),
             .place = row.card->field(column_.field)->place,
             .deck = row.deck->id,
             .card = row.card->id,
             .field = column_.field});
    }

private:
    bool is_new(const std::string& text) {
        return engine_.faults().size() < most_unknown_effects_told && told_.insert(text).second;
    }

    Engine& engine_;
    const EffectColumn& column_;
    std::set<std::string> told_;
};

/// With the table of functions at the top of the stack.
std::map<std::string, BoundEffect> keep_functions(lua_State* lua, const EffectColumn& column) {
    std::map<std::string, BoundEffect> kept;
    for (const std::string& name : column.names->all()) {
        script::push_string(lua, name);
        if (lua_rawget(lua, -2) != LUA_TFUNCTION) {
            lua_pop(lua, 1);
            kept[name] = {};
            continue;
        }
        lua_Debug function;
        lua_pushvalue(lua, -1);
        lua_getinfo(lua, ">u", &function);
        kept[name] = {{},
                      luaL_ref(lua, LUA_REGISTRYINDEX),
                      function.isvararg != 0 ? any_number_of_parameters : function.nparams};
    }
    return kept;
}

void bind_column(lua_State* lua, EffectColumn& column) {
    if (column.names) return;
    Engine& engine = Engine::of(lua);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, column.functions);
    std::vector<std::string> names = script::text_keys(lua, -1);
    // The table may hold a module's other values too.
    std::erase_if(names, [lua](const std::string& name) {
        script::push_string(lua, name);
        const int type = lua_rawget(lua, -2);
        const bool is_effect =
            type == LUA_TFUNCTION || (type == LUA_TBOOLEAN && lua_toboolean(lua, -1) != 0);
        lua_pop(lua, 1);
        return !is_effect;
    });
    column.names.emplace(std::move(names));
    const std::map<std::string, BoundEffect> functions = keep_functions(lua, column);
    lua_pop(lua, 1);

    CellFaults faults(engine, column);
    for (const Row& row : all_rows(engine.catalogue())) {
        std::vector<BoundEffect>& cell = column.cells.emplace_back();
        if (column.deck && column.deck != row.deck) continue;
        for (WrittenEffect& written : column.names->read(row.card->value(column.field))) {
            BoundEffect& effect = cell.emplace_back(
                written.name.empty() ? BoundEffect{} : functions.at(written.name));
            static_cast<WrittenEffect&>(effect) = std::move(written);
            faults.check(row, effect);
        }
        if (!cell.empty()) {
            column.numbers[row.card] = column.cells.size() - 1;
            column.filled.insert(row.deck);
        }
        if (cell.size() > most_effects_in_a_cell) {
            faults.add(row, fmt::format("there are more than {} effects", most_effects_in_a_cell),
                       "give an effect a number, as in \"draw 2\", rather than repeat it");
        }
    }
}

EffectColumn& column_of_closure(lua_State* lua) {
    return *static_cast<EffectColumn*>(lua_touserdata(lua, lua_upvalueindex(1)));
}

/// Of the first argument.
const std::vector<BoundEffect>& cell_of(lua_State* lua, const EffectColumn& column) {
    static const std::vector<BoundEffect> none;
    if (const Handle card = handle_at(lua, 1); card.kind == Object::card) {
        return column.cells[index(Engine::of(lua).catalogue().face_id(id<CardId>(card.id)))];
    }
    const auto found = column.numbers.find(row_at(lua, 1).value().card);
    return found == column.numbers.end() ? none : column.cells[found->second];
}

/// The first argument must be a card, face or space of the column's component.
const std::vector<BoundEffect>& checked_cell(lua_State* lua, const char* call) {
    EffectColumn& column = column_of_closure(lua);
    const Row row = row_at(lua, 1).value_or(Row());
    if (!row.card) fail_argument(lua, 1, call, "a card, a face or a space first");
    bind_column(lua, column);
    if (column.deck && column.deck != row.deck) {
        script::fail(fmt::format("these effects are for the deck \"{}\", but {} is of \"{}\"",
                                 column.deck->id, row.label, row.deck->id),
                     "bind that deck too, with another call of game:effects");
    }
    return cell_of(lua, column);
}

[[noreturn]] void fail_to_take_values(lua_State* lua, const BoundEffect& effect, int given) {
    const Cell cell{row_at(lua, 1).value(), column_of_closure(lua).field};
    script::fail(
        fmt::format("{}, but {} has no parameter for its last value", cell.to_text(), effect.name),
        fmt::format("it is given the card, then {} from the rules, then {} from the cell; "
                    "correct the cell, or add a parameter",
                    counted(given - 1, "value"), effect.values.size()));
}

/// The stack holds what `run` was given, and then what the last effect returned. `progress` is how
/// many it was given, and how many effects are done.
int go_on_with_effects(lua_State* lua, int /*status*/, lua_KContext progress) {
    const auto given = static_cast<int>(progress / per_value_given);
    const std::vector<BoundEffect>& cell = cell_of(lua, column_of_closure(lua));
    for (auto next = static_cast<std::size_t>(progress % per_value_given); next < cell.size();) {
        const BoundEffect& effect = cell[next++];
        if (effect.function == LUA_NOREF) continue;
        const int count = given + static_cast<int>(effect.values.size());
        if (count > given && count > effect.parameters) fail_to_take_values(lua, effect, given);
        lua_settop(lua, given);
        luaL_checkstack(lua, count + 1, nullptr);
        lua_rawgeti(lua, LUA_REGISTRYINDEX, effect.function);
        for (int at = 1; at <= given; ++at) lua_pushvalue(lua, at);
        for (const Value& value : effect.values) script::push_value(lua, value);
        lua_callk(lua, count, LUA_MULTRET,
                  given * per_value_given + static_cast<lua_KContext>(next),
                  script::continuation<go_on_with_effects>);
    }
    return lua_gettop(lua) - given;
}

/// A pile may mix decks that have effects with decks that have none, so this is only a note.
void check_component_has_column(lua_State* lua) {
    const EffectColumn& column = column_of_closure(lua);
    const Row row = row_at(lua, 1).value();
    if (column.filled.contains(row.deck)) return;
    const auto describe_fault = [&](Fault& fault) {
        fault.message = fmt::format("this runs the {0} of {1}, but nothing in \"{2}\" has any {0}",
                                    column.field, row.label, row.deck->id);
        fault.hint = "if it should do something, bind one of its own columns with game:effects";
        fault.field = column.field;
        fault.is_doubtful = true;
    };
    Engine::of(lua).report(lua, Code::unknown_value, describe_fault, {}, row.deck->id);
}

int run_effects(lua_State* lua) {
    if (checked_cell(lua, "running an effect").empty()) {
        check_component_has_column(lua);
        return 0;
    }
    return go_on_with_effects(lua, LUA_OK, lua_gettop(lua) * per_value_given);
}

int has_effect(lua_State* lua) {
    const std::vector<BoundEffect>& cell = checked_cell(lua, "looking for an effect");
    const std::string_view asked = text_at(lua, 2, "looking for an effect", "its name");
    const EffectNames& names = *column_of_closure(lua).names;
    const std::string* name = names.find(asked);
    if (!name) {
        script::fail(fmt::format("there is no effect named \"{:.80}\"", asked),
                     suggest(asked, names.all()));
    }
    const auto found = std::ranges::find(cell, *name, &BoundEffect::name);
    if (found == cell.end() || found->values.empty()) {
        lua_pushboolean(lua, found != cell.end() ? 1 : 0);
    } else {
        script::push_value(lua, found->values.front());
    }
    return 1;
}

constexpr Declaration effect_options[] = {
    {"EffectOptions.deck?: string",
     "Binds the column of this deck only. By default it is bound in every component that has it."},
};

const Deck* deck_to_bind(lua_State* lua, const Game& game) {
    if (!has_settings(lua, 4, "effects", effect_options) || !push_setting(lua, 4, "deck")) {
        return nullptr;
    }
    const std::string_view name = text_at(lua, -1, "deck", "a deck's id");
    if (const Deck* deck = game.deck(name)) return deck;
    std::vector<std::string> ids;
    for (const Deck& deck : game.decks) ids.push_back(deck.id);
    script::fail(fmt::format("there is no deck named \"{:.80}\"", name), suggest(name, ids));
}

bool is_field_of_a_space(const Catalogue& catalogue, std::string_view field) {
    return std::ranges::any_of(catalogue.maps, [&](const MapSpec& map) {
        return Cell{{map.board}, std::string(field)}.peer() != nullptr;
    });
}

int game_effects(lua_State* lua) {
    Engine& engine = top_level_of(lua, "effects");
    const std::string_view field = text_at(lua, 2, "effects", "the name of a column");
    if (!is_field_of_a_space(engine.catalogue(), field)) engine.objects().field(lua, 2);
    if (lua_isboolean(lua, 3)) {
        script::fail("effects needs a table of functions, but the module returned none",
                     "end the module with return and its table, as in: return effects");
    }
    if (!lua_istable(lua, 3)) fail_argument(lua, 3, "effects", "a table of functions");
    std::deque<EffectColumn>& columns = engine.part<EffectColumns>().all;
    if (columns.size() == most_effect_columns) {
        script::fail(fmt::format("game:effects is called more than {} times", most_effect_columns),
                     "bind each column once");
    }
    const Deck* deck = deck_to_bind(lua, *engine.catalogue().game);
    lua_settop(lua, 3);
    const int functions = luaL_ref(lua, LUA_REGISTRYINDEX);
    columns.push_back({std::string(field), deck, functions});
    for (const lua_CFunction function : {binding<run_effects>, binding<has_effect>}) {
        lua_pushlightuserdata(lua, &columns.back());
        lua_pushcclosure(lua, function, 1);
    }
    return 2;
}

constexpr Declaration effect_rows[] = {
    {"Game:effects(field: string, functions: table<string, function|true>, how?: EffectOptions): "
     "RunEffects, HasEffect",
     binding<game_effects>,
     "Binds a column to functions, and returns `run` and `has`. Only at the top level. A cell that "
     "names no function is `unknown-effect`."},
    {"@alias RunEffects fun(card: Card|Face|Space, ...: any): any"},
    {"@alias HasEffect fun(card: Card|Face|Space, name: string): any"},
};

} // namespace

void bind_effects(lua_State* lua) {
    for (EffectColumn& column : Engine::of(lua).part<EffectColumns>().all) bind_column(lua, column);
}

std::optional<RunningEffect> effect_at(lua_State* thread, int level) {
    lua_Debug frame;
    if (lua_getstack(thread, level, &frame) == 0) return std::nullopt;
    const int top = lua_gettop(thread);
    lua_getinfo(thread, "f", &frame);
    std::optional<RunningEffect> found;
    if (lua_tocfunction(thread, -1) == binding<run_effects> && lua_getupvalue(thread, -1, 1)) {
        const auto* column = static_cast<const EffectColumn*>(lua_touserdata(thread, -1));
        if (lua_getlocal(thread, &frame, 1) && row_at(thread, -1)) {
            found = {{row_at(thread, -1).value(), column->field}, 1};
            while (lua_getlocal(thread, &frame, found->given + 1)) {
                lua_pop(thread, 1);
                ++found->given;
            }
        }
    }
    lua_settop(thread, top);
    return found;
}

Topic effect_topic() { return {"effects", effect_rows, {effect_options}}; }

} // namespace playproof::rules
