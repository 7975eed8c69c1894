#pragma once

#include "pdf/press_document.hpp"
#include "render/png.hpp"

namespace playproof::exports {

/// Gives all black text a colour by which `Separation::inks_of` knows it.
void mark_black_text(face::Items& items);

/// Turns colours and faces into four inks for one press: at most 240% in all, black text in K
/// alone, and other black as the rich 60/40/40/100. CMYK pictures keep their own inks, within that
/// total. Any thread may use it.
class Separation {
public:
    /// Without a file, a CMYK profile that is installed. Throws a Failure if there is none to use.
    explicit Separation(const std::optional<fs::path>& profile_file);

    const std::string& profile() const { return profile_; }
    const std::string& condition() const { return condition_; }
    pdf::Inks inks_of(const face::Colour& colour) const;
    pdf::InkPicture separate(render::Painter& painter, const face::Face& face, double dpi,
                             Length bleed) const;

private:
    std::string profile_;
    std::string condition_;
    std::shared_ptr<void> transform_;
};

} // namespace playproof::exports
