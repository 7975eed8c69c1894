#include "layout/file/layout_file.hpp"

#include "base/key_reader.hpp"
#include "base/text.hpp"
#include "layout/page.hpp"
#include "layout/template.hpp"
#include "layout/values.hpp"
#include "script/expressions.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::layout {
namespace {

constexpr int deepest_nesting = 32;
constexpr int most_elements = 5'000;

/// Checks all that can be checked before there is a card.
class KeyChecker {
public:
    explicit KeyChecker(LayoutContext& context) : context_(context) {}

    /// False if a key is unknown, or its value does not suit.
    bool check_table(const Node& table, const std::string& what, const KeySet& keys) {
        bool sound = true;
        for (const Key& key : keys.keys) {
            if (const Node* node = table.find(key.name)) sound &= check_value(*node, key);
        }
        return KeyReader(table, keys, what, context_.diagnostics).check_unknown_keys() && sound;
    }

    /// True if it holds an expression, so that its value depends on the card.
    bool check_templates(const Node& node) {
        bool varies = false;
        for (const Node& child : node.children) varies = check_templates(child) || varies;
        if (!node.value.is_text() || node.value.text().find('{') == std::string::npos)
            return varies;
        const auto parts = split_template(node.value.text());
        if (!parts) {
            context_.diagnostics.refuse(Code::bad_expression, "this { is never closed", node.place,
                                        "close it with }, or write {{ to print a brace");
            return true;
        }
        for (const TemplatePart& part : *parts) {
            if (part.is_expression) check_expression(part.text, node.place);
        }
        return true;
    }

private:
    bool check_value(const Node& node, const Key& key) {
        if (key.form == &form::expression && node.value.is_text()) {
            check_expression(without_braces(node.value.text()), node.place);
            return true;
        }
        if (node.is_table() && key.table &&
            !check_table(node, fmt::format("a {}", key.table->name), *key.table))
            return false;
        const Value value = node.to_value();
        if (check_templates(node) || suits(key, value)) return true;
        context_.diagnostics.refuse(Code::bad_value,
                                    fmt::format("\"{}\" cannot be {}", key.name, value.to_toml()),
                                    node.place, hint_for(key, value));
        return false;
    }

    void check_expression(const std::string& expression, const Place& place) {
        if (is_built_in(place) || is_plain_name(expression) || is_numbered_name(expression) ||
            context_.field_names.contains(expression) ||
            (context_.is_page && starts_as_reference(expression))) {
            return;
        }
        if (!lua_) lua_.emplace();
        const script::Evaluated names = lua_->names_in(expression);
        if (!names.failed()) return;
        context_.diagnostics.refuse(
            Code::bad_expression,
            fmt::format("\"{}\" is neither a field nor an expression: {}", expression, names.error),
            place,
            names.hint.empty() ? "write a field's name, or Lua such as kind == 'gold'"
                               : names.hint);
    }

    LayoutContext& context_;
    std::optional<script::Expressions> lua_;
};

/// Turns the flat list of elements into a tree.
class TreeBuilder {
public:
    TreeBuilder(std::vector<Node> nodes, KeyChecker& checker, Diagnostics& diagnostics)
        : nodes_(std::move(nodes)), checker_(checker), diagnostics_(diagnostics) {}

    std::vector<Element> build(const Node& style) {
        if (nodes_.size() > most_elements)
            return refuse_size(nodes_.back().place), std::vector<Element>();
        apply_order();
        for (Node& node : nodes_) node = with_likeness(node, 0);
        for (const Node& node : nodes_) check(node);
        return diagnostics_.refused() ? std::vector<Element>() : children_of({""}, style, 0);
    }

private:
    std::vector<std::string> ids() const {
        std::vector<std::string> all;
        for (const Node& node : nodes_) {
            if (node.find("id")) all.push_back(text_of(node, "id"));
        }
        return all;
    }

    /// The element that a key such as "parent" names, if it has that key.
    const Node* named_by(const Node& node, std::string_view key) {
        const std::string id = text_of(node, key);
        if (id.empty()) return nullptr;
        for (const Node& other : nodes_) {
            if (text_of(other, "id") == id) return &other;
        }
        diagnostics_.refuse(Code::unknown_element, fmt::format("no element has the id \"{}\"", id),
                            node.find(key)->place, suggest(id, ids()));
        return nullptr;
    }

    void apply_order() {
        for (auto node = nodes_.begin(); node != nodes_.end(); ++node) {
            const Node* later = named_by(*node, "before");
            if (later && later < &*node) {
                std::rotate(nodes_.begin() + (later - nodes_.data()), node, node + 1);
            }
        }
    }

    void refuse_circle(const Node& node, std::string_view key) {
        diagnostics_.refuse(Code::element_cycle,
                            fmt::format("\"{}\" leads round in a circle, or more than {} deep", key,
                                        deepest_nesting),
                            node.find(key) ? node.find(key)->place : node.place,
                            "name another element here");
    }

    void refuse_size(const Place& place) {
        diagnostics_.refuse(
            Code::too_large,
            fmt::format("this layout has more than {} elements", thousands(most_elements)), place,
            "draw fine detail in an SVG, and show it with an image");
    }

    Node with_likeness(const Node& node, int depth) {
        const Node* model = named_by(node, "like");
        if (!model) return node;
        if (depth == deepest_nesting) return refuse_circle(node, "like"), node;
        Node copy = with_likeness(*model, depth + 1);
        std::erase_if(copy.children,
                      [](const Node& key) { return key.key == "id" || key.key == "before"; });
        overlay(copy, node);
        copy.place = node.place;
        return copy;
    }

