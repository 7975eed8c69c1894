#include "spreadsheet/xlsx_relations.hpp"

#include "base/text.hpp"
#include "spreadsheet/xml.hpp"

namespace playproof::spreadsheet {

std::string Relations::part(std::string_view id, std::string_view type) const {
    const auto found = by_id.find(id);
    const bool suits = found != by_id.end() && found->second.type == type;
    return suits && !found->second.is_external ? found->second.name : "";
}

Relations read_relations(Archive& archive, const fs::path& part, ReadContext& context) {
    const fs::path folder = part.parent_path();
    const std::string name = (folder / "_rels" / (part.filename().string() + ".rels")).string();
    Relations relations;
    if (!archive.has(name)) return relations;
    const auto open = [&](const XmlTag& tag) {
        if (tag.name() != "Relationship") return;
        context.add_cells(1, 0);
        Relations::Target target{std::string(tag["Type"].substr(tag["Type"].rfind('/') + 1)),
                                 std::string(tag["Target"]), tag["TargetMode"] == "External"};
        if (!target.is_external) {
            const std::string typed = replace_all(target.name.substr(0, 500), "\\", "/");
            target.name = (folder / typed).lexically_normal().relative_path().string();
            relations.by_type[target.type] = target.name;
        }
        relations.by_id[std::string(tag["Id"])] = std::move(target);
    };
    read_xml(archive.unpack(name), {open}, context);
    return relations;
}

} // namespace playproof::spreadsheet
