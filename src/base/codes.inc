// Every finding code, in alphabetical order: its name, the page of the manual that lists it, the
// severities that it can have, and what it means. A released code is never renamed or removed.

CODE(across_fold, "parts", note, "Text lies on a fold of a board, where it will be cut in two.")
CODE(already_exists, "commands", error,
     "`new` would replace a file that is already there, so it wrote nothing.")
CODE(ambiguous_number, "spreadsheets", warning,
     "A number such as 1,250 could have decimals or thousands.")
CODE(ambiguous_sheet, "spreadsheets", error,
     "A workbook has cards on several sheets, and the deck names none of them.")
CODE(bad_count, "spreadsheets", error, "A card's count is not a whole number from 0 up.")
CODE(bad_delimiter, "spreadsheets", error,
     "The character given as the delimiter cannot separate cells.")
CODE(bad_download, "sources", error,
     "`pull` got a sign-in page, an error or part of a file, so the old copy was kept.")
CODE(bad_expression, "preflight", error,
     "An expression cannot be read, or fails for this card, as `cost + 1` does where there is no "
     "cost.")
CODE(bad_header, "spreadsheets", error,
     "The `header` setting is not a row with headings, `false` or a list of names.")
CODE(bad_image, "preflight", error,
     "A picture is cut short, damaged, of another format or over the limits; or an SVG shows a "
     "file outside its folder. The exit code is 2, and `--force` does not pass it.")
CODE(bad_manifest, "printing", error, "The file given to `--since` is not the manifest of a print.")
CODE(bad_model, "training", error,
     "The kept model is damaged, is no model, or is from a later version. Move or delete it.")
CODE(bad_outline, "parts", error,
     "An `outline` cannot be read, or is not one closed piece that can be cut out.")
CODE(bad_pdf, "finished-cards", error,
     "A PDF of cards is damaged, is cut short or is no PDF.")
CODE(bad_profile, "export", error | warning,
     "The file given to `--profile` is not the ICC profile of a CMYK press. It is a warning where "
     "a picture's own profile is broken.")
CODE(bad_range, "compare-and-tune", error,
     "A `--vary` cannot be read, or makes too many combinations.")
CODE(bad_replay, "replays", error,
     "The file is not a replay, is damaged, or is for another player count.")
CODE(bad_request, "serve", error, "A request to the page's server is not one that it understands.")
CODE(bad_shard, "sharding", error, "A file is empty, cut short, edited, or not a shard.")
CODE(bad_strategy, "bots", error | note,
     "A strategy cannot be loaded, fails, or answers with something that is not on offer.")
CODE(bad_target, "compare-and-tune", error,
     "A `--target` cannot be read, or the game has no such figure.")
CODE(bad_template, "parts", error,
     "A `template` is unknown, or its labels overlap or run off the paper.")
CODE(bad_value, "commands", error | note,
     "A key has a value that does not suit it. In a layout, an expression may give one for a "
     "single card.")
CODE(bad_workbook, "spreadsheets", error, "The file is not a workbook that can be read.")
CODE(blank_back, "export", warning,
     "Some cards have no back and the target needs one, so theirs is white.")
CODE(blank_count, "spreadsheets", warning, "A card's count is blank, so one copy was taken.")
CODE(broken_claim, "findings", error, "A `game:require` failed. That game stops.")
CODE(cannot_draw, "commands", error, "The drawing library gave up on a face or a page.")
CODE(cannot_write, "commands", error,
     "An output file cannot be written, or a file that Playproof may not replace is in its way.")
CODE(card_too_large, "printing", error | note,
     "A card does not fit on the paper. `check` notes it, since `--paper` may settle it.")
CODE(choice_in_callback, "findings", error,
     "The rules ask for a decision inside a test or a key. That game stops.")
CODE(column_renamed, "spreadsheets", note,
     "A column headed Layout, Back or Lang holds something else, so it became `layout_text`, "
     "`back_text` or `lang_text`.")
CODE(columns_left_off, "preflight", note,
     "A card had no room for some fields, which `auto` or an element's `drop` then leaves off.")
