#include "spreadsheet/xlsx_pictures.hpp"

#include "base/text.hpp"
#include "spreadsheet/xml.hpp"

#include <algorithm>

namespace playproof::spreadsheet {
namespace {

PictureSource source_in(const Relations& relations, std::string_view id) {
    const auto found = relations.by_id.find(id);
    if (found == relations.by_id.end()) return {};
    const Relations::Target& target = found->second;
    if (!target.is_external) return {.part = target.name};
    return {.link = link_as_typed(target.name)};
}

/// A cell's `vm` leads through four lists to a picture: value metadata, rich value blocks, rich
/// values, and their relations.
class RichValues {
public:
    RichValues(Archive& archive, ReadContext& context) : archive_(archive), context_(context) {}

    std::vector<std::optional<PictureSource>> read() {
        const std::string relations_part = "xl/richData/richValueRel.xml";
        if (!archive_.has(relations_part)) return {};
        const Relations relations = read_relations(archive_, relations_part, context_);
        std::vector<std::string> ids;
        read_part(relations_part, {[&](const XmlTag& tag) {
                      if (tag.name() == "rel") ids.emplace_back(tag["id"]);
                  }});
        read_structures();
        read_values();
        std::vector<std::optional<PictureSource>> pictures;
        for (const int value : read_metadata()) {
            std::optional<PictureSource>& picture = pictures.emplace_back();
            const int relation = item_of(relations_of_values_, value);
            if (relation < 0 || relation >= std::ssize(ids)) continue;
            picture = source_in(relations, ids[static_cast<std::size_t>(relation)]);
            context_.add_text(sizeof picture + picture->part.size() + picture->link.size());
        }
        return pictures;
    }

private:
    static int item_of(const std::vector<int>& list, int index) {
        return index >= 0 && index < std::ssize(list) ? list[static_cast<std::size_t>(index)] : -1;
    }

    void read_part(const std::string& part, const XmlEvents& events) {
        if (archive_.has(part)) read_xml(archive_.unpack(part), events, context_);
    }

    void read_structures() {
        int keys = 0;
        read_part("xl/richData/rdrichvaluestructure.xml", {[&](const XmlTag& tag) {
                      if (tag.name() == "s") {
                          picture_keys_.push_back(-1);
                          keys = 0;
                      } else if (tag.name() == "k" && !picture_keys_.empty()) {
                          if (tag["n"] == "_rvRel:LocalImageIdentifier")
                              picture_keys_.back() = keys;
                          ++keys;
                      }
                  }});
    }

    void read_values() {
        int values_to_pass = -1;
        std::string text;
        const auto open = [&](const XmlTag& tag) {
            text.clear();
            if (tag.name() != "rv") return;
            relations_of_values_.push_back(-1);
            values_to_pass = item_of(picture_keys_, tag.number("s", -1, last_row));
        };
        const auto close = [&](std::string_view name) {
            if (name != "v" || values_to_pass < 0) return;
            if (values_to_pass-- > 0) return;
            relations_of_values_.back() = static_cast<int>(
                std::clamp<std::int64_t>(parse_whole(trim(text)).value_or(-1), -1, last_row));
        };
        read_part("xl/richData/rdrichvalue.xml",
                  {open, [&](std::string_view part) { text += part; }, close});
    }

    /// The rich value of each `vm`.
    std::vector<int> read_metadata() {
        std::vector<int> blocks;
        std::vector<int> values;
        bool in_values = false;
        read_part("xl/metadata.xml", {[&](const XmlTag& tag) {
                      if (tag.name() == "rvb") blocks.push_back(tag.number("i", -1, last_row));
                      if (tag.name() == "valueMetadata") in_values = true;
                      if (!in_values || tag.name() != "rc") return;
                      context_.add_cells(1, 0);
                      values.push_back(item_of(blocks, tag.number("v", -1, last_row)));
                  }});
        return values;
    }

    Archive& archive_;
    ReadContext& context_;
    std::vector<int> picture_keys_; ///< for each structure, which of its keys names a picture
    std::vector<int> relations_of_values_;
};

class DrawingReader {
public:
    DrawingReader(Relations relations, const SheetAxes& axes, WorkbookPictures& pictures)
        : relations_(std::move(relations)), axes_(axes), pictures_(pictures) {}

    void open(const XmlTag& tag) {
        const std::string_view name = tag.name();
        text_.clear();
        if (name.ends_with("Anchor")) {
            from_ = {};
            to_.reset();
            size_.reset();
            is_absolute_ = false;
        } else if (name == "to") {
            to_ = Corner();
        } else if (name == "pos") {
            is_absolute_ = true;
            from_ = {.x = points(tag["x"]), .y = points(tag["y"])};
        } else if (name == "ext" && !size_ && !tag["cx"].empty()) {
            size_ = Corner{.x = points(tag["cx"]), .y = points(tag["cy"])};
        } else if (name == "pic") {
            in_picture_ = true;
        } else if (name == "blip" && in_picture_) {
            source_ = source_in(relations_, tag["embed"].empty() ? tag["link"] : tag["embed"]);
        }
    }

    void add(std::string_view text) { text_ += text; }

    void close(std::string_view name) {
        Corner& corner = to_ ? *to_ : from_;
        if (name == "col") corner.column = index();
        if (name == "row") corner.row = index();
        if (name == "colOff") corner.x = points(text_);
        if (name == "rowOff") corner.y = points(text_);
        if (name != "pic") return;
        in_picture_ = false;
        const Corner start = is_absolute_ ? from_ : on_sheet(from_);
        Corner size = size_.value_or(Corner());
        if (to_) size = {.x = on_sheet(*to_).x - start.x, .y = on_sheet(*to_).y - start.y};
        pictures_.add({axes_.rows.index_under(start.y, size.y),
                       axes_.columns.index_under(start.x, size.x), std::move(source_)});
        source_ = {};
    }

private:
    struct Corner {
        int column = 1, row = 1;
        double x = 0, y = 0;
    };

    static double points(std::string_view metric_units) {
        return parse_number(trim(metric_units)).value_or(0) / 12'700;
    }

    int index() const {
        const std::int64_t from_zero = parse_whole(trim(text_)).value_or(0);
        return static_cast<int>(std::clamp<std::int64_t>(from_zero, 0, last_row)) + 1;
    }

    Corner on_sheet(const Corner& corner) const {
        return {.x = axes_.columns.position(corner.column, corner.x),
                .y = axes_.rows.position(corner.row, corner.y)};
    }

    Relations relations_;
    const SheetAxes& axes_;
    WorkbookPictures& pictures_;
    std::string text_;
    Corner from_;
    std::optional<Corner> to_, size_;
    PictureSource source_;
    bool is_absolute_ = false, in_picture_ = false;
};

} // namespace

std::vector<std::optional<PictureSource>> read_cell_pictures(Archive& archive,
                                                             ReadContext& context) {
    return RichValues(archive, context).read();
}

void read_drawing(Archive& archive, const std::string& part, const SheetAxes& axes,
                  WorkbookPictures& pictures, ReadContext& context) {
    if (part.empty() || !archive.has(part)) return;
    DrawingReader reader(read_relations(archive, part, context), axes, pictures);
    read_xml(archive.unpack(part),
             {[&](const XmlTag& tag) { reader.open(tag); },
              [&](std::string_view text) { reader.add(text); },
              [&](std::string_view name) { reader.close(name); }},
             context);
}

} // namespace playproof::spreadsheet
