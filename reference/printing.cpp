#include "base/text.hpp"
#include "exports/target.hpp"
#include "kit/parts.hpp"
#include "reference.hpp"

namespace playproof::reference {
namespace {

using Rows = std::vector<std::vector<std::string>>;

std::vector<Generated> printing_tables() {
    Rows targets{{"Target", "Gives", "Flags"}};
    for (const exports::ExportTarget& target : exports::export_targets()) {
        targets.push_back({'`' + std::string(target.name) + '`', std::string(target.about),
                           target.flags.empty() ? "" : "`--" + join(target.flags, "`, `--") + '`'});
    }
    Rows flags{{"Flag", "Sets"}};
    for (const exports::ExportFlag& flag : exports::export_flags()) {
        flags.push_back({"`--" + flag.name + ' ' + flag.placeholder + '`', flag.help});
    }
    Rows parts{{"File", "`--only`", "Holds"}};
    for (const kit::PartKind& kind : kit::part_kinds()) {
        parts.push_back({kind.files.empty() ? '`' + kind.name + ".pdf`" : kind.files,
                         '`' + kind.name + '`', kind.holds});
    }
    return {{"docs/export.md", "targets", markdown_table(targets)},
            {"docs/export.md", "target flags", markdown_table(flags)},
            {"docs/kit.md", "parts", markdown_table(parts)}};
}

const Generator printing(printing_tables);

} // namespace
} // namespace playproof::reference
