// As much of CSS as drawing programs write: selectors of names, classes, ids and ancestors.

#include "base/text.hpp"
#include "face/svg/document.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::face {
namespace {

constexpr std::int64_t most_style_steps = 20'000'000;

struct CssDeclaration {
    std::string property, value;
    bool is_important = false;
};
using CssBlock = std::vector<CssDeclaration>;

struct CssRule {
    /// The element's own tests come last, after its ancestors'. Each is "name", ".class" or "#id".
    std::vector<std::vector<std::string>> steps;
    int weight = 0;
    std::size_t block = 0;
};

/// The first of `marks` outside quotes and brackets, or else the end.
std::size_t find_unnested(std::string_view css, std::string_view marks) {
    int depth = 0;
    for (std::size_t at = 0; at < css.size(); ++at) {
        const char c = css[at];
        if (depth == 0 && marks.find(c) != std::string_view::npos) return at;
        if (c == '"' || c == '\'') at = std::min(css.find(c, at + 1), css.size());
        depth += c == '(' || c == '{' ? 1 : c == ')' || c == '}' ? -1 : 0;
    }
    return css.size();
}

/// Takes what comes before the first of `marks` off the front, and the mark too.
std::string_view take_until(std::string_view& css, std::string_view marks) {
    const std::string_view taken = css.substr(0, find_unnested(css, marks));
    css.remove_prefix(std::min(css.size(), taken.size() + 1));
    return trim(taken);
}

std::string without_css_comments(std::string_view css) {
    std::string plain;
    for (auto at = css.find("/*"); at != std::string_view::npos; at = css.find("/*")) {
        plain += css.substr(0, at);
        css.remove_prefix(std::min(css.find("*/", at + 2), css.size() - 2) + 2);
    }
    return plain += css;
}

/// "italic bold 12px/1.2 Some Family".
void add_font_shorthand(std::string_view value, bool is_important, CssBlock& block) {
    while (!value.empty()) {
        const std::string word(take_until(value, " "));
        const char* property = is_one_of(word, "italic oblique")     ? "font-style"
                               : word == "bold" || parse_whole(word) ? "font-weight"
                               : word == "small-caps"                ? "font-variant"
                               : svg_length(word) > 0 || is_one_of(word, "small medium large")
                                   ? "font-size"
                                   : nullptr;
        if (!property) continue;
        block.push_back({property, word.substr(0, word.find('/')), is_important});
        if (std::string_view(property) != "font-size") continue;
        if (trim(value).starts_with('/')) {
            value = trim(trim(value).substr(1));
            take_until(value, " ");
        }
        return block.push_back({"font-family", std::string(trim(value)), is_important});
    }
}

CssBlock read_css_block(std::string_view css) {
    CssBlock block;
    while (!css.empty()) {
        std::string_view value = take_until(css, ";");
        const std::string property(take_until(value, ":"));
        const bool is_important = value.find("!important") != std::string_view::npos;
        value = trim(value.substr(0, value.find("!important")));
        if (value.empty()) continue;
        if (property == "font") {
            add_font_shorthand(value, is_important, block);
        } else if (property == "marker") {
            for (const char* end : {"marker-start", "marker-mid", "marker-end"})
                block.push_back({end, std::string(value), is_important});
        } else {
            block.push_back({property, std::string(value), is_important});
        }
    }
    return block;
}

/// Colours of CSS 4, which editors write after a plainer one for librsvg and its like.
bool is_new_colour(std::string_view value) {
    return value.find('(') != std::string_view::npos &&
           is_one_of(value.substr(0, value.find('(')),
                     "color color-mix lab lch oklab oklch hwb light-dark");
}

class CssCascade {
public:
    explicit CssCascade(SvgDocument& document) : document_(document) {}

    void read_sheet(std::string_view text) {
        const std::string plain = without_css_comments(text);
        for (std::string_view css = plain; !css.empty();) {
            const bool has_block = css.substr(find_unnested(css, "{;")).starts_with('{');
            const std::string_view head = take_until(css, "{;");
            const std::string_view body = has_block ? take_until(css, "}") : "";
            if (head.starts_with("@font-face") || head.starts_with("@import"))
                document_.has_web_fonts = true;
            if (head.starts_with('@')) continue;
            if (find_unnested(body, "{") < body.size()) {
                document_.report(document_.root,
                                 "is drawn without the style rules that lie inside others",
                                 "write each rule on its own, with its whole selector");
            }
            blocks_.push_back(read_css_block(body));
            for (const std::string& selector : split(head, ',')) add_rule(selector);
        }
    }

    void read_sheets_in(const SvgNode& node) {
        if (node.name == "font-face") document_.has_web_fonts = true;
        for (const SvgNode& child : node.children)
            node.name == "style" ? read_sheet(child.text) : read_sheets_in(child);
    }

