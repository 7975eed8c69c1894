#pragma once

#include "layout/composer.hpp"

namespace playproof::layout {

/// A fault in what an element drew, placed at the field that it shows or else at the element.
/// Nothing if the element allows it.
std::optional<Diagnostic> finding_at(const Origin& origin, Severity severity, Code code,
                                     std::string message, std::string hint);

/// `field "text"`, or else `element "title"`.
std::string subject_of(const Origin& origin);
/// The language that a face is printed in.
std::string language_of(const Game& game, const FaceRequest& request);
/// Records in a finding's context and details which card, side and language it is about.
void name_the_card(Diagnostic& finding, const Game& game, const FaceRequest& request);
/// A face's finding as it is reported. The face keeps its message without the card's title, so that
/// one fault reads the same on every card that has it.
Diagnostic with_card_title(Diagnostic finding, const FaceRequest& request);

/// "needs a width of 4.03 mm and has 4 mm", with as many decimals as tell the two apart.
std::string shortfall(Size needed, Size room, bool is_too_wide);

/// "5.5 pt".
std::string in_points(Length size);

} // namespace playproof::layout
