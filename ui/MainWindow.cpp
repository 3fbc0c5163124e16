#include "ui/MainWindow.h"

#include "app/QtPaths.h"
#include "app/session/BatchView.h"
#include "app/sketch/SketchFile.h"
#include "ui/Bindings.h"
#include "ui/Theme.h"
#include "ui/create/CreateBindings.h"
#include "ui/dashboard/BatchBar.h"
#include "ui/dashboard/BatchBindings.h"
#include "ui/dashboard/Dashboard.h"
#include "ui/edit/EditBindings.h"
#include "ui/map/MapView.h"
#include "ui/panels/Controls.h"
#include "ui/panels/ErrorBanner.h"
#include "ui/panels/FindBox.h"
#include "ui/panels/KeySheet.h"
#include "ui/panels/PlannerPanel.h"
#include "ui/panels/ServeBar.h"
#include "ui/panels/TextLabel.h"
#include "ui/panels/WelcomePage.h"
#include "ui/timeline/TimeStrips.h"
#include "ui/timeline/TransportBar.h"

#include <QCoreApplication>
#include <QDropEvent>
#include <QMenu>
#include <QMessageBox>
#include <QMimeData>
#include <QScreen>
#include <QSplitter>
#include <QStackedWidget>
#include <QStatusBar>
#include <QTime>
#include <QToolButton>
#include <QVBoxLayout>

namespace egoscope {
namespace {

/// The second widget below the first with no gap, taking the spare height.
QWidget* column(QWidget* top, QWidget* growing)
{
    auto* box = new QWidget;
    auto* layout = new QVBoxLayout(box);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(top);
    layout->addWidget(growing, 1);
    return box;
}

/// Empty unless a local file or folder is being dragged.
QString draggedPath(const QDropEvent& event)
{
    return event.mimeData()->urls().value(0).toLocalFile();
}

void applyTheme(bool isLight)
{
    theme::apply(isLight ? theme::Scheme::Light : theme::Scheme::Dark);
}

} // namespace

MainWindow::MainWindow()
    : m_commands(*menuBar(), m_bench.preferences), m_recent(m_bench, *m_commands.recentMenu),
      m_pages(new QStackedWidget), m_map(new MapView(m_bench)), m_docks(*this, m_bench, m_commands)
{
    applyTheme(m_commands.lightTheme->isChecked());
    setWindowTitle("egoscope");
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);
    if (!restoreGeometry(m_bench.preferences.value("geometry").toByteArray()))
        resize(QSize(1500, 920).boundedTo(screen()->availableSize() * 0.96));

    m_pages->addWidget(new WelcomePage(m_commands));
    m_pages->addWidget(makeWorkspace());
    auto* banner = new ErrorBanner;
    QWidget* belowBars = column(new ServeBar(m_bench.session, *m_commands.serve), m_pages);
    setCentralWidget(column(banner, column(new BatchBar(m_bench, m_commands), belowBars)));
    addToolbar();
    addStatusBar();

    bindFileCommands(m_commands, m_bench, *m_map, *this);
    bindMapCommands(m_commands, m_bench, *m_map);
    bindEditCommands(m_commands, m_bench, *m_map, *this);
    bindCreateCommands(m_commands, m_bench, *m_map, *this);
    bindPlaybackCommands(m_commands, m_bench);
    bindAvailability(m_commands, m_bench);
    bindBatchCommands(m_commands, m_bench, *findChild<PlannerPanel*>(), *this);
    bindWindowCommands();
    connect(&m_bench.session, &Session::errorChanged, banner, &ErrorBanner::setError);
    connect(&m_bench, &Workbench::batchErrorChanged, banner, &ErrorBanner::setError);
    connect(&m_bench, &Workbench::pageChanged, banner,
            [this, banner] { banner->setError(m_bench.showsDashboard() ? QString() : m_bench.session.error()); });
    connect(&m_bench, &Workbench::pageChanged, this, &MainWindow::showPage);
    connect(&m_bench.batches, &BatchSession::viewChanged, this, &MainWindow::showTitle);
    connect(&m_bench, &Workbench::runChanged, this, &MainWindow::showRun);
}

/// The views refer to the members, and so go first.
MainWindow::~MainWindow()
{
    hide();
    while (auto* child = findChild<QWidget*>({}, Qt::FindDirectChildrenOnly))
        delete child;
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    if (m_bench.edits.hasUnsavedWork()) {
        event->ignore();
        whenEditsAreSafe(*this, m_bench, [this] { close(); });
        return;
    }
    m_bench.preferences.set("geometry", saveGeometry());
    m_docks.remember();
    m_bench.launcher.cancel();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(!draggedPath(*event).isEmpty());
}

