#include "table/dealer.hpp"

#include "base/mistake.hpp"
#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::table {
namespace {

constexpr std::size_t most_names = 10'000;

std::size_t length_of(const Tape& tape) { return tape.choices.size() + tape.draws.size(); }

} // namespace

Dealer::Dealer(const Game& game, int players)
    : MatchState(catalogue_, state_), catalogue_(make_catalogue(game, players)),
      last_offered_(catalogue_.cards.size()), last_sifted_(catalogue_.faces.size()) {
    state_.table.zones.resize(game.decks.size(), {.is_stock = true});
    state_.table.zones.resize(catalogue_.zones.size(), {.seen_by = Seats::everyone()});
    state_.table.rolls.resize(catalogue_.dice.size());
    state_.usage.dice.resize(catalogue_.dice.size());
    for (std::size_t card = 0; card < catalogue_.cards.size(); ++card) {
        const std::size_t box = catalogue_.face(id<CardId>(card)).component;
        state_.table.zones[box].cards.push_back(id<CardId>(card));
        state_.table.cards.push_back({id<ZoneId>(box)});
    }
    state_.usage.cards.resize(catalogue_.cards.size());
    state_.usage.components.resize(game.decks.size());
    state_.usage.tokens.resize(catalogue_.tokens.size());
    for (const Zone& box : state_.table.zones) {
        state_.usage.zones.push_back({.most = static_cast<std::int32_t>(box.cards.size())});
    }
}

void Dealer::refuse_draw() const {
    if (!in_game_) {
        throw Mistake{"chance is used before any game has begun",
                      "the top level runs only once; move this into setup or play"};
    }
    throw Mistake{.message = fmt::format("the game is still going after {} draws and rolls",
                                         thousands(most_draws)),
                  .hint = "look for a loop that waits for a result that cannot come",
                  .code = Code::endless,
                  .costly = true};
}

std::span<const std::uint32_t> Dealer::roll_dice(std::uint32_t die, std::int64_t count,
                                                 Seats seen_by) {
    const DieSpec& spec = catalogue_.dice[die];
    Roll& roll = state_.table.rolls[die];
    roll.faces.clear();
    roll.seen_by = seen_by;
    DieUse& use = state_.usage.dice[die];
    use.rolled += count;
    use.most_at_once = std::max(use.most_at_once, count);
    while (std::ssize(roll.faces) < count) {
        const std::uint32_t side =
            draw({Draw::Kind::roll, spec.sides, {}, nullptr, seen_by, &spec});
        roll.faces.push_back(spec.first_face + side);
        if (!is_watched()) continue;
        // Sides that show the same cannot be told apart.
        const std::int64_t design = catalogue_.die_faces[roll.faces.back()].design;
        if (remembers_) {
            state_.memory.see_roll(hash_of(spec.id), design - spec.first_face + 1, seen_by);
        }
        tell({.kind = Event::Kind::rolled,
              .seen_by = seen_by,
              .number = design - spec.first_face + 1,
              .sides = spec.sides,
              .die = &spec});
    }
    return roll.faces;
}

std::size_t Dealer::pick(std::size_t count, const Options& options, Seats seen_by) {
    const std::uint32_t picked =
        draw({Draw::Kind::pick, static_cast<std::uint32_t>(count), {}, &options, seen_by});
    if (remembers_) state_.memory.see_pick(catalogue_, state_.table, options[picked], seen_by);
    tell({.kind = Event::Kind::picked, .seen_by = seen_by, .number = picked, .options = &options});
    return picked;
}

void Dealer::tell(const Event& event) {
    if (!is_heard()) return;
    const std::size_t length = length_of(state_.tape);
    if (retraced_ && length < length_of(*retraced_)) return;
    if (retraced_ && length == length_of(*retraced_) && to_skip_ > 0) {
        --to_skip_;
        return;
    }
    told_since_ = length == told_at_ ? told_since_ + 1 : 1;
    told_at_ = length;
    for (Listener* listener : observers_.listeners) listener->on(event, *this);
}

void Dealer::reveal_choices() {
    if (remembers_) state_.memory.see_reveal();
    tell({Event::Kind::revealed});
}

void Dealer::keep_memory(State& fresh) {
    if (std::exchange(remembers_, true)) return;
    fresh.memory.begin(catalogue_);
    state_.memory = fresh.memory;
}

void Dealer::retrace_from(const State& start) {
    to_skip_ = told_at_ == length_of(state_.tape) ? told_since_ : 0;
    retraced_ = std::move(state_.tape);
    const Random luck = state_.luck;
    state_ = start;
    state_.luck = luck;
}

Options& Dealer::pose(Seat seat, std::string_view prompt, bool secret, bool simultaneous,
                      Picking picking) {
    Decision& decision = state_.decision;
    decision.seat = seat;
    decision.prompt = prompt;
    decision.secret = secret;
    decision.simultaneous = simultaneous;
    decision.distinct = false;
    decision.picking = picking;
    decision.options.items.clear();
    return decision.options;
}

