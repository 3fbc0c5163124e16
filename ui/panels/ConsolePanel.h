#pragma once

#include <QPlainTextEdit>

namespace egoscope {

class Session;

/// What the last outside planner has printed, as plain text.
class ConsolePanel : public QPlainTextEdit {
public:
    explicit ConsolePanel(const Session& session);

private:
    void add(const QString& output);

    bool m_isReturned = false; ///< The next text replaces the last line, as a progress bar expects.
};

} // namespace egoscope
