#include "app/import/Script.h"
#include "model/io/Rounding.h"

#include <fmt/format.h>

#include <utility>

namespace egoscope::openx {
namespace {

class Condition {
public:
    Condition(const Element& element, Test test, bool startsFalse)
        : m_test(std::move(test)),
          m_edge(element.choice("conditionEdge", {"none", "rising", "falling", "risingOrFalling"})),
          m_delay(element.number("delay", 0)), m_startsFalse(startsFalse)
    {
        reset();
    }

    /// An edge needs an earlier value, so there is none in the first frame of a wait.
    bool holds(double time)
    {
        const bool now = m_test();
        const bool changed = m_before.value_or(now) != now;
        m_before = now;
        const bool fires = std::array{now, changed && now, changed && !now, changed}.at(m_edge);
        if (fires != (m_changes.empty() ? m_delayed : m_changes.back().second))
            m_changes.emplace_back(time + m_delay, fires);
        if (!m_changes.empty() && m_changes.front().first <= time + 1e-9) {
            m_delayed = m_changes.front().second;
            m_changes.pop_front();
        }
        return m_delayed;
    }

    void reset()
    {
        m_before = m_startsFalse ? std::optional(false) : std::nullopt;
        m_changes.clear();
        m_delayed = false;
    }

private:
    Test m_test;
    int m_edge;
    double m_delay;
    bool m_startsFalse;
    std::optional<bool> m_before;
    std::deque<std::pair<double, bool>> m_changes; ///< Those still delayed.
    bool m_delayed = false;
};

/// It fires when all conditions of one group hold.
struct Trigger {
    std::vector<std::vector<Condition>> groups;

    bool fires(double time)
    {
        bool any = false;
        for (std::vector<Condition>& group : groups) {
            bool all = !group.empty();
            for (Condition& condition : group)
                all = condition.holds(time) && all;
            any = any || all;
        }
        for (std::size_t i = 0; any && i < groups.size(); ++i)
            std::ranges::for_each(groups[i], &Condition::reset);
        return any;
    }
};

/// A story, act, group, maneuver, event or action.
struct Part {
    enum State { Standby, Running, Complete };
    enum Change { Started, Ended, Stopped, Skipped };
    enum Priority { Parallel, Override, Skip };

    std::string kind;
    std::string path; ///< `::Story::Act::...`
    Part* parent = nullptr;
    std::vector<Part*> children;
    Trigger start;
    Trigger stop;
    int mostRuns = 1;
    Priority priority = Parallel;
    std::vector<Action> actions;

    State state = Standby;
    int runs = 0;
    std::array<int, 4> changes{};
    std::vector<std::shared_ptr<Motion>> motions;

    void reset()
    {
        state = Standby;
        runs = 0;
    }

    void end()
    {
        ++changes[Ended];
        state = runs < mostRuns ? Standby : Complete;
    }

    void halt()
    {
        for (Part* child : children)
            child->halt();
        for (const std::shared_ptr<Motion>& motion : motions)
            motion->hasEnded = true;
        changes[Stopped] += state == Complete ? 0 : 1;
        state = Complete;
    }
};

/// Null when it ends at once.
std::shared_ptr<Motion> begin(const Action& action)
{
    auto motion = std::make_shared<Motion>(action.start ? action.start() : Motion());
    motion->hasEnded = !motion->step;
    if (action.actor)
        action.actor->begin(motion);
    return motion->hasEnded ? nullptr : motion;
}

class Storyboard {
public:
    Storyboard(const Element& element, Script& script) : m_script(script), m_element(element)
    {
        const Element init = element.child("Init").find("Actions");
        for (const Element& action : init.all("GlobalAction"))
            m_init.push_back(readGlobalAction(action, script));
        for (const Element& holder : init.all("Private")) {
            Entity& actor = script.entity(holder);
            for (const Element& action : holder.all("PrivateAction"))
                m_init.push_back(readPrivateAction(action, actor, script));
        }
        for (const Element& story : element.all("Story"))
            readStory(story.scoped());
        m_triggers.emplace_back(element.find("StopTrigger"), &m_stop);
        for (const auto& [source, trigger] : m_triggers)
            readTrigger(source, *trigger);
    }

