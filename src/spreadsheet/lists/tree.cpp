#include "spreadsheet/lists/tree.hpp"

#include "base/text.hpp"
#include "base/toml.hpp"
#include "spreadsheet/grid.hpp"

#include <fmt/core.h>

#include <map>

namespace playproof::spreadsheet {
namespace {

void add_toml(const Node& node, TreeBuilder& tree) {
    Datum datum{node.value, node.key, {}, node.place.line, node.place.column};
    if (node.children.empty()) {
        tree.add(std::move(datum));
        return;
    }
    tree.open(std::move(datum));
    for (const Node& child : node.children) add_toml(child, tree);
    tree.close();
}

} // namespace

Value Datum::to_value() const {
    if (children.empty()) return value;
    Value::List items;
    Value::Map entries;
    for (const Datum& child : children) {
        if (value.is_list()) {
            // A list keeps its length, which Lua would lose at a gap.
            items.push_back(child.value.is_nothing() ? Value("") : child.to_value());
        } else if (!child.value.is_nothing()) {
            entries.push_back({child.key, child.to_value()});
        }
    }
    return value.is_list() ? Value(std::move(items)) : Value(std::move(entries));
}

void TreeBuilder::count(const Datum& datum, std::size_t depth) {
    if (depth > deepest_list) {
        throw Failure(Code::too_large, fmt::format("this nests more than {} deep", deepest_list),
                      place_of(datum), "use fewer lists and records inside each other");
    }
    if (++values_ > most_list_values) {
        throw Failure(
            Code::too_large,
            fmt::format("this file is past the limit of {} values", thousands(most_list_values)),
            place_of(datum), "split the list; in YAML, an alias counts as all that it stands for");
    }
    context_.add_text(datum.key.size() + datum.written.size() +
                      (datum.value.is_text() ? datum.value.text().size() : 0));
    for (const Datum& child : datum.children) count(child, depth + 1);
}

void TreeBuilder::refuse_repeated_key(const Datum& map) const {
    std::map<std::string_view, int> lines;
    for (const Datum& entry : map.children) {
        const auto [first, is_new] = lines.emplace(entry.key, entry.line);
        if (is_new) continue;
        throw Failure(Code::duplicate_field,
                      fmt::format("the key {} is given twice, first on line {}", quote(entry.key),
                                  first->second),
                      place_of(entry), "remove or rename one, or start a new record here");
    }
}

void TreeBuilder::open(Datum datum) {
    count(datum, open_.size());
    open_.push_back(std::move(datum));
}

Datum& TreeBuilder::close() {
    Datum done = std::move(open_.back());
    open_.pop_back();
    if (done.value.is_map()) refuse_repeated_key(done);
    done.children.shrink_to_fit();
    return holder().children.emplace_back(std::move(done));
}

Datum& TreeBuilder::add(Datum datum) {
    count(datum, open_.size());
    return holder().children.emplace_back(std::move(datum));
}

Datum TreeBuilder::copy_of(const Datum& datum) {
    count(datum, 0);
    return datum;
}

Datum read_toml_tree(const SourcePtr& source, ReadContext& context) {
    Diagnostics mistakes;
    const std::optional<Node> root = parse_toml(source, mistakes);
    mistakes.throw_first_error();
    TreeBuilder tree(source, context);
    add_toml(root.value(), tree);
    return std::move(tree.take().children.front());
}

} // namespace playproof::spreadsheet
