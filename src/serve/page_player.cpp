#include "serve/page_player.hpp"

#include "app/models.hpp"
#include "base/text.hpp"
#include "bots/strategy_spec.hpp"

#include <fmt/core.h>

namespace playproof::serve {

std::optional<bots::BotSpec> page_player(const app::Project& project, const std::string& name) {
    constexpr std::int64_t most_page_iterations = 20'000;
    const Game& game = project.game;
    if (name == "human") return std::nullopt;
    if (auto strategy = bots::read_strategy_of(game, name)) return strategy;
    const bool has_iterations = name.starts_with("search:") || name.starts_with("expert:");
    const auto iterations =
        has_iterations ? parse_whole(name.substr(name.find(':') + 1)) : std::nullopt;
    std::vector<std::string> known = bots::built_in_bots();
    known.emplace_back("human");
    if (std::ranges::count(known, name) == 0 &&
        !(iterations && *iterations <= most_page_iterations)) {
        throw Failure(Code::bad_request, fmt::format("\"{}\" cannot take a seat", name), {},
                      suggest(name, known));
    }
    Diagnostics refusal;
    std::vector<bots::BotSpec> specs = bots::parse_bots(name, game, refusal);
    refusal.throw_first_error();
    app::supply_model(project, specs);
    return specs.front();
}

} // namespace playproof::serve
