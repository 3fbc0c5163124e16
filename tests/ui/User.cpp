#include "tests/ui/User.h"

#include "app/QtPaths.h"

#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMimeData>
#include <QSettings>
#include <QTableWidget>
#include <QToolButton>
#include <QTreeWidget>

namespace egoscope::test {
namespace {

void clickInRow(const QWidget& window, const QString& name, int x)
{
    auto* list = window.findChild<QTreeWidget*>("runs");
    const QList<QTreeWidgetItem*> items = list->findItems(name, Qt::MatchExactly);
    QCOMPARE(items.size(), 1);
    list->scrollToItem(items.front());
    QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, {x, list->visualItemRect(items.front()).center().y()});
}

} // namespace

PreferencesFolder::PreferencesFolder(const ScratchFolder* kept)
{
    qputenv("XDG_CONFIG_HOME", (kept ? *kept : own).path().c_str());
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, toQString((kept ? *kept : own).path()));
}

User::User(const std::filesystem::path& target, const ScratchFolder* preferencesFolder) : preferences(preferencesFolder)
{
    window.resize(1366, 768);
    window.show();
    QVERIFY(QTest::qWaitForWindowActive(&window));
    if (!target.empty()) {
        bench.open(target);
        QTRY_VERIFY(map.isVisible() || bench.showsDashboard());
        QApplication::processEvents();
    }
}

TimeStep User::collisionStep() const
{
    return bench.session.run()->verdict->find("obstacle_collision")->steps()->first;
}

QString User::reads(const QString& name) const
{
    const auto* label = window.findChild<QLabel*>(name);
    return label && !label->visibleRegion().isEmpty() ? label->text() : QString();
}

QString User::inspects() const
{
    QApplication::processEvents();
    const auto* table = window.findChild<QTableWidget*>("attributes");
    QStringList texts{reads("subject")};
    for (int row = 0; !texts.front().isEmpty() && row < table->rowCount(); ++row)
        texts << table->item(row, 0)->text() << table->item(row, 1)->text();
    return texts.join(" | ");
}

QStringList User::runs() const
{
    QStringList lines;
    for (QTreeWidgetItemIterator item(window.findChild<QTreeWidget*>("runs")); *item; ++item)
        lines << QString("[%1] %2 %3")
                     .arg((*item)->checkState(0) == Qt::Checked ? "x" : " ", (*item)->text(0), (*item)->text(1));
    return lines;
}

int User::pixelsOf(QWidget& widget, const QColor& colour)
{
    const QImage image = widget.grab().toImage();
    int count = 0;
    for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x)
            if (const QRgb pixel = image.pixel(x, y);
                std::max({std::abs(qRed(pixel) - colour.red()), std::abs(qGreen(pixel) - colour.green()),
                          std::abs(qBlue(pixel) - colour.blue())}) < 6)
                ++count;
    return count;
}

void User::press(Qt::Key key, Qt::KeyboardModifiers modifiers) const
{
    QTest::keyClick(window.windowHandle(), key, modifiers);
}

void User::type(const QString& text) const
{
    for (const QChar character : text)
        QTest::keyClick(window.windowHandle(), character.toLatin1());
}

void User::clickButtonOf(const QAction* command) const
{
    const QList<QToolButton*> buttons = window.findChildren<QToolButton*>();
    const auto button = std::ranges::find(buttons, command, &QToolButton::defaultAction);
    QVERIFY(button != buttons.end());
    QTest::mouseClick(*button, Qt::LeftButton);
}

void User::clickAt(Point world) const
{
    const QPoint position = map.projection()(world).toPoint();
    QVERIFY(map.rect().contains(position));
    QTest::mouseClick(&map, Qt::LeftButton, {}, position);
}

void User::clickRun(const QString& name) const
{
    clickInRow(window, name, 80);
}

void User::tickRun(const QString& name) const
{
    clickInRow(window, name, 10);
}

void User::choose(const QString& choice, const QString& text) const
{
    auto* box = window.findChild<QComboBox*>(choice);
    QTest::mouseClick(box, Qt::LeftButton);
    QTest::keyClicks(box->view(), text);
    QTest::keyClick(box->view(), Qt::Key_Return);
    QTRY_VERIFY(!box->view()->isVisible());
    box->window()->activateWindow();
    QTRY_COMPARE(QApplication::focusWindow(), window.windowHandle());
}

void User::answerFileDialog(const std::filesystem::path& path)
{
    auto* dialog = window.findChild<QFileDialog*>();
    QVERIFY(dialog);
    auto* name = dialog->findChild<QLineEdit*>("fileNameEdit");
    name->setText(toQString(path));
    QTest::keyClick(name, Qt::Key_Return);
    QTRY_VERIFY(!window.findChild<QFileDialog*>());
    window.activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(&window));
}

void User::dropOnMap(const std::filesystem::path& path)
{
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(toQString(path))});
    const QPoint position = map.mapTo(&window, map.rect().center());
    QDragEnterEvent enter(position, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(window.windowHandle(), &enter);
    QDropEvent drop(position, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(window.windowHandle(), &drop);
}

void User::drag(QWidget* widget, QPoint from, QPoint to, Qt::MouseButton button)
{
    QTest::mousePress(widget, button, {}, from);
    QTest::mouseMove(widget, to);
    QTest::mouseRelease(widget, button, {}, to);
}

void User::turnWheel(QWidget* widget, QPointF position)
{
    QWheelEvent event(position, widget->mapToGlobal(position), {}, {0, 120}, {}, {}, Qt::NoScrollPhase, false);
    QApplication::sendEvent(widget, &event);
}

} // namespace egoscope::test
