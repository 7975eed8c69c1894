#include "base/files/read_file.hpp"
#include "files/desk.hpp"
#include "game/pictures.hpp"
#include "support/pdf.hpp"

#include <fmt/core.h>
#include <httplib.h>

#include <atomic>
#include <cstdlib>
#include <mutex>
#include <thread>

using namespace playproof;

namespace {

const std::string one_fox = "name,count\nFox,2\n";
const std::string red_square = R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">)"
                               R"(<rect width="9" height="9" fill="#d01010"/></svg>)";

/// A server on loopback, and a game whose source is on it.
class Site : public test::Desk {
public:
    using Answer = std::function<void(httplib::Response&)>;

    Site() : port_(server_.bind_to_any_port("127.0.0.1")) {
        // Whatever proxy this computer has must not see these requests.
        setenv("no_proxy", "*", 1);
        REQUIRE(port_ > 0);
        server_.new_task_queue = [] { return new httplib::ThreadPool(2); };
        server_.Get(".*", [this](const httplib::Request& request, httplib::Response& response) {
            ++requests;
            const std::scoped_lock lock(lock_);
            const auto found = answers_.find(request.path);
            if (found == answers_.end()) response.status = 404;
            if (found != answers_.end()) found->second(response);
        });
        thread_ = std::thread([this] { server_.listen_after_bind(); });
        while (!server_.is_running()) std::this_thread::sleep_for(std::chrono::milliseconds(1));
        set_source("cards.csv", address("/cards"));
    }

    Site(const Site&) = delete;
    Site& operator=(const Site&) = delete;

    ~Site() {
        server_.stop();
        thread_.join();
    }

    std::string address(std::string_view page) const {
        return fmt::format("http://127.0.0.1:{}{}", port_, page);
    }

    void answer(const std::string& page, Answer how) {
        const std::scoped_lock lock(lock_);
        answers_[page] = std::move(how);
    }

    void serve(const std::string& page, const std::string& bytes, const char* type = "text/plain") {
        answer(page, [=](httplib::Response& response) { response.set_content(bytes, type); });
    }

    void set_source(std::string_view source, std::string_view url,
                    std::string_view more = {}) const {
        write("game/game.toml",
              fmt::format("[[deck]]\nid = 'd'\nsource = '{}'\nurl = '{}'\n{}", source, url, more));
    }

    std::atomic<int> requests = 0;

private:
    httplib::Server server_;
    int port_;
    std::mutex lock_;
    std::map<std::string, Answer> answers_;
    std::thread thread_;
};

/// Sends the first half of what it promises.
void cut_off(httplib::Response& response) {
    response.set_content_provider(one_fox.size() * 2, "text/csv",
                                  [](std::size_t offset, std::size_t, httplib::DataSink& sink) {
                                      return offset == 0 &&
                                             sink.write(one_fox.data(), one_fox.size());
                                  });
}

} // namespace

TEST_CASE("pull makes and refreshes the local copy, and no other command asks the server") {
    Site site;
    site.answer("/cards", [](httplib::Response& response) { response.set_redirect("/real"); });
    site.serve("/real", one_fox);
    site.refuses("cards game", {"playproof pull"});
    CHECK(site.requests == 0);

    CHECK_CONTAINS(site.works("pull game").out, "game/cards.csv: new");
    CHECK(site.read("game/cards.csv") == one_fox);
    CHECK(site.works("pull game --json").json()["files"][0]["state"] == "unchanged");
    site.serve("/real", one_fox + "Owl,3\n");
    CHECK_CONTAINS(site.works("pull game").out, "updated");
    CHECK(!site.has("game/cards.before-pull.csv"));

    site.requests = 0;
    CHECK(site.works("cards game --json").json()["total"] == 5);
    site.works("check game");
    CHECK(site.requests == 0);
}

