#pragma once

#include "tests/ui/Author.h"
#include "ui/create/Preview.h"

#include <QPointer>
#include <QSpinBox>

namespace egoscope::test {

/// A home folder of its own, with the data folder in it.
struct Home : ScratchFolder {
    Home()
    {
        qputenv("HOME", path().c_str());
        qputenv("XDG_DATA_HOME", (path() / "data").c_str());
    }
};

/// A user who works the dialogs that make scenarios.
struct Maker : Author {
    using Author::Author;

    /// The one that is open, or null.
    [[nodiscard]] QWidget* dialog() const
    {
        for (const Preview* each : window.findChildren<Preview*>())
            if (each->isVisible())
                return each->window();
        return nullptr;
    }

    /// In that dialog, or else in the window.
    template <typename Control>
    [[nodiscard]] Control* control(const QString& name = {}) const
    {
        return (dialog() ? dialog() : static_cast<const QWidget*>(&window))->findChild<Control*>(name);
    }

    [[nodiscard]] bool canCreate() const { return dialog() && control<QPushButton>("create")->isEnabled(); }

    void click(const QString& name) const
    {
        auto* button = control<QAbstractButton>(name);
        QTest::mouseClick(button, Qt::LeftButton, {}, {8, button->height() / 2});
    }

    /// Replaces a field's text, and leaves it by `key`.
    void write(const QString& name, const QString& text, Qt::Key key = Qt::Key_Tab) const
    {
        auto* field = control<QWidget>(name);
        field->setFocus();
        QTest::keyClick(field, Qt::Key_A, Qt::ControlModifier);
        QTest::keyClick(field, Qt::Key_Delete);
        QTest::keyClicks(field, text);
        QTest::keyClick(field, key);
    }

    /// Presses the dialog's button, and waits until what it made is open.
    void createAndOpen()
    {
        const std::shared_ptr<const Run> before = bench.session.run();
        QTRY_VERIFY(canCreate());
        click("create");
        QTRY_VERIFY2_WITH_TIMEOUT(!dialog(), qPrintable(reads("progress")), 60'000);
        QTRY_VERIFY(bench.session.run() != before);
        window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&window));
        QApplication::processEvents();
    }

    void run() const
    {
        press(Qt::Key_F5);
        QTRY_VERIFY_WITH_TIMEOUT(bench.stage().replay().run().verdict, 60'000);
    }
};

} // namespace egoscope::test
