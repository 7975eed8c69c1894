#include "layout/page.hpp"

#include "base/text.hpp"

#include <algorithm>

namespace playproof::layout {

bool starts_as_reference(std::string_view expression) {
    const std::size_t end = expression.find_first_of("./");
    return end != std::string_view::npos && end > 0 &&
           std::ranges::all_of(expression.substr(0, end), [](char c) {
               return is_name_char(c) || c == '-' || (c & 0x80) != 0;
           });
}

} // namespace playproof::layout
