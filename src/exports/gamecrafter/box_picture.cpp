#include "exports/gamecrafter/box_picture.hpp"

#include "exports/face_files.hpp"
#include "kit/drawing/drawing.hpp"
#include "pdf/image_data.hpp"

namespace playproof::exports {
namespace {

constexpr Length vendor_pixel = 1_in / vendor_dpi;

/// Panels round a main one.
class BoxSheet {
public:
    BoxSheet(const kit::Kit& kit, const kit::PrintList& entries, const BoxPicture& plan)
        : size_{vendor_pixel * plan.width, vendor_pixel * plan.height},
          main_{vendor_pixel * plan.left, vendor_pixel * plan.top, vendor_pixel * plan.across,
                vendor_pixel * plan.down},
          depth_(vendor_pixel * plan.depth),
          faces_(kit::box_faces(kit, entries, main_.size(), depth_)) {}

    void add_front() { add_cross(faces_.front, faces_.left, faces_.right, 0); }
    /// From behind, the sides change places and the ends are upside down.
    void add_back() { add_cross(faces_.back, faces_.right, faces_.left, 180); }
    void add_back_beside() { add(faces_.back, {main_.width + depth_, {}}); }

    face::FacePtr face() const {
        face::Face sheet{size_, Shape::oblong};
        sheet.items.push_back(
            {face::ShapeItem{face::Path::rectangle(sheet.trim().grown(1_mm)), flap_colour()}});
        // Every bleed goes beneath every panel, so that it shows only on flaps and offcuts.
        for (const Length bleed : {face::full_bleed, Length()}) {
            for (face::FaceItem panel : panels_) {
                panel.bleed = bleed;
                sheet.items.push_back({std::move(panel)});
            }
        }
        return std::make_shared<const face::Face>(std::move(sheet));
    }

private:
    void add_cross(const face::FacePtr& main, const face::FacePtr& left, const face::FacePtr& right,
                   double ends_turned) {
        const Length across = (main_.width + depth_) / 2;
        const Length down = (main_.height + depth_) / 2;
        add(faces_.top, {{}, -down}, ends_turned);
        add(faces_.bottom, {{}, down}, ends_turned);
        add(left, {-across, {}});
        add(right, {across, {}});
        add(main, {});
    }

    /// `from_main` is between their middles.
    void add(const face::FacePtr& panel, Point from_main, double degrees = 0) {
        const Point middle{main_.centre().x + from_main.x, main_.centre().y + from_main.y};
        panels_.push_back({panel, kit::centred_on(panel->size, middle, degrees)});
    }

    /// That of the top's corner, which the flap beside it carries on.
    face::Colour flap_colour() const {
        render::Painter painter;
        const render::Surface top = render::rasterise(painter, *faces_.top, {.dpi = 30});
        return face::Colour::rgb(pdf::pixels_of(top.get()).front());
    }

    Size size_;
    Rect main_;
    Length depth_;
    kit::BoxFaces faces_;
    std::vector<face::FaceItem> panels_;
};

} // namespace

face::FacePtr tuck_box_picture(const kit::Kit& kit, const kit::PrintList& entries,
                               const BoxPicture& plan) {
    BoxSheet sheet(kit, entries, plan);
    sheet.add_front();
    sheet.add_back_beside();
    return sheet.face();
}

face::FacePtr lid_picture(const kit::Kit& kit, const kit::PrintList& entries,
                          const BoxPicture& plan) {
    BoxSheet sheet(kit, entries, plan);
    sheet.add_front();
    return sheet.face();
}

face::FacePtr base_picture(const kit::Kit& kit, const kit::PrintList& entries,
                           const BoxPicture& plan) {
    BoxSheet sheet(kit, entries, plan);
    sheet.add_back();
    return sheet.face();
}

} // namespace playproof::exports
