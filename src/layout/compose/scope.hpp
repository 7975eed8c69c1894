#pragma once

#include "layout/compose/face_budget.hpp"
#include "layout/compose/text_resolver.hpp"
#include "layout/compose/thread_tools.hpp"

namespace playproof::layout {

/// A value, and the field or game string that it is unchanged from, if any.
struct Traced {
    Value value;
    const Field* field = nullptr;
    /// For an item of a list or map field: its place there.
    std::optional<std::size_t> item;
    /// For a list or table written in a layout: each of its items.
    std::vector<Traced> parts;
    /// The fields that it was worked out from.
    std::vector<const Field*> sources;
    /// The text in a layout that it is, where that may need translating.
    const Node* typed = nullptr;
    /// The option that it is a value of, likewise.
    const Option* option = nullptr;
};

/// One round of a `repeat`, or one row of a table.
struct Repetition {
    int number = 1;
    Traced item;
    Value key;
};

/// The names that a layout's expressions see for one card.
class Scope {
public:
    /// Why an expression failed.
    struct EvaluationError {
        std::string message, hint;
    };

    Scope(ThreadTools& tools, const Layout& layout, const FaceRequest& request,
          Diagnostics& findings, Placements& placements);
    /// For one space of a map or a track, within the limits of the face that `outer` is for.
    /// `names` come before any others.
    Scope(Scope& outer, const FaceRequest& request, Value::Map names);

    ThreadTools& tools() const { return tools_; }
    TextResolver& resolver() { return resolver_; }
    FaceBudget& budget() { return budget_; }
    Placements& placements() const { return placements_; }
    const Layout& layout() const { return layout_; }
    const FaceRequest& request() const { return request_; }
    const Repetition* repetition() const { return repetition_; }
    const Deck& deck() const { return *request_.deck; }
    bool differs_by_copy() const { return differs_by_copy_; }
    std::vector<std::string>& left_off() { return outer_ ? outer_->left_off() : left_off_; }
    const std::optional<EvaluationError>& last_error() const { return last_error_; }

    /// Nothing if it fails, which is reported at `place`.
    Traced evaluate(const std::string& expression, const Place& place);
    /// With every `{...}` filled in from the source values.
    Traced resolve(const Node& node);
    /// With every `{...}` filled in as printed, ready for `TextResolver::parse`. Notes the field in
    /// `origin`.
    std::string print(const Node& node, Origin& origin);
    std::string print(const Traced& traced, Origin& origin);

    /// The repetitions for a number, a list or a map.
    std::vector<Repetition> repetitions(const Traced& over, const Place& place);
    /// Calls `work` with `i`, `item` and `key` bound.
    void during(const Repetition& each, const std::function<void()>& work);

private:
    std::optional<Traced> lookup(std::string_view name, const std::string& expression,
                                 const Place& place);
    /// What a page quotes from the game, if the expression is a reference.
    std::optional<Value> quote(const std::string& expression, const Place& place);
    const Value* page_name(std::string_view name) const;
    /// Whether a layout's own words may need translating.
    bool rewords() const { return request_.page || resolver_.translation(); }
    /// A layout's own text as it is worded in this language, filled in. Nothing if it is not.
    std::optional<std::string> print_reworded(const std::string& typed, const Place& place,
                                              Origin& origin);
    std::string print_template(const std::string& typed, const Place& place, Origin& origin);
    /// The value of an expression, which may be one of the texts that are quoted in it.
    std::string print_result(const Traced& result, const std::string& expression,
                             const Place& place, Origin& origin);
    std::string filled_in(const Field& text, const Origin& origin);
    /// For printing: an expression that only rewrites fields is given their translations.
    Traced evaluate_for_print(const std::string& expression, const Place& place);
    void note_lost_translations(const Traced& traced, const Origin& origin);
    Traced evaluate_in_lua(const std::string& expression, const Place& place);
    std::optional<Traced> definition(std::string_view name);
    std::optional<Value> fact(std::string_view name);
    std::optional<Value> table(std::string_view name, const std::string& expression);
    Value printed_table(const Fields& fields, std::string_view name, const std::string& expression);
    /// Counts the options that the expression names among what it has read.
    void read_options(const std::string& expression);
    void note_unknown(std::string_view name, const std::string& expression, const Place& place);

    ThreadTools& tools_;
    const Game& game_;
    const Layout& layout_;
    const FaceRequest& request_;
    Diagnostics& findings_;
    Placements& placements_;
    TextResolver resolver_;

    const Repetition* repetition_ = nullptr;
    const Origin* printing_ = nullptr;
    std::map<const Node*, Traced> defined_;
    /// Those first needed in this repetition, which may depend on it.
    std::map<const Node*, Traced> defined_in_repetition_;
    std::vector<const Node*> being_defined_;
    /// What the expression being evaluated has read.
    std::vector<Traced> read_;
    std::vector<const Field*> consulted_; ///< and every field that it may have used
    std::optional<EvaluationError> last_error_;
    bool differs_by_copy_ = false;
    bool reads_translations_ = false;
    bool minds_language_ = false; ///< the layout has asked which it is
    int numbers_read_ = 0;        ///< how often a card's number or its deck's total was asked for
    std::vector<std::string> left_off_;
    Scope* outer_ = nullptr;
    Value::Map names_;
    FaceBudget own_budget_{findings_};
    FaceBudget& budget_ = outer_ ? outer_->budget_ : own_budget_;
};

} // namespace playproof::layout
