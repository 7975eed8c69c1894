#include "load/keys.hpp"

#include "base/text.hpp"
#include "finished/settings.hpp"
#include "game/built_in.hpp"
#include "game/counts.hpp"
#include "sheet/label_sheet.hpp"

namespace playproof::load {
namespace {

// Forms that the code which uses them judges, since it can say more about a mistake.
const Form version_form{.schema = "string | integer"};
const Form players_form{.schema = "integer | string | table", .table = &player_keys};
const Form player_counts_form{.schema = "integer | string | table | [any]", .table = &player_keys};
const Form id_form{.schema = "id"};
const Form card_id_form{.schema = "string | integer"};
const Form text_field_form{.schema = "string"};
const Form count_form{.schema = "integer"};
const Form header_form{.schema = "boolean | integer | [any]+"};
const Form columns_form{.schema = "[string]+ | {string}"};
const Form faces_form{.schema = "[number | string | table]", .table = &card_keys};
const Form net_form{.schema = "boolean | string"};
const Form template_form{.schema = "string | table", .table = &sheet::template_keys};
const Form outline_form{.schema = "string | [any]"};
const Form stand_form{.schema = "boolean | string"};
const Form spaces_form{.schema = "string | {any} | [table]", .table = &space_keys};
const Form position_form{.schema = "number"};
const Form links_form{.schema = "string | integer | [string | integer]"};
const Form expect_form{.schema = "integer | table", .table = &expect_keys};

/// A form that is read as `plain` is, but of which an editor can be told more.
Form described(Form plain, std::string_view schema) {
    plain.schema = schema;
    return plain;
}

const Form options_form = described(form::table, "{no-table | table}");
const Form each_form = described(form::table, "{[any]+}");
const Form counts_form = described(form::named_tables, "{{integer}}");
const Form provisional_form = described(form::texts, "boolean | string | [string]");
const Form reason_form = described(form::text, "filled");
const Form symbols_form = described(form::table, "{string | table}");
const Form scale_form{"a number", "number", [](const Value& value) { return value.is_number(); },
                      "1.2"};

constexpr Between card_counts{0, most_cards};
constexpr Between player_counts{1, most_players};
constexpr SuchAs layout_names{built_in_layouts};
constexpr SuchAs encodings{
    [] { return split("windows-1252 windows-1250 windows-1251 cp850 macintosh shift-jis", ' '); }};
constexpr SuchAs delimiters{[] { return split("comma semicolon tab pipe space none", ' '); }};

} // namespace

const KeySet game_file_keys{
    "game_file",
    {format_key(1),
     {"game", form::table, "[The game](#game) as a whole.", game_keys},
     {"options", options_form, "[Settings](#options) that the rules and the printed text read.",
      option_keys},
     {"strings", form::named_texts,
      R"(Words that layouts print and translations replace, such as `cost = "Cost"`.)"},
     {"words", form::named_texts,
      R"([What the table says](playing.md#wording) for a phrase, such as `hp = "health"`.)"},
     {"deck", form::tables, "A [deck](#components) of cards.", component_keys},
     {"aid", form::tables, "A player aid.", component_keys},
     {"token", form::tables, "A kind of token.", component_keys},
     {"board", form::tables, "A board.", component_keys},
     {"die", form::tables, "A kind of [die](dice-and-maps.md#dice).", die_keys},
     {"variants", form::named_tables, "[Named changes](#variantsname) that `--variant` applies.",
      variant_keys},
     {"limits", form::table, "[When a game counts as endless](#limits).", limit_keys},
     {"accept", form::tables, "A [finding that you live with](#accept).", accept_keys},
     {"icons", form::named_texts, R"(Further icons by name: `coin = "art/gold-piece.svg"`.)"},
     {"keywords", form::named_tables,
      "[Words](card-text.md#keywords) that are styled wherever they occur.", keyword_keys},
     {"symbols", symbols_form, "[Typed strings](card-text.md#symbols) that print as icons.",
      symbol_keys},
     {"styles", form::named_tables,
      "[Styles](card-text.md#styles) for `<NAME>...</NAME>` in card text.", named_style_keys},
     {"print", form::table, "[How the kit is printed](printing.md)."}}};

const KeySet game_keys{
    "game",
    {{"name", form::text, "The game's name.", Otherwise{"the folder's name"}},
     {"version", version_form, "Its version, printed in the kit."},
     {"credit", form::text, "Who made it, printed in the kit."},
     {"about", form::text, "A line about it, printed in the kit."},
     {"players", players_form, R"(A number, `"2-4"` or `{ min = 2, max = 4 }`.)", player_counts,
      Otherwise{"needed with `rules`"}},
     {"rules", form::text, "The Lua script. A game without one still prints."},
     {"rulebook", form::text, "The rules for people, as a Markdown file."},
     {"languages", form::texts, "Language codes. The game is written in the first.",
      Default{Value::List{"en"}}},
     {"expect", form::whole, "The number of cards that the box states.", card_counts}}};

const KeySet player_keys{
    "players",
    {{"min", form::whole, "The fewest players.", player_counts, Needed{"min = 2"}},
     {"max", form::whole, "The most players.", player_counts, Needed{"max = 4"}}}};

const KeySet component_keys{
    "component",
    {{"id", id_form, "Its name in rules and commands. No two components may share one.",
      Needed{R"(id = "...", the name that rules and commands call it by)"}},
     {"name", form::text, "Its name for people.", Otherwise{"the id"}},
     {"size", form::text, R"(A preset, or a size such as `"63x88mm"`, `"2.5x3.5in"` or `"20mm"`.)",
      SuchAs{size_preset_names}, Otherwise{"by its kind"}},
     {"shape", form::text, "How it is cut out.", OneOf{shape_names}, Otherwise{"by its kind"}},
     {"outline", outline_form,
      "[Any other cut](parts.md#outlines): a name, an SVG file, path data or a list of corners.",
      SuchAs{outline_names}},
     {"standee", stand_form,
      "Makes it [stand](parts.md#standees): `true` or `flaps`, `slot` or `clip`.", Default{false}},
     {"base", form::text, "The depth of a standee's base.",
      Otherwise{"three fifths of its height, and 20 mm at least"}},
     {"panels", form::text,
      R"(The panels that a board [folds](parts.md#boards) into, across and down: `"2x2"`.)"},
     {"sides", form::text, "How [its own backs](printing.md#backs) are printed.",
      OneOf{"fronts duplex fold"}, Otherwise{"as in `[print]`"}},
     {"template", template_form,
      "The [label or pre-cut sheet](parts.md#label-and-pre-cut-sheets) that it is printed on.",
      SuchAs{sheet::template_names}},
     {"in_box", form::flag, "Whether it counts towards the game's `expect`.",
      Otherwise{"`true` for decks only"}},
     {"source", form::text,
      "A [spreadsheet](spreadsheets.md) or [other list](sources.md) of cards, or a folder or PDF "
      "of "
      "[finished ones](finished-cards.md); with or without `cards`."},
     {"fields", form::table, "Fields for every card that does not give its own."},
     {"layout", text_field_form, "A built-in layout, or the path of a layout file or a picture.",
      layout_names, Otherwise{"by its kind"}},
     {"back", text_field_form, "The layout of its back.", layout_names, Otherwise{"no back"}},
     {"lang", text_field_form, "Always prints its cards in this language."},
     {"count", count_form, "The copies of a component that has one design and no `cards`.",
      card_counts, Default{1}},
     {"text", text_field_form, "The text of a component that has one design."},
     {"each", each_form, "Makes a set of the cards for each value, or combination of values."},
     {"header", header_form, "The row of `source` with the headings, `false`, or column names.",
      Between{1, 16'777'216}},
     {"sheet", form::text, "The sheet of `source` that holds this deck."},
     {"count_column", form::text, "The heading or letter of the column of copies, or `none`."},
     {"encoding", form::text, "The encoding of a `source` that is not in Unicode.", encodings},
     {"delimiter", form::text, "What separates the cells of a `source` that is text.", delimiters},
     {"range", form::text,
      R"(The cells of `source` that hold the table: `"B3:H40"`, or `"B3:H"` to the last row.)"},
     {"columns", columns_form,
      "A list of the columns of `source` to read, or a table of "
      "[their types](spreadsheets.md#columns)."},
     {"url", form::text,
      "The address from which [`playproof pull`](sources.md#pull) refreshes `source`."},
     {"source_bleed", form::text,
      "The bleed that its [finished pictures or pages](finished-cards.md#settings) have.",
      Otherwise{"found out"}},
     {"make_bleed", form::text, "How the bleed that they lack is made from their edge.",
      OneOf{finished::made_bleed_names}, Default{"mirror"}},
     {"source_deck", form::text, "Which deck to take, from a folder or PDF that holds several.",
      Otherwise{"the one named as its id"}},
     {"source_pages", form::text, R"(The pages of a PDF that hold its cards: `"3-10"`.)",
      Otherwise{"all"}},
     {"source_grid", form::text, R"(The columns and rows of cards on those pages: `"3x3"`.)",
      Otherwise{"found out"}},
     {"source_gap", form::text, R"(Between the cards of that grid, across and down: `"2mm,4mm"`.)",
      Otherwise{"none"}},
     {"source_corner", form::text, R"(From the page's top left to that grid's: `"10mm,15mm"`.)",
      Otherwise{"centred"}},
     {"source_backs", form::text, "Where the PDF has its backs.", OneOf{finished::backs_names},
      Otherwise{"found out"}},
     {"must", form::any, "[What must hold](audit.md) of its cards."},
     {"cards", form::tables, "A list of [cards](#cards), each a table of fields.", card_keys},
     {"spaces", spaces_form,
      "A board's [spaces](dice-and-maps.md#maps): a list, or a spreadsheet."},
     {"grid", form::table, "A board's [grid](dice-and-maps.md#grids) of squares or hexes.",
      grid_keys},
     {"track", form::text, "The counter that it prints as a [track](dice-and-maps.md#tracks)."},
     {"expect", expect_form,
      "How many there should be: a total, or `{ total = 5, by.kind = { gold = 4, curse = 1 } }`.",
      card_counts},
     {"provisional", provisional_form,
      "The fields, or `count`, that hold stand-in values. `true` means all of them."}}};

const KeySet card_keys{
    "card",
    {{"id", card_id_form, "Names the card in variants and translations, as `deck/id`.",
      Otherwise{"made from `name` or `title`"}},
     {"count", count_form, "The copies. 0 leaves the card out.", card_counts, Default{1}},
     {"layout", text_field_form, "Its own layout.", layout_names, Otherwise{"the deck's"}},
     {"back", text_field_form, "Its own back.", layout_names, Otherwise{"the deck's"}},
     {"lang", text_field_form, "Always prints this card in this language."}},
    true};

const KeySet die_keys{
    "die",
    {component_keys.at("id"),
     component_keys.at("name"),
     {"faces", faces_form, "A list of its faces: numbers, words, or tables of fields as cards are.",
      Needed{"faces = [1, 2, 3, 4, 5, 6]"}},
     {"count", form::whole, "How many such dice there are.", Between{0, most_dice}, Default{1}},
     {"fields", form::table, "Fields for every face that does not give its own."},
     {"layout", text_field_form, "The layout of a face.", layout_names, Default{"die"}},
     {"size", form::text, "The size of a sticker.", Otherwise{"`14mm` for a cube, else `8mm`"}},
     {"shape", form::text, "The shape of a sticker.", OneOf{shape_names},
      Otherwise{"`square` for a cube, else `round`"}},
     component_keys.at("template"),
     {"stickers", form::flag, "`false` prints no stickers.", Default{true}},
     {"net", net_form, "The length of an edge of the folded die, or `false` for no net.",
      Otherwise{"`25mm`; `35mm` for four sides, `18mm` for twelve"}},
     {"in_box", form::flag, "Whether the dice count towards the game's `expect`.", Default{false}},
     {"expect", expect_form, "How many sides it should have: a total, or by a field's values.",
      card_counts},
     component_keys.at("must"),
     component_keys.at("provisional")}};

const KeySet space_keys{
    "space",
    {{"id", card_id_form, "Its name in links, rules, variants and translations.",
      Otherwise{"made from `name`"}},
     {"x", position_form, "Its centre from the left, in any unit.", Otherwise{"in a ring"}},
     {"y", position_form, "Its centre from the top, in the same unit.", Otherwise{"in a ring"}},
     {"links", links_form, "The spaces that it is joined to, both ways."},
     {"one_way", links_form, "The spaces that it leads to, with no step back."},
     {"count", count_form, "0 leaves it out, with its links.", Between{0, 1}, Default{1}}},
    true};

const KeySet space_source_keys{
    "space_source",
    {component_keys.at("source"),
     component_keys.at("sheet"),
     component_keys.at("range"),
     component_keys.at("header"),
     component_keys.at("encoding"),
     component_keys.at("delimiter"),
     component_keys.at("columns"),
     {"count_column", form::text, "There is one of each space.", OneOf{"none"}, Default{"none"}}}};

const KeySet grid_keys{
    "grid",
    {{"shape", form::text, "The shape of a cell.", OneOf{"square hex"}, Needed{R"(shape = "hex")"}},
     {"columns", form::whole, "The cells in a row.", Between{1, most_spaces}},
     {"rows", form::whole, "The number of rows.", Between{1, most_spaces}},
     {"radius", form::whole, "Instead of those, the rings of hexes round a middle one.",
      Between{1, 57}},
     {"diagonals", form::flag, "`true` also links squares that touch at a corner.", Default{false}},
     {"fields", form::table, "Fields for every cell that does not give its own."}}};

const KeySet expect_keys{
    "expect",
    {{"total", count_form, "The number of cards.", card_counts},
     {"by", counts_form, "The number with each value of a field: `by.kind = { gold = 4 }`.",
      card_counts}}};

const KeySet option_keys{
    "option",
    {{"default", form::any, "The value that it usually has.",
      Needed{"default = ..., the value that it usually has"}},
     {"about", form::text, "What it does."},
     {"choices", form::list, "The only values allowed."},
     {"by_players", form::table, R"(Other values, by player count: `{ "5-6" = 80 }`.)"}}};

const KeySet option_change_keys{"option_change",
                                {option_keys.at("default"), option_keys.at("by_players")}};

const KeySet variant_keys{
    "variant",
    {{"about", form::text, "What it changes."},
     {"options", form::table, "New values for options."},
     {"cards", form::named_tables, R"(New fields for `"deck/card"`, or a whole deck.)", card_keys},
     {"tokens", form::named_tables, "New fields for tokens, by id.", card_keys},
     {"dice", form::named_tables, R"(A die's new `count`, or new fields for `"die/face"`.)",
      card_keys},
     {"spaces", form::named_tables, R"(New fields or links for `"board/space"`.)", space_keys}}};

const KeySet accept_keys{
    "accept",
    {{"code", form::text, "The finding's code.",
      Needed{R"(code = "...", as it stands in brackets in the finding)"}},
     {"reason", reason_form, "Why the game is fine as it is.",
      Needed{R"(reason = "...", so that the next reader knows why)"}},
     {"rule", form::texts, "Accepts it only in these rules."},
     {"deck", form::texts, "Accepts it only in these decks."},
     {"card", form::texts, "Accepts it only on these cards."},
     {"field", form::texts, "Accepts it only in these fields."},
     {"counter", form::texts, "Accepts it only for these counters."},
     {"players", player_counts_form, "Accepts it only at these player counts."}}};

const KeySet limit_keys{
    "limits",
    {{"rounds", form::whole, "Rounds in one game.", Between{1, 1e6}, Default{Limits().rounds}},
     {"decisions", form::whole, "Decisions in one game.", Between{1, 1e7},
      Default{Limits().decisions}},
     {"instructions", form::whole, "Lua instructions in one game.", Between{1e3, 2e9},
      Default{Limits().instructions}}}};

const KeySet keyword_keys{
    "keyword",
    {{"word", form::text, "The word as it is printed.", Otherwise{"its name, with a capital"}},
     {"also", form::texts, R"(Other forms of it: `["Flies", "Flier"]`.)"},
     {"reminder", form::text, "What it means, as card text. `{n}` is its number."},
     {"number", form::flag, "Whether a number or X after it belongs to it.",
      Otherwise{"`true` if the reminder has `{n}`"}},
     {"style", form::text, "The name of one of the game's [styles](#styles).", Otherwise{"bold"}},
     {"icon", form::text, "The name of an icon that goes before it."}}};

const KeySet symbol_keys{
    "symbol",
    {{"icon", form::text, "The name of an icon."},
     {"text", form::text, "Up to four characters, set inside.", Otherwise{"the number, for `#`"}},
     {"fill", form::text, "The colour of a disc behind both."},
     {"colour", form::text, "The colour of the text, or without one of the icon.",
      Otherwise{"one that reads well"}}}};

const KeySet named_style_keys{
    "named_style",
    {{"colour", form::text, "The colour of the letters and icons."},
     {"font", form::text, "A family, and any of `Bold`, `Italic`..."},
     {"size", scale_form, "Times the size of the text round it, from 0.25 to 4.", Default{1}},
     {"bold", form::flag, "`true` sets it in bold.", Default{false}},
     {"italic", form::flag, "`true` sets it in italic.", Default{false}},
     {"underline", form::flag, "`true` draws a line under it.", Default{false}},
     {"strike", form::flag, "`true` draws a line through it.", Default{false}},
     {"small_caps", form::flag, "`true` sets it in small capitals.", Default{false}}}};

const KeySet translated_keyword_keys{
    "translated_keyword",
    {{"word", form::text, "The word in this language.", Needed{R"(word = "...")"}},
     keyword_keys.at("also"),
     keyword_keys.at("reminder")}};

const KeySet translated_print_keys{
    "translated_print",
    {{"questions", form::texts, "The feedback form's own questions, in the game's order."},
     {"score_rows", form::texts, "The score pad's rows, in the game's order."},
     {"pitch", form::text, "The sell sheet's pitch."},
     {"hooks", form::texts, "The sell sheet's hooks, in the game's order."}}};

const KeySet translation_keys{
    "translation",
    {format_key(1),
     {"game", form::table, "The game as a whole.", translated_game_keys},
     {"decks", form::named_texts, "Each component's `name`, by id."},
     {"cards", form::named_tables,
      R"(Fields of one card, as `[cards."deck/card"]`, or of a whole deck, as `[cards.deck]`.)"},
     {"values", form::named_tables,
      "Under `[values.FIELD]`, a value of that field or option wherever it appears, even in a "
      "list."},
     {"strings", form::named_texts, "The game's `[strings]`."},
     {"words", form::named_texts,
      "[What the table says](playing.md#wording) for the rules' prompts, zones and counters, and "
      "for its own phrases."},
     {"keywords", form::named_tables,
      "Under `[keywords.NAME]`, a keyword's `word`, `also` and `reminder`.",
      translated_keyword_keys},
     {"print", form::table,
      "The form's `questions`, the pad's `score_rows`, and the sell sheet's `pitch` and `hooks`. "
      "Lists are in the game's order.",
      translated_print_keys}}};

const KeySet translated_game_keys{
    "game",
    {{"name", form::text, "The game's name."},
     {"about", form::text, "The line about it."},
     {"credit", form::text, "Who made it."},
     {"rulebook", form::text, "This language's rulebook, as a Markdown file."}}};

} // namespace playproof::load
