#include "ui/edit/EditPanel.h"

#include "app/QtPaths.h"
#include "app/edit/OperationText.h"
#include "app/session/EditSession.h"
#include "ui/Commands.h"
#include "ui/Theme.h"
#include "ui/edit/OperationForm.h"
#include "ui/edit/RoadForm.h"
#include "ui/panels/Controls.h"
#include "ui/panels/TextLabel.h"

#include <QAction>
#include <QKeyEvent>
#include <QLineEdit>
#include <QListWidget>
#include <QScrollArea>
#include <QToolButton>
#include <QVBoxLayout>

namespace egoscope {

EditPanel::EditPanel(EditSession& edits, const Commands& commands)
    : m_edits(edits), m_list(new QListWidget), m_line(new QLineEdit),
      m_hint(new TextLabel({}, QPalette::PlaceholderText)), m_refusal(new TextLabel),
      m_notices(new TextLabel({}, QPalette::PlaceholderText))
{
    m_list->setObjectName("operations");
    m_list->setAccessibleName("Operations");
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setWordWrap(true);
    m_list->setMinimumHeight(2 * fontMetrics().height());
    m_list->installEventFilter(this);
    m_refusal->setObjectName("editRefusal");
    m_notices->setObjectName("editNotices");
    for (QWidget* text : std::initializer_list<QWidget*>{m_list, m_hint, m_refusal, m_notices})
        text->setFont(theme::font(0.9));
    setUpLine();

    auto* content = new QWidget;
    m_details = new QVBoxLayout(content);
    m_details->setContentsMargins({});
    for (QWidget* text : {m_refusal, m_hint, m_notices})
        m_details->addWidget(text);
    m_details->addStretch();
    auto* area = new QScrollArea;
    scrollIn(*area, content);
    area->setFocusPolicy(Qt::NoFocus);

    auto* buttons = new QHBoxLayout;
    buttons->setSpacing(2);
    buttons->addWidget(buttonFor(commands.undo));
    buttons->addWidget(buttonFor(commands.redo));
    auto* remove = new QAction(theme::icon("remove"), "Remove this operation", this);
    buttons->addWidget(buttonFor(remove));
    buttons->addStretch();
    QToolButton* save = buttonFor(commands.saveVariant);
    save->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    buttons->addWidget(save);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(10, 6, 10, 4);
    layout->setSpacing(4);
    layout->addWidget(makeRoadForm(*commands.run));
    layout->addWidget(m_list, 1);
    layout->addWidget(m_line);
    layout->addWidget(area, 2);
    layout->addLayout(buttons);

    connect(remove, &QAction::triggered, this, [this] { m_edits.remove(m_list->currentRow()); });
    connect(&edits, &EditSession::changed, remove,
            [&edits, remove] { remove->setEnabled(!edits.operations().empty()); });
    connect(commands.run, &QAction::triggered, this, [this] {
        if (m_form)
            m_form->finishTyping();
    });
    connect(m_list, &QListWidget::currentRowChanged, this, &EditPanel::showForm);
    connect(&edits, &EditSession::changed, this, &EditPanel::showOperations);
    connect(&edits, &EditSession::refused, this, [this, area] {
        m_entered.clear();
        showMessages();
        area->ensureVisible(0, 0);
    });
}

void EditPanel::startTyping()
{
    m_line->setFocus(Qt::ShortcutFocusReason);
    m_line->selectAll();
}

void EditPanel::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        showMessages();
    QWidget::changeEvent(event);
}

/// In the list, Delete is for the operation, and not for what is selected on the map. An empty line has nothing of its
/// own to undo, and leaves those keys to the edits.
bool EditPanel::eventFilter(QObject* target, QEvent* event)
{
    if (event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress)
        return false;
    const auto& key = *static_cast<QKeyEvent*>(event);
    if (target == m_line)
        return m_line->text().isEmpty() && (key.matches(QKeySequence::Undo) || key.matches(QKeySequence::Redo));
    if (key.key() != Qt::Key_Delete)
        return false;
    if (event->type() == QEvent::KeyPress)
        m_edits.remove(m_list->currentRow());
    event->accept();
    return true;
}

