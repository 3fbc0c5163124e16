#pragma once

#include "model/geometry/Point.h"

namespace egoscope {

/// To four decimals, so that it is short in a file and reads back exactly. Never a negative zero.
inline double rounded(double value)
{
    return std::round(value * 1e4) / 1e4 + 0.0;
}

inline Point rounded(Point point)
{
    return {rounded(point.x), rounded(point.y)};
}

inline Pose rounded(Pose pose)
{
    return {rounded(pose.position), rounded(wrapAngle(pose.heading))};
}

} // namespace egoscope
