#include "audit/audited.hpp"
#include "audit/cell_findings.hpp"
#include "audit/slips/near_words.hpp"

#include <random>

using namespace playproof;
using namespace playproof::test;

TEST_CASE("each slip of a careless table is found at its cell, and nothing else") {
    const TableGame made(slipshod_table);
    const audit::Audit audit = audit::audit_game(made.game, {});
    CHECK(summary_of(audit.findings) ==
          "odd-spelling C4, odd-spelling C5, odd-spelling G8, odd-spelling G10, not-a-number D8, "
          "wild-number D7, missing-value F10, same-name A6, outclassed F3");
    Lines meant;
    for (const Diagnostic& finding : audit.findings.all()) {
        if (finding.details.find("meant")) meant.push_back(finding.details["meant"].to_text());
    }
    CHECK(join(meant, " ") == "Creature Creature Flying card 1");
    CHECK_CONTAINS(to_text(audit.findings), "one letter from \"Creature\", which 6 designs have");
    CHECK_CONTAINS(to_text(audit.findings), "Piglet is worse than Boar: health 2 against 3");
    CHECK_CONTAINS(to_text(audit.findings), "they differ in health (2 against 3)");
}

TEST_CASE("values that differ on purpose are no slips") {
    for (const char* rows :
         {"Light|Light|Light|Light|Light|Night", "Tier I|Tier I|Tier I|Tier II",
          "poison1|poison1|poison1|poison2", "Type A|Type A|Type A|Type B", "VIII|VIII|VIII|XIII",
          "Red|Red|Red|Rod", "火の精霊|火の精霊|火の精霊|水の精霊", "Zorg|Zorg|Zorg|Zarg|Zarg|Zarg",
          "b|b|B"}) {
        CHECK_MESSAGE(found_in(table_of("type", rows)) == "", rows);
    }
    CHECK(found_in("name,type\nBoar,Beast\nBear,Beast\nBeer,Drink\n") == "");
}

TEST_CASE("a value is questioned for a letter, a swap, a plural, a capital or a space") {
    for (const char* rows :
         {"Spell|Spell|Spell|Spel", "Spell|Spell|Spell|Sepll", "Spell|Spell|Spell|Spells",
          "Spell|Spell|Spell|SPELL", "Red|Red|Red|Rde", "Side Deck|Side Deck|Side Deck|SideDeck",
          "Créature|Créature|Créature|Crature", "Créature|Créature|Créature|Creature",
          "Ловушка|Ловушка|Ловушка|Ловшука"}) {
        CHECK_MESSAGE(found_in(table_of("type", rows)) == "odd-spelling B5", rows);
    }
    CHECK(found_in(table_of("type", repeated("Land", 5) + "Lane")) == "odd-spelling B7");
}

TEST_CASE("a real word, a card's name or markup is never a misspelt word") {
    for (const char* text :
         {"Push the cart.", "Untap a creature.", "Gain 2 armour.", "Gain {crad} :crad: <crad>.",
          "It doesn't attack.", "Draw 2crad.", "Summon two murlocs."}) {
        CHECK_MESSAGE(
            found_in(table_of("text",
                              repeated("Draw a card for each murloc in armor.", 6) + text)) == "",
            text);
    }
    CHECK(found_in("name,text\nDrak,Draw a card.\nEgg,Summon a Drak.\n") == "");
    CHECK(found_in(table_of("text", "Draw a card.|Each oponent discards.")) == "odd-spelling B3");
    CHECK(found_in(table_of("text", repeated("It has Stealth now.", 5) + "It gains stealth.")) ==
          "odd-spelling B7");
}

TEST_CASE("in another language only a slip that is no grammar is told") {
    const std::string usual = repeated("Ziehe einen Spielstein vom Stapel.", 8);
    CHECK(found_in(table_of("text", usual + "Gib einem Spieler eine Karte und Spielsteine.")) ==
          "");
    CHECK(found_in(table_of("text", usual + "Nimm den Speilstein.")) == "odd-spelling B10");
    const std::string french = repeated("Piochez une carte.", 8);
    CHECK(found_in(table_of("texte", french + "Signez la charte.")) == "");
    CHECK(found_in(table_of("texte", french + "Piochez une catre.")) == "odd-spelling B10");
}

