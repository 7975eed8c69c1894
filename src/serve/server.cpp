#include "serve/server.hpp"

#include "base/diagnostic_output.hpp"
#include "base/interrupt.hpp"
#include "base/platform.hpp"
#include "base/terminal.hpp"
#include "base/text.hpp"
#include "serve/listener.hpp"
#include "serve/live_game.hpp"
#include "serve/routes.hpp"

#include <fmt/core.h>

namespace playproof::serve {
namespace {

constexpr const char* loopback = "127.0.0.1";
constexpr int usual_port = 8642;
constexpr int ports_to_try = 20;

/// Keeps out other sites' pages, which a browser lets send requests to any port.
std::optional<Reply> refusal_of_strangers(const HeaderLookup& header, int port) {
    const auto is_ours = [&](const std::string& value, std::string_view scheme) {
        const std::string suffix = port == 80 ? "" : fmt::format(":{}", port);
        return std::ranges::any_of(std::array{loopback, "localhost"}, [&](const char* host) {
            return lower(value) == fmt::format("{}{}{}", scheme, host, suffix);
        });
    };
    const auto origin = header("Origin");
    if (is_ours(header("Host").value_or(""), "") && (!origin || is_ours(*origin, "http://"))) {
        return std::nullopt;
    }
    return error_reply(403, Code::forbidden, "only Playproof's own page may ask",
                       fmt::format("open http://{}:{}/", loopback, port));
}

int bind_loopback(Listener& listener, const ServerOptions& settings) {
    const int first = settings.port.value_or(usual_port);
    for (int port = first; port < first + (settings.port ? 1 : ports_to_try); ++port) {
        if (const auto bound = listener.bind(loopback, port)) return *bound;
    }
    throw Failure(Code::port_in_use,
                  fmt::format("port {} is {}", first, errno == EACCES ? "only for root" : "in use"),
                  {}, "stop the program that has it, or choose another with --port (0 takes any)");
}

/// Mistakes in the files can be mended while the server runs, but not those of the command.
bool can_be_mended(const app::Request& request, const Diagnostics& problems) {
    return std::ranges::none_of(problems.all(), [&](const Diagnostic& problem) {
        const bool names_no_game = !problem.place.source || !fs::exists(request.game);
        return problem.not_understood && (names_no_game || problem.code == Code::usage ||
                                          problem.code == Code::unknown_variant);
    });
}

} // namespace

app::Outcome serve(const app::Request& request, const ServerOptions& settings,
                   Diagnostics& diagnostics) {
    platform::share_heaps_between_threads();
    const GracefulStop graceful;
    LiveGame game(request);
    const Diagnostics problems = game.problems();
    if (!can_be_mended(request, problems)) {
        diagnostics.append(problems);
        return {};
    }
    std::optional<Listener> listener(std::in_place);
    const int port = bind_loopback(*listener, settings);
    listener->start({[&](const HeaderLookup& header) { return refusal_of_strangers(header, port); },
                     [&](const Call& call) { return answer(game, call); }});

    const std::string address = fmt::format("http://{}:{}/", loopback, port);
    show(stderr, to_text(problems, wants_colour(stderr)));
    show(request.json ? stderr : stdout,
         fmt::format("Serving {} at {} until Ctrl-C\n", request.game.string(), address));
    if (settings.open_browser && !platform::open_in_browser(address)) {
        show(stderr, "No browser could be started; open that address in one.\n");
    }
    while (!stop_requested()) std::this_thread::sleep_for(std::chrono::milliseconds(40));
    game.close();
    listener.reset();
    app::Outcome outcome;
    Value saved = Value::List{};
    for (const fs::path& file : game.open_games().close()) {
        outcome.text += fmt::format("Saved an unfinished game as {}\n", file.string());
        saved.push(file.string());
    }
    outcome.json.set("address", address).set("saved", saved);
    return outcome;
}

} // namespace playproof::serve
