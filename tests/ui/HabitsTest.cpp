#include "app/drawing/Look.h"
#include "tests/support/Assertions.h"
#include "tests/ui/DemoFolder.h"
#include "tests/ui/User.h"
#include "ui/Theme.h"
#include "ui/plots/Plot.h"

#include <QAccessible>
#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QDockWidget>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QSlider>

using namespace egoscope;
using namespace egoscope::test;

class HabitsTest : public QObject {
    Q_OBJECT

private slots:
    void remembersFoldersDocksAndSettings()
    {
        const ScratchFolder preferences;
        const DemoFolder demo;
        {
            User user(demo.path, &preferences);
            user.press(Qt::Key_L, Qt::ControlModifier | Qt::ShiftModifier);
            user.press(Qt::Key_3);
            user.press(Qt::Key_3, Qt::ControlModifier);
            user.choose("preset", "balanced");
            QTest::mouseClick(
                user.window.findChild<QDockWidget*>("Runs")->findChild<QAbstractButton*>("qt_dockwidget_closebutton"),
                Qt::LeftButton);
            user.press(Qt::Key_Q, Qt::ControlModifier);
            QVERIFY(!user.window.isVisible());
        }
        theme::apply(theme::Scheme::Dark);

        User user({}, &preferences);
        const QList<QPushButton*> buttons = user.window.centralWidget()->findChildren<QPushButton*>();
        const auto recent =
            std::ranges::find_if(buttons, [](const QPushButton* button) { return button->text().endsWith("/cut-in"); });
        QVERIFY(recent != buttons.end());
        QTest::mouseClick(*recent, Qt::LeftButton);
        QTRY_COMPARE(user.reads("badge"), "FAIL 1/7");
        QCOMPARE(user.window.commands().recentMenu->actions().size(), 1);
        QVERIFY(user.window.palette().window().color().lightness() > 200);
        QVERIFY(user.bench.stage().layers.has(Layer::Trails));
        QVERIFY(user.window.findChild<Plot*>("jerk_plot")->isVisible());
        QCOMPARE(user.window.findChild<QComboBox*>("preset")->currentText(), "balanced");
        QVERIFY(!user.window.findChild<QDockWidget*>("Runs")->isVisible());
        user.press(Qt::Key_1, Qt::AltModifier);
        QVERIFY(user.window.findChild<QDockWidget*>("Runs")->isVisible());
    }

    void survivesDamagedPreferences()
    {
        const ScratchFolder preferences;
        std::filesystem::create_directory(preferences / "egoscope");
        preferences.write(
            "egoscope/window.conf",
            "[General]\ndocks=x\ngeometry=y\n[planner]\nplanner=gone\nvehicle=9\njerk_weight=nan\nrecorded=-4\n");
        const DemoFolder demo;
        User user(demo.path, &preferences);
        user.press(Qt::Key_F5);
        QTRY_COMPARE(user.reads("badge"), "PASS 7/7");
    }

    void switchesTheThemeEverywhere()
    {
        const DemoFolder demo;
        User user(demo.path);
        const QColor dark = user.window.palette().base().color();
        const QColor ground = theme::colourOf(look::ground);
        QVERIFY(User::pixelsOf(user.window, dark) > 10'000);
        user.press(Qt::Key_L, Qt::ControlModifier | Qt::ShiftModifier);
        QApplication::processEvents();
        QApplication::processEvents();
        QVERIFY(User::pixelsOf(user.map, theme::colourOf(look::ground)) > 100'000);
        QCOMPARE(user.window.findChild<Plot*>()->grab().toImage().pixelColor(2, 5), QColor(Qt::white));
        QVERIFY(theme::colourOf(look::ground) != ground);
    }

    void listsEveryKeyOnceInTheSheet()
    {
        const DemoFolder demo;
        User user(demo.path);
        user.press(Qt::Key_F1);
        auto* sheet = user.window.findChild<QDialog*>();
        QVERIFY(sheet->isVisible() && sheet->height() < 700 && sheet->width() < 1300);
        QString text;
        for (const QLabel* label : sheet->findChildren<QLabel*>())
            text += label->text();
        QStringList taken;
        for (const QAction* action : user.window.findChildren<QAction*>()) {
            if (!qobject_cast<QMenu*>(action->parent()) || action->shortcut().isEmpty())
                continue;
            VERIFY_CONTAINS(text.toStdString(), action->iconText().toStdString());
            for (const QKeySequence& key : action->isEnabled() ? action->shortcuts() : QList<QKeySequence>())
                taken << key.toString();
        }
        QVERIFY(taken.size() > 60);
        QCOMPARE(taken.removeDuplicates(), 0);
    }

    void reachesNamedControlsByKeyboard()
    {
        const DemoFolder demo;
        User user(demo.path);
        QSet<QWidget*> reached;
        for (QWidget* focus = &user.map; !reached.contains(focus); focus = QApplication::focusWidget()) {
            reached << focus;
            QVERIFY2(!QAccessible::queryAccessibleInterface(focus)->text(QAccessible::Name).isEmpty(),
                     focus->metaObject()->className());
            QVERIFY2(user.window.rect().contains(focus->mapTo(&user.window, focus->rect().center())),
                     qPrintable(focus->metaObject()->className() + focus->accessibleName()));
            user.press(Qt::Key_Tab);
        }
        QVERIFY(user.map.hasFocus());
        for (const char* name : {"runs", "planner", "preset", "reruns", "evidence"})
            QVERIFY2(reached.contains(user.window.findChild<QWidget*>(name)), name);
        for (QSlider* slider : user.window.findChildren<QSlider*>())
            QVERIFY(reached.contains(slider));
    }

    void sharesKeysBetweenControlsAndThePlayhead()
    {
        const DemoFolder demo;
        User user(demo.path);
        const auto tabTo = [&user](const QWidget* control) {
            for (int i = 0; i < 200 && !control->hasFocus(); ++i)
                user.press(Qt::Key_Tab);
            QVERIFY2(control->hasFocus(), qPrintable(control->objectName()));
        };
        auto* slider = user.window.findChild<QSlider*>();
        tabTo(slider);
        user.press(Qt::Key_Right);
        QVERIFY(slider->value() == 1 && user.step() == 0);
        auto* box = user.window.findChild<QCheckBox*>("reruns");
        tabTo(box);
        user.press(Qt::Key_Space);
        QVERIFY(box->isChecked() && !user.bench.clock.isPlaying());
        tabTo(user.window.findChild<QLabel*>("evidence"));
        QVERIFY(!user.bench.session.isPlanning()); // Passing through the controls changes nothing.
        user.press(Qt::Key_Return);
        QCOMPARE(user.step(), user.collisionStep());

        QTest::mouseClick(box, Qt::LeftButton, {}, {8, box->height() / 2});
        user.press(Qt::Key_Space);
        QVERIFY(!box->isChecked() && user.bench.clock.isPlaying());
    }

    void opensByDialog()
    {
        const DemoFolder demo;
        User user;
        user.press(Qt::Key_O, Qt::ControlModifier);
        user.answerFileDialog(demo.solution);
        QTRY_COMPARE(user.reads("badge"), "FAIL 1/7");
        QVERIFY(user.map.width() > 700 && user.map.height() > 330);
        user.window.resize(940, 500); // A Full HD screen at 200%.
        QTRY_COMPARE(user.window.size(), QSize(940, 500));
    }
};

QTEST_MAIN(HabitsTest)
#include "HabitsTest.moc"
