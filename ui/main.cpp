#include "app/cli/RenderSyntax.h"
#include "ui/MainWindow.h"
#include "ui/Theme.h"
#include "ui/export/Export.h"

#include <QApplication>
#include <QLoggingCategory>

#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <iostream>

namespace egoscope {
namespace {

constexpr int badInput = 2;

int render(char* program, const RenderRequest& request)
{
    const Shot shot = shotOf(request);
    theme::choose(request.theme == "light" ? theme::Scheme::Light : theme::Scheme::Dark);

    // A desktop's theme plugin would look for a display, whatever the platform.
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qunsetenv("QT_QPA_PLATFORMTHEME");
    QLoggingCategory::setFilterRules("*.warning=false"); // Qt's remarks on the missing desktop are not for the user.
    int count = 1;
    const QGuiApplication application(count, &program);
    exportShot(shot, request.output);
    const Run& run = shot.stage.replay().run();
    for (const std::vector<std::string>* lines : {&run.choicesMade, &run.notices})
        for (const std::string& line : *lines)
            std::cerr << line << '\n';
    for (const std::string& line :
         shot.stage.other ? shot.stage.other->replay.run().notices : std::vector<std::string>())
        if (std::ranges::count(run.notices, line) == 0)
            std::cerr << line << '\n';
    return 0;
}

/// Qt aborts, with advice to reinstall, when it cannot reach the display.
void exitWithoutDisplay(QtMsgType type, const QMessageLogContext& /*context*/, const QString& /*message*/)
{
    if (type != QtFatalMsg)
        return;
    std::cerr << "the display cannot be opened; check DISPLAY and QT_QPA_PLATFORM, or use render, verdict or plan\n";
    std::_Exit(badInput);
}

int showWindow(char* program, const std::filesystem::path& target)
{
    int count = 1;
    qInstallMessageHandler(exitWithoutDisplay);
    const QApplication application(count, &program);
    qInstallMessageHandler(nullptr);
    QApplication::setApplicationName("egoscope");
    QApplication::setDesktopFileName("egoscope");
    MainWindow window;
    if (!target.empty())
        window.bench().open(target);
    window.show();
    return QApplication::exec();
}

} // namespace
} // namespace egoscope

int main(int argc, char** argv)
{
    try {
        CLI::App syntax;
        std::filesystem::path target;
        egoscope::RenderRequest request;
        syntax.set_help_flag();
        syntax.add_option("TARGET", target);
        CLI::App* render = syntax.add_subcommand("render");
        egoscope::cli::addRenderOptions(*render, request);
        syntax.parse(argc, argv);
        return render->parsed() ? egoscope::render(argv[0], request) : egoscope::showWindow(argv[0], target);
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return egoscope::badInput;
    }
}
