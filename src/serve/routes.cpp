#include "serve/routes.hpp"

namespace playproof::serve {

Reply answer(LiveGame& game, const Call& call) {
    return reply_or_error([&] {
        if (auto reply = answer_about_design(game, call)) return *reply;
        if (auto reply = answer_about_play(game, call)) return *reply;
        if (call.method == "GET" && call.path.starts_with('/')) {
            if (auto page = page_file(call.path == "/" ? "index.html" : call.path.substr(1))) {
                return *page;
            }
        }
        return error_reply(404, Code::not_found, "there is nothing at this address",
                           "the page is at /");
    });
}

} // namespace playproof::serve
