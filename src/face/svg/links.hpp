#pragma once

#include "face/svg/survey.hpp"
#include "face/svg/svg.hpp"

namespace playproof::face {

/// The files that an SVG names, and the pictures that it holds.
class SvgLinks {
public:
    /// Throws a Failure for a file that is missing, damaged or outside the SVG's folder.
    explicit SvgLinks(SvgDocument& document);

    const std::string& style_sheets() const { return style_sheets_; }
    const std::vector<std::uint64_t>& fingerprints() const { return fingerprints_; }
    /// Embeds as a PNG each picture that librsvg would drop or show in wrong colours, and adds to
    /// `picture` what the SVGs within it need.
    void check_shown(const SvgSurvey& survey, SvgPicture& picture);

private:
    fs::path folder() const;
    /// Nothing if it is outside the folder.
    std::optional<fs::path> file_of(std::string_view href) const;
    void add_file(std::string_view href, bool is_drawing = false);
    void add_files_in(SvgNode& node);
    /// Makes a link that only Windows would follow name its file exactly, as librsvg needs.
    void respell_link(SvgNode& node);
    void check_picture(SvgNode& image, SvgPicture& picture);
    void check_inner_svg(SvgNode& image, const fs::path& path, std::string text,
                         SvgPicture& picture);

    SvgDocument& document_;
    std::string style_sheets_;
    std::vector<std::uint64_t> fingerprints_;
    std::map<fs::path, std::uint64_t> files_;
    /// What each file's link becomes; empty where it stays.
    std::map<std::string, std::string> replaced_;
    double pixels_ = 0;
    std::size_t added_bytes_ = 0;
};

} // namespace playproof::face
