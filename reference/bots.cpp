#include "base/text.hpp"
#include "bots/lineup.hpp"
#include "reference.hpp"

#include <fmt/core.h>

namespace playproof::reference {
namespace {

std::vector<Generated> bot_table() {
    std::vector<std::vector<std::string>> table{{"Bot", "Plays"}};
    for (const bots::BotKind& kind : bots::bot_kinds()) {
        const std::string_view typed = kind.name == bots::strategy_kind ? "NAME.lua" : kind.name;
        table.push_back({fmt::format("`{}`", typed), std::string(kind.plays)});
        if (kind.iterations == 0) continue;
        table.back()[1] += fmt::format(
            ": up to {} iterations for a decision, stopping after {} imagined decisions",
            thousands(kind.iterations), thousands(kind.step_budget));
        table.push_back({fmt::format("`{}:N`", typed), "the same, with exactly `N` iterations"});
    }
    return {{"docs/bots.md", "bots", markdown_table(table)}};
}

const Generator bot_table_generator(bot_table);

} // namespace
} // namespace playproof::reference
