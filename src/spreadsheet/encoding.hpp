#pragma once

#include "spreadsheet/read_context.hpp"

namespace playproof::spreadsheet {

/// A text table as UTF-8. An older encoding is reported; where it cannot be told, the file is
/// refused, and the likeliest reading is returned so that other problems show in the same run.
SourcePtr decode_table(std::string_view bytes, ReadContext& context);

} // namespace playproof::spreadsheet