QWidget* EditPanel::makeRoadForm(const QAction& run)
{
    auto* form = new RoadForm(RoadForm::Points::Shown);
    form->setFont(theme::font(0.9));
    form->hide();
    const auto showRoad = [this, form] {
        form->setVisible(m_edits.sketch().has_value());
        if (m_edits.sketch())
            form->setSketch(*m_edits.sketch());
        m_hint->setText(m_edits.sketch() ? "Drag a white square to shape the road, or a hollow one to add a point. "
                                           "Right-click the road to add a vehicle. Drag it, the ego or the goal."
                                         : "In edit mode, drag a vehicle, the ego's start or the goal. With Shift, a "
                                           "drag reroutes. Right-click a vehicle or the road for more.");
    };
    connect(&m_edits, &EditSession::changed, form, showRoad);
    connect(&m_edits, &EditSession::refused, form, showRoad);
    connect(&run, &QAction::triggered, form, &RoadForm::finishTyping);
    connect(form, &RoadForm::edited, &m_edits, &EditSession::redraw);
    connect(form, &RoadForm::mistyped, &m_edits, &EditSession::refuse);
    return form;
}

void EditPanel::setUpLine()
{
    m_line->setObjectName("operation");
    m_line->setAccessibleName("Operations to add");
    m_line->setPlaceholderText("Type, as in: " + textOf(syntaxOf(Verb::Brake).example));
    m_line->setFont(theme::font(0.9));
    m_line->installEventFilter(this);
    QStringList examples;
    for (const Syntax& syntax : syntaxes())
        examples << textOf(syntax.example);
    m_line->setToolTip(examples.join('\n'));
    connect(m_line, &QLineEdit::returnPressed, this, [this] {
        if (m_line->text().trimmed().isEmpty() || m_line->text() == m_entered)
            return;
        m_entered = m_line->text();
        m_edits.add(m_entered.toStdString());
    });
}

/// The first operation that is new or has changed becomes the chosen one.
void EditPanel::showOperations()
{
    const std::vector<Operation>& operations = m_edits.operations();
    if (operations != m_listed) {
        if (std::exchange(m_entered, {}) == m_line->text())
            m_line->clear();
        const auto first = std::ranges::mismatch(operations, m_listed).in1 - operations.begin();
        m_listed = operations;
        const QSignalBlocker quiet(m_list);
        m_list->clear();
        for (const Operation& operation : operations)
            m_list->addItem(textOf(describe(operation)));
        m_list->setCurrentRow(std::min(int(first), m_list->count() - 1));
    }
    showForm();
    showMessages();
}

void EditPanel::showForm()
{
    const Operation* chosen = m_list->currentRow() < 0 ? nullptr : &m_listed[m_list->currentRow()];
    if (m_form && (!chosen || chosen->verb != m_form->verb())) {
        m_form->disconnect(this); // Losing the focus would announce a field.
        delete std::exchange(m_form, nullptr);
    }
    m_hint->setVisible(!chosen);
    if (!chosen)
        return;
    if (!m_form) {
        m_form = new OperationForm(syntaxOf(chosen->verb));
        m_details->insertWidget(1, m_form);
        for (QWidget* before = m_line; QWidget * control : m_form->findChildren<QWidget*>(Qt::FindDirectChildrenOnly))
            if (control->focusPolicy() & Qt::TabFocus)
                setTabOrder(std::exchange(before, control), control);
        connect(m_form, &OperationForm::edited, this,
                [this](const std::string& text) { m_edits.replace(m_list->currentRow(), text); });
    }
    m_form->setOperation(*chosen);
}

void EditPanel::showMessages()
{
    m_refusal->setText(textOf(m_edits.refusal()));
    m_refusal->setColour(theme::colourOf(Status::Fail));
    m_refusal->setHidden(m_edits.refusal().empty());
    m_notices->setText(textsOf(m_edits.notices()).join('\n'));
    m_notices->setHidden(m_notices->text().isEmpty());
}

} // namespace egoscope
