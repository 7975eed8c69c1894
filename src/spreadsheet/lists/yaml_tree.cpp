#include "base/owned.hpp"
#include "base/text.hpp"
#include "spreadsheet/grid.hpp"
#include "spreadsheet/lists/tree.hpp"

#include <fmt/core.h>
#include <yaml.h>

#include <algorithm>
#include <map>
#include <set>

namespace playproof::spreadsheet {
namespace {

constexpr std::string_view merge_key = "<<";
constexpr const char* quoting_hint =
    "put text in quotes if it holds a colon, a comma or #, or starts with *, &, { or [";

std::string text_of(const yaml_char_t* text) {
    return text ? reinterpret_cast<const char*>(text) : "";
}

/// As YAML 1.2 reads it, so "no" is a word. Here "007" is a code, as it is in a spreadsheet.
Value plain_yaml_value(const std::string& text) {
    if (text.empty() || text == "~" || text == "null" || text == "Null" || text == "NULL")
        return {};
    if (text == "true" || text == "True" || text == "TRUE") return true;
    if (text == "false" || text == "False" || text == "FALSE") return false;
    const std::string_view number = std::string_view(text).substr(text.starts_with('+') ? 1 : 0);
    const std::string_view digits = number.substr(number.starts_with('-') ? 1 : 0);
    if (digits.find_first_not_of("0123456789.") != std::string_view::npos ||
        (digits.size() > 1 && digits[0] == '0' && digits[1] != '.')) {
        return text;
    }
    if (const auto whole = parse_whole(number)) return *whole;
    const auto decimal = digits.find('.') < digits.size() ? parse_number(number) : std::nullopt;
    return decimal ? Value(*decimal) : Value(text);
}

class YamlReader {
public:
    YamlReader(const SourcePtr& source, ReadContext& context)
        : source_(source), tree_(source, context) {}

    Datum read() {
        yaml_parser_t state;
        if (yaml_parser_initialize(&state) == 0) throw std::bad_alloc();
        const Owned<yaml_parser_t, yaml_parser_delete> parser(&state);
        const std::string& text = source_->text();
        yaml_parser_set_input_string(&state, reinterpret_cast<const yaml_char_t*>(text.data()),
                                     text.size());
        for (bool is_done = false; !is_done;) {
            yaml_event_t event;
            if (yaml_parser_parse(&state, &event) == 0) refuse_syntax(state);
            const Owned<yaml_event_t, yaml_event_delete> owner(&event);
            take(event);
            is_done = event.type == YAML_STREAM_END_EVENT;
        }
        // Several documents are a list of records, one in each.
        Datum documents = tree_.take();
        std::erase_if(documents.children, [](const Datum& one) { return one.value.is_nothing(); });
        if (documents.children.size() == 1) return std::move(documents.children.front());
        return documents;
    }

private:
    struct Level {
        std::string anchor;
        bool is_in_braces = false;
        std::optional<Datum> key; ///< while it waits for its value
    };

    [[noreturn]] void refuse_syntax(const yaml_parser_t& parser) const {
        Place place{source_, static_cast<int>(parser.problem_mark.line + 1),
                    static_cast<int>(parser.problem_mark.column + 1)};
        if (parser.error == YAML_READER_ERROR)
            place = {source_, source_->line_at(parser.problem_offset)};
        throw Failure(
            Code::syntax,
            fmt::format("this is not valid YAML ({})", parser.problem ? parser.problem : "unknown"),
            place, fmt::format("indent with spaces, evenly; {}", quoting_hint));
    }

    [[noreturn]] void refuse(const Datum& at, std::string message) const {
        throw Failure(Code::syntax, std::move(message), tree_.place_of(at), quoting_hint);
    }

