#include "ui/MainWindow.h"

#include "app/Demo.h"
#include "app/QtPaths.h"
#include "ui/Theme.h"
#include "ui/map/MapView.h"
#include "ui/panels/ErrorBanner.h"
#include "ui/panels/SidePanel.h"
#include "ui/panels/TextLabel.h"
#include "ui/panels/WelcomePage.h"
#include "ui/timeline/Timeline.h"
#include "ui/timeline/TransportBar.h"

#include <QDropEvent>
#include <QFileDialog>
#include <QMessageBox>
#include <QMimeData>
#include <QProgressBar>
#include <QScreen>
#include <QSplitter>
#include <QStackedWidget>
#include <QStatusBar>
#include <QTime>
#include <QVBoxLayout>

namespace egoscope {
namespace {

/// The widgets from top to bottom with no gaps. One of them takes the spare height.
QWidget* column(std::initializer_list<QWidget*> widgets, QWidget* growing)
{
    auto* box = new QWidget;
    auto* layout = new QVBoxLayout(box);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    for (QWidget* widget : widgets)
        layout->addWidget(widget, widget == growing ? 1 : 0);
    return box;
}

QString shortened(const std::filesystem::path& folder)
{
    const QString path = toQString(folder);
    return path.startsWith(QDir::homePath() + '/') ? '~' + path.mid(QDir::homePath().size()) : path;
}

/// Empty unless a local file or folder is being dragged.
QString draggedPath(const QDropEvent& event)
{
    return event.mimeData()->urls().value(0).toLocalFile();
}

} // namespace

MainWindow::MainWindow()
    : m_commands(*menuBar()), m_pages(new QStackedWidget), m_map(new MapView(m_clock)),
      m_timeline(new Timeline(m_clock)), m_sidePanel(new SidePanel(m_clock)),
      m_status(new TextLabel({}, QPalette::PlaceholderText))
{
    setWindowTitle("egoscope");
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);
    resize(QSize(1320, 820).boundedTo(screen()->availableSize() * 0.92));
    layOut();
    addToolbar();
    connectFileCommands();
    connectViewCommands();
    connectPlaybackCommands();
    connectPlannerCommands();
    connect(&m_session, &Session::runChanged, this, &MainWindow::showRun);
    connect(m_sidePanel, &SidePanel::solutionChosen, &m_session, &Session::showSolution);
    updateCommands();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(!draggedPath(*event).isEmpty());
}

