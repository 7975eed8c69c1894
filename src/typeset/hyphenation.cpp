#include "typeset/hyphenation.hpp"

#include "base/installation.hpp"
#include "base/text.hpp"
#include "face/glib_handles.hpp"

#include <hyphen.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <mutex>

namespace playproof::typeset {
namespace {

constexpr std::size_t shortest_divided = 6, longest_divided = 60; // in letters
constexpr int least_before_hyphen = 2, least_after_hyphen = 3;

std::string main_language(const std::string& language) {
    return lower(language.substr(0, language.find_first_of("-_")));
}

/// That of the language's region, else of its usual one, else of any.
std::filesystem::path patterns_file(const std::string& language) {
    const std::string main = main_language(language);
    std::map<std::string, std::filesystem::path> files;
    for (const fs::path& folder : shared_files("hyphen")) {
        std::error_code error;
        for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
             entry.increment(error)) {
            files.try_emplace(lower(entry->path().filename().string()), entry->path());
        }
    }
    for (const std::string& name : {replace_all(lower(language), "-", "_"), main,
                                    main + '_' + (main == "en" ? "us" : main)}) {
        if (const auto found = files.find("hyph_" + name + ".dic"); found != files.end())
            return found->second;
    }
    const std::string start = "hyph_" + main + '_';
    const auto any = files.lower_bound(start);
    return any != files.end() && any->first.starts_with(start) ? any->second : "";
}

HyphenDict* patterns_of(const std::string& language) {
    static std::mutex lock;
    static std::map<std::string, Owned<HyphenDict, hnj_hyphen_free>> loaded;
    const std::scoped_lock guard(lock);
    const auto [entry, is_new] = loaded.try_emplace(language);
    if (is_new) {
        const std::filesystem::path file = patterns_file(language);
        if (!file.empty()) entry->second.reset(hnj_hyphen_load(file.c_str()));
    }
    return entry->second.get();
}

/// What libhyphen allocates for the words whose spelling changes where they are divided.
struct Respellings {
    explicit Respellings(std::size_t word_bytes) : count(word_bytes) {}
    Respellings(const Respellings&) = delete;
    Respellings& operator=(const Respellings&) = delete;
    ~Respellings() {
        for (std::size_t at = 0; texts && at < count; ++at) std::free(texts[at]);
        std::free(static_cast<void*>(texts));
        std::free(positions);
        std::free(cuts);
    }

    std::size_t count;
    char** texts = nullptr;
    int *positions = nullptr, *cuts = nullptr;
};

} // namespace

bool can_hyphenate(const std::string& language) {
    return std::ranges::count(split("ar fa he ja ko th ur vi yue zh", ' '),
                              main_language(language)) > 0 ||
           patterns_of(language);
}

std::vector<std::size_t> hyphen_points(std::string_view word, const std::string& language) {
    std::vector<std::size_t> ends, points;
    std::string small;
    for (const char* at = word.data(); at < word.data() + word.size(); at = g_utf8_next_char(at)) {
        std::array<char, 8> bytes{};
        g_unichar_to_utf8(g_unichar_tolower(g_utf8_get_char(at)), bytes.data());
        small += bytes.data();
        ends.push_back(static_cast<std::size_t>(g_utf8_next_char(at) - word.data()));
    }
    if (ends.size() < shortest_divided || ends.size() > longest_divided) return points;
    HyphenDict* patterns = patterns_of(language);
    if (!patterns) return points;
    if (!patterns->utf8) {
        const face::GlibText narrow(
            g_convert(small.c_str(), -1, patterns->cset, "UTF-8", nullptr, nullptr, nullptr));
        if (!narrow) return points;
        small = narrow.get();
    }
    std::string marks(small.size() + 5, '0');
    Respellings changes(small.size());
    if (hnj_hyphen_hyphenate3(patterns, small.c_str(), static_cast<int>(small.size()), marks.data(),
                              nullptr, &changes.texts, &changes.positions, &changes.cuts,
                              least_before_hyphen, least_after_hyphen, 0, 0) != 0) {
        return points;
    }
    for (std::size_t letter = 0; letter + least_after_hyphen < ends.size(); ++letter) {
        const bool respells = changes.texts && changes.texts[letter];
        if ((marks[letter] & 1) != 0 && !respells) points.push_back(ends[letter]);
    }
    return points;
}

} // namespace playproof::typeset
