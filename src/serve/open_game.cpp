#include "serve/open_game.hpp"

#include "base/terminal.hpp"
#include "base/text.hpp"
#include "serve/page_player.hpp"
#include "serve/sitting.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::serve {
namespace {

using namespace std::chrono_literals;

constexpr int most_fronts_laid_out = 500;
constexpr std::size_t most_moments_remembered = 500;
/// A page asks again as soon as it is answered, so one that is silent for this long has gone.
constexpr auto longest_silence = 3s;

void require_current(const play::InteractiveGame& game, const SeatRequest& request) {
    if (request.version == game.version()) return;
    throw Failure(Code::stale_move, "the game has moved on since that was offered", {},
                  "look at the table as it is now");
}

/// So that the move which first shows a card need not wait for the thread that paints.
void lay_out_fronts(Preview& preview, const std::string& language) {
    int left = most_fronts_laid_out;
    for (const Deck& deck : preview.project().game.decks) {
        for (const Card& card : deck.cards) {
            if (left-- == 0) return;
            preview.picture(deck, card, layout::Side::front, language);
        }
    }
}

Value seats_at_this_screen(const std::vector<Participant>& seats) {
    Value here = Value::List{};
    for (std::size_t seat = 0; seat < seats.size(); ++seat) {
        if (seats[seat].is_person() && !seats[seat].is_guest) here.push(seat + 1);
    }
    return here;
}

int seat_to_move(const rules::Match& match) {
    return match.over() ? 0 : static_cast<int>(table::index(match.decision().seat)) + 1;
}

} // namespace

Value overview_of(const TableState& state, const std::string& trouble) {
    Value seats = Value::List{};
    for (const Participant& each : state.record.seats) {
        const std::string& secret = state.secrets[seats.list().size()];
        seats.push(Value::Map{{"player", each.player},
                              {"name", each.name},
                              {"secret", each.is_guest ? secret : Value()}});
    }
    return Value::Map{{"id", state.id},
                      {"started", state.record.started},
                      {"seats", seats},
                      {"over", state.record.ending.has_value()},
                      {"trouble", trouble}};
}

OpenGame::OpenGame(std::shared_ptr<Preview> preview, TableState state, const TableStore* store)
    : id_(state.id), language_(state.record.language), preview_(std::move(preview)), store_(store),
      first_seats_(state.record.seats), state_(std::move(state)),
      // From the clock, so that a page left open sees a restarted server as news.
      revision_(std::chrono::system_clock::now().time_since_epoch() / 1ms) {
    if (has_guests()) {
        for (int seat = 1; seat <= std::ssize(first_seats_); ++seat) {
            if (first_seats_[seat - 1].is_guest)
                watchers_[seat].request = {seat, language_, false, true};
        }
        const Value here = seats_at_this_screen(first_seats_);
        const int own = here.list().empty() ? 0 : static_cast<int>(here.list().front().whole());
        watchers_[own].request = {own, language_, true};
        lay_out_fronts(*preview_, language_);
    }
    thread_.call([&] {
        try {
            begin();
            after_change();
        } catch (...) {
            game_.reset();
            throw;
        }
    });
}

OpenGame::~OpenGame() {
    has_ended_ = true;
    thread_.call([&] { game_.reset(); });
}

void OpenGame::begin() {
    const PlaytestRecord& record = state_.record;
    play::GameStart start{.choices = record.replay.tape.choices,
                          .caller_moves_bots = has_guests(),
                          .version = state_.version};
    std::vector<std::optional<bots::BotSpec>> players;
    for (const Participant& each : record.seats) {
        players.push_back(page_player(preview_->project(), each.player));
        start.names.push_back(each.name);
    }
    game_ = std::make_unique<play::InteractiveGame>(preview_->project(), std::move(players),
                                                    record.replay.seed, std::move(start));
}

