#include "finished/folder_cards.hpp"

#include "base/files/output_record.hpp"
#include "base/files/outside_files.hpp"
#include "base/text.hpp"
#include "finished/file_names.hpp"
#include "finished/finished.hpp"
#include "game/counts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace playproof::finished {
namespace {

constexpr int deepest_folder = 6;
constexpr std::size_t most_folder_entries = 50'000;

struct NamedPicture {
    fs::path file;
    FileName name;
    std::string key; ///< what a front and its back have in common
};

struct Listing {
    std::vector<NamedPicture> pictures;
    std::vector<fs::path> folders, others;
};

bool is_passed_over(const fs::path& entry) {
    const std::string name = entry.filename().string();
    std::error_code error;
    return name.starts_with('.') || name == "__MACOSX" || name == "out" ||
           fs::exists(entry / output_record_name, error);
}

std::string key_of(const std::string& name) {
    const std::string plain = slug(name);
    const auto number = parse_whole(plain);
    return number ? std::to_string(*number) : plain.empty() ? name : plain;
}

Listing listing_of(const fs::path& folder, std::size_t& entries_left) {
    std::vector<fs::path> entries;
    std::error_code error;
    for (fs::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
        if (entries_left-- == 0) {
            throw Failure(Code::too_large,
                          fmt::format(R"(with "{}" there are more than {} files to look through)",
                                      folder.string(), thousands(most_folder_entries)),
                          {}, "name the folder that holds only the cards");
        }
        if (!is_passed_over(at->path())) entries.push_back(at->path().lexically_normal());
    }
    if (error) {
        throw Failure(
            Code::unreadable_file,
            fmt::format("cannot read the folder \"{}\": {}", folder.string(), error.message()), {},
            "check that you may read it");
    }
    std::ranges::sort(entries, [](const fs::path& a, const fs::path& b) {
        return in_natural_order(a.filename().native(), b.filename().native());
    });
    Listing listing;
    for (const fs::path& entry : entries) {
        if (fs::is_directory(entry, error)) {
            listing.folders.push_back(entry);
        } else if (names_a_picture(entry.native())) {
            const FileName name = read_file_name(entry.stem().string());
            listing.pictures.push_back({entry, name, key_of(name.card)});
        } else {
            listing.others.push_back(entry);
        }
    }
    // By what is left of their names, so that "3x fox" comes after "bear".
    std::ranges::stable_sort(listing.pictures, [](const NamedPicture& a, const NamedPicture& b) {
        return in_natural_order(a.name.card, b.name.card);
    });
    return listing;
}

std::string quoted_names(const std::vector<fs::path>& files) {
    std::vector<std::string> names;
    for (const fs::path& file : files) names.push_back('"' + file.string() + '"');
    return listed(names, "and");
}

/// The pictures and subfolders of one deck, with those of its "fronts" and "backs".
struct DeckFolder {
    std::vector<NamedPicture> fronts, backs;
    /// For each further deck, its folders and the side that each holds.
    std::vector<std::pair<std::string, std::vector<std::pair<fs::path, NamedSide>>>> decks;
};

/// Two pictures whose names differ only in a word that may be their side, as "1_F" and "1_B" do.
struct NameTwins {
    std::size_t front = 0, back = 0;
    std::string card;
    std::string words; ///< "f b"
};

std::vector<NameTwins> twins_among(const std::vector<NamedPicture>& pictures) {
    static const auto fronts = split("front face recto obverse", ' ');
    static const auto backs = split("back verso rear reverse", ' ');
    std::map<std::string, std::vector<std::pair<std::size_t, NameWord>>> by_rest;
    for (std::size_t at = 0; at < pictures.size(); ++at) {
        if (pictures[at].name.is_side_certain) continue;
        for (const NameWord& each : words_of_name(pictures[at].name.title)) {
            // Every letter is kept, so that a series from "1a" to "1f" makes no pair.
            const bool is_letter = each.word.size() == 1 && !parse_whole(each.word);
            if (!each.rest.empty() && (is_letter || std::ranges::count(fronts, each.word) > 0 ||
                                       std::ranges::count(backs, each.word) > 0))
                by_rest[key_of(each.rest)].emplace_back(at, each);
        }
    }
    std::vector<NameTwins> twins;
    std::set<std::size_t> taken;
    for (auto& [key, group] : by_rest) {
        if (group.size() != 2) continue;
        const auto is_back = [](const std::string& word) {
            return word == "b" || std::ranges::count(backs, word) > 0;
        };
        if (is_back(group[0].second.word)) std::swap(group[0], group[1]);
        const std::string &front = group[0].second.word, &back = group[1].second.word;
        const bool are_sides = back == "b" ? front == "f" || front == "a"
                                           : is_back(back) && std::ranges::count(fronts, front) > 0;
        if (are_sides && taken.insert(group[0].first).second && taken.insert(group[1].first).second)
            twins.push_back({group[0].first, group[1].first, group[0].second.rest,
                             fmt::format("{} {}", front, back)});
    }
    std::ranges::sort(twins, {}, &NameTwins::front);
    return twins;
}

class NameReader {
public:
    NameReader(const Place& named_at, Diagnostics& diagnostics)
        : place_(named_at), diagnostics_(diagnostics) {}

