#include "serve/routes.hpp"

#include "app/audit.hpp"
#include "base/embedded.hpp"
#include "base/json.hpp"
#include "base/stored.hpp"
#include "base/text.hpp"
#include "game/must_keys.hpp"
#include "serve/live_game.hpp"
#include "serve/page_findings.hpp"

#include <fmt/core.h>

#include <array>
#include <mutex>

namespace playproof {
EmbeddedFolder page_files();
}

namespace playproof::serve {
namespace {

constexpr std::int64_t any_whole = Stored::largest;

Value read_body(const std::string& body) {
    try {
        if (Value keys = parse_json(body); keys.is_map()) return keys;
    } catch (const Failure& failure) {
        throw Failure(Code::syntax, failure.what(), {}, "send a JSON object");
    }
    throw Damaged("the body must be a JSON object");
}

/// A call's query and JSON body as one set of keys, of which a wrong one throws Damaged.
class Parameters {
public:
    Parameters(const Call& call, std::string subject) : subject_(std::move(subject)) {
        if (call.method == "POST") keys_ = read_body(call.body);
        for (const auto& [key, text] : call.query) keys_.set(key, text);
    }

    /// What the route's `*` stands for.
    const std::string& subject() const { return subject_; }
    bool has(std::string_view key) const { return !keys_[key].is_nothing(); }
    std::string text(std::string_view key) const { return keys_[key].to_text(); }

    std::int64_t whole(std::string_view key, std::int64_t min, std::int64_t max,
                       std::optional<std::int64_t> otherwise = std::nullopt) const {
        if (!has(key) && otherwise) return *otherwise;
        // In a query, a number is text.
        const auto typed = parse_whole(text(key));
        return Stored(typed ? Value(*typed) : keys_[key], std::string(key)).whole(min, max);
    }

    std::vector<std::string> texts(std::string_view key) const {
        return Stored(keys_)[key].texts();
    }

    SeatRequest request() const { return {subject_, whole("seat", 1, 32, 1), text("lang")}; }

