#include "serve/routes.hpp"

#include "app/live/studio.hpp"
#include "base/embedded.hpp"
#include "base/json.hpp"
#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>

namespace playproof {
EmbeddedFolder page_files();
}

namespace playproof::serve {
namespace {

constexpr std::int64_t any_whole = std::numeric_limits<std::int64_t>::max();

/// A call's query and JSON body as one set of keys, of which a wrong one throws a Failure.
class Asked {
public:
    Asked(const Call& call, std::string subject) : subject_(std::move(subject)) {
        if (call.method == "POST") keys_ = parse_json(call.body);
        if (!keys_.is_map()) refuse("the body must be a JSON object");
        for (const auto& [key, text] : call.query) keys_.set(key, text);
    }

    /// What the route's `*` stands for.
    const std::string& subject() const { return subject_; }
    bool has(std::string_view key) const { return !keys_[key].is_nothing(); }
    std::string text(std::string_view key) const { return keys_[key].to_text(); }

    std::int64_t whole(std::string_view key, std::int64_t min, std::int64_t max,
                       std::optional<std::int64_t> otherwise = std::nullopt) const {
        const auto number = has(key) ? parse_whole(text(key)) : otherwise;
        if (number && *number >= min && *number <= max) return *number;
        refuse(fmt::format("\"{}\" must be a whole number from {} to {}", key, min, max));
    }

    std::vector<std::string> texts(std::string_view key) const {
        const Value& list = keys_[key];
        if (!list.is_list() || !std::ranges::all_of(list.list(), &Value::is_text)) {
            refuse(fmt::format("\"{}\" must be a list of texts", key));
        }
        std::vector<std::string> items;
        for (const Value& item : list.list()) items.push_back(item.text());
        return items;
    }

    app::Visit visit() const { return {subject_, whole("seat", 1, 32, 1), text("lang")}; }

    app::Visit visit_with_version() const {
        app::Visit seen = visit();
        seen.version = whole("version", 0, any_whole);
        return seen;
    }

private:
    [[noreturn]] static void refuse(std::string message) {
        throw Failure(Code::bad_request, std::move(message), {}, "");
    }

