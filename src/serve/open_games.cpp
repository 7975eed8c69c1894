#include "app/live/parlour.hpp"

#include "app/live/page_findings.hpp"
#include "app/live/table_scene.hpp"
#include "app/sitting.hpp"
#include "base/fingerprint.hpp"
#include "base/text.hpp"
#include "game/select.hpp"
#include "playtest/story.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::app {

struct Parlour::Table {
    std::string id;
    std::shared_ptr<Edition> edition;
    std::unique_ptr<Sitting> sitting;

    bool holds_unsaved_play() const { return sitting->can_undo() && !sitting->match().over(); }
};

namespace {

constexpr std::size_t most_open_games = 12;
constexpr std::int64_t most_page_iterations = 20'000;

/// Strategy files are left out: a request must not make the server open a file of its choosing.
std::optional<bots::BotSpec> page_player(const Game& game, const std::string& name) {
    if (name == "human") return std::nullopt;
    const auto iterations =
        name.starts_with("search:") ? parse_whole(name.substr(7)) : std::nullopt;
    const std::vector<std::string> known{"human", "search", "greedy", "random"};
    if (std::ranges::count(known, name) == 0 &&
        !(iterations && *iterations <= most_page_iterations)) {
        throw Failure(Code::bad_request, fmt::format("\"{}\" cannot take a seat", name), {},
                      suggest(name, known));
    }
    Diagnostics refusal;
    const std::vector<bots::BotSpec> specs = bots::parse_bots(name, game, refusal);
    throw_first_error(refusal);
    return specs.front();
}

void require_current(const Sitting& sitting, const Visit& visit) {
    if (visit.version == sitting.version()) return;
    throw Failure(Code::stale_move, "the game has moved on since that was offered", {},
                  "look at the table as it is now");
}

bool same_selection(const Selection& a, const Selection& b) {
    return a.variants == b.variants && a.settings == b.settings;
}

Value replay_notices(const playtest::Story& story) {
    Value notices = Value::List{};
    if (story.changed) notices.push("The game has changed since this replay was saved.");
    if (story.end == playtest::Story::End::diverged) {
        notices.push(
            fmt::format("Move {} is no longer on offer, so it stops there.", story.moves + 1));
    }
    return notices;
}

Value replay_scene(Edition& edition, const playtest::Replay& replay, const ReplayMoment& moment) {
    const Game& game = edition.project().game;
    const playtest::Story story = playtest::retell(game, replay);
    const auto step = std::min(static_cast<std::size_t>(moment.step), story.moves);
    Onlooker onlooker{.language = moment.language};
    if (moment.seat > 0) onlooker.seat = table::id<table::Seat>(moment.seat - 1);

    table::Log log(onlooker.seat);
    rules::Match match(game, replay.players);
    playtest::TapedChance chance(replay.tape, match);
    match.add_listener(log);
    match.start(replay.seed);
    const auto saved = [&](std::size_t move) {
        return playtest::saved_choice(match, replay, move, story.changed).value();
    };
    for (std::size_t move = 0; move < step; ++move) match.choose(saved(move));

    const std::vector<std::string> unnamed(static_cast<std::size_t>(replay.players));
    Value scene = table_scene(edition, match, onlooker, log.entries(), unnamed);
    const bool shows_choice = step < story.moves && scene["decision"].is_map();
    scene.set("chosen", shows_choice ? saved(step) : Value());
    scene.set("step", step).set("steps", story.moves).set("notices", replay_notices(story));
    return scene;
}

} // namespace

Parlour::Parlour(Workshop& workshop) : workshop_(workshop) {}

Parlour::~Parlour() {
    thread_.call([&] { tables_.clear(); });
}

Parlour::Table& Parlour::table_for(const Visit& visit) {
    const auto found = std::ranges::find(tables_, visit.game, &Table::id);
    if (found == tables_.end()) {
        throw Failure(Code::not_found, "that game is no longer open", {},
                      "if it was unfinished, it is among the saved replays");
    }
    const Sitting& sitting = *found->sitting;
    if (visit.seat < 1 || visit.seat > sitting.match().players() ||
        !sitting.is_person(table::id<table::Seat>(visit.seat - 1))) {
        throw Failure(Code::forbidden, fmt::format("no person sits in seat {}", visit.seat), {},
                      "a bot's cards are its own");
    }
    tables_.splice(tables_.begin(), tables_, found);
    return tables_.front();
}

Parlour::Table& Parlour::table_to_move_at(const Visit& visit) {
    Table& table = table_for(visit);
    require_current(*table.sitting, visit);
    const rules::Match& match = table.sitting->match();
    if (match.over() || match.decision().seat != table::id<table::Seat>(visit.seat - 1)) {
        throw Failure(Code::stale_move, fmt::format("seat {} has nothing to decide", visit.seat),
                      {}, "look at the table as it is now");
    }
    return table;
}

