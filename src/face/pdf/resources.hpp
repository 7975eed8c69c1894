#pragma once

#include "face/pdf/operators.hpp"

#include <map>
#include <set>

namespace playproof::face {

/// As much of a font as tells where its text lies, in ems.
struct PdfFont {
    std::uint64_t look = 0;
    bool has_two_byte_codes = false;
    bool is_vague = true; ///< its widths are a guess
    double usual_width = 0.5;
    double height = 1;
    std::map<unsigned, double> widths;
};

/// What the pages of one file share, each worked out once.
class PdfResources {
public:
    explicit PdfResources(const PdfObject& catalogue);

    /// The same for objects of the same content, however often the file repeats it.
    std::uint64_t look_of(const PdfObject& object, int depth = 0);
    std::shared_ptr<const PdfFont> font(const PdfObject& object);
    std::shared_ptr<const Operators> form(const PdfObject& object);
    /// Whether it names a layer that is off when the file is opened.
    bool is_hidden(const PdfObject& layer) const;

private:
    std::map<int, std::uint64_t> looks_;
    std::map<std::uint64_t, std::shared_ptr<const PdfFont>> fonts_;
    std::map<int, std::shared_ptr<const Operators>> forms_;
    std::size_t form_bytes_ = 0;
    std::set<int> hidden_;
};

} // namespace playproof::face
