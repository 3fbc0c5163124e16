// Times the loop through the library, on a run of lattice in each scenario named.
#include "app/PlanScenario.h"
#include "app/QtPaths.h"
#include "app/folder/Run.h"
#include "checker/Checker.h"
#include "model/io/ScenarioReader.h"
#include "tests/bench/Timing.h"

#include <QTemporaryDir>

#include <fmt/core.h>

using namespace egoscope;
using namespace egoscope::test;
namespace fs = std::filesystem;

namespace {

void timeLibrary(const PlanRequest& request)
{
    const auto median = [](const std::function<void()>& work) { return quantileOf(0.5, 9, work); };
    const double plan = median([&] { std::ignore = planScenario(request); });
    const Run run = openRun({request.folder});
    fmt::print("  read {:.1f} ms, judge {:.1f} ms, analyse {:.1f} ms, plan and write {:.1f} ms\n",
               median([&] { std::ignore = readScenario(readFile(request.scenario)); }),
               median([&] { std::ignore = judge(*run.scenario, *run.solution); }),
               median([&] { std::ignore = analyse(*run.scenario, *run.solution, run.egos); }), plan);
}

} // namespace

int main(int argc, char** argv)
{
    try {
        for (const fs::path scenario : std::span(argv, argc).subspan(1)) {
            const QTemporaryDir folder;
            fmt::print("{}, {:.1f} MB\n", scenario.filename().string(), double(fs::file_size(scenario)) / 1e6);
            timeLibrary({scenario, toPath(folder.path()), {"lattice"}});
        }
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", error.what());
        return 2;
    }
}
