#pragma once

#include "bots/view/lazy_tables.hpp"
#include "bots/view/past.hpp"
#include "table/routes.hpp"

// What a Lua strategy is given: its decision, and as much of the table as its seat can see.

namespace playproof::bots {

/// The calls of piles, boards and spaces. They are in calls.cpp.
struct ViewCalls;

class SeatView : public LazyTables {
public:
    SeatView(const rules::Match& match, table::Seat seat);

protected:
    void begin_game() { past_.forget(); }
    /// Pushes `decision` and `view`.
    void push_question(lua_State* lua);
    /// Of an option of that match's decision. It lasts until the next call.
    std::string_view label(const table::MatchState& match, std::size_t option);

private:
    friend struct ViewCalls;

    /// A node's place is one of these, or a zone's. Its position is that of an option, a seat, a
    /// die or a board; or in a zone, that of a card from 1.
    enum Place : std::uint32_t { of_decision, of_view, first_zone };
    enum Kind : std::uint8_t {
        decision,
        options,
        option,
        offered_card,
        parts,
        view,
        player,
        zones,
        zone,
        card,
        tokens,
        space_fields,
        game_options,
        counters,
        teams,
        dice,
        boards,
        board,
        spaces,
    };

    static Node child(Node parent, Kind kind, std::size_t position = 0) {
        return {parent.decision, parent.place, static_cast<std::uint32_t>(position), kind};
    }
    Node node_for(Node beside, table::ZoneId zone_id) const;
    table::ZoneId zone_of(Node node) const;
    table::MatchState match_for(Node node) {
        return node.decision == now_ ? table::MatchState(match_) : past_.at(node.decision);
    }
    /// Nothing if the seat cannot see it.
    std::optional<table::CardId> seen_card(const table::MatchState& match, Node node) const;
    table::Holder holder_of(const table::MatchState& match, Node node) const;
    const table::SpaceSpec* space_at(table::ZoneId zone_id) const;

    Found peek(lua_State* lua, Node node, std::string_view name) override;
    Found peek_option(lua_State* lua, Node node, std::string_view name);
    Found peek_card(lua_State* lua, Node node, std::string_view name);
    Found peek_player(lua_State* lua, Node node, std::string_view name);
    std::size_t length(Node node) override;
    std::optional<bool> has_item(Node node, std::string_view name, std::string_view text) override;
    void push_extra(lua_State* lua, Node node, std::string_view name) override;

    void fill(lua_State* lua, Node node, bool has_child) override;
    void fill_decision(lua_State* lua, const table::MatchState& match, Node node, bool has_child);
    void fill_view(lua_State* lua, const table::MatchState& match, Node node, bool has_child);
    void fill_player(lua_State* lua, const table::MatchState& match, Node node);
    void fill_zone(lua_State* lua, const table::MatchState& match, Node node);
    void fill_card(lua_State* lua, const table::MatchState& match, Node node);
    void fill_teams(lua_State* lua, const table::MatchState& match, Node node);
    void fill_dice(lua_State* lua, const table::MatchState& match);
    void fill_boards(lua_State* lua, Node node);

    void set_fields(lua_State* lua, const Fields& fields) const;
    void set_face(lua_State* lua, std::optional<table::CardId> seen) const;
    void set_zones(lua_State* lua, const table::MatchState& match, Node node, std::size_t owner);
    void set_counters(lua_State* lua, const table::MatchState& match, std::size_t owner) const;
    void push_zone(lua_State* lua, const table::MatchState& match, Node beside, table::ZoneId id);
    void push_player(lua_State* lua, const table::MatchState& match, Node beside, int seat);
    void push_part(lua_State* lua, const table::MatchState& match, Node node,
                   const table::OptionPart& part);
    /// True if it is a table.
    bool push_option_value(lua_State* lua, const table::MatchState& match, Node node);

    /// What a seat has, or after the last seat what is shared.
    struct Belongings {
        std::vector<table::ZoneId> zones;
        std::vector<table::CounterId> counters; ///< only those that this view may show
    };

    const rules::Match& match_;
    const table::Catalogue& catalogue_;
    table::Seat seat_;
    Past past_;
    std::uint32_t now_ = 0;
    std::vector<Belongings> belongings_;
    /// Each seat's zones and then the rest, which is the order in which their cards sort.
    std::vector<table::ZoneId> zones_in_order_;
    std::vector<std::uint32_t> places_; ///< by ZoneId
    Value game_options_;
    std::string label_;
    table::Routes routes_;
};

/// The call of that name that a zone of that kind has, or null.
lua_CFunction zone_call(table::ZoneSpec::Kind kind, std::string_view name);
lua_CFunction board_call(std::string_view name);

} // namespace playproof::bots
