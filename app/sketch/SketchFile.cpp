#include "app/sketch/SketchFile.h"

#include "app/DataFolder.h"
#include "app/ErrorOf.h"
#include "app/Lineage.h"
#include "app/compose/NewScenario.h"
#include "app/edit/OperationText.h"
#include "app/sketch/SketchedRoad.h"
#include "model/io/FileKind.h"
#include "model/io/ScenarioReader.h"
#include "model/io/ScenarioWriter.h"

namespace egoscope {

namespace fs = std::filesystem;

namespace {

constexpr std::string_view marker = "egoscope drawing: ";
constexpr std::string_view separator = "; ";

fs::path unnamedFolder()
{
    return (dataFolder() / "drawn").lexically_normal();
}

/// By all that the file holds but its id and its date, which come before the author.
std::string idOf(std::string_view bytes)
{
    return newScenario("Drawn", {}, nineDigitsOf(bytes.substr(std::min(bytes.size(), bytes.find(" author="))))).id;
}

} // namespace

std::string describe(const Recipe& recipe)
{
    return describe(recipe.sketch) +
           (recipe.operations.empty() ? "" : std::string(separator) + describe(recipe.operations));
}

std::string writeDrawn(Scenario& scenario, const Recipe& recipe)
{
    scenario.source = std::string(marker) + describe(recipe);
    scenario.id = idOf(writeScenario(scenario));
    return writeScenario(scenario);
}

std::optional<Recipe> recipeOf(const FileContent& file, const Scenario& scenario)
{
    std::optional<Recipe> recipe;
    if (scenario.source.starts_with(marker) && scenario.id == idOf(file.bytes))
        errorOf([&] {
            const std::string_view text = std::string_view(scenario.source).substr(marker.size());
            const std::size_t end = text.find(separator);
            const Sketch sketch = readSketch(text.substr(0, end));
            std::ignore = survey(sketch);
            recipe = {sketch,
                      end == std::string_view::npos ? std::vector<Operation>() : readOperations(text.substr(end))};
        });
    return recipe;
}

void refuseToReplaceUndrawn(const fs::path& path)
{
    if (isFreeToWrite(path))
        return;
    if (const std::optional<FileHead> head = sniffFile(path); head && head->kind == FileKind::Scenario)
        if (const FileContent file = readFile(path); recipeOf(file, readScenario(file)))
            return;
    throw InputError({path, 0, "exists, and is no drawn scenario", "choose another name, or delete it"});
}

fs::path unnamedPathOf(const Scenario& scenario)
{
    return unnamedFolder() / scenario.id / (scenario.id + ".xml");
}

bool isUnnamedPath(const fs::path& path)
{
    return path.parent_path().parent_path() == unnamedFolder();
}

fs::path startDrawing(const Sketch& sketch)
{
    Scenario scenario = SketchedRoad(sketch).scenario;
    FileContent file{.bytes = writeDrawn(scenario, {sketch})};
    file.path = unnamedPathOf(scenario);
    refuseToReplaceUndrawn(file.path);
    writeFile(file);
    return file.path;
}

} // namespace egoscope