void OpenGame::require_seat(const SeatRequest& request) const {
    if (request.seat == 0 && !request.by_guest) return;
    if (request.seat < 1 || request.seat > std::ssize(first_seats_) ||
        !first_seats_[request.seat - 1].is_person()) {
        throw Failure(Code::forbidden, fmt::format("no person sits in seat {}", request.seat), {},
                      "a bot's cards are its own");
    }
    if (first_seats_[request.seat - 1].is_guest != request.by_guest) {
        throw Failure(Code::forbidden, fmt::format("a guest sits in seat {}", request.seat), {},
                      "only that seat's link opens it");
    }
}

void OpenGame::require_open() const {
    if (has_ended_) throw Failure(Code::not_found, "that game is no longer open", {}, "");
}

void OpenGame::require_turn(const SeatRequest& request) const {
    require_open();
    require_seat(request);
    require_current(*game_, request);
    if (request.seat == 0 || seat_to_move(game_->match()) != request.seat) {
        throw Failure(Code::stale_move, fmt::format("seat {} has nothing to decide", request.seat),
                      {}, "look at the table as it is now");
    }
}

std::shared_ptr<const Value> OpenGame::sitting_for(const SeatRequest& request) {
    const int next = seat_to_move(game_->match());
    const bool guest_is_next = next > 0 && first_seats_[next - 1].is_guest;
    const bool takes_turns = seats_at_this_screen(first_seats_).list().size() > 1;
    Viewer viewer{.language = request.language,
                  .shared_screen = request.shared_screen && takes_turns && !guest_is_next};
    if (request.seat > 0) viewer.seat = table::id<table::Seat>(request.seat - 1);
    Value sitting;
    const auto look = [&](std::size_t move) {
        sitting = sitting_of(*game_, *preview_, viewer);
        if (sitting["decision"].is_map()) note_offer(request.seat, move);
    };
    if (request.by_guest && !early_choices_.contains(request.seat)) {
        game_->at_coming_choice(viewer.seat.value(), look);
    }
    if (sitting.is_nothing()) look(game_->match().tape().choices.size());
    if (request.by_guest) {
        sitting.set("has_name", !state_.record.seats[request.seat - 1].name.empty());
        sitting.set("undos", state_.record.undos);
    }
    if (!request.by_guest) sitting.set("seats_here", seats_at_this_screen(first_seats_));
    return std::make_shared<const Value>(std::move(sitting.set("trouble", trouble_)));
}

void OpenGame::note_offer(int seat, std::size_t move) {
    const std::scoped_lock lock(lock_);
    if (!offers_.contains(seat) || offers_[seat].move != move)
        offers_[seat] = {move, game_->version()};
}

/// The match is at the seat's decision.
TimedDecision OpenGame::timed_choice(const SeatRequest& request, std::int64_t option,
                                     std::size_t move) {
    const table::Decision& decision = game_->match().decision();
    if (option < 0 || static_cast<std::size_t>(option) >= decision.count()) {
        throw Failure(Code::bad_request, fmt::format("there is no option {}", option), {},
                      fmt::format("choose from 0 to {}", decision.count() - 1));
    }
    const std::scoped_lock lock(lock_);
    const auto offer = offers_.extract(request.seat);
    const Clock::time_point now = Clock::now();
    const Clock::time_point since = offer ? offer.mapped().first_sent.value_or(now) : now;
    return {move, request.seat, std::string(decision.prompt), (now - since) / 1ms};
}

/// False if the seat has no part in a `choose_all` that it could play before its turn.
bool OpenGame::choose_early(const SeatRequest& request, std::int64_t option) {
    if (!request.by_guest || early_choices_.contains(request.seat)) return false;
    require_current(*game_, request);
    game_->at_coming_choice(table::id<table::Seat>(request.seat - 1), [&](std::size_t move) {
        early_choices_.emplace(request.seat, std::pair(timed_choice(request, option, move),
                                                       static_cast<std::size_t>(option)));
    });
    return early_choices_.contains(request.seat);
}

