#pragma once

#include "spreadsheet/sheet_axis.hpp"
#include "spreadsheet/sheet_pictures.hpp"
#include "spreadsheet/xml.hpp"

namespace playproof::spreadsheet {

/// Gathers the pictures of one ods sheet from the drawings in its cells and on its page.
class OdsFrames {
public:
    explicit OdsFrames(bool is_zipped) : is_zipped_(is_zipped) {}

    /// An element of a drawing that is anchored to that cell, or to the page if the row is 0.
    void open(const XmlTag& tag, int row, int column);
    void add(std::string_view text);
    void close(std::string_view name);
    /// Once the sizes of all rows and columns are known.
    void hand_over(WorkbookPictures& pictures);
    std::size_t count() const { return frames_.size(); }

    SheetAxis rows{12.8}, columns{64};

private:
    struct Frame {
        int row = 0, column = 0;
        double x = 0, y = 0, width = 0, height = 0;
        PictureSource source;
        int images = 0;
        bool is_chart = false;
    };

    bool is_zipped_;
    std::vector<Frame> frames_;
    std::optional<Frame> open_;
    bool in_bytes_ = false;
};

} // namespace playproof::spreadsheet
