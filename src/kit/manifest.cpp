#include "kit/manifest.hpp"

#include "base/deflate.hpp"
#include "base/files/outside_files.hpp"
#include "base/files/read_file.hpp"
#include "base/files/unrecorded_output.hpp"
#include "base/fingerprint.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "game/counts.hpp"
#include "kit/parts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

namespace playproof::kit {
namespace {

constexpr int manifest_format = 1;

std::string fingerprint_of(const face::FacePtr& face) {
    return face ? Fingerprint().add(face::fingerprint(*face)).hex() : "";
}

std::string unnumbered_of(const face::FacePtr& face, const std::string& whole) {
    const std::string own = look_of(face);
    return own == whole ? "" : own;
}

bool is_newer(const Value& json) {
    return json["format"].is_whole() && json["format"].whole() > manifest_format;
}

bool is_copy_of(const ManifestCard& card, const ManifestCard& other) {
    return card.deck == other.deck && card.id == other.id && card.language == other.language;
}

/// Copies that differ only by their number follow the first, which alone has the words.
void read_card_words(const Value& json, std::vector<ManifestCard>& cards) {
    if (json["fields"].is_map()) {
        cards.back().words = std::make_shared<const CardWords>(CardWords{
            json["fields"], json["printed"].is_map() ? json["printed"] : Value(Value::Map{})});
    } else if (cards.size() > 1 && is_copy_of(cards.back(), cards[cards.size() - 2])) {
        cards.back().words = cards[cards.size() - 2].words;
    }
}

std::shared_ptr<const CardWords> card_words(const Game& game, const PrintEntry& entry) {
    if (entry.part == ComponentPart::nets) return nullptr;
    const Translation* translation = game.translation(entry.language);
    Value::Map fields, printed;
    for (const Field& field : entry.card->fields) {
        fields.push_back({field.name, field.value});
        const auto translated =
            translation ? translation->field(*entry.deck, *entry.card, field.name) : std::nullopt;
        if (translated || field.shown)
            printed.push_back({field.name, translated ? translated->value : Value(*field.shown)});
    }
    return std::make_shared<const CardWords>(CardWords{std::move(fields), std::move(printed)});
}

Value card_json(const ManifestCard& card, bool with_words) {
    Value json = Value::Map{{"deck", card.deck},         {"id", card.id},       {"name", card.name},
                            {"language", card.language}, {"count", card.count}, {"part", card.part},
                            {"front", card.front},       {"back", card.back}};
    if (!card.unnumbered_front.empty()) json.set("unnumbered_front", card.unnumbered_front);
    if (!card.unnumbered_back.empty()) json.set("unnumbered_back", card.unnumbered_back);
    if (!with_words || !card.words) return json;
    if (!card.size.empty()) json.set("size", card.size);
    if (!card.front_at.empty()) json.set("front_at", card.front_at);
    if (!card.back_at.empty()) json.set("back_at", card.back_at);
    json.set("fields", card.words->fields);
    if (!card.words->printed.map().empty()) json.set("printed", card.words->printed);
    return json;
}

/// The JSON of `rest`, with the cards as its last key. They are written one by one, since as values
/// they would take a third of a large print's memory.
std::string with_cards(Value rest, const std::vector<ManifestCard>& cards, bool with_words) {
    std::string text = to_json(rest.set("cards", Value::List{}));
    if (cards.empty()) return text;
    text.resize(text.rfind(']'));
    const CardWords* last_words = nullptr;
    for (const ManifestCard& card : cards) {
        const bool is_first = std::exchange(last_words, card.words.get()) != card.words.get();
        const std::string json = to_json(card_json(card, with_words && is_first));
        text += replace_all('\n' + std::string(trim(json)), "\n", "\n    ") + ',';
    }
    text.replace(text.size() - 1, 1, "\n  ]\n}\n");
    return text;
}

/// Nothing if it is not a manifest.
std::optional<Manifest> manifest_from(const Value& json) try {
    Manifest manifest{json["game"].text(), json["version"].text()};
    for (const Value& card : json["cards"].list()) {
        const std::int64_t count = card["count"].whole();
        if (count < 1 || count > most_cards) return std::nullopt;
        manifest.cards.push_back({card["deck"].text(), card["id"].text(), card["name"].text(),
                                  card["language"].text(), static_cast<int>(count),
                                  card["part"].text(), card["front"].text(), card["back"].text(),
                                  card["unnumbered_front"].to_text(),
                                  card["unnumbered_back"].to_text()});
        read_card_words(card, manifest.cards);
        manifest.cards.back().front_at = card["front_at"].to_text();
        manifest.cards.back().back_at = card["back_at"].to_text();
        manifest.cards.back().size = card["size"].to_text();
    }
    for (const Value& file : json["files"].list()) {
        manifest.files.push_back({file["name"].text(),
                                  static_cast<std::uint32_t>(file["crc32"].whole()),
                                  file["state"].to_text()});
    }
    if (json["options"].is_map()) manifest.options = json["options"];
    if (json["options_by_players"].is_map())
        manifest.options_by_players = json["options_by_players"];
    if (json["rulebooks"].is_map()) manifest.rulebooks = json["rulebooks"];
    return manifest;
} catch (const std::logic_error&) {
    return std::nullopt; // a value of the wrong kind
}

void add_to_list(std::vector<ManifestCard>& list, const ManifestCard& card) {
    if (card.count == 0) return;
    ManifestCard* last = list.empty() ? nullptr : &list.back();
    if (last && is_copy_of(*last, card)) {
        last->count += card.count;
    } else {
        list.push_back(card);
    }
}

} // namespace

bool Manifest::lists(const std::string& file) const {
    return std::ranges::count(files, file, &WrittenFile::name) > 0;
}

WrittenFile stage_file(const fs::path& folder, std::string name, std::string_view bytes,
                       OutputFiles& files) {
    files.write(folder / name, bytes);
    return {std::move(name), crc32_of(bytes)};
}

std::string state_of(const Kit& kit, const PrintList& all) {
    Fingerprint state;
    state.add(kit.edition());
    const PageLayouts& pages = kit.settings.layouts;
    std::vector<fs::path> files = kit.game.files;
    files.insert(files.end(),
                 {pages.cover.file, pages.box.file, pages.score_pad.file, pages.feedback.file,
                  pages.sell_sheet.file, pages.title_band.value_or(LayoutRef()).file});
    for (const fs::path& file : files) {
        std::error_code error;
        if (fs::is_regular_file(file, error)) state.add(crc32_of(read_bytes(file, {}, SIZE_MAX)));
    }
    for (const PrintEntry& entry : all)
        state.add(fingerprint_of(entry.front)).add(fingerprint_of(entry.back));
    return state.hex();
}

ManifestCard record_of(const PrintEntry& entry) {
    const bool is_net = entry.part == ComponentPart::nets;
    ManifestCard card{entry.deck->id,
                      is_net ? "net" : entry.card->id,
                      is_net ? "Net" : entry.card->title(),
                      entry.language,
                      entry.count,
                      kind_of(entry.part).name,
                      fingerprint_of(entry.front),
                      fingerprint_of(entry.back)};
    card.size = to_text(entry.deck->size);
    card.unnumbered_front = unnumbered_of(entry.front, card.front);
    card.unnumbered_back = unnumbered_of(entry.back, card.back);
    return card;
}

std::vector<ManifestCard> records_of(const Game& game, const PrintList& entries) {
    std::vector<ManifestCard> records;
    for (const PrintEntry& entry : entries) {
        ManifestCard card = record_of(entry);
        const bool is_copy = !records.empty() && is_copy_of(card, records.back());
        card.words = is_copy ? records.back().words : card_words(game, entry);
        records.push_back(std::move(card));
    }
    return records;
}

std::string look_of(const face::FacePtr& face) {
    return face ? Fingerprint().add(face::unnumbered_fingerprint(*face)).hex() : "";
}

std::string manifest_text(const Manifest& manifest) {
    Value::List files;
    for (const WrittenFile& file : manifest.files) {
        files.emplace_back(
            Value::Map{{"name", file.name}, {"crc32", file.checksum}, {"state", file.state}});
    }
    Value json = Value::Map{{"format", manifest_format},
                            {"game", manifest.game},
                            {"version", manifest.version},
                            {"files", std::move(files)}};
    if (manifest.options.is_map()) json.set("options", manifest.options);
    if (manifest.options_by_players.is_map())
        json.set("options_by_players", manifest.options_by_players);
    if (manifest.rulebooks.is_map()) json.set("rulebooks", manifest.rulebooks);
    std::string text = with_cards(json, manifest.cards, true);
    // One that is too large to read again would lose more than the words.
    if (text.size() <= largest_text_file) return text;
    return with_cards(json, manifest.cards, false);
}

Manifest read_manifest(fs::path path) {
    std::error_code error;
    if (fs::is_directory(path, error)) path /= manifest_name;
    const Value json = parse_json(read_source(not_the_games(path)));
    if (is_newer(json)) {
        throw Failure(Code::newer_format,
                      fmt::format("this manifest has format {}, and this Playproof reads up to {}",
                                  json["format"].whole(), manifest_format),
                      place_of_file(path), "install a later version of Playproof");
    }
    if (auto manifest = manifest_from(json)) return std::move(*manifest);
    throw Failure(Code::bad_manifest, "this is not the manifest of a print", place_of_file(path),
                  "give --since the manifest.json that an earlier print wrote beside its PDFs");
}

Manifest last_manifest(const fs::path& folder) {
    const Value json = read_output_json(folder / manifest_name);
    return is_newer(json) ? Manifest() : manifest_from(json).value_or(Manifest());
}

Changes changes_since(const Game& game, std::vector<ManifestCard> earlier, const PrintList& entries,
                      bool backs_matter) {
    Changes changes{entries};
    std::vector<ManifestCard> now;
    for (const PrintEntry& entry : entries) now.push_back(record_of(entry));
    // Cards that kept their id pair up first, so that of two alike the right one is named.
    // Those whose numbering is the same too come before those where it alone has changed.
    for (const auto& round :
         {std::pair{true, true}, {false, true}, {true, false}, {false, false}}) {
        const bool by_id = round.first, by_number = round.second;
        const auto look = [&](const std::string& whole, const std::string& unnumbered) {
            return by_number || unnumbered.empty() ? whole : unnumbered;
        };
        const auto key = [&](const ManifestCard& card) {
            return fmt::format("{}\n{}\n{}\n{}", card.deck, by_id ? card.id : "",
                               look(card.front, card.unnumbered_front),
                               backs_matter ? look(card.back, card.unnumbered_back) : "");
        };
        std::multimap<std::string, ManifestCard*> in_sleeves;
        for (ManifestCard& card : earlier) in_sleeves.emplace(key(card), &card);
        for (std::size_t index = 0; index < now.size(); ++index) {
            int& wanted = changes.to_print[index].count;
            auto [match, end] = in_sleeves.equal_range(key(now[index]));
            while (match != end && wanted > 0) {
                const int kept = std::min(wanted, match->second->count);
                wanted -= kept;
                match->second->count -= kept;
                if (match->second->count == 0) match = in_sleeves.erase(match);
            }
        }
    }
    std::erase_if(changes.to_print, [](const PrintEntry& entry) { return entry.count == 0; });
    for (const ManifestCard& card : records_of(game, changes.to_print))
        add_to_list(changes.to_put_in, card);
    for (const ManifestCard& card : earlier) add_to_list(changes.to_take_out, card);
    return changes;
}

std::vector<std::string> remove_stale_files(const fs::path& folder, const Manifest& earlier,
                                            const Manifest& now, OutputFiles& files) {
    std::vector<std::string> stale;
    for (const WrittenFile& file : earlier.files) {
        const bool is_here = fs::path(file.name).filename() == file.name;
        if (is_here && !now.lists(file.name)) stale.push_back(file.name);
    }
    return files.remove(folder, stale);
}

} // namespace playproof::kit