    bool play(Clock clock)
    {
        World& world = m_script.world;
        constexpr double mostWork = 5e7;
        const double frame = stepSeconds / clock.framesPerStep;
        const auto work = double(m_parts.size() + m_conditionCount + 10 * world.entities.size());
        initialise();
        for (Entity& entity : world.entities)
            entity.start = entity.isPresent ? entity.place.settled() : Place();
        for (int count = 0;; ++count) {
            world.time = count * frame;
            if (count * work > mostWork)
                m_element.fail(fmt::format("the storyboard is too large to play for over {:.0f} s", world.time),
                               "shorten it with --duration");
            m_script.signalStates.update(world.time);
            for (Part* story : m_stories)
                update(*story);
            if (count % clock.framesPerStep == 0)
                record(count / clock.framesPerStep);
            const bool stops = m_stop.fires(world.time);
            if (stops || world.time + 1e-9 >= clock.longest) {
                noticeUnstarted();
                return stops;
            }
            if (count > 0 || !clock.holdsFirstFrame)
                world.move(frame);
        }
    }

private:
    Part& add(const Element& element, const char* kind, Part* parent)
    {
        Part& part =
            m_parts.emplace_back(Part{kind, (parent ? parent->path : "") + "::" + element.text("name", ""), parent});
        (parent ? parent->children : m_stories).push_back(&part);
        part.mostRuns = element.has("maximumExecutionCount") ? element.integer("maximumExecutionCount") : 1;
        m_triggers.emplace_back(element.find("StartTrigger"), &part.start);
        m_triggers.emplace_back(element.find("StopTrigger"), &part.stop);
        return part;
    }

    void readStory(const Element& element)
    {
        Part& story = add(element, "story", nullptr);
        for (const Element& source : element.all("Act")) {
            Part& act = add(source, "act", &story);
            bool isStartedByEntity = false;
            for (const Element& group : source.find("StartTrigger").all("ConditionGroup"))
                for (const Element& condition : group.all("Condition"))
                    isStartedByEntity = isStartedByEntity || condition.find("ByEntityCondition");
            for (const Element& group : source.all("ManeuverGroup")) {
                if (group.find("Actors").flag("selectTriggeringEntities") && isStartedByEntity)
                    group.find("Actors").leaveOut("selectTriggeringEntities is not modelled");
                readGroup(group, add(group, "maneuverGroup", &act));
            }
        }
    }

    void readGroup(const Element& element, Part& group)
    {
        std::vector<Entity*> actors;
        for (const Element& named : element.find("Actors").all("EntityRef"))
            actors.push_back(&m_script.entity(named));
        const auto read = [&](const Element& source) {
            Part& maneuver = add(source, "maneuver", &group);
            for (const Element& event : source.all("Event"))
                readEvent(event, add(event, "event", &maneuver), actors);
        };
        for (const Element& reference : element.all("CatalogReference"))
            read(m_script.listed(reference));
        for (const Element& maneuver : element.all("Maneuver"))
            read(maneuver.scoped());
    }

    void readEvent(const Element& element, Part& event, const std::vector<Entity*>& actors)
    {
        constexpr std::array priorities{Part::Parallel, Part::Override, Part::Override, Part::Skip};
        event.priority = priorities.at(element.choice("priority", {"parallel", "overwrite", "override", "skip"}));
        for (const Element& source : element.all("Action")) {
            Part& action = add(source, "action", &event);
            if (const Element global = source.find("GlobalAction"))
                action.actions.push_back(readGlobalAction(global, m_script));
            const Element own = source.find("PrivateAction");
            if (own && actors.empty())
                own.fail("the action has no actor", "name one in <Actors>");
            for (std::size_t i = 0; own && i < actors.size(); ++i)
                action.actions.push_back(readPrivateAction(own, *actors[i], m_script));
        }
    }

    /// Of several with one name, the one that the same catalog entry or group holds.
    const Part& partNamedBy(const Element& element, const Trigger& trigger)
    {
        const std::string kind = element.text("storyboardElementType");
        const std::string name = element.text("storyboardElementRef");
        const auto owner = std::ranges::find_if(m_parts, [&](const Part& part) { return &part.start == &trigger; });
        const Part* best = nullptr;
        int mostShared = -1;
        for (const Part& part : m_parts) {
            if (part.kind != kind || !part.path.ends_with("::" + name))
                continue;
            int shared = 0;
            for (const Part* above = &part; above && owner != m_parts.end(); above = above->parent)
                for (const Part* own = &*owner; own; own = own->parent)
                    shared += own == above ? 1 : 0;
            if (shared > mostShared)
                std::tie(best, mostShared) = std::pair(&part, shared);
        }
        if (!best)
            element.fail(fmt::format("there is no {} {}", oneLine(kind), inQuotes(name)), "check the name");
        return *best;
    }

