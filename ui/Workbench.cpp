#include "ui/Workbench.h"

#include "app/QtPaths.h"
#include "app/batch/BatchFiles.h"
#include "app/import/Import.h"
#include "app/session/BatchView.h"

namespace egoscope {

Workbench::Workbench()
{
    connect(&runs, &RunList::changed, this, &Workbench::followRuns);
    connect(&edits, &EditSession::draftChanged, this, &Workbench::followRuns);
    connect(&clock, &PlaybackClock::stepChanged, this, &Workbench::dropOutdatedCandidate);
    followBatches();
    keepLibrary();
    connect(&session, &Session::requestMet, this, [this] {
        if (std::exchange(m_new, {}) == session.run()->scenarioPath)
            emit openedNew();
    });
}

void Workbench::open(const std::filesystem::path& target)
{
    if (batchOf(target)) {
        batches.open(target);
        return;
    }
    if (target.extension() == ".osm" || isImportable(target)) {
        emit conversionAsked(toQString(target));
        return;
    }
    m_visit.reset();
    session.setGuarded(folderOf(target), false);
    session.open(target);
}

void Workbench::openNew(const std::filesystem::path& scenario)
{
    m_visit.reset();
    session.setGuarded(folderOf(scenario), false);
    m_new = scenario;
    session.open({.target = scenario, .scenarioOnly = true});
}

void Workbench::openFound(const std::filesystem::path& scenario)
{
    m_visit.reset();
    session.setGuarded(folderOf(scenario), true);
    session.open(scenario);
}

void Workbench::openRow(const RowPair& line)
{
    const BatchRow& row = line.latest();
    if (row.isError()) {
        emit batchErrorChanged(textOf(row.why()));
        return;
    }
    const std::shared_ptr<const BatchView> view = batches.view();
    const OpenRequest request = (line.after ? view->batch : view->baseline)->requestFor(row);
    m_visit = Visit{folderOf(request.target)};
    if (line.isWhole() && !line.hasOtherInput() && !line.before->isError() && !line.before->solution.empty()) {
        const OpenRequest other = view->baseline->requestFor(*line.before);
        m_visit->otherSolution = (other.solution.empty() ? other.target : other.solution).lexically_normal();
        m_visit->otherName = view->sideNames.front();
    }
    session.setGuarded(m_visit->folder, true);
    session.open(request);
}

bool Workbench::hasLaunchedOpenBatch() const
{
    std::error_code ignored;
    return batches.view() &&
           std::filesystem::equivalent(batches.view()->batch->folder, launcher.request().folder, ignored);
}

void Workbench::showDashboard(bool isShown)
{
    if (isShown)
        clock.setPlaying(false);
    if (std::exchange(m_showsDashboard, isShown) != isShown)
        emit pageChanged();
}

void Workbench::followBatches()
{
    connect(&batches, &BatchSession::errorChanged, this, &Workbench::batchErrorChanged);
    connect(&batches, &BatchSession::viewChanged, this, [this](bool isReload) {
        if (!isReload)
            showDashboard(true);
    });
    connect(&launcher, &BatchLauncher::started, this, [this] { batches.open(launcher.request().folder); });
    connect(&launcher, &BatchLauncher::ended, this, [this](const QString& error) {
        batches.refresh();
        if (!error.isEmpty() && !(m_showsDashboard && hasLaunchedOpenBatch())) // Its own dashboard says why it stopped.
            emit batchErrorChanged(error);
    });
    connect(&session, &Session::requestMet, this, [this] {
        if (m_visit && m_visit->folder != session.run()->folder())
            m_visit.reset();
        const bool staysInFolder = m_stage.shown && m_stage.replay().run().folder() == session.run()->folder();
        m_isRunFromBatch = m_visit || (m_isRunFromBatch && staysInFolder);
        showDashboard(false);
        // By then every view has taken the run in.
        if (m_visit)
            connect(&session, &Session::runChanged, this, &Workbench::finishVisit, Qt::SingleShotConnection);
    });
}

void Workbench::keepLibrary()
{
    constexpr const char* key = "library/folders";
    for (const QString& folder : preferences.value(key).toStringList())
        library.addFolder(toPath(folder));
    connect(&library, &LibrarySession::foldersChanged, this, [this] {
        QStringList folders;
        std::ranges::transform(library.folders(), std::back_inserter(folders), toQString);
        preferences.set(key, folders);
    });
    connect(&downloader, &Downloader::filled, &library, &LibrarySession::addFolder);
}

void Workbench::finishVisit()
{
    const Visit visit = *std::exchange(m_visit, std::nullopt);
    if (visit.otherSolution.empty() || visit.otherSolution == session.run()->path())
        runs.compareWith({});
    else
        runs.compareWithGuest(visit.otherSolution, visit.otherName);
    if (const std::vector<TimeStep>& failures = m_stage.replay().failures(); !failures.empty())
        showFailure(failures.front());
}

void Workbench::select(std::optional<Subject> subject)
{
    if (subject && subject->kind == Subject::Kind::Candidate)
        m_selectedCycle = m_stage.replay().actors()[subject->index].candidatesAt(clock.time()).data();
    if (std::exchange(m_stage.selected, subject) == subject)
        return;
    if (subject && subject->kind == Subject::Kind::Ego && std::exchange(m_stage.ego, subject->index) != subject->index)
        emit stageChanged();
    emit selectionChanged();
}

void Workbench::reveal(Subject subject)
{
    if (subject.kind == Subject::Kind::Obstacle) {
        const StepRange lifetime = m_stage.replay().scenario().obstacles[subject.index].lifetime();
        if (!lifetime.contains(clock.step()) && lifetime.meets(clock.steps()))
            clock.seek(clock.step() < lifetime.first ? lifetime.first : lifetime.last);
    }
    select(subject);
    emit revealed(subject);
}

void Workbench::showFailure(TimeStep step)
{
    clock.seek(step);
    const std::vector<Cause> causes = m_stage.replay().causesAt(step);
    if (!causes.empty())
        for (const Subject subject : partiesTo(m_stage.replay(), causes.front()))
            select(subject);
    if (!m_stage.replay().actors().empty())
        emit revealed({Subject::Kind::Ego, m_stage.ego});
    if (!causes.empty())
        emit causeShown(causes.front());
}

void Workbench::setLayers(const Layers& layers)
{
    m_stage.layers = layers;
    emit layersChanged();
}

void Workbench::setEditing(bool isEditing)
{
    m_isEditing = isEditing;
    showOriginal();
    emit editingChanged(isEditing);
}

void Workbench::showOriginal()
{
    m_stage.original = m_isEditing && !edits.operations().empty() && !edits.sketch() ? edits.original() : nullptr;
}

void Workbench::followRuns()
{
    const Stage before = m_stage;
    m_stage.shown = session.snapshot().presentation;
    m_stage.other = runs.other();
    const std::filesystem::path other = runs.showsPrevious() ? session.run()->path() : runs.compared().value_or("");
    const auto entry = std::ranges::find(runs.entries(), other, &RunEntry::path);
    m_stage.otherName = (entry == runs.entries().end() ? RunEntry{other} : *entry).name();
    if (runs.showsPrevious())
        std::swap(m_stage.shown, m_stage.other);
    if (edits.draft()) { // No run belongs to it.
        m_stage.shown = edits.draft();
        m_stage.other = nullptr;
    }
    showOriginal();
    const bool isEdit = std::exchange(m_original, edits.original()) == edits.original();
    if (m_stage.shown == before.shown && m_stage.other == before.other)
        return;

    const Run& run = m_stage.replay().run();
    const bool isReload = isEdit || (before.shown && before.replay().run().scenarioPath == run.scenarioPath &&
                                     before.replay().scenario().id == run.scenario->id);
    if (m_stage.shown != before.shown)
        keepSelection(before, isEdit);
    clock.setSteps(m_stage.steps(), run.scenario->dt);
    if (!isReload) {
        clock.showAllSteps();
        clock.setMark({});
        clock.setLooping(false);
        clock.seek(clock.steps().first);
    }
    emit stageChanged();
    if (m_stage.shown != before.shown) {
        emit selectionChanged();
        emit runChanged(isReload);
    }
}

/// Subjects are places in lists, and so hold only while those lists do. An edit keeps an obstacle selected, or
/// selects the one that it has added.
void Workbench::keepSelection(const Stage& before, bool isEdit)
{
    const bool hasSameScenario =
        before.shown && before.replay().scenario().fingerprint == m_stage.replay().scenario().fingerprint;
    const bool hasSameActors = hasSameScenario && before.replay().actors().size() == m_stage.replay().actors().size();
    if (!hasSameActors)
        m_stage.ego = 0;
    if (const std::optional<Subject> subject = m_stage.selected;
        subject && (subject->kind == Subject::Kind::Candidate ||
                    !(subject->kind == Subject::Kind::Ego ? hasSameActors : hasSameScenario)))
        m_stage.selected.reset();
    if (!isEdit || hasSameScenario)
        return;
    const std::vector<Obstacle>& obstacles = m_stage.replay().scenario().obstacles;
    const IdLookup earlier(before.replay().scenario().obstacles);
    for (std::size_t i = 0; i < obstacles.size(); ++i)
        if (const Obstacle* namesake = earlier[obstacles[i].id]; !namesake || namesake == before.selectedObstacle())
            m_stage.selected = Subject{Subject::Kind::Obstacle, i};
}

void Workbench::dropOutdatedCandidate()
{
    if (const std::optional<Subject> subject = m_stage.selected;
        subject && subject->kind == Subject::Kind::Candidate &&
        m_stage.replay().actors()[subject->index].candidatesAt(clock.time()).data() != m_selectedCycle)
        select({});
}

} // namespace egoscope
