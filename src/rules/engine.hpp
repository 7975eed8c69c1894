#pragma once

#include "rules/match.hpp"
#include "rules/objects.hpp"
#include "script/chunk.hpp"
#include "table/dealer.hpp"

namespace playproof::rules {

constexpr std::string_view rules_chunk = "rules", scenarios_chunk = "scenarios";

/// A declared zone's functions, as references in the Lua registry.
struct ZoneRules {
    int when_empty = LUA_NOREF, when_emptied = LUA_NOREF, seen_by = LUA_NOREF, size = LUA_NOREF;
    bool turning = false;
};

/// Runs the script against the table: what a `Match` is made of.
class Engine : public Dealer {
public:
    /// `scenario`, if given, becomes the global of that name, and `scenarios.lua` is run too.
    Engine(const Game& game, int players, lua_CFunction scenario = nullptr);

    static Engine& of(lua_State* lua) {
        return *static_cast<Engine*>(script::Sandbox::of(lua).host());
    }

    void start(std::uint64_t seed, Policy* policy);
    void choose(std::size_t option, Policy* policy);
    void save(Snapshot& snapshot) const;
    void restore(const Snapshot& snapshot);

    /// Runs `body` in place of `setup` and `play`, counting its instructions. True if it returned.
    bool start_with(lua_CFunction body, std::uint64_t seed, Policy* policy);
    /// Runs `body` beside the game, wherever that has got to. True if it returned.
    bool run_beside(lua_CFunction body, Policy* policy);
    /// It may change the game, as the script's function may. Returns what went wrong, if anything.
    std::optional<Fault> running_scores(std::vector<double>& scores);
    void count_lines(std::vector<std::int64_t>* counts);
    Place place() const;
    /// As the top level left it.
    const Table& table_at_start() const { return fresh_state_.table; }

    // The rest is for the bindings.

    /// Puts the decision in `state`. True if it is answered at once; else the caller suspends.
    bool ask(lua_State* lua);
    /// The seat's stream, if it answers at random and nobody would see the decision; else null.
    Random* unwatched_stream(lua_State* lua, Seat seat) const;
    /// Answers from that stream, among options that are no cards, or that begin with `cards`.
    std::size_t answer_unwatched(Random& stream, Seat seat, std::size_t count,
                                 std::span<const CardId> cards);
    std::size_t answer() const { return state.tape.choices.back(); }
    /// Fails at the top level and in the running score.
    void expect_game(const char* call) const;
    /// A finding after which the game goes on. `describe` fills it in, unless it is a repeat.
    template <typename Describe>
    void report(lua_State* lua, Code code, Describe describe) {
        if (Fault* fault = new_fault(lua, code)) {
            describe(*fault);
            tell({Event::Kind::fault});
        }
    }
    /// A copy that lasts as long as the engine.
    std::string_view keep(std::string_view name);
    const ZoneRules& rules_of(ZoneId zone) const {
        static constexpr ZoneRules none;
        return index(zone) < zone_rules.size() ? zone_rules[index(zone)] : none;
    }
    void refresh_visibility(lua_State* lua);

    Objects objects;
    std::vector<ZoneRules> zone_rules; ///< by ZoneId
    std::vector<ZoneId> watched_zones; ///< whose `seen_by` is a function
    int running_score = LUA_NOREF;
    std::optional<Fault> load_fault;
    std::vector<std::int64_t>* line_counts = nullptr;
    std::vector<CardId> gathered; ///< room for a binding that calls no script meanwhile
    Options picks;                ///< likewise
    void* guest = nullptr;        ///< for the `body` of `start_with` and `run_beside`
    Snapshot spare;               ///< room for `Match::running_scores`

private:
    static int run_top_level(lua_State* lua);
    static int score_seats(lua_State* lua);
    static void count_line(lua_State* lua, lua_Debug* event);

    void reset(std::uint64_t seed, bool counted);
    bool advance(lua_State* thread, Policy* policy);
    [[noreturn]] void refuse_decision(lua_State* lua) const;
    void count_offers(std::size_t option);
    void count_decision(std::size_t option, std::size_t count);
    void take(std::size_t option);
    Fault* new_fault(lua_State* lua, Code code);
    Fault fault_of(Mistake mistake) const;
    const SourcePtr& source_of(std::string_view chunk) const;

    script::Chunk rules_, scenarios_;
    lua_CFunction scenario_;
    script::Sandbox sandbox_;
    lua_State* thread_;
    lua_State* beside_;
    script::Sandbox::Image fresh_image_;
    State fresh_state_;
    Policy* policy_ = nullptr;
    std::vector<double>* scores_ = nullptr;
    std::vector<std::int64_t> top_level_lines_;
    std::set<std::string, std::less<>> names_;
    // A card in several options of one decision is offered once.
    std::uint64_t offers_ = 0;
    std::vector<std::uint64_t> last_offered_;
};

/// Calls `setup` unless `step` is 1, then `play`, as the continuation of a C function.
int play_game(lua_State* lua, int status, lua_KContext step);
/// Pushes a global, or nil, without the check for misspelling.
int push_global(lua_State* lua, const char* name);

} // namespace playproof::rules