void OpenGame::make_early_choices() {
    while (auto early = early_choices_.extract(seat_to_move(game_->match()))) {
        state_.record.decisions.push_back(std::move(early.mapped().first));
        game_->choose(early.mapped().second);
    }
}

void OpenGame::after_change(bool by_a_bot) {
    const std::size_t decided = state_.record.decisions.size();
    make_early_choices();
    by_a_bot = by_a_bot && state_.record.decisions.size() == decided;
    const rules::Match& match = game_->match();
    state_.version = game_->version();
    state_.record.ending = Ending::of(match);
    moments_[state_.version] = {.move = match.tape().choices.size(),
                                .round = match.result().rounds};
    if (moments_.size() > most_moments_remembered) moments_.erase(moments_.begin());
    if (match.over()) keep_or_report();
    publish();
    // Only the mover waits for the disk. After a crash, a bot would make the same move again.
    if (!match.over() && !by_a_bot && keep_or_report()) publish();
    if (game_->bot_is_to_move() && !std::exchange(bot_is_due_, true)) {
        thread_.post([this] { move_a_bot(); });
    }
}

void OpenGame::publish() {
    std::unique_lock lock(lock_);
    std::map<int, Watcher> fresh = watchers_;
    lock.unlock();
    for (auto& [seat, watcher] : fresh) {
        // While no bot thinks, a designer who is not looking can be answered when they ask.
        const bool is_needed =
            watcher.request.by_guest || watcher.waiting > 0 || game_->bot_is_to_move();
        watcher.sitting = is_needed ? sitting_for(watcher.request) : nullptr;
    }
    const rules::Match& match = game_->match();
    Value overview = overview_of(state_, trouble_);
    const bool is_secret = !match.over() && match.decision().secret;
    overview.set("round", match.result().rounds).set("turn", is_secret ? 0 : seat_to_move(match));

    lock.lock();
    for (auto& [seat, watcher] : fresh) watchers_[seat].sitting.swap(watcher.sitting);
    overview_ = std::move(overview);
    secrets_ = state_.secrets;
    ++revision_;
    lock.unlock();
    news_.notify_all();
}

void OpenGame::keep() {
    if (!store_ && !state_.record.ending) return;
    state_.record.replay = game_->replay();
    if (store_) store_->write(state_);
    // The replay of a game that goes on would give away its hidden cards.
    if (state_.record.ending) keep_playtest(preview_->project(), id_, state_.record);
}

bool OpenGame::keep_or_report() {
    const std::string earlier = trouble_;
    try {
        keep();
        trouble_.clear();
    } catch (const Failure& failure) {
        report(fmt::format("This game is not being kept: {}", failure.what()));
    }
    return trouble_ != earlier;
}

void OpenGame::report(const std::string& trouble) {
    if (std::exchange(trouble_, trouble) != trouble) show(stderr, trouble + '\n');
}

void OpenGame::move_a_bot() {
    bot_is_due_ = false;
    if (has_ended_ || !game_->bot_is_to_move()) return;
    try {
        game_->play_bot_move();
        state_.record.last_move = seconds_since_1970();
        after_change(true);
    } catch (const std::exception& fault) {
        report(fmt::format("A bot cannot move: {}", fault.what()));
        publish();
    }
}

bool OpenGame::see_alike(const SeatRequest& one, const SeatRequest& other) const {
    const Game& game = preview_->project().game;
    const bool may_hand_over = seats_at_this_screen(first_seats_).list().size() > 1;
    return game.translation(one.language) == game.translation(other.language) &&
           (one.shared_screen == other.shared_screen || !may_hand_over);
}

