#include "base/text.hpp"
#include "kit/changes/release_notes.hpp"
#include "kit/text/typesetter.hpp"
#include "kit/wording.hpp"
#include "layout/option_words.hpp"
#include "typeset/card_text.hpp"

#include <algorithm>
#include <map>

namespace playproof::kit {
namespace {

using typeset::Align;

constexpr std::size_t most_pictured = 100;
/// Of one deck. A change to its layout is plain after a few.
constexpr int most_pictured_for_look = 3;

std::string deck_title(const Kit& kit, const ManifestCard& card) {
    const Deck* deck = kit.game.deck(card.deck);
    const std::string name = deck ? kit.deck_name(*deck) : card.deck;
    const bool is_further = card.language != kit.language();
    return is_further ? kit.say("{name} ({which})", {{"name", name}, {"which", card.language}})
                      : name;
}

std::string card_title(const Kit& kit, const CardChangeNote& note) {
    if (note.card().part == "nets") return kit.say("Net");
    // A component of one design gives it its own name.
    const Deck* deck = kit.game.deck(note.card().deck);
    return deck && deck->name == note.title() ? kit.deck_name(*deck) : note.title();
}

/// The values in it are card text. Their faults are preflight's to report, or are in the past.
typeset::RichText note_words(const Kit& kit, const CardChangeNote& note) {
    Diagnostics unheard;
    const std::string title = "<b>" + typeset::verbatim(card_title(kit, note)) + "</b>";
    return kit.composer.card_text(NoteWriter(&kit).line(title, note), {{}, kit.language()},
                                  unheard);
}

/// Returns its height, with the caption's.
Length draw_card(Drawing& drawing, const face::FacePtr& face, Size size, const std::string& caption,
                 const std::string& if_missing, Rect room) {
    const double scale = std::min({1.0, room.width / size.width, room.height / size.height});
    const Rect box{room.centre().x - size.width * scale / 2, room.y, size.width * scale,
                   size.height * scale};
    const auto small = aligned(Theme::body(7.5_pt, Theme::muted), Align::centre);
    if (face) {
        drawing.component(face, centred_on(size, box.centre(), 0, scale));
    } else {
        drawing.stroke(face::Path::rectangle(box, 2_mm), Theme::rule, 0.2_mm, {1_mm, 1_mm});
        drawing.fitted(plain(if_missing), small, box.grown(box.width * -0.08));
    }
    return box.height + 1_mm +
           drawing.text(plain(caption), small, {room.x, box.bottom() + 1_mm}, room.width);
}

/// The words on the left, and then the card as it was and as it is.
void add_pictured_note(Typesetter& type, const Kit& kit, const CardChangeNote& note) {
    const Length gap = 5_mm, top = 3_mm;
    const Length column = std::min(type.width() * 0.235, 64_mm);
    const Rect now{type.width() - column, top, column, column * 1.4};
    const Rect was{now.x - gap - column, top, column, now.height};
    const Length width = was.x - gap;
    Drawing drawing(kit);
    drawing.line({}, {type.width(), {}});
    Length height = drawing.text(plain(deck_title(kit, note.card())), Theme::label(Theme::muted),
                                 {{}, top}, width);
    height += drawing.text(note_words(kit, note), Theme::body(10_pt), {{}, top + height}, width);
    const face::FacePtr& known = note.new_face ? note.new_face : note.old_face;
    if (note.was) {
        const std::string caption =
            note.is_redrawn ? kit.say("Before, with today’s layout and art") : kit.say("Before");
        height = std::max(height, draw_card(drawing, note.old_face,
                                            note.old_face ? note.old_face->size : known->size,
                                            caption, kit.say("No picture was kept"), was));
    }
    if (note.new_face) {
        height = std::max(height, draw_card(drawing, note.new_face, note.new_face->size,
                                            kit.say("Now"), "", now));
    }
    type.add_drawing(drawing.take(), top + height, 3_mm);
}

/// Those with most to say come first in the choice.
std::vector<CardChangeNote*> notes_to_picture(ReleaseNotes& notes) {
    std::vector<CardChangeNote*> chosen;
    std::map<std::string, int> looks;
    for (CardChangeNote& note : notes.cards) {
        const bool only_copies = note.was && note.now && !note.front_differs && !note.back_differs;
        if (only_copies) continue;
        if (!note.is_only_look() || ++looks[note.card().deck] <= most_pictured_for_look)
            chosen.push_back(&note);
    }
    std::ranges::stable_partition(chosen,
                                  [](const CardChangeNote* note) { return !note->fields.empty(); });
    if (chosen.size() > most_pictured) chosen.resize(most_pictured);
    return chosen;
}

void add_notes(Typesetter& type, const Kit& kit, const Manifest& earlier, ReleaseNotes& notes) {
    std::vector<CardChangeNote*> pictured = notes_to_picture(notes);
    find_earlier_faces(kit, earlier, pictured);
    cut_from_earlier_sheets(kit.game, notes.earlier_folders, pictured);
    std::erase_if(pictured,
                  [](CardChangeNote* note) { return !note->old_face && !note->new_face; });
    type.heading(2, plain(kit.say("What changed")));
    const NoteWriter writer(&kit);
    for (ValueChange change : notes.options) {
        if (const Translation* translation = kit.game.translation(kit.language())) {
            std::vector<std::string> as_written;
            for (Value* value : {&change.was, &change.now})
                *value = layout::option_in_words(*translation, change.name, *value, as_written);
        }
        type.paragraph(plain(writer.phrase(change)), 1, "•");
    }
    for (const std::string& language : notes.rulebooks)
        type.paragraph(plain(writer.rulebook_line(language == kit.language() ? "" : language)), 1,
                       "•");
    std::map<std::string, int> restyled;
    for (CardChangeNote& note : notes.cards) {
        if (std::ranges::count(pictured, &note) > 0) continue;
        if (note.is_only_look())
            ++restyled[deck_title(kit, note.card())];
        else
            type.paragraph(note_words(kit, note), 1, "•");
    }
    for (const auto& [deck, count] : restyled) {
        type.paragraph(plain(kit.say("{deck}: {n} more with a new look",
                                     {{"deck", deck}, {"n", number_text(kit, count)}})),
                       1, "•");
    }
    for (const CardChangeNote* note : pictured) add_pictured_note(type, kit, *note);
}

void add_card_list(Typesetter& type, const Kit& kit, const std::string& heading,
                   const std::vector<ManifestCard>& cards) {
    if (cards.empty()) return;
    TextTable table{{{plain(kit.say("Copies")), plain(kit.say("Card")), plain(kit.say("Deck"))}},
                    {Align::centre, Align::start, Align::start}};
    for (const ManifestCard& card : cards) {
        // The id tells apart cards of one name.
        const typeset::RichText name{{.text = card_title(kit, {.was = card}), .bold = true},
                                     {.text = slug(card.name) == card.id ? "" : "  " + card.id}};
        table.rows.push_back(
            {plain(number_text(kit, card.count)), name, plain(deck_title(kit, card))});
    }
    type.heading(2, plain(heading));
    type.table(table);
}

} // namespace

KitPart changes_part(const Kit& kit, const Manifest& earlier, ReleaseNotes notes,
                     const Changes& changes) {
    Typesetter type(kit, kit.paper(), 1, kit.language());
    const bool is_new_version = !earlier.version.empty() && !kit.game.version.empty() &&
                                earlier.version != kit.game.version;
    type.title(kit.say("CHANGES SINCE THE LAST PRINT"), plain(kit.game_name()),
               is_new_version ? kit.say("From version {was} to {now}",
                                        {{"was", earlier.version}, {"now", kit.game.version}})
                              : kit.edition());
    add_notes(type, kit, earlier, notes);
    add_card_list(type, kit, kit.say("Take out of the sleeves"), changes.to_take_out);
    add_card_list(type, kit, kit.say("Put in"), changes.to_put_in);
    KitPart part = type.finish(kit.title());
    part.name = "changes";
    part.title = "Changes";
    return part;
}

} // namespace playproof::kit
