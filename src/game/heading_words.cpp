#include "game/heading_words.hpp"

#include "base/text.hpp"

namespace playproof {
namespace {

constexpr std::pair<Words, std::string_view> word_lists[]{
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
    {Words::summary, "count counts sum average avg mean median percent percentage percentages "
                     "distribution curve stats tally anzahl durchschnitt moyenne promedio"},
    {Words::players, "player players joueur joueurs spieler spielerzahl jugadores giocatori "
                     "jogadores spelers graczy"},
    {Words::not_a_deck,
     "readme read notes note changelog changes todo ideas stats statistics analysis summary "
     "totals lookup lookups settings config legend glossary instructions about info scratch "
     "calculations pivot notizen statistik notas lists listen listes listas dropdown dropdowns "
     "validation playtests overview brainstorm"},
    {Words::miscount, "counts cont cout coun qty quantity copies"},
    {Words::shown_title,
     "name title card nom titre titel nombre título titulo nome titolo naam nazwa "
     "название имя 名前 名称 名稱 カード名"},
    {Words::shown_cost,
     "cost price mana coût cout prix kosten preis coste costo custo precio prezzo "
     "koszt стоимость コスト 费用 費用"},
    {Words::shown_type, "type kind category class suit faction template typ art tipo catégorie "
                        "kategorie categoría categoria soort тип 種類 种类 类型 類型"},
    {Words::shown_text,
     "text rules effect ability description body action power desc texte effet "
     "effekt beschreibung texto efecto descripción testo effetto tekst текст 効果 テキスト 效果"},
    {Words::shown_flavour, "flavour flavor quote lore subtext subtitle snark citation zitat"},
    {Words::shown_icon, "icon symbol icone icône icono icona symbole"},
    {Words::shown_value, "value number rank points"},
};

} // namespace

const std::map<Words, std::vector<std::string>>& heading_words() {
    static const auto lists = [] {
        std::map<Words, std::vector<std::string>> made;
        for (const auto& [meaning, words] : word_lists) made[meaning] = split(words, ' ');
        return made;
    }();
    return lists;
}

} // namespace playproof
