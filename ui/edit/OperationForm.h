#pragma once

#include "app/edit/Operation.h"

#include <QWidget>

class QComboBox;
class QLineEdit;

namespace egoscope {

/// A field for all that one kind of operation takes. An empty one is left to the editor.
class OperationForm : public QWidget {
    Q_OBJECT

public:
    explicit OperationForm(const Syntax& syntax);

    [[nodiscard]] Verb verb() const { return m_syntax.verb; }
    void setOperation(const Operation& operation);

    /// Announces what is still being typed.
    void finishTyping();

signals:
    /// For `readOperations`, so that a field takes the units that the command line does.
    void edited(const std::string& text);

private:
    [[nodiscard]] QLineEdit* makeField(const QString& name) const;
    void announce();

    const Syntax& m_syntax;
    QLineEdit* m_subject = nullptr;
    QComboBox* m_choice = nullptr;
    std::vector<QLineEdit*> m_values; ///< In the order of the parameters.
};

} // namespace egoscope