CODE(count_column, "spreadsheets", error | warning | note,
     "Says which column was taken as the number of copies, or that none was. It is a warning "
     "when that is in doubt, and an error when you must choose.")
CODE(count_lookalike, "commands", warning,
     "A card has a field such as `qty` but no `count`, so there is one of it.")
CODE(count_mismatch, "findings", error,
     "The components do not add up to an `expect`. The game is still played.")
CODE(cropped_picture, "finished-cards", note,
     "A picture that serves as a layout is not of the card's shape, or may have no bleed, so "
     "some of it is cut off.")
CODE(crowded_spaces, "preflight", warning,
     "Spaces of a printed map or track overlap or are too small to use, or a link runs through a "
     "space that it does not join.")
CODE(doubtful_cards, "finished-cards", error | warning,
     "It is not certain which pictures or pages are cards, or which are backs. The finding names "
     "the setting that settles it.")
CODE(doubtful_table, "spreadsheets", warning,
     "It is not certain which cells are cards. The finding names the setting that settles it.")
CODE(duplicate_field, "commands", error, "A card is given the same field twice.")
CODE(duplicate_id, "commands", error, "Two components, cards or elements have the same id.")
CODE(element_cycle, "layouts", error,
     "Elements name one another as `parent` or `like` in a circle, or are nested too deep.")
CODE(empty_deck, "commands", error, "A deck or a spreadsheet has no cards.")
CODE(empty_file, "layouts", error, "A layout's file is empty.")
CODE(empty_game, "commands", error, "The game has neither components nor rules.")
CODE(empty_value, "preflight", warning | note,
     "An expression gives nothing for a colour, a length or the like, as a palette does for a "
     "kind that it lacks. Or a keyword lacks the number that its reminder needs.")
CODE(encoding, "commands", error | warning | note,
     "A file is not text in UTF-8, UTF-16 or UTF-32. For a CSV file, a note or a warning names "
     "the older encoding that was used.")
CODE(encrypted_pdf, "finished-cards", error,
     "A PDF needs a password, or does not allow its pages to be used.")
CODE(endless, "findings", error,
     "A game passed a limit on rounds, decisions, instructions, draws, options or time. That game "
     "stops.")
CODE(extends_cycle, "layouts", error,
     "Layouts extend one another in a circle, or too many times over.")
CODE(extra_cells, "spreadsheets", warning, "A row has more cells than the header has.")
CODE(finished_cards, "finished-cards", note,
     "Says what was found in a folder of pictures or a PDF: the cards, their size, bleed and backs.")
CODE(flattened, "export", note,
     "Text in a press file is part of a picture, because it is transparent or lies under something "
     "that is.")
CODE(forbidden, "serve", error,
     "A request came from another site, or asked about a seat where no person sits.")
CODE(foreign_model, "training", note,
     "The kept model is of too different a game for `train` to go on from it.")
CODE(foreign_shard, "sharding", error,
     "The shards differ in rules, cards or flags, or the game has changed since they were "
     "played.")
CODE(formula_error, "spreadsheets", warning,
     "A cell's formula gives an error, which the card would print.")
CODE(group_overflow, "preflight", error,
     "A row or column without text, such as a row of pips, is larger than its box.")
CODE(header_row, "spreadsheets", note,
     "Says which row was taken as the headings, when it is not plainly the first.")
CODE(hidden_text, "preflight", warning | note,
     "Something drawn later covers part of a text, or a mask or a clipping group's shape hides it.")
CODE(internal, "commands", error,
     "A fault in Playproof itself. Please report it with your game's files.")
CODE(interrupted, "commands", error | warning,
     "Ctrl-C stopped the games, so the result rests on fewer of them. For `check` it is an "
     "error.")
CODE(kept_file, "output", note,
     "A file of earlier output is out of date, but somebody has changed it, so it was not deleted.")
CODE(large_pdf, "printing", note,
     "Pictures make a PDF larger than 100 MB, which few mail services and copy shops take.")
CODE(left_out, "kit", note,
     "The rulebook or a page of the kit shows a card that has no copies, so the picture is left "
     "out.")
