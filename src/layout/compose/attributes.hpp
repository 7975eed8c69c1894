#pragma once

#include "layout/compose/scope.hpp"
#include "layout/values.hpp"

namespace playproof::layout {

/// One element's keys, as they come out for one card. A value that does not suit its key is
/// reported. It then reads as the key's default, as an absent one does.
class Attributes {
public:
    Attributes(Scope& scope, const Element& element, const Attributes* column);

    Scope& scope() const { return scope_; }
    const Element& element() const { return element_; }
    const std::shared_ptr<Origin>& origin() const { return origin_; }

    /// Its own, or else one handed down.
    const Node* node(std::string_view key) const;
    bool has_own(std::string_view key) const { return element_.keys.find(declared(key).name); }

    Traced traced(std::string_view key) const;
    Value value(std::string_view key) const { return traced(key).value; }
    std::string word(std::string_view key) const;
    /// For a key that has a default.
    double number(std::string_view key) const { return read_number(value(key)).value(); }
    /// `%` is of `whole`.
    std::optional<Length> length(std::string_view key, Length whole) const;
    SizeRange size() const;
    /// With its texture, if it names one that can be read.
    std::optional<Paint> paint(std::string_view key) const;
    /// Where a path in a key's value leads: from the file of the field that it is, or the layout's.
    fs::path picture_path(std::string_view key, const Traced& typed) const;
    /// For a fault in a key's value: at the key, or at the field that the value is.
    Origin origin_of(std::string_view key, const Traced& typed = {}) const;
    /// The picture at that path. Null if it cannot be read, which is reported at the key.
    PicturePtr picture(std::string_view key, const Traced& typed) const;
    /// How much of the spare room goes before the content, by "align" or "valign".
    double share_before(std::string_view key, double otherwise) const;

    /// Makes the field that a value came from the subject of this element's findings.
    void attribute_to(const Traced& traced) const;

private:
    const Key& declared(std::string_view key) const { return element_.type->keys.at(key); }

    Scope& scope_;
    const Element& element_;
    const Attributes* column_; ///< the column or stack that it is in, which hands down alignment
    std::shared_ptr<Origin> origin_;
};

/// 0 for "left" and "top", 1 for "right" and "bottom".
double share_before(std::string_view alignment, double otherwise);

} // namespace playproof::layout
