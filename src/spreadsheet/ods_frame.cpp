#include "spreadsheet/ods_frame.hpp"

#include "spreadsheet/ods_styles.hpp"

#include <glib.h>

namespace playproof::spreadsheet {
namespace {

std::string from_base64(std::string text) {
    gsize size = 0;
    if (text.size() > 1) g_base64_decode_inplace(text.data(), &size);
    text.resize(size);
    return text;
}

} // namespace

void OdsFrames::open(const XmlTag& tag, int row, int column) {
    const std::string_view name = tag.name();
    if (name == "frame") {
        open_ = {row,
                 column,
                 ods_points(tag["x"]),
                 ods_points(tag["y"]),
                 ods_points(tag["width"]),
                 ods_points(tag["height"])};
    }
    if (!open_) return;
    if (name.starts_with("object")) open_->is_chart = true;
    // Any image after the first is a stand-in for programs that cannot read that one.
    in_bytes_ = name == "binary-data" && open_->images == 1;
    if (name != "image" || ++open_->images > 1) return;
    std::string_view link = tag["href"];
    // A zipped file counts as a folder, so what lies beside it is one level up.
    const bool is_beside = is_zipped_ && link.starts_with("../");
    if (is_zipped_ && !is_beside && link.find(':') == std::string_view::npos) {
        open_->source.part = link.substr(link.starts_with("./") ? 2 : 0);
    } else {
        open_->source.link = link_as_typed(link.substr(is_beside ? 3 : 0));
    }
}

void OdsFrames::add(std::string_view text) {
    if (in_bytes_ && open_) open_->source.bytes += text;
}

void OdsFrames::close(std::string_view name) {
    in_bytes_ = false;
    if (name != "frame" || !open_) return;
    if (open_->images > 0 && !open_->is_chart) frames_.push_back(std::move(*open_));
    open_.reset();
}

void OdsFrames::hand_over(WorkbookPictures& pictures) {
    for (Frame& frame : frames_) {
        const bool is_on_page = frame.row == 0;
        const double x = is_on_page ? frame.x : columns.position(frame.column, frame.x);
        const double y = is_on_page ? frame.y : rows.position(frame.row, frame.y);
        frame.source.bytes = from_base64(std::move(frame.source.bytes));
        pictures.add({rows.index_under(y, frame.height), columns.index_under(x, frame.width),
                      std::move(frame.source)});
    }
    frames_.clear();
}

} // namespace playproof::spreadsheet
