#include "exports/gamecrafter/catalogue.hpp"

namespace playproof::exports {
namespace {

constexpr Product gamecrafter_catalogue[] = {
    {"poker", 825, 1125, "PokerDeck"},
    {"standard", 825, 1125, "EuroPokerDeck"},
    {"bridge", 750, 1125, "BridgeDeck"},
    {"56x87mm", 750, 1125, "USGameDeck"},
    {"tarot", 900, 1500, "TarotDeck"},
    {"jumbo", 1125, 1725, "JumboDeck"},
    {"square", 1125, 1125, "SquareDeck"},
    {"2.5x2.5in", 825, 825, "SmallSquareDeck"},
    {"70x70mm", 900, 900, "EuroSquareDeck"},
    {"1.75x2.5in", 600, 825, "MiniDeck"},
    {"1.25x1.75in", 450, 600, "MicroDeck"},
    {"2x3.5in", 675, 1125, "BusinessDeck"},
    {"1.75x3.5in", 600, 1125, "DominoDeck"},
    {"52x87mm", 750, 1125, "MintTinDeck"},
    {"3x3.5in", 975, 1125, "DividerDeck"},
    {"3.5in", 1125, 1125, "CircleDeck", Stock::cards, Shape::round},
    {"3.75in", 1200, 1050, "HexDeck", Stock::cards, Shape::hex},

    {"0.5x0.5in", 225, 225, "SmallSquareChit", Stock::tiles},
    {"0.75x0.75in", 300, 300, "MediumSquareChit", Stock::tiles},
    {"1x1in", 375, 375, "LargeSquareChit", Stock::tiles},
    {"1x2in", 375, 675, "DominoChit", Stock::tiles},
    {"1.25x1.25in", 450, 450, "MiniSquareTile", Stock::tiles},
    {"2x2in", 675, 675, "SmallSquareTile", Stock::tiles},
    {"2.5x2.5in", 825, 825, "MediumSquareTile", Stock::tiles},
    {"3.5x3.5in", 1125, 1125, "LargeSquareTile", Stock::tiles},
    {"2x4in", 675, 1275, "DominoTile", Stock::tiles},
    {"1x3in", 375, 975, "StripChit", Stock::tiles},
    {"0.5in", 225, 225, "SmallCircleChit", Stock::tiles, Shape::round},
    {"0.75in", 300, 300, "MediumCircleChit", Stock::tiles, Shape::round},
    {"1in", 375, 375, "LargeCircleChit", Stock::tiles, Shape::round},
    {"1.25in", 450, 450, "MiniCircleTile", Stock::tiles, Shape::round},
    {"1.25in", 450, 450, "MiniHexTile", Stock::tiles, Shape::hex},
    {"2in", 675, 600, "SmallHexTile", Stock::tiles, Shape::hex},
    {"2.5in", 825, 750, "MediumHexTile", Stock::tiles, Shape::hex},
    {"3.75in", 1200, 1050, "LargeHexTile", Stock::tiles, Shape::hex},

    {"4x4in", 1275, 1275, "SmallSquareBoard", Stock::board},
    {"4x8in", 1275, 2475, "DominoBoard", Stock::board},
    {"5x5in", 1575, 1575, "QuarterBoard", Stock::board},
    {"5x10in", 1575, 3075, "HalfBoard", Stock::board},
    {"2x8in", 675, 2475, "SliverBoard", Stock::board},
    {"2x10in", 675, 3075, "StripBoard", Stock::board},
    {"4x10in", 1275, 3075, "SkinnyBoard", Stock::board},
    {"8x8in", 2475, 2475, "SquareBoard", Stock::board},
    {"10x10in", 3075, 3075, "LargeSquareBoard", Stock::board},
    {"8x16in", 2475, 4875, "AccordionBoard", Stock::board},
    {"9x18in", 2775, 5475, "BiFoldBoard", Stock::board, Shape::card, true},
    {"16x16in", 4875, 4875, "MediumSixFoldBoard", Stock::board, Shape::card, true},
    {"18x18in", 5475, 5475, "QuadFoldBoard", Stock::board, Shape::card, true},
    {"27x18in", 8175, 5475, "SixFoldBoard", Stock::board, Shape::card, true},

    {"4x3in", 1275, 975, "PlacardMat", Stock::mat},
    {"4x3.5in", 1275, 1125, "InvaderMat", Stock::mat},
    {"3.25x4.5in", 1050, 1425, "USGameMat", Stock::mat},
    {"4x4in", 1275, 1275, "SmallSquareMat", Stock::mat},
    {"4x8in", 1275, 2475, "DominoMat", Stock::mat},
    {"6x4in", 1875, 1275, "PostcardMat", Stock::mat},
    {"5x5in", 1575, 1575, "QuarterMat", Stock::mat},
    {"5x10in", 1575, 3075, "HalfMat", Stock::mat},
    {"2x8in", 675, 2475, "SliverMat", Stock::mat},
    {"2x10in", 675, 3075, "StripMat", Stock::mat},
    {"4x10in", 1275, 3075, "SkinnyMat", Stock::mat},
    {"8x8in", 2475, 2475, "SquareMat", Stock::mat},
    {"10x10in", 3075, 3075, "LargeSquareMat", Stock::mat},
    {"10x16in", 3075, 4875, "BigMat", Stock::mat},
    {"5.25in", 1650, 1425, "HexMat", Stock::mat, Shape::hex},
    {"9.5in", 2925, 2550, "LargeHexMat", Stock::mat, Shape::hex},

    {"16mm", 180, 180, "CustomColorD6", Stock::dice},
};

} // namespace

std::span<const Product> gamecrafter_components() { return gamecrafter_catalogue; }

std::span<const Product> gamecrafter_booklets() {
    static constexpr Product all[] = {
        {"2.5x3.5in", 825, 1125, "SmallBooklet"}, {"2.75x4.75in", 900, 1500, "TarotBooklet"},
        {"3.5x5in", 1125, 1575, "MediumBooklet"}, {"4.5x8in", 1425, 2475, "TallBooklet"},
        {"5x8in", 1575, 2475, "LargeBooklet"},    {"8x10in", 2475, 3075, "JumboBooklet"},
    };
    return all;
}

std::span<const BoxProduct> gamecrafter_boxes() {
    constexpr Size bridge{2.25_in, 3.5_in};
    constexpr Size poker{2.5_in, 3.5_in};
    constexpr Size tarot{2.75_in, 4.75_in};
    constexpr Size square{3.5_in, 3.5_in};
    constexpr Size jumbo{3.5_in, 5.5_in};
    static constexpr BoxProduct all[] = {
        {"PokerTuckBox36", poker, 36, {}, {2100, 1800, 202.5, 351.1, 758.3, 1058.3, 165}},
        {"BridgeTuckBox54", bridge, 54, {}, {2175, 1800, 297.7, 447.9, 683.3, 1058.3, 243}},
        {"PokerTuckBox54", poker, 54, {}, {2325, 1950, 279.5, 429.5, 758.3, 1058.3, 243}},
        {"TarotTuckBox40", tarot, 40, {}, {2325, 2025, 254.2, 372.9, 833.3, 1433.3, 180}},
        {"SquareTuckBox48", square, 48, {}, {2850, 1800, 273.7, 409, 1058.3, 1133.3, 216}},
        {"PokerTuckBox72", poker, 72, {}, {2550, 1950, 361.5, 512.5, 758.3, 1058.3, 324}},
        {"PokerTuckBox90", poker, 90, {}, {2775, 2100, 441.7, 595.8, 758.3, 1058.3, 405}},
        {"BridgeTuckBox108", bridge, 108, {}, {2925, 2250, 551.2, 670.8, 683.3, 1058.3, 486}},
        {"PokerTuckBox108", poker, 108, {}, {3075, 2250, 555, 670.8, 758.3, 1058.3, 480}},
        {"TarotTuckBox90", tarot, 90, {}, {3000, 2475, 479.2, 595.8, 833.3, 1433.3, 405}},
        {"SquareTuckBox96", square, 96, {}, {3525, 2250, 503.2, 633.8, 1058.3, 1133.3, 432}},
        {"JumboTuckBox90", jumbo, 90, {}, {3450, 2700, 479.2, 598.2, 1058.3, 1658.3, 405}},
        {"SmallStoutBox",
         {3.5_in, 5.5_in},
         0,
         2_in,
         {3600, 3000, 894, 906, 1812, 1188, 612},
         {3600, 3000, 937, 940, 1726, 1120, 614}},
        {"MediumStoutBox",
         {5.5_in, 8.5_in},
         0,
         2_in,
         {3675, 4575, 941, 940, 1793, 2695, 621},
         {3675, 4575, 979, 982, 1717, 2611, 621}},
        {"LargeStoutBox",
         {10.75_in, 10.75_in},
         0,
         3_in,
         {5925, 5925, 1295, 1295, 3335, 3335, 920},
         {5925, 5925, 1329, 1329, 3267, 3267, 921}},
    };
    return all;
}

} // namespace playproof::exports
