#pragma once

#include "face/pdf/page_content.hpp"

namespace playproof::face {

/// Lines up to this wide may be cut marks.
constexpr Length widest_rule = 0.6_mm;

// Each takes a path on the page, and gives marks that lack their colour and cropping.
std::vector<Mark> marks_of_fill(const Path& path);
std::vector<Mark> marks_of_stroke(const Path& path, Length width);
/// The whole path as one mark.
Mark mark_of_path(const Path& path);

} // namespace playproof::face
