#include "ui/edit/EditMenu.h"

#include "app/QtPaths.h"
#include "app/edit/OperationText.h"
#include "app/session/Grip.h"
#include "model/io/Rounding.h"
#include "ui/Workbench.h"
#include "ui/panels/Controls.h"

#include <QMenu>

namespace egoscope {
namespace {

constexpr std::array amounts{5, 2, 1, -1, -2, -5};

QString titleOf(Verb verb)
{
    return capitalised(syntaxOf(verb).name).replace('-', ' ');
}

QAction* offer(QMenu& menu, Workbench& bench, const QString& title, const Operation& operation)
{
    QAction* action = menu.addAction(title, &bench, [&bench, operation] { bench.edits.add(operation); });
    action->setToolTip(textOf(describe(operation)));
    menu.setToolTipsVisible(true);
    return action;
}

void offer(QMenu& menu, Workbench& bench, const QString& title, const Sketch& sketch)
{
    menu.addAction(title, &bench, [&bench, sketch] { bench.edits.redraw(sketch); });
}

/// One entry, or a menu of its choices or of some amounts to start from.
void offerVariations(QMenu& menu, Workbench& bench, Operation operation)
{
    const Syntax& syntax = syntaxOf(operation.verb);
    const auto amount = std::ranges::find(syntax.parameters, &Operation::by, &Parameter::value);
    if (syntax.choices.empty() && amount == syntax.parameters.end()) {
        offer(menu, bench, titleOf(operation.verb), operation);
        return;
    }
    QMenu& inner = *menu.addMenu(titleOf(operation.verb));
    for (const std::string_view choice : syntax.choices) {
        operation.choice = choice;
        offer(inner, bench, capitalised(choice), operation);
    }
    if (amount == syntax.parameters.end())
        return;
    for (const int by : amounts) {
        operation.by = by;
        offer(inner, bench, QString::asprintf("%+d ", by) + textOf(amount->unit), operation);
    }
}

void offerForProblem(QMenu& menu, Workbench& bench, const PlanningProblem& problem, Point point)
{
    const Scenario& scenario = bench.stage().replay().scenario();
    Operation ego = operationOn(problem, Verb::Ego, scenario);
    offer(menu, bench, "Put the ego here", placed(ego, point));
    QMenu& speeds = *menu.addMenu("Start the ego at");
    for (const int by : amounts)
        if (ego.speed = std::round(problem.initial.speed) + by; ego.speed >= 0)
            offer(speeds, bench, QString("%1 m/s").arg(*ego.speed), ego);

    const Operation goal = operationOn(problem, Verb::Goal, scenario);
    offer(menu, bench, "Put the goal here", placed(goal, point));
    for (const auto& [title, end] : {std::pair("Open", &Operation::from), std::pair("Close", &Operation::until)}) {
        Operation timed = goal;
        timed.*end = rounded(bench.clock.time());
        offer(menu, bench, QString("%1 the goal at %2 s").arg(title).arg(*(timed.*end)), timed);
    }
}

} // namespace

void offerForObstacle(QMenu& menu, Workbench& bench, const Obstacle& obstacle)
{
    using enum Verb;
    const auto operation = [&](Verb verb) {
        return operationOn(obstacle, verb, bench.stage().replay(), bench.clock.step());
    };
    if (!obstacle.isFixed())
        for (const Verb verb : {Brake, CutIn, ChangeLane, Speed, Delay, Reroute, Behave})
            offerVariations(menu, bench, operation(verb));
    menu.addSeparator();
    offerVariations(menu, bench, operation(Remove));
}

void offerForPoint(QMenu& menu, Workbench& bench, Point point)
{
    PlaybackClock& clock = bench.clock;
    for (const std::string_view type : syntaxOf(Verb::Add).choices) {
        Operation operation = placed({.verb = Verb::Add, .choice = std::string(type)}, point);
        if (type == "pedestrian" && clock.step() > clock.steps().first)
            operation.at = rounded(clock.time());
        const QAction* action = offer(menu, bench, "Add " + textOf(type), operation);
        if (type != "pedestrian" && type != "parked") // It is at that point only at the start.
            QObject::connect(action, &QAction::triggered, &clock, [&clock] { clock.seek(clock.steps().first); });
    }
    const Scenario& scenario = bench.stage().replay().scenario();
    menu.addSeparator();
    for (const PlanningProblem& problem : scenario.problems)
        offerForProblem(scenario.problems.size() > 1 ? *menu.addMenu(QString("Problem %1").arg(problem.id)) : menu,
                        bench, problem, point);
    if (const std::optional<Sketch>& sketch = bench.edits.sketch()) {
        menu.addSeparator();
        offer(menu, bench, "Lead the road through here", withPoint(*sketch, newHandleAt(*sketch, point), point));
    }
}

void offerForRoadPoint(QMenu& menu, Workbench& bench, const RoadHandle& handle)
{
    offer(menu, bench, "Remove this point", withoutPoint(*bench.edits.sketch(), handle));
}

} // namespace egoscope
