#pragma once

#include "play/things.hpp"
#include "table/event.hpp"

#include <deque>
#include <map>

namespace playproof::play {

/// A card that moved, or was shown.
struct ToldCard {
    std::optional<table::FaceId> face; ///< if the viewer saw it
    table::ZoneId from{}, to{};
    bool was_up = false, is_up = false; ///< to the viewer, before and after
    table::Spot was_at, is_at;
};

struct CounterChange {
    table::CounterId counter{};
    std::int64_t before = 0, after = 0;
};

/// One thing that happened, or a run of like things. Each kind fills the members that name it.
struct Step {
    table::Event::Kind kind = table::Event::Kind::note;
    /// Who chose, or whose counters changed.
    std::optional<table::Seat> seat;
    /// A note, a rule's id, a team's name or a prompt. Of cards that moved or were shown: the
    /// prompt at which they, or their square, were all chosen, if they were.
    std::string text;
    /// A round's number, the tokens put, a die's sides, or how many cards there are in all.
    std::int64_t number = 0;
    /// What was chosen or picked, or what holds the tokens.
    std::vector<Things> options;
    bool is_forced = false; ///< known only to the one who chose
    bool is_own = false;    ///< the viewer knows all that the chooser did
    bool is_retold = false; ///< a later pick of the same choice will tell it
    Whereabouts from, to;
    std::vector<ToldCard> cards; ///< the first of them, if there are very many
    table::Seats seats;          ///< who was shown the cards, or is known to be in the team
    std::vector<CounterChange> counters;
    std::uint32_t token = 0;
    std::int64_t tokens_now = 0;
    const table::DieSpec* die = nullptr;
    std::vector<std::int64_t> rolls; ///< each a side, from 1
};

/// A game as one viewer knows it, in no language yet. Steps are only ever added, though a card that
/// was chosen face down gets its name when it is played face up.
class Story : public table::Listener {
public:
    explicit Story(table::Viewpoint viewer) : viewer_(viewer) {}

    void on(const table::Event& event, const table::MatchState& match) override;

    table::Viewpoint viewer() const { return viewer_; }
    /// Steps are numbered from the start of the game, and only the latest are kept.
    std::size_t begin() const { return dropped_; }
    std::size_t end() const { return dropped_ + steps_.size(); }
    const Step& step(std::size_t number) const { return steps_[number - dropped_]; }
    /// The step of the viewer's last move, or else the first after the game was set up.
    std::size_t news_begin() const;
    /// From whose zone the viewer saw that card come, if it lies where it was then put.
    std::optional<table::Seat> put_by(table::CardId card) const;

private:
    /// A card of a recent choice, which has not moved since.
    struct Chosen {
        std::size_t step = 0;
        std::int64_t decision = 0;
    };

    Step& add(table::Event::Kind kind);
    /// The last step, if it is of that kind and nothing has come since.
    Step* open_run(table::Event::Kind kind);
    void add_choice(const table::Event& event, const table::MatchState& match);
    void keep_choice(Step choice, const table::MatchState& match);
    void add_card(const table::Event& event, const table::MatchState& match);
    void follow_choice(Step& run, table::CardId card, std::optional<table::FaceId> face,
                       const table::MatchState& match);
    void set_chosen_face(std::size_t step, table::CardId card, std::optional<table::FaceId> face);
    void add_counter(const table::Event& event, const table::MatchState& match);
    void add_tokens(const table::Event& event, const table::MatchState& match);
    void add_roll(const table::Event& event);
    void add_other(const table::Event& event, const table::MatchState& match);

    table::Viewpoint viewer_;
    std::deque<Step> steps_;
    std::size_t dropped_ = 0;
    bool is_run_open_ = false;
    std::vector<Step> unrevealed_;
    std::optional<std::size_t> first_move_, last_own_move_, last_pick_;
    std::map<table::CardId, Chosen> chosen_;
    /// The choices that the open run has put a name to.
    std::vector<std::pair<std::size_t, table::CardId>> named_by_run_;
    std::map<table::CardId, table::Spot> spots_;
    std::map<table::CardId, table::Seat> put_by_;
};

} // namespace playproof::play
