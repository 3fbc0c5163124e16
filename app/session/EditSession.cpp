#include "app/session/EditSession.h"

#include "app/DataFolder.h"
#include "app/ScenarioFolder.h"
#include "app/edit/OperationText.h"
#include "app/edit/Variant.h"
#include "app/folder/RunSlot.h"
#include "app/sketch/Carrying.h"
#include "app/sketch/SketchFile.h"
#include "model/io/Fingerprint.h"

#include <fmt/format.h>

namespace egoscope {

namespace fs = std::filesystem;

namespace {

std::string changesOf(const Revision& revision)
{
    return revision.sketch ? describe(Recipe{*revision.sketch, revision.operations}) : describe(revision.operations);
}

void append(const Operation& operation, std::vector<Operation>& operations)
{
    if (!operations.empty() && operations.back().x && operation.x && operation.verb != Verb::Add) {
        Operation moved = operations.back();
        moved.x = operation.x;
        moved.y = operation.y;
        if (moved == operation)
            operations.pop_back();
    }
    operations.push_back(operation);
}

fs::path variantsFolder()
{
    return dataFolder() / "variants";
}

} // namespace

struct EditSession::Original {
    std::shared_ptr<const FileContent> file;
    std::shared_ptr<const Scenario> scenario;
    std::optional<Editor> editor; ///< Made by the one worker, when it is first needed.

    Edited apply(const Revision& before, const Change& change)
    {
        if (change.sketch)
            return carryOver(before.operations, SketchedRoad(before.sketch.value()), SketchedRoad(*change.sketch));
        std::vector<Operation> operations = before.operations;
        change.edit(operations);
        if (operations.size() > maxOperations)
            throw InputError({.problem = fmt::format("a scenario takes at most {} operations", maxOperations),
                              .remedy = "remove some"});
        if (before.sketch)
            return Editor(SketchedRoad(*before.sketch).scenario).apply(operations);
        return (editor ? *editor : editor.emplace(*scenario)).apply(operations);
    }

    [[nodiscard]] std::shared_ptr<const Presentation> present(std::shared_ptr<const Scenario> shown) const
    {
        const auto run = std::make_shared<Run>();
        run->scenarioPath = file->path;
        run->scenario = std::move(shown);
        return std::make_shared<const Presentation>(run);
    }

    Revision revised(const Revision& before, const Change& change)
    {
        Edited edited = apply(before, change);
        Revision after{std::move(edited.operations), change.sketch ? change.sketch : before.sketch,
                       std::move(edited.notices), fmt::to_string(fmt::join(edited.losses, "\n"))};
        edited.scenario.fingerprint = fingerprintOf(scenario->fingerprint + changesOf(after));
        if (after.sketch || !after.operations.empty())
            after.presentation = present(std::make_shared<const Scenario>(std::move(edited.scenario)));
        return after;
    }

    /// A drawn original may be saved over, and must then still be there to go back to.
    [[nodiscard]] std::shared_ptr<const Revision> kept(std::shared_ptr<const Revision> revision) const
    {
        if (!revision->sketch || revision->presentation)
            return revision;
        return std::make_shared<const Revision>(
            Revision{revision->operations, revision->sketch, {}, {}, present(scenario)});
    }

