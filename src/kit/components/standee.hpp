#pragma once

#include "kit/print_list.hpp"

namespace playproof::kit {

/// What is cut out for a standee: a strip in which its back and front meet at the head, and then
/// its base, if it has one. Each is a rectangle, printed on one side.
PrintList standee_pieces(const Kit& kit, const PrintEntry& figure);

} // namespace playproof::kit
