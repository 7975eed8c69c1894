#include "table/memory.hpp"

#include <algorithm>
#include <bit>

namespace playproof::table {
namespace {

void add_to(std::vector<DeedTally>& tallies, const Deed& deed, std::size_t most) {
    for (DeedTally& tally : tallies) {
        const Deed& kind = tally.deed;
        if (kind.what != deed.what || kind.by != deed.by || kind.zone != deed.zone ||
            kind.target != deed.target) {
            continue;
        }
        tally.deed.amount += deed.amount;
        ++tally.count;
        return;
    }
    if (tallies.size() < most) tallies.emplace_back(deed, 1).deed.face = Deed::none;
}

/// False if the seat now answers otherwise than it just did, as one who stops rolling does.
bool goes_on(Recollection& seat, Hash question, Hash answer) {
    const bool is_change =
        question == seat.last_question && answer != seat.last_answer &&
        std::ranges::count(seat.of_turn, seat.last_answer,
                           [](const DeedTally& tally) { return tally.deed.what; }) > 0;
    seat.last_question = question;
    seat.last_answer = answer;
    return !is_change;
}

} // namespace

void Memory::begin(const Catalogue& catalogue) {
    const auto players = static_cast<std::size_t>(catalogue.players);
    seats_.assign(players, {});
    faces_ = catalogue.faces.size();
    tallies_the_game_ = catalogue.counters.empty();
    unseen_.assign(players * players * (faces_ + 1), 0);
    players_of_.assign(catalogue.cards.size(), std::nullopt);
    token_players_.assign(catalogue.tokens.size(), {});
}

std::span<const std::int32_t> Memory::out_of_sight(Seat viewer, Seat owner) const {
    const std::int32_t* run =
        &unseen_[(index(viewer) * seats_.size() + index(owner)) * (faces_ + 1)];
    return {run, run[faces_] == 0 ? 0 : faces_};
}

std::optional<Seat> Memory::player_of_token(std::uint32_t token) const {
    for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
        if (token_players_[token] == Seats(id<Seat>(seat))) return id<Seat>(seat);
    }
    return std::nullopt;
}

void Memory::count_unseen(Seats viewers, Seat owner, FaceId face, std::int32_t change) {
    for (std::size_t viewer = 0; viewer < seats_.size(); ++viewer) {
        if (!viewers.has(id<Seat>(viewer))) continue;
        std::int32_t* run = &unseen_[(viewer * seats_.size() + index(owner)) * (faces_ + 1)];
        if (run[index(face)] + change < 0) continue;
        run[index(face)] += change;
        run[faces_] += change;
    }
}

void Memory::see_move(const Catalogue& catalogue, const Table& table, CardId card, ZoneId from,
                      Seats saw_it_leave, Seats seeing) {
    const ZoneId to = table.zone_of(card);
    const std::optional<Seat> giver = catalogue.spec(from).owner, taker = catalogue.spec(to).owner;
    const Seats saw = saw_it_leave | seeing;
    const Seats found = saw & ~table.zone(from).seen_by, lost = saw & ~table.zone(to).seen_by;
    if (giver && !found.empty()) count_unseen(found, *giver, catalogue.face_id(card), -1);
    if (taker && !lost.empty()) count_unseen(lost, *taker, catalogue.face_id(card), 1);

    std::optional<Seat>& player = players_of_[index(card)];
    if (taker || table.zone(to).seen_by != Seats::everyone()) {
        player.reset();
    } else if (giver) {
        player = giver;
    } else if (!player && catalogue.spec(from).kind == ZoneSpec::Kind::space) {
        player = last_chooser_;
    }
}

void Memory::see_shuffle(const Zone& zone) {
    for (const CardId card : zone.cards) players_of_[index(card)].reset();
}

void Memory::see_round() {
    for (Recollection& seat : seats_) {
        seat.of_turn.clear();
        seat.rolled_in_turn = seat.rolled_since_choice = 0;
    }
}

void Memory::see_tokens(std::uint32_t token) {
    if (last_chooser_) token_players_[token] |= Seats(*last_chooser_);
}

