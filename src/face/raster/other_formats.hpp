#pragma once

#include "base/place.hpp"

namespace playproof::face {

/// The Failure for a file that is no picture that we read. It names the format if it can.
[[noreturn]] void refuse_other_format(const fs::path& path, const Place& named_at,
                                      std::string_view bytes);

} // namespace playproof::face
