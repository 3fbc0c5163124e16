#pragma once

#include "tests/support/ScratchFolder.h"
#include "ui/MainWindow.h"
#include "ui/map/MapView.h"

#include <QAction>
#include <QTest>

class QTreeWidgetItem;

namespace egoscope::test {

/// Points the window's stored preferences at a folder: a new one, unless one is given.
struct PreferencesFolder {
    explicit PreferencesFolder(const ScratchFolder* kept);

    ScratchFolder own;
};

/// The real window, as a user sees it and works it by mouse and keys.
struct User {
    explicit User(const std::filesystem::path& target = {}, const ScratchFolder* preferencesFolder = nullptr);

    PreferencesFolder preferences;
    MainWindow window;
    Workbench& bench = window.bench();
    MapView& map = *window.findChild<MapView*>();

    [[nodiscard]] TimeStep step() const { return bench.clock.step(); }
    [[nodiscard]] TimeStep collisionStep() const;

    /// Empty when no such label is on screen.
    [[nodiscard]] QString reads(const QString& name) const;

    /// The inspector's title and rows, joined by ` | `.
    [[nodiscard]] QString inspects() const;

    /// Each line of the list of runs, as `[x] name badge`.
    [[nodiscard]] QStringList runs() const;

    /// How many pixels of a widget are within a few levels of a colour.
    [[nodiscard]] static int pixelsOf(QWidget& widget, const QColor& colour);

    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const;
    void type(const QString& text) const;
    void clickButtonOf(const QAction* command) const;
    void clickAt(Point world) const;
    void clickRun(const QString& name) const;
    void tickRun(const QString& name) const;
    void choose(const QString& choice, const QString& text) const;

    /// Types a path into the file dialog that is open.
    void answerFileDialog(const std::filesystem::path& path);

    void dropOnMap(const std::filesystem::path& path);
    static void drag(QWidget* widget, QPoint from, QPoint to, Qt::MouseButton button = Qt::LeftButton);
    static void turnWheel(QWidget* widget, QPointF position);
};

} // namespace egoscope::test