    /// With no path it is named after its id, which the changes decide.
    [[nodiscard]] Copy store(const Revision& revision, const fs::path& path) const
    {
        Scenario changed = revision.presentation ? revision.presentation->replay.scenario() : *scenario;
        FileContent content{path, revision.sketch ? writeDrawn(changed, {*revision.sketch, revision.operations})
                                                  : writeVariant(*file, *scenario, changed, changesOf(revision))};
        if (path.empty())
            content.path =
                revision.sketch ? unnamedPathOf(changed) : variantsFolder() / changed.id / (changed.id + ".xml");
        // A solution that lies there already may be of a scenario that this one replaces.
        Copy copy{content.path, fingerprintOf(content.bytes), {.target = content.path, .scenarioOnly = true}};
        if (hasFingerprint(copy.path, copy.fingerprint))
            return copy;
        if (revision.sketch)
            refuseToReplaceUndrawn(copy.path);
        else
            refuseToReplace(copy.path, *scenario);
        writeFile(content);
        return copy;
    }
};

EditSession::EditSession(Session& session) : m_session(session)
{
    m_worker.setMaxThreadCount(1);
    connect(&session, &Session::runChanged, this, &EditSession::followSession);
    connect(&session, &Session::errorChanged, this, [this] { m_isOpening = false; });
}

EditSession::~EditSession()
{
    m_worker.waitForDone();
}

std::shared_ptr<const Scenario> EditSession::original() const
{
    return m_original ? m_original->scenario : nullptr;
}

fs::path EditSession::originalPath() const
{
    return m_original ? m_original->file->path : fs::path();
}

std::shared_ptr<const Presentation> EditSession::draft() const
{
    return m_isOnShow ? nullptr : m_revision->presentation;
}

bool EditSession::isUnnamed() const
{
    return sketch() && (!currentCopy() || isUnnamedPath(currentCopy()->path));
}

bool EditSession::hasUnsavedWork() const
{
    return draft() || (isUnnamed() && changesOf(*m_revision) != m_firstText);
}

std::vector<std::string> EditSession::notices() const
{
    std::vector<std::string> lines = m_revision->notices;
    if (m_diskHasChanged)
        lines.insert(lines.begin(), "the scenario has changed on disk; these edits still apply to it as it was before");
    if (m_isOnShow && (sketch() ? !isUnnamed() : !operations().empty()))
        lines.push_back(oneLine("saved as " + currentCopy()->path.filename().string()));
    return lines;
}

fs::path EditSession::suggestedPath() const
{
    if (sketch())
        return m_namedPath.empty() ? freeScenarioPath("drawn") : m_namedPath;
    const fs::path beside = originalPath().parent_path();
    const fs::path folder = m_session.isGuarded(beside) ? variantsFolder() : beside;
    for (int number = 1;; ++number)
        if (fs::path path = folder / fmt::format("{}_variant_{}.xml", originalPath().stem().string(), number);
            !isPresent(path))
            return path;
}

void EditSession::add(const Operation& operation)
{
    revise({std::bind_front(append, operation)});
}

void EditSession::add(const std::string& text)
{
    revise({[text](std::vector<Operation>& operations) {
        std::ranges::copy(readOperations(text), std::back_inserter(operations));
    }});
}

void EditSession::replace(std::size_t index, const std::string& text)
{
    revise({[index, text](std::vector<Operation>& operations) {
        const std::vector<Operation> others = readOperations(text);
        if (index < operations.size())
            operations.insert(operations.erase(operations.begin() + std::ptrdiff_t(index)), others.begin(),
                              others.end());
    }});
}

void EditSession::remove(std::size_t index)
{
    revise({[index](std::vector<Operation>& operations) {
        if (index < operations.size())
            operations.erase(operations.begin() + std::ptrdiff_t(index));
    }});
}

void EditSession::removeAll()
{
    revise({[](std::vector<Operation>& operations) { operations.clear(); }});
}

void EditSession::redraw(const Sketch& sketch)
{
    revise({.sketch = sketch});
}

void EditSession::restore(const std::shared_ptr<const Revision>& revision)
{
    if (revision == m_revision)
        return;
    dropWork();
    show(revision);
}

void EditSession::tryOut(const Operation& operation)
{
    m_nextPreview = {std::bind_front(append, operation)};
    startNext();
}

void EditSession::tryOut(const Sketch& sketch)
{
    m_nextPreview = Change{.sketch = sketch};
    startNext();
}

void EditSession::endPreview()
{
    ++m_gesture;
    m_nextPreview.reset();
    m_preview = {};
    emit previewChanged();
}

void EditSession::save(const fs::path& path, const Task& then)
{
    enqueue([this, then, path = fs::absolute(path).lexically_normal()] {
        write(path, [this, path, then] {
            m_namedPath = path;
            m_firstText = changesOf(*m_revision);
            emit saved(path);
            if (then)
                then();
        });
    });
}

void EditSession::plan(const PlanOrder& order)
{
    enqueue([this, order] {
        if (draft() && !m_isOpening)
            write({}, [this, order] { m_session.plan(order); });
        else
            m_session.plan(order);
    });
}

void EditSession::discard()
{
    begin();
    emit draftChanged();
    emit changed();
}

const EditSession::Copy* EditSession::currentCopy() const
{
    const auto copy = m_copies.find(changesOf(*m_revision));
    return copy == m_copies.end() ? nullptr : &copy->second;
}

EditSession::Copy EditSession::sessionsCopy() const
{
    const Snapshot& shown = m_session.snapshot();
    return {shown.recorded->scenarioPath, shown.recorded->scenario->fingerprint, shown.requestFor(shown.run->path())};
}

void EditSession::begin()
{
    dropWork();
    const Run& run = *m_session.snapshot().recorded;
    m_original = std::make_shared<Original>();
    m_original->file = run.files.at(FileKind::Scenario);
    m_original->scenario = run.scenario;
    const std::optional<Recipe> recipe = recipeOf(*m_original->file, *run.scenario);
    m_revision = std::make_shared<Revision>(recipe ? Revision{recipe->operations, recipe->sketch} : Revision());
    m_firstText = changesOf(*m_revision);
    m_copies = {{m_firstText, sessionsCopy()}};
    m_namedPath = isUnnamed() || m_session.isGuarded(run.folder()) ? fs::path() : run.scenarioPath;
    m_isOnShow = true;
    m_diskHasChanged = false;
    m_refusal.clear();
    emit begun();
}

void EditSession::followSession()
{
    const Run& run = *m_session.snapshot().recorded;
    bool isKnown = false;
    for (auto& [changes, copy] : m_copies)
        if (copy.isScenarioOf(run)) {
            copy = sessionsCopy(); // Coming back to that revision shows this run again.
            isKnown = true;
        }
    m_isOpening = false;
    if (currentCopy() && currentCopy()->isScenarioOf(run)) {
        m_isOnShow = true;
    } else if (hasUnsavedWork()) {
        m_isOnShow = false;
        m_diskHasChanged |= !isKnown;
    } else {
        const bool isInterrupted = m_isWorking;
        begin();
        if (isInterrupted)
            refuse("the scenario changed before the edit was made; make it again");
    }
    emit changed();
}

void EditSession::revise(const Change& change)
{
    m_nextPreview.reset();
    enqueue([this, change] {
        inBackground([this, change, original = m_original, current = m_revision]() -> Task {
            return [this, before = original->kept(current),
                    after = std::make_shared<const Revision>(original->revised(*current, change))] {
                if (changesOf(*after) == changesOf(*before)) {
                    show(m_revision);
                    return;
                }
                show(after);
                emit revised(before, after);
                if (!after->losses.empty())
                    refuse(after->losses);
            };
        });
    });
}

void EditSession::show(const std::shared_ptr<const Revision>& revision)
{
    m_refusal.clear();
    endPreview();
    if (std::exchange(m_revision, revision) != revision) {
        const Copy* copy = currentCopy();
        m_isOnShow = copy && copy->isScenarioOf(*m_session.snapshot().recorded);
        m_isOpening = copy && isPresent(copy->request.target);
        if (m_isOpening)
            m_session.turnTo(copy->request);
        emit draftChanged();
    }
    emit changed();
}

void EditSession::write(const fs::path& path, const Task& then)
{
    if (operations().empty() && !sketch()) {
        refuse("there are no edits to save");
        return;
    }
    inBackground([this, path, then, original = m_original, revision = m_revision]() -> Task {
        return [this, then, changes = changesOf(*revision), copy = original->store(*revision, path)] {
            std::erase_if(m_copies, [&](const auto& entry) { return entry.second.path == copy.path; });
            m_copies[changes] = copy;
            m_refusal.clear();
            m_isOpening = true;
            m_session.turnTo(copy.request);
            then();
        };
    });
}

void EditSession::refuse(const std::string& reason)
{
    m_refusal = reason;
    endPreview();
    emit refused();
}

void EditSession::startPreview()
{
    inBackground([this, change = *std::exchange(m_nextPreview, std::nullopt), original = m_original,
                  before = m_revision, gesture = m_gesture]() -> Task {
        Preview preview;
        preview.refusal = errorOf([&] {
            Edited edited = original->apply(*before, change);
            preview.scenario = std::make_shared<const Scenario>(std::move(edited.scenario));
            preview.losses = fmt::to_string(fmt::join(edited.losses, "\n"));
        });
        return [this, gesture, preview] {
            if (gesture != m_gesture)
                return;
            m_preview = preview;
            emit previewChanged();
        };
    });
}

void EditSession::dropWork()
{
    ++m_ticket;
    m_tasks.clear();
    endPreview();
}

void EditSession::enqueue(Task task)
{
    if (!m_original)
        return;
    m_tasks.push_back(std::move(task));
    startNext();
}

void EditSession::startNext()
{
    while (!m_isWorking && !m_tasks.empty()) {
        const Task task = std::move(m_tasks.front());
        m_tasks.pop_front();
        task();
    }
    if (!m_isWorking && m_nextPreview)
        startPreview();
}

/// The task that `work` returns is run on this thread. What it throws is a refusal.
void EditSession::inBackground(std::function<Task()> work)
{
    m_isWorking = true;
    m_worker.start([this, work = std::move(work), ticket = m_ticket] {
        Task finish;
        if (const std::string error = errorOf([&] { finish = work(); }); !finish)
            finish = [this, error] { refuse(error); };
        QMetaObject::invokeMethod(this, [this, ticket, finish] {
            m_isWorking = false;
            if (ticket == m_ticket)
                finish();
            startNext();
        });
    });
}

} // namespace egoscope
