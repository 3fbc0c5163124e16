#include "app/EntityNames.h"

#include <QByteArrayList>

#include <fmt/core.h>

namespace egoscope {
namespace {

constexpr std::string_view marker = " | entities:";

QByteArray encoded(std::string_view name)
{
    return QByteArray(name.data(), qsizetype(name.size())).toPercentEncoding("+");
}

} // namespace

void appendEntityNames(Scenario& scenario, std::span<const EntityName> entities)
{
    scenario.source += marker;
    for (const EntityName& entity : entities)
        scenario.source +=
            fmt::format(" {}={}@{:g}", encoded(entity.name).toStdString(), entity.id, entity.centreAhead);
}

std::optional<EntityName> entityNamed(const Scenario& scenario, std::string_view name)
{
    const std::size_t start = scenario.source.rfind(marker);
    if (start == std::string::npos)
        return std::nullopt;
    const QByteArray prefix = encoded(name) + '=';
    for (const QByteArray& entry : QByteArray::fromStdString(scenario.source.substr(start)).split(' '))
        if (const QByteArrayList numbers = entry.mid(prefix.size()).split('@');
            entry.startsWith(prefix) && numbers.size() == 2)
            if (const double ahead = numbers[1].toDouble(); std::abs(ahead) <= largestNumber)
                return EntityName{std::string(name), numbers[0].toLongLong(), ahead};
    return std::nullopt;
}

} // namespace egoscope