    NamedFolder read(const fs::path& folder) {
        read_deck(name_of_folder(folder), {{folder, NamedSide::unsaid}}, {}, 0);
        if (!unread_.empty()) {
            const bool all_pdfs = std::ranges::all_of(unread_, names_a_pdf);
            diagnostics_.add({.severity = all_pdfs ? Severity::note : Severity::warning,
                              .code = Code::skipped_file,
                              .message = quoted_names(unread_) + " cannot be a card of this folder",
                              .hint = all_pdfs ? "to lay out the cards of a PDF, name that file"
                                               : "if it is a card, export it as a PNG or JPEG"});
        }
        return std::move(found_);
    }

private:
    void gather(const fs::path& folder, NamedSide side, DeckFolder& deck) {
        if (!visited_.insert(real_path(folder)).second) return;
        admit_folder(folder);
        found_.folders.push_back(folder);
        Listing listing = listing_of(folder, entries_left_);
        for (const fs::path& file : listing.others) {
            if (names_another_format(file.native())) unread_.push_back(file);
        }
        for (NamedPicture& picture : listing.pictures) {
            if (side == NamedSide::back) {
                picture.name.side = side;
                picture.name.is_side_certain = true;
            }
            (picture.name.side == NamedSide::back ? deck.backs : deck.fronts).push_back(picture);
        }
        for (const fs::path& inner : listing.folders) {
            const std::string name = inner.filename().string();
            if (const NamedSide named = side_of_folder(name); named != NamedSide::unsaid) {
                gather(inner, named, deck);
                continue;
            }
            auto known = std::ranges::find_if(
                deck.decks, [&](const auto& each) { return key_of(each.first) == key_of(name); });
            if (known == deck.decks.end()) known = deck.decks.insert(known, {name, {}});
            known->second.emplace_back(inner, side);
        }
    }

    void admit_folder(const fs::path& folder) const {
        if (is_out_of_bounds(folder)) admit_file(folder, place_);
    }

    void read_deck(const std::string& name,
                   const std::vector<std::pair<fs::path, NamedSide>>& folders, fs::path shared_back,
                   int depth) {
        if (depth > deepest_folder) {
            throw Failure(Code::too_large,
                          fmt::format("\"{}\" is more than {} folders deep",
                                      folders.front().first.string(), deepest_folder),
                          place_, "name the folder that holds only the cards");
        }
        DeckFolder deck;
        for (const auto& [folder, side] : folders) gather(folder, side, deck);
        pair_twins(deck);
        std::set<std::string> keys;
        for (const NamedPicture& front : deck.fronts) keys.insert(front.key);
        for (const auto& inner : deck.decks) keys.insert(key_of(inner.first));

        std::map<std::string, fs::path> backs;
        std::vector<NamedPicture> spare;
        fs::path common;
        for (const NamedPicture& back : deck.backs) {
            if (keys.contains(back.key)) {
                set_once(backs[back.key], back.file);
            } else if (names_no_card(back.name.card) || back.key == key_of(name)) {
                set_once(common, back.file);
            } else {
                spare.push_back(back);
            }
        }
        const bool is_in_order = place_spare_backs(deck, spare, backs, common);
        if (!common.empty()) shared_back = common;
        if (!deck.fronts.empty()) add_deck(name, deck.fronts, backs, shared_back, is_in_order);
        for (const auto& [inner, inner_folders] : deck.decks) {
            const auto own = backs.find(key_of(inner));
            read_deck(depth == 0 ? inner : name + ' ' + inner, inner_folders,
                      own == backs.end() ? shared_back : own->second, depth + 1);
        }
    }

