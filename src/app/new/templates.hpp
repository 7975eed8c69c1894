#pragma once

#include "app/new/from_spreadsheet.hpp"

namespace playproof::app {

/// The files of one of `template_names`. Throws a Failure for any other name.
std::vector<NewFile> files_of_template(std::string_view name);

} // namespace playproof::app
