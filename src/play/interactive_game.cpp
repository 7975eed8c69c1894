#include "play/interactive_game.hpp"

#include "base/files/output_files.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "playtest/replay.hpp"

#include <fmt/core.h>

#include <random>

namespace playproof::play {
namespace {

/// Past this many moves without a person's, a game may be endless, and bots stop thinking ahead.
constexpr std::size_t most_thought_out_moves = 2'000;

std::vector<bots::BotSpec> specs_of(const std::vector<std::optional<bots::BotSpec>>& players) {
    std::vector<bots::BotSpec> specs;
    for (const auto& player : players) specs.push_back(player.value_or(bots::BotSpec{}));
    return specs;
}

bool can_only_pass(const table::Decision& decision) {
    return decision.count() == 1 && table::is_pass(decision.options[0]);
}

struct RevealWatch : table::Listener {
    void on(const table::Event& event, const table::MatchState& /*match*/) override {
        has_seen_one = has_seen_one || event.kind == table::Event::Kind::revealed;
    }

    bool has_seen_one = false;
};

} // namespace

InteractiveGame::InteractiveGame(const app::Project& project,
                                 std::vector<std::optional<bots::BotSpec>> players,
                                 std::uint64_t seed, GameStart start)
    : project_(project), players_(std::move(players)), seed_(seed), names_(std::move(start.names)),
      caller_moves_bots_(start.caller_moves_bots),
      stories_(players_.size() + 1, Story(std::nullopt)),
      match_(project.game, static_cast<int>(players_.size())), lineup_(specs_of(players_), match_),
      known_scores_(project.game, match_.players()), version_(start.version) {
    names_.resize(players_.size());
    for (std::size_t seat = 0; seat < players_.size(); ++seat) {
        if (!players_[seat]) match_.add_listener(stories_[seat]);
    }
    match_.add_listener(stories_.back());
    begin(start.choices);
    play_on();
}

InteractiveGame::~InteractiveGame() = default;

std::string InteractiveGame::player_name(table::Seat seat) const {
    return is_person(seat) ? "human" : players_[table::index(seat)]->name;
}

Names InteractiveGame::names(std::string_view language) const {
    std::vector<Sitter> sitters;
    for (const std::string& name : names_) {
        sitters.push_back({name, player_name(table::id<table::Seat>(sitters.size()))});
    }
    return {match_.catalogue(), language, std::move(sitters)};
}

void InteractiveGame::begin(const std::vector<std::uint32_t>& choices) {
    for (std::size_t seat = 0; seat < players_.size(); ++seat) {
        stories_[seat] = Story(table::id<table::Seat>(seat));
    }
    stories_.back() = Story(table::Viewpoint::onlooker(match_.players()));
    lineup_.begin(seed_);
    match_.start(seed_);
    people_chose_at_.clear();
    for (const std::uint32_t choice : choices) {
        const std::size_t made = match_.tape().choices.size();
        if (match_.over() || choice >= match_.decision().count()) {
            throw Failure(Code::bad_replay, fmt::format("choice {} is not on offer", made + 1), {},
                          "the rules may have changed since the game began");
        }
        const table::Decision& decision = match_.decision();
        if (is_person(decision.seat)) {
            if (!can_only_pass(decision)) people_chose_at_.push_back(made);
        } else if (!lineup_.imagines(decision.seat)) {
            // So that its luck, and whatever a strategy remembers, are as they were.
            lineup_.choose();
        }
        match_.choose(choice);
    }
}

/// By a bot that is new, and so remembers nothing of moves that were taken back.
std::size_t InteractiveGame::thought_out(const bots::BotSpec& bot) {
    std::vector<bots::BotSpec> specs(players_.size());
    specs[table::index(match_.decision().seat)] = bot;
    bots::Lineup fresh(specs, match_);
    fresh.begin(Random::derive(seed_, match_.tape().choices.size()));
    const std::size_t option = fresh.choose();
    effort_ += fresh.effort();
    return option;
}

std::size_t InteractiveGame::bot_move() {
    const table::Seat seat = match_.decision().seat;
    if (!lineup_.imagines(seat)) return lineup_.choose();
    const std::size_t unwatched =
        match_.tape().choices.size() - (can_undo() ? people_chose_at_.back() : 0);
    return thought_out(unwatched < most_thought_out_moves ? lineup_.spec(seat) : bots::BotSpec{});
}

void InteractiveGame::play_on() {
    while (!match_.over()) {
        const table::Decision& decision = match_.decision();
        if (can_only_pass(decision)) {
            match_.choose(0);
        } else if (is_person(decision.seat) || caller_moves_bots_) {
            return;
        } else {
            match_.choose(bot_move());
        }
    }
}

void InteractiveGame::choose(std::size_t option) {
    ++version_;
    people_chose_at_.push_back(match_.tape().choices.size());
    match_.choose(option);
    play_on();
}

void InteractiveGame::play_bot_move() {
    match_.choose(bot_move());
    ++version_;
    play_on();
}

void InteractiveGame::at_coming_choice(table::Seat seat,
                                       const std::function<void(std::size_t)>& look) {
    if (match_.over() || !match_.decision().simultaneous || match_.decision().seat >= seat) return;
    std::size_t moves = match_.tape().choices.size();
    RevealWatch reveals;
    rules::Snapshot room;
    const rules::Lookahead lookahead(match_, room);
    match_.add_listener(reveals);
    // Everyone's options are settled before the first is asked, so any answers lead to the same.
    for (; !match_.over() && !reveals.has_seen_one && match_.decision().seat < seat; ++moves) {
        match_.choose(0);
    }
    match_.remove_listener(reveals);
    if (match_.over() || reveals.has_seen_one || match_.decision().seat != seat) return;
    if (!can_only_pass(match_.decision())) look(moves);
}

void InteractiveGame::undo() {
    ++version_;
    std::vector<std::uint32_t> choices = match_.tape().choices;
    choices.resize(people_chose_at_.back());
    begin(choices);
}

std::size_t InteractiveGame::hint() {
    Diagnostics refusal;
    return thought_out(bots::parse_bots("search", project_.game, refusal).at(0));
}

playtest::Replay InteractiveGame::replay() const {
    return playtest::record_replay(project_.game, match_.players(), seed_, {match_.tape().choices});
}

fs::path InteractiveGame::save() const {
    fs::path file = next_saved_game(project_);
    OutputFiles files(folder_for_saving(project_));
    files.write(file, to_json(playtest::to_value(replay())));
    Diagnostics no_notes;
    files.commit(no_notes);
    return file;
}

OutputFolder folder_for_saving(const app::Project& project) {
    OutputFolder folder = project.output_folder();
    folder.owner.reset();
    return folder;
}

fs::path next_saved_game(const app::Project& project) {
    for (int serial = 1;; ++serial) {
        fs::path file = project.output / "saved" / fmt::format("game-{}.json", serial);
        if (std::error_code error; !fs::exists(fs::symlink_status(file, error))) return file;
    }
}

void require_playable(const Game& game, int players) {
    if (!game.rules) {
        throw Failure(Code::usage, "the game has no rules to play", game.place,
                      "add rules = \"rules.lua\" under [game]");
    }
    if (!game.players.holds(players)) {
        throw Failure(Code::usage, "the game is not for " + counted(players, "player"), game.place,
                      "it takes " + game.players.to_text());
    }
}

std::uint64_t fresh_seed() {
    std::random_device device;
    // Below 2^53, so that any JSON reader keeps it whole.
    return (std::uint64_t{device()} << 20U) ^ device();
}

} // namespace playproof::play
