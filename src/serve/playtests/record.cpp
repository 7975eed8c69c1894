#include "serve/playtests/record.hpp"

#include "base/files/outside_files.hpp"
#include "base/files/read_file.hpp"
#include "base/json.hpp"
#include "base/text.hpp"

#include <fmt/chrono.h>

namespace playproof::serve {
namespace {

constexpr const char* playtests_folder = "playtests";
constexpr std::size_t largest_playtest = 8 * mebibyte;
constexpr std::int64_t year_9999 = 253'370'764'800;

template <typename Item, typename Describe>
Value list_of(const std::vector<Item>& items, const Describe& describe) {
    Value list = Value::List{};
    for (const Item& item : items) list.push(describe(item));
    return list;
}

Value ending_value(const Ending& ending) {
    return Value::Map{{"winners", Value::List(ending.winners.begin(), ending.winners.end())},
                      {"scores", Value::List(ending.scores.begin(), ending.scores.end())},
                      {"rounds", ending.rounds},
                      {"fault", ending.by_fault}};
}

Ending load_ending(const Stored& stored, int players) {
    Ending ending{.rounds = stored["rounds"].whole(), .by_fault = stored["fault"].flag()};
    for (const Stored& seat : stored["winners"].items()) {
        ending.winners.push_back(static_cast<int>(seat.whole(1, players)));
    }
    for (const Stored& score : stored["scores"].items()) ending.scores.push_back(score.number());
    if (!ending.scores.empty() && std::ssize(ending.scores) != players) {
        stored["scores"].reject(counted(players, "score"));
    }
    return ending;
}

PlaytestRecord load_playtest(playtest::Replay replay, const Stored& notes) {
    if (notes["format"].whole(1) > PlaytestRecord::format) {
        throw Failure(Code::newer_format, "a later Playproof wrote it", {}, "use that one");
    }
    PlaytestRecord record{.replay = std::move(replay),
                          .started = notes["started"].whole(0, year_9999),
                          .last_move = notes["last_move"].whole(0, year_9999),
                          .language = notes["language"].text(),
                          .undos = notes["undos"].small(),
                          .hints = notes["hints"].small(),
                          .rules_changed = notes["rules_changed"].flag()};
    const int players = record.replay.players;
    const auto seat_of = [&](const Stored& each, int lowest = 1) {
        return static_cast<int>(each["seat"].whole(lowest, players));
    };
    const auto move_of = [](const Stored& each) {
        return static_cast<std::size_t>(each["move"].small());
    };
    for (const Stored& each : notes["seats"].items()) {
        record.seats.push_back({each["player"].text(), each["name"].text(), each["guest"].flag()});
    }
    if (std::ssize(record.seats) != players) notes["seats"].reject(counted(players, "seat"));
    for (const Stored& each : notes["decisions"].items()) {
        record.decisions.push_back(
            {move_of(each), seat_of(each), each["prompt"].text(), each["milliseconds"].whole()});
    }
    for (const Stored& each : notes["flags"].items()) {
        record.flags.push_back(
            {move_of(each), seat_of(each, 0), each["round"].whole(), each["text"].text()});
    }
    for (const Stored& each : notes["answers"].items()) {
        const bool is_rating = each["rating"].present();
        record.answers.push_back({seat_of(each), each["question"].text(),
                                  is_rating ? static_cast<int>(each["rating"].whole(1, 5)) : 0,
                                  is_rating ? "" : each["text"].text()});
    }
    if (notes["result"].present()) record.ending = load_ending(notes["result"], players);
    return record;
}

} // namespace

std::optional<Ending> Ending::of(const rules::Match& match) {
    if (!match.over()) return std::nullopt;
    const table::Result& result = match.result();
    Ending ending{{}, result.scores, result.rounds, match.status() == table::Status::stopped};
    for (int seat = 0; seat < match.players(); ++seat) {
        if (result.winners.has(table::id<table::Seat>(seat))) ending.winners.push_back(seat + 1);
    }
    return ending;
}

std::int64_t seconds_since_1970() {
    return std::chrono::system_clock::now().time_since_epoch() / std::chrono::seconds(1);
}

Value to_value(const PlaytestRecord& record) {
    Value notes = Value::Map{{"format", PlaytestRecord::format},
                             {"started", record.started},
                             {"last_move", record.last_move},
                             {"language", record.language},
                             {"undos", record.undos},
                             {"hints", record.hints},
                             {"rules_changed", record.rules_changed},
                             {"result", record.ending ? ending_value(*record.ending) : Value()}};
    notes.set("seats", list_of(record.seats, [](const Participant& each) {
                  return Value::Map{
                      {"player", each.player}, {"name", each.name}, {"guest", each.is_guest}};
              }));
    notes.set("decisions", list_of(record.decisions, [](const TimedDecision& each) {
                  return Value::Map{{"move", each.move},
                                    {"seat", each.seat},
                                    {"prompt", each.prompt},
                                    {"milliseconds", each.milliseconds}};
              }));
    notes.set("flags", list_of(record.flags, [](const FlaggedMoment& each) {
                  return Value::Map{{"move", each.move},
                                    {"seat", each.seat},
                                    {"round", each.round},
                                    {"text", each.text}};
              }));
    notes.set("answers", list_of(record.answers, [](const FeedbackAnswer& each) {
                  Value answer = Value::Map{{"seat", each.seat}, {"question", each.question}};
                  return each.rating > 0 ? answer.set("rating", each.rating)
                                         : answer.set("text", each.text);
              }));
    return playtest::to_value(record.replay).set("playtest", std::move(notes));
}

void keep_playtest(const app::Project& project, const std::string& id,
                   const PlaytestRecord& record) {
    if (record.decisions.empty() && record.flags.empty() && record.answers.empty()) return;
    // In UTC, so that a game that is resumed in another time zone keeps its file.
    const std::string name = fmt::format("{:%Y-%m-%d-%H%M%S}-{}.json",
                                         fmt::gmtime(std::time_t{record.started}), id.substr(0, 6));
    OutputFiles files(project.output_folder());
    files.write(project.output / playtests_folder / name, to_json(to_value(record)));
    Diagnostics no_notes;
    files.commit(no_notes);
}

std::vector<std::string> playtest_names(const app::Project& project) {
    std::vector<std::string> names;
    if (project.output_folder().link_on_way_to(playtests_folder)) return names;
    std::error_code error;
    for (const auto& entry : fs::directory_iterator(project.output / playtests_folder, error)) {
        if (entry.path().extension() != ".json" || entry.is_symlink(error)) continue;
        names.push_back((playtests_folder / entry.path().filename()).string());
    }
    std::ranges::sort(names, std::greater());
    return names;
}

fs::path playtest_file(const app::Project& project, const std::string& name) {
    if (std::ranges::count(playtest_names(project), name) > 0) {
        return not_the_games(project.output / name);
    }
    throw Failure(Code::not_found, "there is no such playtest", {}, "");
}

PlaytestRecord read_playtest(const fs::path& file) {
    const NotTheGames exemption;
    const Value json = parse_json(decode_source(file, read_bytes(file, {}, largest_playtest)));
    try {
        return load_playtest(playtest::read_replay(file), Stored(json)["playtest"]);
    } catch (const Damaged& damage) {
        throw Failure(Code::bad_replay, fmt::format("this playtest is damaged: {}", damage.what()),
                      {}, "mend the file, or move it out of the folder");
    }
}

} // namespace playproof::serve
