#pragma once

#include "serve/open_games.hpp"

#include <set>

// What a seat's link opens. Every address here is below the link, and nothing here leads to the
// designer's routes.

namespace playproof::serve {

/// The caller of a guest's route, whose secret has been checked.
struct Guest {
    OpenGame& game;
    int seat = 1;
    std::string secret;
    /// Of the pictures that the reply refers to.
    std::set<std::string> picture_keys;
};

/// For a path from "/api/" on. Nothing if there is no such route.
std::optional<Reply> answer_guest_route(Guest& guest, const Call& call);
/// The guest's page for an empty name, or a file that the page needs.
std::optional<Reply> guests_page_file(const std::string& name);
/// Adds those of the seat's table as it is now to `picture_keys`.
void find_pictures_in_view(Guest& guest);

} // namespace playproof::serve
