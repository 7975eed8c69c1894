#include "serve/server.hpp"

#include "base/diagnostic_output.hpp"
#include "base/interrupt.hpp"
#include "base/platform.hpp"
#include "base/terminal.hpp"
#include "base/text.hpp"
#include "serve/live_game.hpp"
#include "serve/routes.hpp"

#include <fmt/core.h>
#include <httplib.h>

namespace playproof::serve {
namespace {

constexpr const char* loopback = "127.0.0.1";
constexpr int usual_port = 8642;
constexpr int ports_to_try = 20;
constexpr std::int64_t largest_body = 16 * 1024;
/// Each open page holds one while it waits for news.
constexpr std::size_t request_threads = 32;

void send(Reply reply, httplib::Response& response) {
    response.status = reply.status;
    response.set_header("Cache-Control",
                        reply.never_changes ? "private, max-age=86400, immutable" : "no-store");
    if (reply.is_report) {
        response.headers.erase("Content-Security-Policy");
        response.set_header("Content-Security-Policy",
                            "default-src 'none'; style-src 'unsafe-inline'; img-src data:; "
                            "base-uri 'none'; frame-ancestors 'self'");
    }
    // Through a provider the library does not compress, which on loopback only costs time.
    const std::size_t size = reply.body.size();
    response.set_content_provider(
        size, reply.type,
        [body = std::move(reply.body)](std::size_t offset, std::size_t length,
                                       httplib::DataSink& sink) {
            return offset <= body.size() &&
                   sink.write(body.data() + offset, std::min(length, body.size() - offset));
        });
}

/// Keeps out other sites' pages, which a browser lets send requests to any port.
std::optional<Reply> refusal_of(const httplib::Request& request, int port) {
    const auto is_ours = [&](const std::string& value, std::string_view scheme) {
        const std::string suffix = port == 80 ? "" : fmt::format(":{}", port);
        return std::ranges::any_of(std::array{loopback, "localhost"}, [&](const char* host) {
            return lower(value) == fmt::format("{}{}{}", scheme, host, suffix);
        });
    };
    const bool foreign_origin =
        request.has_header("Origin") && !is_ours(request.get_header_value("Origin"), "http://");
    if (!is_ours(request.get_header_value("Host"), "") || foreign_origin) {
        return error_reply(403, Code::forbidden, "only Playproof's own page may ask",
                           fmt::format("open http://{}:{}/", loopback, port));
    }
    if (request.method != "GET" && request.method != "POST") {
        return error_reply(405, Code::bad_request, "only GET and POST are served", "");
    }
    const auto length = parse_whole(request.get_header_value("Content-Length"));
    const bool unmeasured = request.has_header("Transfer-Encoding") ||
                            request.has_header("Content-Encoding") || length.value_or(-1) < 0;
    if (request.method == "POST" && unmeasured) {
        return error_reply(411, Code::bad_request, "a body must be plain, with a Content-Length",
                           "");
    }
    if (length > largest_body) {
        return error_reply(413, Code::too_large, "the request is too large",
                           fmt::format("send at most {} bytes", thousands(largest_body)));
    }
    return std::nullopt;
}

void connect_routes(httplib::Server& server, LiveGame& game, int port) {
    using Handled = httplib::Server::HandlerResponse;
    server.set_default_headers(
        {{"Content-Security-Policy", "default-src 'self'; base-uri 'none'; frame-ancestors 'none'"},
         {"Cross-Origin-Resource-Policy", "same-origin"},
         {"X-Content-Type-Options", "nosniff"}});
    server.set_pre_routing_handler(
        [port](const httplib::Request& request, httplib::Response& response) {
            auto refusal = refusal_of(request, port);
            if (refusal) send(std::move(*refusal), response);
            return refusal ? Handled::Handled : Handled::Unhandled;
        });
    const httplib::Server::Handler handle = [&game](const httplib::Request& request,
                                                    httplib::Response& response) {
        const Call call{request.method,
                        request.path,
                        {request.params.begin(), request.params.end()},
                        request.body};
        send(answer(game, call), response);
    };
    server.Get(".*", handle).Post(".*", handle);
    const httplib::Server::HandlerWithResponse explain = [](const httplib::Request&,
                                                            httplib::Response& response) {
        if (response.has_header("Content-Type")) return Handled::Unhandled;
        const Reply reply = error_reply(response.status, Code::bad_request,
                                        "the request is malformed or too long", "");
        response.set_content(reply.body, reply.type);
        return Handled::Handled;
    };
    server.set_error_handler(explain);
}

int bind_loopback(httplib::Server& server, const ServerOptions& settings) {
    // The library's default shares a port with any other server on it, instead of failing.
    server.set_socket_options(platform::reuse_address);
    if (settings.port == 0) {
        if (const int port = server.bind_to_any_port(loopback); port > 0) return port;
    }
    const int first = settings.port.value_or(usual_port);
    for (int port = first; port < first + (settings.port ? 1 : ports_to_try); ++port) {
        if (server.bind_to_port(loopback, port)) return port;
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
    httplib::Server server;
    server.new_task_queue = [] { return new httplib::ThreadPool(request_threads); };
    // One request for each connection, so that the body of a refused one is never read as the next.
    server.set_keep_alive_max_count(1).set_keep_alive_timeout(2).set_tcp_nodelay(true);
    const int port = bind_loopback(server, settings);
    connect_routes(server, game, port);

    const std::string address = fmt::format("http://{}:{}/", loopback, port);
    show(stderr, to_text(problems, wants_colour(stderr)));
    show(request.json ? stderr : stdout,
         fmt::format("Serving {} at {} until Ctrl-C\n", request.game.string(), address));
    if (settings.open_browser && !platform::open_in_browser(address)) {
        show(stderr, "No browser could be started; open that address in one.\n");
    }
    {
        const std::jthread closer([&](const std::stop_token& ended) {
            while (!ended.stop_requested() && !(stop_requested() && server.is_running())) {
                std::this_thread::sleep_for(std::chrono::milliseconds(40));
            }
            game.close();
            server.stop();
        });
        server.listen_after_bind();
    }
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
