#include "ui/edit/EditBindings.h"

#include "app/QtPaths.h"
#include "app/session/Grip.h"
#include "ui/Commands.h"
#include "ui/Workbench.h"
#include "ui/edit/EditTool.h"
#include "ui/map/MapView.h"

#include <QAction>
#include <QFileDialog>
#include <QMessageBox>
#include <QUndoStack>

namespace egoscope {
namespace {

using RevisionPointer = std::shared_ptr<const Revision>;

class Revise : public QUndoCommand {
public:
    Revise(EditSession& edits, RevisionPointer before, RevisionPointer after)
        : m_edits(edits), m_before(std::move(before)), m_after(std::move(after))
    {
    }

    void undo() override { m_edits.restore(m_before); }
    void redo() override { m_edits.restore(m_after); }

private:
    EditSession& m_edits;
    RevisionPointer m_before;
    RevisionPointer m_after;
};

QUndoStack* makeHistory(EditSession& edits, QObject* owner)
{
    constexpr int mostSteps = 200; // Each holds a scenario.
    auto* history = new QUndoStack(owner);
    history->setUndoLimit(mostSteps);
    QObject::connect(&edits, &EditSession::begun, history, &QUndoStack::clear);
    QObject::connect(&edits, &EditSession::revised, history,
                     [&edits, history](const RevisionPointer& before, const RevisionPointer& after) {
                         history->push(new Revise(edits, before, after));
                     });
    return history;
}

void askAndSave(QWidget& window, EditSession& edits, const std::function<void()>& then)
{
    const std::filesystem::path suggested = edits.suggestedPath();
    std::error_code ignored;
    std::filesystem::create_directories(suggested.parent_path(), ignored);
    auto* dialog = new QFileDialog(&window, edits.sketch() ? "Save the scenario" : "Save the variant",
                                   toQString(suggested), "Scenarios (*.xml)");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix("xml");
    QObject::connect(dialog, &QFileDialog::fileSelected, &edits,
                     [&edits, then](const QString& path) { edits.save(toPath(path), then); });
    dialog->open();
}

} // namespace

void bindEditCommands(const Commands& commands, Workbench& bench, MapView& map, QWidget& window)
{
    EditSession& edits = bench.edits;
    auto* tool = new EditTool(bench, map);
    QUndoStack* history = makeHistory(edits, tool);
    bench.session.setGate([&](const std::function<void()>& proceed) { whenEditsAreSafe(window, bench, proceed); });

    QObject::connect(commands.editMode, &QAction::toggled, &bench, &Workbench::setEditing);
    QObject::connect(commands.undo, &QAction::triggered, history, &QUndoStack::undo);
    QObject::connect(commands.redo, &QAction::triggered, history, &QUndoStack::redo);
    QObject::connect(commands.removeEdits, &QAction::triggered, &edits, &EditSession::removeAll);
    QObject::connect(commands.saveVariant, &QAction::triggered, tool, [&] { askAndSave(window, edits, {}); });
    QObject::connect(commands.removeSelected, &QAction::triggered, tool, [&] {
        edits.add(operationOn(*bench.stage().selectedObstacle(), Verb::Remove, bench.stage().replay(), 0));
    });

    const auto update = [&, history] {
        const bool isOpen = bench.stage().shown && !bench.showsDashboard();
        commands.undo->setEnabled(isOpen && history->canUndo());
        commands.redo->setEnabled(isOpen && history->canRedo());
        commands.removeSelected->setEnabled(isOpen && bench.isEditing() && bench.stage().selectedObstacle());
        commands.removeEdits->setEnabled(isOpen && !edits.operations().empty());
        commands.saveVariant->setEnabled(isOpen && (edits.sketch() || !edits.operations().empty()));
        commands.saveVariant->setText(edits.sketch() ? "&Save Scenario…" : "&Save Variant…");
        commands.saveVariant->setToolTip(commands.saveVariant->iconText() + " (Ctrl+S)");
    };
    for (const auto signal : {&Workbench::stageChanged, &Workbench::selectionChanged, &Workbench::pageChanged})
        QObject::connect(&bench, signal, tool, update);
    QObject::connect(&bench, &Workbench::editingChanged, tool, update);
    QObject::connect(history, &QUndoStack::indexChanged, tool, update);
    update();
}

void whenEditsAreSafe(QWidget& window, Workbench& bench, const std::function<void()>& proceed)
{
    if (!bench.edits.hasUnsavedWork()) {
        proceed();
        return;
    }
    auto* question = new QMessageBox(QMessageBox::Warning, "Unsaved edits",
                                     bench.edits.sketch() ? "Save the drawn scenario?" : "Save the edits as a variant?",
                                     QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &window);
    question->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(question, &QDialog::finished, &bench, [&window, &bench, proceed](int answer) {
        const auto leave = [&bench, proceed] {
            bench.edits.discard();
            proceed();
        };
        if (answer == QMessageBox::Save)
            askAndSave(window, bench.edits, leave);
        else if (answer == QMessageBox::Discard)
            leave();
    });
    question->open();
}

} // namespace egoscope
