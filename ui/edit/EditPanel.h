#pragma once

#include "app/edit/Operation.h"

#include <QWidget>

class QLineEdit;
class QListWidget;
class QVBoxLayout;

namespace egoscope {

class EditSession;
class OperationForm;
class TextLabel;
struct Commands;

/// The operations, a form for the chosen one, a line to type more, and what the editor had to say.
class EditPanel : public QWidget {
    Q_OBJECT

public:
    EditPanel(EditSession& edits, const Commands& commands);

    /// Gives the keyboard to the line.
    void startTyping();

protected:
    void changeEvent(QEvent* event) override;
    bool eventFilter(QObject* target, QEvent* event) override;

private:
    [[nodiscard]] QWidget* makeRoadForm(const QAction& run);
    void setUpLine();
    void showOperations();
    void showForm();
    void showMessages();

    EditSession& m_edits;
    std::vector<Operation> m_listed;
    QListWidget* m_list;
    QLineEdit* m_line;
    QString m_entered; ///< It stays in the line until it has been accepted.
    TextLabel* m_hint;
    TextLabel* m_refusal;
    TextLabel* m_notices;
    QVBoxLayout* m_details = nullptr;
    OperationForm* m_form = nullptr;
};

} // namespace egoscope
