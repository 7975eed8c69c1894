#pragma once

#include "rules/binding/objects.hpp"
#include "rules/match.hpp"
#include "rules/script_facts.hpp"
#include "script/required.hpp"
#include "table/dealer.hpp"

#include <array>
#include <typeindex>

namespace playproof::rules {

/// A declared zone's functions, as references in the Lua registry.
struct ZoneRules {
    int when_empty = LUA_NOREF, when_emptied = LUA_NOREF, seen_by = LUA_NOREF, size = LUA_NOREF;
    bool turning = false;
};

/// A counter that was assigned, by the addresses of its owner and its name in Lua.
struct KnownCounter {
    const void *object = nullptr, *name = nullptr;
    CounterId counter{};
};

/// Runs the script against the table: what a `Match` is made of. Only this stage sees it.
class Engine : public Dealer {
public:
    Engine(const Game& game, int players);

    static Engine& of(lua_State* lua) {
        return *static_cast<Engine*>(script::Sandbox::of(lua).host());
    }

    // For `Match`, which describes most of them.

    /// Runs the top level. With `scenario_calls`, those become globals and `scenarios.lua` is run
    /// too.
    void load(script::Declarations scenario_calls = {});
    const Fault* load_fault() const { return load_fault_ ? &*load_fault_ : nullptr; }
    void start(std::uint64_t seed, Policy* policy);
    void choose(std::size_t option, Policy* policy);
    void save(Snapshot& snapshot) const;
    void restore(const Snapshot& snapshot);
    bool has_running_score() const { return running_score_ != LUA_NOREF; }
    std::optional<Fault> running_scores(std::vector<double>& scores);
    void count_lines(std::vector<std::int64_t>* counts);
    /// Returns the counts that were being added to.
    std::vector<std::int64_t>* exchange_line_counts(std::vector<std::int64_t>* counts) {
        return std::exchange(line_counts_, counts);
    }
    void remember() { keep_memory(fresh_state_); }
    Place place() const;
    std::int64_t work() const;
    /// Whether a `Lookahead` is playing. Returns what it was.
    bool exchange_imagined(bool is_imagined) { return std::exchange(is_imagined_, is_imagined); }
    const Table& table_at_start() const { return fresh_state_.table; }

    // For the calls.

