#pragma once

#include "play/names.hpp"
#include "play/story.hpp"

namespace playproof::play {

/// A step of a story as a sentence, or as a heading for a round or a rule. Empty if another step's
/// sentence has said it.
std::string tell(const Names& names, const Step& step);
/// Going by its name.
bool is_for_discards(const table::ZoneSpec& zone);
/// "3", or "yes" or "no" for a flag.
std::string counter_value(const Names& names, const table::CounterSpec& counter,
                          std::int64_t value);
/// "Choose 3: 1 so far." Empty unless several are to be picked.
std::string how_many(const Names& names, const table::Picking& picking);

} // namespace playproof::play
