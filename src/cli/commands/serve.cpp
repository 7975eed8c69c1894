#include "cli/command.hpp"
#include "serve/server.hpp"

namespace playproof::cli {
namespace {

std::optional<int> port_flag(const Arguments& arguments, const std::string& name) {
    const auto port = arguments.whole(name, 0, 65'535);
    return port ? std::optional(static_cast<int>(*port)) : std::nullopt;
}

/// Nothing is shared without `--share` itself, whatever else is typed.
std::optional<serve::SharingOptions> sharing_flags(const Arguments& arguments) {
    if (arguments.has("share")) {
        return {{arguments.text("share-on").value_or(""), port_flag(arguments, "share-port"),
                 arguments.text("share-url").value_or("")}};
    }
    for (const std::string flag : {"share-on", "share-port", "share-url"}) {
        if (!arguments.has(flag)) continue;
        throw Failure(Code::usage, "--" + flag + " does nothing by itself", {}, "add --share");
    }
    return std::nullopt;
}

} // namespace

Command serve_command() {
    return {
        .name = "serve",
        .rank = 120,
        .summary = "See the cards and play the game in a browser, as you edit",
        .operands = {game_operand()},
        .flags = {{"port", "N",
                   "the port on 127.0.0.1; 0 takes any (default: 8642, or the next free)"},
                  {"no-open", "", "do not open a browser"},
                  {"share", "", "let guests on the local network play, each by a link to a seat"},
                  {"share-on", "ADDRESS",
                   "share on this address of the computer (default: the local network's)"},
                  {"share-port", "N",
                   "the port for guests; 0 takes any (default: 8742, or the next free)"},
                  {"share-url", "URL",
                   "share through a tunnel, and start the links with its address"}},
        .examples = {"playproof serve my-game", "playproof serve my-game --share",
                     "playproof serve my-cards.xlsx --port 9000 --no-open"},
        .run = [](const Arguments& arguments, Diagnostics& diagnostics) {
            const serve::ServerOptions settings{
                port_flag(arguments, "port"), !arguments.has("no-open"), sharing_flags(arguments)};
            return serve::serve(arguments.request(), settings, diagnostics);
        }};
}

} // namespace playproof::cli
