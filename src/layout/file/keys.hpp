#pragma once

#include "base/key.hpp"

namespace playproof::layout {

/// The forms of an element's keys. Any of them may also be a string with `{...}`, and is then
/// checked for each card.
namespace form {
using namespace playproof::form;
/// `content` is what an element shows, and may be empty. A string is an `expression` without
/// braces.
extern const Form name, content, expression, choice, choices, number, positive, fraction, length,
    lengths, sides, box, size, colour, paint, points, path, view, ids, curve, features, mask, blur,
    halo, focus, zoom, recolouring;
} // namespace form

extern const KeySet layout_file_keys, box_keys, size_keys, gradient_keys, halo_keys;
/// Those of every element. From `mask` on they are its effects, and from `shape` on they describe
/// its panel.
extern const KeySet common_keys;
/// Those that `[style]` and groups hand down.
extern const KeySet style_keys;

/// Whether the value has the key's form, and is among its choices if it has any.
bool suits(const Key& key, const Value& value);
/// Whether a card may give it nothing, and that be no slip.
bool may_be_empty(const Key& key);
/// What to write instead of a value that does not suit.
std::string hint_for(const Key& key, const Value& value);

} // namespace playproof::layout
