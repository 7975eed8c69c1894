#pragma once

// JSON, YAML and TOML are all read into one kind of tree, within one set of limits.

#include "spreadsheet/read_context.hpp"

namespace playproof::spreadsheet {

constexpr std::size_t most_list_values = 500'000;
constexpr std::size_t deepest_list = 32;

struct Datum {
    /// A scalar, or an empty list or map that gives the kind of `children`.
    Value value;
    std::string key;     ///< in the map that holds it
    std::string written; ///< a number as it was typed, where its format keeps that
    int line = 0, column = 0;
    std::vector<Datum> children;

    /// The whole subtree, without the entries of maps that are null.
    Value to_value() const;
};

/// Puts a tree together from a parser's events. Each throws a Failure past a limit.
class TreeBuilder {
public:
    TreeBuilder(SourcePtr source, ReadContext& context)
        : source_(std::move(source)), context_(context) {}

    /// Starts a list or a map, which takes all that is added until `close`.
    void open(Datum datum);
    Datum& close();
    Datum& add(Datum datum);
    /// For what an alias stands for, so that copies count towards the limits.
    Datum copy_of(const Datum& datum);

    /// The list or map that is open.
    Datum& holder() { return open_.back(); }
    /// A list of all that was added outside any other.
    Datum take() { return std::move(open_.front()); }
    Place place_of(const Datum& datum) const { return {source_, datum.line, datum.column}; }

private:
    void count(const Datum& datum, std::size_t depth);
    void refuse_repeated_key(const Datum& map) const;

    SourcePtr source_;
    ReadContext& context_;
    std::vector<Datum> open_{Datum{.value = Value::List{}}};
    std::size_t values_ = 0;
};

// Each throws a Failure that names the line.
Datum read_json_tree(const SourcePtr& source, ReadContext& context);
Datum read_yaml_tree(const SourcePtr& source, ReadContext& context);
Datum read_toml_tree(const SourcePtr& source, ReadContext& context);

} // namespace playproof::spreadsheet