void Dealer::show_offered_box_cards() {
    for (const OptionPart& part : state_.decision.options.parts) {
        if (part.kind != OptionPart::Kind::card) continue;
        CardState& card = state_.table.cards[part.id];
        if (is_box(card.zone) && !state_.table.zone(card.zone).was_shuffled) {
            card.shown_to |= Seats(state_.decision.seat);
        }
    }
}

void Dealer::take(std::size_t option) {
    const Options& options = state_.decision.options;
    if (options.may_hold_cards) {
        const OfferCounter counter = count_offer_to(state_.decision.seat);
        for (const OptionPart& part : options.parts) {
            if (part.kind == OptionPart::Kind::card) counter.offered(part.id);
        }
        for (const OptionPart& part : options[option]) {
            if (part.kind == OptionPart::Kind::card) counter.chosen(part.id);
        }
    }
    if (remembers_) state_.memory.see_choice(catalogue_, state_.table, state_.decision, option);
    count_decision(option, options.size());
}

std::int64_t Dealer::begin_round() {
    std::int64_t& rounds = state_.result.rounds;
    if (rounds >= catalogue_.game->limits.rounds) {
        throw Mistake{fmt::format("the game is still going after {}", counted(rounds, "round")),
                      "give it an ending that must come, or raise rounds in [limits]",
                      Code::endless};
    }
    ++rounds;
    if (remembers_) state_.memory.see_round();
    if (is_heard()) tell({.kind = Event::Kind::round, .number = rounds});
    return rounds;
}

std::string_view Dealer::keep_name(std::string_view name) {
    if (const auto kept = names_.find(name); kept != names_.end()) return *kept;
    if (name.size() > longest_name) {
        throw Mistake{fmt::format("a record, tag or rule has a name of more than {} bytes",
                                  thousands(longest_name)),
                      "give it a few words"};
    }
    if (names_.size() >= most_names) {
        throw Mistake{
            .message = fmt::format("the rules use more than {} names for records, tags and rules",
                                   thousands(most_names)),
            .hint = "keep a name the same from game to game, and put what changes in the value",
            .costly = true};
    }
    return *names_.emplace(name).first;
}

template <typename Entry>
Entry& Dealer::named(std::vector<Entry>& entries, std::string_view Entry::*key,
                     std::string_view name) {
    const auto known = std::ranges::find(entries, name, key);
    return known != entries.end() ? *known : entries.emplace_back(Entry{keep_name(name)});
}

void Dealer::cite(std::string_view rule) {
    RuleUse& use = named(state_.usage.rules, &RuleUse::id, rule);
    ++use.count;
    state_.rule = use.id;
    if (is_heard()) tell({.kind = Event::Kind::rule, .text = use.id});
}

double& Dealer::record(std::string_view name) {
    return named(state_.result.records, &Record::name, name).value;
}

void Dealer::tag(Seat seat, std::string_view name, std::string_view group) {
    Tag& tag = named(state_.result.tags, &Tag::name, name);
    tag.seats |= Seats(seat);
    if (group.empty() || group == tag.group) return;
    if (!tag.group.empty()) {
        throw Mistake{fmt::format(R"(the tag "{}" is in the group "{}" already)", name, tag.group),
                      "a tag has one group; give this one another name"};
    }
    tag.group = keep_name(group);
}

CounterId Dealer::add_counter(CounterSpec spec) {
    state_.table.counters.push_back(spec.start);
    state_.usage.counters.push_back({spec.start, spec.start});
    catalogue_.counters.push_back(std::move(spec));
    return id<CounterId>(catalogue_.counters.size() - 1);
}

void Dealer::form_team(std::string_view name, Seats seats, Seats seen_by) {
    std::vector<Team>& teams = state_.result.teams;
    Team& team = named(teams, &Team::name, name);
    for (Team& left : teams) {
        if (&left == &team || (left.seats & seats).empty()) continue;
        left.seats = left.seats & ~seats;
        tell({.kind = Event::Kind::team, .seen_by = left.seen_by, .number = &left - teams.data()});
    }
    // A member who stays, and does not see the team, learns of no change.
    const Seats moved = (seats & ~team.seats) | (team.seats & ~seats);
    team.seats = seats;
    team.seen_by = seen_by;
    tell({.kind = Event::Kind::team, .seen_by = seen_by | moved, .number = &team - teams.data()});
}

void Dealer::finish(Seats winners) {
    state_.result.winners = winners & Seats::first(players());
    state_.status = Status::finished;
    tell({Event::Kind::finished});
}

Seats Result::leaders() const {
    const double best = lowest_wins ? std::ranges::min(scores) : std::ranges::max(scores);
    Seats seats;
    for (std::size_t seat = 0; seat < scores.size(); ++seat) {
        if (scores[seat] == best) seats |= Seats(id<Seat>(seat));
    }
    return seats;
}

} // namespace playproof::table
