#include "app/drawing/Subject.h"

#include "app/drawing/Fan.h"
#include "model/road/Signals.h"

#include <QRegularExpression>

#include <map>

namespace egoscope {
namespace {

using Kind = Subject::Kind;

constexpr double signRadius = 0.5;

/// Empty for what is drawn as a line.
Region regionOf(const Replay& replay, Subject subject, TimeStep step)
{
    const Scenario& scenario = replay.scenario();
    switch (subject.kind) {
    case Kind::Ego:
        return {replay.actors()[subject.index].footprintAt(replay.timeOf(step))};
    case Kind::Obstacle:
        return scenario.obstacles[subject.index].regionAt(step);
    case Kind::Sign:
        if (const TrafficSign& sign = scenario.signs[subject.index]; sign.stands())
            return {Circle{signRadius, *sign.position}};
        return {};
    case Kind::Goal:
        return scenario.problems[subject.index].goals[subject.part].region;
    case Kind::Lanelet:
        return {scenario.lanelets[subject.index].polygon()};
    default:
        return {};
    }
}

/// Each light with a line at which it stops traffic.
std::vector<std::pair<Subject, Polyline>> stopLinesOf(const Scenario& scenario)
{
    std::vector<std::pair<Subject, Polyline>> lines;
    const Signals lights(scenario);
    for (const Lanelet& lanelet : scenario.lanelets)
        for (const TrafficLight* light : lights.lightsOf(lanelet))
            lines.push_back({{Kind::Light, std::size_t(light - scenario.lights.data())},
                             {stopLineOf(lanelet).from, stopLineOf(lanelet).to}});
    return lines;
}

double distanceTo(const Polyline& line, Point point)
{
    double least = distance(line.front(), point);
    for (std::size_t i = 1; i < line.size(); ++i)
        least = std::min(least, distance(Segment{line[i - 1], line[i]}.nearest(point), point));
    return least;
}

/// All but the candidates, each with its id if it has one.
std::vector<std::pair<Subject, std::optional<Id>>> subjectsOf(const Replay& replay)
{
    std::vector<std::pair<Subject, std::optional<Id>>> subjects;
    for (std::size_t i = 0; const Actor& actor : replay.actors())
        subjects.push_back({{Kind::Ego, i++}, actor.ego ? std::optional(actor.ego->problemId) : std::nullopt});
    const auto add = [&subjects](Kind kind, const auto& elements) {
        for (std::size_t i = 0; i < elements.size(); ++i)
            subjects.push_back({{kind, i}, elements[i].id});
    };
    const Scenario& scenario = replay.scenario();
    add(Kind::Obstacle, scenario.obstacles);
    add(Kind::Sign, scenario.signs);
    add(Kind::Light, scenario.lights);
    for (std::size_t i = 0; i < scenario.problems.size(); ++i)
        for (std::size_t goal = 0; goal < scenario.problems[i].goals.size(); ++goal)
            subjects.push_back({{Kind::Goal, i, goal}, scenario.problems[i].id});
    add(Kind::Lanelet, scenario.lanelets);
    return subjects;
}

bool isCalled(const Replay& replay, Subject subject, const QString& word)
{
    constexpr std::array kinds{"ego problem", "obstacle vehicle", "sign", "light", "", "goal problem", "lanelet lane"};
    QStringList words = QString(kinds[std::size_t(subject.kind)]).split(' ');
    if (subject.kind == Kind::Obstacle)
        words << QString::fromStdString(replay.scenario().obstacles[subject.index].type);
    return words.contains(word, Qt::CaseInsensitive);
}

template <typename Key>
std::vector<Subject> valuesOf(const std::multimap<Key, Subject>& sorted)
{
    std::vector<Subject> subjects(sorted.size());
    std::ranges::transform(sorted, subjects.begin(), [](const auto& entry) { return entry.second; });
    return subjects;
}

} // namespace

std::vector<Polyline> outlinesOf(const Replay& replay, Subject subject, TimeStep step)
{
    std::vector<Polyline> lines;
    for (const Shape& shape : regionOf(replay, subject, step))
        lines.push_back(closedOutlineOf(shape));
    if (subject.kind == Kind::Light)
        for (auto& [light, line] : stopLinesOf(replay.scenario()))
            if (light == subject)
                lines.push_back(std::move(line));
    if (subject.kind == Kind::Candidate)
        for (FanLine& line : fanAt(replay, step, {}))
            if (line.actor == subject.index && line.index == subject.part)
                lines.push_back(std::move(line.path));
    return lines;
}

std::vector<Subject> subjectsAt(const Replay& replay, TimeStep step, Point point, double reach, const Layers& layers)
{
    std::multimap<std::pair<Kind, double>, Subject> found;
    const auto consider = [&](Subject subject, double gap) {
        if (gap <= reach)
            found.insert({{subject.kind, gap}, subject});
    };
    for (const auto& [subject, id] : subjectsOf(replay))
        if (const Region region = regionOf(replay, subject, step);
            !region.empty() && (subject.kind != Kind::Sign || layers.has(Layer::Signs)))
            consider(subject, distance(nearestPoint(region, point), point));
    if (layers.has(Layer::Lights))
        for (const auto& [light, line] : stopLinesOf(replay.scenario()))
            consider(light, distanceTo(line, point));
    if (layers.has(Layer::Candidates))
        for (const FanLine& line : fanAt(replay, step, layers))
            consider({Kind::Candidate, line.actor, line.index}, distanceTo(line.path, point));

    // Candidates lie in bundles, and would hide the lanelet below from repeated clicks.
    std::vector<Subject> subjects = valuesOf(found);
    const auto repeats = std::ranges::unique(subjects, [](Subject first, Subject second) {
        return first == second || (first.kind == Kind::Candidate && second.kind == Kind::Candidate);
    });
    subjects.erase(repeats.begin(), repeats.end());
    return subjects;
}

std::vector<Subject> subjectsCalled(const Replay& replay, std::string_view text)
{
    static const QRegularExpression pattern(R"(^([^\d\s#-]*)[\s#]*(-?\d+)?$)");
    const QString typed = QString::fromUtf8(text.data(), qsizetype(text.size())).trimmed();
    const QRegularExpressionMatch parts = pattern.match(typed);
    const QString word = parts.captured(1);
    bool hasId = false;
    const Id wanted = parts.captured(2).toLongLong(&hasId);

    std::vector<Subject> found;
    for (const auto& [subject, id] : subjectsOf(replay)) {
        const bool isNamed =
            subject.kind == Kind::Ego &&
            typed.compare(QString::fromStdString(replay.actors()[subject.index].name), Qt::CaseInsensitive) == 0;
        const bool hasWord = !word.isEmpty() && isCalled(replay, subject, word);
        if (isNamed || (hasId ? id == wanted && (word.isEmpty() || hasWord) : hasWord && word == typed))
            found.push_back(subject);
    }
    return found;
}

std::vector<Subject> roadUsersAt(const Replay& replay, TimeStep step, Point from)
{
    std::multimap<std::pair<Kind, double>, Subject> found;
    for (const auto& [subject, id] : subjectsOf(replay))
        if (const Region region = subject.kind <= Kind::Obstacle ? regionOf(replay, subject, step) : Region();
            !region.empty())
            found.insert(
                {{subject.kind, subject.kind == Kind::Ego ? 0 : distance(nearestPoint(region, from), from)}, subject});
    return valuesOf(found);
}

std::optional<Subject> subjectAfter(std::optional<Subject> current, std::span<const Subject> subjects)
{
    if (subjects.empty())
        return std::nullopt;
    const auto found = current ? std::ranges::find(subjects, *current) : subjects.end();
    return subjects.end() - found > 1 ? found[1] : subjects.front();
}

std::vector<Subject> partiesTo(const Replay& replay, const Cause& cause)
{
    std::vector<Subject> parties;
    for (const auto& [subject, id] : subjectsOf(replay))
        if (id && subject.kind <= Kind::Obstacle &&
            id == (subject.kind == Kind::Ego ? cause.problemId : cause.obstacleId))
            parties.push_back(subject);
    return parties;
}

} // namespace egoscope
