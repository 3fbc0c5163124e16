#include "ui/panels/ConsolePanel.h"

#include "app/runner/Process.h"
#include "app/session/Session.h"
#include "ui/Theme.h"

#include <QRegularExpression>
#include <QScrollBar>

namespace egoscope {

ConsolePanel::ConsolePanel(const Session& session)
{
    setObjectName("console");
    setAccessibleName("Console");
    setReadOnly(true);
    setUndoRedoEnabled(false);
    setMaximumBlockCount(5000);
    setFrameShape(QFrame::NoFrame);
    setFont(theme::fixedFont());
    setPlaceholderText("What an outside planner prints shows here.");
    connect(&session, &Session::outputStarted, this, [this](const QString& planner) {
        setPlainText("Running " + planner + '\n');
        moveCursor(QTextCursor::End);
    });
    connect(&session, &Session::outputArrived, this, &ConsolePanel::add);
}

void ConsolePanel::add(const QString& output)
{
    constexpr int longestLine = 2000; // Each addition lays its line out again.
    static const QRegularExpression piece("[\r\n]|[^\r\n]{1,1000}");
    const bool isAtEnd = verticalScrollBar()->value() == verticalScrollBar()->maximum();
    QTextCursor end(document());
    end.movePosition(QTextCursor::End);
    end.beginEditBlock();
    for (const QRegularExpressionMatch& match : piece.globalMatch(withoutEscapes(output))) {
        const QString text = match.captured();
        if (std::exchange(m_isReturned, text == "\r") && text != "\r" && text != "\n")
            end.movePosition(QTextCursor::StartOfBlock, QTextCursor::KeepAnchor);
        else if (text != "\n" && end.positionInBlock() > longestLine)
            end.insertBlock();
        if (text != "\r")
            end.insertText(text);
    }
    end.endEditBlock();
    if (isAtEnd)
        verticalScrollBar()->setValue(verticalScrollBar()->maximum());
}

} // namespace egoscope
