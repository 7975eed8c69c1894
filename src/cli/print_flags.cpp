#include "cli/print_flags.hpp"

#include "base/text.hpp"

namespace playproof::cli {
namespace {

/// Each stands for the key of `[print]` with the same name.
std::vector<Flag> setting_flags() {
    return {
        {"paper", "PAPER",
         "a4 (default), letter, both, a3, a5, legal, tabloid, card, or a size: 200x300mm"},
        {"sides", "SIDES", "how to print backs (default: duplex if there are any)",
         app::print_key_choices("sides")},
        {"flip", "EDGE", "the edge over which the printer turns a sheet",
         app::print_key_choices("flip")},
        {"orientation", "WAY", "of the sheets (default: the one that fits most)",
         app::print_key_choices("orientation")},
        {"template", "SHEET",
         "label or pre-cut sheets, by name or TOML file, for what is of their size"},
        {"margin", "LENGTH", "the least from a card to the paper's edge (default: 5mm)"},
        {"gap", "LENGTH", "between cards (default: none, so they share their cuts)"},
        {"bleed", "LENGTH", "print this far past each cut, with gaps to suit; up to 0.125in"},
        {"marks", "STYLE", "how cuts are marked", app::print_key_choices("marks")},
        {"offset-x", "LENGTH", "move the backs right, as read from calibration.pdf"},
        {"offset-y", "LENGTH", "move the backs down, likewise"},
        {"thickness", "LENGTH", "of one card, for the tuck box (default: 0.32mm)"},
        {"low-ink", "", "dark on white, with the same geometry"},
        {"guides", "", "draw the trim, the bleed and the safe zone"},
        {"stamp", "", "print the version small on each card"},
        {"max-dpi", "N", "bring finer pictures down to this resolution (default: 600)"},
        {"small", "", "small files for mail and uploads: photographs as JPEG at 240 dpi"},
    };
}

} // namespace

std::vector<std::string> names_given(const Arguments& arguments, const std::string& flag) {
    std::vector<std::string> names;
    for (const std::string& typed : arguments.all(flag)) {
        for (const std::string& name : split(typed, ',')) names.emplace_back(trim(name));
    }
    return names;
}

std::vector<Flag> print_flags() {
    std::vector<Flag> flags = setting_flags();
    flags.insert(flags.end(),
                 {{"lang", "CODE", "print in this one of the game's languages"},
                  {"only", "PART", "write only this part of the kit; repeatable",
                   app::kit_part_kinds(), true},
                  {"deck", "ID", "print only this deck, token, board or aid; repeatable", {}, true},
                  {"card", "ID", "print only this card, or deck/card; repeatable", {}, true},
                  {"where", "CONDITION", "print only the cards that meet it, such as \"cost > 3\""},
                  {"since", "MANIFEST", "print only what has changed since that print"},
                  {"force", "", "write the PDFs even if the game has errors"}});
    return flags;
}

app::PrintOptions print_options(const Arguments& arguments) {
    app::PrintOptions options{.language = arguments.text("lang").value_or(""),
                              .only = arguments.all("only"),
                              .choice = {names_given(arguments, "deck"),
                                         names_given(arguments, "card"),
                                         arguments.text("where").value_or("")},
                              .since = arguments.text("since"),
                              .force = arguments.has("force")};
    for (const Flag& flag : setting_flags()) {
        const auto typed = arguments.text(flag.name);
        if (!typed) continue;
        Value value = flag.value.empty() ? Value(true) : Value(*typed);
        if (const auto number = parse_whole(*typed); number && flag.value == "N") value = *number;
        options.settings.push_back({replace_all(flag.name, "-", "_"), std::move(value)});
    }
    return options;
}

} // namespace playproof::cli
