#include "spreadsheet/vocabulary.hpp"

#include "base/owned.hpp"
#include "base/text.hpp"
#include "spreadsheet/grid.hpp"

#include <glib.h>

#include <algorithm>
#include <map>
#include <set>

namespace playproof::spreadsheet {
namespace {

const std::map<Words, std::string_view> word_lists{
    {Words::copies,
     "qty qtty qnty qnt quantity quantities copies duplicates duplication dupes "
     "stückzahl kartenanzahl kartenzahl kopien exemplare quantité quantités qté exemplaires "
     "cantidad copias ejemplares quantità qtà quantidade qtd qtde exemplares quantitat cantitate "
     "exemplaren kopieën kopier kopior kopie kopii ilość sztuk egzemplarze množství kusů määrä "
     "lukumäärä kpl darab darabszám mennyiség količina количество кол копий копии кількість "
     "ποσότητα adet 枚数 数量 張數 张数 수량 cardcount cardqty numcopies numcards"},
    {Words::count, "count counts cnt anzahl anz aantal antal antall liczba počet"},
    {Words::amount, "amount amt menge stück stk nombre copie hoeveelheid miktar cant quant"},
    {Words::maybe_count,
     "# × x n nb nbr nbre no nr num number numero many howmany freq frequency häufigkeit "
     "occurrences occurences instances times repeat repeats print prints pcs pieces cards deck "
     "total copy multiplicity dup qt q ct wieviele combien cuantas"},
    {Words::filler,
     "# n nb nbr no nr num number of in per to the for total card cards deck decks box set game "
     "print printed base core main default needed de d di do da du dans en le la el par pro im "
     "der karte karten carte cartes carta cartas kaart kaarten kort kart karet mazo paquet "
     "pioche stapel во шт карт"},
    {Words::statistic,
     "cost costs price value values points point pts vp score level lvl tier rank power strength "
     "attack atk att defense defence def armor armour health hp life damage dmg heal speed move "
     "movement range mana energy gold coin coins money wood stone food reward bonus penalty age "
     "year size weight length width height word words char chars character characters letter "
     "letters line lines player players die dice turn turns round rounds draw discard hand use "
     "uses action actions token tokens icon icons slot slots effect resource resources risk "
     "initiative difficulty rarity priority order version page min max bid distance "
     "coût prix valeur force attaque défense vie niveau dégâts joueurs kosten preis wert punkte "
     "stärke angriff leben stufe schaden spieler coste costo valor puntos ataque nivel valore "
     "punti custo koszt cena"},
    {Words::title,
     "name names title cardname card nom titre carte titel karte kartenname nombre título nome "
     "titolo carta naam namn navn nimi nazwa tytuł název jméno név имя название назва όνομα "
     "名前 名称 カード名 名字 이름"},
    {Words::text,
     "text description desc effect effects ability rules body flavor flavour quote prompt "
     "question answer front texte effet effets beschreibung effekt texto descripción efecto testo "
     "descrizione effetto descrição efeito tekst opis popis текст описание эффект 効果 説明 描述"},
    {Words::other_heading,
     "id type kind category class suit colour color faction art image icon picture back layout "
     "template notes subtitle cost value rarity typ tipo catégorie kategorie couleur farbe bild "
     "imagen kosten coût тип"},
    {Words::total,
     "total totals subtotal sum totaux somme summe gesamt insgesamt gesamtsumme totale totaal "
     "totalt suma soma summa razem celkem yhteensä összesen итого всего 合計 合计"},
    {Words::not_a_deck,
     "readme read notes note changelog changes todo ideas stats statistics analysis summary "
     "totals lookup lookups settings config legend glossary instructions about info scratch "
     "calculations pivot notizen statistik notas"},
};

std::string without_accents(const std::string& text) {
    const Owned<gchar, g_free> apart(g_utf8_normalize(text.c_str(), -1, G_NORMALIZE_NFKD));
    std::string plain;
    for (const char* at = apart.get(); at != nullptr && *at != '\0'; at = g_utf8_next_char(at)) {
        const char* next = g_utf8_next_char(at);
        if (!g_unichar_ismark(g_utf8_get_char(at))) plain.append(at, next);
    }
    return plain;
}

bool is_small(char c) { return c >= 'a' && c <= 'z'; }
bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }

} // namespace

std::vector<std::string> words_of(std::string_view heading) {
    std::string spaced;
    char before = ' ';
    for (const char c : first_characters(heading, 100)) {
        if ((is_small(before) && (is_capital(c) || g_ascii_isdigit(c))) || c == '\'') spaced += ' ';
        spaced += before = c;
    }
    std::vector<std::string> words = split(without_accents(slug(spaced, ' ')), ' ');
    std::erase(words, "");
    for (const char* sign : {"#", "×"}) {
        if (spaced.find(sign) != std::string::npos) words.emplace_back(sign);
    }
    return words;
}

bool is_among(const std::string& word, Words kind) {
    static const auto sets = [] {
        std::map<Words, std::set<std::string>> made;
        for (const auto& [list, words] : word_lists) {
            for (const std::string& one : split(words, ' '))
                made[list].insert(without_accents(one));
        }
        return made;
    }();
    return sets.at(kind).contains(word);
}

bool has_word(std::string_view heading, Words kind) {
    return std::ranges::any_of(words_of(heading),
                               [&](const std::string& word) { return is_among(word, kind); });
}

bool is_usual_heading(std::string_view text) {
    if (text.size() > 40 || text.find_first_of("/\\") != std::string_view::npos) return false;
    const std::vector<std::string> words = words_of(text);
    // "Card name" is a heading; "Card 1" and "Draw a card" are not.
    const auto is_usual = [](const std::string& word) {
        return std::ranges::any_of(std::initializer_list<Words>{Words::copies, Words::count,
                                                                Words::amount, Words::title,
                                                                Words::text, Words::other_heading},
                                   [&](Words kind) { return is_among(word, kind); });
    };
    return !words.empty() && words.size() <= 2 && is_usual(words.back());
}

} // namespace playproof::spreadsheet
