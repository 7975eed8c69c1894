#include "serve/sharing/guest_door.hpp"

#include "base/terminal.hpp"
#include "base/text.hpp"
#include "game/phrasebook.hpp"

#include <fmt/core.h>

namespace playproof::serve {
namespace {

constexpr std::string_view links_start = "/seat/";

/// A page's first load asks for every picture on the table at once.
constexpr double burst_of_a_link = 600, rate_of_a_link = 60;
/// Each of these writes to the disk.
constexpr double cost_of_a_post = 6;
constexpr double burst_of_a_stranger = 60, rate_of_a_stranger = 2;
constexpr int most_open_calls = 128, most_open_questions = 8;
constexpr std::size_t most_strangers_remembered = 4'096;

Reply too_many_requests() {
    return error_reply(429, Code::too_large, "too many requests", "wait a moment");
}

Reply nothing_here() {
    return error_reply(404, Code::not_found, "there is nothing at this address", "");
}

Reply closed_door_page(const Preview* preview) {
    const Game no_game;
    const Phrasebook phrases(preview ? preview->project().game : no_game, "");
    return {
        .status = 404,
        .type = "text/html; charset=utf-8",
        .body = fmt::format(
            R"(<!doctype html><meta name="viewport" content="width=device-width, initial-scale=1">)"
            R"(<title>Playproof</title><body style="margin: 25vh auto 0; padding: 0 24px; )"
            R"(max-width: 26em; text-align: center; color: #1f2a33; background: #ece8df; )"
            R"(font: 17px/1.5 system-ui, sans-serif"><h2>{}</h2><p>{}</p>)",
            escape_markup(phrases.say("This link opens no seat")),
            escape_markup(
                phrases.say("The table may have been closed. Ask the host for a new link."))),
        .is_report = true};
}

/// A failure's own words may name the designer's files, so the guest gets only its code.
Reply discreet(const std::function<Reply()>& work) {
    return reply_or_error([&]() -> Reply {
        std::string fault;
        try {
            return work();
        } catch (const Damaged&) {
            throw;
        } catch (const Failure& failure) {
            const Code code = failure.diagnostic().code;
            constexpr std::array of_the_request{
                Code::bad_request, Code::forbidden,  Code::not_found, Code::not_ready,
                Code::same_name,   Code::stale_move, Code::syntax,    Code::too_large};
            if (std::ranges::count(of_the_request, code) > 0) {
                throw Failure(code, "the request was refused", {}, "");
            }
            fault = failure.what();
        } catch (const std::exception& error) {
            fault = error.what();
        }
        show(stderr, fmt::format("A guest's request failed: {}\n", fault));
        return error_reply(500, Code::internal, "the host's computer could not do that", "");
    });
}

} // namespace

std::string link_to_seat(const std::string& guests_address, const std::string& secret) {
    return fmt::format("{}{}{}/", guests_address, links_start, secret);
}

Reply GuestDoor::answer(const Call& call) {
    const std::string rest =
        call.path.starts_with(links_start) ? call.path.substr(links_start.size()) : "";
    const std::string secret = rest.substr(0, rest.find('/'));
    const std::optional<GuestSeat> seat = games_.find_guest(secret);
    if (!seat) return discreet([&] { return turn_away(call); });
    // A link that has lost its last slash would have the page look for its files a level up.
    if (rest == secret)
        return {.status = 307, .type = "text/plain", .body = "\n", .location = secret + '/'};
    Call below = call;
    below.path = rest.substr(secret.size());
    const int questions = below.path.starts_with("/api/") ? 1 : 0;

    std::unique_lock lock(lock_);
    std::erase_if(visitors_, [](const auto& each) {
        return each.second.open_calls == 0 &&
               each.second.allowance.idle_time() > std::chrono::hours(24);
    });
    Visitor& visitor =
        visitors_.try_emplace(secret, Visitor{{burst_of_a_link, rate_of_a_link}}).first->second;
    if (!visitor.allowance.spend(call.method == "POST" ? cost_of_a_post : 1) ||
        visitor.open_calls == most_open_calls ||
        visitor.open_questions + questions > most_open_questions) {
        return too_many_requests();
    }
    ++visitor.open_calls;
    visitor.open_questions += questions;
    lock.unlock();
    Reply reply = discreet([&] { return answer_seat(*seat, secret, below, visitor); });
    lock.lock();
    --visitor.open_calls;
    visitor.open_questions -= questions;
    return reply;
}

Reply GuestDoor::turn_away(const Call& call) {
    {
        const std::scoped_lock lock(lock_);
        if (strangers_.size() == most_strangers_remembered) strangers_.clear();
        const auto stranger =
            strangers_.try_emplace(call.from, burst_of_a_stranger, rate_of_a_stranger);
        if (!stranger.first->second.spend(1)) return too_many_requests();
    }
    if (call.method != "GET" || call.path.find("/api/") != std::string::npos) return nothing_here();
    return closed_door_page(games_.latest().get());
}

Reply GuestDoor::answer_seat(const GuestSeat& seat, const std::string& secret, const Call& call,
                             Visitor& visitor) {
    if (auto file = guests_page_file(call.path.substr(1)); file && call.method == "GET")
        return *file;
    if (!seat.game) throw Failure(Code::not_ready, "the table cannot be resumed yet", {}, "");
    Guest guest{*seat.game, seat.seat, secret};
    if (const auto key = match_path("/pictures/*.png", call.path); key && call.method == "GET") {
        return picture(guest, {call, *key}, visitor);
    }
    std::optional<Reply> reply = answer_guest_route(guest, call);
    const std::scoped_lock lock(lock_);
    visitor.picture_keys.merge(guest.picture_keys);
    return reply ? std::move(*reply) : nothing_here();
}

Reply GuestDoor::picture(Guest& guest, const Parameters& given, Visitor& visitor) {
    const std::string& key = given.subject();
    const std::int64_t dpi = given.whole("dpi", 10, 600, 100);
    std::unique_lock lock(lock_);
    const bool was_shown = visitor.picture_keys.contains(key);
    lock.unlock();
    // After a restart, a page may ask for a picture before it asks for the table again.
    if (!was_shown) find_pictures_in_view(guest);
    if (!was_shown && !guest.picture_keys.contains(key)) return nothing_here();
    std::optional<std::string> png = pictures_.png(key, dpi);
    return png ? Reply{200, "image/png", std::move(*png), true} : nothing_here();
}

} // namespace playproof::serve
