#include "bots/learned/model_file.hpp"

#include "base/diagnostic.hpp"
#include "base/files/read_file.hpp"
#include "base/fingerprint.hpp"
#include "base/json.hpp"
#include "base/stored.hpp"

#include <fmt/core.h>
#include <glib.h>

#include <bit>
#include <cmath>

namespace playproof::bots {
namespace {

/// Rises with any change to what a row stands for, or to how the network uses it.
constexpr int model_format = 1;
constexpr std::size_t key_bytes = 8, weight_bytes = 4;
/// Training comes nowhere near this, and a sum of such weights is still a number.
constexpr float heaviest_weight = 1e6;

void put_bytes(std::string& bytes, std::uint64_t number, std::size_t count) {
    for (std::size_t at = 0; at < count; ++at) bytes += static_cast<char>(number >> (8 * at));
}

std::uint64_t take_bytes(std::string_view& bytes, std::size_t count) {
    std::uint64_t number = 0;
    for (std::size_t at = count; at-- > 0;)
        number = number << 8U | static_cast<unsigned char>(bytes[at]);
    bytes.remove_prefix(count);
    return number;
}

/// Each row's key and then its weights, the lowest byte first, in base 64.
std::string packed_rows(const Model& model) {
    std::string bytes;
    for (std::uint32_t row = 0; row < model.keys().size(); ++row) {
        put_bytes(bytes, model.keys()[row], key_bytes);
        for (const float weight : model.row(row).values) {
            put_bytes(bytes, std::bit_cast<std::uint32_t>(weight), weight_bytes);
        }
    }
    const std::unique_ptr<gchar, decltype(&g_free)> text(
        g_base64_encode(reinterpret_cast<const guchar*>(bytes.data()), bytes.size()), g_free);
    return text.get();
}

void unpack_rows(const Stored& stored, Model& model) {
    std::string text = stored.text();
    gsize size = 0;
    if (text.size() > 1) g_base64_decode_inplace(text.data(), &size);
    if (size % (key_bytes + row_width * weight_bytes) != 0) stored.reject("whole rows");
    for (std::string_view bytes(text.data(), size); !bytes.empty();) {
        const std::uint32_t row = model.find_or_add(take_bytes(bytes, key_bytes));
        if (row == Model::no_row) stored.reject("fewer rows");
        for (float& weight : model.row(row).values) {
            weight =
                std::bit_cast<float>(static_cast<std::uint32_t>(take_bytes(bytes, weight_bytes)));
            if (!std::isfinite(weight) || std::abs(weight) > heaviest_weight)
                stored.reject("weights");
        }
    }
}

std::string model_checksum(const ModelFile& file) {
    return Fingerprint().add(file.hash).add(file.model.games).add(file.model.fingerprint()).hex();
}

ModelFile load_model(const Stored& stored) {
    ModelFile file{.game = stored["game"].text(), .hash = stored["hash"].text()};
    Model& model = file.model;
    model.games = stored["games"].whole(0, std::int64_t{1} << 50U);
    model.reward = {stored["cooperative"].flag(), stored["usual_lead"].number(),
                    stored["lead_spread"].number()};
    if (model.reward.lead_spread <= 0) stored["lead_spread"].reject("above zero");
    unpack_rows(stored["rows"], model);
    if (stored["checksum"].text() != model_checksum(file))
        throw Damaged("its checksum does not match");
    return file;
}

} // namespace

std::string to_text(const ModelFile& file) {
    const Model& model = file.model;
    return to_json(Value::Map{{"format", model_format},
                              {"kind", "model"},
                              {"game", file.game},
                              {"hash", file.hash},
                              {"games", model.games},
                              {"cooperative", model.reward.is_cooperative},
                              {"usual_lead", model.reward.usual_lead},
                              {"lead_spread", model.reward.lead_spread},
                              {"checksum", model_checksum(file)},
                              {"rows", packed_rows(model)}});
}

ModelFile read_model(const fs::path& path) {
    const auto refusal = [&](const std::string& message) {
        return Failure(Code::bad_model, message, place_of_file(path),
                       "move or delete it, and the bot will be trained again");
    };
    Value json;
    try {
        json = parse_json(read_source(path));
    } catch (const Failure& failure) {
        throw refusal(fmt::format("this model is cut short or damaged: {}", failure.what()));
    }
    if (json["kind"] != Value("model")) throw refusal("this file is not a model of a bot");
    try {
        const Stored stored(json);
        if (stored["format"].whole(1) > model_format) {
            throw refusal("this model is from a later version of Playproof");
        }
        return load_model(stored);
    } catch (const Damaged& damage) {
        throw refusal(fmt::format("this model is damaged: {}", damage.what()));
    }
}

} // namespace playproof::bots
