#pragma once

// Text that does not run straight across its box.

#include "layout/compose/block.hpp"
#include "layout/compose/text_setter.hpp"

namespace playproof::layout {

/// One line that follows the element's `along`.
std::unique_ptr<Content> curved_text(const Attributes& attributes, TextSetter setter,
                                     Paragraph paragraph);

/// The same lines, turned to run down the box from its right.
std::unique_ptr<Content> vertical_text(std::unique_ptr<Content> lines);

} // namespace playproof::layout