TEST_CASE("the slang of a party game is not taken for the words of rules") {
    const std::string jokes = "An angry goose.|An angry toddler with a kazoo.|Being hangry.|"
                              "Dealz on wheels.|Playa del Carmen.|A suspiciously damp sock.|"
                              "A selfie with the neighbours.|Crying in the bath.|Goat yoga.|"
                              "Waiting for the neighbours to leave.|";
    CHECK(found_in(table_of("text", jokes + "Nothing.")) == "");
    CHECK(found_in(table_of("text", jokes + "Loud nieghbours.")) == "odd-spelling B12");
}

TEST_CASE("text among numbers is told, but not the notations that designers use") {
    for (const char* text : {"X", "*", "-", "2d6", "1-3", "X+1", "n/a"}) {
        CHECK_MESSAGE(found_in(table_of("power", std::string("1|2|3|4|") + text)) == "", text);
    }
    for (const char* text : {"l", "1O", "three", "TBD", "?"}) {
        CHECK_MESSAGE(
            found_in(table_of("power", std::string("1|2|3|4|") + text)) == "not-a-number B6", text);
    }
    CHECK(found_in(table_of("rank", "2|3|4|5|6|7|8|9|10|Jack|Queen|King|Ace")) == "");
}

TEST_CASE("a wild number is one that leaps where the others do not") {
    CHECK(found_in(table_of("power", "1|2|3|4|6|33")) == "wild-number B7");
    CHECK(found_in(table_of("power", "1|2|3|4|6|-40")) == "wild-number B7");
    CHECK(found_in(table_of("power", "1000|1500|2000|2500|3000|18")) == "wild-number B7");
    for (const char* rows : {"2|4|6|8|10|15", "1|2|5|10|20|100|500", "0|0|1|1|1|5", "0|0|0|0|0|20",
                             "1|2|55", "-1|0|1|2|3|7", "0|1000|1500|2000|2500|3000"}) {
        CHECK_MESSAGE(found_in(table_of("power", rows)) == "", rows);
    }
}

TEST_CASE("an early year and the answers of a quiz are not wild") {
    CHECK(found_in(table_of("year", "1440|1876|1895|1969|1712|1903|79")) == "");
    CHECK(found_in(table_of("year", "1440|1876|1895|1969|1712|19033")) == "wild-number B7");
    CHECK(found_in(table_of("answer", "8|15|18|206|8|299792|Uruguay")) == "");
}

TEST_CASE("a first column such as Item holds the names") {
    const TableGame made("Item,Damage\nAxe,2\nBow,1\nAxe,3\nClub,l\n");
    const std::string told = to_text(audit::audit_game(made.game, {}).findings);
    CHECK_CONTAINS(told, "two designs are called \"Axe\"");
    CHECK_CONTAINS(told, "Club's damage");
}

TEST_CASE("a blank is a slip only among peers that all fill it") {
    const std::string units = repeated("Unit,1,2", 5);
    CHECK(found_in(table_of("type,attack,health", units + "Unit,1,")) == "missing-value D7");
    CHECK(found_in(table_of("type,attack,health", units + ",1,2")) == "missing-value B7");
    CHECK(found_in(table_of("type,attack,health", units + "Spell,,")) == "");
    CHECK(found_in(table_of("sort,attack,health", units + "Wall,,2")) == "");
    CHECK(found_in(table_of("type,attack,health", units + "Unit,,2|Unit,,2|Unit,,2")) == "");
    CHECK(found_in(table_of("type,text", repeated("Unit,It flies.", 9) + "Unit,")) == "");
    const std::string houses = repeated("House,2,", 5);
    CHECK(found_in(table_of("type,vp,text", houses + "House,,Score 1 for each well.")) == "");
    CHECK(found_in(table_of("type,vp,text", houses + "House,,It floats.")) == "missing-value C7");
}

