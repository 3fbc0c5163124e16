#include "app/Demo.h"

#include "app/DataFolder.h"
#include "app/PlanScenario.h"
#include "app/QtPaths.h"
#include "app/folder/FolderListing.h"
#include "model/io/Diagnostic.h"

#include <QResource>

#include <fmt/format.h>

namespace egoscope {

namespace fs = std::filesystem;

std::span<const Demo> demos()
{
    static constexpr std::array all{Demo{"cut-in", "Cut-in on a motorway"}, Demo{"car-following", "Car following"},
                                    Demo{"junction", "Turn at a junction"}};
    return all;
}

fs::path prepareDemo(std::string_view name, const fs::path& root)
{
    std::vector<std::string_view> names;
    std::ranges::transform(demos(), std::back_inserter(names), &Demo::name);
    if (std::ranges::count(names, name) == 0)
        throw InputError(unknownName("demo", name, names));

    fs::path folder = (root.empty() ? dataFolder() / "demo" : root) / name;
    const fs::path scenario = folder / "scenario.xml";
    if (std::error_code ignored; !fs::exists(scenario, ignored))
        writeFile(
            {scenario,
             QResource(QString::fromStdString(fmt::format(":/demo/{}.xml", name))).uncompressedData().toStdString()});
    if (FolderListing(folder).ofKind(FileKind::Solution).empty())
        std::ignore = planScenario({.scenario = scenario, .folder = folder, .planner = {"naive"}});
    return folder;
}

} // namespace egoscope