CODE(low_contrast, "preflight", warning,
     "A quarter of a line or more has a WCAG contrast under 3 to 1 with what is behind it, or 2 "
     "to 1 from 16 pt. Pictures and outlines count.")
CODE(low_resolution, "preflight", warning,
     "A picture prints below 300 dpi, or a QR code's squares are under 0.25 mm.")
CODE(misplaced_picture, "kit", warning | note,
     "The rulebook puts a card's picture in a heading or a table, which cannot hold one. It is a "
     "note for a picture in a workbook that lies on no card's row.")
CODE(missing_back, "printing", error | note,
     "A deck has no back, and the way of printing that was asked for needs one. `check` notes it.")
CODE(missing_file, "commands", error, "A file that the command or the game names does not exist.")
CODE(missing_font, "preflight", error | warning,
     "A font is neither installed nor in the game's `fonts` folder, or a file there is not a "
     "font."
     " In an SVG it is a warning, and another font stands in.")
CODE(missing_font_style, "preflight", warning,
     "The family has no bold or italic face where `font` names one, so it is imitated; or it "
     "lacks one of the `features`.")
CODE(missing_glyph, "preflight", error, "No font has one of the characters.")
CODE(missing_hyphenation, "preflight", warning,
     "`hyphenate` is on, and no patterns for the language are installed.")
CODE(missing_image, "preflight", error | warning,
     "A picture's file is not there. It is a warning where the element has `optional = "
     "\"warn\"`.")
CODE(missing_key, "commands", error, "A table lacks a key that it needs.")
CODE(missing_profile, "export", error,
     "A press file needs a CMYK profile, and none is installed or given.")
CODE(missing_shard, "sharding", error, "One of the run's shards was not given.")
CODE(missing_translation, "preflight", warning | note,
     "Printed words have no translation into the language that is printed. As a note: they may "
     "need none, an expression passes over one, or the kit's own wording lacks the language.")
CODE(missing_value, "audit", warning | note, "A card lacks a field that its peers have.")
CODE(must_fails, "audit", error, "Something that the deck declares under `must` does not hold.")
CODE(never_shuffled, "findings", note,
     "Cards are dealt from a face-down pile before it is shuffled, so every game gets them in the "
     "same order.")
CODE(newer_format, "commands", error,
     "A later version of Playproof wrote the file. Such a replay or shard is refused as "
     "`bad-replay` or `bad-shard`.")
CODE(no_grid, "finished-cards", error,
     "No cards can be found on the pages of a PDF, or the grid that was given does not fit them.")
CODE(no_header, "spreadsheets", error, "The table seems to start with a card instead of headings.")
CODE(no_imagined_game, "bots", note,
     "At some decisions no imagined game fitted what a bot had seen, so it did not think ahead.")
CODE(no_move, "findings", error,
     "A player must choose, and there is nothing to choose from. That game stops.")
CODE(no_net, "kit", warning | note,
     "A die has a number of sides for which there is no fold-up net.")
CODE(no_result, "findings", error, "The rules end without a winner or a score. That game stops.")
CODE(no_tuck_box, "kit", note,
     "A box for these cards would not fit on the paper, so there is none.")
CODE(not_a_number, "audit", warning | note, "A cell holds text in a column of numbers.")
CODE(not_a_table, "spreadsheets", error,
     "The file is not a spreadsheet of a kind that can be read.")
CODE(not_drawn, "preflight", warning | note,
     "A part of an SVG cannot be drawn, or not as it was written. It is a note where the picture "
     "may well be right without it.")
CODE(not_exhaustive, "findings", warning,
     "`--exhaustive` ran out of nodes or time before it had seen every way that the game can go.")
CODE(not_exported, "export", note,
     "A component, the rulebook or the box is left out, because the target has nothing of its "
     "kind or size.")
CODE(not_found, "serve", error, "The page's server has nothing at that address.")
CODE(not_ready, "serve", error,
     "The game has not been read without errors yet, so there is nothing to show.")
CODE(nothing_to_learn, "training", error,
     "No random game has both a choice and an end, so `train` has nothing to go by.")
CODE(odd_spelling, "audit", warning | note,
     "A value or word is one letter or a capital away from a common one.")
