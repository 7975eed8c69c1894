#pragma once

#include "base/key.hpp"

namespace playproof::kit {

/// The keys of `[print.sell_sheet]`.
extern const KeySet sell_sheet_keys;

} // namespace playproof::kit
