#pragma once

#include "face/svg/filters.hpp"

namespace playproof::face {

/// What an SVG would draw. Hidden layers and unused definitions are no part of it.
struct SvgSurvey {
    std::vector<SvgNode*> texts;    ///< `text` and `flowRoot`
    std::vector<SvgNode*> pictures; ///< `image` and `feImage`
    /// The references to parts of other files, and the elements that make them.
    std::vector<std::pair<const SvgNode*, std::string>> outside;
    FilterCost filters;
};

/// Walks the document as librsvg will. Rewrites or reports what is not on the list of what librsvg
/// draws, and throws `too-large` if the drawing would run away.
SvgSurvey survey_svg(SvgDocument& document);

} // namespace playproof::face