CODE(off_curve, "audit", warning | note,
     "A card is far from the deck's own line of cost against numbers.")
CODE(off_the_track, "findings", warning,
     "A counter passed its `min` or `max`. The game goes on, and the finding says how far it went.")
CODE(offset_past_margin, "printing", warning,
     "The duplex offset moves backs to the edge of the paper, which printers leave blank.")
CODE(one_way_link, "findings", warning | note,
     "A link can be walked in one direction only, and that does not seem to be meant.")
CODE(other_game, "printing", warning, "The manifest given to `--since` is of another game.")
CODE(outclassed, "audit", warning | note,
     "Another card beats this one in every number, at no more cost.")
CODE(outside_file, "output", error | note,
     "The game uses files from outside its folder. A note lists those of a kit or an export. With "
     "`--confine` each is an error, and is not read.")
CODE(outside_safe_zone, "preflight", warning,
     "Text is within 3 mm of the cut, or within a tenth of the shorter side of a piece under 30 "
     "mm. Or the cut passes through a QR code or an icon; faint icons and those half as wide as "
     "the card may run over.")
CODE(overlapping_text, "preflight", warning, "The letters of two elements collide.")
CODE(port_in_use, "serve", error, "The port that `serve` was given is taken, or is not allowed.")
CODE(ran_out, "findings", error,
     "The rules draw from a zone that has too few cards. That game stops.")
CODE(reading, "spreadsheets", note,
     "Says how a table was read, with the setting that overrides each choice.")
CODE(repeated_heading, "spreadsheets", note,
     "Two columns have the same heading, so the later one is given a number.")
CODE(repeated_shard, "sharding", error, "The same shard was given twice.")
CODE(replay_diverged, "replays", warning,
     "A choice in the replay is no longer on offer, so the telling stops there.")
CODE(rules_changed, "replays", warning,
     "The rules, cards or options have changed since the replay was saved.")
CODE(same_name, "audit", warning | note, "Two different designs have one name.")
CODE(same_sides, "compare-and-tune", warning, "The two sides of `compare` are the same game.")
CODE(scenario_failed, "findings", error,
     "A worked example in `scenarios.lua` comes out otherwise than it says.")
CODE(script_error, "findings", error, "The Lua has a mistake. That game stops.")
CODE(shard_version, "sharding", note,
     "The shards are from a version in which a seed plays other games. Their figures stand.")
CODE(short_bleed, "preflight", warning,
     "A shape or picture reaches the cut but not the bleed, 1/8 in beyond it.")
CODE(skipped_column, "spreadsheets", warning | note,
     "A column lies beside the list of cards, so it was left out.")
CODE(skipped_file, "finished-cards", warning | note,
     "A file of the folder, or a page of the PDF, was not taken as a card.")
CODE(skipped_row, "spreadsheets", warning | note,
     "A row was read as a title, a total or a remark, and not as a card. It is a warning when "
     "that is in doubt.")
CODE(skipped_sheet, "spreadsheets", note, "A sheet of the workbook was not read as cards.")
CODE(small_text, "preflight", warning, "Text is set under 6 pt.")
CODE(split_order, "export", note,
     "A card or a deck is past one of the vendor's limits, so it is split.")
CODE(stale_edit, "serve", error,
     "A file has changed since the page showed it, so the page did not rewrite it.")
CODE(stale_move, "serve", error, "The game has moved on since the page offered that move.")
CODE(stalemate, "balance", warning, "Better play leads to games that nobody wins.")
CODE(syntax, "commands", error, "A TOML or JSON file cannot be parsed.")
CODE(target_missed, "compare-and-tune", warning,
     "None of the values that `tune` tried meets every target.")
CODE(template_misfit, "parts", error | note,
     "A component does not suit the labels of its `template`. A note says that it is smaller than "
     "they are.")
CODE(text_overflow, "preflight", error | warning,
     "Text does not fit its box or group at its smallest size, or a group that clips would cut "
     "it. It is a warning where `auto` or `cut = true` cut the text short.")
CODE(tie, "findings", error,
     "`best` or `finish` meets a tie, and no rule settles it. That game goes on, by chance.")