TEST_CASE("a bad download is explained, and changes no file") {
    Site site;
    site.serve("/cards", one_fox);
    site.works("pull game");
    const auto refused = [&](const std::string& why, const std::string& flags = {}) {
        site.refuses("pull game" + flags, {"bad-download", why, "game.toml:4", "was kept"});
    };
    site.serve("/cards", "\n<!DOCTYPE html><html><form>Sign in</form></html>", "text/html");
    refused("sign in");
    site.serve("/cards", "");
    refused("empty");
    site.serve("/cards", "name,text\nFox,\"Draw");
    refused("no whole table");
    site.serve("/cards", R"({"error": "quota"})", "application/json");
    refused("no whole table");
    for (const int status : {401, 404, 503}) {
        site.answer("/cards", [=](httplib::Response& response) {
            response.status = status;
            response.set_content(one_fox + "Owl,1\n", "text/csv");
        });
        refused(fmt::format("status {}", status));
    }
    site.answer("/cards", cut_off);
    refused("cut off");
    site.answer("/cards", [](httplib::Response& response) { response.set_redirect("/cards"); });
    refused("more than 10 times");
    const std::string own_file =
        "file://" + site.write("private.csv", one_fox + "Owl,1\n").string();
    site.answer("/cards", [=](httplib::Response& response) { response.set_redirect(own_file); });
    refused("other than http");
    site.answer("/cards", [](httplib::Response& response) {
        response.set_content_provider(
            65 * mebibyte, "text/csv",
            [](std::size_t, std::size_t, httplib::DataSink&) { return false; });
    });
    refused("larger than 64 MiB");
    site.answer("/cards", [](httplib::Response&) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1500));
    });
    refused("took too long", " --timeout 1");
}

TEST_CASE("a workbook that is cut short is not taken for a whole one") {
    Site site;
    const std::string book = read_bytes(test::repository() / "tests/spreadsheet/saved/styled.xlsx");
    site.set_source("data/cards.xlsx", site.address("/cards"));
    site.serve("/cards", book);
    site.works("pull game");
    CHECK(site.read("game/data/cards.xlsx") == book);
    site.serve("/cards", book.substr(0, book.size() / 2));
    site.refuses("pull game", {"bad-download", "cut short"});
}

TEST_CASE("pull never loses a copy that was made or changed by hand") {
    Site site;
    site.serve("/cards", one_fox);
    site.write("game/cards.csv", "name\nMine\n");
    CHECK_CONTAINS(site.works("pull game").err, "cards.before-pull.csv");
    site.write("game/cards.csv", "name\nEdited\n");
    site.works("pull game");
    CHECK(site.read("game/cards.csv") == one_fox);
    CHECK(site.read("game/cards.before-pull.csv") == "name\nMine\n");
    CHECK(site.read("game/cards.before-pull-2.csv") == "name\nEdited\n");
}

TEST_CASE("pull writes only tables, inside the game's folder, from http addresses") {
    Site site;
    site.serve("/cards", one_fox);
    for (const char* source : {"../cards.csv", "rules.lua", ".hidden/cards.csv", "game.toml"}) {
        site.set_source(source, site.address("/cards"));
        site.refuses("pull game", {"pull will not write"});
    }
    site.set_source("cards.csv", "file://" + site.write("private.csv", one_fox).string());
    site.refuses("pull game", {"https://"});
    CHECK(site.requests == 0);
    site.write("elsewhere/other.txt", "");
    site.link("game/data", "elsewhere");
    site.set_source("data/cards.csv", site.address("/cards"));
    site.refuses("pull game", {"is a link"});
}

TEST_CASE("art given by address is pulled, and printed from its local copy") {
    Site site;
    site.serve("/fox.svg", red_square);
    site.serve("/back", red_square);
    site.serve("/Fox", red_square);
    site.write("game/card.toml", fmt::format("[[element]]\ntype = 'image'\nfile = '{{face}}'\n"
                                             "[[element]]\ntype = 'image'\nfile = '{}/{{name}}'\n",
                                             site.address("")));
    site.write("game/game.toml",
               "[[deck]]\nid = 'd'\nsource = 'cards.csv'\nlayout = 'card.toml'\n");
    site.write("game/cards.csv",
               fmt::format("name,face,wiki,back\nFox,{},{},{}\n", site.address("/fox.svg?v=2"),
                           site.address("/not-art"), site.address("/back")));
    CHECK_CONTAINS(site.works("print game --only cards", 1).err, "playproof pull");
    CHECK(site.requests == 0);
    CHECK_CONTAINS(site.works("pull game").out, "3 new");
    CHECK(site.requests == 3);
    site.works("print game --only cards");
    CHECK(site.requests == 3);
    const test::Pdf cards(site / "out/game/cards.pdf");
    CHECK(cards.raster(1).extent_of(0xd01010));

    site.serve("/fox.svg", "\x89PNG\r\n\x1A\n cut short");
    site.refuses("pull game", {"bad-download", "cell B2", "PNG"});
    CHECK(site.read("game" / pulled_picture(site.address("/fox.svg?v=2"))) == red_square);
}
