#include "report/replay_report.hpp"

#include "base/terminal.hpp"
#include "base/text.hpp"

#include <fmt/core.h>

#include <array>

#include <algorithm>

namespace playproof::report {
namespace {

using EventKind = table::Event::Kind;
using playtest::Playback;

constexpr std::size_t longest_told_whole = 3'000;
constexpr std::size_t steps_at_each_end = 100;

std::string step_text(const Game& game, const table::LogEntry& entry, bool colour) {
    const std::string text = replace_all(printable(entry.text), "\n", " ");
    switch (entry.kind) {
    case EventKind::round:
        return '\n' + styled(fmt::format("Round {}", entry.round), Style::strong, colour) + '\n';
    case EventKind::rule:
        return "  " + styled(printable(game.rule_title(entry.text)), Style::remark, colour) + '\n';
    case EventKind::chose:
        return fmt::format("{:>6}. {}\n", entry.decisions + 1, styled(text, Style::strong, colour));
    case EventKind::fault: return "      " + styled("! " + text, Style::bad, colour) + '\n';
    default: return "        " + text + '\n';
    }
}

std::string ending_text(const playtest::Replay& replay, const Playback& playback) {
    if (!replay.finding) return {};
    const std::string& code = name_of(replay.finding->code);
    if (playback.reproduced) {
        return fmt::format("This is the {} that was saved, after {}.\n", code,
                           counted(static_cast<std::int64_t>(playback.moves), "decision"));
    }
    if (playback.end == Playback::End::diverged) {
        return fmt::format("The saved game cannot be followed as far as its {}.\n", code);
    }
    return fmt::format("The {} that was saved does not happen now.\n", code);
}

const char* step_kind(EventKind kind) {
    switch (kind) {
    case EventKind::round: return "round";
    case EventKind::rule: return "rule";
    case EventKind::chose: return "choice";
    case EventKind::fault: return "fault";
    case EventKind::finished: return "end";
    default: return "event";
    }
}

} // namespace

std::string replay_text(const Game& game, const playtest::Replay& replay, const Playback& playback,
                        const ReplayStyle& style) {
    std::string text = styled(printable(game.name), Style::strong, style.colour);
    for (const std::string& variant : game.selection.variants) text += ", " + printable(variant);
    text += ": " + counted(replay.players, "player") + '\n';
    if (!playback.log.empty() && playback.log.front().kind != EventKind::round) text += '\n';
    const std::size_t steps = playback.log.size();
    for (std::size_t at = 0; at < steps; ++at) {
        if (at == steps_at_each_end && steps > longest_told_whole && !style.whole) {
            const auto left_out = static_cast<std::int64_t>(steps - 2 * steps_at_each_end);
            text +=
                fmt::format("\n  ... {} more steps; --all tells them ...\n\n", thousands(left_out));
            at = steps - steps_at_each_end;
        }
        text += step_text(game, playback.log[at], style.colour);
    }
    const char* when = playback.end == Playback::End::fault      ? "The table at the fault"
                       : playback.end == Playback::End::finished ? "The table at the end"
                                                                 : "The table now";
    text += '\n' + styled(when, Style::strong, style.colour) + '\n';
    for (const std::string& line : playback.table) text += "  " + printable(line) + '\n';
    if (playback.table.empty()) text += "  nothing is out of the box\n";
    if (!playback.question.empty()) {
        text +=
            printable(fmt::format("\nNext: {}: {}\n", playback.question, listed(playback.answers)));
    }
    const std::string ending = ending_text(replay, playback);
    return ending.empty() ? text : text + '\n' + ending;
}

Value replay_json(const Game& game, const playtest::Replay& replay, const Playback& playback) {
    constexpr std::array ends{"fault", "finished", "out-of-moves", "diverged"};
    Value log = Value::List{};
    for (const table::LogEntry& entry : playback.log) {
        Value step = Value::Map{
            {"kind", step_kind(entry.kind)}, {"round", entry.round}, {"text", entry.text}};
        if (entry.seat) step.set("seat", table::index(*entry.seat) + 1);
        log.push(std::move(step));
    }
    return Value::Map{{"game", game.name},
                      {"players", replay.players},
                      {"changed", playback.changed},
                      {"reproduced", playback.reproduced},
                      {"end", ends.at(static_cast<std::size_t>(playback.end))},
                      {"decisions", playback.moves},
                      {"log", std::move(log)},
                      {"table", Value::List(playback.table.begin(), playback.table.end())}};
}

} // namespace playproof::report
