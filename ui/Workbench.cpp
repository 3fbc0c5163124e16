#include "ui/Workbench.h"

namespace egoscope {

Workbench::Workbench()
{
    connect(&runs, &RunList::changed, this, &Workbench::followRuns);
    connect(&clock, &PlaybackClock::stepChanged, this, &Workbench::dropOutdatedCandidate);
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

void Workbench::followRuns()
{
    const Stage before = m_stage;
    m_stage.shown = session.snapshot().presentation;
    m_stage.other = runs.other();
    m_stage.otherName = RunEntry{runs.showsPrevious() ? session.run()->path() : runs.compared().value_or("")}.name();
    if (runs.showsPrevious())
        std::swap(m_stage.shown, m_stage.other);
    if (m_stage.shown == before.shown && m_stage.other == before.other)
        return;

    const Run& run = m_stage.replay().run();
    const bool isReload = before.shown && before.replay().run().scenarioPath == run.scenarioPath &&
                          before.replay().scenario().id == run.scenario->id;
    if (m_stage.shown != before.shown)
        keepSelection(before);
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

/// Subjects are places in lists, and so hold only while those lists do.
void Workbench::keepSelection(const Stage& before)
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
}

void Workbench::dropOutdatedCandidate()
{
    if (const std::optional<Subject> subject = m_stage.selected;
        subject && subject->kind == Subject::Kind::Candidate &&
        m_stage.replay().actors()[subject->index].candidatesAt(clock.time()).data() != m_selectedCycle)
        select({});
}

} // namespace egoscope
