#include "base/deflate.hpp"
#include "base/files/outside_files.hpp"
#include "base/files/read_file.hpp"
#include "face/pdf/pdf_part.hpp"
#include "kit/changes/release_notes.hpp"
#include "kit/changes/sheet_spots.hpp"
#include "kit/drawing/drawing.hpp"

#include <map>

namespace playproof::kit {
namespace {

constexpr std::size_t largest_earlier_sheets = 256 * mebibyte;

/// Null if no folder has that very file.
std::shared_ptr<face::PdfFile> open_sheets(const SheetSpot& spot,
                                           const std::vector<fs::path>& folders) {
    const NotTheGames ours;
    for (const fs::path& folder : folders) {
        const fs::path path = folder / spot.file;
        try {
            if (crc32_of(read_bytes(path, {}, largest_earlier_sheets)) == spot.checksum)
                return std::make_shared<face::PdfFile>(path, Place());
        } catch (const Failure&) {
            continue; // the notes say that no picture was kept
        }
    }
    return nullptr;
}

/// Null if the spot is not on a page of the file.
face::FacePtr face_at(const std::shared_ptr<face::PdfFile>& file, const SheetSpot& spot,
                      const Shape& shape) try {
    if (spot.page < 1 || spot.page > file->page_count() ||
        !face::lies_inside(spot.box, file->page(spot.page)->whole().grown(1_mm)))
        return nullptr;
    const Size lying = spot.box.size();
    const Size size = spot.degrees % 180 == 0 ? lying : lying.turned();
    const face::PicturePtr picture = face::picture_of_part(
        {{.file = file, .page = spot.page, .card = spot.box, .drops_cut_marks = true}, spot.box});
    face::GroupItem upright{{{face::ImageItem{picture, sheet::whole(lying)}}},
                            centred_on(lying, sheet::whole(size).centre(), -spot.degrees)};
    return std::make_shared<const face::Face>(face::Face{size, shape, {{std::move(upright)}}});
} catch (const Failure&) {
    return nullptr;
}

} // namespace

void cut_from_earlier_sheets(const Game& game, const std::vector<fs::path>& folders,
                             const std::vector<CardChangeNote*>& notes) {
    std::map<std::pair<std::string, std::uint32_t>, std::shared_ptr<face::PdfFile>> files;
    for (CardChangeNote* note : notes) {
        if (!note->was || (note->old_face && !note->is_redrawn)) continue;
        const bool is_back = note->back_differs && !note->front_differs;
        const auto spot = parse_sheet_spot(is_back ? note->was->back_at : note->was->front_at);
        if (!spot) continue;
        const auto [file, is_new] = files.try_emplace({spot->file, spot->checksum});
        if (is_new) file->second = open_sheets(*spot, folders);
        const Deck* deck = game.deck(note->was->deck);
        const Shape shape = !deck     ? Shape(Shape::card)
                            : is_back ? deck->shape.mirrored()
                                      : deck->shape;
        if (auto face = file->second ? face_at(file->second, *spot, shape) : nullptr) {
            note->old_face = std::move(face);
            note->is_redrawn = false;
        }
    }
}

} // namespace playproof::kit