    /// A letter is a side only where most of the deck is named so, and "a" and "b" may still not
    /// be.
    void pair_twins(DeckFolder& deck) {
        const std::vector<NameTwins> twins = twins_among(deck.fronts);
        const bool is_the_rule = twins.size() * 4 > deck.fronts.size();
        std::set<fs::path> backs;
        bool has_warned = false;
        for (const NameTwins& pair : twins) {
            NamedPicture &front = deck.fronts[pair.front], &back = deck.fronts[pair.back];
            const bool is_paired = is_the_rule || !pair.words.ends_with(" b");
            const bool is_in_doubt =
                is_paired ? pair.words == "a b"
                          : pair.card.find_first_of("0123456789") != std::string::npos;
            if (is_in_doubt && !std::exchange(has_warned, true)) {
                diagnostics_.warn(
                    Code::doubtful_cards,
                    fmt::format(
                        "{} are taken as {}, as are any others named so; but they may be {}",
                        quoted_names({front.file, back.file}),
                        is_paired ? "a front and its back" : "two cards",
                        is_paired ? "two cards" : "a front and its back"),
                    place_,
                    fmt::format(R"(name a front and its back "{0}-front" and "{0}-back", or add )"
                                R"("[face]" to the name of a card)",
                                pair.card));
            }
            if (!is_paired) continue;
            front.name.card = back.name.card = pair.card;
            front.key = back.key = key_of(pair.card);
            deck.backs.push_back(back);
            backs.insert(back.file);
        }
        std::erase_if(deck.fronts,
                      [&](const NamedPicture& each) { return backs.contains(each.file); });
    }

    void set_once(fs::path& back, const fs::path& file) const {
        if (back.empty()) return void(back = file);
        throw Failure(Code::doubtful_cards,
                      fmt::format("{} are both named as the same back", quoted_names({back, file})),
                      place_, "move one of them out of the folder, or name it after its front");
    }

    /// Those that are named after no front. True if they were paired by their order.
    bool place_spare_backs(DeckFolder& deck, const std::vector<NamedPicture>& spare,
                           std::map<std::string, fs::path>& backs, fs::path& common) {
        if (spare.empty()) return false;
        const bool are_backs = std::ranges::all_of(
            spare, [](const NamedPicture& each) { return each.name.is_side_certain; });
        const bool are_all = backs.empty() && common.empty();
        if (are_backs && are_all && spare.size() == 1) {
            common = spare.front().file;
            return false;
        }
        if (are_backs && are_all && spare.size() == deck.fronts.size()) {
            for (std::size_t at = 0; at < spare.size(); ++at) {
                deck.fronts[at].key = std::to_string(at);
                backs[deck.fronts[at].key] = spare[at].file;
            }
            return true;
        }
        std::vector<fs::path> unused, cards;
        for (NamedPicture each : spare) {
            (each.name.is_side_certain ? unused : cards).push_back(each.file);
            if (each.name.is_side_certain) continue;
            each.key = key_of(each.name.card = each.name.title);
            const auto is_later = [&](const NamedPicture& front) {
                return in_natural_order(each.name.card, front.name.card);
            };
            deck.fronts.insert(std::ranges::find_if(deck.fronts, is_later), each);
        }
        const std::string hint =
            R"(a back is named after its front, as "fox-back.png" is after "fox.png"; "back.png" )"
            "is for all of a folder, so give each deck a subfolder with its own";
        if (!unused.empty()) {
            diagnostics_.warn(
                Code::skipped_file,
                "no front is named as " + quoted_names(unused) +
                    (unused.size() == 1 ? " is, so it is left out" : " are, so they are left out"),
                place_, hint);
        }
        if (!cards.empty()) {
            diagnostics_.warn(Code::doubtful_cards,
                              quoted_names(cards) +
                                  (cards.size() == 1
                                       ? " is the back of no front, so it is taken as a card"
                                       : " are the backs of no fronts, so they are taken as cards"),
                              place_, hint + R"(. Add "[face]" to the name of a front)");
        }
        return false;
    }

