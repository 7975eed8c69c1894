#pragma once

#include "app/project.hpp"
#include "base/serial_thread.hpp"
#include "layout/composer.hpp"
#include "render/painter.hpp"
#include "serve/editing/edits.hpp"

namespace playproof::serve {

class Preview;

struct PictureRequest {
    std::string key;
    double dpi = 100;
    bool guides = false;
    bool low_ink = false;
};

/// One side of a card, as the page names it.
struct FaceName {
    std::string deck, card;
    layout::Side side = layout::Side::front;
    std::string language;
};

/// A drag on a face. `element` and `stamp` are as `Preview::elements` gave them.
struct Drag {
    FaceName face;
    std::size_t element = 0;
    std::string stamp;
    EdgeShifts shifts;
    bool moves_picture = false; ///< within its box, by the left and top shifts
};

/// The one thread that lays out and paints, and the previews that are still in use.
class PreviewCache {
public:
    std::shared_ptr<Preview> open(app::Project project);
    /// Nothing if no preview has offered that key.
    std::optional<std::string> png(const PictureRequest& request);

private:
    friend class Preview;

    std::vector<std::weak_ptr<Preview>> previews_;
    /// A page goes on asking for the pictures that it was last given, until it hears of a save.
    std::shared_ptr<Preview> last_shown_;
    std::map<std::pair<bool, bool>, render::Painter> painters_; ///< by guides and low ink
    SerialThread thread_;
};

/// One reading of a game's files, as the page shows it. Any thread may call it.
/// A picture is given as its size and a key that stands for what it shows.
class Preview {
public:
    Preview(app::Project project, PreviewCache& previews);

    const app::Project& project() const { return project_; }
    Value info() const;
    Value cards(const std::string& language);
    /// The `sheets` and `findings` of a print of the components.
    Value print(const std::string& language);
    /// What drew each thing on one side of a card, and how it may be moved.
    Value elements(const FaceName& name);
    /// What a drag, or the copying of a built-in layout, would change in the game's files.
    FileChange change_for(const Drag& drag);
    std::vector<FileChange> copy_of_layout(const FaceName& name);
    /// Nothing for the back of a card that has none.
    Value picture(const Deck& deck, const Card& card, layout::Side side,
                  const std::string& language);
    /// For playtesters: each page's picture and text, and each question at the end of a game.
    Value rulebook(const std::string& language);
    Value feedback_form(const std::string& language);
    /// The layouts and pictures that the faces made so far have needed.
    std::vector<fs::path> files();

private:
    friend class PreviewCache;
    /// How a picture is painted, whatever a request for it says.
    struct Inks {
        bool low_ink, guides;
    };
    struct Offered {
        face::FacePtr face;
        bool is_page = false;
        Inks inks;
    };

    void require_language(const std::string& language) const;
    layout::FaceRequest request_for(const FaceName& name) const;
    Value offer(const face::FacePtr& face, bool is_page = false, Inks inks = {});
    Value card_entry(const Deck& deck, const Card& card, const std::string& language);

    app::Project project_;
    SerialThread& thread_;
    layout::Composer composer_;
    std::map<std::string, Offered> offered_;
    std::map<std::string, Value> rulebooks_, feedback_forms_; ///< by language
    /// What `picture` has given, so that a move need not wait while the thread paints.
    std::map<std::tuple<const Card*, layout::Side, std::string>, Value> pictures_;
    std::mutex pictures_lock_;
};

} // namespace playproof::serve
