#include "base/files/decode_text.hpp"
#include "fuzzer.hpp"
#include "layout/template.hpp"
#include "typeset/card_text.hpp"

void playproof::fuzz(std::string_view input) {
    // Every reader of files hands on valid UTF-8.
    const std::string typed = decode_text(input).text;
    const std::string clean = typeset::clean_text(typed);
    const std::string filled = typeset::fill_in_names(clean, [](std::string_view name) {
        return name == "value" ? std::optional(typeset::inserted("*2* <b>")) : std::nullopt;
    });
    static const auto coin = std::make_shared<const face::Picture>();
    const auto icons = [](std::string_view name, bool) { return name == "coin" ? coin : nullptr; };

    std::string shown;
    for (const typeset::Span& span : typeset::parse_card_text(filled, icons)) {
        expect(decode_text(span.text, "utf-8").is_whole, "no character is cut in two");
        shown += span.text;
    }
    if (clean.find_first_of("*<:{\\") == std::string::npos) {
        expect(shown == clean, "text without marks prints as typed");
    }
    typeset::has_words(clean);
    layout::split_template(typed);
}
