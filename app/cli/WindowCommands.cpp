#include "app/Demo.h"
#include "app/Platform.h"
#include "app/batch/BatchFiles.h"
#include "app/batch/BatchRecord.h"
#include "app/cli/Commands.h"
#include "app/cli/Console.h"
#include "app/folder/Run.h"
#include "app/import/Import.h"

namespace egoscope::cli {

namespace fs = std::filesystem;

namespace {

/// The window is a program of its own, so that the other commands start without loading Qt's widgets.
[[noreturn]] void becomeWindow(std::vector<std::string> arguments)
{
    replaceProcess(programFolder() / "egoscope-gui", std::move(arguments));
}

/// So that a name is taken for neither an option nor a command.
std::string asArgument(const fs::path& path)
{
    return path.string().starts_with('-') || path == "render" ? "." / path : path;
}

} // namespace

ExitCode runWindow(const fs::path& target)
{
    if (std::error_code ignored; !target.empty() && !fs::exists(target, ignored))
        throw InputError({target, 0, "no such file, folder or command", "see egoscope --help"});
    if (hasDisplay())
        becomeWindow(target.empty() ? std::vector<std::string>() : std::vector{asArgument(target)});

    if (isImportable(target))
        throw InputError({target, 0, "there is no display to import it on", "use egoscope import FILE -o OUT.xml"});

    // A fault in the files matters more.
    if (const std::optional<fs::path> batch = target.empty() ? std::nullopt : batchOf(target))
        std::ignore = readBatchRecord(*batch);
    else if (!target.empty())
        std::ignore = openRun({target});
    throw InputError({.problem = "there is no display to open the window on",
                      .remedy = "use render, verdict or plan; see egoscope --help"});
}

ExitCode runDemo(const DemoOptions& options)
{
    const fs::path folder = prepareDemo(options.name, options.root);
    printLine(folder.string());
    if (options.noWindow)
        return Done;
    if (hasDisplay())
        return runWindow(folder);
    printNotice("there is no display, so the demo is only copied; draw it with: egoscope render FOLDER -o demo.png");
    return Done;
}

ExitCode runRender(const std::vector<std::string>& arguments)
{
    becomeWindow(arguments);
}

} // namespace egoscope::cli
