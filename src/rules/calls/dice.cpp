#include "base/text.hpp"
#include "rules/binding/arguments.hpp"
#include "rules/binding/metamethods.hpp"
#include "rules/binding/printed.hpp"

#include <fmt/core.h>

#include <new>

namespace playproof::rules {
namespace {

constexpr Declaration roll_options[] = {
    {"RollOptions.seen_by?: Viewers",
     "Who sees the dice: `\"all\"` (the default), `\"nobody\"`, a player or a list of players."},
};

/// The table at `metatables` has one for each design of face, by its number.
void push_rolled_face(lua_State* lua, std::uint32_t face, int metatables) {
    Engine& engine = Engine::of(lua);
    new (lua_newuserdatauv(lua, sizeof(RolledFace), 0))
        RolledFace{{static_cast<std::uint32_t>(Object::face), engine.next_list_number()}, face};
    lua_rawgeti(lua, metatables, engine.catalogue().die_faces[face].design);
    lua_setmetatable(lua, -2);
}

void report_too_few_dice(lua_State* lua, const DieSpec& die, std::int64_t count) {
    const auto describe_fault = [&](Fault& fault) {
        fault.message = fmt::format("{} rolled at once, but the box has {}",
                                    counted(count, fmt::format("\"{}\" die is", die.id),
                                            fmt::format("\"{}\" dice are", die.id)),
                                    die.count);
        fault.hint = "raise the die's count, or roll them in several goes";
    };
    Engine::of(lua).report(lua, Code::token_shortage, describe_fault, {}, die.id);
}

int die_roll(lua_State* lua) {
    Engine& engine = Engine::of(lua);
    const std::uint32_t die = self_of(lua, Object::die, "game.dice.NAME", "roll");
    const bool is_single = lua_isnone(lua, 2) || lua_istable(lua, 2);
    const std::int64_t count = is_single ? 1 : whole_at(lua, 2, "roll");
    if (count > most_dice)
        fail_argument(lua, 2, "roll", "at most " + thousands(most_dice) + " dice");
    const int settings = is_single ? 2 : 3;
    const bool is_secret =
        has_settings(lua, settings, "roll", roll_options) && push_setting(lua, settings, "seen_by");
    const Seats seen_by = is_secret ? viewers_at(lua, -1, "seen_by") : Seats::everyone();
    engine.expect_game("a roll");
    const DieSpec& spec = engine.catalogue().dice[die];
    if (count > spec.count) report_too_few_dice(lua, spec, count);

    lua_getiuservalue(lua, 1, 1);
    const int metatables = lua_gettop(lua);
    if (!is_single) engine.objects().push_list(lua, static_cast<std::size_t>(count));
    lua_Integer position = 0;
    for (const std::uint32_t face : engine.roll_dice(die, count, seen_by)) {
        push_rolled_face(lua, face, metatables);
        if (!is_single) lua_rawseti(lua, -2, ++position);
    }
    return 1;
}

int faces_are_equal(lua_State* lua) {
    const Catalogue& catalogue = Engine::of(lua).catalogue();
    const bool are_equal = handle_at(lua, 1).kind == Object::face &&
                           handle_at(lua, 2).kind == Object::face &&
                           face_at(lua, 1, catalogue).design == face_at(lua, 2, catalogue).design;
    lua_pushboolean(lua, are_equal ? 1 : 0);
    return 1;
}

int refuse_face_as_number(lua_State* lua) {
    fail_face_as_number(lua, handle_at(lua, 1).kind == Object::face ? 1 : 2);
}

/// Pushes the table that `push_rolled_face` needs.
void push_face_metatables(lua_State* lua, const Catalogue& catalogue, const DieSpec& die) {
    push_printed_metatable(lua, *catalogue.game, *catalogue.game->deck(die.id));
    const int printed = lua_gettop(lua);
    lua_newtable(lua);
    for (std::uint32_t side = die.first_face; side < die.first_face + die.sides; ++side) {
        const DieFace& face = catalogue.die_faces[side];
        if (face.design != side) continue;
        push_printed(lua, *face.fields, printed);
        lua_pushliteral(lua, "id");
        script::push_string(lua, face.card->id);
        lua_rawset(lua, -3);
        make_metatable(lua, "face", binding<refuse_write>);
        script::set_function(lua, "__eq", faces_are_equal);
        for (const char* event :
             {"__add", "__sub", "__mul", "__div", "__idiv", "__mod", "__lt", "__le"}) {
            script::set_function(lua, event, binding<refuse_face_as_number>);
        }
        lua_rawseti(lua, -2, side);
    }
    lua_remove(lua, printed);
}

void push_die(lua_State* lua, const Catalogue& catalogue, std::uint32_t number) {
    const DieSpec& die = catalogue.dice[number];
    new (lua_newuserdatauv(lua, sizeof(script::Identity), 1))
        script::Identity{static_cast<std::uint32_t>(Object::die), number};
    const int object = lua_gettop(lua), metatables = object + 1;
    push_face_metatables(lua, catalogue, die);
    lua_newtable(lua);
    set_methods(lua, "Die");
    lua_pushinteger(lua, die.count);
    lua_setfield(lua, -2, "count");
    push_plain_list(lua, die.sides);
    for (std::uint32_t side = 0; side < die.sides; ++side) {
        push_rolled_face(lua, die.first_face + side, metatables);
        lua_rawseti(lua, -2, side + 1);
    }
    lua_setfield(lua, -2, "faces");
    forbid_unknown(lua, "call or field of a die");
    make_metatable(lua, "die", binding<refuse_write>);
    lua_setmetatable(lua, object);
    lua_setiuservalue(lua, object, 1);
}

constexpr Declaration dice_rows[] = {
    {"@class Die", "One kind of die."},
    {"@class Face", "What one die showed. Two faces are equal if they show the same."},
    {"Game.dice: table<string, Die>", "Each kind of die, by its id."},
    {"Die:roll(count?: integer, how?: RollOptions): any", binding<die_roll>,
     "Rolls one die and returns its face, or `count` dice and returns a list of faces. More at "
     "once than the box has is `token-shortage`."},
    {"Die.count: integer", "How many are in the box."},
    {"Die.faces: List", "A face for each of its sides."},
    {"Face.id: string", "The face's id."},
    {"Face.[string]: any",
     "A printed field, as of a card. A face that is a plain number or word has it in `value`."},
};

} // namespace

void open_dice(lua_State* lua) {
    const Catalogue& catalogue = Engine::of(lua).catalogue();
    lua_newtable(lua);
    for (std::uint32_t die = 0; die < catalogue.dice.size(); ++die) {
        push_die(lua, catalogue, die);
        lua_setfield(lua, -2, catalogue.dice[die].id.c_str());
    }
    forbid_unknown(lua, "die");
}

Topic dice_topic() { return {"dice", dice_rows, {roll_options}}; }

} // namespace playproof::rules