    static const ElementType* type_of(const Node& node) {
        const auto types = element_types();
        const auto found = std::ranges::find(types, text_of(node, "type"), &ElementType::name);
        return found == types.end() ? nullptr : *found;
    }

    static bool may_be_parent(const ElementType* type) {
        return type && (type == &group_element() || type->is_parent);
    }

    void refuse_type(const Node& node) {
        std::vector<std::string> names;
        for (const ElementType* type : element_types()) names.emplace_back(type->name);
        if (const Node* type = node.find("type")) {
            read_choice(*type, names, diagnostics_);
        } else if (!node.find("like")) {
            std::vector<std::string> others = ids();
            std::erase(others, text_of(node, "id"));
            const auto meant = nearest(text_of(node, "id"), others);
            diagnostics_.refuse(
                Code::missing_key, "this element has no \"type\"", node.place,
                meant ? fmt::format("did you mean to change the element \"{}\"?", *meant)
                      : "add type = \"...\", with one of " + listed(names));
        }
    }

    void check_flow(const Node& node) {
        const Node* around = node.find("around");
        for (const Value& id : around ? as_list(around->to_value()) : Value::List()) {
            const std::vector<std::string> known = ids();
            if (id.to_text() == text_of(node, "id") || id.to_text() == text_of(node, "parent")) {
                diagnostics_.refuse(Code::element_cycle,
                                    "a text cannot flow round itself or its group", around->place,
                                    "name another element here");
            } else if (std::ranges::count(known, id.to_text()) == 0) {
                diagnostics_.refuse(Code::unknown_element,
                                    fmt::format("no element has the id \"{}\"", id.to_text()),
                                    around->place, suggest(id.to_text(), known));
            }
        }
        for (const char* key : {"around", "inside", "vertical", "cut"}) {
            const Node* other = node.find(key);
            if (!other || other->value == false || !node.find("along")) continue;
            diagnostics_.refuse(
                Code::bad_value,
                fmt::format("a text with \"along\" is one line, so it cannot have \"{}\"", key),
                other->place, "remove one of the two");
        }
    }

    void check(const Node& node) {
        const ElementType* type = type_of(node);
        if (!type) return refuse_type(node);
        const std::string what = fmt::format("an element of type {}", type->name);
        checker_.check_table(node, what, type->keys);
        KeyReader(node, type->keys, what, diagnostics_).require_needed();
        check_flow(node);
        const Node* parent = named_by(node, "parent");
        if (parent && !may_be_parent(type_of(*parent))) {
            diagnostics_.refuse(
                Code::bad_value, fmt::format("\"{}\" is not a group", text_of(*parent, "id")),
                node.find("parent")->place, "only a group, a map or a track can be a parent");
        }
        for (int depth = 0; parent; parent = named_by(*parent, "parent")) {
            if (++depth > deepest_nesting) return refuse_circle(node, "parent");
        }
    }

    Element element_of(const Node& node, const Node& inherited, int depth) {
        const ElementType* type = type_of(node);
        Element element{type, node.find("id") ? text_of(node, "id") : std::string(type->name), node,
                        inherited};
        if (!may_be_parent(type)) return element;
        Node style = node;
        std::erase_if(style.children, [](const Node& key) { return !style_keys.find(key.key); });
        Node handed_down = inherited;
        overlay(handed_down, style);
        std::vector<std::string> parents;
        for (const Node* model = &node; model; model = named_by(*model, "like")) {
            if (model->find("id")) parents.push_back(text_of(*model, "id"));
        }
        element.children = children_of(parents, handed_down, depth + 1);
        return element;
    }

    std::vector<Element> children_of(const std::vector<std::string>& parents, const Node& inherited,
                                     int depth) {
        std::vector<Element> children;
        for (const Node& node : nodes_) {
            if (std::ranges::find(parents, text_of(node, "parent")) == parents.end()) continue;
            if (depth > deepest_nesting) refuse_circle(node, "like");
            if (++built_ > most_elements) refuse_size(node.place);
            if (diagnostics_.refused()) break;
            children.push_back(element_of(node, inherited, depth));
        }
        return children;
    }

    std::vector<Node> nodes_;
    KeyChecker& checker_;
    Diagnostics& diagnostics_;
    int built_ = 0;
};

/// Notes what must be known of the whole layout before a face is begun. True if any of these flow.
bool survey_texts(std::vector<Element>& elements, Layout& layout) {
    bool any_flows = false;
    for (Element& element : elements) {
        const Node* around = element.keys.find("around");
        for (const Value& id : around ? as_list(around->to_value()) : Value::List())
            layout.obstacles.insert(id.to_text());
        const Node* same_size = element.keys.find("same_size");
        layout.shares_sizes = layout.shares_sizes || (same_size && same_size->value != false);
        element.flows = survey_texts(element.children, layout) || around;
        any_flows = any_flows || element.flows;
    }
    return any_flows;
}

} // namespace

std::shared_ptr<const Layout> read_layout(const LayoutRef& layout, LayoutContext& context) {
    Diagnostics& found = context.diagnostics;
    MergedLayout merged = merge_layout(layout, context);
    auto result = std::make_shared<Layout>();
    if (merged.is_whole) {
        KeyChecker checker(context);
        checker.check_table(merged.style, "[style]", style_keys);
        checker.check_templates(merged.definitions);
        result->elements =
            TreeBuilder(std::move(merged.elements), checker, found).build(merged.style);
        survey_texts(result->elements, *result);
        result->palette = merged.palette.to_value();
        result->definitions = std::move(merged.definitions);
    }
    found.drop_repeats();
    return found.refused() ? nullptr : result;
}

} // namespace playproof::layout