    const Objects& objects() const { return objects_; }
    /// The text of the rules and their modules, to look for a word in.
    const std::string& rules_text() const { return rules_text_; }
    const RuleFiles& files() const { return files_; }
    /// The call that the script is making, or null.
    lua_CFunction running_call() const;
    /// The line of the script that is running.
    Place here(lua_State* lua) const;
    const SourcePtr& source_of(std::string_view chunk) const;
    /// This engine's one `Part`, for what the top level declares. It is in no snapshot.
    template <typename Part>
    Part& part() {
        for (const auto& [type, kept] : parts_) {
            if (type == typeid(Part)) return *static_cast<Part*>(kept.get());
        }
        return *static_cast<Part*>(
            parts_.emplace_back(typeid(Part), std::make_shared<Part>()).second.get());
    }
    /// At the top level, which goes on: a fault with which no game can be played.
    void refuse_game(Fault fault) { add_fault(std::move(fault)); }
    ZoneId declare_zone(ZoneSpec spec, const ZoneRules& rules);
    const ZoneRules& rules_of(ZoneId zone) const {
        static constexpr ZoneRules none;
        return index(zone) < zone_rules_.size() ? zone_rules_[index(zone)] : none;
    }
    void set_running_score(int function) { running_score_ = function; }
    /// Asks again each `seen_by` that is a function.
    void refresh_visibility(lua_State* lua);
    /// Asks the decision that was posed. True if it is answered at once; else the caller suspends.
    bool ask(lua_State* lua);
    /// The seat's stream, if it answers at random and nobody would see the decision; else null.
    [[gnu::always_inline]] Random* unwatched_stream(lua_State* lua, Seat seat) const {
        if (!policy_ || policy_->random_seats.empty() || is_watched() || is_retracing() ||
            scores_ || result().options >= options_per_decision_allowed * Limits().decisions ||
            !watched_zones_.empty() || result().decisions >= catalogue().game->limits.decisions ||
            lua_isyieldable(lua) == 0) {
            return nullptr;
        }
        return policy_->random_seats[index(seat)];
    }
    /// Fails at the top level and in the running score.
    void expect_game(const char* call) const;
    /// A finding after which the game goes on. `describe` fills it in, unless it is a repeat.
    /// A `subject`, such as a counter's name, becomes its `deck` and tells it from others there.
    template <typename Describe>
    void report(lua_State* lua, Code code, Describe describe, std::optional<bool> of_copies = {},
                std::string_view subject = {}) {
        if (Fault* fault = new_fault(lua, code, of_copies, subject)) {
            describe(*fault);
            tell({Event::Kind::fault});
        }
    }
    /// For each test of cards, such as `where` is given, whose values begin at that index.
    void note_test(lua_State* lua, int at) {
        if (test_watcher_) test_watcher_(lua, at);
    }
    // A call may own no memory (see sandbox.hpp), so it borrows these while it runs no script.
    std::vector<CardId>& card_buffer() { return card_buffer_; }
    Options& option_buffer() { return option_buffer_; }
    /// Where that counter is remembered, to spare a search by name. Another may be there instead.
    KnownCounter& known_counter(const void* object, const void* name) {
        const auto address = [](const void* at) { return reinterpret_cast<std::uintptr_t>(at); };
        const std::uint64_t mixed = (address(object) * 31 + address(name)) * 0x9E37'79B9'7F4A'7C15;
        return known_counters_[(mixed >> 40U) % known_counters_.size()];
    }

protected:
    /// Runs `body` in place of `setup` and `play`. True if it returned.
    bool start_with(lua_CFunction body, std::uint64_t seed, Policy* policy, bool counted);
    /// Runs `body` beside the game, wherever that has got to. True if it returned.
    bool run_beside(lua_CFunction body, Policy* policy);
    /// At this point of the game.
    Fault fault_of(Mistake mistake) const;
    void watch_tests(void (*watcher)(lua_State*, int)) { test_watcher_ = watcher; }

private:
    /// Long lists of options make a game slow well before it meets the limit on decisions.
    static constexpr std::int64_t options_per_decision_allowed = 500;

    static int run_top_level(lua_State* lua);
    static int score_seats(lua_State* lua);
    static void count_line(lua_State* lua, lua_Debug* event);

    script::Halt run(lua_State* thread, lua_CFunction body, bool counted) {
        return sandbox_.run(thread, body, counted, line_counts_ ? count_line : nullptr);
    }
    bool after_halt(lua_State* thread, script::Halt halt);
    [[noreturn]] void refuse_decision(lua_State* lua) const;
    Fault* new_fault(lua_State* lua, Code code, std::optional<bool> of_copies,
                     std::string_view subject);
    Fault fault_of_failure(lua_State* thread);

    script::Chunk rules_, scenarios_;
    script::Required required_;
    RuleFiles files_;
    std::string rules_text_;
    std::vector<std::pair<std::type_index, std::shared_ptr<void>>> parts_;
    script::Declarations scenario_calls_;
    void (*test_watcher_)(lua_State*, int) = nullptr;
    script::Sandbox sandbox_;
    lua_State* thread_;
    lua_State* beside_;
    Objects objects_;
    std::vector<ZoneRules> zone_rules_; ///< by ZoneId
    std::vector<ZoneId> watched_zones_; ///< whose `seen_by` is a function
    int running_score_ = LUA_NOREF;
    std::optional<Fault> load_fault_;
    script::Sandbox::Image fresh_image_;
    State fresh_state_;
    Policy* policy_ = nullptr;
    bool is_imagined_ = false;
    std::vector<double>* scores_ = nullptr; ///< while the running score is being read
    std::vector<std::int64_t>* line_counts_ = nullptr;
    std::vector<std::int64_t> top_level_lines_;
    std::vector<CardId> card_buffer_;
    Options option_buffer_;
    std::array<KnownCounter, 256> known_counters_{};
};

/// Calls `setup` unless `step` is 1, then `play`, as the continuation of a C function.
int play_game(lua_State* lua, int status, lua_KContext step);
/// Pushes a global, or nil, without the check for misspelling.
int push_global(lua_State* lua, const char* name);

} // namespace playproof::rules
