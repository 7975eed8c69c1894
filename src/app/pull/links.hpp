#pragma once

#include "base/place.hpp"

namespace playproof::app {

/// The address of the file behind a link that shares it: on Google Sheets, Google Drive, Dropbox or
/// GitHub. Any other address stays as it is. A Google sheet comes in the format that `ending`
/// names, such as ".csv"; if it has no such format, this throws a Failure.
std::string download_address(std::string_view typed, std::string_view ending,
                             const Place& typed_at = {});

} // namespace playproof::app