    void take(const yaml_event_t& event) {
        Datum datum{.line = static_cast<int>(event.start_mark.line + 1),
                    .column = static_cast<int>(event.start_mark.column + 1)};
        if (event.type == YAML_SCALAR_EVENT) {
            add_scalar(event, std::move(datum));
        } else if (event.type == YAML_ALIAS_EVENT) {
            add_alias(text_of(event.data.alias.anchor), datum);
        } else if (event.type == YAML_SEQUENCE_START_EVENT) {
            datum.value = Value::List{};
            open(std::move(datum), {text_of(event.data.sequence_start.anchor)});
        } else if (event.type == YAML_MAPPING_START_EVENT) {
            datum.value = Value::Map{};
            const auto& map = event.data.mapping_start;
            open(std::move(datum), {text_of(map.anchor), map.style == YAML_FLOW_MAPPING_STYLE});
        } else if (event.type == YAML_SEQUENCE_END_EVENT || event.type == YAML_MAPPING_END_EVENT) {
            Datum& done = tree_.close();
            merge_into(done);
            remember(levels_.back().anchor, done);
            levels_.pop_back();
        }
    }

    bool expects_key() { return tree_.holder().value.is_map() && !levels_.back().key; }

    Datum keyed(Datum datum) {
        if (expects_key()) refuse(datum, "a key here is a list or a record, and must be a word");
        if (std::optional<Datum>& key = levels_.back().key) datum.key = std::move(key->written);
        levels_.back().key.reset();
        return datum;
    }

    void open(Datum datum, Level level) {
        tree_.open(keyed(std::move(datum)));
        levels_.push_back(std::move(level));
    }

    void add_scalar(const yaml_event_t& event, Datum datum) {
        const auto& scalar = event.data.scalar;
        datum.written.assign(reinterpret_cast<const char*>(scalar.value), scalar.length);
        const bool is_plain =
            scalar.style == YAML_PLAIN_SCALAR_STYLE && text_of(scalar.tag) != YAML_STR_TAG;
        datum.value = is_plain ? plain_yaml_value(datum.written) : Value(datum.written);
        // YAML reads `{G}`, and what follows the comma in `{ text: Draw, then discard }`, as keys.
        const Level& level = levels_.back();
        if (level.is_in_braces && level.key && is_plain && datum.written.empty()) {
            refuse(*level.key, fmt::format("YAML reads {} as a key, and it has no value",
                                           quote(level.key->written)));
        }
        remember(text_of(scalar.anchor), datum);
        add(std::move(datum));
    }

    void add_alias(const std::string& name, const Datum& at) {
        const auto anchor = anchors_.find(name);
        if (anchor == anchors_.end())
            refuse(at, fmt::format("YAML reads this * as an alias, and no &{} comes before", name));
        Datum copy = tree_.copy_of(anchor->second);
        copy.line = at.line;
        copy.column = at.column;
        add(std::move(copy));
    }

    void add(Datum datum) {
        if (expects_key() && !datum.value.is_list() && !datum.value.is_map()) {
            levels_.back().key = std::move(datum);
            return;
        }
        if (!datum.value.is_number()) datum.written.clear();
        tree_.add(keyed(std::move(datum)));
    }

    void remember(const std::string& anchor, const Datum& datum) {
        if (anchor.empty()) return;
        Datum& kept = anchors_[anchor] = tree_.copy_of(datum);
        kept.key.clear();
    }

    /// `<<: *other` gives a record every key of the other that it lacks.
    void merge_into(Datum& map) const {
        const auto merge = std::ranges::find(map.children, merge_key, &Datum::key);
        if (merge == map.children.end()) return;
        std::vector<Datum> others;
        if (merge->value.is_list()) {
            others = std::move(merge->children);
        } else {
            others.push_back(std::move(*merge));
        }
        map.children.erase(merge);
        std::set<std::string> keys;
        for (const Datum& own : map.children) keys.insert(own.key);
        for (Datum& other : others) {
            if (!other.value.is_map()) refuse(other, "only a record can be merged with <<");
            for (Datum& entry : other.children) {
                if (keys.insert(entry.key).second) map.children.push_back(std::move(entry));
            }
        }
    }

    SourcePtr source_;
    TreeBuilder tree_;
    std::vector<Level> levels_{1};
    std::map<std::string, Datum> anchors_;
};

} // namespace

Datum read_yaml_tree(const SourcePtr& source, ReadContext& context) {
    return YamlReader(source, context).read();
}

} // namespace playproof::spreadsheet
