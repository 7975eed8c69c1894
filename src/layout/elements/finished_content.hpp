#pragma once

#include "layout/compose/block.hpp"

namespace playproof::layout {

/// The card in a PDF that this face is, if it is one.
std::unique_ptr<Content> pdf_card_content(const Attributes& attributes);
/// A picture as the whole face, with the bleed that it lacks made. Null for one that can simply
/// cover the face, or must: a note then says what that cuts off.
std::unique_ptr<Content> finished_content(const Attributes& attributes, const PicturePtr& picture);

} // namespace playproof::layout
