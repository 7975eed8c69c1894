#pragma once

#include "layout/compose/text_resolver.hpp"

namespace playproof::layout {

/// The wording in this language of a text that a layout itself holds, such as "Cost: {cost}".
/// Nothing if it is to print as typed, which is reported if `may_be_foreign` and it has words.
std::optional<std::string> reworded(const std::string& typed, const Origin& at,
                                    const FaceRequest& request, TextResolver& resolver,
                                    bool may_be_foreign);

} // namespace playproof::layout
