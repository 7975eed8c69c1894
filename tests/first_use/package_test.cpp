#include "base/text.hpp"
#include "installed.hpp"

using namespace playproof;
using test::output_of;

TEST_CASE("cmake --install gives a program that works from anywhere") {
    const test::Folder folder;
    output_of({"cmake", "--install", test::program().parent_path(), "--prefix", folder / "là bas"});
    CHECK(fs::exists(folder / "là bas/share/zsh/site-functions/_playproof"));
    test::check_installed(folder / "là bas");
}

TEST_CASE("the Debian package names all that it needs, and works" *
          doctest::skip(!fs::exists("/etc/debian_version"))) {
    const test::Folder folder;
    output_of({"cpack", "--config", test::program().parent_path() / "CPackConfig.cmake", "-B",
               folder.path()});
    fs::path package;
    for (const fs::path file : fs::directory_iterator(folder.path())) {
        if (file.extension() == ".deb") package = file;
    }
    const fs::path root = folder / "racine à part";
    output_of({"dpkg-deb", "--extract", package, root});

    const std::string depends = output_of({"dpkg-deb", "--field", package, "Depends"});
    CHECK_CONTAINS(depends, "fonts-noto-core");
    const char* owners = R"(objdump -p "$0" | awk '$1 == "NEEDED" { print "*-linux-gnu/" $2 }' |
                            xargs dpkg-query --search | cut -d: -f1 | sort -u)";
    const std::string libraries = output_of({"bash", "-c", owners, root / "usr/bin/playproof"});
    CHECK_CONTAINS(libraries, "libcairo2");
    for (const std::string& library : split(trim(libraries), '\n'))
        CHECK_CONTAINS(depends, library);

    CHECK(fs::exists(root / "usr/share/zsh/vendor-completions/_playproof"));
    test::check_installed(root / "usr");
}
