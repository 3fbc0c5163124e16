#include "ui/MainWindow.h"
#include "ui/Theme.h"
#include "ui/export/FrameImage.h"

#include <QApplication>
#include <QLoggingCategory>

#include <charconv>
#include <iostream>

namespace egoscope {
namespace {

constexpr int badInput = 2;

InputError badUsage(const std::string& problem)
{
    return InputError(
        {{}, 0, problem, "use egoscope-gui [TARGET], or egoscope-gui --render TARGET OUTPUT.png WIDTH HEIGHT [STEP]"});
}

int wholeNumber(const std::string& text)
{
    int number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || *end != '\0')
        throw badUsage(inQuotes(text) + " is not a whole number");
    return number;
}

/// `arguments` are TARGET, OUTPUT, WIDTH, HEIGHT and perhaps STEP.
int render(char* program, std::span<const std::string> arguments)
{
    if (arguments.size() != 4 && arguments.size() != 5)
        throw badUsage("--render takes four or five arguments");
    const QSize size(wholeNumber(arguments[2]), wholeNumber(arguments[3]));
    const std::optional<TimeStep> step =
        arguments.size() == 5 ? std::optional(wholeNumber(arguments[4])) : std::nullopt;
    const Replay replay(std::make_shared<const Run>(openRun({arguments[0]})));

    // A desktop's theme plugin would look for a display, whatever the platform.
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qunsetenv("QT_QPA_PLATFORMTHEME");
    QLoggingCategory::setFilterRules("*.warning=false"); // Qt's remarks on the missing desktop are not for the user.
    int count = 1;
    const QGuiApplication application(count, &program);
    writePng(renderFrame(replay, size, step), arguments[1]);
    for (const std::string& notice : replay.run().notices)
        std::cerr << notice << '\n';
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

int showWindow(char* program, std::span<const std::string> arguments)
{
    if (arguments.size() > 1 || (!arguments.empty() && arguments.front().starts_with("--")))
        throw badUsage("unexpected argument " + inQuotes(arguments.back()));
    int count = 1;
    qInstallMessageHandler(exitWithoutDisplay);
    const QApplication application(count, &program);
    qInstallMessageHandler(nullptr);
    QApplication::setApplicationName("egoscope");
    QApplication::setDesktopFileName("egoscope");
    theme::apply();

    MainWindow window;
    if (!arguments.empty())
        window.session().open(arguments.front());
    window.show();
    return QApplication::exec();
}

} // namespace
} // namespace egoscope

int main(int argc, char** argv)
{
    try {
        const std::vector<std::string> arguments(argv + 1, argv + argc);
        if (!arguments.empty() && arguments.front() == "--render")
            return egoscope::render(argv[0], std::span(arguments).subspan(1));
        return egoscope::showWindow(argv[0], arguments);
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return egoscope::badInput;
    }
}
