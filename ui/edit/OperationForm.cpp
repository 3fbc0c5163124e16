#include "ui/edit/OperationForm.h"

#include "app/QtPaths.h"
#include "ui/Theme.h"
#include "ui/panels/Controls.h"
#include "ui/panels/TextLabel.h"

#include <QGridLayout>
#include <QLineEdit>

#include <fmt/core.h>

namespace egoscope {

OperationForm::OperationForm(const Syntax& syntax) : m_syntax(syntax)
{
    constexpr int columns = 3;
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(2);
    for (int column = 0; column < columns; ++column)
        grid->setColumnStretch(column, 1);
    grid->addWidget(new TextLabel(syntax.summary), 0, 0, 1, columns);
    const auto add = [grid](int place, const QString& caption, QWidget* control, int span = 1) {
        auto* label = new QLabel(caption);
        label->setFont(theme::font(0.8));
        label->setForegroundRole(QPalette::PlaceholderText);
        control->setFont(theme::font(0.9));
        grid->addWidget(label, 1 + 2 * (place / columns), place % columns, 1, span);
        grid->addWidget(control, 2 + 2 * (place / columns), place % columns, 1, span);
    };

    if (syntax.hasSubject) {
        m_subject = makeField("id");
        add(0, "id", m_subject);
    }
    if (!syntax.choices.empty()) {
        m_choice =
            makeChoice("Choice", (syntax.needsChoice ? QStringList() : QStringList("")) + textsOf(syntax.choices));
        connect(m_choice, &QComboBox::activated, this, &OperationForm::announce);
        add(int(syntax.hasSubject), textOf(syntax.name), m_choice, 2);
    }
    for (int place = m_choice ? columns : int(syntax.hasSubject); const Parameter& parameter : syntax.parameters) {
        const QString name = textOf(parameter.name);
        add(place++, parameter.unit.empty() ? name : name + ", " + textOf(parameter.unit),
            m_values.emplace_back(makeField(name)));
    }
}

void OperationForm::setOperation(const Operation& operation)
{
    // What is being typed outlasts the result of the field before.
    const auto fill = [](QLineEdit& field, const std::string& text) {
        if (field.isModified() || field.text() == textOf(text))
            return;
        field.setText(textOf(text));
        field.setCursorPosition(0);
    };
    if (m_subject)
        fill(*m_subject, operation.subject);
    if (m_choice)
        m_choice->setCurrentText(textOf(operation.choice));
    for (std::size_t i = 0; i < m_values.size(); ++i) {
        const Operation::Value value = operation.*m_syntax.parameters[i].value;
        fill(*m_values[i], value ? fmt::format("{}", *value) : "");
    }
}

void OperationForm::finishTyping()
{
    for (QLineEdit* field : findChildren<QLineEdit*>())
        if (field->isModified()) {
            field->setModified(false);
            announce();
        }
}

QLineEdit* OperationForm::makeField(const QString& name) const
{
    auto* field = new QLineEdit;
    field->setObjectName("value_" + name);
    field->setAccessibleName(name);
    field->setMinimumWidth(40);
    connect(field, &QLineEdit::editingFinished, this, &OperationForm::finishTyping);
    return field;
}

void OperationForm::announce()
{
    QStringList words{textOf(m_syntax.name), m_subject ? m_subject->text() : "",
                      m_choice ? m_choice->currentText() : ""};
    for (std::size_t i = 0; i < m_values.size(); ++i)
        if (const QString value = m_values[i]->text().remove(' '); !value.isEmpty())
            words << textOf(m_syntax.parameters[i].name) + '=' + value;
    emit edited(words.join(' ').toStdString());
}

} // namespace egoscope
