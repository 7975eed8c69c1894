#pragma once

// A field names a picture as a file, as a picture inside its workbook, or by an address whose
// local copy `playproof pull` keeps.

#include "game/card.hpp"

namespace playproof {

/// Whether it is one http or https address.
bool is_address(std::string_view text);
/// The file that was typed, from the folder of the file where it was. An address stays as it is.
fs::path picture_file(const Place& typed_at, std::string_view typed);
/// Where the copy of the picture at an address is kept, from the game's folder.
fs::path pulled_picture(std::string_view address);

/// Whether the field stands for a picture, in any of the three ways.
bool shows_picture(const Field& field);
/// Whether its picture is in the workbook, or is a file that exists.
bool picture_is_at_hand(const Field& field);

} // namespace playproof
