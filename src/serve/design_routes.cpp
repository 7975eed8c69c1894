#include "app/audit.hpp"
#include "game/must_keys.hpp"
#include "serve/live_game.hpp"
#include "serve/page_findings.hpp"
#include "serve/routes.hpp"

#include <array>
#include <mutex>

namespace playproof::serve {
namespace {

Value get_state(LiveGame& game, const Parameters& given) {
    return game.state(given.whole("after", -1, any_whole, -1), given.call().has_gone);
}

Value get_cards(LiveGame& game, const Parameters& given) {
    return Value().set("decks", game.preview()->cards(given.text("lang")));
}

Value get_sheets(LiveGame& game, const Parameters& given) {
    return game.preview()->print(given.text("lang"));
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

constexpr auto design_routes = std::to_array<Route<LiveGame>>({
    {"GET", "/api/state", get_state},
    {"GET", "/api/cards", get_cards},
    {"GET", "/api/sheets", get_sheets},
    {"GET", "/api/elements", get_elements},
    {"POST", "/api/edits/drag", post_drag},
    {"POST", "/api/edits/copy", post_layout_copy},
    {"POST", "/api/edits/undo", post_edit_undo},
    {"POST", "/api/variants", post_variants},
    {"GET", "/api/odds", get_odds},
    {"GET", "/api/decks", get_decks},
});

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

} // namespace

std::optional<Reply> answer_about_design(LiveGame& game, const Call& call) {
    if (auto reply = follow_routes(design_routes, game, call)) return reply;
    if (call.method != "GET") return std::nullopt;
    if (const auto key = match_path("/pictures/*.png", call.path)) {
        return picture_reply(game, {call, *key});
    }
    if (call.path == "/audit.html") return audit_reply(game);
    return std::nullopt;
}

} // namespace playproof::serve
