#pragma once

#include "bots/learned/inputs.hpp"
#include "bots/learned/traits.hpp"
#include "table/match_state.hpp"

namespace playproof::bots {

/// A decision as signals: first those of the view, then those of each option.
struct Glance {
    std::vector<Signal> signals;
    /// Where the view's signals end, and then each option's.
    std::vector<std::uint32_t> ends;

    std::size_t options() const { return ends.size() - 1; }
    std::span<const Signal> view() const { return {signals.data(), ends[0]}; }
    std::span<const Signal> option(std::size_t at) const {
        return {signals.data() + ends[at], signals.data() + ends[at + 1]};
    }
};

/// Reads what the deciding seat can see and remember, and nothing else. Other seats are counted
/// from that one, so every seat plays alike. The match must keep its `Memory`.
class Sight {
public:
    explicit Sight(const table::MatchState& match);

    /// Of the pending decision, with those of its options. It lasts until the next call.
    const Glance& look(std::span<const std::uint32_t> options);
    Inputs& inputs() { return inputs_; }

private:
    /// A zone, a player or a piece, as the viewer would name it.
    struct Whose {
        Hash name = 0;
        std::uint32_t seat = 0; ///< 0 for nobody's, 1 for the viewer's, 2 for the next player's...
        bool is_owned = false;  ///< it is that seat's own zone, not just its piece in a shared one

        Hash key() const { return name + seat; }
    };

    template <typename Describe>
    [[gnu::always_inline, gnu::flatten]] void add(Hash name, float amount,
                                                  const Describe& describe) {
        const Signal signal{inputs_.find(name, describe), amount};
        glance_.signals.push_back(signal);
    }
    std::uint32_t from_viewer(std::optional<table::Seat> seat) const {
        if (!seat) return 0;
        const std::size_t ahead = index(*seat) + players_ - index(viewer_);
        return 1 + static_cast<std::uint32_t>(ahead >= players_ ? ahead - players_ : ahead);
    }
    Whose zone_name(table::ZoneId zone) const;
    Whose holder_name(table::Holder holder) const;

    // The view, in sight.cpp.
    void describe(Hash topic, Whose whose, std::span<const Trait> traits);
    void describe_card(Whose place, table::FaceId face);
    void describe_number(Whose whose, double number);
    void see_setting();
    void see_number(Whose whose, double number);
    void see_zone(table::ZoneId zone);
    void see_cards(Whose place, std::span<const table::CardId> cards);
    void see_pile(table::ZoneId zone);
    void see_tokens();
    void see_sides();
    void see_deed(Hash when, const table::Deed& deed, float count);
    void see_memory();

    // The options, in sight_options.cpp.
    void describe_offer(Hash role, std::span<const Trait> traits);
    void see_option(std::span<const table::OptionPart> option);
    void see_part(const table::OptionPart& part);
    void see_offered_card(Hash role, table::CardId card);
    void see_relations(Hash role, table::CardId card);
    void see_offered_zone(Hash role, table::ZoneId zone);
    void see_offered_player(Hash role, table::Seat player);
    void see_offered_tokens(Hash role, table::Holder holder);
    void see_offered_number(Hash role, double number);

    const table::MatchState& match_;
    const table::Catalogue& catalogue_;
    const table::Table& table_;
    std::size_t players_;
    FieldTraits traits_;
    std::vector<Hash> zone_names_, counter_names_; ///< by ZoneId and CounterId
    std::vector<bool> is_mixed_pile_;              ///< by ZoneId: several designs may lie on it
    Inputs inputs_;
    Glance glance_;
    table::Seat viewer_{};
    Hash question_ = 0;
    std::vector<table::ZoneId> in_play_; ///< a few shared zones whose cards lie open, in order
    std::vector<std::uint32_t> signal_of_face_; ///< scratch, to count copies
    bool has_copies_;                           ///< some face is on several cards
};

} // namespace playproof::bots
