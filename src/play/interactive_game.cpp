#include "play/interactive_game.hpp"

#include "base/files/output_files.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "game/pictures.hpp"
#include "playtest/replay.hpp"
#include "table/view.hpp"
#include "typeset/card_text.hpp"

#include <fmt/core.h>

#include <random>

namespace playproof::play {
namespace {

/// A person's seat has a search bot too, which gives the hints.
std::vector<bots::BotSpec> with_advisers(const Game& game,
                                         const std::vector<std::optional<bots::BotSpec>>& players) {
    Diagnostics refusal;
    const std::vector<bots::BotSpec> adviser = bots::parse_bots("search", game, refusal);
    std::vector<bots::BotSpec> specs;
    for (const auto& player : players) specs.push_back(player ? *player : adviser.at(0));
    return specs;
}

bool can_only_pass(const table::Decision& decision) {
    return decision.count() == 1 && table::is_pass(decision.options[0]);
}

/// Pictures, flavour and colours such as "#b8860b" say nothing to a player in words.
bool is_only_for_looks(const Field& field) {
    const std::string name = lower(field.name), text = field.text();
    const bool is_colour = text.size() == 7 && text.starts_with('#') &&
                           text.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string::npos;
    return is_colour || name == "art" || name == "image" || name == "flavour" || name == "flavor" ||
           shows_picture(field);
}

/// Card text without its marks, on one line, and with the card's own fields filled in.
std::string plain_words(const Field& field, const Fields& fields, const typeset::Markup& markup) {
    const std::string filled =
        typeset::fill_in_names(typeset::clean_text(table::shortened(field.text())),
                               [&](std::string_view name) -> std::optional<std::string> {
                                   const Field* named = find_field(fields, name);
                                   if (!named || named == &field) return std::nullopt;
                                   return typeset::clean_text(table::shortened(named->text()));
                               });
    const auto no_icons = [](std::string_view, bool) { return face::PicturePtr(); };
    std::string words;
    for (const typeset::Span& span : typeset::parse_card_text(table::shortened(filled), no_icons,
                                                              typeset::Emphasis::read, markup)) {
        words += span.text;
    }
    return replace_all(words, "\n", " / ");
}

} // namespace

InteractiveGame::InteractiveGame(const app::Project& project,
                                 std::vector<std::optional<bots::BotSpec>> players,
                                 std::uint64_t seed)
    : project_(project), players_(std::move(players)), seed_(seed), logs_(players_.size()),
      match_(project.game, static_cast<int>(players_.size())),
      lineup_(with_advisers(project.game, players_), match_),
      known_scores_(project.game, match_.players()) {
    for (std::size_t seat = 0; seat < players_.size(); ++seat) {
        if (!players_[seat]) match_.add_listener(logs_[seat]);
    }
    begin({});
    play_until_a_person_decides();
}

std::string InteractiveGame::player_name(table::Seat seat) const {
    return is_person(seat) ? "human" : players_[table::index(seat)]->name;
}

const std::vector<table::LogEntry>& InteractiveGame::log(table::Seat seat) const {
    return logs_[table::index(seat)].entries();
}

void InteractiveGame::begin(const std::vector<std::uint32_t>& choices) {
    for (std::size_t seat = 0; seat < logs_.size(); ++seat) {
        logs_[seat] = table::Log(table::id<table::Seat>(seat));
    }
    lineup_.begin(seed_);
    match_.start(seed_);
    for (const std::uint32_t choice : choices) match_.choose(choice);
}

void InteractiveGame::play_until_a_person_decides() {
    while (!match_.over()) {
        const table::Decision& decision = match_.decision();
        if (can_only_pass(decision)) {
            match_.choose(0);
        } else if (is_person(decision.seat)) {
            return;
        } else {
            match_.choose(lineup_.choose());
        }
    }
}

void InteractiveGame::choose(std::size_t option) {
    ++version_;
    people_chose_at_.push_back(match_.tape().choices.size());
    match_.choose(option);
    play_until_a_person_decides();
}

void InteractiveGame::undo() {
    ++version_;
    std::vector<std::uint32_t> choices = match_.tape().choices;
    choices.resize(people_chose_at_.back());
    people_chose_at_.pop_back();
    begin(choices);
}

std::size_t InteractiveGame::hint() { return lineup_.choose(); }

fs::path InteractiveGame::save() const {
    const playtest::Replay replay =
        playtest::record_replay(project_.game, match_.players(), seed_, {match_.tape().choices});
    fs::path file = next_saved_game(project_);
    OutputFiles files(folder_for_saving(project_));
    files.write(file, to_json(playtest::to_value(replay)));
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

std::string fields_line(const Game& game, const Fields& fields, std::string_view title) {
    typeset::Markup markup;
    for (const NamedStyle& style : game.vocabulary.styles) markup.styles.try_emplace(style.name);
    std::vector<std::string> parts;
    for (const Field& field : fields) {
        if (field.name == "id" || field.text() == title || is_only_for_looks(field)) continue;
        parts.push_back(field.name + ' ' + plain_words(field, fields, markup));
    }
    return join(parts, "; ");
}

std::string ending_of(const rules::Match& match) {
    if (match.status() == table::Status::stopped) return "A fault in the rules stopped the game";
    const table::Result& result = match.result();
    std::vector<std::string> winners;
    for (int seat = 0; seat < match.players(); ++seat) {
        if (result.winners.has(table::id<table::Seat>(seat))) {
            winners.push_back(std::to_string(seat + 1));
        }
    }
    std::string text = fmt::format("Seats {} win", listed(winners, "and"));
    if (std::ssize(winners) == match.players()) text = "Everyone shares the win";
    if (winners.size() == 1) text = fmt::format("Seat {} wins", winners.front());
    for (const table::Team& team : result.teams) {
        if (team.seats != result.winners) continue;
        text = fmt::format("Team {} wins ({} {})", team.name,
                           winners.size() == 1 ? "seat" : "seats", listed(winners, "and"));
    }
    if (winners.empty()) text = "Nobody wins";
    return result.reason.empty() ? text : text + ": " + result.reason;
}

} // namespace playproof::play
