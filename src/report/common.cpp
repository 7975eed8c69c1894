#include "report/common.hpp"

#include "base/terminal.hpp"
#include "base/text.hpp"
#include "lab/figures.hpp"

#include <fmt/core.h>

#include <cmath>

namespace playproof::report {

Value estimate_json(const lab::Estimate& estimate) {
    const auto bound = [](double value) { return std::isfinite(value) ? Value(value) : Value(); };
    return Value::Map{{"value", estimate.value},
                      {"low", bound(estimate.low)},
                      {"high", bound(estimate.high)},
                      {"games", estimate.games}};
}

Value imagined_json(const bots::BotEffort& effort) {
    return Value::Map{{"decisions", effort.decisions}, {"fallbacks", effort.fallbacks}};
}

Value players_json(int players) { return players == lab::all_counts ? Value() : Value(players); }

Value texts_json(const std::vector<std::string>& texts) {
    return Value::List(texts.begin(), texts.end());
}

std::string_view end_name(runs::RunEnd end) {
    constexpr std::array names{"complete", "too-many-endless", "out-of-time", "interrupted"};
    return names[static_cast<std::size_t>(end)];
}

std::string counts_text(const std::vector<int>& player_counts) {
    if (player_counts.size() == 1) return counted(player_counts.front(), "player");
    return fmt::format("{}-{} players", player_counts.front(), player_counts.back());
}

std::vector<std::string> caveats(runs::RunEnd end, const std::vector<std::string>& provisional) {
    constexpr std::size_t longest_list_of_fields = 160;
    std::vector<std::string> sentences;
    if (end == runs::RunEnd::too_many_endless) {
        sentences.emplace_back("Some runs were ended early, because their games do not end.");
    } else if (end != runs::RunEnd::complete) {
        sentences.push_back(fmt::format(
            "{} before all the planned games were played. The intervals allow for that.",
            end == runs::RunEnd::interrupted ? "The run was interrupted" : "Time ran out"));
    }
    if (!provisional.empty()) {
        std::string values = join(provisional, "; ");
        if (values.size() > longest_list_of_fields) {
            std::vector<std::string> decks;
            for (const std::string& each : provisional)
                decks.push_back(each.substr(0, each.rfind(':')));
            values = "of " + listed(decks, "and");
        }
        sentences.push_back(fmt::format("Every figure rests on provisional values ({}), and will "
                                        "move when the real ones replace them.",
                                        values));
    }
    return sentences;
}

std::string headed_table(const Rows& rows, std::string_view alignment, bool colour) {
    if (rows.size() < 2) return {};
    const std::string table = text_table(rows, alignment);
    const std::size_t head = table.find('\n');
    return styled(table.substr(0, head), Style::faint, colour) + table.substr(head) + '\n';
}

} // namespace playproof::report
