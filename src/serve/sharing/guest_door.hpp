#pragma once

#include "serve/sharing/allowance.hpp"
#include "serve/sharing/guest_pictures.hpp"
#include "serve/sharing/guest_routes.hpp"

namespace playproof::serve {

/// The address of the seat that the secret opens, below the address that guests reach.
std::string link_to_seat(const std::string& guests_address, const std::string& secret);

/// Answers all that comes to the guests' port. Only the secret in a link counts here, and never
/// where a call comes from, since a tunnel's calls come from loopback. Any thread may call it.
class GuestDoor {
public:
    GuestDoor(OpenGames& games, PreviewCache& previews) : games_(games), pictures_(previews) {}

    /// Never throws, and no error that it gives tells of the designer's files.
    Reply answer(const Call& call);

private:
    /// What one link has asked for and been shown.
    struct Visitor {
        RequestAllowance allowance;
        int open_calls = 0, open_questions = 0; ///< all of them, and those about the game
        std::set<std::string> picture_keys;
    };

    Reply turn_away(const Call& call);
    Reply answer_seat(const GuestSeat& seat, const std::string& secret, const Call& call,
                      Visitor& visitor);
    Reply picture(Guest& guest, const Parameters& given, Visitor& visitor);

    OpenGames& games_;
    GuestPictures pictures_;
    std::mutex lock_;                         ///< guards the members below, and every Visitor
    std::map<std::string, Visitor> visitors_; ///< by secret
    std::map<std::string, RequestAllowance> strangers_; ///< by address
};

} // namespace playproof::serve
