#include "serve/server.hpp"

#include "base/diagnostic_output.hpp"
#include "base/interrupt.hpp"
#include "base/platform.hpp"
#include "base/terminal.hpp"
#include "base/text.hpp"
#include "serve/listener.hpp"
#include "serve/live_game.hpp"
#include "serve/routes.hpp"
#include "serve/sharing/addresses.hpp"
#include "serve/sharing/guest_door.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::serve {
namespace {

constexpr const char* loopback = "127.0.0.1";
/// Far apart, so that a tunnel left aimed at a guests' port never meets a designer's.
constexpr int usual_port = 8642, usual_port_for_guests = 8742;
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

/// A tunnel that is aimed at the designer's port by mistake usually says that it is one.
std::optional<Reply> refusal_of_tunnels(const HeaderLookup& header) {
    constexpr std::array signs{"Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Host",
                               "X-Real-IP"};
    if (std::ranges::none_of(signs, [&](const char* name) { return header(name).has_value(); })) {
        return std::nullopt;
    }
    return error_reply(403, Code::forbidden, "this port is the designer's own",
                       "aim the tunnel at the port for guests");
}

/// The chosen port, or without one the first that is free from `usual`.
int bind_port(Listener& listener, const std::string& address, std::optional<int> chosen, int usual,
              std::string_view flag) {
    const int first = chosen.value_or(usual);
    for (int port = first; port < first + (chosen ? 1 : ports_to_try); ++port) {
        if (const auto bound = listener.bind(address, port)) return *bound;
    }
    if (errno == EADDRNOTAVAIL) {
        throw Failure(Code::usage, fmt::format("{} is not an address of this computer", address),
                      {}, "leave out --share-on to use the local network's");
    }
    throw Failure(
        Code::port_in_use,
        fmt::format("port {} is {}", first, errno == EACCES ? "only for root" : "in use"), {},
        fmt::format("stop the program that has it, or choose another with {} (0 takes any)", flag));
}

/// Takes the guests' port, and resumes their tables. Returns what to tell the designer.
std::string open_to_guests(Listener& listener, OpenGames& games, const fs::path& game,
                           const SharingOptions& sharing, Diagnostics& problems) {
    const std::string url = sharing.url.empty() ? "" : checked_share_url(sharing.url);
    // With a tunnel, the local network need not be listened to.
    const bool is_chosen = !sharing.address.empty() || !url.empty();
    const std::string address =
        address_for_guests(sharing.address.empty() && is_chosen ? loopback : sharing.address);
    auto store = std::make_unique<TableStore>(game);
    // Links that have been handed out name the earlier port, so no other will do.
    const std::optional<int> wanted =
        sharing.port || !store->has_tables() ? sharing.port : store->port();
    const int port = bind_port(listener, address, wanted, usual_port_for_guests, "--share-port");
    store->keep_port(port);
    const std::string direct = web_address(address, port);
    games.share(std::move(store), url.empty() ? direct : url, problems);

    std::string text =
        url.empty() ? fmt::format("Guests join at {}, by the links on the Play tab\n", direct)
                    : fmt::format("Guests join at {}, which must lead to {}\n", url, direct);
    if (const std::vector<std::string> local = local_network_addresses();
        !is_chosen && local.size() > 1) {
        text += fmt::format("If they are on another network, add --share-on {}\n",
                            listed({local.begin() + 1, local.end()}));
    }
    const auto resumed = std::ranges::count(games.shared_tables(), Value(),
                                            [](const Value& table) { return table["held"]; });
    if (resumed > 0) text += fmt::format("Resumed {}\n", counted(resumed, "shared table"));
    return text;
}

/// Mistakes in the files can be mended while the server runs, but not those of the command.
bool can_be_mended(const app::Request& request, const Diagnostics& problems) {
    return std::ranges::none_of(problems.all(), [&](const Diagnostic& problem) {
        const bool names_no_game = !problem.place.source || !fs::exists(request.game);
        return problem.not_understood && (names_no_game || problem.code == Code::usage ||
                                          problem.code == Code::unknown_variant);
    });
}

app::Outcome close_games(OpenGames& games, Diagnostics& diagnostics) {
    app::Outcome outcome;
    const auto waiting = std::ranges::count(games.shared_tables(), Value(false),
                                            [](const Value& table) { return table["over"]; });
    Value saved = Value::List{};
    for (const fs::path& file : games.close(diagnostics)) {
        outcome.text += fmt::format("Saved an unfinished game as {}\n", file.string());
        saved.push(file.string());
    }
    if (waiting > 0) {
        outcome.text += fmt::format("{} will go on when you next serve with --share\n",
                                    counted(waiting, "shared table"));
    }
    outcome.json.set("saved", saved);
    return outcome;
}

} // namespace

app::Outcome serve(const app::Request& request, const ServerOptions& settings,
                   Diagnostics& diagnostics) {
    platform::share_heaps_between_threads();
    const GracefulStop graceful;
    LiveGame game(request);
    Diagnostics problems = game.problems();
    if (!can_be_mended(request, problems)) {
        diagnostics.append(problems);
        return {};
    }
    GuestDoor door(game.open_games(), game.previews());
    std::optional<Listener> designer(std::in_place), guests;
    const int port = bind_port(*designer, loopback, settings.port, usual_port, "--port");
    const std::string address = web_address(loopback, port) + '/';
    std::string greeting =
        fmt::format("Serving {} at {} until Ctrl-C\n", request.game.string(), address);
    if (settings.sharing) {
        greeting += open_to_guests(guests.emplace(), game.open_games(), request.game,
                                   *settings.sharing, problems);
        guests->start({.answer = [&](const Call& call) { return door.answer(call); }});
    }
    const auto refusal = [&](const HeaderLookup& header) {
        auto refused = settings.sharing ? refusal_of_tunnels(header) : std::nullopt;
        return refused ? refused : refusal_of_strangers(header, port);
    };
    designer->start({refusal, [&](const Call& call) { return answer(game, call); }});

    show(stderr, to_text(problems, wants_colour(stderr)));
    show(request.json ? stderr : stdout, greeting);
    if (settings.open_browser && !platform::open_in_browser(address)) {
        show(stderr, "No browser could be started; open that address in one.\n");
    }
    while (!stop_requested()) std::this_thread::sleep_for(std::chrono::milliseconds(40));
    game.close();
    guests.reset();
    designer.reset();
    app::Outcome outcome = close_games(game.open_games(), diagnostics);
    outcome.json.set("address", address);
    return outcome;
}

} // namespace playproof::serve