/// Notes that the seat has seen the sitting. The caller holds the lock.
Value OpenGame::deliver(const SeatRequest& request, const Value& sitting) {
    if (const auto offer = offers_.find(request.seat); offer != offers_.end()) {
        auto& [move, version, first_sent] = offer->second;
        if (!first_sent && sitting["version"].whole() >= version) first_sent = Clock::now();
    }
    Value sent = sitting;
    if (has_guests()) {
        watchers_[request.seat].last_seen = Clock::now();
        sent.set("revision", revision_);
    }
    return sent;
}

Value OpenGame::look(const SeatRequest& request) {
    require_seat(request);
    require_open();
    {
        const std::scoped_lock lock(lock_);
        const auto known = watchers_.find(request.seat);
        if (known != watchers_.end() && known->second.sitting &&
            see_alike(known->second.request, request)) {
            return deliver(request, *known->second.sitting);
        }
    }
    return thread_.call([&] {
        const std::shared_ptr<const Value> sitting = sitting_for(request);
        const std::scoped_lock lock(lock_);
        if (has_guests()) {
            watchers_[request.seat].request = request;
            watchers_[request.seat].sitting = sitting;
        }
        return deliver(request, *sitting);
    });
}

Value OpenGame::look_after(const SeatRequest& request, std::int64_t after,
                           const HasGone& has_gone) {
    require_seat(request);
    std::unique_lock lock(lock_);
    if (const auto watcher = watchers_.find(request.seat); watcher != watchers_.end()) {
        ++watcher->second.waiting;
        wait_for_news(news_, lock, has_gone, [&] { return revision_ != after || has_ended_; });
        --watcher->second.waiting;
    }
    lock.unlock();
    return look(request);
}

Value OpenGame::move(const SeatRequest& request, std::int64_t option) {
    thread_.call([&] {
        require_open();
        require_seat(request);
        SeatRequest current = request;
        std::unique_lock lock(lock_);
        // In a `choose_all`, the others' moves leave this seat's decision as it was offered.
        if (const auto offer = offers_.find(request.seat);
            offer != offers_.end() && request.version >= offer->second.version) {
            current.version = std::max(request.version, game_->version());
        }
        lock.unlock();
        if (!choose_early(current, option)) {
            require_turn(current);
            state_.record.decisions.push_back(
                timed_choice(current, option, game_->match().tape().choices.size()));
            game_->choose(static_cast<std::size_t>(option));
        }
        state_.record.last_move = seconds_since_1970();
        after_change();
    });
    return look(request);
}

Value OpenGame::undo(const SeatRequest& request) {
    thread_.call([&] {
        require_open();
        require_seat(request);
        require_current(*game_, request);
        if (!game_->can_undo()) {
            throw Failure(Code::stale_move, "there is no move to take back", {}, "");
        }
        game_->undo();
        early_choices_.clear();
        std::unique_lock lock(lock_);
        offers_.clear();
        lock.unlock();
        PlaytestRecord& record = state_.record;
        const std::size_t made = game_->match().tape().choices.size();
        std::erase_if(record.decisions,
                      [&](const TimedDecision& each) { return each.move >= made; });
        for (FlaggedMoment& each : record.flags) each.move = std::min(each.move, made);
        ++record.undos;
        after_change();
    });
    return look(request);
}

Value OpenGame::take_name(const SeatRequest& request, const std::string& name) {
    thread_.call([&] {
        require_open();
        require_seat(request);
        std::vector<Participant>& seats = state_.record.seats;
        Participant& own = seats.at(request.seat - 1);
        if (!own.name.empty() && !name.empty())
            throw Failure(Code::forbidden, "the seat has a name", {}, "");
        const play::Names names = game_->names(request.language);
        for (int seat = 1; seat <= std::ssize(seats); ++seat) {
            const std::string taken = names.player(table::id<table::Seat>(seat - 1));
            if (seat == request.seat || lower(taken) != lower(name)) continue;
            throw Failure(Code::same_name, "another player has that name", {}, "choose another");
        }
        if (own.name.empty()) own.name = name;
        game_->rename(table::id<table::Seat>(request.seat - 1), own.name);
        after_change();
        // The time that a guest took to join is no part of their first decision.
        const std::scoped_lock lock(lock_);
        if (offers_.contains(request.seat)) offers_[request.seat].first_sent.reset();
    });
    return look(request);
}

