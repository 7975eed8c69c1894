#pragma once

#include "spreadsheet/read_context.hpp"

#include <functional>

namespace playproof::spreadsheet {

/// An element's start. Names are without their namespace prefix.
class XmlTag {
public:
    XmlTag(std::string_view name, const char** attributes) : name_(name), attributes_(attributes) {}

    std::string_view name() const { return name_; }
    /// Empty when absent.
    std::string_view operator[](std::string_view attribute) const;
    /// A whole number from 0 up, cut to `most`.
    int number(std::string_view attribute, int absent, int most) const;

private:
    std::string_view name_;
    const char** attributes_;
};

struct XmlEvents {
    std::function<void(const XmlTag&)> open;
    std::function<void(std::string_view text)> text;
    std::function<void(std::string_view name)> close;
};

/// Builds no tree, so memory does not grow with the number of elements. Events may throw.
void read_xml(std::string_view xml, const XmlEvents& events, const ReadContext& context);

} // namespace playproof::spreadsheet