TEST_CASE("one name with two designs is told, unless the deck makes a habit of it") {
    CHECK(found_in("name,power\nWolf,1\nFox,2\nwolf,3\n") == "same-name A4");
    CHECK(found_in("name,power\nWolf,1\nWolf,3\nWolf,3\n") == "same-name A2");
    CHECK(found_in("name,power,art,flavour\nWolf,1,a.png,Howl.\nWolf,1,b.png,Growl.\n") == "");
    CHECK(found_in("name,suit\nAce,red\nAce,blue\nKing,red\nKing,blue\nJack,red\nJack,blue\n") ==
          "");
    CHECK(found_in("name,power\nWolf,1\nFox,2\n", "each = { colour = ['red', 'blue'] }") == "");
}

TEST_CASE("[[accept]] and a declaration each silence a suspicion") {
    const std::string table = table_of("power", "1|2|3|4|6|55");
    CHECK(found_in(table, "[[accept]]\ncode = 'wild-number'\ncard = 'card-6'\nreason = 'A boss'") ==
          "");
    CHECK(found_in(table, "[[accept]]\ncode = 'wild-number'\ncard = 'card-5'\nreason = 'Not it'") ==
          "wild-number B7");
    CHECK(found_in(table, "must.fields.power = { max = 60 }") == "");
    CHECK(found_in(table, "must.fields.power = { max = 9 }") == "must-fails B7");
    CHECK(found_in(table_of("type", "Spell|Spell|Spell|Spel"),
                   "must.fields.type.choices = ['Spell', 'Spel']") == "");
    CHECK(found_in("name,power\nWolf,1\nWolf,3\n", "must.fields.name.unique = false") == "");
    CHECK(found_in(table_of("power", "1|2|3|4|5|"), "must.fields.power.present = false") == "");
}

TEST_CASE("a flood of one finding is cut short, and says by how many") {
    const TableGame made(table_of("type", repeated("Unit", 600) + repeated("unit", 509) + "unit"));
    const audit::Audit audit = audit::audit_game(made.game, {});
    REQUIRE(std::ssize(audit.findings.all()) == audit::most_findings_of_a_code + 1);
    CHECK(audit.findings.all().back().details["left_out"] == Value(10));
}

TEST_CASE("the index of near words finds what comparing every pair finds") {
    std::mt19937 random(1);
    std::set<std::string> words;
    while (words.size() < 300) {
        std::string word;
        for (auto length = 2 + random() % 4; length > 0; --length) word += "abcd"[random() % 4];
        words.insert(word);
    }
    audit::NearWords index;
    for (const std::string& word : words) index.add(word, 1);
    for (const std::string& word : words) {
        std::set<std::string> edits;
        for (std::size_t at = 0; at <= word.size(); ++at) {
            for (const char* letter : {"a", "b", "c", "d", ""}) {
                edits.insert(std::string(word).insert(at, letter));
                edits.insert(std::string(word).replace(at, 1, letter));
            }
            std::string swapped = word;
            if (at + 1 < word.size()) std::swap(swapped[at], swapped[at + 1]);
            edits.insert(swapped);
        }
        std::erase_if(
            edits, [&](const std::string& edit) { return edit == word || !words.contains(edit); });
        std::set<std::string> found;
        for (const audit::NearWords::Match& match : index.near(word)) found.insert(match.word);
        CHECK_MESSAGE((found == edits), word);
    }
}

TEST_CASE("the audit is quiet on the games that are shipped") {
    for (const char* folder : {"cards", "examples", "templates"}) {
        for (const fs::directory_entry& entry : fs::directory_iterator(repository() / folder)) {
            if (!fs::exists(entry.path() / "game.toml")) continue;
            const Game game = load_or_fail(entry.path());
            const audit::Audit audit = audit::audit_game(game, {});
            CHECK_MESSAGE(summary_of(audit.findings) == "", to_text(audit.findings));
        }
    }
}
