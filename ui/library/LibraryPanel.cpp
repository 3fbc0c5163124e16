#include "ui/library/LibraryPanel.h"

#include "app/QtPaths.h"
#include "ui/RecentFolders.h"
#include "ui/Theme.h"
#include "ui/Workbench.h"
#include "ui/library/LibraryDialogs.h"
#include "ui/library/MatchList.h"
#include "ui/library/WorkBar.h"
#include "ui/panels/TextLabel.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QToolButton>

namespace egoscope {
namespace {

TextLabel* makeLine(const char* name, QPalette::ColorRole role)
{
    auto* line = new TextLabel({}, role);
    line->setObjectName(name);
    line->setFont(theme::font(0.85));
    line->setContentsMargins(8, 0, 8, 4);
    line->hide();
    return line;
}

/// A long query must not push the list out of the panel.
void say(TextLabel& line, const QString& text)
{
    constexpr qsizetype mostCharacters = 320;
    line.setText(text.size() > mostCharacters ? text.left(mostCharacters) + "…" : text);
    line.setVisible(!text.isEmpty());
}

QPushButton* makeButton(const char* name, const QString& text)
{
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    return button;
}

QVBoxLayout* tightColumn(QWidget* owner)
{
    auto* layout = new QVBoxLayout(owner);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    return layout;
}

} // namespace

LibraryPanel::LibraryPanel(Workbench& bench)
    : m_bench(bench), m_query(new QLineEdit), m_reading(makeLine("query_reading", QPalette::PlaceholderText)),
      m_warning(makeLine("query_warning", QPalette::WindowText)), m_example(new WorkBar("example")),
      m_list(new MatchList), m_outcome(makeLine("query_outcome", QPalette::WindowText)),
      m_alike(makeButton("more_like_this", "More Like This")), m_runAll(makeButton("run_all", "Run All…")),
      m_indexing(new WorkBar("indexing")), m_faults(new WorkBar("library_faults")), m_download(new WorkBar("download"))
{
    setMinimumWidth(230);
    m_warning->setColour(theme::findingColour());
    QVBoxLayout* layout = tightColumn(this);
    layout->addWidget(m_offer = makeOffer(), 1);
    layout->addWidget(m_search = makeSearch(), 1);
    for (WorkBar* bar : {m_indexing, m_faults, m_download})
        layout->addWidget(bar);
    followWork();
    showFolders();
    showAvailability();
}

void LibraryPanel::takeFocus()
{
    (m_search->isHidden() ? m_offer : m_query)->setFocus(Qt::ShortcutFocusReason);
    m_query->selectAll();
}

/// Enter and Down lead from the query to the list.
bool LibraryPanel::eventFilter(QObject* /*target*/, QEvent* event)
{
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if ((key != Qt::Key_Down && key != Qt::Key_Return && key != Qt::Key_Enter) || !m_list->isEnabled())
        return false;
    m_list->setCurrentIndex(m_list->model()->index(0, 0));
    m_list->setFocus(Qt::ShortcutFocusReason);
    return true;
}

void LibraryPanel::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        m_warning->setColour(theme::findingColour());
}

QWidget* LibraryPanel::makeOffer()
{
    auto* title = new TextLabel("The library is empty");
    title->setFont(theme::font(1.2, QFont::Bold));
    auto* text = new TextLabel("Add a folder of CommonRoad scenarios to search them in plain words, or download a "
                               "public collection.",
                               QPalette::PlaceholderText);
    QPushButton* add = makeButton("add_folder", "Add a Folder…");
    QPushButton* download = makeButton("download_collection", "Download a Collection…");
    connect(add, &QPushButton::clicked, this, [this] { askForLibraryFolder(*this, m_bench); });
    connect(download, &QPushButton::clicked, this, [this] { askToDownload(*this, m_bench); });

    auto* offer = new QWidget;
    offer->setFocusProxy(add);
    auto* layout = new QVBoxLayout(offer);
    layout->setContentsMargins(20, 12, 20, 12);
    layout->setSpacing(10);
    layout->addStretch(2);
    for (TextLabel* label : {title, text}) {
        label->setAlignment(Qt::AlignCenter);
        layout->addWidget(label);
    }
    layout->addWidget(add);
    layout->addWidget(download);
    layout->addStretch(3);
    return offer;
}

QWidget* LibraryPanel::makeSearch()
{
    auto* search = new QWidget;
    QVBoxLayout* layout = tightColumn(search);
    layout->addLayout(makeQueryRow());
    for (QWidget* line : std::array<QWidget*, 4>{m_reading, m_warning, m_outcome, m_example})
        layout->addWidget(line);
    layout->addWidget(m_list, 1);
    layout->addLayout(makeFooter());
    connect(m_list, &QListView::activated, this, [this] { m_bench.openFound(m_list->currentFile()); });
    connect(m_example, &WorkBar::closed, this, [this] { findLike({}); });
    return search;
}

