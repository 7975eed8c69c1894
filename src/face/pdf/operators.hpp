#pragma once

#include "face/pdf/qpdf.hpp"

#include <cstdint>
#include <span>

namespace playproof::face {

/// The content of a page or a form, taken apart.
struct Operators {
    struct Operand {
        enum class Kind : std::uint8_t { number, name, string };

        Kind kind = Kind::number;
        std::uint32_t begin = 0, size = 0; ///< of a name or string, in `values`
        double number = 0;
    };

    struct Operator {
        std::uint32_t code = 0;             ///< its letters, as `code_of` packs them
        std::uint32_t begin = 0, end = 0;   ///< in `text`, with its operands
        std::uint32_t first = 0, count = 0; ///< of `operands`; arrays are flattened
    };

    std::string text, values;
    std::vector<Operand> operands;
    std::vector<Operator> all;

    std::span<const Operand> operands_of(const Operator& each) const {
        return std::span(operands).subspan(each.first, each.count);
    }
    std::string_view value_of(const Operand& operand) const {
        return std::string_view(values).substr(operand.begin, operand.size);
    }
};

constexpr std::uint32_t code_of(std::string_view letters) {
    std::uint32_t code = 0;
    for (const char letter : letters.substr(0, 4))
        code = code << 8U | static_cast<unsigned char>(letter);
    return code;
}

/// Of a page, or of a form. An inline image is one operator, "EI".
Operators read_operators(PdfObject owner);

} // namespace playproof::face