    std::string subject_;
    Value keys_ = Value::Map{};
};

Reply json_reply(const Value& value, int status = 200) {
    return {status, "application/json; charset=utf-8", to_json(value, JsonStyle::compact)};
}

Value get_state(app::Studio& studio, const Asked& asked) {
    return studio.state(asked.whole("after", -1, any_whole, -1));
}

Value get_cards(app::Studio& studio, const Asked& asked) {
    return Value().set("decks", studio.edition()->cards(asked.text("lang")));
}

Value get_sheets(app::Studio& studio, const Asked& asked) {
    return Value().set("sheets", studio.edition()->sheets(asked.text("lang")));
}

Value get_elements(app::Studio& studio, const Asked& asked) {
    const auto side = asked.text("side") == "back" ? layout::Side::back : layout::Side::front;
    return Value().set("elements",
                       studio.edition()->elements(asked.text("deck"), asked.text("card"), side,
                                                  asked.text("lang")));
}

Value post_variants(app::Studio& studio, const Asked& asked) {
    studio.choose_variants(asked.texts("variants"));
    return Value::Map{};
}

Value get_replay(app::Studio& studio, const Asked& asked) {
    return studio.parlour().step(studio.edition(),
                                 {studio.replay_file(asked.text("name")),
                                  asked.whole("step", 0, any_whole, 0),
                                  asked.whole("seat", 0, 32, 0), asked.text("lang")});
}

Value post_game(app::Studio& studio, const Asked& asked) {
    std::optional<std::uint64_t> seed;
    if (asked.has("seed")) seed = static_cast<std::uint64_t>(asked.whole("seed", 0, any_whole));
    return studio.parlour().start(studio.edition(), asked.texts("seats"), seed, asked.text("lang"));
}

Value get_game(app::Studio& studio, const Asked& asked) {
    return studio.parlour().look(asked.visit());
}

Value post_move(app::Studio& studio, const Asked& asked) {
    return studio.parlour().move(asked.visit_with_version(), asked.whole("option", 0, any_whole));
}

Value post_undo(app::Studio& studio, const Asked& asked) {
    return studio.parlour().undo(asked.visit_with_version());
}

Value post_hint(app::Studio& studio, const Asked& asked) {
    return studio.parlour().hint(asked.visit_with_version());
}

Value post_save(app::Studio& studio, const Asked& asked) {
    Value saved = studio.parlour().save(asked.visit());
    studio.announce();
    return saved;
}

Value post_leave(app::Studio& studio, const Asked& asked) {
    return studio.parlour().leave(asked.visit());
}

struct Route {
    std::string_view method;
    std::string_view pattern;
    Value (*handle)(app::Studio&, const Asked&);
};

constexpr std::array routes{
    Route{"GET", "/api/state", get_state},          Route{"GET", "/api/cards", get_cards},
    Route{"GET", "/api/sheets", get_sheets},        Route{"GET", "/api/elements", get_elements},
    Route{"POST", "/api/variants", post_variants},  Route{"GET", "/api/replay", get_replay},
    Route{"POST", "/api/games", post_game},         Route{"GET", "/api/games/*", get_game},
    Route{"POST", "/api/games/*/move", post_move},  Route{"POST", "/api/games/*/undo", post_undo},
    Route{"POST", "/api/games/*/hint", post_hint},  Route{"POST", "/api/games/*/save", post_save},
    Route{"POST", "/api/games/*/leave", post_leave}};

/// What the pattern's `*` stands for, if the path fits it.
std::optional<std::string> match_path(std::string_view pattern, std::string_view path) {
    const auto star = pattern.find('*');
    if (star == std::string_view::npos)
        return path == pattern ? std::optional<std::string>("") : std::nullopt;
    if (path.size() < pattern.size() || !path.starts_with(pattern.substr(0, star)) ||
        !path.ends_with(pattern.substr(star + 1))) {
        return std::nullopt;
    }
    const std::string subject(path.substr(star, path.size() - pattern.size() + 1));
    return subject.find('/') == std::string::npos ? std::optional(subject) : std::nullopt;
}

Reply picture_reply(app::Studio& studio, const Asked& asked) {
    const auto png = studio.workshop().png({asked.subject(),
                                            static_cast<double>(asked.whole("dpi", 10, 600, 100)),
                                            asked.has("guides"), asked.has("low-ink")});
    if (png) return {200, "image/png", *png, true};
    throw Failure(Code::not_found, "no card or sheet looks like that now", {}, "");
}

std::optional<Reply> page_reply(const std::string& path) {
    static const std::map<std::string, std::string> types{{".html", "text/html"},
                                                          {".css", "text/css"},
                                                          {".js", "text/javascript"},
                                                          {".svg", "image/svg+xml"}};
    const std::string name = path == "/" ? "index.html" : path.substr(1);
    const EmbeddedFile* file = find_embedded(page_files(), name);
    const auto type = types.find(fs::path(name).extension().string());
    if (!file || type == types.end()) return std::nullopt;
    return Reply{200, type->second + "; charset=utf-8", std::string(file->bytes)};
}

Reply route_call(app::Studio& studio, const Call& call) {
    for (const Route& route : routes) {
        const auto subject = match_path(route.pattern, call.path);
        if (!subject) continue;
        if (route.method == call.method) return json_reply(route.handle(studio, {call, *subject}));
        return error_reply(405, Code::bad_request, fmt::format("this route takes {}", route.method),
                           "");
    }
    if (call.method == "GET" && call.path.starts_with('/')) {
        if (const auto key = match_path("/pictures/*.png", call.path)) {
            return picture_reply(studio, {call, *key});
        }
        if (auto page = page_reply(call.path)) return *page;
    }
    throw Failure(Code::not_found, "there is nothing at this address", {}, "the page is at /");
}

int status_of(Code code) {
    static const std::map<Code, int> statuses{{Code::forbidden, 403},
                                              {Code::not_found, 404},
                                              {Code::stale_move, 409},
                                              {Code::not_ready, 409},
                                              {Code::cannot_write, 500}};
    return statuses.contains(code) ? statuses.at(code) : 400;
}

} // namespace

Reply error_reply(int status, Code code, std::string_view message, std::string_view hint) {
    const Value error = Value::Map{{"code", name_of(code)}, {"message", message}, {"hint", hint}};
    return json_reply(Value::Map{{"error", error}}, status);
}

Reply answer(app::Studio& studio, const Call& call) {
    try {
        return route_call(studio, call);
    } catch (const Failure& failure) {
        const Diagnostic& why = failure.diagnostic();
        const bool in_request = why.code == Code::syntax && call.method == "POST";
        return error_reply(status_of(why.code), why.code, why.message,
                           in_request ? "send a JSON object" : why.hint);
    } catch (const std::exception& error) {
        return error_reply(500, Code::internal, error.what(), "this is a fault in Playproof");
    }
}

} // namespace playproof::serve
