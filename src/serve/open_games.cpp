#include "serve/open_games.hpp"

#include "base/text.hpp"
#include "playtest/playback.hpp"
#include "rules/script_facts.hpp"
#include "serve/replay_viewer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>
#include <set>

namespace playproof::serve {
namespace {

constexpr std::int64_t most_games_on_this_screen = 12, most_shared_tables = 32;
constexpr std::int64_t day = 24 * 60 * 60;
/// After its last move. A finished table stays only for the answers to its questions.
constexpr std::int64_t life_of_a_table = 30 * day, life_of_a_finished_table = 2 * day;

void require_distinct_names(const std::vector<Participant>& seats) {
    std::set<std::string> names;
    for (const Participant& each : seats) {
        if (each.name.empty() || names.insert(lower(each.name)).second) continue;
        throw Failure(Code::same_name, fmt::format("two players are called \"{}\"", each.name), {},
                      "give each a name of their own");
    }
}

/// The same moves as choices of a game whose rules have changed.
std::vector<std::uint32_t> choices_followed(const Game& game, const playtest::Replay& replay) {
    rules::Match match(game, replay.players);
    match.start(replay.seed);
    for (std::size_t move = 0; move < replay.tape.choices.size(); ++move) {
        const auto choice =
            match.over() ? std::nullopt : playtest::saved_choice(match, replay, move, true);
        if (!choice) {
            throw Failure(
                Code::replay_diverged,
                fmt::format("the game has changed, and move {} is no longer on offer", move + 1),
                {}, "");
        }
        match.choose(*choice);
    }
    if (match.status() == table::Status::stopped) {
        throw Failure(Code::replay_diverged, "the game has changed, and a fault now stops it", {},
                      "");
    }
    return match.tape().choices;
}

} // namespace

void OpenGames::share(std::unique_ptr<TableStore> store, std::string address,
                      Diagnostics& diagnostics) {
    {
        const std::scoped_lock lock(changing_, lock_);
        store_ = std::move(store);
        guests_address_ = std::move(address);
        for (TableState& state : store_->read_all(diagnostics)) {
            held_.push_back({std::move(state), "It cannot go on until the game can be read."});
        }
    }
    resume_held_tables();
    const std::scoped_lock lock(lock_);
    for (const HeldTable& table : held_) {
        diagnostics.note(Code::replay_diverged, "a shared table is waiting. " + table.trouble, {},
                         "put the game's files back as they were, or close it on the Play tab");
    }
}

std::string OpenGames::guests_address() {
    const std::scoped_lock lock(lock_);
    return guests_address_;
}

void OpenGames::resume_held_tables() {
    const std::scoped_lock changing(changing_);
    const std::shared_ptr<Preview> preview = latest();
    for (auto table = held_.begin(); preview && table != held_.end();) {
        std::string trouble;
        try {
            resume(table->state, preview);
        } catch (const std::exception& fault) {
            trouble = fmt::format("It cannot go on: {}.", fault.what());
        }
        const std::scoped_lock lock(lock_);
        table->trouble = trouble;
        table = trouble.empty() ? held_.erase(table) : std::next(table);
    }
}

void OpenGames::resume(TableState state, const std::shared_ptr<Preview>& preview) {
    PlaytestRecord& record = state.record;
    const std::int64_t idle = seconds_since_1970() - record.last_move;
    if (idle > (record.ending ? life_of_a_finished_table : life_of_a_table)) {
        return give_up(state, *preview);
    }
    const std::shared_ptr<Preview> own =
        with_selection(previews_, preview, record.replay.selection);
    const Game& game = own->project().game;
    if (rules::fingerprint(game) != record.replay.hash) {
        // Played again under other rules, it could end otherwise than it did.
        if (record.ending) return give_up(state, *preview);
        play::require_playable(game, record.replay.players);
        record.replay.tape.choices = choices_followed(game, record.replay);
        record.rules_changed = record.rules_changed || !record.decisions.empty();
        ++state.version;
    }
    auto resumed = std::make_shared<OpenGame>(own, std::move(state), store_.get());
    const std::scoped_lock lock(lock_);
    games_.push_front(std::move(resumed));
}

void OpenGames::give_up(const TableState& state, const Preview& preview) {
    if (!state.record.ending) keep_playtest(preview.project(), state.id, state.record);
    store_->remove(state.id);
}

void OpenGames::make_room(bool for_guests) {
    std::vector<std::shared_ptr<OpenGame>> alike;
    {
        const std::scoped_lock lock(lock_);
        std::ranges::copy_if(games_ | std::views::reverse, std::back_inserter(alike),
                             [&](const auto& game) { return game->has_guests() == for_guests; });
    }
    if (std::ssize(alike) < (for_guests ? most_shared_tables : most_games_on_this_screen)) return;
    const auto spare = std::ranges::find_if(
        alike, [&](const auto& game) { return !for_guests || game->is_over(); });
    if (spare == alike.end()) {
        throw Failure(Code::too_large,
                      counted(most_shared_tables, "table") + " are in play already", {},
                      "close one first");
    }
    (*spare)->save_if_unfinished();
    end((*spare)->id());
}

std::shared_ptr<OpenGame> OpenGames::start(const std::shared_ptr<Preview>& preview,
                                           const NewGame& plan) {
    const int players = static_cast<int>(plan.seats.size());
    play::require_playable(preview->project().game, players);
    if (std::ranges::none_of(plan.seats, &Participant::is_person)) {
        throw Failure(Code::bad_request, "no person takes a seat", {}, "give one seat to a person");
    }
    require_distinct_names(plan.seats);
    const std::int64_t now = seconds_since_1970();
    TableState state{
        .id = fresh_secret().substr(0, 16),
        .record = {.replay = {.players = players, .seed = plan.seed.value_or(play::fresh_seed())},
                   .started = now,
                   .last_move = now,
                   .language = plan.language,
                   .seats = plan.seats}};
    for (const Participant& each : plan.seats)
        state.secrets.push_back(each.is_guest ? fresh_secret() : "");
    const bool for_guests = state.has_guests();
    if (for_guests && guests_address().empty()) {
        throw Failure(Code::forbidden, "this server takes no guests", {},
                      "start it again with `playproof serve --share`");
    }
    if (for_guests) make_room(true);
    auto game =
        std::make_shared<OpenGame>(preview, std::move(state), for_guests ? store_.get() : nullptr);
    if (!for_guests) make_room(false);
    const std::scoped_lock lock(lock_);
    return games_.emplace_front(std::move(game));
}

std::shared_ptr<OpenGame> OpenGames::find(const std::string& id) {
    const std::scoped_lock lock(lock_);
    const auto found = std::ranges::find(games_, id, &OpenGame::id);
    if (found == games_.end()) {
        throw Failure(Code::not_found, "that game is no longer open", {},
                      "if anyone had moved, it is among the playtests");
    }
    games_.splice(games_.begin(), games_, found);
    return games_.front();
}

std::optional<GuestSeat> OpenGames::find_guest(std::string_view secret) {
    const std::scoped_lock lock(lock_);
    for (const std::shared_ptr<OpenGame>& game : games_) {
        if (const auto seat = game->seat_with(secret)) return GuestSeat{game, *seat};
    }
    for (const HeldTable& table : held_) {
        if (const auto seat = seat_opened_by(table.state.secrets, secret))
            return GuestSeat{{}, *seat};
    }
    return std::nullopt;
}

Value::List OpenGames::shared_tables() {
    const std::scoped_lock lock(lock_);
    Value::List tables;
    for (const std::shared_ptr<OpenGame>& game : games_) {
        if (game->has_guests()) tables.push_back(game->overview());
    }
    for (const HeldTable& table : held_) {
        tables.push_back(overview_of(table.state, table.trouble).set("held", true));
    }
    std::ranges::sort(tables, {}, [](const Value& each) {
        return std::pair(each["started"].whole(), each["id"].text());
    });
    return tables;
}

void OpenGames::end(const std::string& id) {
    {
        const std::scoped_lock changing(changing_);
        const auto held =
            std::ranges::find(held_, id, [](const HeldTable& each) { return each.state.id; });
        if (const auto preview = latest(); preview && held != held_.end()) {
            give_up(held->state, *preview);
            const std::scoped_lock lock(lock_);
            held_.erase(held);
            return;
        }
    }
    const std::shared_ptr<OpenGame> game = find(id);
    game->end();
    const std::scoped_lock lock(lock_);
    games_.remove(game);
}

void OpenGames::set_latest(const std::shared_ptr<Preview>& preview) {
    {
        const std::scoped_lock lock(lock_);
        latest_ = preview;
    }
    resume_held_tables();
}

std::shared_ptr<Preview> OpenGames::latest() {
    const std::scoped_lock lock(lock_);
    return latest_.lock();
}

std::vector<fs::path> OpenGames::close(Diagnostics& diagnostics) {
    std::unique_lock lock(lock_);
    const std::list<std::shared_ptr<OpenGame>> closing = std::exchange(games_, {});
    lock.unlock();
    std::vector<fs::path> saved;
    for (const std::shared_ptr<OpenGame>& game : closing) {
        if (game->has_guests()) continue;
        try {
            if (const auto file = game->save_if_unfinished()) saved.push_back(*file);
            game->end();
        } catch (const Failure& failure) {
            diagnostics.add(failure.diagnostic());
        }
    }
    return saved;
}

} // namespace playproof::serve
