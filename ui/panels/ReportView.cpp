#include "ui/panels/ReportView.h"

#include "app/QtPaths.h"
#include "app/folder/Sidecars.h"
#include "ui/Theme.h"
#include "ui/panels/TextLabel.h"

#include <QDialog>
#include <QMovie>
#include <QPushButton>
#include <QVBoxLayout>

#include <fmt/format.h>

namespace egoscope {

ReportView::ReportView(const Run& run)
{
    const Report& report = *run.report;
    const std::filesystem::path solution = solutionPathOf(run.reportPath);
    auto* lines = new QVBoxLayout(this);
    lines->setContentsMargins(0, 0, 0, 6);
    const auto addLine = [lines](const char* name, const std::string& text, QPalette::ColorRole role) {
        auto* label = new TextLabel(text, role);
        label->setObjectName(name);
        lines->addWidget(label);
        return label;
    };

    if (!run.verdict || run.isCutShort())
        lines->addWidget(makeBadge("outcome", textOf(report.outcome()),
                                   report.failure.empty() ? Status::Skip : Status::Fail, BadgeStyle::Hollow));
    addLine("report",
            fmt::format("{} ran for {:.1f} s{}{}", report.planner, report.seconds, report.failure.empty() ? "" : "; ",
                        report.failure),
            report.failure.empty() ? QPalette::PlaceholderText : QPalette::WindowText);
    if (const std::optional<Claim>& claim = report.claim) {
        addLine("claim",
                fmt::format("It reports {}{}.{}", claim->text(),
                            claim->cost ? fmt::format(", at a cost of {:g}", *claim->cost) : "",
                            run.verdict ? "" : " It left no trajectory, so nothing has been checked."),
                QPalette::WindowText);
        if (!claim->animation.empty())
            addAnimation(toQString(otherFilesPathOf(solution) / claim->animation));
    }
    if (report.failure.empty())
        return;
    addLine("lastLines", fmt::to_string(fmt::join(report.lastLines, "\n")), QPalette::PlaceholderText)
        ->setFont(theme::fixedFont());
    addLine("log", "All of its output is in " + logPathOf(solution).filename().string(), QPalette::PlaceholderText);
}

void ReportView::addAnimation(const QString& path)
{
    auto* button = new QPushButton("Play its animation");
    button->setObjectName("animation");
    layout()->addWidget(button);
    connect(button, &QPushButton::clicked, this, [this, path] {
        auto* dialog = new QDialog(window());
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->setWindowTitle("The planner's own animation");
        auto* screen = new QLabel("The animation is missing, or is no GIF.");
        (new QVBoxLayout(dialog))->addWidget(screen);
        if (auto* movie = new QMovie(path, "gif", dialog); movie->jumpToFrame(0)) {
            const QSize size = movie->frameRect().size();
            movie->setScaledSize(size.scaled(size.boundedTo(window()->size() * 0.9), Qt::KeepAspectRatio));
            screen->setMovie(movie);
            movie->start();
        }
        dialog->show();
    });
}

} // namespace egoscope