Value Parlour::scene_of(Table& table, const Visit& visit) {
    const Sitting& sitting = *table.sitting;
    const auto seat = table::id<table::Seat>(visit.seat - 1);
    std::vector<std::string> players;
    for (int each = 0; each < sitting.match().players(); ++each) {
        players.push_back(sitting.player_name(table::id<table::Seat>(each)));
    }
    Value scene = table_scene(*table.edition, sitting.match(), {seat, visit.language},
                              sitting.log(seat), players);
    scene.set("id", table.id).set("version", sitting.version()).set("can_undo", sitting.can_undo());
    const std::scoped_lock lock(latest_lock_);
    scene.set("outdated", latest_.lock() != table.edition);
    return scene;
}

Value Parlour::start(const std::shared_ptr<Edition>& edition, const std::vector<std::string>& seats,
                     std::optional<std::uint64_t> seed, const std::string& language) {
    const Project& project = edition->project();
    require_playable(project.game, static_cast<int>(seats.size()));
    const auto person = std::ranges::find(seats, "human");
    if (person == seats.end()) {
        throw Failure(Code::bad_request, "no person takes a seat", {}, "give one seat to a person");
    }
    std::vector<std::optional<bots::BotSpec>> players;
    for (const std::string& name : seats) players.push_back(page_player(project.game, name));
    return thread_.call([&] {
        auto sitting = std::make_unique<Sitting>(project, players, seed.value_or(fresh_seed()));
        if (tables_.size() == most_open_games) {
            if (tables_.back().holds_unsaved_play()) tables_.back().sitting->save();
            tables_.pop_back();
        }
        tables_.push_front({Fingerprint().add(fresh_seed()).hex(), edition, std::move(sitting)});
        return scene_of(tables_.front(), {"", person - seats.begin() + 1, language});
    });
}

Value Parlour::look(const Visit& visit) {
    return thread_.call([&] { return scene_of(table_for(visit), visit); });
}

Value Parlour::move(const Visit& visit, std::int64_t option) {
    return thread_.call([&] {
        Table& table = table_to_move_at(visit);
        const std::size_t count = table.sitting->match().decision().count();
        if (option < 0 || static_cast<std::size_t>(option) >= count) {
            throw Failure(Code::bad_request, fmt::format("there is no option {}", option), {},
                          fmt::format("choose from 0 to {}", count - 1));
        }
        table.sitting->choose(static_cast<std::size_t>(option));
        return scene_of(table, visit);
    });
}

Value Parlour::undo(const Visit& visit) {
    return thread_.call([&] {
        Table& table = table_for(visit);
        require_current(*table.sitting, visit);
        if (!table.sitting->can_undo()) {
            throw Failure(Code::stale_move, "there is no move to take back", {}, "");
        }
        table.sitting->undo();
        return scene_of(table, visit);
    });
}

Value Parlour::hint(const Visit& visit) {
    return thread_.call([&] {
        return Value::Map{{"option", table_to_move_at(visit).sitting->hint()}};
    });
}

Value Parlour::save(const Visit& visit) {
    return thread_.call([&] {
        return Value::Map{{"file", table_for(visit).sitting->save().string()}};
    });
}

Value Parlour::leave(const Visit& visit) {
    return thread_.call([&] {
        const Table* leaving = &table_for(visit);
        tables_.remove_if([&](const Table& table) { return &table == leaving; });
        return Value::Map{};
    });
}

Value Parlour::step(const std::shared_ptr<Edition>& edition, const ReplayMoment& moment) {
    const playtest::Replay replay = playtest::read_replay(moment.file);
    const Project& project = edition->project();
    require_playable(project.game, replay.players);
    if (moment.seat > replay.players) {
        throw Failure(Code::bad_request, fmt::format("there is no seat {}", moment.seat), {}, "");
    }
    return thread_.call([&] {
        if (replayed_from_.lock() != edition ||
            !same_selection(replayed_->project().game.selection, replay.selection)) {
            Diagnostics refusal;
            Game game = select(project.game, replay.selection, refusal);
            throw_first_error(refusal);
            replayed_ = workshop_.open({std::move(game), project.request, project.output});
            replayed_from_ = edition;
        }
        return replay_scene(*replayed_, replay, moment);
    });
}

void Parlour::set_latest(const std::shared_ptr<Edition>& edition) {
    const std::scoped_lock lock(latest_lock_);
    latest_ = edition;
}

std::vector<fs::path> Parlour::close() {
    return thread_.call([&] {
        std::vector<fs::path> saved;
        for (const Table& table : tables_) {
            if (table.holds_unsaved_play()) saved.push_back(table.sitting->save());
        }
        tables_.clear();
        return saved;
    });
}

} // namespace playproof::app
