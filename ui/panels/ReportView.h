#pragma once

#include <QWidget>

namespace egoscope {

struct Run;

/// How the process of an outside planner went, and what it says of itself. Nothing in it looks like a PASS.
class ReportView : public QWidget {
public:
    /// The run must have a report.
    explicit ReportView(const Run& run);

private:
    void addAnimation(const QString& path);
};

} // namespace egoscope
