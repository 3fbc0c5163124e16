#pragma once

#include "model/geometry/Bounds.h"

#include <string>

namespace egoscope {

/// In degrees, on WGS 84.
struct GeoPoint {
    double latitude = 0;
    double longitude = 0;
};

/// Metres east and north of an origin. Good to a part in a thousand over a city.
class GeoProjection {
public:
    explicit GeoProjection(GeoPoint origin = {});

    [[nodiscard]] Point toPlane(GeoPoint place) const;
    [[nodiscard]] GeoPoint toGeo(Point point) const;

private:
    GeoPoint m_origin;
    Point m_metresPerDegree;
};

struct GeoBox {
    GeoPoint southWest;
    GeoPoint northEast;

    /// From `SOUTH,WEST,NORTH,EAST`. Throws `InputError`.
    [[nodiscard]] static GeoBox read(std::string_view text);
    [[nodiscard]] static GeoBox of(const Bounds& bounds, const GeoProjection& projection);

    [[nodiscard]] Bounds in(const GeoProjection& projection) const;
    [[nodiscard]] double squareKilometres() const;

    /// As `read` takes it.
    [[nodiscard]] std::string text() const;
};

} // namespace egoscope
