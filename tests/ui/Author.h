#pragma once

#include "tests/ui/User.h"

#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>

namespace egoscope::test {

/// A user in edit mode with the whole map in view, once something is open.
struct Author : User {
    explicit Author(const std::filesystem::path& target = {}) : User(target)
    {
        press(Qt::Key_F2);
        press(Qt::Key_M);
    }

    [[nodiscard]] const Scenario& scenario() const { return bench.stage().replay().scenario(); }
    [[nodiscard]] const Obstacle* obstacle(Id id) const { return IdLookup(scenario().obstacles)[id]; }
    [[nodiscard]] Point placeOf(Id id, TimeStep when) const { return obstacle(id)->stateAt(when)->pose.position; }
    [[nodiscard]] QPoint pixelOf(Point world) const { return map.projection()(world).toPoint(); }

    [[nodiscard]] QString listed() const
    {
        QStringList lines;
        for (const QListWidgetItem* item :
             window.findChild<QListWidget*>("operations")->findItems("", Qt::MatchContains))
            lines << item->text();
        return lines.join("; ");
    }

    void settle() const { QTRY_VERIFY(!bench.edits.isBusy()); }

    void enter(const QString& operations)
    {
        map.setFocus();
        press(Qt::Key_T);
        type(operations);
        press(Qt::Key_Return);
        settle();
    }

    void fill(const QString& name, const QString& value) const
    {
        auto* field = window.findChild<QLineEdit*>("value_" + name);
        QTRY_VERIFY(field->isVisible());
        QTest::mouseClick(field, Qt::LeftButton);
        press(Qt::Key_A, Qt::ControlModifier);
        type(value);
        press(Qt::Key_Return);
        settle();
    }

    void hold(Point from, Point to, Qt::KeyboardModifiers modifiers = {}) const
    {
        QTest::mousePress(&map, Qt::LeftButton, modifiers, pixelOf(from));
        QTest::mouseMove(&map, pixelOf(to));
        settle();
    }

    void letGo(Point at) const
    {
        QTest::mouseRelease(&map, Qt::LeftButton, {}, pixelOf(at));
        settle();
    }

    void move(Point from, Point to, Qt::KeyboardModifiers modifiers = {}) const
    {
        hold(from, to, modifiers);
        letGo(to);
    }

    /// Right-clicks, and then clicks each entry in turn.
    void pick(Point at, const QStringList& entries)
    {
        QTest::mouseClick(window.windowHandle(), Qt::RightButton, {}, map.mapTo(&window, pixelOf(at)));
        auto* menu = window.findChild<QMenu*>("editMenu");
        for (const QString& entry : entries) {
            QTRY_VERIFY(menu && menu->isVisible());
            const QList<QAction*> actions = menu->actions();
            const auto action = std::ranges::find(actions, entry, &QAction::text);
            QVERIFY2(action != actions.end(), qPrintable(entry));
            QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(*action).center());
            menu = (*action)->menu();
        }
        QTRY_VERIFY(!window.findChild<QMenu*>("editMenu"));
        settle();
    }

    void answer(QMessageBox::StandardButton button)
    {
        auto* question = window.findChild<QMessageBox*>();
        QVERIFY(question);
        QTest::mouseClick(question->button(button), Qt::LeftButton);
        QTRY_VERIFY(!window.findChild<QMessageBox*>());
        if (window.isVisible() && button != QMessageBox::Save) {
            window.activateWindow();
            QVERIFY(QTest::qWaitForWindowActive(&window));
        }
    }
};

} // namespace egoscope::test
