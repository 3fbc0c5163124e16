#include "app/compose/NewScenario.h"

#include "app/Lineage.h"
#include "app/QtPaths.h"
#include "model/io/FileKind.h"
#include "model/io/Rounding.h"
#include "model/io/ScenarioReader.h"

#include <QDate>
#include <QRegularExpression>

#include <fmt/core.h>

namespace egoscope {

Scenario newScenario(std::string_view name, std::string_view origin, unsigned long long number)
{
    constexpr int longestName = 40;
    static const QRegularExpression others("[^A-Za-z0-9]");
    const QString plain = textOf(name).normalized(QString::NormalizationForm_KD).remove(others).left(longestName);
    return {.id = fmt::format("ZAM_{}-1_{}_T-1", plain.isEmpty() ? "Unnamed" : plain.toStdString(), number),
            .version = "2020a",
            .author = "egoscope",
            .source = "egoscope " + oneLine(textOf(origin).toStdString()),
            .date = QDate::currentDate().toString(Qt::ISODate).toStdString()};
}

void refuseToReplaceOthers(const std::filesystem::path& path, std::string_view verb)
{
    if (isFreeToWrite(path))
        return;
    const std::optional<FileHead> head = sniffFile(path);
    const Scenario present = head && head->kind == FileKind::Scenario ? readScenario(readFile(path)) : Scenario();
    if (!present.source.starts_with(fmt::format("egoscope {}", verb)) || !lineageOf(present).empty())
        throw InputError({path, 0, fmt::format("exists, and is no earlier result of {}", verb),
                          "choose another name, or delete it"});
}

GoalState goalAround(Pose pose, double speed, StepRange steps)
{
    pose = rounded(pose);
    return {steps, {Rectangle{std::max(6.0, std::ceil(0.4 * speed)), 2, pose.position, pose.heading}}};
}

} // namespace egoscope