    int count_of(const NamedPicture& front) const {
        const std::int64_t count = front.name.count.value_or(1);
        // "card x1050" gives a height, more likely than not.
        if (count <= 999 || (count <= most_cards && front.name.is_side_certain))
            return static_cast<int>(count);
        throw Failure(
            Code::bad_count,
            fmt::format("\"{}\" would be {} copies", front.file.string(), thousands(count)), place_,
            "rename it; if that is meant, end its name with [face,1000]");
    }

    void add_deck(const std::string& name, const std::vector<NamedPicture>& fronts,
                  const std::map<std::string, fs::path>& backs, const fs::path& shared_back,
                  bool is_in_order) {
        NamedDeck deck{name};
        std::int64_t own_backs = 0;
        std::map<fs::path, fs::path> by_stem;
        for (const NamedPicture& front : fronts) {
            const auto [twin, is_new] =
                by_stem.emplace(fs::path(front.file).replace_extension(), front.file);
            if (!is_new) {
                diagnostics_.warn(Code::doubtful_cards,
                                  quoted_names({twin->second, front.file}) + " are both printed",
                                  place_, "if they are one card, move one out of the folder");
            }
            const auto own = backs.find(front.key);
            const bool has_own = own != backs.end();
            own_backs += has_own ? 1 : 0;
            // Without a back to match, "face" may be a word of its title.
            const std::string& title = has_own ? front.name.card : front.name.title;
            deck.cards.push_back({title.empty() ? front.file.stem().string() : title,
                                  count_of(front), front.file,
                                  has_own ? own->second : shared_back});
        }
        const std::int64_t others = std::ssize(fronts) - own_backs;
        if (own_backs > 0) {
            deck.backs = fmt::format("{} its own back, paired by {}",
                                     others == 0 ? "each has" : thousands(own_backs) + " with",
                                     is_in_order ? "their order" : "name");
        }
        if (others > 0) {
            deck.backs += own_backs > 0 ? "; the rest have " : "they have ";
            deck.backs += shared_back.empty()
                              ? R"(no back, which would be "back.png")"
                              : "the back " + quoted_names({shared_back.filename()});
        }
        const auto has_its_name = [&](const NamedDeck& other) { return other.name == deck.name; };
        while (std::ranges::any_of(found_.decks, has_its_name)) deck.name += " 2";
        found_.decks.push_back(std::move(deck));
    }

    const Place& place_;
    Diagnostics& diagnostics_;
    NamedFolder found_;
    std::set<fs::path> visited_;
    std::vector<fs::path> unread_;
    std::size_t entries_left_ = most_folder_entries;
};

} // namespace

NamedFolder read_names(const fs::path& folder, const Place& named_at, Diagnostics& diagnostics) {
    return NameReader(named_at, diagnostics).read(folder);
}

std::string name_of_folder(const fs::path& folder) {
    const std::string name =
        (fs::absolute(folder) / "").lexically_normal().parent_path().filename().string();
    return name.empty() ? "cards" : name;
}

bool holds_card_pictures(const fs::path& folder) {
    std::size_t entries_left = most_folder_entries;
    const Listing listing = listing_of(folder, entries_left);
    const auto is_of_a_game = [](const fs::path& file) {
        static const auto endings = split(".toml .lua .csv .tsv .xlsx .ods", ' ');
        return std::ranges::count(endings, lower(file.extension().string())) > 0;
    };
    const auto holds_a_side = [](const fs::path& inner) {
        return side_of_folder(inner.filename().string()) != NamedSide::unsaid;
    };
    if (!listing.pictures.empty() || std::ranges::any_of(listing.folders, holds_a_side))
        return true;
    // The pictures below a spreadsheet are its art, and a folder of games holds no cards.
    return std::ranges::none_of(listing.others, is_of_a_game) &&
           std::ranges::any_of(listing.folders, [&](const fs::path& inner) {
               const Listing below = listing_of(inner, entries_left);
               return std::ranges::none_of(below.others, is_of_a_game) &&
                      (!below.pictures.empty() || std::ranges::any_of(below.folders, holds_a_side));
           });
}

} // namespace playproof::finished
