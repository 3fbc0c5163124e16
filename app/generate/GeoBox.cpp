#include "app/generate/GeoBox.h"

#include "app/QtPaths.h"
#include "model/io/Diagnostic.h"

#include <QRegularExpression>

#include <fmt/core.h>

namespace egoscope {

GeoProjection::GeoProjection(GeoPoint origin) : m_origin(origin)
{
    const double latitude = origin.latitude * std::numbers::pi / 180;
    m_metresPerDegree = {std::max(1.0, 111'412.84 * std::cos(latitude) - 93.5 * std::cos(3 * latitude)),
                         111'132.92 - 559.82 * std::cos(2 * latitude)};
}

Point GeoProjection::toPlane(GeoPoint place) const
{
    return {(place.longitude - m_origin.longitude) * m_metresPerDegree.x,
            (place.latitude - m_origin.latitude) * m_metresPerDegree.y};
}

GeoPoint GeoProjection::toGeo(Point point) const
{
    return {m_origin.latitude + point.y / m_metresPerDegree.y, m_origin.longitude + point.x / m_metresPerDegree.x};
}

GeoBox GeoBox::read(std::string_view text)
{
    static const QRegularExpression separators(R"([\s,;/()\[\]°]+)", QRegularExpression::UseUnicodePropertiesOption);
    const QStringList words = textOf(text).replace(u'−', '-').split(separators, Qt::SkipEmptyParts);
    const auto refuse = [text](const char* problem) {
        throw InputError({.problem = fmt::format("the box {} {}", inQuotes(text), problem),
                          .remedy = "give SOUTH,WEST,NORTH,EAST in degrees, such as 48.252,11.650,48.256,11.657"});
    };
    std::array<double, 4> degrees{};
    bool isNumber = words.size() == 4;
    for (int i = 0; i < 4 && isNumber; ++i)
        degrees.at(i) = words[i].toDouble(&isNumber);
    if (!isNumber)
        refuse("is not four numbers");
    const auto [south, west, north, east] = degrees;
    if (!std::ranges::all_of(std::array{south, north, west / 2, east / 2}, [](double x) { return std::abs(x) <= 90; }))
        refuse("is not on the Earth");
    if (south >= north || west >= east)
        refuse("is empty");
    return {{south, west}, {north, east}};
}

GeoBox GeoBox::of(const Bounds& bounds, const GeoProjection& projection)
{
    return {projection.toGeo(bounds.low), projection.toGeo(bounds.high)};
}

Bounds GeoBox::in(const GeoProjection& projection) const
{
    return {projection.toPlane(southWest), projection.toPlane(northEast)};
}

double GeoBox::squareKilometres() const
{
    const Point size = in(GeoProjection({(southWest.latitude + northEast.latitude) / 2, 0})).size();
    return size.x * size.y / 1e6;
}

std::string GeoBox::text() const
{
    return fmt::format("{:.6f},{:.6f},{:.6f},{:.6f}", southWest.latitude, southWest.longitude, northEast.latitude,
                       northEast.longitude);
}

} // namespace egoscope
