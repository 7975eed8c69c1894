#pragma once

#include "spreadsheet/read_context.hpp"

namespace playproof::spreadsheet {

/// A text table as UTF-8. An older encoding is named, with how a few words read in the others.
SourcePtr decode_table(std::string_view bytes, ReadContext& context);

} // namespace playproof::spreadsheet