CODE(token_shortage, "findings", error,
     "More tokens or dice are in use than the box has. That game goes on, to measure the need.")
CODE(too_large, "commands", error, "An input is past one of the stated limits.")
CODE(uncalculated_formula, "spreadsheets", error, "A formula was saved without its value.")
CODE(uncited_rule, "findings", warning, "The script never cites one of the rulebook's headings.")
CODE(unclosed_quote, "spreadsheets", error, "A quote opens a cell and is never closed.")
CODE(undefined, "findings", error,
     "Play reached a `game:undefined`: the rules do not say what happens. That game stops.")
CODE(unknown_bot, "bots", error, "`--bots` names neither a built-in bot nor a strategy's file.")
CODE(unknown_card, "commands", error, "The game has no component or card of that id.")
CODE(unknown_column, "spreadsheets", error,
     "The table has no column of the name that `count_column` or `columns` gives.")
CODE(unknown_counter, "layouts", error,
     "A track names a counter that the rules do not declare, or one that has no `max`.")
CODE(unknown_effect, "findings", error,
     "A cell of a column that `game:effects` binds names no function.")
CODE(unknown_element, "layouts", error,
     "`parent`, `like` or `before` names an id that no element has.")
CODE(unknown_event, "findings", warning | note,
     "An event is announced that nothing listens for, or the reverse, and another has a name much "
     "like it.")
CODE(unknown_field, "commands", error | note,
     "No card of the deck has that field. As a note: one card has a field much like one that it lacks.")
CODE(unknown_icon, "preflight", error | warning,
     "There is no icon of that name. It is an error where a game that has symbols uses one that "
     "it does not define.")
CODE(unknown_key, "commands", error,
     "A table has a key that Playproof does not know, often a misspelt one.")
CODE(unknown_layout, "layouts", error, "There is no built-in layout of that name.")
CODE(unknown_name, "preflight", error | warning,
     "`{name}` is nearly a field or an option, or a layout prints a field that no card has. It "
     "is an error where an expression needs the value. Or a tag closes none of the game's styles.")
CODE(unknown_option, "commands", error, "The game has no option of that name.")
CODE(unknown_reference, "kit", error | note,
     "The rulebook or a page of the kit names a deck, card, field or value that the game does not "
     "have. As a note: a link leads to no heading.")
CODE(unknown_rule, "findings", warning,
     "The script cites a heading that the rulebook does not have.")
CODE(unknown_sheet, "spreadsheets", error, "The workbook has no sheet of that name.")
CODE(unknown_space, "findings", error, "A link names a space that its board does not have.")
CODE(unknown_value, "findings", warning | note,
     "The rules test a field for a value that no card has, and some card has one much like it.")
CODE(unknown_variant, "commands", error, "The game has no variant of that name.")
CODE(unprinted_field, "printing", note, "A built-in layout leaves a field off some cards.")
CODE(unreachable_space, "findings", warning, "No link leads to a space from the rest of its board.")
CODE(unreached_rule, "findings", warning | note,
     "No game reached a rule or a line of the script. It is a note when another setting reaches "
     "it, or when too few games finished to tell.")
CODE(unreadable_file, "commands", error,
     "A file cannot be read, or is not of a kind that holds a game.")
CODE(unsupported_size, "export", error, "The target does not offer cards of this size.")
CODE(unsure_size, "finished-cards", error,
     "The size of finished cards cannot be told, or they do not have the size that was given.")
CODE(unused_component, "findings", warning | note,
     "A component never left the box, a counter never changed or a die was never rolled, at any "
     "player count. For spaces that never held anything, it is a note.")
CODE(unused_option, "commands", warning,
     "`by_players` names a player count that the game does not allow.")
CODE(unused_setting, "spreadsheets", error,
     "A setting was given that this kind of file does not have, such as a sheet for a CSV file.")
CODE(usage, "commands", error, "The command line is wrong.")
CODE(wild_number, "audit", warning | note, "A number is far from all others in its column.")
CODE(wrong_type, "commands", error,
     "A key's value is of the wrong kind, such as text where a number is needed.")