void MainWindow::dropEvent(QDropEvent* event)
{
    m_session.open(toPath(draggedPath(*event)));
    // Accepting a move would let a file manager delete the file.
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

void MainWindow::layOut()
{
    auto* workspace = new QSplitter;
    workspace->addWidget(column({m_map, new TransportBar(m_clock, m_commands), m_timeline}, m_map));
    workspace->addWidget(m_sidePanel);
    workspace->setChildrenCollapsible(false);
    workspace->setStretchFactor(0, 1);
    workspace->setSizes({1, 340});
    m_pages->addWidget(new WelcomePage(m_commands));
    m_pages->addWidget(workspace);

    auto* banner = new ErrorBanner;
    connect(&m_session, &Session::errorChanged, banner, &ErrorBanner::setError);
    setCentralWidget(column({banner, m_pages}, m_pages));
    m_status->setWordWrap(false);
    m_status->setIndent(10);
    statusBar()->addWidget(m_status, 1);
    statusBar()->setSizeGripEnabled(false);
}

void MainWindow::addToolbar()
{
    QToolBar* bar = addToolBar("Main");
    bar->setMovable(false);
    bar->setIconSize({20, 20});
    bar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    bar->setStyleSheet("QToolBar { border: none; padding: 3px; spacing: 3px }"
                       "QToolBar::separator { background: palette(mid); width: 1px; margin: 5px }"
                       "QToolButton:checked { background: palette(highlight); border-radius: 3px }");
    bar->addAction(m_commands.openFolder);
    bar->addSeparator();
    bar->addActions({m_commands.follow, m_commands.fitRun, m_commands.fitMap});
    bar->addSeparator();
    bar->addAction(m_commands.run);

    auto* progress = new QProgressBar;
    progress->setAccessibleName("Planning progress");
    progress->setFixedWidth(160);
    QAction* progressSlot = bar->addWidget(progress);
    progressSlot->setVisible(false);
    connect(&m_session, &Session::planningAdvanced, progress, &QProgressBar::setValue);
    connect(&m_session, &Session::planningChanged, bar, [this, bar, progress, progressSlot](bool isPlanning) {
        progress->setValue(0);
        progressSlot->setVisible(isPlanning);
        if (isPlanning)
            bar->addAction(m_commands.cancel);
        else
            bar->removeAction(m_commands.cancel);
    });
}

void MainWindow::connectFileCommands()
{
    const auto nearby = [this] { return m_replay ? toQString(m_replay->run().folder()) : QString(); };
    const auto openChosen = [this](const QString& path) {
        if (!path.isEmpty())
            m_session.open(toPath(path));
    };
    connect(m_commands.openFolder, &QAction::triggered, this, [this, nearby, openChosen] {
        openChosen(QFileDialog::getExistingDirectory(this, "Open a results folder", nearby()));
    });
    connect(m_commands.openFile, &QAction::triggered, this, [this, nearby, openChosen] {
        openChosen(QFileDialog::getOpenFileName(this, "Open a scenario, solution, trace or verdict", nearby(),
                                                "Scenarios and results (*.xml *.json);;All files (*)"));
    });
    for (qsizetype i = 0; i < m_commands.demos.size(); ++i)
        connect(m_commands.demos[i], &QAction::triggered, this, [this, i] { m_session.openDemo(demos()[i].name); });
    connect(m_commands.quit, &QAction::triggered, this, &QWidget::close);
    connect(m_commands.about, &QAction::triggered, this, [this] {
        QMessageBox::about(this, "About egoscope",
                           QString::fromStdString("egoscope " + thisProgram().version +
                                                  "\n\nRun, check and debug CommonRoad motion planners."));
    });
}

void MainWindow::connectViewCommands()
{
    connect(m_commands.follow, &QAction::triggered, m_map, &MapView::setFollowing);
    connect(m_map, &MapView::followingChanged, m_commands.follow, &QAction::setChecked);
    connect(m_commands.fitRun, &QAction::triggered, m_map, &MapView::fitRun);
    connect(m_commands.fitMap, &QAction::triggered, m_map, &MapView::fitMap);

    constexpr double zoomStep = 1.5;
    connect(m_commands.zoomIn, &QAction::triggered, m_map, [this] { m_map->zoom(zoomStep); });
    connect(m_commands.zoomOut, &QAction::triggered, m_map, [this] { m_map->zoom(1 / zoomStep); });

    const auto panOn = [this](QAction* command, QPointF towards) {
        constexpr double panStep = 80;
        connect(command, &QAction::triggered, m_map, [this, towards] { m_map->pan(panStep * towards); });
    };
    panOn(m_commands.panUp, {0, -1});
    panOn(m_commands.panLeft, {-1, 0});
    panOn(m_commands.panDown, {0, 1});
    panOn(m_commands.panRight, {1, 0});
}

void MainWindow::connectPlaybackCommands()
{
    const auto on = [this](QAction* command, auto effect) { connect(command, &QAction::triggered, this, effect); };
    on(m_commands.play, [this] { m_clock.setPlaying(!m_clock.isPlaying()); });
    on(m_commands.slower, [this] { m_clock.setSpeedIndex(m_clock.speedIndex() - 1); });
    on(m_commands.faster, [this] { m_clock.setSpeedIndex(m_clock.speedIndex() + 1); });
    on(m_commands.stepBack, [this] { m_clock.seek(m_clock.step() - 1); });
    on(m_commands.stepForward, [this] { m_clock.seek(m_clock.step() + 1); });
    on(m_commands.leapBack, [this] { m_clock.seek(m_clock.step() - 10); });
    on(m_commands.leapForward, [this] { m_clock.seek(m_clock.step() + 10); });
    on(m_commands.toStart, [this] { m_clock.seek(m_clock.steps().first); });
    on(m_commands.toEnd, [this] { m_clock.seek(m_clock.steps().last); });
    on(m_commands.previousFailure, [this] { m_clock.seek(m_replay->failureBefore(m_clock.step())); });
    on(m_commands.nextFailure, [this] { m_clock.seek(m_replay->failureAfter(m_clock.step())); });
    connect(&m_clock, &PlaybackClock::playingChanged, this,
            [this](bool isPlaying) { m_commands.play->setIcon(theme::icon(isPlaying ? "pause" : "play")); });
}

void MainWindow::connectPlannerCommands()
{
    connect(m_commands.run, &QAction::triggered, this, [this] { m_session.plan(m_sidePanel->planner()); });
    connect(m_commands.cancel, &QAction::triggered, &m_session, &Session::cancelPlanning);
    connect(&m_session, &Session::planningChanged, this, &MainWindow::updateCommands);
    connect(m_sidePanel, &SidePanel::plannerChanged, this, &MainWindow::updateCommands);
}

void MainWindow::showRun()
{
    const std::shared_ptr<const Run> run = m_session.run();
    const bool isReload =
        m_replay && m_replay->run().scenarioPath == run->scenarioPath && m_replay->scenario().id == run->scenario->id;
    m_replay = std::make_shared<const Replay>(run);

    m_clock.setSteps(m_replay->steps(), run->scenario->dt);
    m_map->setReplay(m_replay);
    m_timeline->setReplay(*m_replay);
    m_sidePanel->showRun(*m_replay, m_session.notices());
    updateCommands();
    setWindowTitle(toQString(run->scenarioPath.filename()) + " — egoscope");
    m_status->setText(
        QString("Watching %1  ·  read at %2").arg(shortened(run->folder()), QTime::currentTime().toString()));

    if (!isReload) {
        m_pages->setCurrentIndex(1);
        m_clock.seek(m_replay->steps().first);
        m_map->parentWidget()->layout()->activate(); // The camera is fitted to the map's final size.
        m_map->resetCamera();
        m_map->setFocus();
    }
}

void MainWindow::updateCommands()
{
    for (QAction* command : m_commands.needingRun)
        command->setEnabled(bool(m_replay));
    for (QAction* command : {m_commands.previousFailure, m_commands.nextFailure})
        command->setEnabled(m_replay && !m_replay->failures().empty());
    m_commands.run->setEnabled(m_replay && !m_session.isPlanning());
    m_commands.run->setText("&Run " + QString::fromStdString(m_sidePanel->planner()));
    m_commands.cancel->setEnabled(m_session.isPlanning());
}

} // namespace egoscope
