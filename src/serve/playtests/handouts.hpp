#pragma once

#include "layout/composer.hpp"

// What the kit hands to playtesters on paper, made for their screens. An empty language is the
// game's first.

namespace playproof::serve {

/// Each question's "text", and for a rating the words for its "low" and "high" ends.
Value feedback_form_for_screens(layout::Composer& composer, const std::string& language);
/// On pages so narrow that a phone shows their text at its printed size.
std::vector<face::FacePtr> rulebook_for_phones(layout::Composer& composer,
                                               const std::string& language);

} // namespace playproof::serve