Memory::Sighting Memory::sighting_of(const Catalogue& catalogue, const Table& table, Hash question,
                                     std::span<const OptionPart> option) {
    Sighting sighting{.whole = {question}, .glimpse = {question}};
    Deed& deed = sighting.whole;
    for (const OptionPart& part : option) {
        switch (part.kind) {
        case OptionPart::Kind::card:
            sighting.seeing_cards = sighting.seeing_cards & table.seeing(id<CardId>(part.id));
            if (deed.face == Deed::none) deed.face = index(catalogue.cards[part.id]);
            break;
        case OptionPart::Kind::player:
            deed.target = sighting.glimpse.target = id<Seat>(part.id);
            break;
        case OptionPart::Kind::zone:
            if (part.id < catalogue.zones.size()) deed.zone = sighting.glimpse.zone = part.id;
            break;
        case OptionPart::Kind::number:
            deed.amount = static_cast<float>(std::clamp(part.number, -1e4, 1e4));
            deed.what = blend(deed.what, std::bit_cast<std::uint64_t>(part.number));
            break;
        case OptionPart::Kind::flag: deed.what = blend(deed.what, part.id); break;
        default: deed.what = blend(deed.what, hash_of(part.text));
        }
    }
    return sighting;
}

void Memory::note(const Sighting& sighting, Seats viewers, std::optional<Seat> chooser) {
    for (std::size_t viewer = 0; viewer < seats_.size(); ++viewer) {
        if (!viewers.has(id<Seat>(viewer))) continue;
        Recollection& seat = seats_[viewer];
        if (chooser && chooser != seat.on_turn) {
            seat.on_turn = chooser;
            seat.rolled_in_turn = seat.rolled_since_choice;
        }
        std::shift_right(seat.recent.begin(), seat.recent.end(), 1);
        Deed& deed = seat.recent.front();
        deed = sighting.seeing_cards.has(id<Seat>(viewer)) ? sighting.whole : sighting.glimpse;
        const bool is_own = chooser == id<Seat>(viewer);
        if (chooser && !(is_own && goes_on(seat, sighting.glimpse.what, deed.what)))
            seat.of_turn.clear();
        if (!chooser || is_own) add_to(seat.of_turn, deed, Recollection::most_of_turn);
        deed.by = seat.on_turn;
        const float rolled = chooser ? 0 : deed.amount;
        seat.rolled_in_turn += rolled;
        seat.rolled_since_choice = chooser ? 0 : seat.rolled_since_choice + rolled;
        if (!tallies_the_game_) continue;
        // What was at stake with each answer adds up to what was banked, or bid, or spent.
        Deed staked = deed;
        if (chooser && deed.amount == 0) staked.amount = seat.rolled_in_turn;
        add_to(seat.of_game, staked, Recollection::most_of_game);
    }
}

void Memory::see_choice(const Catalogue& catalogue, const Table& table, const Decision& decision,
                        std::size_t option) {
    const Sighting sighting =
        sighting_of(catalogue, table, hash_of_wording(decision.prompt), decision.options[option]);
    const bool is_open = !decision.secret && !decision.simultaneous;
    note(sighting, is_open ? Seats::everyone() : Seats(decision.seat), decision.seat);
    if (decision.simultaneous && !decision.secret)
        unrevealed_.emplace_back(decision.seat, sighting);
    if (!is_open) return;
    last_chooser_ = decision.seat;
    if (!opener_) opener_ = decision.seat;
}

void Memory::see_reveal() {
    // Each seat takes them in from its own left, so that no seat differs from another.
    for (std::size_t viewer = 0; viewer < seats_.size(); ++viewer) {
        for (std::size_t step = 1; step < seats_.size(); ++step) {
            for (const auto& [chooser, sighting] : unrevealed_) {
                if (index(chooser) != (viewer + step) % seats_.size()) continue;
                note(sighting, Seats(id<Seat>(viewer)), chooser);
            }
        }
    }
    unrevealed_.clear();
    last_chooser_.reset();
}

void Memory::see_roll(Hash kind, std::int64_t number, Seats seen_by) {
    // Open rolls are mostly added up, while a secret one matters for what it shows.
    const Hash what = seen_by == Seats::everyone() ? blend(1, kind) : blend(blend(2, kind), number);
    note({.whole = {.what = what,
                    .amount = static_cast<float>(std::min<std::int64_t>(number, 1e4))}},
         seen_by, std::nullopt);
}

void Memory::see_pick(const Catalogue& catalogue, const Table& table,
                      std::span<const OptionPart> pick, Seats seen_by) {
    note(sighting_of(catalogue, table, hash_of("picked"), pick), seen_by, std::nullopt);
}

} // namespace playproof::table
