#include "face/pdf/resources.hpp"

#include "base/deflate.hpp"
#include "base/files/read_file.hpp"
#include "base/fingerprint.hpp"

#include <algorithm>
#include <cmath>

namespace playproof::face {
namespace {

constexpr int deepest_resource = 40;
constexpr std::size_t most_kept_form_bytes = 4 * mebibyte;
constexpr double last_character_code = 65'535;

unsigned character_code(const PdfObject& number) {
    return static_cast<unsigned>(std::clamp(number_of(number), 0.0, last_character_code));
}

/// /W lists "first [width width...]" and "first last width".
void read_wide_widths(PdfFont& font, const PdfObject& descendant) {
    font.usual_width = number_of(entry_of(descendant, "/DW"), 1000) / 1000;
    std::vector<PdfObject> list = items_of(entry_of(descendant, "/W"));
    std::size_t left = 2 * static_cast<std::size_t>(last_character_code);
    for (std::size_t at = 0; at + 1 < list.size(); at += 2) {
        unsigned code = character_code(list[at]);
        for (const PdfObject& width : items_of(list[at + 1]))
            font.widths[code++] = number_of(width) / 1000;
        if (list[at + 1].isArray() || at + 2 == list.size()) continue;
        for (const unsigned last = character_code(list[at + 1]); code <= last && left > 0; --left)
            font.widths[code++] = number_of(list[at + 2]) / 1000;
        ++at;
    }
}

PdfFont measured_font(const PdfObject& object) {
    PdfFont font;
    if (const auto wide = items_of(entry_of(object, "/DescendantFonts")); !wide.empty()) {
        font.has_two_byte_codes = true;
        font.is_vague = !entry_of(object, "/Encoding").isNameAndEquals("/Identity-H");
        if (!font.is_vague) read_wide_widths(font, wide.front());
        return font;
    }
    const std::vector<PdfObject> matrix = items_of(entry_of(object, "/FontMatrix"));
    const std::vector<PdfObject> box = items_of(entry_of(object, "/FontBBox"));
    const double unit = matrix.size() == 6 ? number_of(matrix[0]) : 0.001;
    if (matrix.size() == 6 && box.size() == 4) {
        font.height = std::abs((number_of(box[3]) - number_of(box[1])) * number_of(matrix[3]));
    }
    unsigned code = character_code(entry_of(object, "/FirstChar"));
    for (const PdfObject& width : items_of(entry_of(object, "/Widths")))
        font.widths[code++] = number_of(width) * unit;
    font.is_vague = font.widths.empty() || font.height == 0;
    return font;
}

} // namespace

PdfResources::PdfResources(const PdfObject& catalogue) {
    const PdfObject layers = entry_of(catalogue, "/OCProperties");
    const PdfObject opening = entry_of(layers, "/D");
    const bool starts_off = entry_of(opening, "/BaseState").isNameAndEquals("/OFF");
    for (const PdfObject& layer :
         items_of(starts_off ? entry_of(layers, "/OCGs") : entry_of(opening, "/OFF")))
        hidden_.insert(layer.getObjectID());
    for (const PdfObject& layer : items_of(entry_of(opening, "/ON")))
        hidden_.erase(layer.getObjectID());
}

std::uint64_t PdfResources::look_of(const PdfObject& given, int depth) {
    PdfObject object = given;
    const int id = object.getObjectID();
    // Until it is known, an object that leads back to itself is told by its number.
    if (id != 0 && !looks_.try_emplace(id, id).second) return looks_[id];
    if (depth > deepest_resource) return static_cast<std::uint64_t>(id);
    Fingerprint look;
    if (object.isStream()) {
        const auto data = object.getRawStreamData();
        look.add(crc32_of(view_of(*data))).add(adler32_of(view_of(*data))).add(data->getSize());
        object = object.getDict();
    }
    if (object.isDictionary()) {
        for (const auto& [key, value] : object.getDictAsMap()) {
            if (key != "/Parent" && key != "/Name") look.add(key).add(look_of(value, depth + 1));
        }
    } else if (object.isArray()) {
        for (const PdfObject& item : items_of(object)) look.add(look_of(item, depth + 1));
    } else {
        look.add(object.unparseResolved());
    }
    if (id != 0) looks_[id] = look.number();
    return look.number();
}

std::shared_ptr<const PdfFont> PdfResources::font(const PdfObject& object) {
    const std::uint64_t look = look_of(object);
    std::shared_ptr<const PdfFont>& known = fonts_[look];
    if (known) return known;
    PdfFont font = measured_font(object);
    font.look = look;
    return known = std::make_shared<const PdfFont>(std::move(font));
}

std::shared_ptr<const Operators> PdfResources::form(const PdfObject& object) {
    if (const auto known = forms_.find(object.getObjectID()); known != forms_.end())
        return known->second;
    if (form_bytes_ > most_kept_form_bytes) {
        forms_.clear();
        form_bytes_ = 0;
    }
    auto read = std::make_shared<const Operators>(read_operators(object));
    form_bytes_ += read->text.size();
    return forms_[object.getObjectID()] = std::move(read);
}

bool PdfResources::is_hidden(const PdfObject& layer) const {
    if (hidden_.empty()) return false;
    const auto is_off = [&](const PdfObject& each) { return hidden_.contains(each.getObjectID()); };
    const PdfObject members = entry_of(layer, "/OCGs");
    const std::vector<PdfObject> several = items_of(members);
    return is_off(layer) || is_off(members) ||
           (!several.empty() && std::ranges::all_of(several, is_off));
}

} // namespace playproof::face
