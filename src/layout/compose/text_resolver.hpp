#pragma once

#include "layout/compose/cache.hpp"
#include "typeset/card_text.hpp"

namespace playproof::layout {

/// The words of one card in one language: translates fields, and reads them as card text.
class TextResolver {
public:
    /// Without a card in the request, `names` stand in for its fields.
    TextResolver(LayoutCache& cache, const FaceRequest& request, const Fields& names,
                 Diagnostics& findings);

    const Game& game() const { return cache_.game(); }
    const Lexicon& lexicon() const { return cache_.lexicon(); }
    const std::string& language() const { return language_; }
    const Translation* translation() const { return translation_; }
    /// By its name or its label, in any case.
    const Field* field(std::string_view name) const;
    /// A field or option, or an entry of one such as "risk.3", as the game is written.
    std::optional<Value> source_value(std::string_view name) const;
    /// The option that such a name is, or is an entry of. Null if a field has the name.
    const Option* option(std::string_view name) const;

    /// A field or one of the game's `[strings]`, as it is printed.
    Field translated(const Field& source) const;
    /// The same, reporting a `missing-translation`.
    Field for_print(const Field& source, const Origin& origin);
    /// A value of the option as it is printed. A text that stays as it is written gets a note.
    Value for_print(const Option& option, const Value& value, const Origin& origin);
    /// What a space without a name prints for its id, likewise.
    Value space_id_for_print(const Origin& origin);

    /// Whether `result` repeats words of the field that its translation does not have.
    bool passes_over_translation(const Field& source, std::string_view result) const;
    /// Card text with its `{names}` filled in, ready for `parse`.
    std::string fill_in(std::string_view text, const Origin& origin);
    /// The same for a field, whose cell's styled runs are kept.
    std::string fill_in(const Field& printed, const Origin& origin);
    RichText parse(std::string_view filled, const Origin& origin,
                   Emphasis emphasis = Emphasis::read);
    /// Reports one that is broken, and one that is unknown if `is_meant`.
    PicturePtr icon(std::string_view name, const Origin& origin, bool is_meant);

    void report(const Origin& origin, Severity severity, Code code, std::string message,
                std::string hint);
    void report(const Origin& origin, const Failure& failure);
    /// The parts of an SVG that will not print as the artist saw them.
    void report_faults(const Origin& origin, const Picture& picture);
    /// Whether anything has been reported as not fitting.
    bool overflows() const { return overflows_; }
    /// The fields of the card's deck, and the options.
    std::vector<std::string> known_names() const;

private:
    bool is_game_string(const Field& source) const;
    std::optional<Field> translation_of(const Field& source) const;
    bool is_written_in_its_language(const Field& source) const;
    std::string with_names_filled(std::string_view clean, const Origin& origin);
    std::optional<std::string> text_for(std::string_view name, const Origin& origin);

    LayoutCache& cache_;
    const FaceRequest& request_;
    const Fields& fields_;
    Diagnostics& findings_;
    std::string language_;
    const Translation* translation_;
    std::vector<const Field*> being_filled_;
    bool overflows_ = false;
    int names_filled_ = 0;
    std::int64_t bytes_filled_ = 0;
    /// The element, field and place of each text that has overflowed.
    std::set<std::tuple<std::string, std::string, std::string>> overflowed_;
};

} // namespace playproof::layout