std::size_t OpenGame::hint(const SeatRequest& request) {
    return thread_.call([&] {
        require_turn(request);
        ++state_.record.hints;
        return game_->hint();
    });
}

fs::path OpenGame::save(const SeatRequest& request) {
    require_seat(request);
    return thread_.call([&] { return game_->save(); });
}

void OpenGame::flag(const SeatRequest& request, const std::string& text) {
    require_seat(request);
    thread_.call([&] {
        require_open();
        const FlaggedMoment now = moments_.rbegin()->second;
        const auto seen = moments_.find(request.version);
        const FlaggedMoment then = seen == moments_.end() ? now : seen->second;
        note_flag(state_.record, {std::min(then.move, now.move), request.seat, then.round, text});
        try {
            keep();
        } catch (const Failure&) {
            // The player is told, and will send it again.
            state_.record.flags.pop_back();
            throw;
        }
    });
}

void OpenGame::answer(const SeatRequest& request, const GivenAnswer& given) {
    require_seat(request);
    const Value form = preview_->feedback_form("");
    thread_.call([&] {
        require_open();
        note_answer(state_.record, form, request.seat, given);
        keep();
    });
}

Value OpenGame::feedback(const SeatRequest& request) {
    require_seat(request);
    const Value form = preview_->feedback_form("");
    Value::List questions = preview_->feedback_form(request.language).list();
    thread_.call([&] {
        for (std::size_t at = 0; at < questions.size(); ++at) {
            const Value answer = answer_of(state_.record, request.seat, form[at]["text"].text());
            if (!answer.is_nothing()) questions[at].set("answer", answer);
        }
    });
    return Value().set("questions", std::move(questions));
}

Value OpenGame::last_sitting(int seat) {
    const std::scoped_lock lock(lock_);
    return *watchers_.at(seat).sitting;
}

std::optional<int> OpenGame::seat_with(std::string_view secret) {
    const std::scoped_lock lock(lock_);
    return seat_opened_by(secrets_, secret);
}

void OpenGame::renew_secret(int seat) {
    require_seat({.seat = seat, .by_guest = true});
    thread_.call([&] {
        require_open();
        state_.secrets[seat - 1] = fresh_secret();
        after_change();
    });
}

Value OpenGame::overview() {
    const std::scoped_lock lock(lock_);
    Value::List seats = overview_["seats"].list();
    for (const auto& [seat, watcher] : watchers_) {
        if (!watcher.request.by_guest) continue;
        const bool is_here =
            watcher.waiting > 0 ||
            (watcher.last_seen && Clock::now() < *watcher.last_seen + longest_silence);
        seats[seat - 1].set("presence", is_here ? "here" : watcher.last_seen ? "away" : "invited");
    }
    return Value(overview_).set("seats", std::move(seats));
}

bool OpenGame::is_over() {
    const std::scoped_lock lock(lock_);
    return overview_["over"].flag();
}

void OpenGame::end() {
    thread_.call([&] {
        if (has_ended_) return;
        if (!state_.record.ending) {
            state_.record.replay = game_->replay();
            keep_playtest(preview_->project(), id_, state_.record);
        }
        if (store_) store_->remove(id_);
        const std::scoped_lock lock(lock_);
        has_ended_ = true;
        news_.notify_all();
    });
}

std::optional<fs::path> OpenGame::save_if_unfinished() {
    return thread_.call([&] {
        const bool holds_play = game_->can_undo() && !game_->match().over();
        return holds_play ? std::optional(game_->save()) : std::nullopt;
    });
}

} // namespace playproof::serve
