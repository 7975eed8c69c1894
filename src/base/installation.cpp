#include "base/installation.hpp"

#include "base/files/outside_files.hpp"
#include "base/owned.hpp"

#include <glib.h>

namespace playproof {
namespace {

fs::path& found_bundle() {
    static fs::path folder;
    return folder;
}

} // namespace

void find_installation(const char* program) {
    const Owned<gchar, g_free> file(g_find_program_in_path(program));
    if (!file) return;
    const fs::path folder = real_path(file.get()).parent_path().parent_path();
    if (std::error_code error; !fs::exists(folder / "share/playproof/bundle.txt", error)) return;
    found_bundle() = folder;
    const auto point = [&](const char* variable, const char* part) {
        g_setenv(variable, (folder / part).c_str(), TRUE);
    };
    point("FONTCONFIG_PATH", "etc/fonts");
    point("FONTCONFIG_FILE", "etc/fonts/fonts.conf");
    point("GDK_PIXBUF_MODULE_FILE", "lib/loaders.cache");
    point("LIBTHAI_DICTDIR", "share/libthai");
    point("XDG_DATA_DIRS", "share");
    // The system's plug-ins are built for its own libraries, and none is needed.
    point("GIO_MODULE_DIR", "lib/no-modules");
}

const fs::path& bundle_folder() { return found_bundle(); }

std::vector<fs::path> shared_files(const fs::path& name) {
    std::vector<fs::path> files{"/usr/share" / name};
    if (!bundle_folder().empty()) files.insert(files.begin(), bundle_folder() / "share" / name);
    for (const gchar* const* folder = g_get_system_data_dirs(); *folder; ++folder)
        files.push_back(*folder / name);
    std::erase_if(files, [](const fs::path& file) {
        std::error_code error;
        return !fs::exists(file, error);
    });
    return files;
}

} // namespace playproof