    Condition readCondition(const Element& element, const Trigger& trigger)
    {
        const Element onState = element.find("ByValueCondition").find("StoryboardElementStateCondition");
        if (!onState)
            return {element, readTest(element, m_script), false};
        const Part& part = partNamedBy(onState, trigger);
        const int wanted = onState.choice("state", {"startTransition", "endTransition", "stopTransition",
                                                    "skipTransition", "standbyState", "runningState", "completeState"});
        if (const int state = wanted - int(part.changes.size()); state >= 0)
            return {element, [&part, state] { return part.state == state; }, false};
        return {element,
                [&count = part.changes.at(wanted), seen = 0]() mutable { return std::exchange(seen, count) != count; },
                true};
    }

    void readTrigger(const Element& element, Trigger& trigger)
    {
        constexpr std::size_t mostConditions = 10'000;
        for (const Element& source : element.all("ConditionGroup")) {
            std::vector<Condition>& group = trigger.groups.emplace_back();
            for (const Element& condition : source.all("Condition")) {
                if (++m_conditionCount > mostConditions)
                    condition.fail(fmt::format("there are over {} conditions", mostConditions), "use fewer");
                group.push_back(readCondition(condition, trigger));
            }
        }
    }

    /// An entity may be placed by one that the file places later.
    void initialise()
    {
        std::ranges::stable_sort(m_init, {}, &Action::order);
        for (std::size_t first = 0, retries = 0; first < m_init.size();) {
            try {
                begin(m_init[first]);
                ++first;
                retries = 0;
            } catch (const AbsentError&) {
                if (++retries > m_init.size() - first)
                    throw;
                const auto waiting = m_init.begin() + std::ptrdiff_t(first);
                const int order = waiting->order;
                auto peers =
                    std::find_if(waiting, m_init.end(), [order](const Action& one) { return one.order > order; });
                std::rotate(waiting, waiting + 1, std::ptrdiff_t(retries) > peers - waiting ? m_init.end() : peers);
            }
        }
    }

    /// False when its priority makes it wait.
    static bool makeRoomFor(Part& event)
    {
        for (Part* other : event.parent->children) {
            if (other->state != Part::Running)
                continue;
            if (event.priority == Part::Skip) {
                ++event.changes[Part::Skipped];
                return false;
            }
            other->halt();
            other->end();
        }
        return true;
    }

    void update(Part& part)
    {
        const double time = m_script.world.time;
        if (part.state != Part::Complete && part.stop.fires(time))
            part.halt();
        if (part.state == Part::Standby && (part.start.groups.empty() || part.start.fires(time)) &&
            (part.priority == Part::Parallel || makeRoomFor(part))) {
            part.state = Part::Running;
            ++part.runs;
            ++part.changes[Part::Started];
            std::ranges::for_each(part.children, &Part::reset);
            part.motions.clear();
            for (const Action& action : part.actions)
                if (std::shared_ptr<Motion> motion = begin(action))
                    part.motions.push_back(std::move(motion));
        }
        if (part.state != Part::Running)
            return;
        for (Part* child : part.children)
            update(*child);
        if (std::ranges::all_of(part.children, [](const Part* child) { return child->state == Part::Complete; }) &&
            std::ranges::all_of(part.motions, [](const auto& motion) { return motion->hasEnded; }))
            part.end();
    }

    void record(TimeStep step)
    {
        for (Entity& entity : m_script.world.entities)
            if (entity.isPresent)
                entity.states.push_back({step, rounded(Pose{entity.footprint().centre, entity.pose.heading}),
                                         rounded(entity.speed), rounded(entity.acceleration)});
        m_script.signalStates.record();
    }

    void noticeUnstarted()
    {
        constexpr std::size_t mostNamed = 5;
        std::vector<std::string> names;
        for (const Part& part : m_parts)
            if (part.kind == "event" && part.changes[Part::Started] == 0 && names.size() <= mostNamed)
                names.push_back(names.size() == mostNamed ? "..."
                                                          : inQuotes(part.path.substr(part.parent->path.size() + 2)));
        if (!names.empty())
            m_script.notices.push_back(fmt::format("events that never start: {}", fmt::join(names, ", ")));
    }

    Script& m_script;
    Element m_element;
    std::vector<Action> m_init;
    std::deque<Part> m_parts;
    std::vector<Part*> m_stories;
    std::vector<std::pair<Element, Trigger*>> m_triggers; ///< Read once every part is known.
    std::size_t m_conditionCount = 0;
    Trigger m_stop;
};

} // namespace

std::function<bool(Clock)> readStoryboard(const Element& element, Script& script)
{
    return
        [storyboard = std::make_shared<Storyboard>(element, script)](Clock clock) { return storyboard->play(clock); };
}

} // namespace egoscope::openx