QLayout* LibraryPanel::makeQueryRow()
{
    m_query->setObjectName("query");
    m_query->setAccessibleName("Search the library");
    m_query->setPlaceholderText("Try: left turn, 5+ cars");
    m_query->setClearButtonEnabled(true);
    m_query->addAction(theme::icon("find"), QLineEdit::LeadingPosition);
    m_query->installEventFilter(this);
    connect(m_query, &QLineEdit::textChanged, this, [this](const QString& text) {
        m_bench.library.find({text.toStdString(), m_bench.library.request().like});
    });

    auto* folders = new QToolButton;
    folders->setObjectName("library_folders");
    folders->setText("The library's folders");
    folders->setToolTip(folders->text());
    folders->setIcon(theme::icon("open"));
    folders->setAutoRaise(true);
    folders->setPopupMode(QToolButton::InstantPopup);
    folders->setMenu(new QMenu(folders));
    connect(folders->menu(), &QMenu::aboutToShow, this, [this, folders] { fillFolderMenu(*folders->menu()); });

    auto* row = new QHBoxLayout;
    row->setContentsMargins(8, 6, 6, 6);
    row->setSpacing(4);
    row->addWidget(m_query);
    row->addWidget(folders);
    return row;
}

QLayout* LibraryPanel::makeFooter()
{
    m_runAll->setToolTip("Start a batch of the scenarios that are listed");
    connect(m_alike, &QPushButton::clicked, this, [this] { findLike(m_list->currentFile()); });
    connect(m_runAll, &QPushButton::clicked, &m_bench.library, &LibrarySession::listMatches);
    connect(m_list->selectionModel(), &QItemSelectionModel::currentChanged, this, &LibraryPanel::showAvailability);
    connect(&m_bench.launcher, &BatchLauncher::changed, this, &LibraryPanel::showAvailability);
    auto* row = new QHBoxLayout;
    row->setContentsMargins(8, 6, 8, 6);
    row->setSpacing(6);
    row->addWidget(m_alike);
    row->addWidget(m_runAll);
    return row;
}

void LibraryPanel::followWork()
{
    const LibrarySession* library = &m_bench.library;
    connect(library, &LibrarySession::foldersChanged, this, &LibraryPanel::showFolders);
    connect(library, &LibrarySession::searched, this, &LibraryPanel::showSearch);
    connect(library, &LibrarySession::indexingAdvanced, this, [this](int percent) {
        if (percent < 100)
            m_indexing->showProgress("Indexing", percent, false);
        else
            m_indexing->hide();
    });
    connect(library, &LibrarySession::listingFailed, this,
            [this](const QString& error) { m_faults->showOutcome(error, true); });
    connect(&m_bench.downloader, &Downloader::advanced, this, [this](int percent) {
        m_download->showProgress("Downloading", percent, true);
        showAvailability();
    });
    connect(&m_bench.downloader, &Downloader::ended, m_download, &WorkBar::showOutcome);
    connect(&m_bench.downloader, &Downloader::ended, this, &LibraryPanel::showAvailability);
    connect(m_download, &WorkBar::closed, &m_bench.downloader, &Downloader::cancel);
}

void LibraryPanel::fillFolderMenu(QMenu& menu)
{
    menu.clear();
    menu.addAction("&Add a Folder…", this, [this] { askForLibraryFolder(*this, m_bench); });
    menu.addAction("&Download a Collection…", this, [this] { askToDownload(*this, m_bench); })
        ->setEnabled(!m_bench.downloader.isRunning());
    menu.addSeparator();
    for (const std::filesystem::path& folder : m_bench.library.folders())
        menu.addAction("Remove " + shortened(toQString(folder)).replace('&', "&&") + " from the Library", this,
                       [this, folder] { m_bench.library.removeFolder(folder); });
}

/// An empty path ends the ranking by likeness.
void LibraryPanel::findLike(const std::filesystem::path& scenario)
{
    m_example->showOutcome(scenario.empty() ? "" : "Most like " + m_list->currentIndex().data().toString(), false);
    m_bench.library.find({m_query->text().toStdString(), scenario});
    m_list->setFocus(Qt::ShortcutFocusReason);
}

void LibraryPanel::showFolders()
{
    const bool isEmpty = m_bench.library.folders().empty();
    m_offer->setVisible(isEmpty);
    m_search->setVisible(!isEmpty);
    if (isVisible())
        takeFocus();
}

/// While a query cannot be read, as in the middle of a word, the last list stays and is dimmed.
void LibraryPanel::showSearch(bool isRefresh)
{
    const QString error = m_bench.library.error();
    const std::shared_ptr<const FindResult> result = error.isEmpty() ? m_bench.library.result() : nullptr;
    say(*m_reading, result ? textOf(result->reading()) : "");
    say(*m_warning, result ? textOf(result->leftOut()) : error);
    say(*m_outcome, result ? textOf(result->outcome()) : "");
    m_list->setEnabled(bool(result));
    if (result) {
        m_list->setResult(result, isRefresh);
        if (const QString faults = textOf(result->index->errorsText()); std::exchange(m_shownFaults, faults) != faults)
            m_faults->showOutcome(faults, true);
    }
    showAvailability();
}

void LibraryPanel::showAvailability()
{
    const bool hasMatches = m_bench.library.error().isEmpty() && m_list->model()->rowCount() > 0;
    m_alike->setEnabled(hasMatches && m_list->currentIndex().isValid());
    m_runAll->setEnabled(hasMatches && !m_bench.launcher.isRunning());
    m_offer->setEnabled(!m_bench.downloader.isRunning());
}

} // namespace egoscope
