#include "serve/playtests/summary.hpp"

#include "app/models.hpp"
#include "game/select.hpp"
#include "lab/estimate.hpp"
#include "play/interactive_game.hpp"
#include "rules/script_facts.hpp"
#include "serve/playtests/results.hpp"

#include <fmt/core.h>

namespace playproof::serve {
namespace {

constexpr std::size_t most_playtests_read = 1'000;
constexpr std::size_t most_prompts_listed = 12;

struct KeptGame : PlaytestRecord {
    std::string file;

    std::string name_of(int seat) const {
        if (seat == 0) return "The host";
        const Participant& each = seats[seat - 1];
        if (!each.name.empty()) return each.name;
        return fmt::format("{} {}", each.is_person() ? "Player" : "Bot", seat);
    }
    bool wins(int seat) const { return ending && std::ranges::count(ending->winners, seat) > 0; }
    /// Of people's decisions, which leaves out the wait for guests and any time that it was stored.
    double seconds() const {
        double sum = 0;
        for (const TimedDecision& each : decisions) sum += static_cast<double>(each.milliseconds);
        return sum / 1'000;
    }
    /// Where a player's words came from.
    Value source(int seat) const {
        return Value::Map{{"file", file}, {"started", started}, {"name", name_of(seat)}};
    }
};

Value game_entry(const KeptGame& game) {
    Value players = Value::List{};
    for (int seat = 1; seat <= game.replay.players; ++seat) {
        const bool has_score = game.ending && !game.ending->scores.empty();
        players.push(Value::Map{{"name", game.name_of(seat)},
                                {"player", game.seats[seat - 1].player},
                                {"wins", game.wins(seat)},
                                {"score", has_score ? game.ending->scores[seat - 1] : Value()}});
    }
    const char* end = !game.ending ? "unfinished" : game.ending->by_fault ? "fault" : "finished";
    return Value::Map{{"file", game.file},
                      {"started", game.started},
                      {"seconds", game.seconds()},
                      {"players", players},
                      {"end", end},
                      {"flags", game.flags.size()},
                      {"undos", game.undos},
                      {"hints", game.hints},
                      {"rules_changed", game.rules_changed}};
}

bool has_todays_rules(const Game& game, const playtest::Replay& replay) {
    Diagnostics refusal;
    const Game selected = select(game, replay.selection, refusal);
    return !refusal.refused() && rules::fingerprint(selected) == replay.hash;
}

/// Finished games of the same rules and player count, the latest first.
Value group_entry(const Game& game, const std::vector<const KeptGame*>& group) {
    const playtest::Replay& latest = group.front()->replay;
    GameResults results(latest.players);
    runs::Moments seconds;
    std::int64_t mixed = 0, won_by_people = 0, won_by_bots = 0;
    for (const KeptGame* each : group) {
        results.add(*each->ending, each->replay.tape.choices.size());
        seconds.add(each->seconds());
        if (std::ranges::all_of(each->seats, &Participant::is_person)) continue;
        const auto is_person = [&](int seat) { return each->seats[seat - 1].is_person(); };
        ++mixed;
        won_by_people += std::ranges::any_of(each->ending->winners, is_person) ? 1 : 0;
        won_by_bots += std::ranges::all_of(each->ending->winners, is_person) ? 0 : 1;
    }
    Value entry = Value::Map{{"file", group.front()->file},
                             {"players", latest.players},
                             {"last_played", group.front()->started},
                             {"current", has_todays_rules(game, latest)},
                             {"people", results.summary().set("seconds", seconds.summary())},
                             {"won_by_people", share_entry(won_by_people, mixed)},
                             {"won_by_bots", share_entry(won_by_bots, mixed)}};
    playtest::store_selection(latest.selection, entry);
    return entry;
}

Value group_entries(const Game& game, const std::vector<KeptGame>& games) {
    std::vector<std::vector<const KeptGame*>> groups;
    for (const KeptGame& each : games) {
        if (!each.ending || each.ending->by_fault || each.rules_changed) continue;
        auto group = std::ranges::find_if(groups, [&](const auto& known) {
            const playtest::Replay& other = known.front()->replay;
            return other.hash == each.replay.hash && other.players == each.replay.players;
        });
        (group == groups.end() ? groups.emplace_back() : *group).push_back(&each);
    }
    Value entries = Value::List{};
    for (const auto& group : groups) entries.push(group_entry(game, group));
    return entries;
}

/// The prompts that people took longest over.
Value decision_entries(const std::vector<KeptGame>& games) {
    using Timed = std::pair<const TimedDecision*, const KeptGame*>;
    std::map<std::string_view, std::vector<Timed>> by_prompt;
    for (const KeptGame& game : games) {
        for (const TimedDecision& each : game.decisions)
            by_prompt[each.prompt].emplace_back(&each, &game);
    }
    const auto time_of = [](const Timed& each) {
        return static_cast<double>(each.first->milliseconds) / 1'000;
    };
    Value::List entries;
    for (auto& [prompt, all] : by_prompt) {
        std::ranges::sort(all, {}, time_of);
        const auto& [longest, game] = all.back();
        const double median =
            (time_of(all[all.size() / 2]) + time_of(all[(all.size() - 1) / 2])) / 2;
        entries.emplace_back(Value::Map{{"prompt", prompt},
                                        {"count", all.size()},
                                        {"median", median},
                                        {"longest", game->source(longest->seat)
                                                        .set("move", longest->move)
                                                        .set("seconds", time_of(all.back()))}});
    }
    std::ranges::stable_sort(entries, std::greater(),
                             [](const Value& each) { return each["median"].number(); });
    entries.resize(std::min(entries.size(), most_prompts_listed));
    return entries;
}

/// Today's questions in their order, and then any that the game no longer asks.
Value question_entries(Preview& preview, const std::vector<KeptGame>& games) {
    Value::List questions = preview.feedback_form("").list();
    std::map<std::string, Value::List> answers;
    for (const KeptGame& game : games) {
        for (const FeedbackAnswer& answer : game.answers) {
            const auto is_asked = [&](const Value& each) {
                return each["text"].text() == answer.question;
            };
            if (std::ranges::none_of(questions, is_asked)) {
                questions.push_back(Value().set("text", answer.question));
            }
            answers[answer.question].push_back(
                game.source(answer.seat).set("rating", answer.rating).set("text", answer.text));
        }
    }
    for (Value& question : questions) question.set("answers", answers[question["text"].text()]);
    return questions;
}

} // namespace

Value playtests_summary(Preview& preview) {
    const app::Project& project = preview.project();
    std::vector<std::string> names = playtest_names(project);
    const std::size_t left_out = names.size() - std::min(names.size(), most_playtests_read);
    names.resize(names.size() - left_out);
    std::vector<KeptGame> games;
    Value listed = Value::List{}, flags = Value::List{}, unreadable = Value::List{};
    for (const std::string& name : names) {
        try {
            games.push_back({read_playtest(project.output / name), name});
        } catch (const Failure& failure) {
            unreadable.push(Value::Map{{"file", name}, {"why", failure.what()}});
        }
    }
    std::ranges::stable_sort(games, std::greater(), &KeptGame::started);
    for (const KeptGame& game : games) {
        listed.push(game_entry(game));
        for (const FlaggedMoment& flag : game.flags) {
            flags.push(game.source(flag.seat)
                           .set("move", flag.move)
                           .set("round", flag.round)
                           .set("text", flag.text));
        }
    }
    return Value::Map{{"folder", (project.output / "playtests").string()},
                      {"games", listed},
                      {"groups", group_entries(project.game, games)},
                      {"enough_games", lab::fewest_games_to_test},
                      {"decisions", decision_entries(games)},
                      {"flags", flags},
                      {"questions", question_entries(preview, games)},
                      {"unreadable", unreadable},
                      {"left_out", left_out}};
}

Value bots_beside(const app::Project& project, const std::string& playtest_name) {
    const playtest::Replay replay = read_playtest(playtest_file(project, playtest_name)).replay;
    Diagnostics refusal;
    const Game game = select(project.game, replay.selection, refusal);
    refusal.throw_first_error();
    play::require_playable(game, replay.players);
    const std::string hash = rules::fingerprint(game);
    bots::ModelPtr model;
    if (auto kept = app::find_model(app::model_path(project, game.selection));
        kept && kept->hash == hash) {
        model = std::make_shared<const bots::Model>(std::move(kept->model));
    }
    // One run at a time, which leaves the other cores to the tables.
    static std::mutex playing;
    static std::map<std::tuple<std::string, int, bool>, Value> played;
    const std::scoped_lock lock(playing);
    Value& results = played[{hash, replay.players, model != nullptr}];
    if (results.is_nothing()) results = results_of_bots(game, replay.players, model);
    return results;
}

} // namespace playproof::serve