void MainWindow::dropEvent(QDropEvent* event)
{
    m_bench.open(toPath(draggedPath(*event)));
    // Accepting a move would let a file manager delete the file.
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

QWidget* MainWindow::makeWorkspace()
{
    auto* transport = new TransportBar(m_bench.clock, m_commands);
    auto* strips = new TimeStrips(m_bench, m_commands.plots);
    auto* workspace = new QSplitter(Qt::Vertical);
    workspace->addWidget(m_map);
    workspace->addWidget(column(transport, strips));
    workspace->setChildrenCollapsible(false);

    connect(strips, &TimeStrips::heightNeeded, this, [this, workspace, transport](int least, int most) {
        const int all = m_pages->height() - workspace->handleWidth();
        const int bar = transport->sizeHint().height();
        const int lower = std::min(std::clamp(all * 2 / 5, bar + least, bar + most), all * 3 / 5);
        workspace->resize(m_pages->size());
        workspace->setSizes({all - lower, lower});
    });
    return workspace;
}

void MainWindow::addToolbar()
{
    QToolBar* bar = m_toolbar = addToolBar("Main");
    bar->setObjectName("toolbar");
    bar->setMovable(false);
    bar->setIconSize({20, 20});
    bar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    bar->addActions({m_commands.openFolder, m_commands.library});
    bar->addSeparator();
    bar->addActions({m_commands.run, m_commands.editMode, m_commands.serve});
    bar->addSeparator();
    bar->addActions({m_commands.follow, m_commands.headingUp, m_commands.fitRun, m_commands.fitMap, m_commands.ruler});
    addMenuButton(*bar, *m_commands.layerMenu);

    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    bar->addWidget(gap);
    auto* find = new FindBox(m_bench);
    bar->addWidget(find)->setEnabled(false);
    connect(m_commands.find, &QAction::enabledChanged, bar->actions().back(), &QAction::setEnabled);
    connect(m_commands.find, &QAction::triggered, find, [find] {
        find->setFocus(Qt::ShortcutFocusReason);
        find->selectAll();
    });
    connect(find, &FindBox::done, m_map, qOverload<>(&QWidget::setFocus));
}

void MainWindow::addStatusBar()
{
    auto* status = new TextLabel({}, QPalette::PlaceholderText);
    status->setObjectName("status");
    status->setWordWrap(false);
    status->setIndent(10);
    statusBar()->addWidget(status, 1);
    auto* hint = new QLabel("F1 shows the keys  ");
    hint->setForegroundRole(QPalette::PlaceholderText);
    statusBar()->addPermanentWidget(hint);
    statusBar()->setSizeGripEnabled(false);

    auto* dashboardHint =
        new TextLabel("Enter opens a row at its first failure, and B comes back.  Click a bar to filter by it.",
                      QPalette::PlaceholderText);
    dashboardHint->setWordWrap(false);
    dashboardHint->setIndent(10);
    statusBar()->addWidget(dashboardHint, 1);
    dashboardHint->hide();
    connect(&m_bench, &Workbench::pageChanged, status, [this, status, dashboardHint] {
        status->setHidden(m_bench.showsDashboard());
        dashboardHint->setVisible(m_bench.showsDashboard());
    });
    connect(&m_bench, &Workbench::runChanged, status, [this, status] {
        status->setText(
            QString("Watching %1  ·  read at %2")
                .arg(shortened(toQString(m_bench.session.run()->folder())), QTime::currentTime().toString()));
    });
    connect(&m_bench.session, &Session::planningAdvanced, this,
            [this](int percent) { statusBar()->showMessage(QString("Planning: %1%. Esc cancels.").arg(percent)); });
    connect(&m_bench.session, &Session::outputStarted, this,
            [this](const QString& planner) { statusBar()->showMessage("Running " + planner + ". Esc cancels."); });
    connect(&m_bench.session, &Session::planningChanged, statusBar(), &QStatusBar::clearMessage);
}

void MainWindow::bindWindowCommands()
{
    connect(m_commands.lightTheme, &QAction::toggled, applyTheme);
    m_commands.fullScreen->setChecked(isFullScreen());
    connect(m_commands.fullScreen, &QAction::triggered, this,
            [this] { setWindowState(windowState() ^ Qt::WindowFullScreen); });
    connect(m_commands.shortcuts, &QAction::triggered, this, [this] { showKeySheet(*this); });
    connect(m_commands.about, &QAction::triggered, this, [this] {
        QMessageBox::about(
            this, "About egoscope",
            textOf("egoscope " + thisProgram().version + "\n\nRun, check and debug CommonRoad motion planners."));
    });
}

void MainWindow::showRun(bool isReload)
{
    showTitle();
    if (isReload)
        return;
    m_bench.showDashboard(false);
    if (m_pages->count() > 1) { // Even when hidden, the welcome page would set the least width.
        m_pages->widget(0)->deleteLater();
        m_pages->removeWidget(m_pages->widget(0));
    }
    m_docks.appear();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest); // The camera is fitted to the map's final size.
    m_map->resetCamera();
    m_map->setFocus();
}

void MainWindow::showPage()
{
    const bool showsDashboard = m_bench.showsDashboard();
    if (!m_dashboard) {
        m_dashboard = new Dashboard(m_bench, m_commands);
        static_cast<QBoxLayout*>(m_pages->parentWidget()->layout())->addWidget(m_dashboard, 1);
        m_commands.toDashboard->setIconText("Dashboard");
        m_toolbar->insertAction(m_commands.openFolder, m_commands.toDashboard);
    }
    // The toolbar is part of the state that the docks keep, and must be visible in it.
    if (showsDashboard) {
        m_docks.setAside(true);
        m_toolbar->hide();
        m_pages->hide();
        m_dashboard->show();
        m_dashboard->setFocus();
    } else {
        m_dashboard->hide();
        m_pages->show();
        m_toolbar->show();
        m_docks.setAside(false);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
        m_map->setFocus();
    }
    showTitle();
}

void MainWindow::showTitle()
{
    if (m_bench.showsDashboard())
        setWindowTitle(textOf(nameOf(*m_bench.batches.view()->batch)) + " — egoscope");
    else if (m_bench.edits.isUnnamed() && isUnnamedPath(m_bench.edits.originalPath()))
        setWindowTitle("New scenario — egoscope");
    else if (m_bench.edits.hasUnsavedWork())
        setWindowTitle(toQString(m_bench.edits.originalPath().filename()) + ", edited — egoscope");
    else
        setWindowTitle(toQString(m_bench.session.run()->scenarioPath.filename()) + " — egoscope");
}

} // namespace egoscope
