#include "app/session/EditSession.h"

#include "app/DataFolder.h"
#include "app/edit/OperationText.h"
#include "app/edit/Variant.h"
#include "app/folder/RunSlot.h"
#include "model/io/Fingerprint.h"

#include <fmt/format.h>

namespace egoscope {

namespace fs = std::filesystem;

struct EditSession::Original {
    std::shared_ptr<const FileContent> file;
    std::shared_ptr<const Scenario> scenario;
    std::optional<Editor> editor; ///< Made by the one worker, when it is first needed.

    Edited apply(std::span<const Operation> operations)
    {
        if (operations.size() > maxOperations)
            throw InputError({.problem = fmt::format("a variant has at most {} operations", maxOperations),
                              .remedy = "remove some"});
        return (editor ? *editor : editor.emplace(*scenario)).apply(operations);
    }

    Revision revisedBy(std::span<const Operation> operations)
    {
        if (operations.empty())
            return {};
        Edited edited = apply(operations);
        edited.scenario.fingerprint = fingerprintOf(scenario->fingerprint + describe(edited.operations));
        const auto run = std::make_shared<Run>();
        run->scenarioPath = file->path;
        run->scenario = std::make_shared<const Scenario>(std::move(edited.scenario));
        return {std::move(edited.operations), std::move(edited.notices), std::make_shared<const Presentation>(run)};
    }
};

namespace {

void append(std::vector<Operation>& operations, const Operation& operation)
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

std::vector<std::string> EditSession::notices() const
{
    std::vector<std::string> lines = m_revision->notices;
    if (m_diskHasChanged)
        lines.insert(lines.begin(), "the scenario has changed on disk; these edits still apply to it as it was before");
    if (m_isOnShow && !operations().empty())
        lines.push_back(oneLine("saved as " + currentCopy()->path.filename().string()));
    return lines;
}

fs::path EditSession::suggestedPath() const
{
    const fs::path beside = originalPath().parent_path();
    const fs::path folder = m_session.isGuarded(beside) ? variantsFolder() : beside;
    for (int number = 1;; ++number)
        if (fs::path path = folder / fmt::format("{}_variant_{}.xml", originalPath().stem().string(), number);
            !isPresent(path))
            return path;
}

void EditSession::add(const Operation& operation)
{
    revise([operation](std::vector<Operation>& operations) { append(operations, operation); });
}

void EditSession::add(const std::string& text)
{
    revise([text](std::vector<Operation>& operations) {
        std::ranges::copy(readOperations(text), std::back_inserter(operations));
    });
}

void EditSession::replace(std::size_t index, const std::string& text)
{
    revise([index, text](std::vector<Operation>& operations) {
        const std::vector<Operation> others = readOperations(text);
        if (index < operations.size())
            operations.insert(operations.erase(operations.begin() + std::ptrdiff_t(index)), others.begin(),
                              others.end());
    });
}

void EditSession::remove(std::size_t index)
{
    revise([index](std::vector<Operation>& operations) {
        if (index < operations.size())
            operations.erase(operations.begin() + std::ptrdiff_t(index));
    });
}

void EditSession::removeAll()
{
    revise([](std::vector<Operation>& operations) { operations.clear(); });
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
    m_nextPreview = operation;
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
    const auto copy = m_copies.find(describe(operations()));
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
    m_revision = std::make_shared<Revision>();
    m_copies = {{"", sessionsCopy()}};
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
    } else if (draft()) {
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
        inBackground([this, change, original = m_original, before = m_revision]() -> Task {
            std::vector<Operation> operations = before->operations;
            change(operations);
            return [this, before, after = std::make_shared<const Revision>(original->revisedBy(operations))] {
                const bool isNew = after->operations != before->operations;
                show(isNew ? after : before);
                if (isNew)
                    emit revised(before, after);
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

/// With no path it is named after its id, which the operations decide.
void EditSession::write(const fs::path& path, const Task& then)
{
    if (operations().empty()) {
        refuse("there are no edits to save");
        return;
    }
    inBackground([this, path, then, original = m_original, revision = m_revision]() -> Task {
        const std::string changes = describe(revision->operations);
        Scenario variant = revision->presentation->replay.scenario();
        FileContent file{path, writeVariant(*original->file, *original->scenario, variant, changes)};
        if (path.empty())
            file.path = variantsFolder() / variant.id / (variant.id + ".xml");
        // A solution that lies there already may be of a variant that this one replaces.
        const Copy copy{file.path, fingerprintOf(file.bytes), {.target = file.path, .scenarioOnly = true}};
        if (!hasFingerprint(file.path, copy.fingerprint)) {
            refuseToReplace(file.path, *original->scenario);
            writeFile(file);
        }
        return [this, then, changes, copy] {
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
    std::vector<Operation> tried = operations();
    append(tried, *std::exchange(m_nextPreview, std::nullopt));
    inBackground([this, tried, original = m_original, gesture = m_gesture]() -> Task {
        Preview preview;
        preview.refusal =
            errorOf([&] { preview.scenario = std::make_shared<const Scenario>(original->apply(tried).scenario); });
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