    void apply(SvgNode& node) {
        if (node.name.empty()) return;
        for (const auto& [key, value] : node.attributes) {
            if (key.size() > 3 && value.size() < 4096 && !key.ends_with("href") &&
                !is_one_of(key, "style class points width height")) {
                node.style[key] = trim(value);
            }
        }
        const CssBlock own = read_css_block(without_css_comments(node.attribute("style")));
        std::vector<const CssBlock*> blocks = matching(node);
        blocks.push_back(&own);
        for (const bool important : {false, true}) {
            for (const CssBlock* block : blocks) {
                count_steps(std::ssize(*block) * 10);
                for (const auto& [property, value, is_important] : *block) {
                    if (is_important != important) continue;
                    if (!is_new_colour(value) || node.own(property).empty())
                        node.style[property] = value;
                }
            }
        }
        write_out_values(node);
        for (SvgNode& child : node.children) apply(child);
    }

private:
    void count_steps(std::int64_t steps) {
        if (!rules_.empty()) steps_ += steps;
        if (steps_ <= most_style_steps) return;
        document_.refuse_size("too many style rules for its number of elements");
    }

    void add_rule(std::string selector) {
        selector = replace_all(replace_all(std::move(selector), ":root", "svg"), ">", " ");
        if (selector.find_first_of(":[+~") != std::string::npos) return;
        CssRule rule{.block = blocks_.size() - 1};
        for (std::string_view rest = selector; !rest.empty();) {
            std::string_view step = take_until(rest, " \t\n");
            if (!step.empty()) rule.steps.emplace_back();
            while (!step.empty()) {
                const std::string_view test = step.substr(0, step.find_first_of(".#", 1));
                rule.weight += test[0] == '#' ? 10'000 : test[0] == '.' ? 100 : test == "*" ? 0 : 1;
                rule.steps.back().emplace_back(test);
                step.remove_prefix(test.size());
            }
        }
        if (!rule.steps.empty()) rules_[rule.steps.back().back()].push_back(rule);
    }

    bool passes(const SvgNode& node, const std::vector<std::string>& tests) {
        count_steps(std::ssize(tests));
        return std::ranges::all_of(tests, [&](std::string_view test) {
            if (test[0] == '.') return is_one_of(test.substr(1), node.attribute("class"));
            if (test[0] == '#') return test.substr(1) == node.attribute("id");
            return test == "*" || test == node.name;
        });
    }

    bool selects(const CssRule& rule, const SvgNode& node) {
        auto step = rule.steps.rbegin();
        if (!passes(node, *step++)) return false;
        for (const SvgNode* up = node.parent; up && step != rule.steps.rend(); up = up->parent) {
            if (passes(*up, *step)) ++step;
        }
        return step == rule.steps.rend();
    }

    /// The weakest comes first.
    std::vector<const CssBlock*> matching(const SvgNode& node) {
        if (rules_.empty()) return {};
        std::vector<std::string> keys{"*", node.name, fmt::format("#{}", node.attribute("id"))};
        for (const std::string& name : split(node.attribute("class"), ' '))
            keys.push_back('.' + name);
        std::set<std::pair<int, std::size_t>> found;
        for (const std::string& key : keys) {
            const auto rules = rules_.find(key);
            if (rules == rules_.end()) continue;
            for (const CssRule& rule : rules->second) {
                if (selects(rule, node)) found.emplace(rule.weight, rule.block);
            }
        }
        std::vector<const CssBlock*> blocks;
        for (const auto& [weight, block] : found) blocks.push_back(&blocks_[block]);
        return blocks;
    }

    /// librsvg ignores a value with a variable in it, or with Inkscape's `icc-color` after it.
    void write_out_values(SvgNode& node) {
        for (const auto& [property, written] : node.style) {
            if (property.starts_with("--") || written.find('(') == std::string::npos) continue;
            std::string value = written.substr(0, written.find("icc-color("));
            for (int round = 0; round < 8 && value.size() < 4096; ++round) {
                const std::size_t at = value.find("var(");
                if (at == std::string::npos) break;
                std::string_view rest = std::string_view(value).substr(at + 4);
                std::string_view fallback = take_until(rest, ")");
                const std::string_view given = node.inherited(take_until(fallback, ","));
                value = fmt::format("{}{}{}", value.substr(0, at),
                                    given.empty() ? trim(fallback) : given, rest);
            }
            if (value == written || value.empty()) continue;
            node.set_style(property, std::string(trim(value)));
            document_.is_rewritten = true;
        }
    }

    SvgDocument& document_;
    std::vector<CssBlock> blocks_;
    std::map<std::string, std::vector<CssRule>> rules_; ///< by their last test
    std::int64_t steps_ = 0;
};

} // namespace

void work_out_styles(SvgDocument& document, const std::string& sheets) {
    CssCascade cascade(document);
    cascade.read_sheet(sheets);
    cascade.read_sheets_in(document.root);
    cascade.apply(document.root);
}

} // namespace playproof::face
