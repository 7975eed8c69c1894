#include "serve/sharing/guest_routes.hpp"

#include "base/text.hpp"

#include <array>

namespace playproof::serve {
namespace {

constexpr const char* guests_page = "seat.html";

void find_pictures(const Value& value, std::set<std::string>& keys) {
    if (value.is_list()) {
        for (const Value& item : value.list()) find_pictures(item, keys);
    } else if (value.is_map()) {
        if (value["key"].is_text() && value["width"].is_number()) keys.insert(value["key"].text());
        for (const Value::Entry& entry : value.map()) find_pictures(entry.value, keys);
    }
}

SeatRequest guests_request(const Guest& guest, const Parameters& given) {
    const std::vector<std::string>& known = guest.game.preview()->project().game.languages;
    const bool is_known = std::ranges::count(known, given.text("lang")) > 0;
    return {.seat = guest.seat,
            .language = is_known ? given.text("lang") : guest.game.language(),
            .by_guest = true,
            .version = given.whole("version", 0, any_whole, -1)};
}

Value about_game(const Game& game, const std::string& language) {
    const Translation* translation = game.translation(language);
    return Value::Map{
        {"name", translation ? translation->game_name.value_or(game.name) : game.name},
        {"languages", Value::List(game.languages.begin(), game.languages.end())},
        {"has_rulebook", game.rulebook || (translation && translation->rulebook)}};
}

/// Less what is the designer's: findings and troubles name files, and so may a bot.
Value guests_sitting(Guest& guest, Value sitting) {
    // The link may have been replaced while the request waited.
    if (guest.game.seat_with(guest.secret) != guest.seat) {
        throw Failure(Code::not_found, "the link has been replaced", {}, "");
    }
    Value::List seats = sitting["seats"].list();
    for (Value& seat : seats) {
        if (seat["player"] != Value("human")) seat.set("player", "bot");
    }
    sitting.set("seats", std::move(seats)).set("faults", Value::List{}).set("can_undo", false);
    if (!sitting["trouble"].text().empty()) sitting.set("trouble", "ask the host");
    sitting.set("game",
                about_game(guest.game.preview()->project().game, sitting["language"].to_text()));
    find_pictures(sitting, guest.picture_keys);
    return sitting;
}

Value get_own_seat(Guest& guest, const Parameters& given) {
    return guests_sitting(guest, guest.game.look_after(guests_request(guest, given),
                                                       given.whole("after", -1, any_whole, -1),
                                                       given.call().has_gone));
}

Value post_own_move(Guest& guest, const Parameters& given) {
    return guests_sitting(
        guest, guest.game.move(guests_request(guest, given), given.whole("option", 0, any_whole)));
}

Value post_own_name(Guest& guest, const Parameters& given) {
    return guests_sitting(
        guest, guest.game.take_name(guests_request(guest, given), player_name(given["name"])));
}

Value post_own_flag(Guest& guest, const Parameters& given) {
    guest.game.flag(guests_request(guest, given), player_text(given["text"]));
    return Value::Map{};
}

Value get_own_feedback(Guest& guest, const Parameters& given) {
    return guest.game.feedback(guests_request(guest, given));
}

Value post_own_answer(Guest& guest, const Parameters& given) {
    guest.game.answer(guests_request(guest, given), GivenAnswer::of(given));
    return Value::Map{};
}

Value get_rulebook(Guest& guest, const Parameters& given) {
    const Value pages = guest.game.preview()->rulebook(guests_request(guest, given).language);
    find_pictures(pages, guest.picture_keys);
    return Value().set("pages", pages);
}

constexpr auto guest_routes = std::to_array<Route<Guest>>({
    {"GET", "/api/seat", get_own_seat},
    {"POST", "/api/move", post_own_move},
    {"POST", "/api/name", post_own_name},
    {"POST", "/api/flag", post_own_flag},
    {"GET", "/api/feedback", get_own_feedback},
    {"POST", "/api/answer", post_own_answer},
    {"GET", "/api/rulebook", get_rulebook},
});

/// The file, and all that it names in quotes, as a page does its styles and a script its imports.
void add_with_what_it_names(const fs::path& name, std::set<std::string>& files) {
    const std::optional<Reply> file = page_file(name.string());
    if (!file || !files.insert(name.string()).second) return;
    for (const std::string& quoted : split(file->body, '"')) {
        if (quoted.size() > 100) continue;
        add_with_what_it_names((name.parent_path() / quoted).lexically_normal(), files);
    }
}

} // namespace

std::optional<Reply> answer_guest_route(Guest& guest, const Call& call) {
    return follow_routes(guest_routes, guest, call);
}

std::optional<Reply> guests_page_file(const std::string& name) {
    static const std::set<std::string> needed = [] {
        std::set<std::string> files;
        add_with_what_it_names(guests_page, files);
        return files;
    }();
    if (name.empty()) return page_file(guests_page);
    return needed.contains(name) ? page_file(name) : std::nullopt;
}

void find_pictures_in_view(Guest& guest) {
    find_pictures(guest.game.last_sitting(guest.seat), guest.picture_keys);
}

} // namespace playproof::serve
