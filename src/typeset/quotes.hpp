#pragma once

#include "typeset/rich_text.hpp"

namespace playproof::typeset {

/// Replaces straight quotes with those of the language, and apostrophes with curled ones.
void curl_quotes(RichText& text, const std::string& language);

} // namespace playproof::typeset
