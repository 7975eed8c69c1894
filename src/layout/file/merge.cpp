#include "base/files/read_file.hpp"
#include "base/key_reader.hpp"
#include "base/text.hpp"
#include "game/built_in.hpp"
#include "game/pictures.hpp"
#include "layout/file/layout_file.hpp"
#include "layout/layouts.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::layout {
namespace {

constexpr std::string_view built_in_folder = "(built in)/";
constexpr std::size_t longest_chain = 32;
constexpr std::size_t most_defined = 1'000;
constexpr std::size_t most_in_palette = 10'000;

void overlay_deeply(Node& table, const Node& changes) {
    for (const Node& change : changes.children) {
        const auto found = std::ranges::find(table.children, change.key, &Node::key);
        if (found == table.children.end()) {
            table.children.push_back(change);
        } else if (found->is_table() && change.is_table()) {
            overlay_deeply(*found, change);
        } else {
            *found = change;
        }
    }
}

SourcePtr layout_of_picture(const LayoutRef& layout) {
    const fs::path shown = is_address(layout.file.native()) ? layout.file : layout.file.filename();
    const std::string name = replace_all(replace_all(shown.string(), "{", "{{"), "}", "}}");
    return std::make_shared<Source>(
        layout.file,
        fmt::format(R"(element = [{{ type = "image", box = "bleed", fit = "card", file = {} }}])",
                    Value(name).to_toml()));
}

void place_all_at(Node& node, const Place& place) {
    node.place = place;
    for (Node& child : node.children) place_all_at(child, place);
}

class LayoutMerger {
public:
    explicit LayoutMerger(LayoutContext& context)
        : context_(context), diagnostics_(context.diagnostics) {}

    void add(const LayoutRef& layout) {
        const SourcePtr source = closes_a_circle(layout) ? nullptr : source_of(layout);
        auto root = source ? parse_toml(source, diagnostics_) : std::nullopt;
        if (!root || root->is_partial) merged.is_whole = false;
        if (!root) return;
        if (layout.is_picture()) place_all_at(*root, place_of_file(layout.file));
        if (trim(source->text()).empty()) {
            diagnostics_.refuse(
                Code::empty_file, fmt::format("the layout \"{}\" is an empty file", layout.name),
                layout.place, "save it again; for a blank face, write format = 1 in it");
            merged.is_whole = false;
        }
        KeyReader file(*root, layout_file_keys, "a layout", diagnostics_);
        if (!file.check_format()) merged.is_whole = false;
        for (const Node* base : file.items("extends")) {
            chain_.push_back(layout);
            add(LayoutRef::named(base->value.text(), base->place));
            chain_.pop_back();
        }
        if (const Node* style = file.node("style")) overlay(merged.style, *style);
        const Node* palette = file.node("palette");
        if (palette && is_short_enough(*palette, most_in_palette, "value")) {
            overlay_deeply(merged.palette, *palette);
        }
        const Node* names = file.node("define");
        if (names && is_short_enough(*names, most_defined, "name"))
            overlay(merged.definitions, *names);
        std::set<std::string> ids;
        for (const Node* element : file.items("element")) add_element(*element, ids);
        file.check_unknown_keys();
    }

    MergedLayout merged;

private:
    bool is_short_enough(const Node& table, std::size_t most, std::string_view noun) {
        const auto fits = [&](const Node& child) { return is_short_enough(child, most, noun); };
        if (table.holds_at_most(most, noun, diagnostics_))
            return std::ranges::all_of(table.children, fits);
        return merged.is_whole = false;
    }

    bool closes_a_circle(const LayoutRef& layout) {
        const bool repeats = std::ranges::any_of(chain_, [&](const LayoutRef& earlier) {
            std::error_code ignored;
            return layout.file.empty() ? earlier.name == layout.name
                                       : fs::equivalent(earlier.file, layout.file, ignored);
        });
        if (!repeats && ++added_ <= longest_chain) return false;
        std::string path;
        for (const LayoutRef& earlier : chain_) path += earlier.name + " -> ";
        diagnostics_.refuse(
            Code::extends_cycle,
            repeats ? "these layouts extend each other in a circle: " + path + layout.name
                    : fmt::format("more than {} layouts extend one another", longest_chain),
            layout.place, "remove one of the extends lines");
        return true;
    }

    std::string built_in_text(const std::string& name) const {
        if (context_.is_page) return std::string(built_in_layout_text("kit/" + name));
        if (name == "auto") return auto_layout_toml(context_.deck);
        if (name == "map") return map_layout_toml(context_.deck);
        return std::string(built_in_layout_text(name));
    }

    SourcePtr source_of(const LayoutRef& layout) {
        if (!layout.file.empty()) {
            context_.files.push_back(layout.file);
            if (layout.is_picture()) return layout_of_picture(layout);
            try {
                return read_source(layout.file, layout.place);
            } catch (const Failure& failure) {
                diagnostics_.add(failure.diagnostic());
                return nullptr;
            }
        }
        const std::string text = built_in_text(layout.name);
        if (!text.empty()) {
            return std::make_shared<Source>(std::string(built_in_folder) + layout.name + ".toml",
                                            text);
        }
        const auto known = context_.is_page ? built_in_page_layouts() : built_in_layouts();
        diagnostics_.refuse(
            Code::unknown_layout, fmt::format("there is no built-in layout \"{}\"", layout.name),
            layout.place,
            fmt::format("{}{} a file of your own is named with its ending: \"{}.toml\"",
                        suggest(layout.name, known), nearest(layout.name, known) ? " Or" : ";",
                        layout.name));
        return nullptr;
    }

    void add_element(const Node& element, std::set<std::string>& ids_in_file) {
        const std::string id = text_of(element, "id");
        if (!id.empty() && !ids_in_file.insert(id).second) {
            diagnostics_.refuse(Code::duplicate_id,
                                fmt::format("two elements have the id \"{}\"", id),
                                element.find("id")->place, "give each its own id");
            return;
        }
        const auto earlier = std::ranges::find_if(merged.elements, [&](const Node& other) {
            return !id.empty() && text_of(other, "id") == id;
        });
        if (earlier == merged.elements.end()) {
            merged.elements.push_back(element);
        } else if (element.find("type") && text_of(element, "type") != text_of(*earlier, "type")) {
            *earlier = element;
        } else {
            overlay(*earlier, element);
            earlier->place = element.place;
        }
    }

    LayoutContext& context_;
    Diagnostics& diagnostics_;
    std::vector<LayoutRef> chain_;
    std::size_t added_ = 0;
};

} // namespace

MergedLayout merge_layout(const LayoutRef& layout, LayoutContext& context) {
    LayoutMerger merger(context);
    merger.add(layout);
    return std::move(merger.merged);
}

void overlay(Node& table, const Node& changes) {
    for (const Node& change : changes.children) {
        std::erase_if(table.children, [&](const Node& old) { return old.key == change.key; });
        table.children.push_back(change);
    }
}

std::string text_of(const Node& table, std::string_view key) {
    const Node* node = table.find(key);
    return node && node->value.is_text() ? node->value.text() : "";
}

bool is_built_in(const Place& place) {
    return place.source && place.source->path().native().starts_with(built_in_folder);
}

} // namespace playproof::layout
