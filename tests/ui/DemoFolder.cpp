#include "tests/ui/DemoFolder.h"

#include "app/Demo.h"
#include "app/PlanScenario.h"
#include "app/folder/Run.h"
#include "app/folder/Sidecars.h"

namespace egoscope::test {

namespace fs = std::filesystem;

DemoFolder::DemoFolder(std::string_view name) : path(prepareDemo(name, root.path()))
{
    const Run run = openRun({path});
    scenario = run.scenarioPath;
    solution = run.solutionPath;
}

std::string DemoFolder::solutionOf(const std::string& planner) const
{
    const ScratchFolder elsewhere;
    return readFile(planScenario({scenario, elsewhere.path(), {planner}}).solutionPath).bytes;
}

std::string DemoFolder::read(const fs::path& file) const
{
    return root.read(file.lexically_relative(root.path()));
}

void DemoFolder::writeInPlace(const fs::path& file, const std::string& bytes) const
{
    root.write(file.lexically_relative(root.path()), bytes);
}

void DemoFolder::writeByRename(const fs::path& file, const std::string& bytes) const
{
    fs::rename(root.write("staged", bytes), file);
}

void DemoFolder::removeResults() const
{
    for (const fs::path& file : {solution, tracePathOf(solution), verdictPathOf(solution)})
        fs::remove(file);
}

QString errorOfOpening(const fs::path& target)
{
    try {
        std::ignore = openRun({target});
        return {};
    } catch (const InputError& error) {
        return error.what();
    }
}

} // namespace egoscope::test