    SeatRequest request_with_version() const {
        SeatRequest seen = request();
        seen.version = whole("version", 0, any_whole);
        return seen;
    }

private:
    std::string subject_;
    Value keys_ = Value::Map{};
};

Reply json_reply(const Value& value, int status = 200) {
    return {status, "application/json; charset=utf-8", to_json(value, JsonStyle::compact)};
}

Value get_state(LiveGame& game, const Parameters& given) {
    return game.state(given.whole("after", -1, any_whole, -1));
}

Value get_cards(LiveGame& game, const Parameters& given) {
    return Value().set("decks", game.preview()->cards(given.text("lang")));
}

Value get_sheets(LiveGame& game, const Parameters& given) {
    return Value().set("sheets", game.preview()->sheets(given.text("lang")));
}

FaceName face_named(const Parameters& given) {
    const auto side = given.text("side") == "back" ? layout::Side::back : layout::Side::front;
    return {given.text("deck"), given.text("card"), side, given.text("lang")};
}

Value get_elements(LiveGame& game, const Parameters& given) {
    return game.preview()->elements(face_named(given)).set("edits", game.edits().size());
}

Value edited(LiveGame& game, const fs::path& file) {
    game.catch_up();
    return Value().set("file", file.string());
}

Value post_drag(LiveGame& game, const Parameters& given) {
    constexpr std::int64_t farthest = 200'000;
    const auto shift = [&](std::string_view key) {
        return 0.01_mm * static_cast<double>(given.whole(key, -farthest, farthest, 0));
    };
    const FileChange change =
        game.preview()->change_for({face_named(given),
                                    static_cast<std::size_t>(given.whole("element", 0, any_whole)),
                                    given.text("stamp"),
                                    {shift("left"), shift("top"), shift("right"), shift("bottom")},
                                    given.text("picture") == "true"});
    game.edits().apply({change});
    return edited(game, change.path);
}

Value post_layout_copy(LiveGame& game, const Parameters& given) {
    const std::vector<FileChange> changes = game.preview()->copy_of_layout(face_named(given));
    game.edits().apply(changes);
    return edited(game, changes.front().path);
}

Value post_edit_undo(LiveGame& game, const Parameters& /*given*/) {
    return edited(game, game.edits().undo());
}

Value get_odds(LiveGame& game, const Parameters& given) {
    const auto number = [&](std::string_view key, int min, int max, int otherwise) {
        return static_cast<int>(given.whole(key, min, max, otherwise));
    };
    app::OddsQuestion question{.wishes = {{given.text("of")}}};
    if (given.has("deck")) question.decks.push_back(given.text("deck"));
    app::OddsQuestion::Wish& wish = question.wishes.front();
    for (const auto& [key, count] : {std::pair{"at_least", &wish.at_least},
                                     {"at_most", &wish.at_most},
                                     {"exactly", &wish.exactly}}) {
        if (given.has(key)) *count = given.whole(key, 0, most_cards_drawn);
    }
    question.draw = number("draw", 1, most_cards_drawn, question.draw);
    question.turns = number("turns", 1, most_turns_of_odds, 1);
    const std::shared_ptr<Preview> preview = game.preview();
    Diagnostics slips;
    app::Outcome answer = app::answer_odds(preview->project(), question, false, slips);
    return answer.json.set("text", answer.text).set("findings", page_findings(slips));
}

Value get_decks(LiveGame& game, const Parameters& /*given*/) {
    const std::shared_ptr<Preview> preview = game.preview();
    Value decks = Value::List{};
    for (const Deck* deck : audit::decks_named(preview->project().game, {})) {
        decks.push(Value::Map{{"id", deck->id}, {"name", deck->name}});
    }
    return Value().set("decks", std::move(decks));
}

Value post_variants(LiveGame& game, const Parameters& given) {
    game.choose_variants(given.texts("variants"));
    return Value::Map{};
}

Value get_replay(LiveGame& game, const Parameters& given) {
    return game.open_games().step(
        game.preview(), {game.replay_file(given.text("name")), given.whole("step", 0, any_whole, 0),
                         given.whole("seat", 0, 32, 0), given.text("lang")});
}

Value post_game(LiveGame& game, const Parameters& given) {
    std::optional<std::uint64_t> seed;
    if (given.has("seed")) seed = static_cast<std::uint64_t>(given.whole("seed", 0, any_whole));
    return game.open_games().start(game.preview(), given.texts("seats"), seed, given.text("lang"));
}

Value get_game(LiveGame& game, const Parameters& given) {
    return game.open_games().look(given.request());
}

Value post_move(LiveGame& game, const Parameters& given) {
    return game.open_games().move(given.request_with_version(),
                                  given.whole("option", 0, any_whole));
}

Value post_undo(LiveGame& game, const Parameters& given) {
    return game.open_games().undo(given.request_with_version());
}

Value post_hint(LiveGame& game, const Parameters& given) {
    return game.open_games().hint(given.request_with_version());
}

Value post_save(LiveGame& game, const Parameters& given) {
    Value saved = game.open_games().save(given.request());
    game.announce();
    return saved;
}

Value post_leave(LiveGame& game, const Parameters& given) {
    return game.open_games().leave(given.request());
}

struct Route {
    std::string_view method;
    std::string_view pattern;
    Value (*handle)(LiveGame&, const Parameters&);
};

constexpr std::array routes{Route{"GET", "/api/state", get_state},
                            Route{"GET", "/api/cards", get_cards},
                            Route{"GET", "/api/sheets", get_sheets},
                            Route{"GET", "/api/elements", get_elements},
                            Route{"POST", "/api/edits/drag", post_drag},
                            Route{"POST", "/api/edits/copy", post_layout_copy},
                            Route{"POST", "/api/edits/undo", post_edit_undo},
                            Route{"POST", "/api/variants", post_variants},
                            Route{"GET", "/api/replay", get_replay},
                            Route{"POST", "/api/games", post_game},
                            Route{"GET", "/api/games/*", get_game},
                            Route{"POST", "/api/games/*/move", post_move},
                            Route{"POST", "/api/games/*/undo", post_undo},
                            Route{"POST", "/api/games/*/hint", post_hint},
                            Route{"POST", "/api/games/*/save", post_save},
                            Route{"POST", "/api/games/*/leave", post_leave},
                            Route{"GET", "/api/odds", get_odds},
                            Route{"GET", "/api/decks", get_decks}};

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

Reply picture_reply(LiveGame& game, const Parameters& given) {
    const auto png =
        game.previews().png({given.subject(), static_cast<double>(given.whole("dpi", 10, 600, 100)),
                             given.has("guides"), given.has("low-ink")});
    if (png) return {200, "image/png", *png, true};
    throw Failure(Code::not_found, "no card or sheet looks like that now", {}, "");
}

Reply audit_reply(LiveGame& game) {
    // One at a time, so that many tabs do not take many times the memory.
    static std::mutex auditing;
    const std::scoped_lock lock(auditing);
    return {.type = "text/html; charset=utf-8",
            .body = app::live_audit_html(game.preview()->project()),
            .is_report = true};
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

Reply route_call(LiveGame& game, const Call& call) {
    for (const Route& route : routes) {
        const auto subject = match_path(route.pattern, call.path);
        if (!subject) continue;
        if (route.method == call.method) return json_reply(route.handle(game, {call, *subject}));
        return error_reply(405, Code::bad_request, fmt::format("this route takes {}", route.method),
                           "");
    }
    if (call.method == "GET" && call.path.starts_with('/')) {
        if (const auto key = match_path("/pictures/*.png", call.path)) {
            return picture_reply(game, {call, *key});
        }
        if (call.path == "/audit.html") return audit_reply(game);
        if (auto page = page_reply(call.path)) return *page;
    }
    throw Failure(Code::not_found, "there is nothing at this address", {}, "the page is at /");
}

int status_of(Code code) {
    static const std::map<Code, int> statuses{{Code::forbidden, 403},  {Code::not_found, 404},
                                              {Code::stale_move, 409}, {Code::stale_edit, 409},
                                              {Code::not_ready, 409},  {Code::cannot_write, 500}};
    return statuses.contains(code) ? statuses.at(code) : 400;
}

} // namespace

Reply error_reply(int status, Code code, std::string_view message, std::string_view hint) {
    const Value error = Value::Map{{"code", name_of(code)}, {"message", message}, {"hint", hint}};
    return json_reply(Value::Map{{"error", error}}, status);
}

Reply answer(LiveGame& game, const Call& call) {
    try {
        return route_call(game, call);
    } catch (const Failure& failure) {
        const Diagnostic& why = failure.diagnostic();
        return error_reply(status_of(why.code), why.code, why.message, why.hint);
    } catch (const Damaged& fault) {
        return error_reply(400, Code::bad_request, fault.what(), "");
    } catch (const std::exception& error) {
        return error_reply(500, Code::internal, error.what(), "this is a fault in Playproof");
    }
}

} // namespace playproof::serve
